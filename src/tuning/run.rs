//! Running a tuning, from its beginning or from where it stopped. Stored batches and played ones take
//! the same way into the path and the files, so these cannot tell how many attempts it took.

use super::files::{self, CHECK_FOLDER, JOURNAL_FILE, PAGE_FILE, TUNED_FILE, TuningFiles};
use super::journal::{BatchLine, Forfeit, Journal};
use super::page;
use super::path::Path;
use super::prepared::PreparedTuning;
use super::results::{Forfeits, TrialForfeit, TuningResults};
use super::spsa::{Batch, Spsa};
use crate::game::Digest;
use crate::record::plan::differences;
use crate::support::text::{InputError, plural, printable};
use crate::tournament::bot_builds::BotBuilds;
use crate::tournament::crew::Crew;
use crate::tournament::folder::{DraftFile, Existing, Folder};
use crate::tournament::pairs::{Pair, PairWorkers};
use crate::tournament::resume::IN_USE_HINT;
use crate::tournament::{Activity, Observer, Progress, TournamentError};

/// A tuning that is under way.
struct Run<'a> {
    tuning: &'a PreparedTuning,
    observer: &'a dyn Observer,
    workers: PairWorkers<'a>,
    path: Path<'a>,
    forfeits: Forfeits,
    files: Option<TuningFiles<'a>>,
}

/// What came of a batch that has just been played.
struct PlayedBatch {
    line: BatchLine,
    /// One for each of its forfeits.
    accounts: Vec<String>,
}

impl PreparedTuning {
    pub(crate) fn run(&self, observer: &dyn Observer) -> Result<TuningResults, TournamentError> {
        let crew = Crew::of(&self.games, observer)?;
        let out = self.spec.games.output();
        let folder = out.as_ref().map(Folder::claim).transpose()?;
        let stored = match folder.as_ref().zip(out) {
            Some((folder, out)) => self.tuning_to_continue(folder, out.existing)?,
            None => None,
        };
        // A bot that cannot start must not cost the results that the folder holds.
        self.start_player(observer)?;
        let spsa =
            Spsa::new(&self.plan.parameters, self.plan.pairs(), self.games.resolved.plan.seed);
        let cancel = observer.cancel_token();
        let mut run = Run::new(self, &spsa, PairWorkers::new(&self.games, crew, &cancel), observer);
        if let Some(folder) = &folder {
            run.begin_files(folder, stored)?;
        }
        run.play()?;
        let Run { path, forfeits, workers, .. } = run;
        // The check needs their cores.
        drop(workers);
        let mut results = TuningResults::new(self, &path, forfeits);
        if results.games < self.plan.games {
            return Ok(results);
        }
        if let Some(folder) = &folder {
            folder.draft(TUNED_FILE, results.parameter_file())?.publish()?;
        }
        let check = self.check(&path.latest.values, observer)?.run(observer);
        results.check = Some(check.map_err(sparing_the_tuning)?);
        if let Some(folder) = &folder
            && !results.is_interrupted()
        {
            folder.draft(PAGE_FILE, &page::page(self, &results, &path))?.publish()?;
        }
        Ok(results)
    }

    fn start_player(&self, observer: &dyn Observer) -> Result<(), TournamentError> {
        let cancel = observer.cancel_token();
        // A parameter that the engine does not list is named with its line, before the engine is vetted.
        if self.games.players[0].start(&cancel).is_ok() {
            self.check_ranges()?;
        }
        self.games.start_bots(observer)
    }

    /// The journal to go on from, if there is one and that is wanted.
    fn tuning_to_continue(
        &self,
        folder: &Folder,
        existing: Existing,
    ) -> Result<Option<Journal>, InputError> {
        if existing != Existing::Resume {
            files::check_unused(folder, existing == Existing::Replace, IN_USE_HINT)?;
            return Ok(None);
        }
        let Some(journal) = Journal::open(&folder.path.join(JOURNAL_FILE))? else {
            let hint = format!("there is no {JOURNAL_FILE} to go on from; --force starts afresh");
            files::check_unused(folder, false, &hint)?;
            return Ok(None);
        };
        self.check_resumable(&journal)?;
        if !self.spec.games.options.allow_rebuilt {
            BotBuilds::read(&folder.path)?.check_played_by(&self.games.builds())?;
        }
        Ok(Some(journal))
    }

    fn check_resumable(&self, journal: &Journal) -> Result<(), InputError> {
        let mut found = journal.plan.differences(&self.plan);
        if found.is_empty() {
            // That number has room for the check, which may have another length.
            let mut stored = journal.games.clone();
            stored.plan.games = self.games.resolved.plan.games;
            found = differences(&stored, &self.games.resolved);
        }
        if found.is_empty() {
            return Ok(());
        }
        let error =
            InputError::new(format!("cannot resume a tuning in which {}", found.join("; ")));
        Err(error
            .in_file(journal.name())
            .with_hint("repeat its command, or use --force to start afresh"))
    }
}

/// A stored check that cannot go on would advise `--force`, which replaces the whole tuning.
fn sparing_the_tuning(error: TournamentError) -> TournamentError {
    let TournamentError::Input(error) = error else { return error };
    let hint = format!(
        "to play only the check afresh, delete the folder `{CHECK_FOLDER}` and add --resume"
    );
    error.with_hint(hint).into()
}

