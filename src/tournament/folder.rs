//! The result folder. Only the record grows in place. Every other file gets its name when the
//! run has ended, so an unfinished run never looks finished.

mod claim;
mod draft_file;
mod lock;
mod result_files;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use claim::{claim_files, claim_folder};
pub(crate) use draft_file::DraftFile;
use lock::Lock;
pub(super) use result_files::ResultFiles;

use super::bot_builds::BUILDS_FILE;
use super::error::TournamentError;
use super::forfeit_file::FORFEITS_FILE;
use super::report::REPORT_FILES;
use super::stored_run::StoredRun;
use crate::record::RECORD_FILE;
use crate::record::plan::{Pairing, ResolvedPlan};
use crate::support::text::InputError;

const RATINGS_FILE: &str = "ratings.csv";
const PLACES_FILE: &str = "places.csv";
const TABLE_FILE: &str = "games.csv";
const PROGRESS_FILE: &str = "progress.csv";
/// Where the shards of a Slurm run are kept.
pub(super) const SHARDS_FOLDER: &str = "slurm-shards";
/// Among those, the header of shard 0's record. It tells the seed before any task has started.
pub(super) const SHARDS_PLAN_FILE: &str = "plan.jsonl";

/// Where the result files go.
#[derive(Clone, Debug)]
pub(crate) struct OutputFolder {
    pub(crate) folder: PathBuf,
    pub(crate) existing: Existing,
}

/// What becomes of a run that the folder already holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Refuse,
    Replace,
    Resume,
}

/// A result folder that this process alone may write.
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    _lock: Lock,
}

impl Folder {
    /// Makes the folder if need be, and locks it, which also shows that it can be written.
    pub(crate) fn claim(out: &OutputFolder) -> Result<Self, TournamentError> {
        let path = out.folder.clone();
        fs::create_dir_all(&path).map_err(TournamentError::cannot("make the folder", &path))?;
        Ok(Self { _lock: Lock::take(&path)?, path })
    }

    pub(crate) fn record(&self) -> PathBuf {
        self.path.join(RECORD_FILE)
    }

    pub(super) fn shards(&self) -> PathBuf {
        self.path.join(SHARDS_FOLDER)
    }

    pub(crate) fn draft(&self, name: &str, beginning: &str) -> Result<DraftFile, TournamentError> {
        DraftFile::new(self.path.join(name), beginning)
    }

    /// The files that stand only beside a complete record.
    fn finished_files(&self, resolved: &ResolvedPlan) -> Vec<PathBuf> {
        let own =
            if resolved.plan.pairing == Pairing::Alone { PROGRESS_FILE } else { RATINGS_FILE };
        let names = REPORT_FILES
            .into_iter()
            .rev()
            .chain([TABLE_FILE, own])
            .chain(resolved.plan.seats.map(|_| PLACES_FILE))
            .chain(resolved.plan.export.as_deref());
        names.map(|name| self.path.join(name)).collect()
    }

    /// Refuses a folder that has any file which a run of `resolved` would replace.
    pub(crate) fn check_unused(
        &self,
        resolved: &ResolvedPlan,
        hint: &str,
    ) -> Result<(), InputError> {
        let mut files = vec![self.record(), self.path.join(FORFEITS_FILE)];
        files.extend(self.finished_files(resolved));
        match files.iter().find(|file| file.exists()) {
            Some(file) => Err(self.in_use(file, hint)),
            None => Ok(()),
        }
    }

    pub(crate) fn in_use(&self, evidence: &Path, hint: &str) -> InputError {
        let name = evidence.file_name().unwrap_or_default().display();
        InputError::new(format!("the folder already holds a run ({name})"))
            .in_file(self.path.display().to_string())
            .with_hint(hint)
    }

    /// Takes away what would make the folder look finished, for its old game or for `resolved`.
    pub(super) fn remove_reports(&self, resolved: &ResolvedPlan) -> Result<(), TournamentError> {
        let mut files = self.finished_files(resolved);
        if let Ok(Some(old)) = StoredRun::open(&self.record()) {
            files.extend(self.finished_files(&old.resolved));
        }
        for file in files {
            remove(&file)?;
        }
        Ok(())
    }

    /// Takes away the whole run that it holds.
    pub(crate) fn remove_run(&self, resolved: &ResolvedPlan) -> Result<(), TournamentError> {
        self.remove_reports(resolved)?;
        for name in [RECORD_FILE, FORFEITS_FILE, BUILDS_FILE] {
            remove(&self.path.join(name))?;
        }
        Ok(())
    }

    /// Removes the shards of an earlier Slurm run.
    pub(super) fn remove_shards(&self) -> Result<(), TournamentError> {
        let shards = self.shards();
        unless_missing(fs::remove_dir_all(&shards))
            .map_err(TournamentError::cannot("remove", &shards))
    }
}

pub(crate) fn remove(file: &Path) -> Result<(), TournamentError> {
    unless_missing(fs::remove_file(file)).map_err(TournamentError::cannot("remove", file))
}

fn unless_missing(removal: io::Result<()>) -> io::Result<()> {
    match removal {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
