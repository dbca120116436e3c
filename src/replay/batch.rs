//! Many games of one replay, in parallel.

use std::io;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use super::live::LiveOrder;
use super::{InputSource, Live, Played, Renderer, Replay, ReplayError};
use crate::game::Rules;
use crate::support::parallel;

/// Paced games mostly wait, so many more run at once than there are cores. A long batch at full
/// speed would only be slowed by so many threads.
const LIVE_JOBS: NonZeroUsize = NonZeroUsize::new(64).unwrap();

/// Takes the results of a [`Batch`] in two stages, so that the costly one runs in parallel.
pub trait Sink<G: Rules>: Sync {
    /// What is made of some consecutive games: their rows of text, say, or their counts.
    type Part: Default + Send;

    /// Adds a game to a part. It is called on the thread that played the game.
    fn gather(&self, part: &mut Self::Part, index: u64, played: &Played<G>);

    /// Takes a part. Parts arrive one at a time, in the order of their games.
    ///
    /// # Errors
    /// An error ends the run.
    fn deliver(&self, part: Self::Part) -> io::Result<()>;
}

/// How many games to play, and how. Memory does not grow with their number.
pub struct Batch<'a, G: Rules> {
    repeat: u64,
    jobs: Option<NonZeroUsize>,
    live: Option<LiveView<'a, G>>,
}

/// How live games are timed, and where their frames go.
pub(super) struct LiveView<'a, G: Rules> {
    pub(super) timing: Live,
    pub(super) renderer: &'a dyn Renderer<G>,
}

impl<'a, G: Rules> Batch<'a, G> {
    /// `repeat` games, each played inline on a worker.
    pub fn new(repeat: u64) -> Self {
        Self { repeat, jobs: None, live: None }
    }

    /// Plays each game live instead, with its frames going to `renderer`.
    #[must_use]
    pub fn live(self, live: Live, renderer: &'a dyn Renderer<G>) -> Self {
        Self { live: Some(LiveView { timing: live, renderer }), ..self }
    }

    /// Sets how many games run at once. The default is the number of cores. Live games mostly
    /// wait, so it is 64 for them if they are paced, or if the batch has at most 64 games.
    #[must_use]
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Plays the games and hands each to `sink`.
    ///
    /// # Errors
    /// If the sink or the renderer fails, or a thread cannot start or panics.
    pub fn run<S: Sink<G>>(&self, replay: &Replay<G>, sink: &S) -> Result<(), ReplayError> {
        let size = BatchSize {
            repeat: self.repeat,
            jobs: self.jobs,
            live: self.live.as_ref().map(|live| live.timing),
        };
        let work = |played: &mut Played<G>, indexes: Range<u64>| {
            let mut part = S::Part::default();
            replay.play_each(indexes, self.live.as_ref(), played, |index, played| {
                sink.gather(&mut part, index, played)
            })?;
            Ok(part)
        };
        size.run(|| replay.unplayed(), work, |part| sink.deliver(part))
    }
}

/// The part of a [`Batch`] that is the same for every game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BatchSize {
    pub(crate) repeat: u64,
    pub(crate) jobs: Option<NonZeroUsize>,
    pub(crate) live: Option<Live>,
}

impl BatchSize {
    /// Lets workers turn ranges of games into parts, and delivers those in order.
    pub(crate) fn run<Worker, Part: Send>(
        self,
        new_worker: impl Fn() -> Worker + Sync,
        work: impl Fn(&mut Worker, Range<u64>) -> Result<Part, ReplayError> + Sync,
        mut deliver: impl FnMut(Part) -> io::Result<()> + Send,
    ) -> Result<(), ReplayError> {
        let jobs = self.jobs.unwrap_or_else(|| self.default_jobs());
        let deliver = |part: Result<Part, ReplayError>| {
            let delivered = part.and_then(|part| deliver(part).map_err(ReplayError::from));
            match delivered {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            }
        };
        match parallel::in_batches(jobs, 0..self.repeat, new_worker, work, deliver)? {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(error) => Err(error),
        }
    }

    fn default_jobs(self) -> NonZeroUsize {
        let is_few = self.repeat <= LIVE_JOBS.get() as u64;
        match self.live {
            Some(live) if is_few || live.is_paced() => LIVE_JOBS,
            _ => parallel::cores(),
        }
    }
}

impl<G: Rules> Replay<G> {
    /// Plays the games at `indexes`, one after another in `played`, and shows each to `gather`.
    pub(super) fn play_each(
        &self,
        indexes: Range<u64>,
        live: Option<&LiveView<G>>,
        played: &mut Played<G>,
        mut gather: impl FnMut(u64, &Played<G>),
    ) -> Result<(), ReplayError> {
        for index in indexes {
            played.reset_to(&self.unplayed);
            match live {
                Some(live) => self.play_live(played, index, live)?,
                None => self.play_inline(played, index),
            }
            gather(index, played);
        }
        Ok(())
    }

    fn play_live(
        &self,
        played: &mut Played<G>,
        index: u64,
        live: &LiveView<G>,
    ) -> Result<(), ReplayError> {
        let sources =
            self.scripts.iter().map(|script| Box::new(script.source()) as Box<dyn InputSource<G>>);
        let order = LiveOrder { beginning: self.beginning.steps(), then: &self.order, index };
        live.timing.play_to_end(played, sources.collect(), order, live.renderer)
    }
}
