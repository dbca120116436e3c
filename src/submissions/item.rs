//! The files and folders at the top of a download, whose names tell whose they are.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use super::entry::Entry;
use super::names::{is_archive, is_hidden};

/// One file or folder. A folder of a zip comes with all that it holds.
#[derive(Clone)]
pub(super) struct Item {
    /// There is at least one, and all their paths begin with its name.
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    Folder,
    Archive,
    /// Any other file, and whatever is hidden.
    Other,
}

impl Item {
    /// In the order of their names.
    pub(super) fn all(entries: Vec<Entry>) -> Vec<Self> {
        let mut by_top: BTreeMap<OsString, Vec<Entry>> = BTreeMap::new();
        for entry in entries.into_iter().filter(|entry| !entry.top().is_empty()) {
            by_top.entry(entry.top().into()).or_default().push(entry);
        }
        by_top.into_values().map(|entries| Self { entries }).collect()
    }

    pub(super) fn top(&self) -> &OsStr {
        self.entries[0].top()
    }

    pub(super) fn name(&self) -> String {
        self.top().to_string_lossy().into()
    }

    pub(super) fn kind(&self) -> ItemKind {
        if is_hidden(self.top()) {
            ItemKind::Other
        } else if self.entries.iter().any(Entry::is_in_folder) {
            ItemKind::Folder
        } else if is_archive(&self.name()) {
            ItemKind::Archive
        } else {
            ItemKind::Other
        }
    }

    /// Whether it would be a student in the plain layout.
    pub(super) fn can_be_student(&self) -> bool {
        self.kind() != ItemKind::Other
    }
}
