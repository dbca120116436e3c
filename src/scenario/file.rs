//! Finding and reading the files of scenarios.

use std::io;
use std::path::{Path, PathBuf};

use super::Scenario;
use crate::support::text::{InputError, Source};

/// A scenario's file. One that cannot be read still gets a row.
pub(crate) struct ScenarioFile {
    /// What its rows call it.
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) scenario: Result<Scenario, InputError>,
}

impl ScenarioFile {
    /// The file at `path`, or a folder's TOML files by name. Subfolders are left out: they hold
    /// other people's submissions, and a scenario may start programs.
    pub(crate) fn read_all(path: &Path) -> Result<Vec<Self>, InputError> {
        if !path.is_dir() {
            return Ok(vec![Self::read(path.into())]);
        }
        let refuse = |cause: &str| InputError::new(cause).in_file(path.display().to_string());
        let paths = toml_files_in(path)
            .map_err(|error| refuse(&format!("cannot list the folder: {error}")))?;
        if paths.is_empty() {
            return Err(refuse("this folder has no .toml file"));
        }
        Ok(paths.into_iter().map(Self::read).collect())
    }

    fn read(path: PathBuf) -> Self {
        let folder = path.parent().unwrap_or(Path::new(""));
        let scenario = Source::read(&path).and_then(|source| Scenario::parse(&source, folder));
        Self { name: path.display().to_string(), path, scenario }
    }

    /// Lets its rows call it by its path below `root`.
    pub(crate) fn name_within(&mut self, root: &Path) {
        if let Ok(inner) = self.path.strip_prefix(root) {
            self.name = inner.display().to_string();
        }
    }
}

fn toml_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();
        let is_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if is_toml && !is_hidden {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
