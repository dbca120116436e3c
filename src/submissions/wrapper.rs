//! Looking through a folder or a zip that lies around all the students of a download.

use std::collections::HashSet;
use std::path::Path;

use super::entry::Entry;
use super::item::Item;
use super::moodle::MoodleName;
use super::names::is_wanted;
use super::{Clues, HandIn, Layout, canvas};
use crate::support::text::InputError;

/// Wrappers within one another that are looked through.
const MAX_DEPTH: usize = 8;

/// What the only folder or zip of a download is.
enum Role {
    Student,
    Wrapper,
    /// It holds one more folder or zip, which decides.
    Nested,
    Unclear,
}

/// The `items` of a download, with what its wrappers hold in their place.
pub(super) fn look_through(
    items: Vec<Item>,
    download: &Path,
    clues: Clues,
) -> Result<Vec<Item>, InputError> {
    let mut settled = items.clone();
    let mut level = items;
    // The loose files that lie beside each wrapper.
    let mut beside = Vec::new();
    for _ in 0..MAX_DEPTH {
        let Some(only) = only_candidate(&level, clues) else { break };
        let only = level.remove(only);
        let Some(inner) = contents(&only, clues) else { break };
        beside.append(&mut level);
        match role(&only, &inner, download, clues) {
            Role::Student => break,
            Role::Wrapper => settled = [&inner[..], &beside].concat(),
            Role::Nested => {}
            // The layout says that the students are at the top.
            Role::Unclear if clues.layout.is_some() => break,
            Role::Unclear => return Err(unclear(&only, download)),
        }
        level = inner;
    }
    Ok(settled)
}

/// The place of the only folder or zip, unless a course site has named anything here.
fn only_candidate(items: &[Item], clues: Clues) -> Option<usize> {
    let mut candidates = (0..items.len()).filter(|&place| items[place].can_be_student());
    let only = candidates.next()?;
    if candidates.next().is_some() {
        return None;
    }
    let name = items[only].name();
    let is_site_name = MoodleName::parse(&name).is_some() || canvas::is_upload(&items[only]);
    if is_site_name || has_site_layout(items, clues) { None } else { Some(only) }
}

fn has_site_layout(items: &[Item], clues: Clues) -> bool {
    Layout::of(items, clues) != Ok(Layout::Plain)
}

fn contents(item: &Item, clues: Clues) -> Option<Vec<Item>> {
    let entries = match &item.entries[..] {
        [whole] if whole.below_top().as_os_str().is_empty() => whole.open(clues.wanted).ok()?,
        within => {
            let lifted = |entry: &Entry| Entry { path: entry.below_top().into(), ..entry.clone() };
            within.iter().map(lifted).collect()
        }
    };
    Some(Item::all(entries))
}

fn role(only: &Item, inner: &[Item], download: &Path, clues: Clues) -> Role {
    let candidates: Vec<&Item> = inner.iter().filter(|item| item.can_be_student()).collect();
    if have_same_answer(&candidates, clues.wanted) {
        return Role::Wrapper;
    }
    if inner.iter().any(|item| is_part_of_answer(item, clues.wanted)) {
        return Role::Student;
    }
    if has_site_layout(inner, clues) {
        return Role::Wrapper;
    }
    let is_namesake = download.file_stem() == Some(only.top());
    match candidates.len() {
        0 => Role::Student,
        _ if is_namesake => Role::Wrapper,
        1 => Role::Nested,
        // Nobody zips a class of one.
        _ if download.is_file() => Role::Wrapper,
        _ => Role::Unclear,
    }
}

/// Whether two of the `candidates` hold a file of the same wanted name.
fn have_same_answer(candidates: &[&Item], wanted: &[&Path]) -> bool {
    let mut seen = HashSet::new();
    for candidate in candidates {
        let hand_in = HandIn::of_entries(&candidate.entries, wanted);
        for (place, name) in wanted.iter().enumerate() {
            if hand_in.has(name) && !seen.insert(place) {
                return true;
            }
        }
    }
    false
}

/// Whether `item` is a wanted file, or the folder with which a wanted path begins.
fn is_part_of_answer(item: &Item, wanted: &[&Path]) -> bool {
    let first_parts: Vec<&Path> =
        wanted.iter().filter_map(|path| path.iter().next()).map(Path::new).collect();
    is_wanted(&item.name(), &first_parts)
}

fn unclear(only: &Item, download: &Path) -> InputError {
    let name = only.name();
    let cause =
        format!("it can be read in two ways: `{name}` may be one student, or the whole class");
    InputError::new(cause).with_hint(format!(
        "for the class, grade {}; for one student, give --layout plain",
        download.join(name).display()
    ))
}
