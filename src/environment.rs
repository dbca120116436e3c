//! Many games of one kind, stepped together by action ids, for agents that learn.
//!
//! ```
//! use replay::environment::{Environments, StepResult};
//! use replay::game::Start;
//! use replay::{Registry, Source};
//!
//! let level = Source::new("tiny.xsb", "#####\n#@$.#\n#####\n");
//! let start = Registry::built_in().game("sokoban")?.parse(&level)?;
//! let mut environments = Environments::new(&[Start::new(start)], 2)?;
//!
//! let (up, right) = (0, 1);
//! let mut results = [StepResult::default(); 2];
//! environments.step(&[up, right], &mut results)?;
//! assert_eq!(results.map(|step| (step.reward, step.is_terminated)), [(-0.1, false), (10.9, true)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod episode;
mod recorder;
mod workers;

use std::io;
use std::ops::Range;
use std::path::Path;

pub use self::episode::StepResult;
use self::episode::{Episode, SavedEpisode, Starts};
use self::recorder::Recorder;
use self::workers::Workers;
use crate::game::{AnyState, Seat, Spaces, Start};
use crate::support::limits::{ENVIRONMENT_BYTES, ENVIRONMENTS};
use crate::support::text::InputError;

/// Why a call on [`Environments`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EnvironmentError {
    /// An argument does not fit. Nothing has changed.
    #[error(transparent)]
    Input(#[from] InputError),
    /// In a game with turns, an action is no legal move. Nothing has changed.
    #[error("action {action} is not legal in environment {place}")]
    IllegalAction {
        /// The environment, from 0.
        place: usize,
        /// The id.
        action: i64,
    },
    /// The record cannot be written, or the threads cannot be started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Games that each play one episode after another. An environment's seed decides the start and the
/// chance of all its episodes, whatever the other environments do and however many threads there are.
pub struct Environments {
    starts: Starts,
    episodes: Vec<Episode>,
    max_steps: u64,
    restarts: bool,
    workers: Workers,
    recorder: Option<Recorder>,
}

impl Environments {
    /// `count` environments that draw their episodes from `starts`. Each has its place as its seed.
    /// Smaller boards are padded with walls, to the size of the largest.
    ///
    /// # Errors
    /// If the game has no [`Encoding`](crate::game::Encoding), the starts are of several games or differ in
    /// their seats, or there are none, or too many environments.
    pub fn new(starts: &[Start<Box<dyn AnyState>>], count: usize) -> Result<Self, InputError> {
        let starts = Starts::new(starts)?;
        let spaces = starts.spaces;
        let most = ENVIRONMENTS.min(ENVIRONMENT_BYTES / (spaces.bytes() + spaces.actions));
        if !(1..=most).contains(&count) {
            let cause = format!("there can be 1 to {most} of these environments, not {count}");
            return Err(InputError::new(cause));
        }
        let episodes = (0..count as u64).map(|seed| Episode::new(&starts, seed));
        Ok(Self {
            episodes: episodes.collect::<Result<_, _>>()?,
            starts,
            max_steps: u64::MAX,
            restarts: false,
            workers: Workers::default(),
            recorder: None,
        })
    }

    /// Truncates every episode after so many steps.
    #[must_use]
    pub fn with_max_steps(mut self, steps: u64) -> Self {
        self.max_steps = steps;
        self
    }

    /// Sets whether a step after the end of an episode begins the next one. Otherwise it changes nothing.
    #[must_use]
    pub fn with_restarts(mut self, restarts: bool) -> Self {
        self.restarts = restarts;
        self
    }

    /// Shares the work among so many threads. By default the caller's does it all.
    ///
    /// # Errors
    /// If the number is not allowed, or the threads cannot be started.
    pub fn with_threads(mut self, threads: usize) -> Result<Self, EnvironmentError> {
        self.workers = Workers::new(threads)?;
        Ok(self)
    }

    /// Keeps each episode in a record when it ends or is reset, without the steps that were refused.
    /// `starts` are those that it was made with. [`close`](Self::close) completes the record.
    ///
    /// # Errors
    /// If the file is something other than such a record, or cannot be written.
    pub fn with_record(
        mut self,
        path: &Path,
        starts: &[Start<Box<dyn AnyState>>],
    ) -> Result<Self, EnvironmentError> {
        if starts.len() != self.starts.positions.len() {
            return Err(InputError::new("the record needs the starts of the environments").into());
        }
        self.recorder = Some(Recorder::create(path, starts)?);
        Ok(self)
    }

    /// How many environments there are.
    pub fn count(&self) -> usize {
        self.episodes.len()
    }

    /// The size of an observation, and the number of action ids.
    pub fn spaces(&self) -> Spaces {
        self.starts.spaces
    }

    /// The game of the environment at `place`. Like every method that takes a place, it panics if there is none.
    pub fn state(&self, place: usize) -> &dyn AnyState {
        self.episodes[place].state()
    }

    /// The seat whose action comes next. In a game without turns, the seats act one after another.
    pub fn seat(&self, place: usize) -> Seat {
        self.episodes[place].seat(&self.starts)
    }

    /// Whether its episode has reached the limit of steps.
    pub fn is_truncated(&self, place: usize) -> bool {
        self.episodes[place].course.is_truncated
    }

    /// The id and the text of each legal move of that seat.
    pub fn legal_actions(&self, place: usize) -> Vec<(usize, String)> {
        let episode = &self.episodes[place];
        if episode.course.is_over() {
            Vec::new()
        } else {
            episode.play.legal_actions(self.seat(place))
        }
    }

    /// Begins the next episode at `place`, or with a `seed` the first of that seed. `start` picks one of
    /// the starts, from 0, in place of a draw.
    ///
    /// # Errors
    /// If there is no such start, or the record cannot be written.
    pub fn reset(
        &mut self,
        place: usize,
        seed: Option<u64>,
        start: Option<usize>,
    ) -> Result<(), EnvironmentError> {
        let starts = self.starts.positions.len();
        if start.is_some_and(|start| start >= starts) {
            return Err(InputError::new(format!("there are only {starts} starts")).into());
        }
        self.record_unfinished(place..place + 1)?;
        self.episodes[place].reset(&self.starts, seed, start);
        Ok(())
    }

    /// Plays one action in each environment. Without turns, an action that the rules refuse only passes time.
    ///
    /// # Errors
    /// If the slices have another length than [`count`](Self::count), an action is no id or is illegal, or
    /// the record cannot be written.
    pub fn step(
        &mut self,
        actions: &[i64],
        results: &mut [StepResult],
    ) -> Result<(), EnvironmentError> {
        self.check_actions(actions, results.len())?;
        let mut under_way = Vec::new();
        if self.recorder.is_some() {
            let goes_on = |&place: &usize| !self.episodes[place].course.is_over();
            under_way = (0..self.count()).filter(goes_on).collect();
        }
        let Self { ref starts, max_steps, restarts, .. } = *self;
        self.workers.in_parts(&mut self.episodes, results, |first, episodes, results| {
            let actions = &actions[first..];
            for ((episode, result), &action) in episodes.iter_mut().zip(results).zip(actions) {
                let mut reward = 0.0;
                if !episode.course.is_over() {
                    reward = episode.step(starts, action as usize, max_steps);
                } else if restarts {
                    episode.reset(starts, None, None);
                }
                *result = episode.course.result(reward);
            }
        });
        if let Some(recorder) = &mut self.recorder {
            let stepped = under_way.into_iter().map(|place| &self.episodes[place]);
            recorder.add(stepped.filter(|episode| episode.course.is_over()))?;
        }
        Ok(())
    }

    fn check_actions(&mut self, actions: &[i64], results: usize) -> Result<(), EnvironmentError> {
        let count = self.count();
        if actions.len() != count || results != count {
            let cause = format!("expected {count} actions, not {}", actions.len());
            return Err(InputError::new(cause).into());
        }
        let ids = self.spaces().actions;
        if let Some(action) = actions.iter().find(|&&action| action as usize >= ids) {
            let cause = format!("there is no action {action}; the ids go from 0 to {}", ids - 1);
            return Err(InputError::new(cause).into());
        }
        if self.starts.has_turns {
            for (place, (episode, &action)) in self.episodes.iter_mut().zip(actions).enumerate() {
                if episode.refuses(&self.starts, action as usize) {
                    return Err(EnvironmentError::IllegalAction { place, action });
                }
            }
        }
        Ok(())
    }

    /// Writes what `seat` sees in each environment, by default the seat to act, into bytes that are all 0.
    ///
    /// # Panics
    /// If there is not just room for them all, or the game has no such seat.
    pub fn observe(&self, seat: Option<Seat>, observations: &mut [u8]) {
        assert_eq!(observations.len(), self.count() * self.spaces().bytes());
        assert!(seat.is_none_or(|seat| self.state(0).seats().contains(&seat)));
        let starts = &self.starts;
        let mut episodes: Vec<&Episode> = self.episodes.iter().collect();
        self.workers.in_parts(&mut episodes, observations, |_, episodes, observations| {
            let observations = observations.chunks_exact_mut(starts.spaces.bytes());
            for (episode, observation) in episodes.iter().zip(observations) {
                let seat = seat.unwrap_or_else(|| episode.seat(starts));
                episode.play.observe(seat, &starts.spaces, observation);
            }
        });
    }

    /// Sets a 1 for each legal action of each environment, among bytes that are all 0.
    ///
    /// # Panics
    /// If there is not just one for each id of each environment.
    pub fn mask(&mut self, masks: &mut [i8]) {
        assert_eq!(masks.len(), self.count() * self.spaces().actions);
        let starts = &self.starts;
        self.workers.in_parts(&mut self.episodes, masks, |_, episodes, masks| {
            let masks = masks.chunks_exact_mut(starts.spaces.actions);
            for (episode, mask) in episodes.iter_mut().zip(masks) {
                if !episode.course.is_over() {
                    episode.play.mask(episode.seat(starts), mask);
                }
            }
        });
    }

    /// The state of all environments, their seeds included, for [`restore`](Self::restore) in this release.
    pub fn save(&self) -> String {
        let saved: Vec<_> = self.episodes.iter().map(Episode::save).collect();
        serde_json::to_string(&saved).expect("episodes are plain data")
    }

    /// Goes back to a state that as many environments with the same starts have saved.
    ///
    /// # Errors
    /// If it is damaged or is not theirs. Nothing has changed then.
    pub fn restore(&mut self, state: &str) -> Result<(), InputError> {
        let saved: Vec<SavedEpisode> = serde_json::from_str(state)
            .map_err(|error| InputError::new(format!("this is no saved state: {error}")))?;
        if saved.len() != self.count() {
            let cause =
                format!("the state is of {} environments, not {}", saved.len(), self.count());
            return Err(InputError::new(cause));
        }
        let restored = saved.into_iter().map(|saved| Episode::restore(&self.starts, saved));
        self.episodes = restored.collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Adds the episodes that are under way to the record, and lets go of its file. Dropping the
    /// environments does the same, but cannot report a failure.
    ///
    /// # Errors
    /// If the record cannot be written.
    pub fn close(&mut self) -> io::Result<()> {
        let added = self.record_unfinished(0..self.count());
        if let Some(recorder) = self.recorder.take() {
            recorder.finish()?;
        }
        added
    }

    fn record_unfinished(&mut self, places: Range<usize>) -> io::Result<()> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let is_unfinished =
            |episode: &&Episode| episode.course.steps > 0 && !episode.course.is_over();
        recorder.add(self.episodes[places].iter().filter(is_unfinished))
    }
}

impl Drop for Environments {
    fn drop(&mut self) {
        let _ = self.close();
    }
}
