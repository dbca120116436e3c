//! The students in a download of Canvas, which is one flat list of everybody's uploads.

mod name;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use self::name::CanvasName;
use super::entry::{Entry, Version};
use super::item::{Item, ItemKind};
use super::names::{folded, is_hidden, is_wanted};
use super::{Clues, Student};

/// A real site's file ids are far higher. A lower number may count months, weeks or tasks.
const LEAST_LIKELY_FILE_ID: u128 = 100;

/// How much a download looks like one of Canvas.
pub(super) enum Likeness {
    None,
    /// Its names fit Canvas, and would also do as the students' own.
    Doubtful {
        example: String,
    },
    Certain {
        example: String,
    },
}

pub(super) fn is_upload(item: &Item) -> bool {
    !readings(item).is_empty()
}

fn readings(item: &Item) -> Vec<CanvasName> {
    if item.kind() == ItemKind::Folder || is_hidden(item.top()) {
        return Vec::new();
    }
    CanvasName::readings(&item.name())
}

pub(super) fn likeness(items: &[&Item], clues: Clues) -> Likeness {
    let (uploads, others): (Vec<&Item>, Vec<&Item>) = items.iter().partition(|it| is_upload(it));
    let names = read_together(&uploads, clues);
    let plain_students = others.iter().filter(|item| item.can_be_student()).count();
    // One student's zip may be named like an upload by chance, but not half of the class's.
    if uploads.len() < plain_students.max(1) || !has_one_name_for_each_id(&names) {
        return Likeness::None;
    }
    let example = uploads[0].name();
    let is_telling =
        |name: &CanvasName| name.has_canvas_word || clues.canvas_ids.contains(&name.id);
    if names.iter().any(is_telling) || !uploads.iter().all(|item| item.can_be_student()) {
        return Likeness::Certain { example };
    }
    if !has_each_file_id_once(&names) || names.iter().any(|name| name.has_padded_number) {
        return Likeness::None;
    }
    // Canvas would have numbered a student's second file of one name.
    let files = BTreeSet::from_iter(names.iter().map(|name| (&name.id, &name.original)));
    let has_likely_ids = names.iter().all(|name| name.file_id >= Some(LEAST_LIKELY_FILE_ID));
    if has_likely_ids && files.len() == names.len() {
        Likeness::Certain { example }
    } else if plain_students > 0 {
        Likeness::None
    } else {
        Likeness::Doubtful { example }
    }
}

/// Takes the uploads out of `items`.
pub(super) fn take_students(items: &mut Vec<Item>, clues: Clues) -> Vec<Student> {
    let uploads: Vec<Item> = items.extract_if(.., |item| is_upload(item)).collect();
    let names = read_together(&Vec::from_iter(&uploads), clues);
    let mut students = BTreeMap::new();
    for (upload, name) in uploads.into_iter().zip(names) {
        let key = (name.id.clone(), name.student.clone());
        let new_student = || Student::new(name.student.clone(), Some(name.id.clone()));
        let student = students.entry(key).or_insert_with(new_student);
        student.is_late |= name.is_late;
        student.entries.extend(upload.entries.into_iter().map(|it| as_uploaded(it, &name, clues)));
    }
    students.into_values().collect()
}

/// `entry` under the name that the student gave it, as one version of that file.
fn as_uploaded(entry: Entry, name: &CanvasName, clues: Clues) -> Entry {
    let earlier_names = name.earlier_names(clues.wanted);
    let first_name = folded(earlier_names.last().unwrap_or(&name.original));
    let series = format!("{}/{first_name}", name.question.as_deref().unwrap_or_default());
    let version = name.file_id.map(|number| Version { series, number });
    Entry { path: name.original.clone().into(), earlier_names, version, ..entry }
}

/// One reading for each of the `uploads`. The names that can be read in only one way are clear,
/// and each of the others gets the reading that lies nearest to them.
fn read_together(uploads: &[&Item], clues: Clues) -> Vec<CanvasName> {
    let mut all: Vec<Vec<CanvasName>> = uploads.iter().map(|item| readings(item)).collect();
    for readings in &mut all {
        if readings.iter().any(|reading| clues.canvas_ids.contains(&reading.id)) {
            readings.retain(|reading| clues.canvas_ids.contains(&reading.id));
        }
    }
    let clear: Vec<&CanvasName> = all.iter().filter(|it| it.len() == 1).flatten().collect();
    if clear.iter().all(|name| name.file_id.is_none()) {
        return likelier_of_two(&all, clues);
    }
    let nearest = |readings: &Vec<CanvasName>| match &readings[..] {
        [only] => Some(only.clone()),
        several => several.iter().min_by_key(|reading| distance(reading, &clear)).cloned(),
    };
    all.iter().filter_map(nearest).collect()
}

/// How far its file id lies from those of the `clear` names. A text entry has only its user id.
fn distance(reading: &CanvasName, clear: &[&CanvasName]) -> u128 {
    let number = |name: &CanvasName| match reading.file_id {
        Some(_) => name.file_id,
        None => name.id.parse().ok(),
    };
    let Some(own) = number(reading) else { return u128::MAX };
    let others = clear.iter().filter_map(|name| number(name));
    others.map(|other| other.abs_diff(own)).min().unwrap_or(u128::MAX)
}

/// Where no name is clear, all are split at their first numbers, or all at their last.
fn likelier_of_two(all: &[Vec<CanvasName>], clues: Clues) -> Vec<CanvasName> {
    let firsts: Vec<CanvasName> = all.iter().filter_map(|it| it.first()).cloned().collect();
    let lasts: Vec<CanvasName> = all.iter().filter_map(|it| it.last()).cloned().collect();
    if Likelihood::of(&lasts, clues) > Likelihood::of(&firsts, clues) { lasts } else { firsts }
}

/// How well one reading of all names fits. An earlier field outweighs the later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    has_sound_ids: bool,
    wanted_files: usize,
    students: usize,
}

impl Likelihood {
    fn of(names: &[CanvasName], clues: Clues) -> Self {
        Self {
            has_sound_ids: has_one_name_for_each_id(names) && has_each_file_id_once(names),
            wanted_files: names.iter().filter(|it| is_wanted(&it.original, clues.wanted)).count(),
            students: BTreeSet::from_iter(names.iter().map(|name| &name.student)).len(),
        }
    }
}

fn has_one_name_for_each_id(names: &[CanvasName]) -> bool {
    let mut students = BTreeMap::new();
    names.iter().all(|name| {
        let first = students.entry(&name.id).or_insert(&name.student);
        **first == name.student
    })
}

fn has_each_file_id_once(names: &[CanvasName]) -> bool {
    let mut seen = BTreeSet::new();
    names.iter().filter_map(|name| name.file_id).all(|id| seen.insert(id))
}
