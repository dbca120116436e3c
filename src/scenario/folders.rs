//! The folders that an `each` pattern stands for.
//!
//! The walk is our own because the one in `glob` panics on a name that is not UTF-8, or skips it.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::support::text::InputError;

/// The folders under `base` that match `pattern`, by name. Hidden ones, and the
/// `__MACOSX` that an archive leaves, must be named outright.
pub(super) fn matching(base: &Path, pattern: &str) -> Result<Vec<PathBuf>, InputError> {
    let within = |error: InputError| error.within(format_args!("each = \"{pattern}\""));
    let mut found = vec![base.strip_prefix(".").unwrap_or(base).to_owned()];
    let parts = Vec::from_iter(Path::new(pattern).components().filter(|&p| p != Component::CurDir));
    for (place, part) in parts.iter().enumerate() {
        let mut next = Vec::new();
        for folder in &found {
            // Before another part, `**` also stands for no folder at all.
            if part.as_os_str() == "**" && place + 1 < parts.len() {
                next.push(folder.clone());
            }
            add_matches(folder, part.as_os_str(), &mut next).map_err(within)?;
        }
        // A broken link stays, so that its owner gets a failed row.
        next.retain(|path| or_current(path).metadata().map_or(path.is_symlink(), |it| it.is_dir()));
        next.sort();
        next.dedup();
        found = next;
    }
    if found.is_empty() { Err(within(InputError::new("no folder matches"))) } else { Ok(found) }
}

fn add_matches(folder: &Path, part: &OsStr, found: &mut Vec<PathBuf>) -> Result<(), InputError> {
    let text = part.to_string_lossy();
    if !text.contains(['*', '?', '[']) {
        found.push(folder.join(part));
        return Ok(());
    }
    let pattern = Pattern::new(&text).map_err(|error| InputError::new(error.msg))?;
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let listed = or_current(folder);
    let unlisted = |error| InputError::new(format!("cannot list {}: {error}", listed.display()));
    if !listed.is_dir() {
        return Ok(());
    }
    for entry in listed.read_dir().map_err(unlisted)? {
        let name = entry.map_err(unlisted)?.file_name();
        if pattern.matches_with(&name.to_string_lossy(), options) && name != "__MACOSX" {
            let path = folder.join(name);
            // Links are not entered, since they may form a circle.
            if part == "**" && !path.is_symlink() {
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
