//! The thread that draws.

use std::io;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use super::shared_game::{GameView, SharedGame};
use crate::game::{Ending, Rules};
use crate::replay::TakenStep;
use crate::support::sync::Primitives;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Draws the frames of live games. Each game calls it from its own thread, holding no lock, so
/// a slow renderer misses frames but never holds up play.
pub trait Renderer<G: Rules>: Sync {
    /// Draws one frame. A game's first frame is its start, and its last is its end.
    ///
    /// # Errors
    /// An error ends the game, and the run.
    fn draw(&self, frame: &Frame<G>) -> io::Result<()>;
}

/// A game as it stood between two steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame<G: Rules> {
    /// Which game of the batch it is, from 0.
    pub index: u64,
    /// Which frame of that game it is, from 0.
    pub number: u64,
    /// The game.
    pub game: G,
    /// How many actions had been processed.
    pub actions: usize,
    /// Why the latest rejected action was rejected.
    pub last_rejection: Option<G::Rejection>,
    /// How the game ended. Only the last frame has it.
    pub ending: Option<Ending>,
    /// The latest steps, oldest first.
    pub(in crate::replay) recent: Vec<TakenStep<G>>,
}

pub(super) fn run<P: Primitives, G: Rules>(
    shared: &SharedGame<P, G>,
    index: u64,
    fps: NonZeroU32,
    renderer: &dyn Renderer<G>,
) -> io::Result<()> {
    let _guard = shared.close_on_panic();
    let drawn = draw_frames(shared, index, fps, renderer);
    if drawn.is_err() {
        shared.close();
    }
    drawn
}

fn draw_frames<P: Primitives, G: Rules>(
    shared: &SharedGame<P, G>,
    index: u64,
    fps: NonZeroU32,
    renderer: &dyn Renderer<G>,
) -> io::Result<()> {
    let began = Instant::now();
    let game = shared.inspect_at(began, |view| view.played.game().clone());
    let mut frame = Frame {
        index,
        number: 0,
        game,
        actions: 0,
        last_rejection: None,
        ending: None,
        recent: Vec::new(),
    };
    renderer.draw(&frame)?;
    shared.report_ready();
    while frame.ending.is_none() {
        let deadline = began + next_tick(began.elapsed(), fps);
        shared.inspect_at(deadline, |view| frame.advance(view));
        renderer.draw(&frame)?;
    }
    Ok(())
}

impl<G: Rules> Frame<G> {
    fn advance(&mut self, GameView { played, recent, is_over }: GameView<G>) {
        self.number += 1;
        if self.actions != played.schedule().len() {
            self.actions = played.schedule().len();
            self.game.clone_from(played.game());
            self.last_rejection = played.last_rejection().cloned();
            self.recent.clear();
            self.recent.extend(recent.iter().cloned());
        }
        self.ending = is_over.then(|| played.ending());
    }
}

/// The first tick after `elapsed`. Ticks are counted from the start, so they never drift, and
/// those that a slow frame overran are skipped.
pub(super) fn next_tick(elapsed: Duration, fps: NonZeroU32) -> Duration {
    let fps = u128::from(fps.get());
    let tick = elapsed.as_nanos() * fps / NANOS_PER_SECOND + 1;
    Duration::from_nanos_u128((tick * NANOS_PER_SECOND).div_ceil(fps))
}
