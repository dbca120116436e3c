//! A game under tournament rules: a position, its counters and its endings.

use super::action::ChessAction;
use super::board::ChessBoard;
use super::generator::MoveGenerator;
use super::king_safety::KingSafety;
use super::moves::{ChessMove, InvalidMove};
use super::perft::perft;
use super::position::Position;
use super::repetition::RepetitionHistory;
use crate::game::{Ending, Outcome, Rules, Seat, Seating};
use crate::support::cpu_features::with_fast_bit_ops;

/// Plies without a capture or a pawn move that make a draw.
pub(super) const FIFTY_MOVES: u32 = 100;

/// A game of chess from a legal position, with every draw rule.
///
/// [`ending`](Rules::ending) reports the draws that a player could claim, but moves stay legal
/// after them, since recorded games run on. [`ChessGame`](super::ChessGame) is the type for
/// boards that no game could reach.
#[derive(Debug)]
pub struct Chess {
    pub(super) position: Position,
    pub(super) counters: MoveCounters,
    pub(super) history: RepetitionHistory,
    /// Kept, because the ending, the player and the move check all need it.
    safety: KingSafety,
}

/// The last two fields of a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MoveCounters {
    /// Plies since the last capture or pawn move.
    pub(super) quiet_plies: u32,
    pub(super) move_number: u32,
}

impl MoveCounters {
    pub(super) const OPENING: Self = Self { quiet_plies: 0, move_number: 1 };
}

impl Chess {
    /// The opening position.
    pub fn new() -> Self {
        Self::starting_from(Position::opening(), MoveCounters::OPENING)
    }

    /// Where the pieces stand.
    pub fn chess_board(&self) -> &ChessBoard {
        &self.position.board
    }

    /// Whether it began with castling rights that only Chess960 has. A castle is then written as the
    /// king taking its own rook.
    pub fn is_chess960(&self) -> bool {
        self.position.rights.is_chess960()
    }

    /// Whether the side to move is in check.
    pub fn is_in_check(&self) -> bool {
        self.safety.in_check()
    }

    pub(super) fn starting_from(position: Position, counters: MoveCounters) -> Self {
        Self {
            position,
            counters,
            history: RepetitionHistory::default(),
            safety: KingSafety::of(&position),
        }
    }

    #[inline(always)]
    pub(super) fn moves(&self) -> MoveGenerator<'_> {
        self.position.moves_under(self.safety)
    }

    /// Checks an action and plays it.
    #[inline(always)]
    fn play_checked(&mut self, action: ChessAction) -> Result<ChessMove, InvalidMove> {
        let legal = self.position.resolve(action, self.safety)?;
        self.advance(legal);
        Ok(legal)
    }

    /// Plays a legal move or the null move.
    #[inline(always)]
    fn advance(&mut self, played: ChessMove) {
        let Self { position, counters, history, safety } = self;
        if position.is_progress(played) && !played.is_null() {
            counters.quiet_plies = 0;
            history.clear();
        } else {
            // Past fifty moves no repetition decides anything, so the history stays short.
            if counters.quiet_plies < FIFTY_MOVES {
                history.push(position);
            }
            counters.quiet_plies = counters.quiet_plies.saturating_add(1);
        }
        counters.move_number = counters.move_number.saturating_add(position.turn as u32);
        *position =
            if played.is_null() { position.after_passing() } else { position.after(played) };
        *safety = KingSafety::of(position);
    }

    /// The ending that needs no claim: checkmate, stalemate, or no material to mate with.
    #[inline(always)]
    pub(super) fn forced_ending(&self) -> Option<Ending> {
        let moves = self.moves();
        if moves.is_empty() {
            return Some(if moves.in_check() {
                Ending::new(Outcome::win_for(self.to_move().opponent()), "checkmate")
            } else {
                Ending::new(Outcome::Draw, "stalemate")
            });
        }
        if self.position.board.lacks_mating_material() {
            return Some(Ending::new(Outcome::Draw, "insufficient-material"));
        }
        None
    }

    /// The draw that a player could claim.
    #[inline(always)]
    pub(super) fn claimable_draw(&self) -> Option<Ending> {
        if self.counters.quiet_plies >= FIFTY_MOVES {
            return Some(Ending::new(Outcome::Draw, "fifty-moves"));
        }
        if self.history.count(&self.position) >= 2 {
            return Some(Ending::new(Outcome::Draw, "repetition"));
        }
        None
    }
}

impl Default for Chess {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Chess {
    fn clone(&self) -> Self {
        Self { history: self.history.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.position = source.position;
        self.counters = source.counters;
        self.safety = source.safety;
        self.history.clone_from(&source.history);
    }
}

impl Rules for Chess {
    type Move = ChessMove;
    type Action = ChessAction;
    type Rejection = InvalidMove;

    const SEATING: Seating = Seating::Turns;

    #[inline]
    fn to_move(&self) -> Seat {
        Seat::new(self.position.turn as u8)
    }

    fn legal_moves(&self, _seat: Seat, moves: &mut Vec<ChessMove>) {
        self.moves().append_to(moves);
    }

    fn play(&mut self, _seat: Seat, action: ChessAction) -> Result<ChessMove, InvalidMove> {
        with_fast_bit_ops(
            #[inline(always)]
            || self.play_checked(action),
        )
    }

    #[inline]
    fn play_unchecked(&mut self, _seat: Seat, legal: ChessMove) {
        with_fast_bit_ops(
            #[inline(always)]
            || self.advance(legal),
        );
    }

    #[inline]
    fn ending(&self) -> Option<Ending> {
        with_fast_bit_ops(
            #[inline(always)]
            || match self.forced_ending() {
                None => self.claimable_draw(),
                forced => forced,
            },
        )
    }

    fn identity(&self, mut word: impl FnMut(u64)) {
        for own in self.position.words() {
            word(own);
        }
    }

    fn memory(&self, upcoming: &[&[ChessAction]], mut word: impl FnMut(u64)) {
        let actions = || upcoming.iter().copied().flatten();
        // All clocks that are too low to reach fifty moves in the actions to come count as one.
        let too_low = (FIFTY_MOVES as usize).saturating_sub(actions().count() + 1);
        word(u64::from(self.counters.quiet_plies).max(too_low as u64));

        let ends = actions().filter_map(|action| action.end()).fold(0, |set, end| set | end.bit());
        let repeatable = self.history.repeatable_from(&self.position, ends);
        // Only how often each position has stood matters, not in which order.
        let mut positions: Vec<_> = repeatable.map(Position::words).collect();
        positions.sort_unstable();
        for &own in positions.as_flattened() {
            word(own);
        }
    }

    fn perft(&self, depth: u32) -> u64 {
        perft(&self.position, depth)
    }
}
