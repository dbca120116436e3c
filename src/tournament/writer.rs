//! The one way in which games are counted and written. Workers fill batches, by playing or by
//! reading, and the writer takes them in order. So the files of a run cannot tell how many
//! threads, shards or attempts it took.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::batch::{BatchedGame, CsvCells, GameBatch, PerFile, StopReason};
use super::bot_builds::BotBuilds;
use super::crew::Crew;
use super::error::TournamentError;
use super::folder::ResultFiles;
use super::observer::{Activity, Observer, Progress};
use super::prepared::PreparedTournament;
use super::results::{GameHabits, Results, Tally};
use super::stored_games::StoredGames;
use super::worker::Worker;
use crate::bots::affinity::Lease;
use crate::erased::AnyGame;
use crate::record::plan::ResolvedPlan;
use crate::statistics::Elo;
use crate::support::parallel;
use crate::support::text::{InputError, Source};

/// How much of a record a worker examines at a time.
const CHUNK_BYTES: usize = 1 << 16;
/// An interval takes longer to find than a quick game takes to play.
const LEAD_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct ResultWriter<'a> {
    game: &'a dyn AnyGame,
    resolved: &'a ResolvedPlan,
    tally: Tally<'a>,
    files: Option<ResultFiles<'a>>,
    observer: &'a dyn Observer,
    jobs: Option<NonZeroUsize>,
    is_interrupted: bool,
    /// The first player's lead as it was last worked out.
    lead: Option<Elo>,
    lead_found_at: Instant,
}

impl<'a> ResultWriter<'a> {
    pub(super) fn new(
        game: &'a dyn AnyGame,
        resolved: &'a ResolvedPlan,
        files: Option<ResultFiles<'a>>,
        observer: &'a dyn Observer,
        jobs: Option<NonZeroUsize>,
    ) -> Self {
        let tally = Tally::new(resolved, GameHabits::of(game, &resolved.header), files.is_some());
        Self {
            game,
            resolved,
            tally,
            files,
            observer,
            jobs,
            is_interrupted: false,
            lead: None,
            lead_found_at: Instant::now(),
        }
    }

    /// Whether there is more to play, and leave to play it.
    pub(super) fn is_open(&self) -> bool {
        !self.is_interrupted
            && !self.tally.has_stopped()
            && self.tally.games < self.resolved.games()
    }

    /// Counts the stored `lines` of the run's first games.
    pub(super) fn read(
        &mut self,
        lines: &mut (dyn Iterator<Item = Result<Source, InputError>> + Send),
    ) -> Result<(), TournamentError> {
        let stored = StoredGames {
            game: self.game,
            plan: self.resolved,
            decode: self.game.record_decoder(self.resolved.header.clone()),
            cells: self.cells(),
            copies_lines: self.files.as_ref().is_some_and(ResultFiles::has_new_record),
            cancel: self.observer.cancel_token(),
        };
        let chunks = Source::in_batches((0..).zip(lines), CHUNK_BYTES);
        let examine = |(): &mut (), chunk| stored.examine(chunk);
        let jobs = self.jobs.unwrap_or_else(parallel::cores);
        let enter = |batch| self.enter(batch, Activity::Reading);
        let flow = parallel::ordered(jobs, chunks, || (), examine, enter)?;
        self.settle(flow)
    }

    /// Makes the record the folder's own, unless reading into it was cut short.
    pub(super) fn take_over(&mut self, builds: &BotBuilds) -> Result<(), TournamentError> {
        match &mut self.files {
            Some(files) if !self.is_interrupted => files.take_over(self.resolved, builds),
            _ => Ok(()),
        }
    }

    /// Plays the games that have not been counted yet.
    pub(super) fn play(
        &mut self,
        run: &PreparedTournament,
        crew: &Crew,
    ) -> Result<(), TournamentError> {
        let cells = self.cells();
        let cancel = self.observer.cancel_token();
        let new_worker = || (Worker::new(run, cells.as_ref(), &cancel), crew.affinity.lease());
        let play = |(worker, _): &mut (Worker, Lease), positions| worker.play(positions);
        let left = self.tally.games..self.resolved.games();
        self.report(Activity::Playing);
        let enter = |batch| self.enter(batch, Activity::Playing);
        let flow = parallel::in_batches(crew.jobs, left, new_worker, play, enter)?;
        self.settle(flow)
    }

    /// The results, which are also written out unless the run was interrupted.
    pub(super) fn close(self) -> Result<Results, TournamentError> {
        let results = Results::new(self.tally, self.game.facts(), self.is_interrupted);
        if let Some(files) = self.files
            && !self.is_interrupted
        {
            files.finish(&results, self.game, self.jobs)?;
        }
        Ok(results)
    }

    fn cells(&self) -> Option<CsvCells> {
        self.files.as_ref().map(|_| CsvCells::new(self.resolved))
    }

    fn enter(&mut self, batch: GameBatch, activity: Activity) -> ControlFlow<StopReason> {
        let mut halt = batch.halt;
        let mut counted = PerFile::default();
        let mut forfeits = String::new();
        for BatchedGame { result: game, lengths } in &batch.games {
            self.tally.add(game);
            counted = *lengths;
            for incident in &game.incidents {
                self.observer.forfeit(game.slot.index, &incident.account);
            }
            if let Some(files) = &self.files
                && !game.forfeits.is_empty()
            {
                forfeits += &files.stored_forfeits.lines(game, self.resolved);
            }
            if self.tally.has_stopped() {
                halt = Some(StopReason::Stopped);
                break;
            }
        }
        if let Some(files) = &mut self.files
            && let Err(error) = files.append(&batch.texts, counted, &forfeits)
        {
            halt = Some(StopReason::Failed(error));
        }
        self.report(activity);
        halt.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }

    fn report(&mut self, activity: Activity) {
        if self.lead_found_at.elapsed() >= LEAD_INTERVAL {
            self.lead = self.tally.lead();
            self.lead_found_at = Instant::now();
        }
        self.observer.progress(&Progress {
            activity,
            games: self.tally.games,
            planned_games: self.resolved.games(),
            standing: self.tally.standing(),
            elo: self.lead,
            llr: self.tally.sprt.as_ref().map(|sprt| sprt.latest.llr),
        });
    }

    fn settle(&mut self, flow: ControlFlow<StopReason>) -> Result<(), TournamentError> {
        match flow.break_value() {
            Some(StopReason::Failed(error)) => return Err(error),
            Some(StopReason::Interrupted) => self.is_interrupted = true,
            Some(StopReason::Stopped) | None => {}
        }
        Ok(())
    }
}
