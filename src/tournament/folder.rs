//! The result folder. Only the record grows in place. Every other file gets its name when the
//! run has ended, so an unfinished run never looks finished.

mod claim;
mod lock;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) use claim::claim_folder;
use lock::Lock;

use super::batch::{PROGRESS_HEADER, PerFile, TABLE_HEADER, Texts};
use super::bot_builds::{BUILDS_FILE, BotBuilds};
use super::error::TournamentError;
use super::forfeit_file::{FORFEITS_FILE, StoredForfeits};
use super::report::{REPORT_FILES, report_texts};
use super::results::Results;
use super::stored_run::StoredRun;
use crate::bots::Secrets;
use crate::erased::AnyGame;
pub(crate) use crate::record::RECORD_FILE;
use crate::record::plan::{Pairing, ResolvedPlan};
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::text::InputError;

const RATINGS_FILE: &str = "ratings.csv";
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
pub(super) struct Folder {
    pub(super) path: PathBuf,
    _lock: Lock,
}

impl Folder {
    /// Makes the folder if need be, and locks it, which also shows that it can be written.
    pub(super) fn claim(out: &OutputFolder) -> Result<Self, TournamentError> {
        let path = out.folder.clone();
        fs::create_dir_all(&path).map_err(TournamentError::cannot("make the folder", &path))?;
        Ok(Self { _lock: Lock::take(&path)?, path })
    }

    pub(super) fn record(&self) -> PathBuf {
        self.path.join(RECORD_FILE)
    }

    pub(super) fn shards(&self) -> PathBuf {
        self.path.join(SHARDS_FOLDER)
    }

    /// The files that stand only beside a complete record.
    fn finished_files(&self, resolved: &ResolvedPlan) -> Vec<PathBuf> {
        let own =
            if resolved.plan.pairing == Pairing::Alone { PROGRESS_FILE } else { RATINGS_FILE };
        let names = REPORT_FILES
            .into_iter()
            .rev()
            .chain([TABLE_FILE, own])
            .chain(resolved.plan.export.as_deref());
        names.map(|name| self.path.join(name)).collect()
    }

    /// Refuses a folder that has any file which a run of `resolved` would replace.
    pub(super) fn check_unused(
        &self,
        resolved: &ResolvedPlan,
        hint: &str,
    ) -> Result<(), InputError> {
        let mut files = [self.record(), self.path.join(FORFEITS_FILE)]
            .into_iter()
            .chain(self.finished_files(resolved));
        files.find(|file| file.exists()).map_or(Ok(()), |file| Err(self.in_use(&file, hint)))
    }

    pub(super) fn in_use(&self, evidence: &Path, hint: &str) -> InputError {
        let name = evidence.file_name().unwrap_or_default().display();
        InputError::new(format!("the folder already holds a run ({name})"))
            .in_file(self.path.display().to_string())
            .with_hint(hint)
    }

    /// Takes away what would make the folder look finished, for its old game or for `resolved`.
    pub(super) fn remove_reports(&self, resolved: &ResolvedPlan) -> Result<(), TournamentError> {
        let old = StoredRun::open(&self.record()).ok().flatten();
        let old = old.iter().flat_map(|old| self.finished_files(&old.resolved));
        self.finished_files(resolved).into_iter().chain(old).try_for_each(|file| remove(&file))
    }

    /// Removes the shards of an earlier Slurm run.
    pub(super) fn remove_shards(&self) -> Result<(), TournamentError> {
        let shards = self.shards();
        unless_missing(fs::remove_dir_all(&shards))
            .map_err(TournamentError::cannot("remove", &shards))
    }
}

/// The first line of the record, unless no reader would take it.
fn readable_header(resolved: &ResolvedPlan) -> Result<String, InputError> {
    Some(resolved.header.line()).filter(|line| line.len() <= RECORD_LINE_BYTES).ok_or_else(|| {
        let cause =
            format!("the starts are past a record's limit of {} MiB", RECORD_LINE_BYTES >> 20);
        InputError::new(cause).with_hint("give a lower --games")
    })
}

pub(super) fn remove(file: &Path) -> Result<(), TournamentError> {
    unless_missing(fs::remove_file(file)).map_err(TournamentError::cannot("remove", file))
}

fn unless_missing(removal: io::Result<()>) -> io::Result<()> {
    removal
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// A file that is being written, under another name until it is published. A draft that is
/// dropped is removed.
struct DraftFile {
    file: File,
    path: PathBuf,
    draft: Option<PathBuf>,
}

impl DraftFile {
    fn draft(path: PathBuf, beginning: &str) -> Result<Self, TournamentError> {
        let draft = path.with_added_extension("partial");
        let file = File::create(&draft).map_err(TournamentError::cannot("write", &path))?;
        let mut output = Self { file, path, draft: Some(draft) };
        output.write(beginning).map(|()| output)
    }

    /// Goes on with a file after its first `length` bytes.
    fn continued(path: PathBuf, length: u64) -> Result<Self, TournamentError> {
        let file = File::options().append(true).open(&path).and_then(|file| {
            // Windows cannot cut a file through a handle that only appends.
            File::options().write(true).open(&path)?.set_len(length).map(|()| file)
        });
        let file = file.map_err(TournamentError::cannot("write", &path))?;
        Ok(Self { file, path, draft: None })
    }

    /// Nothing is buffered: what a batch has written survives a kill.
    fn write(&mut self, text: &str) -> Result<(), TournamentError> {
        self.file.write_all(text.as_bytes()).map_err(TournamentError::cannot("write", &self.path))
    }

    fn publish(&mut self) -> Result<(), TournamentError> {
        if let Some(draft) = &self.draft {
            fs::rename(draft, &self.path).map_err(TournamentError::cannot("write", &self.path))?;
        }
        self.draft = None;
        Ok(())
    }
}

impl Drop for DraftFile {
    fn drop(&mut self) {
        // One that stays is overwritten by the next run.
        let _ = self.draft.as_ref().map(fs::remove_file);
    }
}

/// The files that grow game by game.
pub(super) struct ResultFiles<'a> {
    pub(super) folder: &'a Folder,
    record: DraftFile,
    table: DraftFile,
    export: Option<DraftFile>,
    progress: Option<DraftFile>,
    /// Begun at the first forfeit.
    forfeits: Option<DraftFile>,
    pub(super) stored_forfeits: StoredForfeits,
    has_taken_over: bool,
}

