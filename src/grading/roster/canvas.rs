//! Canvas's export of its gradebook.

use super::{Person, Roster, Status, maximum, other_names, text_under};
use crate::submissions::Layout;
use crate::support::text::{Column, InputError, Sheet, SheetRow, is_heading_of, list};

/// What stands in place of a grade for a student who is excused, or has not been given the work.
const EXCUSED: [&str; 2] = ["EX", "N/A"];
/// A spreadsheet cannot hold a higher id exactly.
const HIGHEST_EXACT_ID: u64 = 1 << 49;

pub(super) fn read(sheet: Sheet, title: &str, chosen: Option<&str>) -> Result<Roster, InputError> {
    let id = sheet.column("ID")?;
    let column = assignment_column(&sheet, chosen.unwrap_or(title))?;
    let is_maximum = |row: &&SheetRow| {
        row.text(id).is_empty() && is_heading_of(&name(&sheet, row), "Points Possible")
    };
    let Some(maxima) = sheet.rows().find(is_maximum) else {
        return Err(sheet.header_error("no row `Points Possible` follows this header"));
    };
    let maximum = maximum(&sheet, maxima, column)?;
    let mut people = Vec::new();
    for row in sheet.rows().filter(|row| !row.text(id).is_empty()) {
        let is_excused = EXCUSED.iter().any(|word| row.text(column).eq_ignore_ascii_case(word));
        people.push(Person {
            line: row.line(),
            name: name(&sheet, row),
            id: user_id(&sheet, row, id)?,
            other_names: other_names(&sheet, row),
            group: None,
            status: if is_excused { Status::Excused } else { Status::Unknown },
            maximum,
        });
    }
    Ok(Roster::new(Layout::Canvas, sheet, column, people))
}

/// The column whose heading is `wanted`, with or without the id that Canvas adds: `Homework (417)`.
fn assignment_column(sheet: &Sheet, wanted: &str) -> Result<Column, InputError> {
    let is_wanted = |heading: &str| {
        is_heading_of(assignment_title(heading).unwrap_or(heading), wanted)
            || heading.eq_ignore_ascii_case(wanted.trim())
    };
    let mut found = Vec::new();
    let mut choices = Vec::new();
    for (column, heading) in sheet.headings() {
        if is_wanted(heading) {
            found.push(column);
        }
        if assignment_title(heading).is_some() {
            choices.push(format!("`{heading}`"));
        }
    }
    let cause = match found[..] {
        [only] => return Ok(only),
        [] => format!("there is no column for `{wanted}`"),
        _ => format!("there are {} columns for `{wanted}`", found.len()),
    };
    choices.push("any other heading".into());
    let hint = format!("give --roster-column {}", list(choices, "or"));
    Err(sheet.header_error(cause).with_hint(hint))
}

/// `heading` without the id that Canvas adds to an assignment, if it has one.
fn assignment_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    if id.parse::<u64>().is_ok() { Some(title) } else { None }
}

fn name(sheet: &Sheet, row: &SheetRow) -> String {
    let headings = ["Student", "LastName", "FirstName"];
    let parts: Vec<&str> = headings.iter().filter_map(|it| text_under(sheet, row, it)).collect();
    parts.join(", ")
}

/// A spreadsheet may have formatted it as a number.
fn user_id(sheet: &Sheet, row: &SheetRow, column: Column) -> Result<String, InputError> {
    let id = row.text(column).parse().or_else(|_| sheet.count(row, column, HIGHEST_EXACT_ID))?;
    Ok(id.to_string())
}
