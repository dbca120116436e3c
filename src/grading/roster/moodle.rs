//! Moodle's grading worksheet.

use super::{Person, Roster, Status, maximum, other_names, text_under};
use crate::submissions::Layout;
use crate::support::text::{InputError, Sheet, SheetRow};

pub(super) fn read(sheet: Sheet, chosen: Option<&str>) -> Result<Roster, InputError> {
    if sheet.find_column("Scale").is_some() {
        let error =
            sheet.header_error("the assignment is graded on a scale, which takes no points");
        return Err(error.with_hint("set its type of grade to Point in Moodle"));
    }
    let identifier = sheet.column("Identifier")?;
    let column = sheet.column(chosen.unwrap_or("Grade"))?;
    let maximum_column = sheet.column("Maximum Grade")?;
    let mut people = Vec::new();
    for row in sheet.rows().filter(|row| !row.text(identifier).is_empty()) {
        let participant = row.text(identifier);
        let word = participant.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if word == participant {
            let cause = format!("`{participant}` is no identifier such as `Participant 417`");
            return Err(sheet.error(row, cause));
        }
        people.push(Person {
            line: row.line(),
            // Blind marking leaves the names out.
            name: text_under(&sheet, row, "Full name").unwrap_or(word.trim()).into(),
            id: participant[word.len()..].into(),
            other_names: other_names(&sheet, row),
            group: text_under(&sheet, row, "Group").map(String::from),
            status: status(&sheet, row),
            maximum: maximum(&sheet, row, maximum_column)?,
        });
    }
    Ok(Roster::new(Layout::Moodle, sheet, column, people))
}

/// It reads as `Submitted for grading - 2 hours 5 mins late - Graded`.
fn status(sheet: &Sheet, row: &SheetRow) -> Status {
    let text = text_under(sheet, row, "Status").unwrap_or_default().to_lowercase();
    if text.split(|letter: char| !letter.is_alphabetic()).any(|word| word == "late") {
        Status::Late
    } else if text.starts_with("submitted") {
        Status::Submitted
    } else {
        Status::Unknown
    }
}
