//! A replay of action files, without its game's type.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use num_bigint::BigUint;
use num_rational::Ratio;

use super::typed_state::TypedState;
use super::{AnyState, lane_race};
use crate::cancel::CancelToken;
use crate::game::{Ending, Game, Seat, StateHash};
use crate::record_format::ReplayLine;
use crate::replay::{
    BatchSize, Budget, FileId, Frame, FrameVerdict, Input, Live, Played, PrintedFrames, Renderer,
    Replay, ReplayError, Schedule, Script, TakenStep, TooManyStates, TurningPoint,
};
use crate::text::Source;

/// As [`Replay`].
pub(crate) trait AnyReplay: Sync {
    fn start(&self) -> Box<dyn AnyState>;

    /// The seat that each action file plays.
    fn seats(&self) -> Vec<Seat>;

    fn explore(&self, max_states: u64) -> Result<Vec<AnyRaceEnding>, TooManyStates> {
        self.explore_until(max_states, &CancelToken::new())
    }

    /// It gives up when it is cancelled, as if the states were too many.
    fn explore_until(
        &self,
        max_states: u64,
        cancel: &CancelToken,
    ) -> Result<Vec<AnyRaceEnding>, TooManyStates>;

    /// As [`Replay::endings_by_rejections`].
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

    /// Whether the frames in what a program `printed` can come from it.
    fn check_frames(
        &self,
        printed: &Source,
        max_states: u64,
    ) -> Result<FrameVerdict, TooManyStates>;

    /// Appends the record's line of the game that followed `schedule`.
    fn write_record_line(&self, index: u64, schedule: &Schedule, text: &mut String);

    /// What one thread plays its share of a batch with.
    fn worker<'a>(
        &'a self,
        live: Option<Live>,
        renderer: &'a dyn AnyRenderer,
    ) -> Box<ReplayWorker<'a>>;
}

/// Plays a range of games, and shows each to a function.
type ReplayWorker<'a> =
    dyn FnMut(Range<u64>, &mut dyn FnMut(u64, &dyn AnyPlayed)) -> Result<(), ReplayError> + 'a;

impl dyn AnyReplay + '_ {
    /// As [`Batch::run`](crate::replay::Batch::run), with the two stages of a sink as functions.
    pub(crate) fn run<Part: Default + Send>(
        &self,
        size: BatchSize,
        renderer: &dyn AnyRenderer,
        gather: impl Fn(&mut Part, u64, &dyn AnyPlayed) + Sync,
        deliver: impl FnMut(Part) -> io::Result<()> + Send,
    ) -> Result<(), ReplayError> {
        let work = |worker: &mut Box<ReplayWorker>, indexes| {
            let mut part = Part::default();
            worker(indexes, &mut |index, played| gather(&mut part, index, played)).map(|()| part)
        };
        size.run(|| self.worker(size.live, renderer), work, deliver)
    }
}

/// As [`Played`].
pub(crate) trait AnyPlayed: Send {
    fn ending(&self) -> Ending;

    fn schedule(&self) -> &Schedule;

    fn rejected(&self) -> u64;

    /// Why the first actions that were rejected were, up to `count` of them.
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

/// As [`Renderer`].
pub(crate) trait AnyRenderer: Sync {
    fn draw(&self, frame: &AnyFrame) -> io::Result<()>;
}

/// Lets the renderer thread run with nowhere to draw.
impl AnyRenderer for () {
    fn draw(&self, _: &AnyFrame) -> io::Result<()> {
        Ok(())
    }
}

/// As [`Frame`].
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

impl<G: Game> AnyReplay for Replay<G> {
    fn start(&self) -> Box<dyn AnyState> {
        TypedState::boxed(self.start().clone())
    }

    fn seats(&self) -> Vec<Seat> {
        self.scripts().iter().map(Script::seat).collect()
    }

