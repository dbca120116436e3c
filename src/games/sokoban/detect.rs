//! Telling which dialect a file is in.

use super::collection::RowKind;
use super::dialect::{Dialect, course_tile, xsb_tile};
use super::slc;
use crate::support::text::Source;

/// A `.map` file is a course map, and XML is not. Any other file is told by its text.
pub(super) fn dialect_of(source: &Source) -> Dialect {
    let is_course = source.has_extension("map")
        || (!slc::is_slc(source) && looks_like_course_map(source.text()));
    if is_course { Dialect::Course } else { Dialect::Xsb }
}

/// Whether `text` shows two of three signs: it begins with a number, it has no XSB boxes, and it has
/// letters that XSB lacks. That allows for one mistake in a map, and for a collection whose first
/// title is a number.
fn looks_like_course_map(text: &str) -> bool {
    let lines = || text.trim_start().lines();
    let has_limit = lines().next().is_none_or(|line| line.trim().parse::<i64>().is_ok());
    let lacks_xsb_boxes = !lines().any(is_xsb_row_with_box);
    if has_limit == lacks_xsb_boxes { has_limit } else { lines().any(is_course_row_with_letter) }
}

/// Whether `line` is a row in XSB with a `$` or a `*`, which a course map never has.
fn is_xsb_row_with_box(line: &str) -> bool {
    line.contains(['$', '*']) && RowKind::of(line) == Some(RowKind::Walled)
}

/// Whether `line` is a row of a course map with a letter that XSB does not have.
fn is_course_row_with_letter(line: &str) -> bool {
    let row = line.trim();
    row.starts_with('#')
        && row.ends_with('#')
        && row.chars().all(|letter| letter != ' ' && course_tile(letter).is_some())
        && row.chars().any(|letter| xsb_tile(letter).is_none())
}
