//! A replay played on the caller's thread.

use super::{Input, Order, Picker, Played, Script, misfit};
use crate::game::{Rules, Seating};
use crate::limits::ACTION_FILES;
use crate::text::InputError;

/// Below this many actions, setting up a game's own tight loop costs more than it saves.
const LONG_RUN: usize = 32;

/// A start, its action files and an order: all that decides a game.
#[derive(Clone, Debug)]
pub struct Replay<G: Rules> {
    pub(super) unplayed: Played<G>,
    pub(super) scripts: Vec<Script<G>>,
    pub(super) order: Order,
}

impl<G: Rules> Replay<G> {
    /// Checks that the parts fit together.
    ///
    /// # Errors
    /// If there are not 1 to 26 scripts, one plays a seat that the game lacks, or a fixed
    /// schedule is not one that these scripts can follow to the end.
    pub fn new(start: G, scripts: Vec<Script<G>>, order: Order) -> Result<Self, InputError> {
        let unplayed = Played::new(&start, scripts.iter().map(Script::seat).collect())?;
        let replay = Self { unplayed, scripts, order };
        if let Order::Fixed(schedule) = &replay.order {
            let trial = replay.play(0);
            if let Some(cause) = misfit(schedule, trial.schedule().len(), trial.candidates()) {
                return Err(InputError::new(cause));
            }
        }
        Ok(replay)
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

    /// Plays one game, without threads. Only a seeded race depends on the `index`.
    pub fn play(&self, index: u64) -> Played<G> {
        let mut played = self.unplayed.clone();
        self.play_on(&mut played, self.order.picker(index), &mut [0; ACTION_FILES]);
        played
    }

    /// Plays a game to its end, from where each file has `done` so many actions.
    #[inline]
    pub(super) fn play_on(&self, played: &mut Played<G>, mut picker: Picker, done: &mut [usize]) {
        let may_run_ahead = G::SEATING == Seating::Free && !matches!(picker, Picker::Fixed(_));
        while let Some(file) = picker.pick(played.candidates(), played.schedule().steps()) {
            let done = &mut done[file.index()];
            let left = &self.scripts[file.index()].actions()[*done..];
            if may_run_ahead && left.len() >= LONG_RUN && !played.candidates().has_several() {
                played.step_through(file, left);
                *done += left.len();
            } else {
                played.step(file, left.first().map_or(Input::Exit, |&next| Input::Act(next)));
                *done += 1;
            }
        }
    }
}
