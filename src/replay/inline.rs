//! A replay played on the caller's thread.

use super::{FileId, FilePicker, Input, Mode, Order, Played, Schedule, Script, schedule_mismatch};
use crate::game::{Rules, Seating};
use crate::support::limits::ACTION_FILES;
use crate::support::text::InputError;

/// Below this many actions, setting up a game's own tight loop costs more than it saves.
const MIN_ACTIONS_FOR_PLAY_ALL: usize = 32;

/// A start, its action files and an order: all that decides a game.
#[derive(Clone, Debug)]
pub struct Replay<G: Rules> {
    pub(super) unplayed: Played<G>,
    pub(super) scripts: Vec<Script<G>>,
    pub(super) order: Order,
    /// The first steps of every game, whatever the order.
    pub(super) beginning: Schedule,
}

impl<G: Rules> Replay<G> {
    /// Checks that the parts fit together.
    ///
    /// # Errors
    /// If there are not 1 to 26 scripts, one plays a seat that the game lacks, or a fixed
    /// schedule is not one that these scripts can follow to the end.
    pub fn new(start: G, scripts: Vec<Script<G>>, order: Order) -> Result<Self, InputError> {
        let unplayed = Played::new(&start, scripts.iter().map(Script::seat).collect())?;
        let replay = Self { unplayed, scripts, order, beginning: Schedule::default() };
        if let Order::Fixed(schedule) = &replay.order {
            let trial = replay.play(0);
            if let Some(cause) =
                schedule_mismatch(schedule, trial.schedule().len(), trial.candidates())
            {
                return Err(InputError::new(cause));
            }
        }
        Ok(replay)
    }

    /// Lets every game take these steps first, and go on from there by the replay's order. Steps
    /// past the end of the game are ignored.
    ///
    /// # Errors
    /// If a step is that of a file that cannot act then, or the replay has a fixed schedule that
    /// begins otherwise.
    pub fn beginning_with(mut self, beginning: Schedule) -> Result<Self, InputError> {
        self.beginning = beginning;
        let trial = self.after_beginning();
        let done = trial.schedule().len();
        let candidates = trial.candidates();
        if done < self.beginning.len()
            && !candidates.is_empty()
            && let Some(cause) = schedule_mismatch(&self.beginning, done, candidates)
        {
            return Err(InputError::new(cause));
        }
        if let Order::Fixed(whole) = &self.order
            && !whole.steps().starts_with(trial.schedule().steps())
        {
            return Err(InputError::new("the replay's schedule has another beginning"));
        }
        Ok(self)
    }

    /// The game before its first step.
    pub fn start(&self) -> &G {
        self.unplayed.game()
    }

    /// The action files, in the order given.
    pub fn scripts(&self) -> &[Script<G>] {
        &self.scripts
    }

    /// What decides which file acts next.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// `ROUND_ROBIN` if the files act in turn from the first step on.
    pub(crate) fn mode(&self) -> Mode {
        if self.order == Order::RoundRobin && self.beginning.is_empty() {
            Mode::RoundRobin
        } else {
            Mode::FreeRace
        }
    }

    /// A game before its first step.
    pub(super) fn unplayed(&self) -> Played<G> {
        self.unplayed.clone()
    }

    /// Plays one game, without threads. Only a seeded race depends on the `index`.
    pub fn play(&self, index: u64) -> Played<G> {
        let mut played = self.unplayed();
        self.play_inline(&mut played, index);
        played
    }

    #[inline]
    pub(super) fn play_inline(&self, played: &mut Played<G>, index: u64) {
        let done = &mut [0; ACTION_FILES];
        if !self.beginning.is_empty() {
            self.play_beginning(played, done);
        }
        self.play_to_end(played, self.order.picker(index), done);
    }

    pub(super) fn play_beginning(&self, played: &mut Played<G>, done: &mut [usize]) {
        self.play_steps(played, self.beginning.steps(), done);
    }

    fn after_beginning(&self) -> Played<G> {
        let mut played = self.unplayed();
        self.play_beginning(&mut played, &mut [0; ACTION_FILES]);
        played
    }

    /// The beginning, without the steps that are past the end of the game.
    pub(super) fn followed_beginning(&self) -> Schedule {
        self.after_beginning().schedule().clone()
    }

    /// The game that takes `steps` as far as it can, and then the files in turn.
    pub(super) fn play_from(&self, steps: &[FileId]) -> Played<G> {
        let mut played = self.unplayed();
        let done = &mut [0; ACTION_FILES];
        self.play_steps(&mut played, steps, done);
        self.play_to_end(&mut played, FilePicker::InTurn, done);
        played
    }

    #[inline(never)]
    fn play_steps(&self, played: &mut Played<G>, steps: &[FileId], done: &mut [usize]) {
        self.play_to_end(played, FilePicker::Fixed(steps), done);
    }

    /// Plays a game to its end, from where each file has `done` so many actions.
    #[inline]
    pub(super) fn play_to_end(
        &self,
        played: &mut Played<G>,
        mut picker: FilePicker,
        done: &mut [usize],
    ) {
        let may_play_all = G::SEATING == Seating::Free && !matches!(picker, FilePicker::Fixed(_));
        while let Some(file) = picker.pick(played.candidates(), played.schedule().steps()) {
            let done = &mut done[file.index()];
            let left = &self.scripts[file.index()].actions()[*done..];
            if may_play_all
                && left.len() >= MIN_ACTIONS_FOR_PLAY_ALL
                && !played.candidates().has_several()
            {
                played.step_all(file, left);
                *done += left.len();
            } else {
                played.step(file, left.first().map_or(Input::Exit, |&next| Input::Act(next)));
                *done += 1;
            }
        }
    }
}
