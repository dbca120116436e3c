//! How a person makes a game's moves on the full screen.

use std::time::Duration;

use super::Point;

/// The way in which a game is played with keys and the mouse. Any move can also be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controls {
    /// A move is made by pointing at the cells of its [`Gesture`].
    Pointing,
    /// A person picks a tool from this menu, and then points at cells.
    Tools(&'static [Tool]),
    /// Each press of a [`Button`] is one action.
    Buttons,
    /// The game takes one action in each such interval. It is that of the direction pressed last, or
    /// else that of [`Button::Wait`].
    RealTime(Duration),
}

impl Controls {
    /// Whether moves are made by pointing at cells.
    pub const fn is_pointing(self) -> bool {
        matches!(self, Self::Pointing | Self::Tools(_))
    }
}

/// A key that can stand for an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The left arrow, or H.
    Left,
    /// The down arrow, or J.
    Down,
    /// The up arrow, or K.
    Up,
    /// The right arrow, or L.
    Right,
    /// Letting a turn pass.
    Wait,
    /// An undo that is an action of the game, under its own rules.
    Undo,
}

/// An item of the menu beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tool {
    /// What the menu calls it.
    pub name: &'static str,
    /// The name of a switch that changes what it does.
    pub switch: Option<&'static str>,
}

impl Tool {
    /// A tool without a switch.
    pub const fn new(name: &'static str) -> Self {
        Self { name, switch: None }
    }

    /// Gives it a switch.
    #[must_use]
    pub const fn with_switch(self, name: &'static str) -> Self {
        Self { switch: Some(name), ..self }
    }
}

/// One way to make a move by pointing. Moves that share a gesture are offered as a choice.
///
/// ```
/// use replay::game::{Gesture, Point};
///
/// let (from, to) = (Point { row: 0, column: 0 }, Point { row: 2, column: 1 });
/// let three_pieces = Gesture::new(vec![from, to]).with_tool(1).carrying(3);
/// assert_eq!(three_pieces.cells.last(), Some(&to));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gesture {
    /// The cells to point at, in order.
    pub cells: Vec<Point>,
    /// The tool in hand, by its place in the menu.
    pub tool: usize,
    /// Whether that tool's switch is on.
    pub switched: bool,
    /// How many pieces are picked up at the first cell. One is dropped on each later cell, and
    /// pointing at the last cell again drops the rest there.
    pub pieces: usize,
}

impl Gesture {
    /// Pointing at `cells`, with one piece and the first tool.
    pub fn new(cells: Vec<Point>) -> Self {
        Self { cells, tool: 0, switched: false, pieces: 1 }
    }

    /// Sets the tool.
    #[must_use]
    pub fn with_tool(self, tool: usize) -> Self {
        Self { tool, ..self }
    }

    /// Sets the tool's switch.
    #[must_use]
    pub fn with_switch(self, switched: bool) -> Self {
        Self { switched, ..self }
    }

    /// Sets the number of pieces.
    #[must_use]
    pub fn carrying(self, pieces: usize) -> Self {
        Self { pieces, ..self }
    }
}
