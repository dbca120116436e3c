//! `--folder-list FILE`, by which the GitHub action learns where the scenarios put their results.

use std::fs;
use std::path::Path;

use anyhow::Context;

use crate::cli::output::cannot_write;
use crate::scenario::ScenarioRow;
use crate::support::text::InputError;
use crate::support::write_guard::{FileKind, WriteGuard};

/// Three fields for each result folder, each ended by a NUL: `finished` or `unfinished`, the name of
/// its scenario, and its path. A folder is unfinished even if it holds an earlier run's results.
#[derive(Default)]
pub(super) struct FolderList {
    bytes: Vec<u8>,
}

impl FolderList {
    pub(super) fn claim(path: &Path, guard: &mut WriteGuard) -> Result<(), InputError> {
        let new_file = FileKind { name: "an empty file", is_at: &|_| false };
        guard.claim("--folder-list", path, new_file)
    }

    /// Adds the result folder of `row`, if it has one.
    pub(super) fn add(&mut self, row: &ScenarioRow) {
        let Some(folder) = row.result_folder() else { return };
        let state = if row.error().is_none() { "finished" } else { "unfinished" };
        self.add_field(state.as_bytes());
        self.add_field(row.label().as_bytes());
        self.add_field(folder.as_os_str().as_encoded_bytes());
    }

    fn add_field(&mut self, field: &[u8]) {
        self.bytes.extend(field);
        self.bytes.push(0);
    }

    pub(super) fn write(&self, path: &Path) -> anyhow::Result<()> {
        fs::write(path, &self.bytes).with_context(|| cannot_write(path))
    }
}
