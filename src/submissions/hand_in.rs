//! One student's files, and finding those that are asked for.

mod unpack;

use std::fmt::{self, Display};
use std::io::Cursor;
use std::path::{Path, PathBuf};

pub(crate) use self::unpack::UnpackError;
use super::Student;
use super::entry::{self, Allowance, Content, Entry};
use super::names::{is_archive, is_hidden, stands_for};
use crate::support::limits::{STUDENT_ARCHIVE_DEPTH, STUDENT_FILES};
use crate::support::text::{Source, ends_in, list};

/// The files that a message names.
const LISTED_FILES: usize = 8;

/// Why a file that is asked for cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FileProblem {
    /// The names that were not found.
    Missing(Vec<String>),
    Ambiguous {
        wanted: String,
        candidates: Vec<String>,
    },
    Unreadable(String),
}

impl Display for FileProblem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing(names) => write!(out, "missing {}", list(names, "and")),
            Self::Ambiguous { wanted, candidates } => {
                write!(out, "ambiguous {wanted}, which could be {}", some_of(candidates, "or"))
            }
            Self::Unreadable(cause) => write!(out, "unreadable {cause}"),
        }
    }
}

fn some_of(names: &[String], conjunction: &str) -> String {
    if names.len() <= LISTED_FILES {
        return list(names, conjunction);
    }
    let more = format!("{} more", names.len() - LISTED_FILES);
    list(names[..LISTED_FILES].iter().chain([&more]), conjunction)
}

/// Every file of one student, at any depth.
pub(crate) struct HandIn<'a> {
    files: Vec<Entry>,
    /// The archives and folders that could not be looked into, each with the cause.
    faults: Vec<String>,
    /// All the names that are asked for.
    wanted: &'a [&'a Path],
}

/// A file that is asked for.
pub(crate) struct FoundFile<'a> {
    pub(crate) wanted: &'a Path,
    entry: &'a Entry,
    /// Other files of that name, with the same bytes.
    copies: Vec<&'a Entry>,
}

/// A file or a folder that has not been looked at yet.
struct Pending {
    entry: Entry,
    /// How many zips it lies within.
    zips_around: usize,
}

