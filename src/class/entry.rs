//! The files and folders of a download, on disk or in a zip, listed without being read.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use crate::limits::STUDENT_BYTES;
use crate::text::is_archive_litter;

pub(super) trait ArchiveBytes: Read + Seek + Send {}

impl<T: Read + Seek + Send> ArchiveBytes for T {}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) path: PathBuf,
    /// The name that the file had before a course site numbered it as a resubmission.
    pub(super) first_name: Option<String>,
    pub(super) content: Content,
}

#[derive(Clone)]
pub(super) enum Content {
    File(PathBuf),
    /// A zip's folder has no place on disk, and its files are entries of their own.
    Folder(Option<PathBuf>),
    Zipped(Arc<Mutex<ZipArchive<Box<dyn ArchiveBytes>>>>, usize),
    /// A link could lead to somebody else's files, and a pipe could hold everybody up.
    Irregular,
}

impl Entry {
    /// The grader has put it there, so a link is followed.
    pub(super) fn on_disk(path: PathBuf, place: PathBuf) -> Self {
        let kind = place.metadata().map(|entry| entry.file_type());
        Self::of_kind(path, place, kind.ok())
    }

    fn of_kind(path: PathBuf, place: PathBuf, kind: Option<fs::FileType>) -> Self {
        let content = match kind {
            Some(kind) if kind.is_dir() => Content::Folder(Some(place)),
            Some(kind) if kind.is_file() => Content::File(place),
            _ => Content::Irregular,
        };
        Self { path, first_name: None, content }
    }

    pub(super) fn top(&self) -> &OsStr {
        self.path.iter().next().unwrap_or_default()
    }

    pub(super) fn below_top(&self) -> &Path {
        self.path.strip_prefix(self.top()).unwrap_or(&self.path)
    }

    /// Whether its [`top`](Self::top) is a folder.
    pub(super) fn is_in_folder(&self) -> bool {
        matches!(self.content, Content::Folder(_)) || self.path.iter().nth(1).is_some()
    }

    /// Its bytes, which are taken off the `allowance` even if they cannot all be read.
    pub(super) fn read(&self, allowance: &mut u64) -> Result<Vec<u8>, String> {
        let (mut bytes, most) = (Vec::new(), *allowance);
        let mut take = |reader: &mut dyn Read| reader.take(most + 1).read_to_end(&mut bytes);
        let outcome = match &self.content {
            Content::File(place) => File::open(place).and_then(|mut file| take(&mut file)),
            Content::Zipped(archive, index) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                archive
                    .by_index(*index)
                    .map_err(io::Error::other)
                    .and_then(|mut file| take(&mut file))
            }
            Content::Folder(_) | Content::Irregular => {
                Err(io::Error::other("it is not a regular file"))
            }
        };
        *allowance = most.saturating_sub(bytes.len() as u64);
        match outcome {
            Ok(_) if bytes.len() as u64 > most => {
                Err(format!("it unpacks past the limit of {} MiB", STUDENT_BYTES >> 20))
            }
            outcome => outcome.map(|_| bytes).map_err(|error| error.to_string()),
        }
    }
}

pub(super) fn why_not_open(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such folder or zip".into(),
        _ => format!("cannot open it: {error}"),
    }
}

/// What a folder holds at its top, or all that a zip holds, in the order of their names.
pub(super) fn of_download(download: &Path) -> Result<Vec<Entry>, String> {
    if !download.is_dir() {
        let file = File::open(download).map_err(|error| why_not_open(&error))?;
        return of_zip(Box::new(BufReader::new(file)), Path::new(""));
    }
    let entries = of_folder(download, Path::new(""))?;
    Ok(entries
        .into_iter()
        .map(|entry| Entry::on_disk(entry.path.clone(), download.join(entry.path)))
        .collect())
}

/// What the folder at `place` holds at its top. Links are not followed.
pub(super) fn of_folder(place: &Path, path: &Path) -> Result<Vec<Entry>, String> {
    let listed = place.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let listed = listed.map_err(|error| format!("the folder cannot be listed: {error}"))?;
    let shown = listed.iter().filter(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    let mut entries = Vec::from_iter(shown.map(|entry| {
        Entry::of_kind(path.join(entry.file_name()), entry.path(), entry.file_type().ok())
    }));
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

/// Every entry of a zip whose own name is `path`. None has a name that leads out of it.
pub(super) fn of_zip(bytes: Box<dyn ArchiveBytes>, path: &Path) -> Result<Vec<Entry>, String> {
    let damaged =
        |error: zip::result::ZipError| format!("it is no zip, or is damaged or cut short: {error}");
    let archive = ZipArchive::new(bytes).map_err(damaged)?;
    let (listing, archive) = (archive.metadata(), Arc::new(Mutex::new(archive)));
    let mut entries = Vec::new();
    for index in 0..listing.len() {
        let listed = listing.entry(index).map_err(damaged)?;
        let name = listed.name().map_err(damaged)?;
        // Some Windows programs write backslashes.
        let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let inner = PathBuf::from_iter(parts.clone());
        let stays_inside = inner.components().all(|part| matches!(part, Component::Normal(_)));
        if stays_inside && inner.file_name().is_some() && !parts.into_iter().any(is_hidden) {
            let content = match name.ends_with(['/', '\\']) {
                true => Content::Folder(None),
                false if listed.is_symlink() => Content::Irregular,
                false => Content::Zipped(archive.clone(), index),
            };
            entries.push(Entry { path: path.join(inner), first_name: None, content });
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || is_archive_litter(name)
}
