//! A collection as a tournament reads it, level by level.

use super::detect::dialect_of;
use super::dialect::Dialect;
use super::{Sokoban, collection, course_map};
use crate::game::{Book, Excerpts, Start};
use crate::support::text::{InputError, Lines, Source};

/// Collections, and a course map as a collection of one.
pub(super) struct Collections;

impl Book<Sokoban> for Collections {
    fn split(&self, lines: Lines) -> Excerpts {
        collection::excerpts(lines, |map| Ok(vec![map]))
    }

    fn read(&self, part: &Source, number: usize) -> Vec<Result<Start<Sokoban>, InputError>> {
        let is_map = number == 1 && dialect_of(part) == Dialect::Course;
        let start =
            if is_map { course_map::parse(part).map(Start::new) } else { collection::start(part) };
        vec![start]
    }
}
