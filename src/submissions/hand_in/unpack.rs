//! Writing a student's program into a folder, so that it can be run.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::{FileProblem, FoundFile, HandIn, ambiguous, are_identical, unreadable};
use crate::submissions::entry::{Allowance, Content, Entry};

/// The failures to write a file that its name can cause.
const FAULTS_OF_NAMES: [ErrorKind; 5] = [
    ErrorKind::AlreadyExists,
    ErrorKind::InvalidFilename,
    ErrorKind::InvalidInput,
    ErrorKind::IsADirectory,
    ErrorKind::NotADirectory,
];

pub(crate) enum UnpackError {
    Student(FileProblem),
    /// Such as a full disk.
    Machine(io::Error),
}

/// Files by the paths under which they are written.
type Program<'a> = BTreeMap<&'a Path, &'a Entry>;

impl HandIn<'_> {
    /// Writes a program's `files` into `folder` under their wanted names, with all that lies beside
    /// and below the first of them.
    pub(crate) fn unpack(&self, files: &[FoundFile], folder: &Path) -> Result<(), UnpackError> {
        let Some(main) = files.first() else { return Ok(()) };
        let mut program = self.around(main.entry, main.wanted);
        // Two copies of the main file can still be two programs.
        if main.copies.iter().any(|copy| differ(&program, &self.around(copy, main.wanted))) {
            let candidates = [&[main.entry], &main.copies[..]].concat();
            return Err(UnpackError::Student(ambiguous(main.wanted, &candidates)));
        }
        for file in files {
            program.insert(file.wanted, file.entry);
        }
        let mut allowance = Allowance::full();
        for (path, file) in program {
            let bytes = file.read(&mut allowance);
            let bytes = bytes.map_err(|cause| UnpackError::Student(unreadable(file, cause)))?;
            match write_executable(&folder.join(path), &bytes) {
                Ok(()) => {}
                Err(error) if FAULTS_OF_NAMES.contains(&error.kind()) => {
                    return Err(UnpackError::Student(unreadable(file, error)));
                }
                Err(error) => return Err(UnpackError::Machine(error)),
            }
        }
        Ok(())
    }

    /// The files beside and below `main`. An upload that a course site may have numbered is there
    /// under each name that it may have had, unless a later upload has that name.
    fn around(&self, main: &Entry, wanted: &Path) -> Program<'_> {
        let home = main.path.ancestors().nth(wanted.iter().count()).unwrap_or(Path::new(""));
        let is_regular = |file: &&Entry| !matches!(file.content, Content::Irregular);
        let mut files: Vec<&Entry> = self.files.iter().filter(is_regular).collect();
        files.sort_by_key(|file| file.version.as_ref().map(|version| version.number));
        let mut program = Program::new();
        for file in files {
            let names = file.earlier_names.iter().map(Path::new).chain([file.path.as_path()]);
            for path in names.filter_map(|name| name.strip_prefix(home).ok()) {
                program.insert(path, file);
            }
        }
        program
    }
}

/// Whether they have different files under one path.
fn differ(one: &Program, other: &Program) -> bool {
    one.iter().any(|(path, file)| other.get(path).is_some_and(|it| !are_identical(&[file, it])))
}

/// Archives and course sites drop the permission to run a file, so every one gets it.
fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}
