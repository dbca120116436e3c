//! The two ways to spell a board, and the letters of each.

use super::tile::{Tile, TileContent};
use crate::game::Seat;

/// The only player of a level in XSB.
const SEAT: Seat = Seat::new(0);

/// The notation that a level came in, and is written back in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The course's maps, for several players.
    Course,
    /// The usual notation of published levels, for one player.
    Xsb,
}

impl Dialect {
    pub(super) fn letter(self, tile: Tile) -> char {
        match self {
            Self::Course => course_letter(tile),
            Self::Xsb => xsb_letter(tile),
        }
    }
}

/// The tile that `letter` stands for in a course map.
pub(super) fn course_tile(letter: char) -> Option<Tile> {
    Some(match letter {
        ' ' => Tile::VOID,
        '#' => Tile::WALL,
        '.' => Tile::FLOOR,
        '@' => Tile::GOAL,
        'A'..='Z' => Tile::FLOOR.with_player(Seat::new(letter as u8 - b'A')),
        'a'..='z' => Tile::FLOOR.with_box(Seat::new(letter as u8 - b'a')),
        _ => return None,
    })
}

/// The character that shows `tile` in a course map.
pub(super) fn course_letter(tile: Tile) -> char {
    match tile.content() {
        TileContent::Void => ' ',
        TileContent::Wall => '#',
        TileContent::Free if tile.is_goal() => '@',
        TileContent::Free => '.',
        TileContent::Player(seat) => char::from(b'A' + seat.index() as u8),
        TileContent::Box(owner) => char::from(b'a' + owner.index() as u8),
    }
}

/// The tile that `letter` stands for in XSB.
pub(super) fn xsb_tile(letter: char) -> Option<Tile> {
    Some(match letter {
        '#' => Tile::WALL,
        // Boards that are copied from a web page bring no-break spaces.
        ' ' | '-' | '_' | '\u{a0}' => Tile::FLOOR,
        '.' => Tile::GOAL,
        '@' | 'p' => Tile::FLOOR.with_player(SEAT),
        '+' | 'P' => Tile::GOAL.with_player(SEAT),
        '$' | 'b' => Tile::FLOOR.with_box(SEAT),
        '*' | 'B' => Tile::GOAL.with_box(SEAT),
        _ => return None,
    })
}

/// The character that shows `tile` in XSB.
pub(super) fn xsb_letter(tile: Tile) -> char {
    match tile.content() {
        TileContent::Void => ' ',
        TileContent::Wall => '#',
        TileContent::Free if tile.is_goal() => '.',
        TileContent::Free => ' ',
        TileContent::Player(_) if tile.is_goal() => '+',
        TileContent::Player(_) => '@',
        TileContent::Box(_) if tile.is_goal() => '*',
        TileContent::Box(_) => '$',
    }
}
