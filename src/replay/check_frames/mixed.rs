//! Dealing out frames that several games printed at once, so that each game gets a possible run.
//!
//! Every frame needs an earlier one that it can follow, or a game to begin, and every game needs a
//! frame to end on. That is a matching. It holds each frame only to the one before it in its game:
//! to hold it to all of them would take a search that ten games can already make endless.

use std::collections::VecDeque;
use std::iter;

use rustc_hash::FxHashMap;

use super::read::PrintedFrame;
use super::search::{Attempt, Search};
use super::{Checker, Finding, FrameFault, Picture};
use crate::replay::budget::Budget;
use crate::replay::{Schedule, TooManyStates};

/// What it costs to find out whether one picture can follow another, in states of the budget.
const STATES_FOR_A_PAIR: u64 = 20;
/// Looking at so many frames takes about as long as one state.
const FRAMES_FOR_A_STATE: usize = 16;

/// A place in the output: first the beginnings of all games, then the frames, then the games' ends.
#[derive(Clone, Copy)]
enum Event {
    Beginning,
    /// With the place of its picture among the distinct ones.
    Frame(usize),
    End,
}

struct DistinctPicture<'a> {
    picture: &'a Picture,
    is_start: bool,
    /// Present if a game can end on it.
    schedule: Option<Schedule>,
}

struct Dealer<'a, 'b> {
    checker: &'a mut Checker<'b>,
    pictures: Vec<DistinctPicture<'a>>,
    events: Vec<Event>,
    /// For each event so far, the next one of its game.
    followers: Vec<Option<usize>>,
    /// The events so far that have no follower: one for each game that has not ended.
    open: Vec<usize>,
    /// Whether the second picture can follow the first.
    pairs: FxHashMap<[usize; 2], bool>,
    budget: Budget,
}

/// Making `event` the follower of `before`.
#[derive(Clone, Copy)]
struct Link {
    before: usize,
    event: usize,
}

impl Checker<'_> {
    /// As [`check`](Self::check), for the `frames` of so many `games`. There is at least one frame.
    /// The schedule is one that leads to the end of the first game.
    pub(super) fn check_mixed(
        &mut self,
        frames: &[PrintedFrame],
        games: usize,
    ) -> Result<Finding, TooManyStates> {
        let mut pictures = Vec::new();
        let mut places = FxHashMap::default();
        let mut events = vec![Event::Beginning; games];
        for frame in frames {
            let place = *places.entry(&frame.picture).or_insert(pictures.len());
            if place == pictures.len() {
                match self.check_alone(frame)? {
                    Ok(picture) => pictures.push(picture),
                    Err(fault) => return Ok(Err(fault)),
                }
            }
            events.push(Event::Frame(place));
        }
        events.extend(vec![Event::End; games]);
        let mut dealer = Dealer {
            budget: Budget::new(self.max_states),
            checker: self,
            pictures,
            events,
            followers: vec![None; games],
            open: (0..games).collect(),
            pairs: FxHashMap::default(),
        };
        for place in 0..frames.len() + games {
            if !dealer.deal(games + place)? {
                return Ok(Err(misfit(frames, place, games)));
            }
        }
        Ok(Ok(dealer.first_schedule()))
    }

    /// Whether some game can show `frame` at all, whatever the other frames are.
    fn check_alone<'a>(
        &mut self,
        frame: &'a PrintedFrame,
    ) -> Result<Result<DistinctPicture<'a>, Box<FrameFault>>, TooManyStates> {
        let picture = &frame.picture;
        let mut run = vec![picture.clone()];
        if frame.number > 1 {
            run.insert(0, self.start.clone());
        }
        let attempt = self.attempt(&run, self.search())?;
        if attempt.matched < run.len() {
            let why = self.explain(&run, &attempt);
            return Ok(Err(fault_at(frame, why, Some(attempt))));
        }
        let schedule = attempt.is_finished.then_some(Schedule(attempt.steps));
        Ok(Ok(DistinctPicture { picture, is_start: self.start.distance(picture) == 0, schedule }))
    }
}

