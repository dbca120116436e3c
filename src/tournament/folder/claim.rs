//! Telling the write guard which files a result folder has.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::draft_file::DRAFT_EXTENSION;
use super::lock::LOCK_FILE;
use super::{PLACES_FILE, PROGRESS_FILE, RATINGS_FILE, SHARDS_FOLDER, TABLE_FILE};
use crate::erased::AnyGame;
use crate::record::RECORD_FILE;
use crate::support::text::InputError;
use crate::support::write_guard::{FileKind, WriteGuard};
use crate::tournament::bot_builds::BUILDS_FILE;
use crate::tournament::forfeit_file::FORFEITS_FILE;
use crate::tournament::report::REPORT_FILES;

/// Claims every file that a run of one of `games` may write or remove in `folder`. Whether an earlier
/// run's files may be replaced is for `--force` and `--resume` to say.
pub(crate) fn claim_folder(
    guard: &mut WriteGuard,
    flag: &'static str,
    folder: &Path,
    games: &[Arc<dyn AnyGame>],
) -> Result<(), InputError> {
    let exports = BTreeSet::from_iter(games.iter().filter_map(|game| game.export_file()));
    let names = [RECORD_FILE, TABLE_FILE, FORFEITS_FILE]
        .into_iter()
        .chain(REPORT_FILES)
        .chain([PLACES_FILE, PROGRESS_FILE, RATINGS_FILE])
        .chain(exports);
    claim_files(guard, flag, folder, names)?;
    guard.claim(flag, &folder.join(SHARDS_FOLDER), FileKind::ANY)
}

/// Claims the files of these `names` with their drafts, and those that every kind of run keeps.
pub(crate) fn claim_files<'a>(
    guard: &mut WriteGuard,
    flag: &'static str,
    folder: &Path,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<(), InputError> {
    for name in names.into_iter().chain([BUILDS_FILE]) {
        let path = folder.join(name);
        guard.claim(flag, &path, FileKind::ANY)?;
        guard.claim(flag, &path.with_added_extension(DRAFT_EXTENSION), FileKind::ANY)?;
    }
    guard.claim(flag, &folder.join(LOCK_FILE), FileKind::ANY)
}
