//! What a position is worth, in hundredths of a pawn.

use crate::games::chess::position::Position;
use crate::games::chess::square::{
    Bitboard, DARK_SQUARES, FILE_A, FILE_H, RANK_1, Square, Squares,
};
use crate::games::chess::{ChessBoard, PieceType, TeamColor, attacks};

pub(super) type Score = i32;

/// The centre of the board: its middle 36, 16 and 4 squares.
const CENTRE_SQUARES: [Bitboard; 3] =
    [0x007E_7E7E_7E7E_7E00, 0x0000_3C3C_3C3C_0000, 0x0000_0018_1800_0000];
/// By a pawn's steps from its back rank.
const PASSED_PAWN_BONUS: [(u8, Score); 4] = [(3, 10), (4, 30), (5, 65), (6, 120)];
/// With no more than this against it, a king belongs in the centre.
const ENDGAME_MATERIAL: Score = 1_300;

#[inline(always)]
pub(super) const fn piece_value(kind: PieceType) -> Score {
    [100, 310, 320, 500, 950, 0][kind as usize]
}

/// The value of `position` to the side to move.
#[inline(always)]
pub(super) fn evaluate(position: &Position) -> Score {
    let (board, us, them) = (&position.board, position.turn, position.turn.opponent());
    let (ours, theirs) = (material(board, us), material(board, them));
    let mut lead = ours - theirs + standing(board, us, theirs) - standing(board, them, ours);
    // Against a bare king, room to move would only distract from the mate.
    if ours.min(theirs) > 0 {
        lead += activity(board, us) - activity(board, them);
    }
    if ours.min(theirs) > ENDGAME_MATERIAL || (ours - theirs).abs() < piece_value(PieceType::Knight)
    {
        lead
    } else if ours > theirs {
        lead + mating_bonus(board, us)
    } else {
        lead - mating_bonus(board, them)
    }
}

#[inline(always)]
fn count(squares: Bitboard) -> Score {
    squares.count_ones() as Score
}

#[inline(always)]
fn centrality(squares: Bitboard) -> Score {
    count(squares & CENTRE_SQUARES[0])
        + count(squares & CENTRE_SQUARES[1])
        + count(squares & CENTRE_SQUARES[2])
}

#[inline(always)]
fn material(board: &ChessBoard, color: TeamColor) -> Score {
    let mut total = 0;
    for kind in PieceType::ALL {
        total += piece_value(kind) * count(board.pieces(color, kind));
    }
    total
}

#[inline(always)]
fn standing(board: &ChessBoard, color: TeamColor, enemy_material: Score) -> Score {
    placement(board, color, enemy_material) + pawn_structure(board, color)
}

/// Rewards the squares that the sliders and knights reach, and more those beside the other king.
#[inline(always)]
fn activity(board: &ChessBoard, color: TeamColor) -> Score {
    let (enemy, own, occupied) = (color.opponent(), board.side(color), board.occupied());
    let safe = !own & !enemy.pawn_attacks(board.pieces(enemy, PieceType::Pawn));
    let (mut diagonal, mut straight) = (0, 0);
    for slider in Squares(board.diagonal_sliders() & own) {
        diagonal |= attacks::bishop(slider, occupied);
    }
    for slider in Squares(board.straight_sliders() & own) {
        straight |= attacks::rook(slider, occupied);
    }
    let jumps = attacks::of_knights(board.pieces(color, PieceType::Knight));
    let beside_king = attacks::king(Square::first_of(board.pieces(enemy, PieceType::King)));
    4 * count(diagonal & safe)
        + 4 * count(straight & safe)
        + 3 * count(jumps & safe)
        + 8 * count((diagonal | straight | jumps) & beside_king)
}

/// Rewards pawns that no pawn can stop, and punishes those that no pawn can defend.
#[inline(always)]
fn pawn_structure(board: &ChessBoard, color: TeamColor) -> Score {
    let enemy = color.opponent();
    let (pawns, theirs) =
        (board.pieces(color, PieceType::Pawn), board.pieces(enemy, PieceType::Pawn));
    let passed = pawns & !all_ahead(enemy, enemy.ahead(theirs) | enemy.pawn_attacks(theirs));
    let files = all_ahead(color, pawns) | all_ahead(enemy, pawns);
    let isolated = pawns & !((files & !FILE_A) >> 1 | (files & !FILE_H) << 1);
    let mut score = 15 * count(passed) - 12 * count(isolated);
    for (steps, bonus) in PASSED_PAWN_BONUS {
        score += bonus * count(passed & RANK_1 << (color.rank(steps) * 8));
    }
    score
}

/// `squares`, and all that lie ahead of them for `color`.
#[inline(always)]
fn all_ahead(color: TeamColor, squares: Bitboard) -> Bitboard {
    let fill = |filled: Bitboard, shift| match color {
        TeamColor::White => filled | filled << shift,
        TeamColor::Black => filled | filled >> shift,
    };
    fill(fill(fill(squares, 8), 16), 32)
}

#[inline(always)]
fn placement(board: &ChessBoard, color: TeamColor, enemy_material: Score) -> Score {
    let own = |kind| board.pieces(color, kind);
    let (pawns, king) = (own(PieceType::Pawn), own(PieceType::King));
    let score = 10 * centrality(own(PieceType::Knight) | own(PieceType::Bishop))
        + 8 * count(pawns & CENTRE_SQUARES[2]);

    score + centrality(king) * if enemy_material <= ENDGAME_MATERIAL { 6 } else { -25 }
}

/// Rewards driving the losing king into a corner and walking up to it: a mate is often too far
/// off for the search to see.
#[inline(always)]
fn mating_bonus(board: &ChessBoard, winner: TeamColor) -> Score {
    let king_of = |color| {
        let king = Square::first_of(board.pieces(color, PieceType::King));
        (Score::from(king.file()), Score::from(king.rank()))
    };
    let ((file, rank), (own_file, own_rank)) = (king_of(winner.opponent()), king_of(winner));
    let closeness = 14 - (file - own_file).abs() - (rank - own_rank).abs();
    let bishops = board.pieces(winner, PieceType::Bishop);
    let has_major = board.straight_sliders() & board.side(winner) != 0;
    // Bishop and knight mate only in a corner of the bishop's colour.
    let cornered = match count(bishops) {
        1 if !has_major && bishops & DARK_SQUARES != 0 => 4 * (7 - file - rank).abs(),
        1 if !has_major => 4 * (file - rank).abs(),
        _ => (2 * file - 7).abs() + (2 * rank - 7).abs(),
    };
    8 * cornered + 8 * closeness
}
