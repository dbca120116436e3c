//! One cell of the board, in one byte.

use crate::game::Seat;

/// One player for each letter.
pub(super) const MAX_PLAYERS: usize = 26;

const OWNER: u8 = 0x1F;
const BOX: u8 = 0x20;
const PLAYER: u8 = 0x40;
const KIND: u8 = BOX | PLAYER;
const GOAL: u8 = 0x80;

/// What fills a cell, and whether the cell is a goal. The bytes go into the state's hash, so
/// their values are frozen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tile(u8);

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TileContent {
    Void,
    Wall,
    Free,
    Player(Seat),
    Box(Seat),
}

impl Tile {
    pub(super) const FLOOR: Self = Self(0);
    pub(super) const GOAL: Self = Self(GOAL);
    pub(super) const WALL: Self = Self(KIND);
    pub(super) const VOID: Self = Self(KIND | 1);

    /// This floor or goal, with a player on it.
    #[inline]
    pub(super) const fn with_player(self, seat: Seat) -> Self {
        Self(self.0 & GOAL | PLAYER | seat.index() as u8)
    }

    /// This floor or goal, with a box on it.
    #[inline]
    pub(super) const fn with_box(self, owner: Seat) -> Self {
        Self(self.0 & GOAL | BOX | owner.index() as u8)
    }

    /// This floor or goal, with whatever stands on `other`.
    #[inline]
    pub(super) const fn with_piece_of(self, other: Self) -> Self {
        Self(self.0 & GOAL | other.0 & !GOAL)
    }

    /// This floor or goal, with nothing on it.
    #[inline]
    pub(super) const fn emptied(self) -> Self {
        Self(self.0 & GOAL)
    }

    #[inline]
    pub(super) const fn content(self) -> TileContent {
        match self.0 & KIND {
            0 => TileContent::Free,
            BOX => TileContent::Box(self.owner()),
            PLAYER => TileContent::Player(self.owner()),
            _ if self.0 == Self::WALL.0 => TileContent::Wall,
            _ => TileContent::Void,
        }
    }

    /// Whose player or box this is.
    #[inline]
    pub(super) const fn owner(self) -> Seat {
        Seat::new(self.0 & OWNER)
    }

    #[inline]
    pub(super) const fn is_free(self) -> bool {
        self.0 & KIND == 0
    }

    /// Whether it is floor, occupied or not.
    #[inline]
    pub(super) const fn is_floor(self) -> bool {
        self.0 & KIND != KIND
    }

    #[inline]
    pub(super) const fn is_goal(self) -> bool {
        self.0 & GOAL != 0
    }

    #[inline]
    pub(super) const fn has_box(self) -> bool {
        self.0 & KIND == BOX
    }

    #[inline]
    pub(super) const fn has_box_of(self, owner: Seat) -> bool {
        self.0 & !GOAL == Self::FLOOR.with_box(owner).0
    }

    #[inline]
    pub(super) const fn has_player(self) -> bool {
        self.0 & KIND == PLAYER
    }

    #[inline]
    pub(super) const fn byte(self) -> u8 {
        self.0
    }

    pub(super) const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }
}
