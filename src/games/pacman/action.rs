//! What the player may ask for, and why it may be refused.

use std::error::Error;
use std::fmt::{self, Display};

/// A way to face, in the order in which the rules number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `L`
    Right,
    /// `J`
    Down,
    /// `H`
    Left,
    /// `K`
    Up,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    #[inline]
    pub(super) const fn reversed(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

/// One line of an action file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A step. It takes time even into a wall.
    Go(Direction),
    /// `.`: time passes.
    Wait,
    /// `W`: gives a wormhole new ends, and takes no time.
    Rewire {
        /// The wormhole's number.
        wormhole: u16,
        /// The number of the portal that it is to leave from.
        departure: u16,
        /// The number of the portal that it is to lead to.
        arrival: u16,
    },
}

impl Action {
    /// The actions that take time, which are those open to a player.
    pub(super) const TIMED: [Self; 5] = [
        Self::Go(Direction::Right),
        Self::Go(Direction::Down),
        Self::Go(Direction::Left),
        Self::Go(Direction::Up),
        Self::Wait,
    ];
}

/// The kinds of thing that files refer to by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NumberedPortal {
    Wormhole,
    Departure,
    Arrival,
}

impl NumberedPortal {
    /// The item that has this `number`, among all `items` of this kind.
    pub(super) fn pick<T: Copy>(self, items: &[T], number: usize) -> Result<T, Rejection> {
        items.get(number).copied().ok_or(Rejection { kind: self, number, count: items.len() })
    }
}

impl Display for NumberedPortal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Wormhole => "wormhole",
            Self::Departure => "departure portal",
            Self::Arrival => "arrival portal",
        })
    }
}

/// A rewiring names a wormhole or a portal that the maze does not have. Nothing else is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    kind: NumberedPortal,
    number: usize,
    count: usize,
}

impl Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "there is no {} {}; the maze has ", self.kind, self.number)?;
        match self.count {
            0 => out.write_str("none"),
            1 => out.write_str("one, numbered 0"),
            count => write!(out, "{count}, numbered 0 to {}", count - 1),
        }
    }
}

impl Error for Rejection {}
