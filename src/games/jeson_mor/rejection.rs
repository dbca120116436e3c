//! The check of one move, which says what is wrong with it. It shares no logic with the listing
//! of moves, so that each can be tested against the other.

use super::archer::between;
use super::board::Kind;
use super::knight::{JUMPS, leg};
use super::rules::JesonMor;
use super::square::{Move, Square, step};
use crate::game::Rules;
use crate::support::text::plural;

/// Why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The first square is off the board, whose far corner is the second.
    #[error("{0} is off the board, which runs from a1 to {1}")]
    OffBoard(Square, Square),
    /// It starts on an empty square.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// It starts on a piece of the side that is not to move.
    #[error("the piece on {0} belongs to the other side")]
    EnemyPiece(Square),
    /// It ends where it starts.
    #[error("a move must leave its square")]
    SameSquare,
    /// It ends on a piece of the same side.
    #[error("a piece of the same side stands on {0}")]
    FriendlyPiece(Square),
    /// It is not a knight's move.
    #[error("a knight moves two squares one way and one square across")]
    NotAJump,
    /// A piece on this square blocks the knight.
    #[error("the piece on {0} blocks the knight")]
    KnightBlocked(Square),
    /// It is not along a rank or a file.
    #[error("an archer moves along its rank or its file")]
    NotALine,
    /// The archer would pass a piece to reach an empty square.
    #[error("an archer jumps over a piece only to capture")]
    ArcherBlocked,
    /// The archer would capture over no piece, or over several.
    #[error("an archer captures over exactly one piece")]
    NoScreen,
    /// It captures, with this many plies of protection left.
    #[error("nothing can be captured for the next {}", plural(.0, "move"))]
    Protected(u64),
    /// The knight would enter a critical region whose capacity, this many knights, is used up.
    #[error("the critical region is full: it admits {} of each side", plural(.0, "knight"))]
    RegionFull(usize),
}

pub(super) fn check(game: &JesonMor, attempt: Move) -> Result<(), Rejection> {
    let board = game.position();
    let side = game.to_move();
    let Move { from, to } = attempt;
    check_on_board(game, from)?;
    check_on_board(game, to)?;
    let piece = board.placement(from).ok_or(Rejection::NoPiece(from))?;
    require(piece.side == side, Rejection::EnemyPiece(from))?;
    require(from != to, Rejection::SameSquare)?;
    require(!board.holds(side, to), Rejection::FriendlyPiece(to))?;
    match piece.kind {
        Kind::Knight => check_knight(game, attempt)?,
        Kind::Archer => check_archer(game, attempt)?,
    }
    let is_forbidden_capture = !board.is_empty(to) && game.is_protected();
    require(!is_forbidden_capture, Rejection::Protected(game.protection_left()))
}

pub(super) fn check_on_board(game: &JesonMor, square: Square) -> Result<(), Rejection> {
    let setup = game.setup();
    require(setup.contains(square), Rejection::OffBoard(square, setup.last_square()))
}

fn check_knight(game: &JesonMor, Move { from, to }: Move) -> Result<(), Rejection> {
    let jump = JUMPS.into_iter().find(|&(files, ranks)| from.offset(step(files, ranks)) == to);
    let leg = from.offset(leg(jump.ok_or(Rejection::NotAJump)?));
    require(game.position().is_empty(leg), Rejection::KnightBlocked(leg))?;
    let enters = game.in_region(to) && !game.in_region(from);
    let shut_out = enters && game.region_is_full(game.to_move());
    require(!shut_out, Rejection::RegionFull(game.setup().capacity))
}

fn check_archer(game: &JesonMor, Move { from, to }: Move) -> Result<(), Rejection> {
    require(from.file() == to.file() || from.rank() == to.rank(), Rejection::NotALine)?;
    let passed = between(game.position(), from, to);
    if game.position().is_empty(to) {
        require(passed == 0, Rejection::ArcherBlocked)
    } else {
        require(passed.is_power_of_two(), Rejection::NoScreen)
    }
}

const fn require(holds: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(otherwise) }
}
