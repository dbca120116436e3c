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
mod position;
mod recorder;
mod shared_file;
mod starts;
mod terms;
mod workers;

use std::io;
use std::ops::Range;
use std::path::Path;

pub use self::episode::StepResult;
use self::episode::{Episode, SavedEpisode};
pub use self::position::EncodedPosition;
use self::recorder::Recorder;
use self::starts::Starts;
use self::terms::{Opponent, Terms};
use self::workers::Workers;
use crate::game::{AnyState, Ending, Outcome, Seat, Spaces, Start};
use crate::support::cancel::CancelToken;
use crate::support::limits::{ENVIRONMENT_BYTES, ENVIRONMENTS};
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// The reason that the ending of a truncated episode gives.
const STEP_LIMIT: &str = "step-limit";

/// Why a call on [`Environments`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EnvironmentError {
    /// An argument does not fit. Nothing has changed.
    #[error(transparent)]
    Input(#[from] InputError),
    /// In a game with turns and without an opponent, an action is no legal move. Nothing has changed.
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
///
/// In a forked process they go on with the same episodes, but on one thread and without a record.
pub struct Environments {
    terms: Terms,
    episodes: Vec<Episode>,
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
        let terms = Terms::new(starts);
        let episodes = first_episodes(&terms, count)?;
        Ok(Self { terms, episodes, workers: Workers::default(), recorder: None })
    }

    /// Lets one of the game's own players, with these settings, move for the other side. The agent
    /// has `seat`, or else a seat that each episode draws. All environments begin anew.
    ///
    /// A step is then the agent's move and the reply. An illegal action forfeits the game, as in a
    /// tournament.
    ///
    /// ```
    /// use replay::environment::{Environments, StepResult};
    /// use replay::game::{Seat, Start};
    /// use replay::{Registry, Settings};
    ///
    /// let start = Registry::built_in().game("chess")?.standard(&Settings::new())?;
    /// let mut environments = Environments::new(&[Start::new(start)], 1)?
    ///     .with_opponent("smart", &Settings::new().with("nodes", 100), Some(Seat::BLACK))?;
    /// let action = environments.legal_ids(0)[0] as i64;
    /// environments.step(&[action], &mut [StepResult::default()])?;
    /// assert_eq!(environments.state(0).plies(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game has no turns, no such seat or no such player, or a setting is refused.
    pub fn with_opponent(
        mut self,
        player: &str,
        settings: &Settings,
        seat: Option<Seat>,
    ) -> Result<Self, InputError> {
        if !self.terms.starts.has_turns {
            let title = self.state(0).facts().title;
            return Err(InputError::new(format!("{title} has no opponent")));
        }
        if let Some(seat) = seat.filter(|&seat| seat > Seat::BLACK) {
            return Err(InputError::new(format!("the seat is 0 or 1, not {}", seat.index())));
        }
        let kind = self.episodes[0].play.player_kind(player, settings);
        let kind = kind.map_err(|error| error.within("the opponent"))?;
        self.terms.opponent = Some(Opponent { kind, agent_seat: seat });
        self.episodes = first_episodes(&self.terms, self.count())?;
        Ok(self)
    }

    /// Truncates every episode after so many steps.
    #[must_use]
    pub fn with_max_steps(mut self, steps: u64) -> Self {
        self.set_max_steps(steps);
        self
    }

    /// As [`with_max_steps`](Self::with_max_steps), from the next step on.
    pub fn set_max_steps(&mut self, steps: u64) {
        self.terms.max_steps = steps;
    }

    /// Once `cancel` is cancelled, the opponent stops searching, and each episode in which it is to
    /// move is truncated. That lasts until another token is set.
    pub fn set_cancel(&mut self, cancel: CancelToken) {
        self.terms.cancel = cancel;
    }

    /// Sets whether a step after the end of an episode begins the next one. Otherwise it changes nothing.
    #[must_use]
    pub fn with_restarts(mut self, restarts: bool) -> Self {
        self.terms.restarts = restarts;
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
    /// On Unix, environments with the same starts share a file that they have open at the same time,
    /// even from several processes. That is not so for a game of several seats without turns.
    ///
    /// # Errors
    /// If the file is something other than such a record, or cannot be written.
    pub fn with_record(
        mut self,
        path: &Path,
        starts: &[Start<Box<dyn AnyState>>],
    ) -> Result<Self, EnvironmentError> {
        if starts.len() != self.terms.starts.positions.len() {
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
        self.terms.starts.spaces
    }

    /// The game of the environment at `place`. Like every method that takes a place, it panics if there is none.
    pub fn state(&self, place: usize) -> &dyn AnyState {
        self.episodes[place].state()
    }

    /// The seat whose action comes next, which against an opponent is always the agent's. In a game
    /// without turns, the seats act one after another.
    pub fn seat(&self, place: usize) -> Seat {
        self.episodes[place].seat
    }

    /// How many steps its episode has taken.
    pub fn steps(&self, place: usize) -> u64 {
        self.episodes[place].course.steps
    }

    /// Whether the game of its episode has ended.
    pub fn is_terminated(&self, place: usize) -> bool {
        self.episodes[place].course.is_terminated
    }

    /// Whether its episode has reached the limit of steps.
    pub fn is_truncated(&self, place: usize) -> bool {
        self.episodes[place].course.is_truncated
    }

    /// How its episode has ended. One that is only truncated is unfinished, for the reason `step-limit`.
    #[inline]
    pub fn ending(&self, place: usize) -> Option<Ending> {
        let episode = &self.episodes[place];
        if !episode.course.is_over() {
            return None;
        }
        Some(episode.game_ending().unwrap_or(Ending::new(Outcome::Unfinished, STEP_LIMIT)))
    }

    /// The ids of the legal moves of that seat. There are none once the game has ended.
    pub fn legal_ids(&self, place: usize) -> &[usize] {
        &self.episodes[place].legal_ids
    }

    /// The same ids, each with the text of its move.
    pub fn legal_actions(&self, place: usize) -> Vec<(usize, String)> {
        let episode = &self.episodes[place];
        if episode.legal_ids.is_empty() {
            Vec::new()
        } else {
            episode.play.legal_actions(episode.seat)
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
        let starts = self.terms.starts.positions.len();
        if start.is_some_and(|start| start >= starts) {
            return Err(InputError::new(format!("there are only {starts} starts")).into());
        }
        self.record_unfinished(place..place + 1)?;
        self.episodes[place].reset(&mut self.terms.driver(), seed, start);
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
        let terms = &self.terms;
        self.workers.in_parts(&mut self.episodes, results, |first, episodes, results| {
            let driver = &mut terms.driver();
            let actions = &actions[first..];
            for ((episode, result), &action) in episodes.iter_mut().zip(results).zip(actions) {
                let mut reward = 0.0;
                if !episode.course.is_over() {
                    reward = episode.step(driver, action as usize);
                } else if terms.restarts {
                    episode.reset(driver, None, None);
                }
                *result = episode.course.result(reward);
            }
        });
        Ok(self.record(under_way, |episode| episode.course.is_over())?)
    }

    fn check_actions(&self, actions: &[i64], results: usize) -> Result<(), EnvironmentError> {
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
        if self.terms.starts.has_turns && self.terms.opponent.is_none() {
            for (place, (episode, &action)) in self.episodes.iter().zip(actions).enumerate() {
                if episode.refuses(action as usize) {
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
        let spaces = self.spaces();
        let mut episodes: Vec<&Episode> = self.episodes.iter().collect();
        self.workers.in_parts(&mut episodes, observations, |_, episodes, observations| {
            let observations = observations.chunks_exact_mut(spaces.bytes());
            for (episode, observation) in episodes.iter().zip(observations) {
                episode.play.observe(seat.unwrap_or(episode.seat), &spaces, observation);
            }
        });
    }

    /// What the seat to act sees in one environment.
    pub fn observation(&self, place: usize) -> Vec<u8> {
        let episode = &self.episodes[place];
        let mut observation = vec![0; self.spaces().bytes()];
        episode.play.observe(episode.seat, &self.spaces(), &mut observation);
        observation
    }

    /// Sets a 1 for each legal action of each environment, among bytes that are all 0.
    ///
    /// # Panics
    /// If there is not just one for each id of each environment.
    pub fn mask(&mut self, masks: &mut [i8]) {
        assert_eq!(masks.len(), self.count() * self.spaces().actions);
        let actions = self.spaces().actions;
        self.workers.in_parts(&mut self.episodes, masks, |_, episodes, masks| {
            for (episode, mask) in episodes.iter().zip(masks.chunks_exact_mut(actions)) {
                for &id in &episode.legal_ids {
                    mask[id] = 1;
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
        let restored = saved.into_iter().map(|saved| Episode::restore(&self.terms, saved));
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
        self.record(places, |episode| episode.course.steps > 0 && !episode.course.is_over())
    }

    /// Adds those of the episodes at `places` to the record that are wanted.
    fn record(
        &mut self,
        places: impl IntoIterator<Item = usize>,
        is_wanted: fn(&Episode) -> bool,
    ) -> io::Result<()> {
        let Some(recorder) = &mut self.recorder else { return Ok(()) };
        let episodes = places.into_iter().map(|place| &self.episodes[place]);
        let wanted: Vec<&Episode> = episodes.filter(|episode| is_wanted(episode)).collect();
        recorder.add(&wanted, self.terms.opponent.as_ref().map(|opponent| opponent.kind.name()))
    }
}

/// Each has its place as its seed.
fn first_episodes(terms: &Terms, count: usize) -> Result<Vec<Episode>, InputError> {
    let driver = &mut terms.driver();
    (0..count as u64).map(|seed| Episode::new(driver, seed)).collect()
}

impl Drop for Environments {
    fn drop(&mut self) {
        let _ = self.close();
    }
}
