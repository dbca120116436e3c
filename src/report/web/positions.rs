//! The text that "Copy position" gives at each step, as differences.

use std::iter;

use serde::Serialize;

use crate::game::AnyState;
use crate::support::limits::PAGE_POSITION_BYTES;

/// How a text comes from the one before: so many characters stay at its front, so many at its
/// back, and the last part lies between them.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub(super) struct Splice(usize, usize, String);

impl Splice {
    /// Only ASCII is counted, of which Rust and JavaScript give the same lengths.
    fn between(old: &str, new: &str) -> Self {
        let is_kept = |(old, new): &(u8, u8)| old == new && old.is_ascii();
        let front = iter::zip(old.bytes(), new.bytes()).take_while(is_kept).count();
        let ends = iter::zip(old[front..].bytes().rev(), new[front..].bytes().rev());
        let back = ends.take_while(is_kept).count();
        Self(front, back, new[front..new.len() - back].into())
    }
}

/// The positions of one game, as they are added.
pub(super) struct PositionEncoder {
    /// The longest text that can be spelt at every step.
    max_length: usize,
    latest: String,
    /// It is `None` once a position has had no text, or too long a one.
    splices: Option<Vec<Splice>>,
}

impl PositionEncoder {
    pub(super) fn new(steps: usize) -> Self {
        let max_length = PAGE_POSITION_BYTES / (steps + 1);
        Self { max_length, latest: String::new(), splices: Some(Vec::new()) }
    }

    pub(super) fn add(&mut self, position: &dyn AnyState) {
        let Some(splices) = &mut self.splices else { return };
        match position.view().position_text() {
            Some(text) if text.len() <= self.max_length => {
                splices.push(Splice::between(&self.latest, &text));
                self.latest = text;
            }
            _ => self.splices = None,
        }
    }

    /// One for each step, or none at all.
    pub(super) fn finish(self) -> Vec<Splice> {
        self.splices.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_that_stay_neither_overlap_nor_cut_a_character() {
        assert_eq!(Splice::between("#@ $#", "# @$#"), Splice(1, 2, " @".into()));
        assert_eq!(Splice::between("aaa", "aa"), Splice(2, 0, String::new()));
        assert_eq!(Splice::between("aéb", "aèb"), Splice(1, 1, "è".into()));
    }
}
