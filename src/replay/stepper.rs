//! A race that a search can step, save and go back to. It hides the game's type, so the searches
//! are compiled once.

use arrayvec::ArrayVec;

use super::file_id::FileSet;
use super::race_state::RaceState;
use super::{FileId, FilePicker, Input, Replay};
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
        let mut first = RaceState::new(replay);
        replay.play_beginning(&mut first.played, &mut first.done);
        first.played.forget_steps();
        Self {
            replay,
            scope: Scope::Whole,
            current: first.clone(),
            first,
            saved: Vec::new(),
            unused: Vec::new(),
        }
    }

    pub(super) fn game(&self) -> &G {
        self.current.played.game()
    }

    /// A count that each rejected step raises by one. Loading a state leaves it as it is.
    pub(super) fn rejections(&self) -> u64 {
        self.current.played.rejected()
    }

    fn keep_to_scope(&mut self) {
        if let Scope::Group(files) = self.scope {
            self.current.played.go_on_with(files);
        }
    }
}

impl<G: Rules> Stepper for TypedStepper<'_, G> {
    fn fork(&self) -> Box<dyn Stepper + '_> {
        Box::new(Self {
            replay: self.replay,
            scope: self.scope,
            first: self.first.clone(),
            current: self.current.clone(),
            saved: Vec::new(),
            unused: Vec::new(),
        })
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
        self.current.step(self.replay, file);
        self.current.played.forget_steps();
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
        match self.current.next_input(self.replay, file) {
            Input::Act(action) => self.game().footprint(self.current.played.seat_of(file), action),
            Input::Exit => Some(Footprint::default()),
        }
    }

    fn write_identity(&self, key: &mut Vec<u64>) {
        self.game().identity(|word| key.push(word));
    }

    fn write_key(&self, key: &mut Vec<u64>) {
        let start = key.len();
        let files = self.replay.scripts.iter().zip(&self.current.done);
        let upcoming: ArrayVec<_, ACTION_FILES> =
            files.map(|(script, &done)| script.actions().get(done..).unwrap_or_default()).collect();
        pack_counts(&self.current.done, key);
        self.write_identity(key);
        let memory_start = key.len() - start;
        self.game().memory(&upcoming, |word| key.push(word));
        // Both parts can vary in length, so the key says where one ends and the other begins.
        key.push(memory_start as u64);
    }

    fn return_to(&mut self, key: &[u64]) -> bool {
        let RaceState { played, done } = &mut self.current;
        let Some((&memory_start, key)) = key.split_last() else { return false };
        let (key, memory) = key.split_at(memory_start as usize);
        let (counts, identity) = key.split_at(done.len().div_ceil(2));
        let mut open = FileSet::NONE;
        for (place, (done, script)) in done.iter_mut().zip(&self.replay.scripts).enumerate() {
            *done = packed_count(counts, place);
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

/// Appends `counts` of inputs, two to a word. No action file within the limits has 2³² inputs.
#[inline]
fn pack_counts(counts: &[usize], key: &mut Vec<u64>) {
    let (pairs, odd) = counts.as_chunks();
    for &[low, high] in pairs {
        key.push((high as u64) << 32 | low as u64);
    }
    if let Some(&last) = odd.first() {
        key.push(last as u64);
    }
}

/// The count at `place` among those that [`pack_counts`] wrote.
#[inline]
fn packed_count(words: &[u64], place: usize) -> usize {
    let shift = place % 2 * 32;
    (words[place / 2] >> shift) as u32 as usize
}
