//! The files that a run of grading writes.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::assignment::Assignment;
use super::folder::{self, GRADES_FILE, LOOK_FILE, MOODLE_FILE, MarksFolder, UPLOAD_FILE};
use super::mark::rounded;
use super::roster::{Person, Roster};
use super::row::GradeRow;
use super::{Grades, GradingError, GradingSpec, feedback};
use crate::submissions::Layout;
use crate::support::text::{InputError, plural};
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard, resolved};

/// The files that a run has claimed.
pub(super) struct Outputs {
    folder: Option<MarksFolder>,
    force: bool,
    /// What the folder gets back, filled in.
    roster: Option<Roster>,
    gradescope: Option<PathBuf>,
}

impl Outputs {
    /// Refuses a run that would overwrite anybody's work.
    pub(super) fn claim(
        spec: &GradingSpec,
        assignment: &Assignment,
        rows: &[GradeRow],
        roster: Option<Roster>,
    ) -> Result<Self, InputError> {
        let mut guard = WriteGuard::reading([&spec.assignment, &spec.submissions]);
        guard.add_inputs(spec.roster.iter().chain(&spec.overrides));
        guard.add_inputs(assignment.tasks.iter().flat_map(|task| &task.inputs));
        let mut folder = None;
        if let Some(out) = &spec.out {
            check_apart(out, &spec.submissions)?;
            let names = file_names(rows, roster.as_ref());
            folder = Some(MarksFolder::claim(out, names, &mut guard)?);
        }
        if let Some(file) = &spec.gradescope {
            guard.claim("--gradescope", file, FileKind::GRADESCOPE)?;
        }
        let gradescope = spec.gradescope.clone();
        let outputs = Self { folder, force: spec.force, roster, gradescope };
        outputs.check_unedited()?;
        Ok(outputs)
    }

    fn check_unedited(&self) -> Result<(), InputError> {
        match &self.folder {
            Some(folder) if !self.force => folder.check_unedited(),
            _ => Ok(()),
        }
    }

    /// Writes them all, and names what the folder then holds.
    pub(super) fn write(
        self,
        assignment: &Assignment,
        rows: &[GradeRow],
        grades: &Grades,
    ) -> Result<Vec<String>, GradingError> {
        // Grading may take an hour, in which the teacher may have edited a file.
        self.check_unedited()?;
        if let Some(path) = &self.gradescope {
            let written = write_with_folder(path, &feedback::gradescope(assignment, &rows[0]));
            written.map_err(|error| GradingError::cannot_write(path, &error))?;
        }
        let Some(mut folder) = self.folder else { return Ok(Vec::new()) };
        folder.clear()?;
        let mut writer = FolderWriter { folder, assignment, rows, written: Vec::new() };
        writer.write_file(GRADES_FILE, grades.csv())?;
        if let Some(list) = grades.list_to_look_at() {
            writer.write_file(LOOK_FILE, list + "\n")?;
        }
        if let Some(roster) = &self.roster {
            writer.write_upload(roster)?;
        }
        writer.write_pages(self.roster.as_ref().filter(|roster| roster.site == Layout::Moodle))?;
        writer.folder.finish()?;
        Ok(writer.written)
    }
}

fn check_apart(out: &Path, submissions: &Path) -> Result<(), InputError> {
    if !resolved(out).starts_with(resolved(submissions)) {
        return Ok(());
    }
    let cause = "--out lies among the submissions, where the next run would grade it";
    let error = InputError::new(cause).in_file(out.to_string_lossy());
    Err(error.with_hint("name a folder beside them"))
}

fn file_names(rows: &[GradeRow], roster: Option<&Roster>) -> BTreeSet<String> {
    let mut names = vec![GRADES_FILE, LOOK_FILE];
    if let Some(roster) = roster {
        names.push(UPLOAD_FILE);
        if roster.site == Layout::Moodle {
            names.push(MOODLE_FILE);
        }
    }
    names.into_iter().map(String::from).chain(folder::page_names(rows)).collect()
}

fn write_with_folder(path: &Path, text: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    OutputFile::write(path, text)
}

/// Fills the folder of marks.
struct FolderWriter<'a> {
    folder: MarksFolder,
    assignment: &'a Assignment,
    rows: &'a [GradeRow],
    /// What it holds so far, in words.
    written: Vec<String>,
}

impl FolderWriter<'_> {
    fn write_file(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), GradingError> {
        self.folder.write(name, bytes.as_ref())?;
        self.written.push(name.into());
        Ok(())
    }

    /// The roster, with each total scaled to its maximum.
    fn write_upload(&mut self, roster: &Roster) -> Result<(), GradingError> {
        let mut by_line = HashMap::new();
        for row in self.rows.iter().filter(|row| !row.is_withheld) {
            if let Some(place) = row.person {
                let person = &roster.people[place];
                let share = row.total(self.assignment) / self.assignment.full_points();
                by_line.insert(person.line, rounded(share * person.maximum).min(person.maximum));
            }
        }
        self.write_file(UPLOAD_FILE, roster.filled_in(|line| by_line.get(&line).copied()))
    }

    /// A page for each student. With a roster of Moodle's, they also go into one zip.
    fn write_pages(&mut self, moodle: Option<&Roster>) -> Result<(), GradingError> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let mut pages = 0;
        for (row, name) in self.rows.iter().zip(folder::page_names(self.rows)) {
            // Such a page would tell of a mark that the student does not have.
            if row.is_withheld {
                continue;
            }
            let page = feedback::page(self.assignment, row);
            self.folder.write(&name, page.as_bytes())?;
            pages += 1;
            if let (Some(roster), Some(person)) = (moodle, row.person) {
                add_for_moodle(&mut archive, &roster.people[person], &page)?;
            }
        }
        if moodle.is_some() {
            let zip = archive.finish().map_err(io::Error::other)?;
            self.write_file(MOODLE_FILE, zip.into_inner())?;
        }
        self.written.push(format!("{} of feedback", plural(pages, "page")));
        Ok(())
    }
}

/// Moodle cuts the name at its underscores, and takes the second part for the participant's id.
fn add_for_moodle(
    archive: &mut ZipWriter<Cursor<Vec<u8>>>,
    person: &Person,
    page: &str,
) -> io::Result<()> {
    let owner = folder::harmless(&person.name, ' ');
    let name = format!("{owner}_{}_assignsubmission_file_feedback.html", person.id);
    archive.start_file(name, SimpleFileOptions::default())?;
    archive.write_all(page.as_bytes())
}
