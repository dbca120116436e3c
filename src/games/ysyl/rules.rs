//! Which moves are valid, what they do, and how the game ends.

use super::board::YsylBoard;
use super::moves::{Move, MovePath, Orientation};
use super::square::{DIRECTIONS, Square, SquareSet, WHOLE_BOARD, squares};
use crate::game::{Ending, Outcome, Rules, Seat, Seating};

pub(super) const DEFAULT_PLY_LIMIT: u32 = 200;
pub(super) const OPENING_PLIES: u32 = 2;

/// A game of YSYL. The default is the empty board, with a limit of 200 plies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ysyl {
    pub(super) board: YsylBoard,
    pub(super) ply: u32,
    pub(super) ply_limit: u32,
}

/// Why a move is invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The game has ended.
    #[error("The game is over.")]
    GameOver,
    /// One of the first two plies is not a placement.
    #[error("In the opening you can only place one of your opponent's pieces.")]
    Opening,
    /// There is no piece left to place.
    #[error("Your pile is empty.")]
    EmptyPile,
    /// A piece would land on a standing one.
    #[error("Nothing can go on the standing piece on {0}.")]
    OntoStanding(Square),
    /// A piece would land on one of the opponent's.
    #[error("Nothing can go on your opponent's piece on {0}.")]
    OntoOpponent(Square),
    /// The source is empty or the opponent's.
    #[error("You have no piece on top of {0}.")]
    NotOwned(Square),
    /// The piece to rotate is not flat.
    #[error("The piece on {0} is standing already.")]
    AlreadyStanding(Square),
    /// The move carries no pieces.
    #[error("A move takes at least one piece.")]
    NoPieces,
    /// The move carries more pieces than the source may give.
    #[error("You can take at most {movable} from {square}.")]
    TooManyPieces {
        /// The source.
        square: Square,
        /// How many pieces it may give.
        movable: u8,
    },
    /// The path includes the source, and the move is no rotation.
    #[error("Pieces from {0} cannot land on the same square.")]
    OntoSource(Square),
    /// The path bends or has a gap.
    #[error("The squares of a path must follow each other in a straight line.")]
    CrookedPath,
    /// Some square of the path would get no piece.
    #[error("The path has more squares than there are pieces to drop.")]
    PathTooLong,
}

impl Default for Ysyl {
    fn default() -> Self {
        Self { board: YsylBoard::EMPTY, ply: 0, ply_limit: DEFAULT_PLY_LIMIT }
    }
}

impl Ysyl {
    /// Whether the player to move has to place a piece of the opponent's.
    #[inline]
    pub const fn in_opening(&self) -> bool {
        self.ply < OPENING_PLIES
    }

    /// The colour of the piece that a placement would take from its pile.
    #[inline]
    fn placed_colour(&self) -> Seat {
        if self.in_opening() { self.to_move().opponent() } else { self.to_move() }
    }

    /// The squares on which the player to move may drop pieces.
    #[inline]
    pub(super) fn targets(&self) -> SquareSet {
        if self.in_opening() {
            WHOLE_BOARD & !self.board.standing()
        } else {
            self.board.open(self.to_move())
        }
    }

    /// An open square is enough: an own flat top can be rotated, and a vacant square takes a
    /// piece from the pile or from the top of any own stack.
    #[inline]
    fn can_move(&self) -> bool {
        let mover = self.to_move();
        let has_piece = self.board.pile(mover) > 0 || self.board.owned(mover) != 0;
        has_piece && self.board.open(mover) != 0
    }

    fn check(&self, action: Move) -> Result<(), Rejection> {
        if self.ending().is_some() {
            return Err(Rejection::GameOver);
        }
        match action.source() {
            None if self.board.pile(self.placed_colour()) == 0 => Err(Rejection::EmptyPile),
            None => self.check_target(action.path().first()),
            Some(_) if self.in_opening() => Err(Rejection::Opening),
            Some(source) if !source.is_in(self.board.owned(self.to_move())) => {
                Err(Rejection::NotOwned(source))
            }
            Some(source) if !action.is_rotation() => self.check_carry(source, action),
            Some(source) if source.is_in(self.board.standing()) => {
                Err(Rejection::AlreadyStanding(source))
            }
            Some(_) => Ok(()),
        }
    }

    fn check_carry(&self, source: Square, action: Move) -> Result<(), Rejection> {
        let path = action.path();
        let movable = self.board.stack(source).movable();
        if action.pieces() == 0 {
            return Err(Rejection::NoPieces);
        }
        if action.pieces() > movable {
            return Err(Rejection::TooManyPieces { square: source, movable });
        }
        if !path.is_straight() {
            return Err(Rejection::CrookedPath);
        }
        if path.length() > action.pieces().into() {
            return Err(Rejection::PathTooLong);
        }
        if path.squares().any(|square| square == source) {
            return Err(Rejection::OntoSource(source));
        }
        for square in path.squares() {
            self.check_target(square)?;
        }
        Ok(())
    }

