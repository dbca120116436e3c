//! The course site's own list of its students, in which the marks go back.

mod canvas;
mod matching;
mod moodle;

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::submissions::Layout;
use crate::support::text::{Column, InputError, Sheet, SheetRow, Source};

/// The headings by which the header is found.
const HEADINGS: [&str; 8] = [
    "Identifier",
    "Full name",
    "Maximum Grade",
    "Student",
    "LastName",
    "ID",
    "SIS Login ID",
    "Section",
];
/// A student's folder may be named after any of these columns.
const OTHER_NAMES: [&str; 5] =
    ["Email address", "ID number", "Username", "SIS Login ID", "SIS User ID"];
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Moodle's grading worksheet, or Canvas's export of its gradebook.
pub(super) struct Roster {
    pub(super) site: Layout,
    pub(super) people: Vec<Person>,
    sheet: Sheet,
    /// Where the totals go.
    column: Column,
    /// A spreadsheet needs the mark to read the file as UTF-8.
    has_byte_order_mark: bool,
}

pub(super) struct Person {
    /// The line of the person's row.
    pub(super) line: usize,
    pub(super) name: String,
    pub(super) id: String,
    other_names: Vec<String>,
    /// Present if the class hands in by groups, and the site says so.
    group: Option<String>,
    status: Status,
    /// What a perfect answer gets on the site.
    pub(super) maximum: f64,
}

/// What the site knows of a person's work.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unknown,
    Submitted,
    Late,
    /// The person need not hand anything in.
    Excused,
}

impl Roster {
    /// The totals go into the column `chosen`. By default that is Moodle's `Grade`, or the one in
    /// Canvas that is named like the assignment's `title`.
    pub(super) fn read(path: &Path, title: &str, chosen: Option<&str>) -> Result<Self, InputError> {
        let roster = Self::parse(&Source::read(path)?, title, chosen)?;
        Ok(Self { has_byte_order_mark: path.is_file() && has_byte_order_mark(path), ..roster })
    }

    pub(super) fn parse(
        source: &Source,
        title: &str,
        chosen: Option<&str>,
    ) -> Result<Self, InputError> {
        let sheet = Sheet::read(source, &HEADINGS).map_err(|_| of_no_known_site(source))?;
        let has = |heading: &str| sheet.find_column(heading).is_some();
        let roster = if has("Identifier") {
            moodle::read(sheet, chosen)?
        } else if has("Student") || has("LastName") {
            canvas::read(sheet, title, chosen)?
        } else {
            return Err(of_no_known_site(source));
        };
        let mut ids = BTreeSet::new();
        if let Some(again) = roster.people.iter().find(|person| !ids.insert(&person.id)) {
            let error = source.error(format!("the id {} is on an earlier line too", again.id));
            return Err(error.on_line(again.line));
        }
        Ok(roster)
    }

    fn new(site: Layout, sheet: Sheet, column: Column, people: Vec<Person>) -> Self {
        Self { site, people, sheet, column, has_byte_order_mark: false }
    }

    pub(super) fn canvas_ids(&self) -> BTreeSet<String> {
        if self.site != Layout::Canvas {
            return BTreeSet::new();
        }
        self.people.iter().map(|person| person.id.clone()).collect()
    }

    /// The file again, with each grade that `grade_on` gives for a line.
    pub(super) fn filled_in(&self, grade_on: impl Fn(usize) -> Option<f64>) -> String {
        let mark = if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" };
        mark.to_owned() + &self.sheet.filled_in(self.column, |row| grade_on(row.line()))
    }
}

fn of_no_known_site(source: &Source) -> InputError {
    let cause = "this is neither Moodle's grading worksheet nor an export of Canvas's gradebook";
    let hint = "its headings must be in English; \
        in Moodle, switch your language for the download and the upload";
    source.error(cause).with_hint(hint)
}

fn has_byte_order_mark(path: &Path) -> bool {
    let mut beginning = [0; BYTE_ORDER_MARK.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut beginning));
    read.is_ok() && beginning == BYTE_ORDER_MARK.as_bytes()
}

/// The text of `row` under `heading`, if there is any.
fn text_under<'a>(sheet: &Sheet, row: &'a SheetRow, heading: &str) -> Option<&'a str> {
    let text = row.text(sheet.find_column(heading)?);
    if text.is_empty() { None } else { Some(text) }
}

/// An email address counts with and without its host.
fn other_names(sheet: &Sheet, row: &SheetRow) -> Vec<String> {
    let mut names = Vec::new();
    for name in OTHER_NAMES.iter().filter_map(|heading| text_under(sheet, row, heading)) {
        names.push(name.into());
        if let Some((mailbox, _)) = name.split_once('@') {
            names.push(mailbox.into());
        }
    }
    names
}

/// The points that the site gives a perfect answer.
fn maximum(sheet: &Sheet, row: &SheetRow, column: Column) -> Result<f64, InputError> {
    let maximum = sheet.number(row, column)?.filter(|points| *points > 0.0 && points.is_finite());
    maximum.ok_or_else(|| sheet.error(row, "the assignment's maximum must be above 0"))
}
