//! Finding the interpreters that a confined bot may run, and the files that those need.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::iter;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use super::{is_within, system};
use crate::bots::command_files::find_program;
use crate::support::text::InputError;
use crate::support::write_guard::resolved;

/// A script may start any of these, and gets the one that the runner's own `PATH` finds.
const USUAL_NAMES: [&str; 4] = ["python3", "python", "java", "node"];
/// What an installation has around a program in `bin`. The rest of its folder may be private.
const INSTALLATION_PARTS: [&str; 7] =
    ["bin", "conf", "include", "lib", "lib64", "libexec", "pyvenv.cfg"];
/// Links that are followed from one program.
const MAX_LINKS: usize = 40;
/// As much of a `#!` line as Linux reads.
const FIRST_LINE_BYTES: u64 = 256;

pub(super) struct Interpreters {
    /// The file that the command starts, or its first word if there is none.
    pub(super) program: PathBuf,
    /// The folders that `PATH` needs besides the system's.
    pub(super) folders: Vec<PathBuf>,
    /// What must be readable. Some of it may not exist.
    pub(super) files: Vec<PathBuf>,
}

impl Interpreters {
    /// For a command whose first word is `word`. A program among the `writable` files is the
    /// bot's own work, so nothing that it says or links to makes another file readable.
    pub(super) fn of(word: &OsStr, writable: &[PathBuf]) -> Result<Self, InputError> {
        let mut found = Self { program: word.into(), folders: Vec::new(), files: Vec::new() };
        if let Some(program) = locate(word)? {
            let is_writable = program.ancestors().any(|part| is_within(&resolved(part), writable));
            if !is_writable {
                found.add(&program);
                if let Some(interpreter) = interpreter_of(&program) {
                    found.add(&interpreter);
                }
            }
            found.program = program;
        }
        for name in USUAL_NAMES {
            if let Ok(Some(program)) = locate(name.as_ref()) {
                found.add(&program);
            }
        }
        Ok(found)
    }

    fn add(&mut self, program: &Path) {
        for folder in folders_behind(program).iter().filter(|folder| folder.ends_with("bin")) {
            self.files.extend(INSTALLATION_PARTS.map(|part| folder.with_file_name(part)));
        }
        self.files.push(program.into());
        if let Some(folder) = program.parent().filter(|folder| folder.ends_with("bin"))
            && !system::PATH.iter().any(|own| folder == Path::new(own))
            && !self.folders.iter().any(|known| known == folder)
        {
            self.folders.push(folder.into());
        }
    }
}

/// The folders of `program`, of the links that it leads through, and of their virtual environments'
/// bases.
fn folders_behind(program: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let target_of = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    for file in iter::successors(Some(program.to_owned()), target_of).take(MAX_LINKS) {
        if let Some(folder) = file.parent() {
            folders.push(resolved(folder));
        }
        if let Some(base) = base_of_venv(&file) {
            folders.push(base);
        }
    }
    folders
}

/// The absolute path of the program that `word` starts, if there is one.
fn locate(word: &OsStr) -> Result<Option<PathBuf>, InputError> {
    match find_program(word).and_then(|file| path::absolute(file).ok()) {
        Some(shim) if is_pyenv_shim(&shim) => behind_shim(&shim).map(Some),
        other => Ok(other),
    }
}

/// The program that the `#!` line of a script names.
fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let beginning = beginning_of(script)?;
    let mut words = beginning.lines().next()?.strip_prefix("#!")?.split_whitespace();
    let mut word = words.next()?;
    if word.ends_with("/env") {
        word = words.find(|word| !word.starts_with('-'))?;
    }
    locate(word.as_ref()).ok()?
}

fn beginning_of(file: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    File::open(file).ok()?.take(FIRST_LINE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into())
}

/// The folder of the Python from which the virtual environment of `program` was made.
fn base_of_venv(program: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(program.parent()?.with_file_name("pyvenv.cfg")).ok()?;
    let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
    let (_, folder) = pairs.find(|(key, _)| key.trim() == "home")?;
    Some(folder.trim().into())
}

/// Only a folder of the runner's own `PATH` is trusted to be pyenv's.
fn is_pyenv_shim(program: &Path) -> bool {
    let is_in_path = || program.file_name().and_then(find_program).as_deref() == Some(program);
    program.parent().is_some_and(|folder| folder.ends_with("shims"))
        && is_in_path()
        && beginning_of(program).is_some_and(|text| text.contains("PYENV_"))
}

/// A shim picks its Python by variables and files that a confined bot does not have, so pyenv is
/// asked here. That takes a tenth of a second, and is done once.
fn behind_shim(shim: &Path) -> Result<PathBuf, InputError> {
    static KNOWN: Mutex<BTreeMap<PathBuf, Result<PathBuf, InputError>>> =
        Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry(shim.into()).or_insert_with(|| ask_pyenv(shim)).clone()
}

fn ask_pyenv(shim: &Path) -> Result<PathBuf, InputError> {
    let name = shim.file_name().unwrap_or_default();
    let root = shim.ancestors().nth(2).unwrap_or(shim);
    let own = root.join("bin/pyenv");
    let mut pyenv = Command::new(if own.is_file() { own } else { "pyenv".into() });
    let refuse =
        |cause: &str| InputError::new(format!("pyenv has no `{}`: {cause}", name.display()));
    let answer = pyenv.arg("which").arg(name).env("PYENV_ROOT", root).output();
    let answer = answer.map_err(|error| refuse(&error.to_string()))?;
    if !answer.status.success() {
        let complaint = String::from_utf8_lossy(&answer.stderr);
        return Err(refuse(complaint.lines().next().unwrap_or_default()));
    }
    Ok(String::from_utf8_lossy(&answer.stdout).trim_end().into())
}
