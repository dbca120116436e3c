//! Telling the write guard which files a result folder has.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{
    BUILDS_FILE, FORFEITS_FILE, PROGRESS_FILE, RATINGS_FILE, RECORD_FILE, REPORT_FILES,
    SHARDS_FOLDER, TABLE_FILE, lock,
};
use crate::erased::AnyGame;
use crate::support::text::InputError;
use crate::support::write_guard::{FileKind, WriteGuard};

/// Claims every file that a run of one of `games` may write or remove in `folder`. Whether an earlier
/// run's files may be replaced is for `--force` and `--resume` to say.
pub(crate) fn claim_folder(
    guard: &mut WriteGuard,
    flag: &'static str,
    folder: &Path,
    games: &[Arc<dyn AnyGame>],
) -> Result<(), InputError> {
    let exports = BTreeSet::from_iter(games.iter().filter_map(|game| game.export_file()));
    let names = [RECORD_FILE, TABLE_FILE, BUILDS_FILE, FORFEITS_FILE]
        .into_iter()
        .chain(REPORT_FILES)
        .chain([PROGRESS_FILE, RATINGS_FILE])
        .chain(exports);
    let paths = names.map(|name| folder.join(name));
    let paths = paths.flat_map(|path| [path.clone(), path.with_added_extension("partial")]);
    let mut paths = paths.chain([lock::LOCK_FILE, SHARDS_FOLDER].map(|name| folder.join(name)));
    paths.try_for_each(|path| guard.claim(flag, &path, FileKind::ANY))
}
