//! From a path to bytes: a plain file, a compressed one, or standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::panic;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use super::{InputError, list};

/// The name that stands for standard input.
pub(crate) const STANDARD_INPUT: &str = "-";
/// Files of an archive that a message names.
const LISTED_FILES: usize = 3;
/// How far back a zstd may refer, as a power of two: the most that `zstd --long` can ask for.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

#[derive(Clone, Copy)]
enum Packing {
    Gzip,
    Zstd,
    Zip,
}

impl Packing {
    /// What the extension of a file's `name` says.
    fn of(name: &str) -> Option<Self> {
        if ends_in(name, "gz") {
            Some(Self::Gzip)
        } else if ends_in(name, "zst") {
            Some(Self::Zstd)
        } else if ends_in(name, "zip") {
            Some(Self::Zip)
        } else {
            None
        }
    }
}

/// What a packed file holds.
struct Content {
    /// Its own name, if the archive has one that counts.
    name: Option<String>,
    bytes: Box<dyn Read + Send>,
}

/// The unpacked bytes of a file.
pub(super) struct OpenFile {
    /// Its path, and after it the name inside an archive if the path does not tell that.
    pub(super) name: String,
    pub(super) bytes: Box<dyn Read + Send>,
}

/// Opens a file for reading, with a plain message for the usual mistakes.
pub(super) fn open(path: &Path) -> Result<OpenFile, InputError> {
    let name = path.display().to_string();
    let opened = if name == STANDARD_INPUT { standard_input() } else { unpacked(path, &name) };
    opened.map_err(|error| error.in_file(name))
}

/// The name under which the file at `path` is read, whose extension tells its game.
pub(crate) fn name_when_open(path: &Path) -> String {
    let name = path.display().to_string();
    let is_packed = Packing::of(&name).is_some() && path.is_file();
    if is_packed && let Ok(file) = open(path) {
        return file.name;
    }
    name
}

/// `name` without its folder, and without the extension of an archive.
pub(crate) fn unpacked_file_name(name: &str) -> &str {
    let path = Path::new(name);
    let part = if Packing::of(name).is_some() { path.file_stem() } else { path.file_name() };
    part.and_then(|part| part.to_str()).unwrap_or_default()
}

/// Whether the unpacked file of this `name` ends in `.extension`, in either letter case.
pub(crate) fn has_extension(name: &str, extension: &str) -> bool {
    ends_in(unpacked_file_name(name), extension)
}

/// Whether a part of a path in an archive is something that a file manager has added.
pub(crate) fn is_archive_litter(part: &str) -> bool {
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"].contains(&part) || part.starts_with("._")
}

pub(crate) fn ends_in(name: &str, extension: &str) -> bool {
    Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn standard_input() -> Result<OpenFile, InputError> {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    if IS_TAKEN.swap(true, Ordering::Relaxed) {
        return Err(InputError::new("standard input can stand for only one file, and only once"));
    }
    Ok(OpenFile { name: STANDARD_INPUT.into(), bytes: Box::new(io::stdin()) })
}

fn unpacked(path: &Path, name: &str) -> Result<OpenFile, InputError> {
    if path.is_dir() {
        let error = InputError::new("this is a folder, not a file");
        return Err(error.with_hint("name a file inside it"));
    }
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => InputError::new("no such file"),
        _ => InputError::new(format!("cannot open the file: {error}")),
    })?;
    let content = match Packing::of(name) {
        None => return Ok(OpenFile { name: name.into(), bytes: Box::new(file) }),
        Some(Packing::Gzip) => gzip_content(file, name),
        Some(Packing::Zstd) => zstd_content(file).map_err(damaged)?,
        Some(Packing::Zip) => zip_content(file)?,
    };
    let name = match content.name {
        Some(inner) if inner != unpacked_file_name(name) => format!("{name}/{inner}"),
        _ => name.into(),
    };
    Ok(OpenFile { name, bytes: Box::new(Unpacking(content.bytes)) })
}

fn gzip_content(file: File, path: &str) -> Content {
    let member = GzDecoder::new(BufReader::new(file));
    // The stored name outlives a renaming, so it counts only where the path tells nothing.
    let has_extension = unpacked_file_name(path).contains('.');
    let name = match member.header().and_then(|header| header.filename()) {
        Some(stored) if !has_extension => Some(String::from_utf8_lossy(stored).into_owned()),
        _ => None,
    };
    Content { name, bytes: Box::new(GzipMembers(Some(member))) }
}

fn zstd_content(file: File) -> io::Result<Content> {
    let mut bytes = zstd::Decoder::new(file)?;
    bytes.window_log_max(ZSTD_WINDOW_LOG)?;
    Ok(Content { name: None, bytes: Box::new(bytes) })
}

/// The only file of a zip archive.
fn zip_content(file: File) -> Result<Content, InputError> {
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let mut names = Vec::new();
    let mut index = 0;
    for (place, name) in archive.file_names().enumerate() {
        // Some programs on Windows write its own separator into the names.
        let name = name.map_err(damaged)?.replace('\\', "/");
        if !name.ends_with('/') && !name.split('/').any(is_archive_litter) {
            names.push(name);
            index = place;
        }
    }
    if names.len() != 1 {
        return Err(not_one_file(&names));
    }
    let (bytes, mut writer) = io::pipe().map_err(damaged)?;
    let unpack = move || io::copy(&mut archive.by_index(index)?, &mut writer);
    let unpacker = thread::Builder::new().spawn(unpack).map_err(damaged)?;
    Ok(Content { name: names.pop(), bytes: Box::new(ZipEntry { bytes, unpacker: Some(unpacker) }) })
}

fn not_one_file(names: &[String]) -> InputError {
    if names.is_empty() {
        return InputError::new("the archive holds no file");
    }
    let mut listed: Vec<&str> = names.iter().take(LISTED_FILES).map(String::as_str).collect();
    if names.len() > LISTED_FILES {
        listed.push("more");
    }
    let cause =
        format!("the archive holds {} files, not one: {}", names.len(), list(listed, "and"));
    InputError::new(cause).with_hint("unpack it, and name the file that you want")
}

fn damaged(cause: impl Display) -> InputError {
    InputError::new(format!(
        "the archive cannot be unpacked, and may be damaged or cut short: {cause}"
    ))
}

/// Says of every failure that it is the archive's.
struct Unpacking(Box<dyn Read + Send>);

impl Read for Unpacking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            _ => io::Error::other(damaged(error)),
        })
    }
}

/// The members of a gzip, one after another. flate2's own reader of these refuses the zeros with
/// which tapes and `dd` fill the last block.
struct GzipMembers(Option<GzDecoder<BufReader<File>>>);

impl Read for GzipMembers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let has_more = skip_zeros(member.get_mut())?;
            if let Some(ended) = self.0.take()
                && has_more
            {
                self.0 = Some(GzDecoder::new(ended.into_inner()));
            }
        }
        Ok(0)
    }
}

/// Skips any zeros, and says whether anything follows.
fn skip_zeros(file: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = file.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => file.consume(zeros),
        }
    }
}

/// The file in a zip archive. Its reader borrows the archive, so a thread owns both.
struct ZipEntry {
    bytes: PipeReader,
    unpacker: Option<JoinHandle<io::Result<u64>>>,
}

impl Read for ZipEntry {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let is_at_end = count == 0 && !buffer.is_empty();
        if is_at_end && let Some(unpacker) = self.unpacker.take() {
            unpacker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
        }
        Ok(count)
    }
}