impl<'a> ResultFiles<'a> {
    /// Begins the files of `resolved`, and leaves the folder's own as they are for now. The
    /// record is a new one, unless the folder's is to be `kept` up to some length.
    pub(super) fn begin(
        folder: &'a Folder,
        resolved: &ResolvedPlan,
        kept: Option<u64>,
    ) -> Result<Self, TournamentError> {
        let export = resolved.plan.export.as_ref();
        Ok(Self {
            folder,
            record: match kept {
                Some(length) => DraftFile::continued(folder.record(), length)?,
                None => DraftFile::draft(folder.record(), &readable_header(resolved)?)?,
            },
            table: DraftFile::draft(folder.path.join(TABLE_FILE), TABLE_HEADER)?,
            export: export.map(|name| DraftFile::draft(folder.path.join(name), "")).transpose()?,
            progress: (resolved.plan.pairing == Pairing::Alone)
                .then(|| DraftFile::draft(folder.path.join(PROGRESS_FILE), PROGRESS_HEADER))
                .transpose()?,
            forfeits: None,
            stored_forfeits: StoredForfeits::default(),
            has_taken_over: false,
        })
    }

    /// Whether the record is a new one, which lacks the games that are read from others.
    pub(super) fn has_new_record(&self) -> bool {
        self.record.draft.is_some()
    }

    pub(super) fn append(
        &mut self,
        texts: &Texts,
        up_to: PerFile<usize>,
        forfeits: &str,
    ) -> Result<(), TournamentError> {
        // These go first, so that a kill cannot leave a recorded forfeit without its line.
        match &mut self.forfeits {
            _ if forfeits.is_empty() => {}
            Some(file) => file.write(forfeits)?,
            None => {
                let file = DraftFile::draft(self.folder.path.join(FORFEITS_FILE), forfeits)?;
                let file = self.forfeits.insert(file);
                if self.has_taken_over {
                    file.publish()?;
                }
            }
        }
        self.record.write(&texts.record[..up_to.record])?;
        self.table.write(&texts.table[..up_to.table])?;
        self.progress
            .iter_mut()
            .try_for_each(|file| file.write(&texts.progress[..up_to.progress]))?;
        self.export.as_mut().map_or(Ok(()), |export| export.write(&texts.export[..up_to.export]))
    }

    /// Makes this record the folder's, in place of whatever run it held.
    pub(super) fn take_over(
        &mut self,
        resolved: &ResolvedPlan,
        builds: &BotBuilds,
    ) -> Result<(), TournamentError> {
        if self.has_new_record() && self.folder.record().exists() {
            // A power cut must not swap a record for one that never reached the disk.
            let DraftFile { file, path, .. } = &self.record;
            file.sync_data().map_err(TournamentError::cannot("write", path))?;
        }
        self.folder.remove_reports(resolved)?;
        let builds_file = self.folder.path.join(BUILDS_FILE);
        match builds.text() {
            Some(text) => DraftFile::draft(builds_file, &text)?.publish()?,
            None => remove(&builds_file)?,
        }
        self.stored_forfeits.forget();
        self.has_taken_over = true;
        match &mut self.forfeits {
            Some(file) => file.publish()?,
            None => remove(&self.folder.path.join(FORFEITS_FILE))?,
        }
        self.record.publish()
    }

    /// Writes the reports, and only then gives every file its name.
    pub(super) fn finish(
        self,
        results: &Results,
        game: &dyn AnyGame,
    ) -> Result<(), TournamentError> {
        let mut outputs: Vec<DraftFile> =
            self.export.into_iter().chain(self.progress).chain([self.table]).collect();
        if results.plan.pairing != Pairing::Alone {
            outputs.push(DraftFile::draft(
                self.folder.path.join(RATINGS_FILE),
                &results.ratings_csv(),
            )?);
        }
        let mut forfeits = StoredForfeits::default();
        forfeits.add_folder(&self.folder.path, &Secrets::default());
        let texts =
            report_texts(results, game, &self.folder.record(), &|index| forfeits.cause(index))?;
        for (file_name, text) in REPORT_FILES.into_iter().zip(texts) {
            outputs.push(DraftFile::draft(self.folder.path.join(file_name), &text)?);
        }
        outputs.iter_mut().try_for_each(DraftFile::publish)
    }
}
