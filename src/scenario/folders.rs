//! The folders that an `each` pattern stands for.
//!
//! The walk is our own because the one in `glob` panics on a name that is not UTF-8, or skips it.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::support::text::InputError;

pub(super) const WILDCARDS: [char; 3] = ['*', '?', '['];
const ANY_DEPTH: &str = "**";

/// The folders under `base` that match `pattern`, by name. Hidden ones, and the
/// `__MACOSX` that an archive leaves, must be named outright.
pub(super) fn matching(base: &Path, pattern: &str) -> Result<Vec<PathBuf>, InputError> {
    walk(base, Path::new(pattern)).map_err(|error| error.within(format!("each = \"{pattern}\"")))
}

fn walk(base: &Path, pattern: &Path) -> Result<Vec<PathBuf>, InputError> {
    let mut found = vec![base.strip_prefix(".").unwrap_or(base).to_owned()];
    let mut parts = pattern.components().filter(|part| *part != Component::CurDir).peekable();
    while let Some(part) = parts.next() {
        let mut next = Vec::new();
        // Before another part, `**` also stands for no folder at all.
        if part.as_os_str() == ANY_DEPTH && parts.peek().is_some() {
            next.clone_from(&found);
        }
        for folder in &found {
            add_matches(folder, part.as_os_str(), &mut next)?;
        }
        next.retain(|path| stands_for_folder(path));
        next.sort();
        next.dedup();
        found = next;
    }
    if found.is_empty() {
        return Err(InputError::new("no folder matches"));
    }
    Ok(found)
}

/// A broken link counts, so that its owner gets a failed row.
fn stands_for_folder(path: &Path) -> bool {
    match or_current(path).metadata() {
        Ok(entry) => entry.is_dir(),
        Err(_) => path.is_symlink(),
    }
}

fn add_matches(folder: &Path, part: &OsStr, found: &mut Vec<PathBuf>) -> Result<(), InputError> {
    let text = part.to_string_lossy();
    if !text.contains(WILDCARDS) {
        found.push(folder.join(part));
        return Ok(());
    }
    let pattern = Pattern::new(&text).map_err(|error| InputError::new(error.msg))?;
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let listed = or_current(folder);
    if !listed.is_dir() {
        return Ok(());
    }
    let cannot_list = |error| InputError::new(format!("cannot list {}: {error}", listed.display()));
    for entry in listed.read_dir().map_err(cannot_list)? {
        let name = entry.map_err(cannot_list)?.file_name();
        if pattern.matches_with(&name.to_string_lossy(), options) && name != "__MACOSX" {
            let path = folder.join(name);
            // Links are not entered, since they may form a circle.
            if part == ANY_DEPTH && !path.is_symlink() {
                add_matches(&path, part, found)?;
            }
            found.push(path);
        }
    }
    Ok(())
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
