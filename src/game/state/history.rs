//! How a position came about, without its type.

use std::any::Any;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::typed::play_text;
use super::{AnyState, MoveError, TypedState, downcast};
use crate::game::{Game, Seat};
use crate::support::text::push_plain_strings;

/// A move in its game's own type, which another state of that game can use without text.
#[derive(Clone, Copy)]
pub(crate) struct AnyMove<'a>(&'a dyn Any);

impl<'a> AnyMove<'a> {
    pub(crate) fn new(own: &'a dyn Any) -> Self {
        Self(own)
    }

    pub(crate) fn as_any(self) -> &'a dyn Any {
        self.0
    }

    pub(super) fn typed<G: Game>(self) -> G::Move {
        *downcast(self.0)
    }
}

/// A state's start and its moves.
pub(crate) trait AnyHistory {
    /// The start, as a `G`.
    fn start_as_any(&self) -> &dyn Any;

    /// The moves, as a `Vec<G::Move>`.
    fn moves_as_any(&self) -> &dyn Any;

    /// How many plies a tournament lets a game from its start run, unless it is told otherwise.
    fn default_max_plies(&self) -> u32;

    fn move_at(&self, ply: usize) -> AnyMove<'_>;

    /// The seat that made the move at `ply`, in a game without turns or one that is another program.
    fn mover(&self, ply: usize) -> Seat;

    /// A hash of the first `plies` moves. It is never stored, so it may differ between releases.
    fn fingerprint(&self, plies: usize) -> u64;

    /// Appends the moves as an array of JSON strings, without spaces.
    fn write_moves(&self, text: &mut String);

    /// Lets `seat` play a move that is known to be legal.
    fn push(&mut self, seat: Seat, legal: AnyMove);

    /// Plays an action of the side to move, even if the rules have called a draw.
    fn play_on(&mut self, text: &str) -> Result<(), MoveError>;

    /// Makes the position its start, so that a clone does not copy the moves that led to it.
    fn forget(&mut self);

    /// As [`Game::observe`].
    fn observe(&mut self, earlier: &dyn AnyState, board: &[String], figures: &serde_json::Value);

    /// A copy whose future chance follows from `seed` alone, so that it gives away no draw of the real
    /// game. In a game with chance, rewinding the copy leads to other positions.
    fn without_foresight(&self, seed: u64) -> Box<dyn AnyState>;
}

impl<G: Game> AnyHistory for TypedState<'_, G> {
    fn start_as_any(&self) -> &dyn Any {
        &*self.start
    }

    fn moves_as_any(&self) -> &dyn Any {
        &self.moves
    }

    fn default_max_plies(&self) -> u32 {
        self.start.max_plies()
    }

    fn move_at(&self, ply: usize) -> AnyMove<'_> {
        AnyMove(&self.moves[ply])
    }

    fn mover(&self, ply: usize) -> Seat {
        self.other_seats.at(ply).unwrap_or(self.start.to_move())
    }

    fn fingerprint(&self, plies: usize) -> u64 {
        FxBuildHasher.hash_one(&self.moves[..plies.min(self.moves.len())])
    }

    fn write_moves(&self, text: &mut String) {
        push_plain_strings(text, &self.moves, |&legal, text| G::write_action(legal.into(), text));
    }

    fn push(&mut self, seat: Seat, legal: AnyMove) {
        self.advance(seat, legal.typed::<G>());
    }

    fn play_on(&mut self, text: &str) -> Result<(), MoveError> {
        let seat = self.game.to_move();
        let legal = play_text(self.game.to_mut(), seat, text)?;
        self.moves.push(legal);
        Ok(())
    }

    fn forget(&mut self) {
        *self = Self::new(self.game.clone());
    }

    fn observe(&mut self, earlier: &dyn AnyState, board: &[String], figures: &serde_json::Value) {
        self.game.to_mut().observe(downcast(earlier.as_any()), board, figures);
    }

    fn without_foresight(&self, seed: u64) -> Box<dyn AnyState> {
        let mut copy = self.owned();
        copy.start.to_mut().reseed(0);
        copy.game.to_mut().redraw_chance(seed);
        Box::new(copy)
    }
}
