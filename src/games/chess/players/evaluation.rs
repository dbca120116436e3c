//! What a position is worth, in hundredths of a pawn.

use crate::games::chess::position::Position;
use crate::games::chess::square::{
    Bitboard, DARK_SQUARES, FILE_A, FILE_H, RANK_1, Square, Squares,
};
use crate::games::chess::{ChessBoard, PieceType, TeamColor, attacks};

pub(super) type Score = i32;

/// The squares in the middle of the board, by their number.
const MIDDLE_36: Bitboard = 0x007E_7E7E_7E7E_7E00;
const MIDDLE_16: Bitboard = 0x0000_3C3C_3C3C_0000;
const MIDDLE_4: Bitboard = 0x0000_0018_1800_0000;
/// By a pawn's steps from its back rank.
const PASSED_PAWN_BONUS: [(u8, Score); 4] = [(3, 10), (4, 30), (5, 65), (6, 120)];
/// With no more than this against it, a king belongs in the centre.
const ENDGAME_MATERIAL: Score = 1_300;

/// For each square that sliders reach, that knights reach, and that either reach beside the other king.
const SLIDER_REACH: Score = 4;
const KNIGHT_REACH: Score = 3;
const REACH_BESIDE_KING: Score = 8;
/// For each such pawn.
const PASSED_PAWN: Score = 15;
const ISOLATED_PAWN: Score = -12;
const CENTRAL_PAWN: Score = 8;
/// For each step of a piece towards the centre.
const CENTRAL_MINOR_PIECE: Score = 10;
const CENTRAL_KING_IN_ENDGAME: Score = 6;
const CENTRAL_KING_BEFORE_ENDGAME: Score = -25;
/// For each step of the losing king towards a corner, and of the winning king towards it.
const MATING_STEP: Score = 8;

#[inline(always)]
pub(super) const fn piece_value(kind: PieceType) -> Score {
    [100, 310, 320, 500, 950, 0][kind as usize]
}

/// The value of `position` to the side to move.
#[inline(always)]
pub(super) fn evaluate(position: &Position) -> Score {
    let board = &position.board;
    let us = position.turn;
    let them = position.turn.opponent();
    let ours = material(board, us);
    let theirs = material(board, them);
    let mut lead = ours - theirs + standing(board, us, theirs) - standing(board, them, ours);
    // Against a bare king, room to move would only distract from the mate.
    if ours.min(theirs) > 0 {
        lead += activity(board, us) - activity(board, them);
    }
    let is_endgame = ours.min(theirs) <= ENDGAME_MATERIAL;
    let is_close = (ours - theirs).abs() < piece_value(PieceType::Knight);
    if !is_endgame || is_close {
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
    count(squares & MIDDLE_36) + count(squares & MIDDLE_16) + count(squares & MIDDLE_4)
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
    let enemy = color.opponent();
    let own = board.side(color);
    let occupied = board.occupied();
    let safe = !own & !enemy.pawn_attacks(board.pieces(enemy, PieceType::Pawn));
    let mut diagonal = 0;
    let mut straight = 0;
    for slider in Squares(board.diagonal_sliders() & own) {
        diagonal |= attacks::bishop(slider, occupied);
    }
    for slider in Squares(board.straight_sliders() & own) {
        straight |= attacks::rook(slider, occupied);
    }
    let jumps = attacks::of_knights(board.pieces(color, PieceType::Knight));
    let beside_king = attacks::king(Square::first_of(board.pieces(enemy, PieceType::King)));
    SLIDER_REACH * count(diagonal & safe)
        + SLIDER_REACH * count(straight & safe)
        + KNIGHT_REACH * count(jumps & safe)
        + REACH_BESIDE_KING * count((diagonal | straight | jumps) & beside_king)
}

/// Rewards pawns that no pawn can stop, and punishes those that no pawn can defend.
#[inline(always)]
fn pawn_structure(board: &ChessBoard, color: TeamColor) -> Score {
    let enemy = color.opponent();
    let pawns = board.pieces(color, PieceType::Pawn);
    let theirs = board.pieces(enemy, PieceType::Pawn);
    let passed = pawns & !all_ahead(enemy, enemy.ahead(theirs) | enemy.pawn_attacks(theirs));
    let files = all_ahead(color, pawns) | all_ahead(enemy, pawns);
    let isolated = pawns & !((files & !FILE_A) >> 1 | (files & !FILE_H) << 1);
    let mut score = PASSED_PAWN * count(passed) + ISOLATED_PAWN * count(isolated);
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
    let minors = own(PieceType::Knight) | own(PieceType::Bishop);
    let central_king = if enemy_material <= ENDGAME_MATERIAL {
        CENTRAL_KING_IN_ENDGAME
    } else {
        CENTRAL_KING_BEFORE_ENDGAME
    };
    CENTRAL_MINOR_PIECE * centrality(minors)
        + CENTRAL_PAWN * count(own(PieceType::Pawn) & MIDDLE_4)
        + central_king * centrality(own(PieceType::King))
}

/// Rewards driving the losing king into a corner and walking up to it: a mate is often too far
/// off for the search to see.
#[inline(always)]
fn mating_bonus(board: &ChessBoard, winner: TeamColor) -> Score {
    let king_of = |color| {
        let king = Square::first_of(board.pieces(color, PieceType::King));
        (Score::from(king.file()), Score::from(king.rank()))
    };
    let (file, rank) = king_of(winner.opponent());
    let (own_file, own_rank) = king_of(winner);
    let closeness = 14 - (file - own_file).abs() - (rank - own_rank).abs();
    let bishops = board.pieces(winner, PieceType::Bishop);
    let has_major = board.straight_sliders() & board.side(winner) != 0;
    // Bishop and knight mate only in a corner of the bishop's colour.
    let cornered = match count(bishops) {
        1 if !has_major && bishops & DARK_SQUARES != 0 => 4 * (7 - file - rank).abs(),
        1 if !has_major => 4 * (file - rank).abs(),
        _ => (2 * file - 7).abs() + (2 * rank - 7).abs(),
    };
    MATING_STEP * (cornered + closeness)
}
