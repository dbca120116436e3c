//! Every way that a race can end.
//!
//! States count as the same if they agree in the game's [`identity`](Rules::identity) and in its
//! [`memory`](Rules::memory), which holds what the future can depend on beyond the board.

mod combine;
mod necessity;
mod odds;
mod parts;
mod passage;
mod series;
mod simplest;
mod swap_search;
#[cfg(test)]
mod tests;
mod turning_point;

use num_bigint::BigUint;
use num_rational::Ratio;
use odds::Odds;
use simplest::SimplestPaths;
use turning_point::Swaps;
pub use turning_point::TurningPoint;

use super::budget::Budget;
use super::graph::{Graph, PositionId, Positions};
use super::stepper::{Scope, Stepper, TypedStepper};
use super::{FileId, Played, Replay, TooManyStates, groups};
use crate::game::{Rules, Seating};
use crate::support::parallel;

/// A race of at most this many states is explored whole even if it has independent groups, since
/// only then is every swap of two steps tried.
const SMALL_RACE_STATES: u64 = 20_000;

/// For so many of a small race's likeliest endings, a further search shows whether the order of the
/// turning point is necessary.
const ENDINGS_EXAMINED: usize = 6;

/// One way that a race can end.
#[derive(Clone, Debug)]
pub struct RaceEnding<G: Rules> {
    witness: Played<G>,
    odds: Odds,
    turning_point: Option<TurningPoint>,
}

impl<G: Rules> RaceEnding<G> {
    /// A game that ends so, with the fewest [switches](super::Schedule::switches) between files.
    pub fn witness(&self) -> &Played<G> {
        &self.witness
    }

    /// How many schedules end so.
    pub fn schedules(&self) -> &BigUint {
        &self.odds.schedules
    }

    /// Its probability when each step picks uniformly among the unfinished files.
    pub fn probability(&self) -> &Ratio<BigUint> {
        &self.odds.probability
    }

    /// Two steps whose order decides between this ending and another. There are none if the race
    /// has one ending, or if the turns allow no such swap.
    pub fn turning_point(&self) -> Option<&TurningPoint> {
        self.turning_point.as_ref()
    }

    pub(crate) fn into_witness(self) -> Played<G> {
        self.witness
    }
}

impl<G: Rules> Replay<G> {
    /// Every distinct ending of a free race of these files, the likeliest first. The race goes on
    /// from the replay's [beginning](Self::beginning_with); its order plays no part.
    ///
    /// # Errors
    /// If that takes more than `max_states` states. A part is never given as the whole.
    pub fn explore(&self, max_states: u64) -> Result<Vec<RaceEnding<G>>, TooManyStates> {
        self.explore_within(Budget::new(max_states))
    }

    pub(crate) fn explore_within(
        &self,
        budget: Budget,
    ) -> Result<Vec<RaceEnding<G>>, TooManyStates> {
        self.explore_in_groups_above(SMALL_RACE_STATES, budget)
    }

    /// Explores independent groups apart, if together they have more than `small` states.
    pub(crate) fn explore_in_groups_above(
        &self,
        small: u64,
        budget: Budget,
    ) -> Result<Vec<RaceEnding<G>>, TooManyStates> {
        let beginning = self.followed_beginning();
        let mut search = Search {
            stepper: &mut TypedStepper::new(self),
            budget,
            beginning: beginning.steps(),
            has_turns: G::SEATING == Seating::Turns,
        };
        let apart = if self.may_have_groups() { search.apart(small)? } else { None };
        let found = match apart {
            Some(found) => found,
            None => search.whole()?,
        };
        let ending = |FoundEnding { steps, odds, turning_point }| RaceEnding {
            witness: self.play_from(&[beginning.steps(), &steps].concat()),
            odds,
            turning_point,
        };
        Ok(found.into_iter().map(ending).collect())
    }
}

/// A [`RaceEnding`] without the game.
struct FoundEnding {
    /// The witness's steps after the beginning, at least as far as their order is open.
    steps: Vec<FileId>,
    odds: Odds,
    turning_point: Option<TurningPoint>,
}

struct Search<'a> {
    stepper: &'a mut dyn Stepper,
    /// Each attempt begins with all of it.
    budget: Budget,
    beginning: &'a [FileId],
    has_turns: bool,
}

