//! The rules of movement on any board, without draws and without an end.

use super::board::ChessBoard;
use super::king_safety::KingSafety;
use super::moves::{ChessMove, InvalidMove};
use super::piece::{ChessPiece, PieceType, TeamColor};
use super::position::Position;
use super::square::{ChessPosition, Squares, several};

/// A board and a turn, both free to be set.
///
/// Any board will do. A side without a king is never in check, and a side with several is in
/// check if any of them is attacked. Every question may be asked of either side at any time.
/// Games are equal if their boards, turns, castling rights and legal en passant captures are.
///
/// ```
/// use replay::games::chess::{ChessGame, ChessMove, TeamColor};
///
/// let mut game = ChessGame::new();
/// for (start, end) in [("f2", "f3"), ("e7", "e5"), ("g2", "g4"), ("d8", "h4")] {
///     game.make_move(ChessMove::new(start.parse()?, end.parse()?, None))?;
/// }
/// assert!(game.is_in_checkmate(TeamColor::White));
/// assert_eq!(game.valid_moves("e1".parse()?), Some(vec![]));
/// assert_eq!(game.valid_moves("e4".parse()?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChessGame {
    position: Position,
}

impl ChessGame {
    /// The opening array, with White to move.
    pub fn new() -> Self {
        Self { position: Position::opening() }
    }

    /// Whose turn it is.
    pub fn team_turn(&self) -> TeamColor {
        self.position.turn
    }

    /// Gives the turn to `team`. An en passant capture stays with the side that had it.
    pub fn set_team_turn(&mut self, team: TeamColor) {
        self.position.turn = team;
    }

    /// Where the pieces stand.
    pub fn board(&self) -> &ChessBoard {
        &self.position.board
    }

    /// Replaces the board, unchecked, and keeps the turn. A king and a rook on their home squares
    /// count as unmoved, and nothing can be taken en passant.
    pub fn set_board(&mut self, board: ChessBoard) {
        self.position = Position::set_up(board, self.position.turn);
    }

    /// The moves that the piece on a square could make on its turn, or `None` if there is no piece.
    pub fn valid_moves(&self, position: ChessPosition) -> Option<Vec<ChessMove>> {
        let team = self.position.board.piece(position)?.team_color();
        let on_turn = self.with_turn(team);
        let kings = on_turn.board.pieces(team, PieceType::King);
        let kept_safe = if several(kings) { kings & position.bit() } else { kings };
        let safety = KingSafety::of_king(&on_turn, kept_safe);
        let mut moves = on_turn.moves_under(safety).starting_on(position.bit()).to_vec();
        if several(kings) {
            moves.retain(|&candidate| !on_turn.after(candidate).board.in_check(team));
        }
        Some(moves)
    }

    /// Makes a move and passes the turn.
    ///
    /// # Errors
    /// If it is not a valid move of the side on turn. The game is then unchanged.
    pub fn make_move(&mut self, chess_move: ChessMove) -> Result<(), InvalidMove> {
        let position = self.with_turn(self.position.turn);
        let is_own = position.board.side(position.turn) & chess_move.start.bit() != 0;
        let valid = self.valid_moves(chess_move.start).unwrap_or_default();
        if !is_own || !valid.iter().any(|valid| valid.end == chess_move.end) {
            return Err(position.why_illegal(chess_move));
        }
        self.position = position.after(position.check_promotion(chess_move)?);
        Ok(())
    }

    /// Whether a king of `team` is attacked, even by a pinned piece.
    pub fn is_in_check(&self, team: TeamColor) -> bool {
        self.position.board.in_check(team)
    }

    /// Whether `team` is in check and has no valid move.
    pub fn is_in_checkmate(&self, team: TeamColor) -> bool {
        self.is_in_check(team) && !self.can_move(team)
    }

    /// Whether `team` is not in check and has no valid move.
    pub fn is_in_stalemate(&self, team: TeamColor) -> bool {
        !self.is_in_check(team) && !self.can_move(team)
    }

    fn can_move(&self, team: TeamColor) -> bool {
        let pieces = Squares(self.position.board.side(team));
        pieces.filter_map(|square| self.valid_moves(square)).any(|moves| !moves.is_empty())
    }

    /// The position as it is for `team`, whose own double step is not for it to take.
    fn with_turn(&self, team: TeamColor) -> Position {
        let en_passant = self.position.en_passant.filter(|skipped| skipped.rank() == team.rank(5));
        Position { turn: team, en_passant, ..self.position }
    }
}

impl Default for ChessGame {
    fn default() -> Self {
        Self::new()
    }
}

impl ChessPiece {
    /// The moves of this piece from a square of `board`, by geometry alone: whatever the turn and
    /// the safety of its king, and without castling or en passant.
    pub fn piece_moves(self, board: &ChessBoard, position: ChessPosition) -> Vec<ChessMove> {
        let mut board = *board;
        board.add_piece(position, self);
        Position::set_up(board, self.team_color()).piece_moves(position)
    }
}
