//! A class's submissions, as a course site delivers them. `docs/grading.md` describes the layouts.

mod entry;
mod hand_in;
pub(crate) mod names;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub(crate) use hand_in::{FileProblem, FoundFile, HandIn};

use self::entry::{Content, Entry};
use self::names::{CanvasName, MoodleName};
use crate::text::{InputError, ends_in};

/// Archives that we do not open. A student who sends one must still get a row.
const OTHER_ARCHIVES: [&str; 8] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zst"];

/// The students of a download, by name.
pub(crate) struct Class {
    pub(crate) students: Vec<Student>,
    /// The files that belong to nobody.
    pub(crate) strays: Vec<String>,
}

pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) is_late: bool,
    /// Each with the name under which feedback shows it.
    entries: Vec<Entry>,
}

/// What tells students apart. Their names may not: two can be alike, or not be text at all.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum StudentKey {
    Id(String),
    Folder(OsString),
}

impl Class {
    /// `wanted` are the names that the assignment asks for, which are never taken for resubmissions.
    pub(crate) fn read(download: &Path, wanted: &[&Path]) -> Result<Self, InputError> {
        let refuse = |cause: String| InputError::new(cause).in_file(download.display().to_string());
        let entries = without_wrapper(entry::of_download(download).map_err(refuse)?, download)
            .map_err(refuse)?;
        let is_canvas = is_canvas(&entries);
        let (mut students, mut strays) = (BTreeMap::new(), Vec::new());
        let mut uploads: BTreeMap<String, Vec<(CanvasName, Entry)>> = BTreeMap::new();
        for entry in entries {
            let top = entry.top().to_string_lossy().into_owned();
            let (key, name, id, path) =
                if let Some(MoodleName { student, id, file }) = MoodleName::parse(&top) {
                    (
                        StudentKey::Id(id.clone()),
                        student,
                        Some(id),
                        Path::new(&file).join(entry.below_top()),
                    )
                } else if let Some(upload) =
                    CanvasName::parse(&top).filter(|_| is_canvas && !entry.is_in_folder())
                {
                    uploads.entry(upload.id.clone()).or_default().push((upload, entry));
                    continue;
                } else if entry.is_in_folder() {
                    (StudentKey::Folder(entry.top().into()), top, None, entry.below_top().into())
                } else if is_archive(&top) {
                    let stem = entry.path.file_stem().unwrap_or_default();
                    (
                        StudentKey::Folder(stem.into()),
                        stem.to_string_lossy().into(),
                        None,
                        entry.path.clone(),
                    )
                } else {
                    strays.push(top);
                    continue;
                };
            let student = students.entry(key).or_insert_with(|| Student {
                name,
                id,
                is_late: false,
                entries: Vec::new(),
            });
            student.entries.push(Entry { path, ..entry });
        }
        let mut students = Vec::from_iter(students.into_values());
        students.extend(uploads.into_values().map(|uploads| Student::of_canvas(uploads, wanted)));
        students.sort_by(|a, b| (&a.name, &a.id).cmp(&(&b.name, &b.id)));
        if students.is_empty() {
            let hint = "expected a folder or a zip for each student, or a download of Moodle or Canvas; --gradescope grades one student's files";
            return Err(refuse("there is no submission in it".into()).with_hint(hint));
        }
        Ok(Self { students, strays })
    }

    /// The one student whose folder or zip is `submission`.
    pub(crate) fn of_one(submission: &Path) -> Result<Self, InputError> {
        let name = submission.file_name().unwrap_or_default();
        let path = if submission.is_dir() { PathBuf::new() } else { name.into() };
        submission.metadata().map_err(|error| {
            InputError::new(entry::why_not_open(&error)).in_file(submission.display().to_string())
        })?;
        let entries = vec![Entry::on_disk(path, submission.into())];
        let student =
            Student { name: name.to_string_lossy().into(), id: None, is_late: false, entries };
        Ok(Self { students: vec![student], strays: Vec::new() })
    }
}

impl Student {
    fn of_canvas(mut uploads: Vec<(CanvasName, Entry)>, wanted: &[&Path]) -> Self {
        uploads.sort_by_key(|(upload, _)| std::cmp::Reverse(upload.file_id));
        let newest = &uploads[0].0;
        let mut student = Self {
            name: newest.student.clone(),
            id: Some(newest.id.clone()),
            is_late: false,
            entries: Vec::new(),
        };
        let mut kept: Vec<CanvasName> = Vec::new();
        for (upload, entry) in uploads {
            if !kept.iter().any(|newer| newer.replaces(&upload, wanted)) {
                student.is_late |= upload.is_late;
                student.entries.push(Entry {
                    path: upload.original.clone().into(),
                    first_name: upload.first_name(wanted),
                    ..entry
                });
                kept.push(upload);
            }
        }
        student
    }
}

fn is_archive(name: &str) -> bool {
    ends_in(name, "zip") || OTHER_ARCHIVES.iter().any(|extension| ends_in(name, extension))
}

/// One student's zip may be named like an upload by chance, but not half of the class's.
fn is_canvas(entries: &[Entry]) -> bool {
    let is_upload = |entry: &&Entry| {
        !entry.is_in_folder() && CanvasName::parse(&entry.top().to_string_lossy()).is_some()
    };
    let owned = entries.iter().filter(|entry| {
        is_upload(entry) || entry.is_in_folder() || is_archive(&entry.top().to_string_lossy())
    });
    let mut tops = Vec::from_iter(owned.map(|entry| (entry.top(), is_upload(&entry))));
    tops.dedup();
    2 * tops.iter().filter(|(_, is_upload)| *is_upload).count() >= tops.len().max(1)
}

/// A download may hold one folder around all its students. That is told from a class of one by what it holds.
fn without_wrapper(entries: Vec<Entry>, download: &Path) -> Result<Vec<Entry>, String> {
    let Some(first) = entries.first() else { return Ok(entries) };
    let top = first.top().to_string_lossy();
    if MoodleName::parse(&top).is_some()
        || !entries.iter().all(|entry| entry.is_in_folder() && entry.top() == first.top())
    {
        return Ok(entries);
    }
    let inner = match &first.content {
        Content::Folder(Some(folder)) => entry::of_download(folder)?,
        _ => {
            let below = entries
                .iter()
                .map(|entry| Entry { path: entry.below_top().into(), ..entry.clone() });
            below.filter(|entry| !entry.top().is_empty()).collect()
        }
    };
    let is_moodle =
        inner.iter().any(|entry| MoodleName::parse(&entry.top().to_string_lossy()).is_some());
    let mut owners = inner
        .iter()
        .filter(|entry| entry.is_in_folder() || is_archive(&entry.top().to_string_lossy()))
        .map(Entry::top);
    let is_zipped_class = download.is_file()
        && owners.next().is_some_and(|one| {
            download.file_stem() == Some(first.top()) || owners.any(|other| other != one)
        });
    Ok(if is_moodle || is_canvas(&inner) || is_zipped_class { inner } else { entries })
}
