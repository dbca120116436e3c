//! A race that was played in a lane, shown as any other.

use std::cell::OnceCell;
use std::ops::Range;

use crate::game::lanes::LaneResult;
use crate::game::{AnyState, Ending, Game, StateHash};
use crate::replay::lane_races::{LaneRaces, LaneSteps, MIN_LANE_RACES};
use crate::replay::{AnyPlayed, Played, Replay, Schedule};

/// Plays races from the front of `indexes` and shows each to `gather`, until too few are left.
pub(super) fn play_most<G: Game>(
    replay: &Replay<G>,
    lanes: &mut LaneRaces,
    indexes: &mut Range<u64>,
    gather: &mut dyn FnMut(u64, &dyn AnyPlayed),
) {
    while indexes.end - indexes.start >= MIN_LANE_RACES {
        lanes.play(indexes.start);
        for (lane, result) in lanes.results().iter().enumerate() {
            let Some(index) = indexes.next() else { return };
            let race = LaneRace {
                replay,
                index,
                result,
                steps: lanes.steps(),
                lane,
                schedule: OnceCell::new(),
                whole: OnceCell::new(),
            };
            gather(index, &race);
        }
    }
}

struct LaneRace<'a, G: Game> {
    replay: &'a Replay<G>,
    index: u64,
    result: &'a LaneResult,
    steps: LaneSteps<'a>,
    lane: usize,
    schedule: OnceCell<Schedule>,
    /// A lane keeps neither figures nor messages, so the race is played again if they are asked for.
    whole: OnceCell<Box<Played<G>>>,
}

impl<G: Game> LaneRace<'_, G> {
    fn whole(&self) -> &dyn AnyPlayed {
        &**self.whole.get_or_init(|| Box::new(self.replay.play(self.index)))
    }
}

impl<G: Game> AnyPlayed for LaneRace<'_, G> {
    fn ending(&self) -> Ending {
        self.result.ending
    }

    fn schedule(&self) -> &Schedule {
        self.schedule.get_or_init(|| self.steps.schedule(self.lane))
    }

    fn rejected(&self) -> u64 {
        self.result.rejected.into()
    }

    fn rejection_texts(&self, count: usize) -> Vec<String> {
        self.whole().rejection_texts(count)
    }

    fn hash(&self) -> StateHash {
        self.result.hash
    }

    fn position(&self) -> Box<dyn AnyState + '_> {
        self.whole().position()
    }

    fn clone_box(&self) -> Box<dyn AnyPlayed> {
        Box::new(self.replay.play(self.index))
    }
}
