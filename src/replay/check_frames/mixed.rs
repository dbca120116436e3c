//! Dealing out frames that several games printed at once, so that each game gets a possible run.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::read::PrintedFrame;
use super::search::{Attempt, Search};
use super::{Checker, FrameFault, Picture};
use crate::replay::budget::Budget;
use crate::replay::{Schedule, TooManyStates};

/// What it costs to try one run of frames, in states of the budget.
const STATES_FOR_A_RUN: u64 = 20;
/// The place of the run of a game that has printed nothing yet.
const NO_FRAMES: usize = 0;

/// Frames that one game can show in this order, without repeats.
#[derive(Default)]
struct Run {
    pictures: Vec<Picture>,
    /// Present if a whole game can show just these.
    schedule: Option<Schedule>,
}

/// How many games have shown each run so far, by its place.
type Games = BTreeMap<usize, usize>;

/// Giving the frame at `place` to one of the `games` that have shown `run`.
struct Choice {
    place: usize,
    games: Rc<Games>,
    run: usize,
}

struct Dealer<'a, 'b> {
    checker: &'a mut Checker<'b>,
    frames: &'a [PrintedFrame],
    /// For each frame, whether a game can end on it.
    is_end: Vec<bool>,
    runs: Vec<Run>,
    /// What becomes of a run when it gets a picture, unless that is impossible.
    longer: FxHashMap<(usize, &'a Picture), Option<usize>>,
    budget: Budget,
    /// The most frames that could be dealt out.
    dealt: usize,
}

impl Checker<'_> {
    /// As [`check`](Self::check), for the `frames` of so many `games`. There is at least one frame.
    pub(super) fn check_mixed(
        &mut self,
        frames: &[PrintedFrame],
        games: usize,
    ) -> Result<Result<Schedule, Box<FrameFault>>, TooManyStates> {
        let mut alone = FxHashMap::default();
        for frame in frames {
            if alone.contains_key(&frame.picture) {
                continue;
            }
            let mut pictures = vec![frame.picture.clone()];
            if frame.number > 1 {
                pictures.insert(0, self.start.clone());
            }
            let attempt = self.attempt(&pictures, self.search())?;
            if attempt.matched < pictures.len() {
                let why = self.explain(&pictures, &attempt);
                return Ok(Err(fault_at(frame, why, Some(attempt))));
            }
            alone.insert(&frame.picture, attempt.is_finished);
        }
        let dealer = Dealer {
            budget: Budget::new(self.max_states),
            checker: self,
            frames,
            is_end: frames.iter().map(|frame| alone[&frame.picture]).collect(),
            runs: vec![Run::default()],
            longer: FxHashMap::default(),
            dealt: 0,
        };
        dealer.deal(games)
    }
}

impl<'a> Dealer<'a, '_> {
    /// Tries the likeliest choice for each frame first, and takes choices back where it is stuck.
    fn deal(mut self, count: usize) -> Result<Result<Schedule, Box<FrameFault>>, TooManyStates> {
        let mut ends_from = vec![0; self.frames.len() + 1];
        for place in (0..self.frames.len()).rev() {
            ends_from[place] = ends_from[place + 1] + usize::from(self.is_end[place]);
        }
        if ends_from[0] < count {
            let why = format!("the end of one of the {count} games was never drawn");
            let mut fault = fault_at(&self.frames[self.frames.len() - 1], why, None);
            fault.number += 1;
            return Ok(Err(fault));
        }
        let mut open = self.choices(0, Rc::new(Games::from([(NO_FRAMES, count)])));
        let mut seen = FxHashSet::default();
        while let Some(choice) = open.pop() {
            let next = choice.place + 1;
            let Some(games) = self.make(&choice)?.map(Rc::new) else { continue };
            if self.unfinished(&games) > ends_from[next] || !seen.insert((next, games.clone())) {
                continue;
            }
            if next == self.frames.len() {
                let schedule = games.keys().find_map(|&run| self.runs[run].schedule.clone());
                return Ok(Ok(schedule.unwrap_or_default()));
            }
            self.dealt = self.dealt.max(next);
            open.extend(self.choices(next, games));
        }
        let why = format!("it can occur, but not here in any of {count} whole games");
        Ok(Err(fault_at(&self.frames[self.dealt], why, None)))
    }

    /// The likeliest comes last. A game that lags behind can still take any later frame, so the
    /// game that has come furthest is preferred.
    fn choices(&self, place: usize, games: Rc<Games>) -> Vec<Choice> {
        let mut runs: Vec<usize> = games.keys().copied().collect();
        runs.sort_by_key(|&run| {
            let pictures = &self.runs[run].pictures;
            let repeats = pictures.last() == Some(&self.frames[place].picture);
            (run == NO_FRAMES, repeats != self.is_end[place], pictures.len())
        });
        runs.into_iter().map(|run| Choice { place, games: games.clone(), run }).collect()
    }

    /// The games after `choice`, if it is possible.
    fn make(&mut self, choice: &Choice) -> Result<Option<Games>, TooManyStates> {
        self.budget.spend(1, 4 * size_of::<usize>() * choice.games.len())?;
        let Some(longer) = self.lengthen(choice.run, choice.place)? else { return Ok(None) };
        let mut games = Games::clone(&choice.games);
        *games.entry(longer).or_default() += 1;
        *games.entry(choice.run).or_default() -= 1;
        games.retain(|_, count| *count > 0);
        Ok(Some(games))
    }

    fn lengthen(&mut self, run: usize, place: usize) -> Result<Option<usize>, TooManyStates> {
        let picture: &'a Picture = &self.frames[place].picture;
        if self.runs[run].pictures.last() == Some(picture) {
            return Ok(Some(run));
        }
        if let Some(&known) = self.longer.get(&(run, picture)) {
            return Ok(known);
        }
        let mut pictures = self.runs[run].pictures.clone();
        pictures.push(picture.clone());
        let bytes = pictures.len() * picture.rows.iter().map(String::len).sum::<usize>();
        self.budget.spend(STATES_FOR_A_RUN, 2 * bytes)?;
        let search = Search { needs_end: self.is_end[place], ..self.checker.search() };
        let attempt = self.checker.attempt(&pictures, search)?;
        let longer = (attempt.matched == pictures.len()).then_some(self.runs.len());
        if longer.is_some() {
            let is_whole = search.needs_end && attempt.is_finished;
            self.runs.push(Run { pictures, schedule: is_whole.then_some(Schedule(attempt.steps)) });
        }
        self.longer.insert((run, picture), longer);
        Ok(longer)
    }

    fn unfinished(&self, games: &Games) -> usize {
        let unfinished = games.iter().filter(|&(&run, _)| self.runs[run].schedule.is_none());
        unfinished.map(|(_, count)| count).sum()
    }
}

/// `closest` is there if the frame's own board is at fault.
fn fault_at(frame: &PrintedFrame, why: String, closest: Option<Attempt>) -> Box<FrameFault> {
    Box::new(FrameFault {
        number: frame.number,
        line: Some(frame.line),
        why,
        printed: closest.is_some().then(|| frame.picture.clone()),
        nearest: closest.map_or_else(|| frame.picture.clone(), |attempt| attempt.nearest),
    })
}