    fn explore_until(
        &self,
        max_states: u64,
        cancel: &CancelToken,
    ) -> Result<Vec<AnyRaceEnding>, TooManyStates> {
        let endings =
            self.explore_within(Budget::new(max_states).until(cancel))?.into_iter().map(|ending| {
                AnyRaceEnding {
                    schedules: ending.schedules().clone(),
                    probability: ending.probability().clone(),
                    turning_point: ending.turning_point().cloned(),
                    witness: Box::new(ending.into_witness()),
                }
            });
        Ok(endings.collect())
    }

    fn endings_by_rejections(
        &self,
        most: u64,
        budget: Budget,
    ) -> Result<Vec<AnyWitness>, TooManyStates> {
        let endings = self.endings_by_rejections(most, budget)?.into_iter();
        Ok(endings
            .map(|(game, probability)| AnyWitness { game: Box::new(game), probability })
            .collect())
    }

    fn lengths(&self) -> Vec<usize> {
        self.scripts().iter().map(|script| script.actions().len()).collect()
    }

    fn unbounded_action(&self) -> Option<ShownStep> {
        let (file, action) = self.unbounded_action()?;
        Some(ShownStep::of::<G>(&TakenStep { file, input: Input::Act(action), rejection: None }))
    }

    fn show_steps(&self, schedule: &Schedule, wanted: Range<usize>) -> Vec<ShownStep> {
        self.take_steps(schedule, wanted).iter().map(ShownStep::of).collect()
    }

    fn check_frames(
        &self,
        printed: &Source,
        max_states: u64,
    ) -> Result<FrameVerdict, TooManyStates> {
        let frames =
            PrintedFrames::read(printed.text(), &self.start().board(), &self.start().grid());
        self.check_frames(&frames, max_states)
    }

    fn write_record_line(&self, index: u64, schedule: &Schedule, text: &mut String) {
        ReplayLine { index, start: self.start(), scripts: self.scripts(), schedule }.write(text);
    }

    fn worker<'a>(
        &'a self,
        live: Option<Live>,
        renderer: &'a dyn AnyRenderer,
    ) -> Box<ReplayWorker<'a>> {
        let (mut played, renderer) = (self.unplayed(), TypedRenderer(renderer));
        let mut lanes = live.is_none().then(|| self.in_lanes()).flatten();
        Box::new(move |mut indexes, gather| {
            if let Some(lanes) = &mut lanes {
                lane_race::play_most(self, lanes, &mut indexes, gather);
            }
            let live = live.map(|live| (live, &renderer as &dyn Renderer<G>));
            self.play_each(indexes, live, &mut played, |index, played| gather(index, played))
        })
    }
}

impl<G: Game> AnyPlayed for Played<G> {
    fn ending(&self) -> Ending {
        self.ending()
    }

    fn schedule(&self) -> &Schedule {
        self.schedule()
    }

    fn rejected(&self) -> u64 {
        self.rejected()
    }

    fn rejection_texts(&self, count: usize) -> Vec<String> {
        self.rejections().iter().take(count).map(ToString::to_string).collect()
    }

    fn hash(&self) -> StateHash {
        StateHash::of(self.game())
    }

    fn position(&self) -> Box<dyn AnyState + '_> {
        Box::new(TypedState::new(Cow::Borrowed(self.game())))
    }

    fn clone_box(&self) -> Box<dyn AnyPlayed> {
        Box::new(self.clone())
    }
}

struct TypedRenderer<'a>(&'a dyn AnyRenderer);

impl<G: Game> Renderer<G> for TypedRenderer<'_> {
    fn draw(&self, frame: &Frame<G>) -> io::Result<()> {
        let &Frame { index, number, actions, ending, .. } = frame;
        let game = &TypedState::new(Cow::Borrowed(&frame.game));
        let last_rejection = frame.last_rejection.as_ref().map(ToString::to_string);
        let recent_steps = &|| frame.recent.iter().map(ShownStep::of).collect();
        self.0.draw(&AnyFrame {
            index,
            number,
            game,
            actions,
            last_rejection,
            ending,
            recent_steps,
        })
    }
}