impl<'a> HandIn<'a> {
    pub(crate) fn open(student: &Student, wanted: &'a [&'a Path]) -> Self {
        Self::of_entries(&student.entries, wanted)
    }

    pub(super) fn of_entries(entries: &[Entry], wanted: &'a [&'a Path]) -> Self {
        let mut hand_in = Self { files: Vec::new(), faults: Vec::new(), wanted };
        let mut allowance = Allowance::full();
        let mut seen = 0;
        let mut pending = Vec::new();
        for entry in entries.iter().rev().filter(|entry| is_visible(entry)) {
            pending.push(Pending { entry: entry.clone(), zips_around: 0 });
        }
        while let Some(Pending { entry, zips_around }) = pending.pop() {
            if hand_in.is_file(&entry) {
                hand_in.files.push(entry);
                continue;
            }
            match hand_in.contents(&entry, zips_around, &mut allowance) {
                Ok(inner) if seen + inner.len() > STUDENT_FILES => {
                    hand_in.add_fault(
                        &entry,
                        &format!("it is past the limit of {STUDENT_FILES} files"),
                    );
                }
                Ok(inner) => {
                    seen += inner.len();
                    let is_folder = matches!(entry.content, Content::Folder(_));
                    let zips_around = if is_folder { zips_around } else { zips_around + 1 };
                    pending.extend(
                        inner.into_iter().rev().map(|entry| Pending { entry, zips_around }),
                    );
                }
                Err(cause) => hand_in.add_fault(&entry, &cause),
            }
        }
        hand_in
    }

    fn add_fault(&mut self, entry: &Entry, cause: &str) {
        self.faults.push(format!("{}: {cause}", shown(&entry.path)));
    }

    /// An archive is looked into, unless it is itself asked for.
    fn is_file(&self, entry: &Entry) -> bool {
        let is_asked_for = || self.wanted.iter().any(|wanted| matches(entry, wanted));
        !matches!(entry.content, Content::Folder(_))
            && (!is_archive(&shown(&entry.path)) || is_asked_for())
    }

    /// What a folder or an archive holds.
    fn contents(
        &self,
        entry: &Entry,
        zips_around: usize,
        allowance: &mut Allowance,
    ) -> Result<Vec<Entry>, String> {
        let mut inner = match &entry.content {
            Content::Folder(None) => Vec::new(),
            Content::Folder(Some(place)) => entry::of_folder(place, &entry.path)?,
            _ if !ends_in(&shown(&entry.path), "zip") => {
                return Err("the only archives that are opened are zips".into());
            }
            _ if zips_around == STUDENT_ARCHIVE_DEPTH => {
                return Err(format!("it lies within {zips_around} other zips"));
            }
            _ => {
                let bytes = Cursor::new(entry.read(allowance)?);
                entry::of_zip(Box::new(bytes), &entry.path, self.wanted)?
            }
        };
        inner.retain(is_visible);
        for file in &mut inner {
            file.version.clone_from(&entry.version);
        }
        Ok(inner)
    }

    /// The names of its first few files, unless it has none.
    pub(crate) fn listing(&self) -> Option<String> {
        let names = Vec::from_iter(self.files.iter().map(|file| shown(&file.path)));
        (!names.is_empty()).then(|| some_of(&names, "and"))
    }

    /// Whether any of its files stands for `name`.
    pub(super) fn has(&self, name: &Path) -> bool {
        self.files.iter().any(|file| matches(file, name))
    }

    /// The one file for each of `names`.
    pub(crate) fn find<'b>(
        &'b self,
        names: &'b [PathBuf],
    ) -> Result<Vec<FoundFile<'b>>, FileProblem> {
        let mut found = Vec::new();
        let mut missing = Vec::new();
        for wanted in names {
            let mut copies = self.candidates(wanted);
            if copies.is_empty() {
                missing.push(shown(wanted));
            } else if are_identical(&copies) {
                found.push(FoundFile { wanted, entry: copies.remove(0), copies });
            } else {
                return Err(ambiguous(wanted, &copies));
            }
        }
        if missing.is_empty() {
            return Ok(found);
        }
        // What is missing may lie in an archive that could not be opened.
        match self.faults.first() {
            Some(fault) => Err(FileProblem::Unreadable(fault.clone())),
            None => Err(FileProblem::Missing(missing)),
        }
    }

    /// The files that can be meant by `wanted`, the one nearest to the top first.
    fn candidates(&self, wanted: &Path) -> Vec<&Entry> {
        // `two/a.txt` is no candidate for `a.txt` if both are asked for.
        let longer =
            self.wanted.iter().filter(|other| other.iter().count() > wanted.iter().count());
        let is_candidate = |file: &&Entry| {
            matches(file, wanted) && !longer.clone().any(|other| matches(file, other))
        };
        let all: Vec<&Entry> = self.files.iter().filter(is_candidate).collect();
        let is_latest =
            |file: &&Entry| file.version.is_none() || !all.iter().any(|it| file.is_replaced_by(it));
        let mut latest: Vec<&Entry> = all.iter().copied().filter(is_latest).collect();
        latest.sort_by_key(|file| file.path.iter().count());
        latest
    }
}

impl FoundFile<'_> {
    /// Where it lies among the student's files.
    pub(crate) fn name(&self) -> String {
        shown(&self.entry.path)
    }

    pub(crate) fn bytes(&self) -> Result<Vec<u8>, FileProblem> {
        self.entry.read(&mut Allowance::full()).map_err(|cause| unreadable(self.entry, cause))
    }

    pub(crate) fn read(&self) -> Result<Source, FileProblem> {
        Source::from_reader(self.name(), &self.bytes()?[..])
            .map_err(|error| FileProblem::Unreadable(error.summary()))
    }
}

fn is_visible(entry: &Entry) -> bool {
    !entry.path.iter().any(is_hidden)
}

/// Files that cannot all be read within the limit count as different.
fn are_identical(files: &[&Entry]) -> bool {
    let [first, others @ ..] = files else { return true };
    if others.is_empty() {
        return true;
    }
    let mut allowance = Allowance::full();
    let Ok(bytes) = first.read(&mut allowance) else { return false };
    others.iter().all(|other| other.read(&mut allowance).is_ok_and(|own| own == bytes))
}

fn ambiguous(wanted: &Path, candidates: &[&Entry]) -> FileProblem {
    let candidates = candidates.iter().map(|file| shown(&file.path)).collect();
    FileProblem::Ambiguous { wanted: shown(wanted), candidates }
}

fn unreadable(file: &Entry, cause: impl Display) -> FileProblem {
    FileProblem::Unreadable(format!("{}: {cause}", shown(&file.path)))
}

/// Whether the path of `file`, as it was first uploaded, ends as `wanted` does.
fn matches(file: &Entry, wanted: &Path) -> bool {
    let path = file.earlier_names.last().map_or(file.path.as_path(), Path::new);
    let mut parts = path.iter().rev();
    wanted.iter().rev().all(|wanted| {
        let Some(part) = parts.next() else { return false };
        stands_for(&part.to_string_lossy(), &wanted.to_string_lossy())
    })
}

/// `path` as a message names it, with `/` on any system.
fn shown(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    if parts.is_empty() { "the submission".into() } else { parts.join("/") }
}
