//! A game in words: what a step did, and what the things on the board are.

use super::{Cell, Point};

/// One step of a game, for people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Narration {
    /// A sentence without a full stop, such as `Player B pushes right: blocked by A's box`.
    pub sentence: String,
    /// A word or two for a list of moves, where the game's notation is hard to read.
    pub label: Option<&'static str>,
    /// What makes the step stand out, such as `capture` or `life lost`.
    pub event: Option<&'static str>,
    /// The cells that stood in the way of a refused action.
    pub blockers: Vec<Point>,
}

impl Narration {
    /// A step that is nothing special.
    pub fn new(sentence: impl Into<String>) -> Self {
        Self { sentence: sentence.into(), ..Self::default() }
    }

    /// Sets the label.
    #[must_use]
    pub fn labelled(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    /// Sets the event.
    #[must_use]
    pub fn with_event(self, event: Option<&'static str>) -> Self {
        Self { event, ..self }
    }

    /// Sets the blockers. An `Option` serves for one or none.
    #[must_use]
    pub fn blocked_by(self, blockers: impl IntoIterator<Item = Point>) -> Self {
        Self { blockers: blockers.into_iter().collect(), ..self }
    }
}

/// A cell as it is drawn, and what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LegendEntry {
    /// The example.
    pub cell: Cell,
    /// Such as `a box on a goal`.
    pub meaning: &'static str,
}

impl LegendEntry {
    /// An entry.
    pub fn new(cell: Cell, meaning: &'static str) -> Self {
        Self { cell, meaning }
    }
}
