//! A tuning's folder. The journal is what a resume trusts, and the tables are written again from it.

use std::path::Path;
use std::slice;
use std::sync::Arc;

use super::journal::{self, BatchLine};
use super::parameters::Parameter;
use super::path::Point;
use super::prepared::PreparedTuning;
use super::results::TrialForfeit;
use crate::erased::AnyGame;
use crate::record::RECORD_FILE;
use crate::report::cells::quoted_cell;
use crate::support::text::{InputError, json_line};
use crate::support::write_guard::WriteGuard;
use crate::tournament::TournamentError;
use crate::tournament::folder::{
    DraftFile, Existing, Folder, OutputFolder, claim_files, claim_folder, remove,
};

pub(super) const JOURNAL_FILE: &str = "tuning.jsonl";
pub(super) const CHECK_FOLDER: &str = "check";
const PATH_FILE: &str = "path.csv";
const FORFEITS_FILE: &str = "forfeits.csv";
pub(super) const TUNED_FILE: &str = "tuned.txt";
/// It is written last, and so is the sign of a finished run.
pub(super) const PAGE_FILE: &str = "report.html";
/// In the order in which they are removed.
const FILES: [&str; 5] = [PAGE_FILE, TUNED_FILE, PATH_FILE, FORFEITS_FILE, JOURNAL_FILE];

/// Claims every file that a tuning at `game` may write or remove in `folder`.
pub(crate) fn claim(
    guard: &mut WriteGuard,
    flag: &'static str,
    folder: &Path,
    game: &Arc<dyn AnyGame>,
) -> Result<(), InputError> {
    claim_files(guard, flag, folder, FILES)?;
    claim_folder(guard, flag, &folder.join(CHECK_FOLDER), slice::from_ref(game))
}

/// Refuses a folder with a tournament, and one with an earlier tuning unless that `may_be_replaced`.
pub(super) fn check_unused(
    folder: &Folder,
    may_be_replaced: bool,
    hint: &str,
) -> Result<(), InputError> {
    if folder.record().exists() {
        return Err(
            folder.in_use(&folder.record(), "that is a tournament, so choose another folder")
        );
    }
    let check_record = folder.path.join(CHECK_FOLDER).join(RECORD_FILE);
    let mut files = FILES.iter().rev().map(|name| folder.path.join(name)).chain([check_record]);
    match files.find(|file| file.exists()) {
        Some(file) if !may_be_replaced => Err(folder.in_use(&file, hint)),
        _ => Ok(()),
    }
}

/// Takes away an earlier tuning with its check, and begins the journal of this one.
pub(super) fn begin_journal(
    folder: &Folder,
    tuning: &PreparedTuning,
) -> Result<DraftFile, TournamentError> {
    let check = folder.path.join(CHECK_FOLDER);
    if check.exists() {
        let check = Folder::claim(&OutputFolder { folder: check, existing: Existing::Replace })?;
        check.remove_run(&tuning.games.resolved)?;
    }
    for name in FILES {
        remove(&folder.path.join(name))?;
    }
    tuning.games.builds().write(&folder.path)?;
    let mut file =
        folder.draft(JOURNAL_FILE, &journal::heading(&tuning.plan, &tuning.games.resolved))?;
    file.publish()?;
    Ok(file)
}

/// The files that grow batch by batch.
pub(super) struct TuningFiles<'a> {
    folder: &'a Folder,
    parameters: &'a [Parameter],
    /// Missing while its stored batches are being read.
    journal: Option<DraftFile>,
    path: DraftFile,
    /// Begun at the first forfeit.
    forfeits: Option<DraftFile>,
}

impl<'a> TuningFiles<'a> {
    /// Begins the tables, and leaves the folder's own as they are for now.
    pub(super) fn begin(
        folder: &'a Folder,
        parameters: &'a [Parameter],
    ) -> Result<Self, TournamentError> {
        let path = folder.draft(PATH_FILE, &header("games", parameters))?;
        Ok(Self { folder, parameters, journal: None, path, forfeits: None })
    }

    /// Makes the tables the folder's own, and writes further batches to `journal`.
    pub(super) fn take_over(&mut self, journal: DraftFile) -> Result<(), TournamentError> {
        remove(&self.folder.path.join(PAGE_FILE))?;
        self.journal = Some(journal);
        match &mut self.forfeits {
            Some(file) => file.publish()?,
            None => remove(&self.folder.path.join(FORFEITS_FILE))?,
        }
        self.path.publish()
    }

    pub(super) fn add_batch(
        &mut self,
        line: &BatchLine,
        after: &Point,
    ) -> Result<(), TournamentError> {
        if let Some(journal) = &mut self.journal {
            journal.write(&json_line(line))?;
        }
        let values = self
            .parameters
            .iter()
            .zip(&after.values)
            .map(|(it, &value)| it.spelt_as_fraction(value));
        self.path.write(&row((2 * after.pairs).to_string(), values))
    }

    pub(super) fn add_forfeit(&mut self, forfeit: &TrialForfeit) -> Result<(), TournamentError> {
        let file = match &mut self.forfeits {
            Some(file) => file,
            None => self
                .forfeits
                .insert(self.folder.draft(FORFEITS_FILE, &header("game,cause", self.parameters))?),
        };
        let game = format!("{},{}", forfeit.line.index, quoted_cell(&forfeit.line.cause()));
        file.write(&row(game, forfeit.values.iter().map(|(_, value)| value.into())))?;
        if self.journal.is_some() {
            file.publish()?;
        }
        Ok(())
    }
}

fn header(first_columns: &str, parameters: &[Parameter]) -> String {
    row(first_columns.into(), parameters.iter().map(|parameter| quoted_cell(&parameter.name)))
}

fn row(first_cells: String, cells: impl Iterator<Item = String>) -> String {
    cells.fold(first_cells, |row, cell| row + "," + &cell) + "\n"
}
