//! The files that the words of a bot's command name.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use super::process::is_executable;

/// Whether the first word of a command is looked up in `PATH`.
pub(super) fn is_bare_name(word: &OsStr) -> bool {
    !word.as_encoded_bytes().contains(&b'/')
}

/// The file that the first word of a command means.
pub(super) fn find_program(word: &OsStr) -> Option<PathBuf> {
    if !is_bare_name(word) {
        return Some(word.into());
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut candidates = env::split_paths(&folders).map(|folder| folder.join(word));
    candidates.find(|file| file.is_file() && is_executable(file))
}

/// The program, as `PATH` finds it, and those of its arguments that are regular files.
pub(super) fn files_of(words: &[OsString]) -> Vec<PathBuf> {
    let arguments = words[1..].iter().map(PathBuf::from);
    find_program(&words[0]).into_iter().chain(arguments).filter(|file| file.is_file()).collect()
}

/// Makes each word that names a file under `folder`, or begins with `./`, a path under it.
pub(super) fn place_in_folder(words: &mut [OsString], folder: &Path) {
    for word in words {
        let path = Path::new(".").join(folder).join(&*word);
        if path.is_file() || word.as_encoded_bytes().starts_with(b"./") {
            *word = path.into();
        }
    }
}

/// Makes each word that names a file an absolute path, so that a bot finds it from any working
/// folder. The file is looked for in `folder` first, and then in our own.
pub(super) fn make_files_absolute(words: &mut [OsString], folder: &Path) {
    let paths = if is_bare_name(&words[0]) { &mut words[1..] } else { words };
    for word in paths {
        let candidates = [folder.join(&*word), PathBuf::from(&*word)];
        if let Some(file) = candidates.into_iter().find(|file| file.is_file())
            && let Ok(file) = path::absolute(file)
        {
            *word = file.into();
        }
    }
}
