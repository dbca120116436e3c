//! Finding the files that a command line names.
//!
//! A name is looked up as given, then under the samples' folder for its kind, and then among
//! the samples that are built into the binary.

use std::ffi::OsString;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::output::note;
use crate::erased::AnyGame;
use crate::games::Registry;
use crate::record::{GameFile, record_in};
use crate::support::text::{InputError, Lines, STANDARD_INPUT, Source, did_you_mean, list};
use crate::tournament::map_starts::MapInput;

/// One folder of samples.
pub(super) struct SampleDir {
    pub(super) folder: &'static str,
    pub(super) samples: Dir<'static>,
}

pub(super) static MAPS: SampleDir =
    SampleDir { folder: "maps", samples: include_dir!("$CARGO_MANIFEST_DIR/maps") };
pub(super) static ACTIONS: SampleDir =
    SampleDir { folder: "actions", samples: include_dir!("$CARGO_MANIFEST_DIR/actions") };
pub(super) static SCENARIOS: SampleDir =
    SampleDir { folder: "scenarios", samples: include_dir!("$CARGO_MANIFEST_DIR/scenarios") };

impl SampleDir {
    /// The path on disk that `name` stands for.
    pub(super) fn on_disk(&self, name: &Path) -> Option<PathBuf> {
        if name == Path::new(STANDARD_INPUT) {
            return Some(name.into());
        }
        let places = [name.to_owned(), Path::new(self.folder).join(name)];
        places.into_iter().find(|path| may_exist(path))
    }

    /// The built-in sample that `name` stands for, with or without its folder.
    pub(super) fn built_in(&self, name: &Path) -> Option<&'static [u8]> {
        let name = name.strip_prefix(self.folder).unwrap_or(name);
        self.samples.get_file(name).map(include_dir::File::contents)
    }

    /// The error for a name that was found nowhere, with the nearest name that exists.
    pub(super) fn missing(&self, name: &Path) -> InputError {
        let error = InputError::new("no such file").in_file(name.display().to_string());
        let known = self.names_beside(name);
        let typed = name.file_name().unwrap_or_default().to_string_lossy();
        match did_you_mean(&typed, known.iter().map(String::as_str)) {
            Some(near) if near != typed => {
                error.with_hint(format!("did you mean `{}`?", name.with_file_name(near).display()))
            }
            _ => error,
        }
    }

    /// What the folder of `name` holds. Beside a name without a folder, the samples count too.
    fn names_beside(&self, name: &Path) -> Vec<String> {
        let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut names: Vec<OsString> = Vec::new();
        if folder.is_none() {
            names.extend(self.samples.files().map(|file| file.path().into()));
        }
        if let Ok(entries) = folder.unwrap_or(Path::new(".")).read_dir() {
            names.extend(entries.flatten().map(|entry| entry.file_name()));
        }
        names.into_iter().filter_map(|name| name.into_string().ok()).collect()
    }

    /// Reads the built-in sample that `name` stands for.
    pub(super) fn read_built_in(&self, name: &Path) -> Result<Source, InputError> {
        let bytes = self.built_in(name).ok_or_else(|| self.missing(name))?;
        Source::from_reader(name.display().to_string(), bytes)
    }
}

/// Whatever cannot be shown to be missing is tried, so that the real error is reported.
fn may_exist(path: &Path) -> bool {
    let is_forbidden = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    path.symlink_metadata().is_ok() || path.try_exists().is_err_and(is_forbidden)
}

pub(super) fn announce(names: &[&Path]) {
    let names = list(names.iter().map(|name| name.display()), "and");
    note(&format!("using the built-in {names}"));
}

/// A map, a position, a maze, a collection or a book.
pub(super) fn map(name: &Path) -> Result<Source, InputError> {
    if let Some(path) = MAPS.on_disk(name) {
        return Source::read(path);
    }
    let sample = MAPS.read_built_in(name)?;
    announce(&[name]);
    Ok(sample)
}

/// The same for a tournament, which streams a file.
pub(super) fn starts(name: &Path) -> Result<MapInput, InputError> {
    match MAPS.on_disk(name) {
        Some(path) => Ok(MapInput::File(path)),
        None => Ok(MapInput::Text(map(name)?)),
    }
}

/// A file of games, to be read as a stream.
pub(super) fn games(name: &Path) -> Result<Lines, InputError> {
    if let Some(path) = MAPS.on_disk(name) {
        return Lines::open(path);
    }
    let bytes = MAPS.built_in(name).ok_or_else(|| MAPS.missing(name))?;
    announce(&[name]);
    Ok(Lines::new(name.display().to_string(), Cursor::new(bytes)))
}

/// A file that carries its own moves, and its game. A result folder stands for its record.
pub(super) fn game_file(
    name: &Path,
    game: Option<&str>,
    registry: &Registry,
) -> Result<(Arc<dyn AnyGame>, GameFile), InputError> {
    let file = GameFile::open(games(&record_in(name))?)?;
    Ok((registry.for_game_file(&file, game)?, file))
}
