//! A race that a search can step, save and go back to. It hides the game's type, so the searches
//! are compiled once.

use arrayvec::ArrayVec;

use super::file_id::FileSet;
use super::{FileId, FilePicker, Input, Played, Replay};
use crate::game::{Ending, Footprint, Rules};
use crate::support::limits::ACTION_FILES;

/// Which files of a race act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    Whole,
    /// Only these, and they play on even if the game ends: beside the others it might not have.
    Group(FileSet),
}

/// A state that a [`Stepper`] keeps.
pub(super) struct SavedState(usize);

pub(super) trait Stepper: Sync {
    /// Another of the same race, for another thread.
    fn fork(&self) -> Box<dyn Stepper + '_>;

    /// Goes back to where the search begins, and discards every saved state.
    fn restart(&mut self, scope: Scope);

    fn candidates(&self) -> FileSet;

    /// Whether the order of the steps to come is still open.
    fn may_race(&self) -> bool;

    /// Processes the next input of `file`, a candidate.
    fn step(&mut self, file: FileId);

    /// Plays to the end, with the files in turn.
    fn finish(&mut self);

    fn ending(&self) -> Ending;

    /// How many inputs each file has yet to give, its exit included.
    fn inputs_left(&self) -> Vec<usize>;

    /// The footprint of the next input of `file`.
    fn footprint(&self, file: FileId) -> Option<Footprint>;

    /// Appends the game's [`identity`](Rules::identity).
    fn write_identity(&self, key: &mut Vec<u64>);

    /// Appends all that the rest of the race depends on.
    fn write_key(&self, key: &mut Vec<u64>);

    /// Goes to the state of a whole race that wrote `key`, in which a file may still act, and says
    /// whether the game can do that.
    fn return_to(&mut self, key: &[u64]) -> bool;

    /// The size of a saved state, without what it owns.
    fn state_bytes(&self) -> usize;

    fn save(&mut self) -> SavedState;

    fn load(&mut self, saved: &SavedState);

    fn discard(&mut self, saved: SavedState);
}

impl dyn Stepper + '_ {
    /// Plays `steps` from where the search begins, as far as the game follows them.
    pub(super) fn follow(&mut self, steps: &[FileId]) {
        self.restart(Scope::Whole);
        for &file in steps {
            if !self.candidates().contains(file) {
                return;
            }
            self.step(file);
        }
    }
}

#[derive(Clone)]
struct RaceState<G: Rules> {
    played: Played<G>,
    /// How many inputs each file has given.
    done: Vec<usize>,
}

impl<G: Rules> RaceState<G> {
    #[inline]
    fn reset_to(&mut self, other: &Self) {
        self.played.reset_position_to(&other.played);
        self.done.copy_from_slice(&other.done);
    }
}

/// Steps a replay from the end of its beginning.
pub(super) struct TypedStepper<'a, G: Rules> {
    replay: &'a Replay<G>,
    scope: Scope,
    first: RaceState<G>,
    current: RaceState<G>,
    saved: Vec<RaceState<G>>,
    /// The places in `saved` that may be used again, with their buffers.
    unused: Vec<usize>,
}

impl<'a, G: Rules> TypedStepper<'a, G> {
    pub(super) fn new(replay: &'a Replay<G>) -> Self {
        let (mut played, mut done) = (replay.unplayed(), vec![0; replay.scripts.len()]);
        replay.play_beginning(&mut played, &mut done);
        played.forget_steps();
        let first = RaceState { played, done };
        let (saved, unused) = (Vec::new(), Vec::new());
        Self { replay, scope: Scope::Whole, current: first.clone(), first, saved, unused }
    }

    pub(super) fn game(&self) -> &G {
        self.current.played.game()
    }

    /// A count that each rejected step raises by one. Loading a state leaves it as it is.
    pub(super) fn rejections(&self) -> u64 {
        self.current.played.rejected()
    }

    fn next_input(&self, file: FileId) -> Input<G::Action> {
        self.replay.scripts[file.index()].input(self.current.done[file.index()])
    }

