//! The checks that every [`Game`] must pass, for use in its tests.

mod encoding;
mod explore;
mod play_all;
mod players;

use std::collections::HashSet;

use crate::game::{Button, Game, Point, Seat, Seating, StateHash, check_two_sides};
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::Source;

const RANDOM_GAMES: u64 = 8;
const RANDOM_PLIES: usize = 150;
/// The plies of each random game at which a race is explored and chance is redrawn.
const SAMPLED_PLIES: [usize; 4] = [0, 3, 20, 40];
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
/// It checks that:
///
/// - a game with turns has only two sides;
/// - legal moves have a stable order and agree with the move check;
/// - starts and moves read back from their text;
/// - clones agree, and a rejection changes nothing;
/// - `play_all` does what `play` does;
/// - redrawing the active cells after a move gives the whole grid;
/// - exploring a race gives the odds that playing every schedule gives;
/// - scores fit the result, and redrawing chance changes nothing visible;
/// - action ids are distinct and in range, and observations fit their space and hide the chance;
/// - players choose legal moves, and the same ones every time.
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
        if G::SEATING == Seating::Free {
            play_all::check(start, &mut Rng::new(seed)).map_err(|why| located(&[], why))?;
        }
    }
    for kind in G::players() {
        let mut moves = Vec::new();
        players::check_kind(start, &kind, &mut moves).map_err(|why| located(&moves, why))?;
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

/// A legal move or the action of a button, which may be rejected or may be one that players are
/// not offered, such as an undo. There is none once the game has ended.
fn random_action<G: Game>(game: &G, seat: Seat, rng: &mut Rng) -> Option<G::Action> {
    let buttons =
        [Button::Left, Button::Down, Button::Up, Button::Right, Button::Wait, Button::Undo];
    let mut actions: Vec<G::Action> = buttons.into_iter().filter_map(G::action_for).collect();
    actions.extend(legal_moves(game, seat).into_iter().map(Into::into));
    rng.pick(&actions).copied().filter(|_| game.ending().is_none())
}

fn random_game<G: Game>(start: &G, mut rng: Rng, played: &mut Vec<G::Move>) -> Result<(), String> {
    let reread = G::parse(&Source::new("start", start.start_text()));
    let mut twin = reread.map_err(|error| format!("the start's text does not parse: {error}"))?;
    let (mut game, mut seen) = (start.clone(), Vec::new());
    for ply in 0..RANDOM_PLIES {
        check_two_sides(&game).map_err(|why| why.summary())?;
        require(alike(&game, &twin), || "the start's text gives another game".into())?;
        check_picture(&game)?;
        game.seats().into_iter().try_for_each(|seat| players::check_score(&game, seat))?;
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
        encoding::check(start, &game, &moves)?;
        let stale = (0..STALE_MOVES).filter_map(|_| rng.pick(&seen).copied());
        for unlisted in stale.filter(|stale| !moves.contains(stale)) {
            check_unlisted(&game, seat, unlisted)?;
        }
        if SAMPLED_PLIES.contains(&ply) {
            players::check_redraw(&game, seat)?;
            explore::check(&game, &mut rng.keyed(ply as u64))?;
        }
        let Some(&next) = rng.pick(&moves) else { break };
        let mut clone = game.clone();
        game.play_unchecked(seat, next);
        played.push(next);
        check_redrawing(&clone, (seat == clone.to_move()).then_some(next), &game)?;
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

/// Only a move of the seat to move is given, since no other has a path.
fn check_redrawing<G: Game>(before: &G, played: Option<G::Move>, after: &G) -> Result<(), String> {
    let (mut grid, whole) = (before.grid(), after.grid());
    require(after.status_phrases() == whole.status, || {
        "`status_phrases` is not the grid's status".into()
    })?;
    let Some((earlier, later)) = before.active_cells().zip(after.active_cells()) else {
        return Ok(());
    };
    let path = played.map(|played| before.path(played)).unwrap_or_default();
    let (stale, mut patched) = ([earlier, later, path].concat(), grid.rows.clone());
    stale
        .iter()
        .for_each(|&Point { row, column }| patched[row][column] = whole.rows[row][column].clone());
    require(patched == whole.rows, || {
        "a move changes a cell that is not among `active_cells`".into()
    })?;
    after.redraw(&mut grid, &stale);
    require(grid == whole, || "`redraw` does not give the grid".into())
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
