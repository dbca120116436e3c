//! One thread's part in a run: it plays the games that it is handed, a batch at a time.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::arena::{Arena, Table};
use super::batch::{Batch, Cells, GameResult, Halt, PerFile, Texts};
use super::programme::Programme;
use crate::player::Forfeit;
use crate::stop::Stop;

/// How long a crash waits for a signal that may have caused it.
const SIGNAL_GRACE: Duration = Duration::from_millis(250);
/// A worker waits no more often than this, so that a bot that always crashes costs little.
const GRACE_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Worker<'a> {
    programme: &'a Programme,
    table: Box<dyn Table + 'a>,
    /// Present if the run has files.
    cells: Option<&'a Cells>,
    stop: &'a Stop,
    last_lengths: PerFile<usize>,
    last_grace: Option<Instant>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        programme: &'a Programme,
        arena: &'a dyn Arena,
        cells: Option<&'a Cells>,
        stop: &'a Stop,
    ) -> Self {
        let (table, last_lengths) = (arena.table(programme), PerFile::default());
        Self { programme, table, cells, stop, last_lengths, last_grace: None }
    }

    pub(super) fn play(&mut self, positions: Range<u64>) -> Batch {
        let mut batch = Batch { texts: Texts::with_room(self.last_lengths), ..Batch::default() };
        let played = positions.into_iter().try_for_each(|position| {
            let game = self.play_one(position, &mut batch.texts)?;
            batch.push(game, self.cells);
            Ok(())
        });
        batch.halt = played.err();
        self.last_lengths = batch.texts.lengths();
        batch
    }

    fn play_one(&mut self, position: u64, texts: &mut Texts) -> Result<GameResult, Halt> {
        if self.stop.is_raised() {
            return Err(Halt::Interrupted);
        }
        let played = self.table.play(self.programme.slot_at(position), self.cells.map(|_| texts));
        let game = played.map_err(Halt::Failed)?.ok_or(Halt::Interrupted)?;
        if game.reason.as_deref() == Some(Forfeit::Crash.reason()) && self.is_being_stopped() {
            return Err(Halt::Interrupted);
        }
        Ok(game)
    }

    /// Slurm and CI systems signal every process of a job, and a bot may die before our own
    /// signal comes. That is no forfeit, and must not be recorded as one.
    fn is_being_stopped(&mut self) -> bool {
        if self.last_grace.is_none_or(|last| last.elapsed() > GRACE_INTERVAL) {
            self.last_grace = Some(Instant::now());
            std::thread::sleep(SIGNAL_GRACE);
        }
        self.stop.is_raised()
    }
}
