//! The files and folders of a download, on disk or in a zip, listed without being read.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::names::composed;
use super::zip_names;
use crate::support::limits::STUDENT_BYTES;
use crate::support::text::is_archive_litter;

pub(super) trait ArchiveBytes: Read + Seek + Send {}

impl<T: Read + Seek + Send> ArchiveBytes for T {}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) path: PathBuf,
    /// The names that the file may have had before a course site numbered it, the latest first.
    pub(super) earlier_names: Vec<String>,
    /// The version of the upload that it is, or that holds it.
    pub(super) version: Option<Version>,
    pub(super) content: Content,
}

/// One of a student's uploads under the same name.
#[derive(Clone)]
pub(super) struct Version {
    pub(super) series: String,
    /// A later upload has a higher one.
    pub(super) number: u128,
}

#[derive(Clone)]
pub(super) enum Content {
    File(PathBuf),
    /// A zip's folder has no place on disk, and its files are entries of their own.
    Folder(Option<PathBuf>),
    Zipped {
        archive: Arc<Mutex<ZipArchive<Box<dyn ArchiveBytes>>>>,
        index: usize,
    },
    /// A link could lead to somebody else's files, and a pipe could hold everybody up.
    Irregular,
}

/// The bytes that may still be read of one student's files, so that no zip can fill the memory.
pub(super) struct Allowance {
    bytes: u64,
}

impl Allowance {
    pub(super) fn full() -> Self {
        Self { bytes: STUDENT_BYTES }
    }
}

impl Entry {
    fn new(path: PathBuf, content: Content) -> Self {
        Self { path, earlier_names: Vec::new(), version: None, content }
    }

    /// The file or folder at `place`. The grader has put it there, so a link is followed.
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
        Self::new(path, content)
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

    /// What it holds, if it is a folder on disk or a zip, as if that were the download.
    pub(super) fn open(&self, wanted: &[&Path]) -> Result<Vec<Self>, String> {
        match &self.content {
            Content::Folder(Some(place)) | Content::File(place) => of_download(place, wanted),
            _ => {
                let bytes = self.read(&mut Allowance::full())?;
                of_zip(Box::new(Cursor::new(bytes)), Path::new(""), wanted)
            }
        }
    }

    /// Whether `other` comes from a later upload of the same name.
    pub(super) fn is_replaced_by(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (&self.version, &other.version) else { return false };
        own.series == other.series && own.number < other.number
    }

    /// Its bytes, which are taken off the `allowance` even if they cannot all be read.
    pub(super) fn read(&self, allowance: &mut Allowance) -> Result<Vec<u8>, String> {
        let most = allowance.bytes;
        let mut bytes = Vec::new();
        let outcome = self.read_into(&mut bytes, most + 1);
        allowance.bytes = most.saturating_sub(bytes.len() as u64);
        outcome.map_err(|error| error.to_string())?;
        if bytes.len() as u64 > most {
            return Err(format!("it unpacks past the limit of {} MiB", STUDENT_BYTES >> 20));
        }
        Ok(bytes)
    }

    fn read_into(&self, bytes: &mut Vec<u8>, most: u64) -> io::Result<usize> {
        match &self.content {
            Content::File(place) => File::open(place)?.take(most).read_to_end(bytes),
            Content::Zipped { archive, index } => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                let file = archive.by_index(*index).map_err(io::Error::other)?;
                file.take(most).read_to_end(bytes)
            }
            Content::Folder(_) | Content::Irregular => {
                Err(io::Error::other("it is not a regular file"))
            }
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
pub(super) fn of_download(download: &Path, wanted: &[&Path]) -> Result<Vec<Entry>, String> {
    if download.is_dir() {
        return list(download, |name, entry| Entry::on_disk(name, entry.path()));
    }
    let file = File::open(download).map_err(|error| why_not_open(&error))?;
    of_zip(Box::new(BufReader::new(file)), Path::new(""), wanted)
}

/// What the folder at `place` holds at its top. Links are not followed.
pub(super) fn of_folder(place: &Path, path: &Path) -> Result<Vec<Entry>, String> {
    list(place, |name, entry| Entry::of_kind(path.join(name), entry.path(), entry.file_type().ok()))
}

fn list(
    folder: &Path,
    to_entry: impl Fn(PathBuf, &fs::DirEntry) -> Entry,
) -> Result<Vec<Entry>, String> {
    let cannot_list = |error| format!("the folder cannot be listed: {error}");
    let mut entries = Vec::new();
    for entry in folder.read_dir().map_err(cannot_list)? {
        let entry = entry.map_err(cannot_list)?;
        match entry.file_name().into_string() {
            Ok(name) if is_archive_litter(&name) => {}
            Ok(name) => entries.push(to_entry(composed(&name).into(), &entry)),
            Err(name) => entries.push(to_entry(name.into(), &entry)),
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

/// Every entry of a zip whose own name is `path`. None has a name that leads out of it.
pub(super) fn of_zip(
    bytes: Box<dyn ArchiveBytes>,
    path: &Path,
    wanted: &[&Path],
) -> Result<Vec<Entry>, String> {
    let damaged =
        |error: zip::result::ZipError| format!("it is no zip, or is damaged or cut short: {error}");
    let archive = ZipArchive::new(bytes).map_err(damaged)?;
    let listing = archive.metadata();
    let archive = Arc::new(Mutex::new(archive));
    let files = (0..listing.len()).map(|index| listing.entry(index));
    let files = files.collect::<Result<Vec<_>, _>>().map_err(damaged)?;
    let raw_names: Vec<&[u8]> = files.iter().map(|file| file.name_raw()).collect();
    let code_page = zip_names::code_page(&raw_names, wanted);
    let mut entries = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let is_utf_8 = str::from_utf8(file.name_raw()).is_ok();
        let name = match code_page {
            Some(code_page) if !is_utf_8 => zip_names::decode(file.name_raw(), code_page),
            _ => file.name().map_err(damaged)?,
        };
        let content = if file.is_symlink() {
            Content::Irregular
        } else {
            Content::Zipped { archive: archive.clone(), index }
        };
        if let Some(entry) = zipped_entry(path, &composed(&name), content) {
            entries.push(entry);
        }
    }
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

/// The entry for what the zip at `path` calls `name`. Litter leaves only the folder that it is in.
fn zipped_entry(path: &Path, name: &str, content: Content) -> Option<Entry> {
    // Some Windows programs write backslashes.
    const SEPARATORS: [char; 2] = ['/', '\\'];
    let mut parts = name.split(SEPARATORS).filter(|part| !["", "."].contains(part));
    let inner = PathBuf::from_iter(parts.clone().take_while(|part| !is_archive_litter(part)));
    if !inner.components().all(|part| matches!(part, Component::Normal(_))) {
        // It is never read, but it is accounted for, under a name that only looks like its own.
        let harmless = name.replace(SEPARATORS, "\u{2215}").replace(':', "_") + " (refused)";
        return Some(Entry::new(path.join(harmless), Content::Irregular));
    }
    inner.file_name()?;
    let is_folder = name.ends_with(SEPARATORS) || parts.any(is_archive_litter);
    Some(Entry::new(path.join(inner), if is_folder { Content::Folder(None) } else { content }))
}