    fn keep_to_scope(&mut self) {
        if let Scope::Group(files) = self.scope {
            self.current.played.go_on_with(files);
        }
    }
}

impl<G: Rules> Stepper for TypedStepper<'_, G> {
    fn fork(&self) -> Box<dyn Stepper + '_> {
        let (first, current) = (self.first.clone(), self.current.clone());
        Box::new(Self { first, current, saved: Vec::new(), unused: Vec::new(), ..*self })
    }

    fn restart(&mut self, scope: Scope) {
        self.scope = scope;
        self.saved.clear();
        self.unused.clear();
        self.current.reset_to(&self.first);
        self.keep_to_scope();
    }

    fn candidates(&self) -> FileSet {
        self.current.played.candidates()
    }

    fn may_race(&self) -> bool {
        self.current.played.may_race()
    }

    fn step(&mut self, file: FileId) {
        self.current.played.step(file, self.next_input(file));
        self.current.played.forget_steps();
        self.current.done[file.index()] += 1;
        self.keep_to_scope();
    }

    fn finish(&mut self) {
        let RaceState { played, done } = &mut self.current;
        self.replay.play_to_end(played, FilePicker::InTurn, done);
    }

    fn ending(&self) -> Ending {
        self.current.played.ending()
    }

    fn inputs_left(&self) -> Vec<usize> {
        let files = self.replay.scripts.iter().zip(&self.current.done);
        files.map(|(script, done)| (script.actions().len() + 1).saturating_sub(*done)).collect()
    }

    fn footprint(&self, file: FileId) -> Option<Footprint> {
        match self.next_input(file) {
            Input::Act(action) => self.game().footprint(self.current.played.seat_of(file), action),
            Input::Exit => Some(Footprint::default()),
        }
    }

    fn write_identity(&self, key: &mut Vec<u64>) {
        self.game().identity(|word| key.push(word));
    }

    fn write_key(&self, key: &mut Vec<u64>) {
        let (done, start) = (&self.current.done, key.len());
        let files = self.replay.scripts.iter().zip(done);
        let upcoming: ArrayVec<_, ACTION_FILES> =
            files.map(|(script, &done)| script.actions().get(done..).unwrap_or_default()).collect();
        // No action file within the limits has 2³² inputs.
        let (pairs, odd) = done.as_chunks();
        pairs.iter().for_each(|&[low, high]| key.push((high as u64) << 32 | low as u64));
        key.extend(odd.first().map(|&last| last as u64));
        self.write_identity(key);
        let memory_start = key.len() - start;
        self.game().memory(&upcoming, |word| key.push(word));
        // Both parts can vary in length, so the key says where one ends and the other begins.
        key.push(memory_start as u64);
    }

    fn return_to(&mut self, key: &[u64]) -> bool {
        let (RaceState { played, done }, mut open) = (&mut self.current, FileSet::NONE);
        let Some((&memory_start, key)) = key.split_last() else { return false };
        let (key, memory) = key.split_at(memory_start as usize);
        let (pairs, identity) = key.split_at(done.len().div_ceil(2));
        for (place, (done, script)) in done.iter_mut().zip(&self.replay.scripts).enumerate() {
            *done = (pairs[place / 2] >> (place % 2 * 32)) as u32 as usize;
            if *done <= script.actions().len() {
                open = open.with(FileId::new(place));
            }
        }
        played.return_to(identity, memory, open)
    }

    fn state_bytes(&self) -> usize {
        size_of::<RaceState<G>>()
    }

    fn save(&mut self) -> SavedState {
        let Some(place) = self.unused.pop() else {
            self.saved.push(self.current.clone());
            return SavedState(self.saved.len() - 1);
        };
        self.saved[place].reset_to(&self.current);
        SavedState(place)
    }

    fn load(&mut self, saved: &SavedState) {
        self.current.reset_to(&self.saved[saved.0]);
    }

    fn discard(&mut self, saved: SavedState) {
        self.unused.push(saved.0);
    }
}
