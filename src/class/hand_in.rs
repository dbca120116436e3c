//! One student's files, and finding those that a task names.

use std::fmt::{self, Display};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::entry::{self, Content, Entry};
use super::names::stands_for;
use super::{Student, is_archive};
use crate::limits::{STUDENT_ARCHIVE_DEPTH, STUDENT_BYTES, STUDENT_FILES};
use crate::text::{Source, ends_in, list};

/// The files that a message names.
const LISTED_FILES: usize = 8;

/// Why a task could not look at a student's answer.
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
    let more = (names.len() > LISTED_FILES).then(|| format!("{} more", names.len() - LISTED_FILES));
    list(names.iter().take(LISTED_FILES).cloned().chain(more), conjunction)
}

/// Every file of one student, at any depth.
pub(crate) struct HandIn<'a> {
    files: Vec<Entry>,
    /// The archives and folders that could not be looked into, each with the cause.
    faults: Vec<String>,
    /// All the names that the assignment asks for.
    wanted: &'a [&'a Path],
}

/// A file that a task names.
pub(crate) struct FoundFile<'a> {
    pub(crate) wanted: &'a Path,
    entry: &'a Entry,
}

impl<'a> HandIn<'a> {
    pub(crate) fn open(student: &Student, wanted: &'a [&'a Path]) -> Self {
        let mut hand_in = Self { files: Vec::new(), faults: Vec::new(), wanted };
        let (mut allowance, mut seen) = (STUDENT_BYTES, 0);
        let mut pending =
            Vec::from_iter(student.entries.iter().rev().map(|entry| (entry.clone(), 0)));
        while let Some((entry, depth)) = pending.pop() {
            let name = shown(&entry.path);
            let is_asked_for = || wanted.iter().any(|wanted| matches(&entry, wanted));
            let (inner, depth) = match &entry.content {
                Content::Folder(None) => continue,
                Content::Folder(Some(place)) => (entry::of_folder(place, &entry.path), depth),
                _ if !is_archive(&name) || is_asked_for() => {
                    hand_in.files.push(entry);
                    continue;
                }
                _ if !ends_in(&name, "zip") => {
                    (Err("the only archives that are opened are zips".into()), depth)
                }
                _ if depth == STUDENT_ARCHIVE_DEPTH => {
                    (Err(format!("it lies within {depth} other zips")), depth)
                }
                _ => (
                    entry
                        .read(&mut allowance)
                        .and_then(|bytes| entry::of_zip(Box::new(Cursor::new(bytes)), &entry.path)),
                    depth + 1,
                ),
            };
            match inner {
                Ok(inner) if seen + inner.len() > STUDENT_FILES => hand_in
                    .faults
                    .push(format!("{name}: it is past the limit of {STUDENT_FILES} files")),
                Ok(inner) => {
                    seen += inner.len();
                    pending.extend(inner.into_iter().rev().map(|entry| (entry, depth)));
                }
                Err(cause) => hand_in.faults.push(format!("{name}: {cause}")),
            }
        }
        hand_in
    }

    /// The names of its first few files, unless it has none.
    pub(crate) fn listing(&self) -> Option<String> {
        let names = Vec::from_iter(self.files.iter().map(|file| shown(&file.path)));
        (!names.is_empty()).then(|| some_of(&names, "and"))
    }

    /// The one file for each of `names`.
    pub(crate) fn find<'b>(
        &'b self,
        names: &'b [PathBuf],
    ) -> Result<Vec<FoundFile<'b>>, FileProblem> {
        let (mut found, mut missing) = (Vec::new(), Vec::new());
        for wanted in names {
            // `two/a.txt` is no candidate for `a.txt` if the assignment asks for both.
            let longer =
                self.wanted.iter().filter(|other| other.iter().count() > wanted.iter().count());
            let is_candidate = |file: &&Entry| {
                matches(file, wanted) && !longer.clone().any(|other| matches(file, other))
            };
            match Vec::from_iter(self.files.iter().filter(is_candidate))[..] {
                [] => missing.push(shown(wanted)),
                [entry] => found.push(FoundFile { wanted, entry }),
                ref several => {
                    let candidates = several.iter().map(|file| shown(&file.path)).collect();
                    return Err(FileProblem::Ambiguous { wanted: shown(wanted), candidates });
                }
            }
        }
        match self.faults.first() {
            _ if missing.is_empty() => Ok(found),
            Some(fault) => Err(FileProblem::Unreadable(fault.clone())),
            None => Err(FileProblem::Missing(missing)),
        }
    }

    /// Writes a program's `files` into `scratch` under their wanted names, with all that lies beside
    /// and below the first of them.
    pub(crate) fn unpack(&self, files: &[FoundFile], scratch: &Path) -> Result<(), FileProblem> {
        let home = files
            .first()
            .and_then(|main| main.entry.path.ancestors().nth(main.wanted.iter().count()));
        let regular = self.files.iter().filter(|file| !matches!(file.content, Content::Irregular));
        let beside = regular
            .filter_map(|file| Some((file.name().strip_prefix(home?).ok()?.to_owned(), file)));
        let mut allowance = STUDENT_BYTES;
        for (path, file) in beside.chain(files.iter().map(|file| (file.wanted.into(), file.entry)))
        {
            let written = file.read(&mut allowance).and_then(|bytes| {
                write_program(&scratch.join(path), &bytes).map_err(|error| error.to_string())
            });
            written.map_err(|cause| file.unreadable(&cause))?;
        }
        Ok(())
    }
}

impl FoundFile<'_> {
    /// Where it lies among the student's files.
    pub(crate) fn name(&self) -> String {
        shown(&self.entry.path)
    }

    pub(crate) fn read(&self) -> Result<Source, FileProblem> {
        let bytes = self
            .entry
            .read(&mut { STUDENT_BYTES })
            .map_err(|cause| self.entry.unreadable(&cause))?;
        Source::from_reader(self.name(), &bytes[..])
            .map_err(|error| FileProblem::Unreadable(error.summary()))
    }
}

impl Entry {
    /// Its path, without the number of a resubmission.
    fn name(&self) -> &Path {
        self.first_name.as_ref().map_or(&self.path, Path::new)
    }

    fn unreadable(&self, cause: &str) -> FileProblem {
        FileProblem::Unreadable(format!("{}: {cause}", shown(&self.path)))
    }
}

/// Whether the path of `file` ends as `wanted` does.
fn matches(file: &Entry, wanted: &Path) -> bool {
    let mut parts = file.name().iter().rev();
    wanted.iter().rev().all(|wanted| {
        parts
            .next()
            .is_some_and(|part| stands_for(&part.to_string_lossy(), &wanted.to_string_lossy()))
    })
}

fn shown(path: &Path) -> String {
    match Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/") {
        name if name.is_empty() => "the submission".into(),
        name => name,
    }
}

/// Archives and course sites drop the permission to run a file, so every one gets it.
fn write_program(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}