impl Dealer<'_, '_> {
    /// Gives the next `event` to a game, and says whether that is possible. It may take the place
    /// of an earlier event, which must then find another in turn.
    fn deal(&mut self, event: usize) -> Result<bool, TooManyStates> {
        let mut homeless = VecDeque::from([event]);
        let mut pushed_out_by = FxHashMap::default();
        while let Some(seeker) = homeless.pop_front() {
            if let Some(before) = self.take_open(seeker)? {
                let mut link = Some(Link { before, event: seeker });
                while let Some(Link { before, event: follower }) = link {
                    self.followers[before] = Some(follower);
                    link = pushed_out_by.remove(&follower);
                }
                self.followers.push(None);
                if let Event::Frame(_) = self.events[event] {
                    self.open.push(event);
                }
                return Ok(true);
            }
            self.budget.spend((seeker / FRAMES_FOR_A_STATE) as u64, 0)?;
            for before in (0..seeker).rev() {
                if let Some(follower) = self.followers[before]
                    && !pushed_out_by.contains_key(&follower)
                    && self.can_follow(before, seeker)?
                {
                    pushed_out_by.insert(follower, Link { before, event: seeker });
                    homeless.push_back(follower);
                }
            }
        }
        Ok(false)
    }

    /// Takes an open event that `event` can follow. A game that has yet to begin comes first.
    fn take_open(&mut self, event: usize) -> Result<Option<usize>, TooManyStates> {
        self.budget.spend((self.open.len() / FRAMES_FOR_A_STATE) as u64, 0)?;
        let latest_first = (1..self.open.len()).rev();
        for place in iter::once(0).chain(latest_first) {
            let before = self.open[place];
            if before < event && self.can_follow(before, event)? {
                return Ok(Some(self.open.remove(place)));
            }
        }
        Ok(None)
    }

    fn can_follow(&mut self, before: usize, event: usize) -> Result<bool, TooManyStates> {
        match (self.events[before], self.events[event]) {
            (Event::Beginning, Event::Frame(first)) => Ok(self.pictures[first].is_start),
            (Event::Frame(last), Event::End) => Ok(self.pictures[last].schedule.is_some()),
            (Event::Frame(one), Event::Frame(next)) => self.is_possible([one, next]),
            _ => Ok(false),
        }
    }

    fn is_possible(&mut self, pair: [usize; 2]) -> Result<bool, TooManyStates> {
        if let Some(&known) = self.pairs.get(&pair) {
            return Ok(known);
        }
        self.budget.spend(STATES_FOR_A_PAIR, 2 * size_of_val(&pair))?;
        let [one, next] = pair.map(|place| self.pictures[place].picture.clone());
        let run = [self.checker.start.clone(), one, next];
        let search = Search { needs_end: false, ..self.checker.search() };
        let is_possible = self.checker.attempt(&run, search)?.matched == run.len();
        self.pairs.insert(pair, is_possible);
        Ok(is_possible)
    }

    fn first_schedule(&self) -> Schedule {
        let first_game = iter::successors(Some(0), |&event| self.followers[event]);
        let schedules = first_game.filter_map(|event| match self.events[event] {
            Event::Frame(place) => self.pictures[place].schedule.as_ref(),
            Event::Beginning | Event::End => None,
        });
        schedules.last().cloned().unwrap_or_default()
    }
}

/// The fault of the frame at `place`, which no game can take, or of an end that comes after all.
fn misfit(frames: &[PrintedFrame], place: usize, games: usize) -> Box<FrameFault> {
    if let Some(frame) = frames.get(place) {
        let why =
            format!("it can occur, but not after the frames before it in any of {games} games");
        return fault_at(frame, why, None);
    }
    let why = format!("the end of one of the {games} games was never drawn");
    let mut fault = fault_at(&frames[frames.len() - 1], why, None);
    fault.number += 1;
    fault
}

/// `closest` is there if the frame's own board is at fault.
fn fault_at(frame: &PrintedFrame, why: String, closest: Option<Attempt>) -> Box<FrameFault> {
    let mut fault = FrameFault {
        number: frame.number,
        line: Some(frame.line),
        why,
        printed: None,
        nearest: frame.picture.clone(),
    };
    if let Some(closest) = closest {
        fault.printed = Some(frame.picture.clone());
        fault.nearest = closest.nearest;
    }
    Box::new(fault)
}