impl Search<'_> {
    fn whole(&mut self) -> Result<Vec<FoundEnding>, TooManyStates> {
        let budget = &mut self.budget.clone();
        let graph = Graph::of_race(self.stepper, budget)?;
        let is_large = graph.ids().len() as u64 > SMALL_RACE_STATES;
        let find_witnesses = || {
            let paths = SimplestPaths::new(&graph, self.beginning.last().copied(), |_| true);
            let witnesses = paths.to_positions(|id| graph[id].is_leaf());
            (paths, witnesses)
        };
        let uses_two_threads = is_large && budget.jobs().get() > 1;
        let (odds, (paths, witnesses)) =
            parallel::both(uses_two_threads, || odds::of_leaves(&graph), find_witnesses);
        let mut found = Vec::with_capacity(odds.len());
        for (path, odds) in witnesses.into_iter().zip(odds) {
            let steps = path.map(|path| path.steps).unwrap_or_default();
            found.push(FoundEnding { steps, odds, turning_point: None });
        }
        let swaps = self.swaps_in_graph(&found, &graph, &paths);
        let positions = swaps.likeliest_first().to_vec();
        let mut endings = swaps.attach(found, self.beginning);
        if !is_large {
            self.examine_necessity(&mut endings, &positions, &graph);
        }
        Ok(endings)
    }

    fn swaps_in_graph(
        &mut self,
        found: &[FoundEnding],
        graph: &Graph,
        paths: &SimplestPaths,
    ) -> Swaps {
        let mut swaps = self.no_swaps(found, &graph.positions);
        let tried_all = swap_search::run(graph, paths, self.has_turns, &mut swaps);
        if self.has_turns {
            return swaps;
        }
        let mut position_of = |steps: &[FileId]| {
            let leaf = steps.iter().try_fold(Graph::ROOT, |id, &file| graph.after(id, file));
            graph.position(leaf.expect("without turns, the files can act in any order"))
        };
        if !tried_all {
            swaps.bisect_outcomes(&mut position_of);
        }
        swaps.bisect_endings(&mut position_of);
        swaps
    }

    /// `endings` come with the likeliest first, and `positions` are theirs.
    fn examine_necessity(
        &self,
        endings: &mut [FoundEnding],
        positions: &[PositionId],
        graph: &Graph,
    ) {
        let begun = self.beginning.len();
        for (ending, &position) in endings.iter_mut().zip(positions).take(ENDINGS_EXAMINED) {
            if let Some(point) = &mut ending.turning_point {
                point.is_necessary = necessity::is_necessary(point, position, graph, begun);
            }
        }
    }

    /// `None` if the race must be explored whole, or had better be.
    fn apart(&mut self, small: u64) -> Result<Option<Vec<FoundEnding>>, TooManyStates> {
        let budget = &mut self.budget.clone();
        let Some(groups) = groups::find(self.stepper, budget) else { return Ok(None) };
        let sizes = groups.iter().map(|group| group.graph.ids().len() as u64);
        let states_together = sizes.fold(1, u64::saturating_mul);
        if states_together <= small.min(budget.max_states()) {
            return Ok(None);
        }
        let last = self.beginning.last().copied();
        let Some(mut found) = combine::endings(&groups, last, self.stepper, budget)? else {
            return Ok(None);
        };
        let mut positions = Positions::default();
        for ending in &found {
            self.stepper.follow(&ending.steps);
            positions.number(self.stepper);
        }
        let mut swaps = self.no_swaps(&found, &positions);
        let mut position_of = |steps: &[FileId]| -> PositionId {
            self.stepper.follow(steps);
            positions.number(self.stepper)
        };
        if let Some(last) = last {
            // A witness that goes on with the beginning's last file has one switch fewer.
            for (position, ending) in found.iter_mut().enumerate() {
                if let Some(steps) = simplest::beginning_with(last, &ending.steps)
                    && position_of(&steps) == position
                {
                    ending.steps = steps;
                }
            }
        }
        swaps.bisect_outcomes(&mut position_of);
        swaps.bisect_endings(&mut position_of);
        Ok(Some(swaps.attach(found, self.beginning)))
    }

    /// The endings' swaps, before any has been found.
    fn no_swaps(&mut self, found: &[FoundEnding], positions: &Positions) -> Swaps {
        self.stepper.restart(Scope::Whole);
        Swaps::new(found, &positions.endings, self.stepper.inputs_left())
    }
}
