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
//! assert_eq!(results.map(|it| (it.reward, it.is_terminated)), [(-0.1, false), (10.9, true)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod recorder;

use std::io;
use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};

use self::recorder::Recorder;
pub use crate::erased::StepResult;
use crate::erased::{AnyEnvironments, AnyState, SavedEpisode};
use crate::game::{Seat, Spaces, Start};
use crate::limits::{ENVIRONMENT_BYTES, ENVIRONMENT_THREADS, ENVIRONMENTS};
use crate::text::InputError;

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
    games: Box<dyn AnyEnvironments>,
    count: usize,
    starts: usize,
    max_steps: u64,
    restarts: bool,
    pool: Option<ThreadPool>,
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
        let first = &starts.first().ok_or_else(|| InputError::new("there is no start"))?.game;
        if starts.iter().any(|start| start.game.as_any().type_id() != first.as_any().type_id()) {
            return Err(InputError::new("the starts are of several games"));
        }
        let spaces = first.environments(starts, 1)?.spaces();
        let most = ENVIRONMENTS.min(ENVIRONMENT_BYTES / (spaces.bytes() + spaces.actions));
        if !(1..=most).contains(&count) {
            return Err(InputError::new(format!(
                "there can be 1 to {most} of these environments, not {count}"
            )));
        }
        let mut games = first.environments(starts, count)?;
        (0..count).for_each(|place| games.reset(place, Some(place as u64), None));
        Ok(Self {
            games,
            count,
            starts: starts.len(),
            max_steps: u64::MAX,
            restarts: false,
            pool: None,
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
        if !(1..=ENVIRONMENT_THREADS).contains(&threads) {
            return Err(InputError::new(format!(
                "there can be 1 to {ENVIRONMENT_THREADS} threads, not {threads}"
            ))
            .into());
        }
        self.pool = (threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build())
            .transpose()
            .map_err(io::Error::other)?;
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
        if starts.len() != self.starts {
            return Err(InputError::new("the record needs the starts of the environments").into());
        }
        self.recorder = Some(Recorder::create(path, starts)?);
        Ok(self)
    }

    /// How many environments there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The size of an observation, and the number of action ids.
    pub fn spaces(&self) -> Spaces {
        self.games.spaces()
    }

    /// The game of the environment at `place`. Like every method that takes a place, it panics if there is none.
    pub fn state(&self, place: usize) -> &dyn AnyState {
        self.games.episode(place).state
    }

    /// The seat whose action comes next. In a game without turns, the seats act one after another.
    pub fn seat(&self, place: usize) -> Seat {
        self.games.episode(place).seat
    }

    /// Whether its episode has reached the limit of steps.
    pub fn is_truncated(&self, place: usize) -> bool {
        self.games.episode(place).course.is_truncated
    }

    /// The id and the text of each legal move of that seat.
    pub fn legal_actions(&self, place: usize) -> Vec<(usize, String)> {
        self.games.legal_actions(place)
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
        if start.is_some_and(|start| start >= self.starts) {
            return Err(InputError::new(format!("there are only {} starts", self.starts)).into());
        }
        self.record_unfinished(place..place + 1)?;
        self.games.reset(place, seed, start);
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
        let ids = self.spaces().actions;
        if actions.len() != self.count || results.len() != self.count {
            return Err(InputError::new(format!(
                "expected {} actions, not {}",
                self.count,
                actions.len()
            ))
            .into());
        } else if let Some(action) = actions.iter().find(|&&action| action as usize >= ids) {
            return Err(InputError::new(format!(
                "there is no action {action}; the ids go from 0 to {}",
                ids - 1
            ))
            .into());
        } else if let Some(place) = self.games.find_illegal(actions) {
            return Err(EnvironmentError::IllegalAction { place, action: actions[place] });
        }
        let recorded = self.recorder.iter().flat_map(|_| 0..self.count);
        let under_way =
            Vec::from_iter(recorded.filter(|&place| !self.games.episode(place).course.is_over()));
        self.games.step(actions, self.max_steps, self.restarts, results, self.pool.as_ref());
        let ended = under_way
            .into_iter()
            .map(|place| self.games.episode(place))
            .filter(|episode| episode.course.is_over());
        Ok(self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.add(ended))?)
    }

    /// Writes what `seat` sees in each environment, by default the seat to act, into bytes that are all 0.
    ///
    /// # Panics
    /// If there is not just room for them all, or the game has no such seat.
    pub fn observe(&self, seat: Option<Seat>, observations: &mut [u8]) {
        assert_eq!(observations.len(), self.count * self.spaces().bytes());
        assert!(seat.is_none_or(|seat| self.state(0).seats().contains(&seat)));
        self.games.observe(seat, observations, self.pool.as_ref());
    }

    /// Sets a 1 for each legal action of each environment, among bytes that are all 0.
    ///
    /// # Panics
    /// If there is not just one for each id of each environment.
    pub fn mask(&mut self, masks: &mut [i8]) {
        assert_eq!(masks.len(), self.count * self.spaces().actions);
        self.games.mask(masks, self.pool.as_ref());
    }

    /// The state of all environments, their seeds included, for [`restore`](Self::restore) in this release.
    pub fn save(&self) -> String {
        serde_json::to_string(&self.games.save()).expect("episodes are plain data")
    }

    /// Goes back to a state that as many environments with the same starts have saved.
    ///
    /// # Errors
    /// If it is damaged or is not theirs. Nothing has changed then.
    pub fn restore(&mut self, state: &str) -> Result<(), InputError> {
        let saved: Vec<SavedEpisode> = serde_json::from_str(state)
            .map_err(|error| InputError::new(format!("this is no saved state: {error}")))?;
        if saved.len() != self.count {
            return Err(InputError::new(format!(
                "the state is of {} environments, not {}",
                saved.len(),
                self.count
            )));
        }
        self.games.restore(saved)
    }

    /// Adds the episodes that are under way to the record, and lets go of its file. Dropping the
    /// environments does the same, but cannot report a failure.
    ///
    /// # Errors
    /// If the record cannot be written.
    pub fn close(&mut self) -> io::Result<()> {
        let added = self.record_unfinished(0..self.count);
        self.recorder.take().map_or(Ok(()), Recorder::finish).and(added)
    }

    fn record_unfinished(&mut self, places: std::ops::Range<usize>) -> io::Result<()> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let episodes = places.map(|place| self.games.episode(place));
        recorder
            .add(episodes.filter(|episode| episode.course.steps > 0 && !episode.course.is_over()))
    }
}

impl Drop for Environments {
    fn drop(&mut self) {
        let _ = self.close();
    }
}
