//! The files that a run of grading writes.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Graded, GradingSpec};
use crate::grading::folder::{
    GRADES_FILE, LOOK_FILE, MOODLE_FILE, MarksFolder, UPLOAD_FILE, cannot_write,
};
use crate::grading::grades::{GradeRow, Grades};
use crate::grading::mark::rounded;
use crate::grading::roster::{Person, Roster};
use crate::grading::{Assignment, feedback, folder};
use crate::scenario::ScenarioError;
use crate::submissions::Layout;
use crate::support::text::{InputError, plural};
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard, resolved};

pub(super) struct Outputs {
    folder: Option<MarksFolder>,
    force: bool,
    gradescope: Option<PathBuf>,
}

impl Outputs {
    /// Refuses a run that would overwrite anybody's work.
    pub(super) fn claim(
        spec: &GradingSpec,
        assignment: &Assignment,
        rows: &[GradeRow],
        roster: Option<&Roster>,
    ) -> Result<Self, InputError> {
        let mut guard = WriteGuard::reading([&spec.assignment, &spec.submissions]);
        guard.add_inputs(spec.roster.iter().chain(&spec.overrides));
        guard.add_inputs(assignment.tasks.iter().flat_map(|task| &task.inputs));
        let mut outputs =
            Self { folder: None, force: spec.force, gradescope: spec.gradescope.clone() };
        if let Some(out) = &spec.out {
            if resolved(out).starts_with(resolved(&spec.submissions)) {
                let cause = "--out lies among the submissions, where the next run would grade it";
                let error = InputError::new(cause).in_file(out.to_string_lossy());
                return Err(error.with_hint("name a folder beside them"));
            }
            outputs.folder = Some(MarksFolder::claim(out, file_names(rows, roster), &mut guard)?);
        }
        if let Some(file) = &spec.gradescope {
            guard.claim("--gradescope", file, FileKind::GRADESCOPE)?;
        }
        outputs.check_unedited().map(|()| outputs)
    }

    fn check_unedited(&self) -> Result<(), InputError> {
        self.folder.as_ref().filter(|_| !self.force).map_or(Ok(()), MarksFolder::check_unedited)
    }
}

fn file_names(rows: &[GradeRow], roster: Option<&Roster>) -> BTreeSet<String> {
    let mut names = vec![GRADES_FILE, LOOK_FILE];
    if let Some(roster) = roster {
        names.push(UPLOAD_FILE);
        names.extend((roster.site == Layout::Moodle).then_some(MOODLE_FILE));
    }
    names.into_iter().map(String::from).chain(folder::page_names(rows)).collect()
}

impl Graded {
    /// Writes what was asked for, and names what the folder then holds.
    pub(crate) fn write(&mut self) -> Result<Vec<String>, ScenarioError> {
        // Grading may take an hour, in which the teacher may have edited a file.
        self.outputs.check_unedited()?;
        if let Some(path) = &self.outputs.gradescope {
            let results = feedback::gradescope(&self.grades.assignment, &self.grades.rows[0]);
            let folder_made = path.parent().map_or(Ok(()), fs::create_dir_all);
            let written = folder_made.and_then(|()| OutputFile::write(path, &results));
            written.map_err(|error| cannot_write(path, &error))?;
        }
        let Some(mut folder) = self.outputs.folder.take() else { return Ok(Vec::new()) };
        folder.clear()?;
        let mut tables = vec![(GRADES_FILE, self.grades.csv())];
        if let Some(list) = self.grades.list_to_look_at() {
            tables.push((LOOK_FILE, list + "\n"));
        }
        if let Some(roster) = &self.roster {
            tables.push((UPLOAD_FILE, upload(&self.grades, roster)));
        }
        let mut written = Vec::new();
        for (name, text) in tables {
            folder.write(name, text.as_bytes())?;
            written.push(name.into());
        }
        written.extend(self.write_pages(&mut folder)?);
        folder.finish().map(|()| written)
    }

    fn write_pages(&self, folder: &mut MarksFolder) -> Result<Vec<String>, ScenarioError> {
        let Grades { assignment, rows, .. } = &self.grades;
        let moodle = self.roster.as_ref().filter(|roster| roster.site == Layout::Moodle);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let mut pages = 0;
        for (row, name) in rows.iter().zip(folder::page_names(rows)) {
            // Such a page would tell of a mark that the student does not have.
            if row.is_withheld {
                continue;
            }
            let page = feedback::page(assignment, row);
            folder.write(&name, page.as_bytes())?;
            pages += 1;
            if let Some((roster, person)) = moodle.zip(row.person) {
                let added = add_for_moodle(&mut archive, &roster.people[person], &page);
                added.map_err(ScenarioError::aborted)?;
            }
        }
        let mut written = Vec::new();
        if moodle.is_some() {
            folder
                .write(MOODLE_FILE, archive.finish().map_err(ScenarioError::aborted)?.get_ref())?;
            written.push(MOODLE_FILE.into());
        }
        written.push(format!("{} of feedback", plural(pages, "page")));
        Ok(written)
    }
}

/// The roster, with each total scaled to its maximum.
fn upload(grades: &Grades, roster: &Roster) -> String {
    let mut by_line = HashMap::new();
    for row in grades.rows.iter().filter(|row| !row.is_withheld) {
        if let Some(person) = row.person.map(|place| &roster.people[place]) {
            let share = row.total(&grades.assignment) / grades.assignment.points();
            by_line.insert(person.line, rounded(share * person.maximum).min(person.maximum));
        }
    }
    roster.filled_in(|line| by_line.get(&line).copied())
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
