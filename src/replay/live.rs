//! A game on real threads: one for each input source, and one that draws.

mod holds;
mod input_thread;
mod render_thread;
mod shared_game;
#[cfg(test)]
mod tests;

use std::io;
use std::num::NonZeroU32;
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

pub use render_thread::{Frame, Renderer};
use shared_game::SharedGame;

use super::{FileId, InputSource, Order, Played, ReplayError, schedule_mismatch};
use crate::game::Rules;
use crate::support::sync::Native;
use crate::support::text::InputError;

/// Stacks this small are reused by the allocator even when hundreds of threads come and go.
const STACK_BYTES: usize = 256 << 10;

/// What decides who acts in one live game.
#[derive(Clone, Copy)]
pub(super) struct LiveOrder<'a> {
    pub(super) beginning: &'a [FileId],
    pub(super) then: &'a Order,
    /// Which game of its batch it is.
    pub(super) index: u64,
}

/// The timing of a live game.
///
/// ```
/// use std::{io, num::NonZeroU32};
///
/// use replay::games::sokoban::Sokoban;
/// use replay::prelude::*;
/// use replay::replay::{Frame, Live, Order, Renderer, Script};
///
/// struct Print;
///
/// impl Renderer<Sokoban> for Print {
///     fn draw(&self, frame: &Frame<Sokoban>) -> io::Result<()> {
///         println!("{}", frame.game.board().join("\n"));
///         Ok(())
///     }
/// }
///
/// let start = Sokoban::parse(&Source::new("tiny.map", "0\n#####\n#Aa@#\n#####\n"))?;
/// let script = Script::parse(&start, &Source::new("a.txt", "0\nL\nE\n"))?;
/// let live = Live::new(NonZeroU32::new(60).unwrap());
/// let played = live.play(&start, vec![Box::new(script.source())], &Order::FreeRace, &Print)?;
/// assert_eq!(played.ending().outcome(), Outcome::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Live {
    fps: NonZeroU32,
    action_gap: Option<Duration>,
}

impl Live {
    /// Actions at full speed, and `fps` frames a second.
    pub fn new(fps: NonZeroU32) -> Self {
        Self { fps, action_gap: None }
    }

    /// Lets each source act at most once in every `gap`, so that people can follow the game.
    #[must_use]
    pub fn paced(self, gap: Duration) -> Self {
        Self { action_gap: Some(gap), ..self }
    }

    pub(super) fn is_paced(self) -> bool {
        self.action_gap.is_some()
    }

    /// Plays one game. Every thread has been joined when it returns. Each has 256 KiB of stack.
    ///
    /// # Errors
    /// If the sources or a fixed schedule do not fit the game, the renderer fails, or a thread
    /// cannot start or panics.
    pub fn play<G: Rules>(
        self,
        start: &G,
        sources: Vec<Box<dyn InputSource<G> + '_>>,
        order: &Order,
        renderer: &dyn Renderer<G>,
    ) -> Result<Played<G>, ReplayError> {
        let mut played = Played::new(start, sources.iter().map(|source| source.seat()).collect())?;
        let live_order = LiveOrder { beginning: &[], then: order, index: 0 };
        self.play_to_end(&mut played, sources, live_order, renderer)?;
        if let Order::Fixed(schedule) = order
            && let Some(cause) =
                schedule_mismatch(schedule, played.schedule().len(), played.candidates())
        {
            return Err(InputError::new(cause).into());
        }
        Ok(played)
    }

    pub(super) fn play_to_end<G: Rules>(
        self,
        played: &mut Played<G>,
        sources: Vec<Box<dyn InputSource<G> + '_>>,
        order: LiveOrder,
        renderer: &dyn Renderer<G>,
    ) -> Result<(), ReplayError> {
        let may_block = sources.iter().any(|source| !source.may_be_read_ahead());
        let shared = &SharedGame::<Native, G>::new(played, sources.len(), order, may_block);
        thread::scope(|scope| {
            let render = move || render_thread::run(shared, order.index, self.fps, renderer);
            let render_handle = spawn(scope, render)?;
            let mut input_handles = Vec::with_capacity(sources.len());
            for (place, mut source) in sources.into_iter().enumerate() {
                let file = FileId::new(place);
                let feed = move || input_thread::run(shared, file, &mut *source, self.action_gap);
                match spawn(scope, feed) {
                    Ok(thread) => input_handles.push(thread),
                    Err(error) => {
                        shared.close();
                        // Whatever else went wrong, the missing thread is the cause.
                        let _ = join_all(render_handle, input_handles);
                        return Err(error.into());
                    }
                }
            }
            join_all(render_handle, input_handles)
        })
    }
}

fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    body: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, body).map_err(|error| {
        io::Error::other(format!("cannot start a thread: {error}; try fewer games at once"))
    })
}

/// Joins every thread, and only then reports the first that failed.
fn join_all(
    render_handle: ScopedJoinHandle<io::Result<()>>,
    input_handles: Vec<ScopedJoinHandle<()>>,
) -> Result<(), ReplayError> {
    // The renderer ends last, so waiting for it first saves being woken for each of the others.
    let render_result = render_handle.join();
    let input_results: Vec<_> = input_handles.into_iter().map(ScopedJoinHandle::join).collect();
    for (place, result) in input_results.into_iter().enumerate() {
        if let Err(panic) = result {
            return Err(ReplayError::panicked(format!("input {}", FileId::new(place)), &*panic));
        }
    }
    let drawn = render_result.map_err(|panic| ReplayError::panicked("renderer".into(), &*panic))?;
    Ok(drawn?)
}
