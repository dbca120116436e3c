//! The checks that every [`Game`] must pass, for use in its tests.

mod encoding;
mod explore;
mod moves;
mod picture;
mod play_all;
mod players;
mod random_game;

use crate::game::{Button, Game, Seat, Seating, StateHash};
use crate::support::rng::Rng;
use crate::support::settings::Settings;

const RANDOM_GAMES: u64 = 8;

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
        random_game::check(start, Rng::new(seed), &mut moves)
            .map_err(|why| located(&moves, why))?;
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
        && a.board() == b.board()
        && a.figures() == b.figures()
        && a.ending() == b.ending()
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
    let action = *rng.pick(&actions)?;
    if game.ending().is_some() { None } else { Some(action) }
}
