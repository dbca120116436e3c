//! The state of a game, its moves and its end.

use super::archer::{self, LineSquares};
use super::board::{CapturedPiece, JesonMorBoard, Kind, Piece, Placement};
use super::knight::{Jumps, region_entries};
use super::rejection::{self, Rejection};
use super::setup::BoardSetup;
use super::square::{FRAME, MARGIN, Move, Square};
use crate::game::{Ending, Outcome, Rules, Seat, Seating};

/// A game of Jeson Mor.
#[derive(Clone, Debug)]
pub struct JesonMor {
    setup: BoardSetup,
    centre: Square,
    /// A bit for each row of the frame that is in the critical region.
    region_rows: u32,
    region_entries: [u16; FRAME],
    board: JesonMorBoard,
    knights_in_region: [usize; 2],
    scores: [u64; 2],
    moves_played: u64,
    /// How the last move won, if it did.
    win: Option<WinKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WinKind {
    LeftCentre = 1,
    CapturedAll = 2,
}

impl JesonMor {
    pub(super) fn new(
        setup: BoardSetup,
        moves_played: u64,
        placements: impl IntoIterator<Item = Placement>,
    ) -> Self {
        let board = JesonMorBoard::new(setup.size, placements);
        let inside = |knight: &&Piece| setup.region_ranks().contains(&knight.square.rank());
        let count = |side| board.knights(side).iter().filter(inside).count();
        Self {
            setup,
            centre: setup.centre(),
            region_rows: setup.region_ranks().map(|rank| 1 << (rank + MARGIN)).sum(),
            region_entries: region_entries(setup),
            knights_in_region: [Seat::WHITE, Seat::BLACK].map(count),
            board,
            scores: [0; 2],
            moves_played,
            win: None,
        }
    }

    /// The number of files, and of ranks.
    #[inline]
    pub const fn size(&self) -> usize {
        self.setup.size
    }

    /// The square that a knight must leave to win.
    #[inline]
    pub const fn centre(&self) -> Square {
        self.centre
    }

    /// How far White's pieces have moved, then Black's. The lower wins if a side is stuck.
    pub const fn scores(&self) -> [u64; 2] {
        self.scores
    }

    /// The plies of protection that a game begins with.
    pub(super) const fn protection(&self) -> u64 {
        self.setup.protection
    }

    /// The plies to go until a move can capture, or win by leaving the centre.
    #[inline]
    pub const fn protection_left(&self) -> u64 {
        self.setup.protection.saturating_sub(self.moves_played)
    }

    pub(super) const fn unprotected_plies(&self) -> u64 {
        self.moves_played.saturating_sub(self.setup.protection)
    }

    #[inline]
    pub(super) const fn is_protected(&self) -> bool {
        self.moves_played < self.setup.protection
    }

    pub(super) const fn setup(&self) -> BoardSetup {
        self.setup
    }

    #[inline]
    pub(super) const fn position(&self) -> &JesonMorBoard {
        &self.board
    }

    pub(super) const fn moves_played(&self) -> u64 {
        self.moves_played
    }

    #[inline]
    pub(super) const fn in_region(&self, square: Square) -> bool {
        self.region_rows >> square.y() & 1 == 1
    }

    #[inline]
    pub(super) const fn region_is_full(&self, side: Seat) -> bool {
        self.knights_in_region[side.index() % 2] >= self.setup.capacity
    }

    /// How many more knights of `side` may enter the critical region.
    #[inline]
    pub(super) const fn room_in_region(&self, side: Seat) -> usize {
        self.setup.capacity.saturating_sub(self.knights_in_region[side.index() % 2])
    }

    /// The legal moves of a knight of `side` on `from`.
    #[inline(always)]
    pub(super) fn jumps(&self, side: Seat, from: Square) -> &'static Jumps {
        let barred = self.region_entries[from.y()] * u16::from(self.region_is_full(side));
        let may_capture = !self.is_protected();
        Jumps::of(&self.board, side, from, may_capture, barred)
    }

    /// Where an archer of `side` on `from` may land.
    #[inline]
    pub(super) fn archer_targets(&self, side: Seat, from: Square) -> LineSquares {
        let slides = LineSquares::slides(&self.board, from);
        if self.is_protected() {
            return slides;
        }
        slides.with(LineSquares::shots(&self.board, side.opponent(), from))
    }

    /// Gives `visit` the legal moves of a piece of the side to move, in the course's order.
    #[inline(always)]
    pub(super) fn moves_of(&self, piece: Piece, mut visit: impl FnMut(Move)) {
        let side = self.to_move();
        let from = piece.square;
        match piece.kind {
            Kind::Knight => {
                for to in self.jumps(side, from).targets(from) {
                    visit(Move { from, to });
                }
            }
            Kind::Archer => self.archer_targets(side, from).for_each(|to| visit(Move { from, to })),
        }
    }

    /// Whether the side to move has no legal move.
    #[inline]
    fn is_stuck(&self) -> bool {
        // Nearly always the first archer can step along its file, and nothing more is looked at.
        let first = self.board.first_archer(self.to_move());
        !first.is_some_and(|square| archer::has_room(&self.board, square))
            && !self.any_piece_can_move()
    }

