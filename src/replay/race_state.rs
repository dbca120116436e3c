//! A game of action files, with how far each file has got.

use super::{FileId, Input, Played, Replay, TakenStep};
use crate::game::Rules;

/// A race that its owner steps file by file: a search, or one who follows a known schedule.
#[derive(Clone)]
pub(super) struct RaceState<G: Rules> {
    pub(super) played: Played<G>,
    /// How many inputs each file has given.
    pub(super) done: Vec<usize>,
}

impl<G: Rules> RaceState<G> {
    /// The race of `replay` before its first step, even that of a beginning.
    pub(super) fn new(replay: &Replay<G>) -> Self {
        Self { played: replay.unplayed(), done: vec![0; replay.scripts.len()] }
    }

    /// Takes the position of `other`, a race of the same files, without the steps that led there.
    #[inline]
    pub(super) fn reset_to(&mut self, other: &Self) {
        self.played.reset_position_to(&other.played);
        self.done.copy_from_slice(&other.done);
    }

    #[inline]
    pub(super) fn next_input(&self, replay: &Replay<G>, file: FileId) -> Input<G::Action> {
        replay.scripts[file.index()].input(self.done[file.index()])
    }

    /// Processes the next input of `file`, a candidate.
    #[inline]
    pub(super) fn step(&mut self, replay: &Replay<G>, file: FileId) -> TakenStep<G> {
        let input = self.next_input(replay, file);
        self.done[file.index()] += 1;
        self.played.take_step(file, input)
    }
}
