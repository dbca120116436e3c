//! Listing, copying and emptying folders.

use std::fs;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum HiddenFiles {
    Included,
    LeftOut,
}

/// An upload keeps no permissions, which does not matter while only a tar is run from one.
pub fn upload(from: &Path, to: &Path, hidden: HiddenFiles) {
    if from.is_file() {
        fs::create_dir_all(to).unwrap();
        fs::write(to.join(from.file_name().unwrap()), fs::read(from).unwrap()).unwrap();
    } else {
        copy_with(from, to, hidden);
    }
}

pub fn empty(folder: &Path) {
    if folder.exists() {
        fs::remove_dir_all(folder).unwrap();
    }
    fs::create_dir_all(folder).unwrap();
}

/// In alphabetical order. A missing folder has none.
pub fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

/// Copies a folder, if it exists, into another.
pub fn copy(from: &Path, to: &Path) {
    copy_with(from, to, HiddenFiles::Included);
}

fn copy_with(from: &Path, to: &Path, hidden: HiddenFiles) {
    if from.exists() {
        fs::create_dir_all(to).unwrap();
    }
    for name in names_in(from) {
        if hidden == HiddenFiles::LeftOut && name.starts_with('.') {
            continue;
        }
        if from.join(&name).is_dir() {
            copy_with(&from.join(&name), &to.join(&name), hidden);
        } else {
            fs::copy(from.join(&name), to.join(&name)).unwrap();
        }
    }
}
