//! The way in for a fuzzer to the tables that a teacher hands over.

use super::assignment::Assignment;
use super::overrides;
use super::roster::Roster;
use super::row::GradeRow;
use crate::support::text::Source;

/// Reads `source` as a roster and as overrides, and gives whether it is either.
pub(crate) fn read_as_tables(source: &Source) -> bool {
    let assignment =
        Assignment { title: "Homework 1".into(), late_penalty: 0.0, tasks: Vec::new() };
    let roster = Roster::parse(source, &assignment.title, None);
    if let Ok(roster) = &roster {
        roster.filled_in(|_| Some(1.5));
    }
    let mut rows = [GradeRow { name: "Ann Lee".into(), ..GradeRow::default() }];
    let applied = overrides::apply(source, &assignment, &mut rows);
    roster.is_ok() || applied.is_ok()
}
