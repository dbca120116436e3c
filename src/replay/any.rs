//! A replay of action files, without its game's type.

mod lane_race;
mod typed;

use std::io;
use std::ops::Range;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::{
    Budget, FileId, FrameVerdict, Live, ReplayError, ReplayOptions, RetracedRace, Schedule,
    TakenStep, TooManyStates, TurningPoint,
};
use crate::game::{AnyStarts, AnyState, Ending, Game, Seat, StateHash};
use crate::support::text::{InputError, Source};

/// A game in which action files can race.
pub(crate) trait RaceGame: AnyStarts {
    /// The replay of the action files `actions` from the position of `start`.
    fn load_replay(
        &self,
        start: &dyn AnyState,
        actions: &[Source],
        options: &ReplayOptions,
    ) -> Result<Box<dyn AnyReplay>, InputError>;
}

/// As [`Replay`](super::Replay).
pub(crate) trait AnyReplay: Sync {
    fn start(&self) -> Box<dyn AnyState>;

    /// The seat that each action file plays.
    fn seats(&self) -> Vec<Seat>;

    /// As [`Replay::explore`](super::Replay::explore).
    fn all_endings(&self, budget: Budget) -> Result<Vec<AnyRaceEnding>, TooManyStates>;

    /// As [`Replay::endings_by_rejections`](super::Replay::endings_by_rejections).
    fn endings_by_rejections(
        &self,
        most: u64,
        budget: Budget,
    ) -> Result<Vec<AnyWitness>, TooManyStates>;

    /// How many actions each file has.
    fn lengths(&self) -> Vec<usize>;

    /// An action that keeps the files from being explored apart, in a game that allows that.
    fn unbounded_action(&self) -> Option<ShownStep>;

    /// Those of the `wanted` steps of `schedule` that the game takes, counted from 0.
    fn show_steps(&self, schedule: &Schedule, wanted: Range<usize>) -> Vec<ShownStep>;

    /// Whether the frames that a program has `printed` can come from this replay.
    fn check_frames(
        &self,
        printed: &Source,
        max_states: u64,
    ) -> Result<FrameVerdict, TooManyStates>;

    /// Plays the game that followed `schedule` again, for its record.
    fn retrace<'a>(&self, schedule: &'a Schedule) -> RetracedRace<'a>;

    /// What one thread plays its share of a batch with.
    fn worker<'a>(
        &'a self,
        live: Option<Live>,
        renderer: &'a dyn AnyRenderer,
    ) -> Box<ReplayWorker<'a>>;
}

/// Plays a range of games, and shows each to a function.
pub(crate) type ReplayWorker<'a> =
    dyn FnMut(Range<u64>, &mut dyn FnMut(u64, &dyn AnyPlayed)) -> Result<(), ReplayError> + 'a;

/// As [`Played`](super::Played).
pub(crate) trait AnyPlayed: Send {
    fn ending(&self) -> Ending;

    fn schedule(&self) -> &Schedule;

    fn rejected(&self) -> u64;

    /// The reasons for the first `count` rejections.
    fn rejection_texts(&self, count: usize) -> Vec<String>;

    fn hash(&self) -> StateHash;

    /// The final position, without the moves that led to it.
    fn position(&self) -> Box<dyn AnyState + '_>;

    fn clone_box(&self) -> Box<dyn AnyPlayed>;
}

/// As [`RaceEnding`](crate::replay::RaceEnding).
pub(crate) struct AnyRaceEnding {
    pub(crate) witness: Box<dyn AnyPlayed>,
    pub(crate) schedules: BigUint,
    pub(crate) probability: Ratio<BigUint>,
    pub(crate) turning_point: Option<TurningPoint>,
}

/// A game that stands for all that end as it does, and their probability.
pub(crate) struct AnyWitness {
    pub(crate) game: Box<dyn AnyPlayed>,
    pub(crate) probability: f64,
}

/// One step of a game, in words.
pub(crate) struct ShownStep {
    pub(crate) file: FileId,
    pub(crate) action: String,
    pub(crate) rejection: Option<String>,
}

impl ShownStep {
    fn of<G: Game>(step: &TakenStep<G>) -> Self {
        let mut action = String::new();
        step.input.write::<G>(&mut action);
        Self {
            file: step.file,
            action,
            rejection: step.rejection.as_ref().map(ToString::to_string),
        }
    }
}

/// As [`Renderer`](super::Renderer).
pub(crate) trait AnyRenderer: Sync {
    fn draw(&self, frame: &AnyFrame) -> io::Result<()>;
}

/// Lets the renderer thread run with nowhere to draw.
impl AnyRenderer for () {
    fn draw(&self, _: &AnyFrame) -> io::Result<()> {
        Ok(())
    }
}

/// As [`Frame`](super::Frame).
pub(crate) struct AnyFrame<'a> {
    pub(crate) index: u64,
    pub(crate) number: u64,
    pub(crate) game: &'a dyn AnyState,
    pub(crate) actions: usize,
    pub(crate) last_rejection: Option<String>,
    pub(crate) ending: Option<Ending>,
    /// Gives the latest steps, oldest first. Only the tiles need them.
    pub(crate) recent_steps: &'a dyn Fn() -> Vec<ShownStep>,
}
