//! The folder of marks. A list of checksums in it tells our own files from those that were edited.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::GradingError;
use super::row::GradeRow;
use crate::support::text::InputError;
use crate::support::write_guard::{FileKind, WriteGuard};

pub(super) const GRADES_FILE: &str = "grades.csv";
pub(super) const LOOK_FILE: &str = "by-hand.txt";
pub(super) const UPLOAD_FILE: &str = "upload.csv";
pub(super) const MOODLE_FILE: &str = "feedback.zip";
const PAGES_FOLDER: &str = "feedback";
const CHECKSUMS_FILE: &str = ".replay-marks.json";
/// The characters of a student's name that the name of a page keeps.
const PAGE_NAME_CHARACTERS: usize = 56;
const PAGE_ID_CHARACTERS: usize = 20;

/// The CRC-32 of each file as it was written, by its name in the folder.
type Checksums = BTreeMap<String, u32>;

pub(super) struct MarksFolder {
    path: PathBuf,
    /// The files that this run may write, and those that the last one left.
    names: BTreeSet<String>,
    checksums: Checksums,
}

impl MarksFolder {
    /// For a run that may write the files `names`. Nothing on disk is changed.
    pub(super) fn claim(
        path: &Path,
        mut names: BTreeSet<String>,
        guard: &mut WriteGuard,
    ) -> Result<Self, InputError> {
        let listed = fs::read(path.join(CHECKSUMS_FILE)).unwrap_or_default();
        let mut checksums: Checksums = serde_json::from_slice(&listed).unwrap_or_default();
        checksums.retain(|name, _| is_our_name(name));
        names.extend(checksums.keys().cloned());
        if checksums.is_empty() {
            names.extend(unlisted_pages(path));
        }
        for name in names.iter().map(String::as_str).chain([CHECKSUMS_FILE]) {
            guard.claim("--out", &path.join(name), FileKind::ANY)?;
        }
        Ok(Self { path: path.into(), names, checksums })
    }

    /// Refuses to go on if that would lose anything but what the last run wrote.
    pub(super) fn check_unedited(&self) -> Result<(), InputError> {
        let mut names = Vec::from_iter(&self.names);
        // The table of grades is the likeliest to be edited, so it is the first to be named.
        names.sort_by_key(|name| *name != GRADES_FILE);
        for name in names {
            let path = self.path.join(name);
            let bytes = fs::read(&path).unwrap_or_default();
            if bytes.is_empty() || self.checksums.get(name) == Some(&crc32fast::hash(&bytes)) {
                continue;
            }
            let kind = if name == GRADES_FILE { "a table of grades" } else { "a file" };
            let cause = format!(
                "--out would overwrite it, and it has been edited or is not {kind} of the last run"
            );
            let hint =
                "put your own points and comments into a file for --overrides; --force replaces it";
            return Err(InputError::new(cause).in_file(path.to_string_lossy()).with_hint(hint));
        }
        Ok(())
    }

    /// Removes what the last run left, so that nothing of a student who has gone stays behind.
    pub(super) fn clear(&mut self) -> Result<(), GradingError> {
        for name in &self.names {
            let path = self.path.join(name);
            if let Err(error) = fs::remove_file(&path)
                && error.kind() != io::ErrorKind::NotFound
            {
                return Err(GradingError::cannot_write(&path, &error));
            }
        }
        self.checksums.clear();
        Ok(())
    }

    pub(super) fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), GradingError> {
        self.checksums.insert(name.into(), crc32fast::hash(bytes));
        let path = self.path.join(name);
        let folder = path.parent().unwrap_or(&self.path);
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| GradingError::cannot_write(&path, &error))
    }

    pub(super) fn finish(mut self) -> Result<(), GradingError> {
        let list = serde_json::to_vec_pretty(&self.checksums).expect("it is plain data");
        self.write(CHECKSUMS_FILE, &list)
    }
}

fn is_our_name(name: &str) -> bool {
    let page = name.strip_prefix(PAGES_FOLDER).and_then(|rest| rest.strip_prefix('/'));
    [GRADES_FILE, LOOK_FILE, UPLOAD_FILE, MOODLE_FILE].contains(&name)
        || page.is_some_and(|page| page.ends_with(".html") && !page.contains(['/', '\\']))
}

/// The pages in a folder that has no list of checksums.
fn unlisted_pages(folder: &Path) -> Vec<String> {
    let Ok(entries) = folder.join(PAGES_FOLDER).read_dir() else { return Vec::new() };
    let pages =
        entries.flatten().filter(|entry| FileKind::FEEDBACK_PAGE.is_stored_at(&entry.path()));
    pages.map(|page| format!("{PAGES_FOLDER}/{}", page.file_name().display())).collect()
}

/// The beginning of `name`, with `gap` for each character that some file system might refuse.
pub(super) fn harmless(name: &str, gap: char) -> String {
    let is_harmless = |letter: char| letter.is_alphanumeric() || " -".contains(letter);
    let first_letters = name.chars().take(PAGE_NAME_CHARACTERS);
    first_letters.map(|letter| if is_harmless(letter) { letter } else { gap }).collect()
}

/// A name for each row's page that is distinct on any file system.
pub(super) fn page_names(rows: &[GradeRow]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for row in rows {
        let mut stem = format!("{PAGES_FOLDER}/{}", harmless(&row.name, '_'));
        if let Some(id) = &row.id {
            stem += &format!("_{id:.PAGE_ID_CHARACTERS$}");
        }
        let mut name = format!("{stem}.html");
        let mut number = 1;
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.html");
        }
        names.push(name);
    }
    names
}
