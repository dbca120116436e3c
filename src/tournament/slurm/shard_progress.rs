//! How far each shard has come, as its folder shows it.

use std::path::{Path, PathBuf};

use crate::record::RECORD_FILE;
use crate::record::plan::{ResolvedPlan, Shard};
use crate::tournament::error::TournamentError;
use crate::tournament::observer::{Activity, Progress};
use crate::tournament::report::RATES_FILE;
use crate::tournament::resume::check_record;
use crate::tournament::stored_run::{self, RecordEnd};

struct ShardFolder {
    shard: Shard,
    path: PathBuf,
    games: u64,
    is_finished: bool,
}

pub(super) struct ShardProgress {
    /// The plan of whichever shard was read last.
    resolved: ResolvedPlan,
    folders: Vec<ShardFolder>,
}

impl ShardProgress {
    pub(super) fn new(resolved: &ResolvedPlan, shards_folder: &Path, count: u64) -> Self {
        let folder = |index: u64| ShardFolder {
            shard: Shard { index, count },
            path: shards_folder.join(index.to_string()),
            games: 0,
            is_finished: false,
        };
        Self { resolved: resolved.clone(), folders: (0..count).map(folder).collect() }
    }

    pub(super) fn folders(&self) -> Vec<PathBuf> {
        self.folders.iter().map(|folder| folder.path.clone()).collect()
    }

    /// Refuses a shard whose stored games are of another plan.
    pub(super) fn check_resumable(&self) -> Result<(), TournamentError> {
        for folder in &self.folders {
            let wanted = self.resolved.amended(|plan| plan.shard = Some(folder.shard))?;
            check_record(&folder.path.join(RECORD_FILE), &wanted)?;
        }
        Ok(())
    }

    /// Reads the folders again, and gives the shards that are still not finished.
    pub(super) fn unfinished(&mut self) -> Result<Vec<Shard>, TournamentError> {
        for folder in self.folders.iter_mut().filter(|folder| !folder.is_finished) {
            self.resolved.plan.shard = Some(folder.shard);
            let record = folder.path.join(RECORD_FILE);
            // A record that cannot be read yet, or is just being replaced, shows next time.
            let Ok(end) = RecordEnd::find(&record) else { continue };
            folder.games = end.games_of(&self.resolved);
            folder.is_finished = folder.games == self.resolved.games()
                && folder.path.join(RATES_FILE).exists()
                && stored_run::begins_with(&record, &self.resolved.amended(|_| {})?.header.line());
        }
        let unfinished = self.folders.iter().filter(|folder| !folder.is_finished);
        Ok(unfinished.map(|folder| folder.shard).collect())
    }

    /// The games that the last reading found.
    pub(super) fn progress(&self) -> Progress {
        Progress {
            activity: Activity::Playing,
            games: self.folders.iter().map(|folder| folder.games).sum(),
            planned_games: self.resolved.all_games(),
            standing: None,
            elo: None,
            llr: None,
        }
    }
}