    fn check_target(&self, square: Square) -> Result<(), Rejection> {
        if square.is_in(self.targets()) {
            Ok(())
        } else if square.is_in(self.board.standing()) {
            Err(Rejection::OntoStanding(square))
        } else {
            Err(Rejection::OntoOpponent(square))
        }
    }

    /// Gives `visit` every placement, in a game that goes on.
    #[inline]
    pub(super) fn for_each_placement(&self, mut visit: impl FnMut(Move)) {
        for square in squares(self.placement_targets()) {
            for orientation in Orientation::BOTH {
                visit(Move::place(square, orientation));
            }
        }
    }

    #[inline]
    pub(super) fn placement_targets(&self) -> SquareSet {
        if self.board.pile(self.placed_colour()) > 0 { self.targets() } else { 0 }
    }

    /// Gives `visit` every move from `source`, which the player to move owns, after the opening.
    #[inline]
    pub(super) fn for_each_move_from(&self, source: Square, mut visit: impl FnMut(Move)) {
        if !source.is_in(self.board.standing()) {
            visit(Move::rotate(source));
        }
        self.for_each_carry(source, WHOLE_BOARD, visit);
    }

    /// Gives `visit` every move that takes pieces off `source` and drops the first on one of `firsts`.
    #[inline]
    pub(super) fn for_each_carry(
        &self,
        source: Square,
        firsts: SquareSet,
        mut visit: impl FnMut(Move),
    ) {
        let movable = self.board.stack(source).movable();
        for_each_path(firsts, self.targets() & !source.bit(), movable.into(), |path| {
            for pieces in path.length() as u8..=movable {
                for orientation in Orientation::BOTH {
                    visit(Move::along(pieces, source, path, orientation));
                }
            }
        });
    }
}

/// Gives `visit` every straight path of up to `longest` squares within `targets`, from one of `firsts`.
#[inline]
fn for_each_path(
    firsts: SquareSet,
    targets: SquareSet,
    longest: usize,
    mut visit: impl FnMut(MovePath),
) {
    for first in squares(firsts & targets) {
        visit(MovePath::new(first));
        for direction in DIRECTIONS {
            let mut path = MovePath::new(first);
            while path.length() < longest
                && let Some(next) = path.last().neighbour(direction)
                && next.is_in(targets)
            {
                path = path.then(next);
                visit(path);
            }
        }
    }
}

impl Rules for Ysyl {
    type Move = Move;
    type Action = Move;
    type Rejection = Rejection;

    const SEATING: Seating = Seating::Turns;

    #[inline]
    fn to_move(&self) -> Seat {
        Seat::new((self.ply % 2) as u8)
    }

    fn legal_moves(&self, _seat: Seat, moves: &mut Vec<Move>) {
        if self.ending().is_some() {
            return;
        }
        self.for_each_placement(|legal| moves.push(legal));
        if !self.in_opening() {
            for source in squares(self.board.owned(self.to_move())) {
                self.for_each_move_from(source, |legal| moves.push(legal));
            }
        }
    }

    fn play(&mut self, seat: Seat, action: Move) -> Result<Move, Rejection> {
        self.check(action)?;
        self.play_unchecked(seat, action);
        Ok(action)
    }

    #[inline]
    fn play_unchecked(&mut self, _seat: Seat, legal: Move) {
        let mover = self.to_move();
        let path = legal.path();
        match legal.source() {
            None => self.board.place(path.first(), self.placed_colour()),
            Some(source) => {
                let on_the_way = path.length() - 1;
                self.board.lift(source, legal.pieces());
                for square in path.squares().take(on_the_way) {
                    self.board.put(square, mover, 1);
                }
                self.board.put(path.last(), mover, legal.pieces() - on_the_way as u8);
            }
        }
        if legal.orientation() == Orientation::Standing {
            self.board.stand_up(path.last());
        }
        self.ply += 1;
    }

    #[inline]
    fn ending(&self) -> Option<Ending> {
        let next = self.to_move();
        let last = self.to_move().opponent();
        if self.board.has_road(last) {
            Some(Ending::new(Outcome::win_for(last), "road"))
        } else if self.board.has_road(next) {
            Some(Ending::new(Outcome::win_for(next), "uncovered-road"))
        } else if self.ply >= self.ply_limit {
            Some(Ending::ply_limit(Outcome::Draw))
        } else if !self.can_move() {
            Some(Ending::new(Outcome::Draw, "no-moves"))
        } else {
            None
        }
    }

    fn identity(&self, mut word: impl FnMut(u64)) {
        for square in squares(WHOLE_BOARD) {
            word(self.board.stack(square).bits());
        }
        word(self.board.standing().into());
        word(self.ply.into());
    }
}

#[cfg(test)]
mod tests;
