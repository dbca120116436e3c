//! `--folder-list FILE`, by which the GitHub action learns where the scenarios put their results.

use std::fs;
use std::path::Path;

use anyhow::Context;

use crate::support::text::InputError;
use crate::support::write_guard::{FileKind, WriteGuard};

/// Three fields for each result folder, each ended by a NUL: `finished` or `unfinished`, the name of
/// its scenario, and its path. A folder is unfinished even if it holds an earlier run's results.
#[derive(Default)]
pub(super) struct FolderList(Vec<u8>);

impl FolderList {
    pub(super) fn claim(path: &Path, guard: &mut WriteGuard) -> Result<(), InputError> {
        let new_file = FileKind { name: "an empty file", is_at: &|_| false };
        guard.claim("--folder-list", path, new_file)
    }

    pub(super) fn add(&mut self, scenario: &str, folder: &Path, is_finished: bool) {
        let state = if is_finished { "finished" } else { "unfinished" };
        for field in [state.as_bytes(), scenario.as_bytes(), folder.as_os_str().as_encoded_bytes()]
        {
            self.0.extend(field);
            self.0.push(0);
        }
    }

    pub(super) fn write(&self, path: &Path) -> anyhow::Result<()> {
        fs::write(path, &self.0).with_context(|| format!("cannot write {}", path.display()))
    }
}