impl<'a> Run<'a> {
    fn new(
        tuning: &'a PreparedTuning,
        spsa: &'a Spsa,
        workers: PairWorkers<'a>,
        observer: &'a dyn Observer,
    ) -> Self {
        Self {
            tuning,
            observer,
            workers,
            path: Path::new(spsa),
            forfeits: Forfeits::default(),
            files: None,
        }
    }

    fn begin_files(
        &mut self,
        folder: &'a Folder,
        stored: Option<Journal>,
    ) -> Result<(), TournamentError> {
        self.files = Some(TuningFiles::begin(folder, &self.tuning.plan.parameters)?);
        let journal = match stored {
            Some(mut stored) => {
                self.read(&mut stored)?;
                let mut builds = BotBuilds::read(&folder.path)?;
                builds.join(self.tuning.games.builds());
                builds.write(&folder.path)?;
                DraftFile::continued(folder.path.join(JOURNAL_FILE), stored.length())?
            }
            None => files::begin_journal(folder, self.tuning)?,
        };
        self.files.as_mut().expect("they were just begun").take_over(journal)
    }

    fn read(&mut self, journal: &mut Journal) -> Result<(), TournamentError> {
        while let Some(batch) = self.path.next_batch(self.tuning.plan.batch)
            && let Some(line) =
                journal.next_batch(batch.pairs.start, batch.pairs.end - batch.pairs.start)?
        {
            if batch.pairs.start == 0 && !self.repeats(&batch, &line)? {
                let name = self.tuning.player.name();
                let cause =
                    format!("cannot resume this tuning: `{name}` no longer plays as it did");
                let hint = "use --force to start afresh, or add --allow-rebuilt";
                return Err(InputError::new(cause).in_file(journal.name()).with_hint(hint).into());
            }
            self.enter(&batch, line)?;
        }
        self.observer
            .note(&format!("resuming after {}", plural(2 * self.path.latest.pairs, "game")));
        Ok(())
    }

    /// No file tells whether a player in this process has changed, so it plays a `stored` batch again.
    fn repeats(&self, batch: &Batch, stored: &BatchLine) -> Result<bool, TournamentError> {
        if self.tuning.games.players[0].is_outside() || self.tuning.spec.games.options.allow_rebuilt
        {
            return Ok(true);
        }
        Ok(self.play_batch(batch)?.is_none_or(|again| again.line.hash == stored.hash))
    }

    fn play(&mut self) -> Result<(), TournamentError> {
        self.report();
        while let Some(batch) = self.path.next_batch(self.tuning.plan.batch)
            && let Some(PlayedBatch { line, accounts }) = self.play_batch(&batch)?
        {
            for (forfeit, account) in line.forfeits.iter().zip(accounts) {
                let values = self.trial_forfeit(&batch, forfeit).values;
                let account = format!("{account}\n  values: {}", printable(&values.to_string()));
                self.observer.forfeit(forfeit.line.index, &account);
            }
            self.enter(&batch, line)?;
            self.report();
        }
        Ok(())
    }

    /// Gives nothing if the run is cancelled.
    fn play_batch(&self, batch: &Batch) -> Result<Option<PlayedBatch>, TournamentError> {
        let tuning = self.tuning;
        let starts = tuning.games.resolved.header.starts.len() as u64;
        let pair = |number: u64| Pair {
            number,
            start: tuning.plan.start_of(number, starts),
            values: [0, 1].map(|side| tuning.settings(&batch.values_of(number, side))),
        };
        let Some(pairs) = self.workers.play(batch.pairs.clone().map(pair))? else {
            return Ok(None);
        };
        let mut digest = Digest::new();
        let mut leads = Vec::new();
        let mut forfeits = Vec::new();
        let mut accounts = Vec::new();
        for pair in pairs {
            digest.word(pair.digest.finish().into());
            leads.push(pair.lead);
            for forfeit in pair.forfeits {
                forfeits.push(Forfeit { side: forfeit.side, line: forfeit.line });
                accounts.push(forfeit.account);
            }
        }
        let line = BatchLine { first: batch.pairs.start, leads, hash: digest.finish(), forfeits };
        Ok(Some(PlayedBatch { line, accounts }))
    }

    fn enter(&mut self, batch: &Batch, line: BatchLine) -> Result<(), TournamentError> {
        self.path.advance(batch, &line.leads);
        if let Some(files) = &mut self.files {
            files.add_batch(&line, &self.path.latest)?;
        }
        for forfeit in &line.forfeits {
            let forfeit = self.trial_forfeit(batch, forfeit);
            if let Some(files) = &mut self.files {
                files.add_forfeit(&forfeit)?;
            }
            self.forfeits.add(forfeit);
        }
        Ok(())
    }

    fn trial_forfeit(&self, batch: &Batch, forfeit: &Forfeit) -> TrialForfeit {
        let numbers = batch.values_of(forfeit.line.index / 2, forfeit.side);
        TrialForfeit {
            values: self.tuning.named_values(&numbers),
            numbers,
            line: forfeit.line.clone(),
        }
    }

    fn report(&self) {
        self.observer.tuned_values(&self.tuning.named_values(&self.path.latest.values));
        self.observer.progress(&Progress {
            activity: Activity::Tuning,
            games: 2 * self.path.latest.pairs,
            planned_games: self.tuning.plan.games,
            standing: None,
            elo: None,
            llr: None,
        });
    }
}