    #[inline(never)]
    fn any_piece_can_move(&self) -> bool {
        let side = self.to_move();
        let can_jump = |knight: &Piece| self.jumps(side, knight.square).count() > 0;
        let can_move = |archer: &Piece| !self.archer_targets(side, archer.square).is_empty();
        self.board.knights(side).iter().any(can_jump)
            || self.board.archers(side).iter().any(can_move)
    }

    /// Plays a legal move, and gives what it captured.
    #[inline(always)]
    pub(super) fn make(&mut self, legal: Move) -> Option<CapturedPiece> {
        let side = self.to_move();
        let captured =
            if self.board.is_empty(legal.to) { None } else { Some(self.capture(legal.to)) };
        let kind = self.shift(side, legal);
        if legal.from == self.centre {
            self.leave_centre(kind);
        }
        self.scores[side.index()] += legal.from.distance(legal.to) as u64;
        self.moves_played += 1;
        captured
    }

    /// Takes back the last move, given what [`make`](Self::make) gave for it.
    #[inline]
    pub(super) fn unmake(&mut self, Move { from, to }: Move, captured: Option<CapturedPiece>) {
        self.moves_played -= 1;
        self.win = None;
        let side = self.to_move();
        self.scores[side.index()] -= from.distance(to) as u64;
        self.shift(side, Move { from: to, to: from });
        if let Some(captured) = captured {
            self.knights_in_region[side.opponent().index()] += self.room_taken_by(captured.piece);
            self.board.restore(side.opponent(), captured);
        }
    }

    #[inline]
    fn shift(&mut self, side: Seat, step: Move) -> Kind {
        let kind = self.board.shift(side, step);
        // Arithmetic, because no branch predictor can guess the kind of a random piece.
        let counted = if kind == Kind::Knight { self.region_rows } else { 0 };
        let inside = |square: Square| (counted >> square.y() & 1) as usize;
        let count = &mut self.knights_in_region[side.index() % 2];
        *count = *count + inside(step.to) - inside(step.from);
        kind
    }

    #[cold]
    fn leave_centre(&mut self, kind: Kind) {
        if kind == Kind::Knight && !self.is_protected() {
            self.win = Some(WinKind::LeftCentre);
        }
    }

    #[inline(never)]
    fn capture(&mut self, square: Square) -> CapturedPiece {
        let victim = self.to_move().opponent();
        let captured = self.board.remove(victim, square);
        self.knights_in_region[victim.index()] -= self.room_taken_by(captured.piece);
        if self.board.pieces(victim).is_empty() {
            self.win = Some(WinKind::CapturedAll);
        }
        captured
    }

    fn room_taken_by(&self, piece: Piece) -> usize {
        usize::from(piece.kind == Kind::Knight && self.in_region(piece.square))
    }
}

impl Rules for JesonMor {
    type Move = Move;
    type Action = Move;
    type Rejection = Rejection;

    const SEATING: Seating = Seating::Turns;

    #[inline]
    fn to_move(&self) -> Seat {
        Seat::new((self.moves_played % 2) as u8)
    }

    fn legal_moves(&self, _seat: Seat, moves: &mut Vec<Move>) {
        if self.win.is_none() {
            for &piece in self.board.pieces(self.to_move()) {
                self.moves_of(piece, |legal| moves.push(legal));
            }
        }
    }

    fn play(&mut self, _seat: Seat, action: Move) -> Result<Move, Rejection> {
        rejection::check(self, action)?;
        self.make(action);
        Ok(action)
    }

    #[inline(always)]
    fn play_unchecked(&mut self, _seat: Seat, legal: Move) {
        self.make(legal);
    }

    #[inline(always)]
    fn ending(&self) -> Option<Ending> {
        let reason = match self.win {
            None if self.is_stuck() => return Some(self.ending_without_move()),
            None => return None,
            Some(WinKind::LeftCentre) => "left-centre",
            Some(WinKind::CapturedAll) => "captured-all",
        };
        Some(Ending::new(Outcome::win_for(self.to_move().opponent()), reason))
    }

    #[cold]
    fn ending_without_move(&self) -> Ending {
        let stuck = self.to_move();
        let other = self.to_move().opponent();
        let other_is_lower = self.scores[other.index()] < self.scores[stuck.index()];
        Ending::new(Outcome::win_for(if other_is_lower { other } else { stuck }), "no-moves")
    }

    fn identity(&self, mut word: impl FnMut(u64)) {
        let BoardSetup { size, region, capacity, .. } = self.setup;
        let win = self.win.map_or(0, |win| win as usize);
        let bytes = [size, region, capacity, self.to_move().index(), win];
        word(bytes.iter().rev().fold(0, |packed, &byte| packed << 8 | byte as u64));
        word(self.protection_left());
        for score in self.scores {
            word(score);
        }
        self.board.for_each_placement(|placement| {
            let file = placement.square.file() as u64;
            let rank = placement.square.rank() as u64;
            word(rank << 16 | file << 8 | u64::from(placement.letter()));
        });
    }
}
