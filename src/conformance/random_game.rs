//! One random game, with every check that is made along the way.

use super::{alike, encoding, explore, legal_moves, moves, picture, players, require};
use crate::game::{Game, Seat, Seating, check_two_sides};
use crate::support::rng::Rng;
use crate::support::text::Source;

const RANDOM_PLIES: usize = 150;
/// The plies of each random game at which a race is explored and chance is redrawn.
const SAMPLED_PLIES: [usize; 4] = [0, 3, 20, 40];
/// How many moves from earlier positions are offered to the move check in each later one.
const STALE_MOVES: usize = 24;

/// Plays on `start`, and on a twin that is read from its text. Each move is added to `played`.
pub(super) fn check<G: Game>(
    start: &G,
    mut rng: Rng,
    played: &mut Vec<G::Move>,
) -> Result<(), String> {
    let reread = G::parse(&Source::new("start", start.start_text()));
    let mut twin = reread.map_err(|error| format!("the start's text does not parse: {error}"))?;
    let mut game = start.clone();
    let mut seen = Vec::new();
    for ply in 0..RANDOM_PLIES {
        check_position(&game, &twin)?;
        if game.ending().is_some() {
            break;
        }
        let seat = match G::SEATING {
            Seating::Turns => game.to_move(),
            Seating::Free => *rng.pick(&game.seats()).ok_or("the game has no seats")?,
        };
        let legal = legal_moves(&game, seat);
        require(legal == legal_moves(&twin, seat), || "the order of moves varies".into())?;
        moves::check_listed(&game, seat, &legal)?;
        encoding::check(start, &game, &legal)?;
        let stale = (0..STALE_MOVES).filter_map(|_| rng.pick(&seen).copied());
        for unlisted in stale.filter(|stale| !legal.contains(stale)) {
            moves::check_unlisted(&game, seat, unlisted)?;
        }
        if SAMPLED_PLIES.contains(&ply) {
            players::check_redraw(&game, seat)?;
            explore::check(&game, &mut rng.keyed(ply as u64))?;
        }
        let Some(&next) = rng.pick(&legal) else { break };
        played.push(next);
        play_and_compare(&mut game, &mut twin, seat, next)?;
        seen.extend(legal);
    }
    Ok(())
}

fn check_position<G: Game>(game: &G, twin: &G) -> Result<(), String> {
    check_two_sides(game).map_err(|why| why.summary())?;
    require(alike(game, twin), || "the start's text gives another game".into())?;
    picture::check_shape(game)?;
    for seat in game.seats() {
        players::check_score(game, seat)?;
    }
    Ok(())
}

/// Plays `next` unchecked in `game`, and checked in its twin and in a clone.
fn play_and_compare<G: Game>(
    game: &mut G,
    twin: &mut G,
    seat: Seat,
    next: G::Move,
) -> Result<(), String> {
    let mut clone = game.clone();
    game.play_unchecked(seat, next);
    picture::check_redraw(&clone, seat, next, game)?;
    let clone_accepts = clone.play(seat, next.into()).is_ok();
    let twin_accepts = twin.play(seat, next.into()).is_ok();
    require(clone_accepts && twin_accepts && alike(game, &clone), || {
        "a clone that plays the checked move differs from the unchecked original".into()
    })
}
