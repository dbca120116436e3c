//! The checks that every [`Game`] must pass, for use in its tests.

use std::collections::HashSet;

use crate::game::{Game, Seat, Seating, StateHash};
use crate::player::{Decision, PlayerKind, PlayerOptions, Turn};
use crate::rng::Rng;
use crate::settings::Settings;
use crate::text::Source;

const RANDOM_GAMES: u64 = 8;
const RANDOM_PLIES: usize = 150;
const PLAYER_PLIES: usize = 8;
/// How many moves from earlier positions are offered to the move check in each later one.
const STALE_MOVES: usize = 24;

/// A promise of the game traits that a game broke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{game}: {broken}, after the moves [{}]", .moves.join(", "))]
pub struct Violation {
    game: &'static str,
    broken: String,
    moves: Vec<String>,
}

/// Plays seeded random games from `start`, and a few moves of each built-in player.
///
/// It checks that legal moves have a stable order and agree with the move check, that starts
/// and moves round-trip through text, that clones agree, that a rejection changes nothing, and
/// that players choose legal moves, the same ones every time.
///
/// # Errors
/// The first broken promise, with the moves that lead to it.
pub fn check<G: Game>(start: &G) -> Result<(), Violation> {
    let located = |moves: &[G::Move], broken| Violation {
        game: G::NAME,
        broken,
        moves: moves.iter().map(|&played| G::action_text(played)).collect(),
    };
    for seed in 0..RANDOM_GAMES {
        let mut moves = Vec::new();
        random_game(start, Rng::new(seed), &mut moves).map_err(|why| located(&moves, why))?;
    }
    for kind in G::players() {
        let mut moves = Vec::new();
        player_repeats(start, &kind, &mut moves).map_err(|why| located(&moves, why))?;
    }
    Ok(())
}

/// Runs [`check`] on the game's standard start.
///
/// # Errors
/// As for [`check`], or if there is no standard start.
pub fn check_standard<G: Game>() -> Result<(), Violation> {
    let start = G::standard(&Settings::new()).map_err(|error| Violation {
        game: G::NAME,
        broken: format!("there is no standard start: {error}"),
        moves: Vec::new(),
    })?;
    check(&start)
}

fn require(holds: bool, broken: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(broken()) }
}

fn alike<G: Game>(a: &G, b: &G) -> bool {
    StateHash::of(a) == StateHash::of(b)
        && (a.board(), a.figures(), a.ending()) == (b.board(), b.figures(), b.ending())
}

fn legal_moves<G: Game>(game: &G, seat: Seat) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.legal_moves(seat, &mut moves);
    moves
}

fn random_game<G: Game>(start: &G, mut rng: Rng, played: &mut Vec<G::Move>) -> Result<(), String> {
    let reread = G::parse(&Source::new("start", start.start_text()));
    let mut twin = reread.map_err(|error| format!("the start's text does not parse: {error}"))?;
    let (mut game, mut seen) = (start.clone(), Vec::new());
    for _ in 0..RANDOM_PLIES {
        require(alike(&game, &twin), || "the start's text gives another game".into())?;
        check_picture(&game)?;
        if game.ending().is_some() {
            break;
        }
        let seat = match G::SEATING {
            Seating::Turns => game.to_move(),
            Seating::Free => *rng.pick(&game.seats()).ok_or("the game has no seats")?,
        };
        let moves = legal_moves(&game, seat);
        require(moves == legal_moves(&twin, seat), || "the order of moves varies".into())?;
        check_listed(&game, seat, &moves)?;
        let stale = (0..STALE_MOVES).filter_map(|_| rng.pick(&seen).copied());
        for unlisted in stale.filter(|stale| !moves.contains(stale)) {
            check_unlisted(&game, seat, unlisted)?;
        }
        let Some(&next) = rng.pick(&moves) else { break };
        let mut clone = game.clone();
        game.play_unchecked(seat, next);
        played.push(next);
        let checked = clone.play(seat, next.into()).and(twin.play(seat, next.into()));
        require(checked.is_ok() && alike(&game, &clone), || {
            "a clone that plays the checked move differs from the unchecked original".into()
        })?;
        seen.extend(moves);
    }
    Ok(())
}

fn check_picture<G: Game>(game: &G) -> Result<(), String> {
    let grid = game.grid();
    let fits = |labels: &[String], count| labels.is_empty() || labels.len() == count;
    require(
        grid.rows.iter().all(|row| row.len() == grid.width())
            && fits(&grid.row_labels, grid.height())
            && fits(&grid.column_labels, grid.width()),
        || "the grid's rows or labels differ in length".into(),
    )
}

fn check_listed<G: Game>(game: &G, seat: Seat, moves: &[G::Move]) -> Result<(), String> {
    let mut texts = HashSet::new();
    for &legal in moves {
        let text = G::action_text(legal);
        let plain = |c: char| (' '..='~').contains(&c) && !"#\"\\".contains(c);
        require(text.chars().all(plain) && !text.eq_ignore_ascii_case("E"), || {
            format!("`{text}` cannot stand in an action file")
        })?;
        for spelling in [&text, &game.move_label(legal)] {
            let action =
                game.parse_action(spelling).map_err(|why| format!("`{spelling}`: {why}"))?;
            require(game.clone().play(seat, action).ok() == Some(legal), || {
                format!("`{spelling}` is listed as legal but does not play as that move")
            })?;
        }
        require(texts.insert(text), || format!("{legal:?} is listed or spelt twice"))?;
    }
    Ok(())
}

fn check_unlisted<G: Game>(game: &G, seat: Seat, unlisted: G::Move) -> Result<(), String> {
    let mut clone = game.clone();
    match clone.play(seat, unlisted.into()) {
        Ok(played) => require(legal_moves(game, seat).contains(&played), || {
            format!("`{}` is accepted but not listed", G::action_text(unlisted))
        }),
        Err(_) => require(alike(game, &clone), || {
            format!("the rejected `{}` changed the state", G::action_text(unlisted))
        }),
    }
}

/// Lets players of one kind play the same game twice.
fn player_repeats<G: Game>(
    start: &G,
    kind: &PlayerKind<G>,
    played: &mut Vec<G::Move>,
) -> Result<(), String> {
    let name = kind.name();
    let build = |_| kind.build(&PlayerOptions::default()).map_err(|why| format!("{name}: {why}"));
    let seats = start.seats();
    let mut players = seats.iter().map(build).collect::<Result<Vec<_>, _>>()?;
    let mut earlier = None;
    for _ in 0..2 {
        played.clear();
        let mut game = start.clone();
        players.iter_mut().zip(&seats).for_each(|(player, &seat)| player.begin_game(start, seat));
        while game.ending().is_none() && played.len() < PLAYER_PLIES {
            let seat = game.to_move();
            let place = seats.iter().position(|&own| own == seat).ok_or("no such seat")?;
            let turn = Turn::new(&game, start, played, 1);
            let Decision::Play(chosen) = players[place].choose(&turn) else { break };
            require(legal_moves(&game, seat).contains(&chosen), || {
                format!("{name} chose the illegal {chosen:?}")
            })?;
            game.play_unchecked(seat, chosen);
            played.push(chosen);
        }
        players.iter_mut().for_each(|player| player.end_game());
        require(*earlier.get_or_insert_with(|| played.clone()) == *played, || {
            format!("{name} played the same seed in two ways")
        })?;
    }
    Ok(())
}
