//! The replay of every [`Game`], behind the traits that hide its type.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use super::{
    AnyFrame, AnyPlayed, AnyRaceEnding, AnyRenderer, AnyReplay, AnyWitness, RaceGame, ReplayWorker,
    ShownStep, lane_race,
};
use crate::game::{AnyState, Ending, Game, OfType, Seat, StateHash, TypedState, downcast};
use crate::replay::batch::LiveView;
use crate::replay::groups::FileAction;
use crate::replay::{
    Budget, Frame, FrameVerdict, Input, Live, Played, PrintedFrames, RaceEnding, Renderer, Replay,
    ReplayOptions, RetracedRace, Schedule, Script, TakenStep, TooManyStates,
};
use crate::support::text::{InputError, Source};

impl<T: OfType> RaceGame for T {
    fn load_replay(
        &self,
        start: &dyn AnyState,
        actions: &[Source],
        options: &ReplayOptions,
    ) -> Result<Box<dyn AnyReplay>, InputError> {
        let start: &T::Game = downcast(start.as_any());
        Ok(Box::new(options.load(start.clone(), actions)?))
    }
}

impl<G: Game> AnyReplay for Replay<G> {
    fn start(&self) -> Box<dyn AnyState> {
        TypedState::boxed(self.start().clone())
    }

    fn seats(&self) -> Vec<Seat> {
        self.scripts().iter().map(Script::seat).collect()
    }

    fn all_endings(&self, budget: Budget) -> Result<Vec<AnyRaceEnding>, TooManyStates> {
        let endings = self.explore_within(budget)?;
        Ok(endings.into_iter().map(AnyRaceEnding::of).collect())
    }

    fn endings_by_rejections(
        &self,
        most: u64,
        budget: Budget,
    ) -> Result<Vec<AnyWitness>, TooManyStates> {
        self.endings_by_rejections(most, budget)
    }

    fn lengths(&self) -> Vec<usize> {
        self.scripts().iter().map(|script| script.actions().len()).collect()
    }

    fn unbounded_action(&self) -> Option<ShownStep> {
        let FileAction { file, action } = self.unbounded_action()?;
        let step = TakenStep::<G> { file, input: Input::Act(action), rejection: None };
        Some(ShownStep::of(&step))
    }

    fn show_steps(&self, schedule: &Schedule, wanted: Range<usize>) -> Vec<ShownStep> {
        self.take_steps(schedule, wanted).iter().map(ShownStep::of).collect()
    }

    fn check_frames(
        &self,
        printed: &Source,
        max_states: u64,
    ) -> Result<FrameVerdict, TooManyStates> {
        let start = self.start();
        let frames = PrintedFrames::read(printed.text(), &start.board(), &start.grid());
        self.check_frames(&frames, max_states)
    }

    fn retrace<'a>(&self, schedule: &'a Schedule) -> RetracedRace<'a> {
        RetracedRace::new(self, schedule)
    }

    fn worker<'a>(
        &'a self,
        live: Option<Live>,
        renderer: &'a dyn AnyRenderer,
    ) -> Box<ReplayWorker<'a>> {
        let mut played = self.unplayed();
        let renderer = TypedRenderer(renderer);
        let mut lanes = if live.is_none() { self.in_lanes() } else { None };
        Box::new(move |mut indexes, gather| {
            if let Some(lanes) = &mut lanes {
                lane_race::play_most(self, lanes, &mut indexes, gather);
            }
            let live = live.map(|timing| LiveView { timing, renderer: &renderer });
            self.play_each(indexes, live.as_ref(), &mut played, |index, played| {
                gather(index, played)
            })
        })
    }
}

impl AnyRaceEnding {
    fn of<G: Game>(ending: RaceEnding<G>) -> Self {
        Self {
            schedules: ending.schedules().clone(),
            probability: ending.probability().clone(),
            turning_point: ending.turning_point().cloned(),
            witness: Box::new(ending.into_witness()),
        }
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
        self.0.draw(&AnyFrame {
            index: frame.index,
            number: frame.number,
            game: &TypedState::new(Cow::Borrowed(&frame.game)),
            actions: frame.actions,
            last_rejection: frame.last_rejection.as_ref().map(ToString::to_string),
            ending: frame.ending,
            recent_steps: &|| frame.recent.iter().map(ShownStep::of).collect(),
        })
    }
}
