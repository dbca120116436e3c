//! The values of the `ChessGame` API, and how pieces move on a bare board.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use replay::games::chess::TeamColor::{Black, White};
use replay::games::chess::{ChessBoard, ChessGame, ChessPosition, PieceType};

use super::{after_moves, board, ends, game_on, piece, square, squares, uci};

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn piece_moves(pieces: &str, start: &str) -> String {
    let board = board(pieces);
    ends(&board.piece(square(start)).unwrap().piece_moves(&board, square(start)))
}

#[test]
fn row_2_column_5_is_e2() {
    let e2 = ChessPosition::new(2, 5).unwrap();
    assert_eq!(e2.row(), 2);
    assert_eq!(e2.column(), 5);
    assert_eq!(e2.to_string(), "e2");
}

#[test]
fn coordinates_off_the_board_are_an_error() {
    for (row, column) in [(0, 1), (1, 0), (9, 1), (1, 9), (255, 255)] {
        assert!(ChessPosition::new(row, column).is_err());
    }
    assert!("i1".parse::<ChessPosition>().is_err());
}

#[test]
fn a_piece_is_a_colour_and_a_type_and_a_move_is_two_squares_and_a_promotion() {
    assert_eq!(piece('n').team_color(), Black);
    assert_eq!(piece('n').piece_type(), PieceType::Knight);
    let promotion = uci("e7e8r");
    assert_eq!(promotion.start_position(), square("e7"));
    assert_eq!(promotion.end_position(), square("e8"));
    assert_eq!(promotion.promotion_piece(), Some(PieceType::Rook));
}

#[test]
fn a_new_board_is_empty_and_a_reset_one_has_only_the_opening_array() {
    assert_eq!(ChessBoard::new().to_string(), ["........"; 8].join("\n"));
    let mut board = board("Qe4");
    board.reset_board();
    let middle = "........\n".repeat(4);
    assert_eq!(board.to_string(), format!("rnbqkbnr\npppppppp\n{middle}PPPPPPPP\nRNBQKBNR"));
    assert_eq!(ChessGame::new().board(), &board);
    assert_eq!(ChessGame::new().team_turn(), White);
}

#[test]
fn adding_a_piece_overwrites_and_adding_none_clears() {
    let mut board = ChessBoard::new();
    for letter in "pPnNbBrRqQkK".chars() {
        board.add_piece(square("a8"), piece(letter));
        assert_eq!(board.piece(square("a8")), Some(piece(letter)));
    }
    board.add_piece(square("a8"), None);
    assert_eq!(board, ChessBoard::new());
}

#[test]
fn a_piece_alone_moves_as_usual() {
    assert_eq!(piece_moves("Ka1", "a1"), "a2 b1 b2");
    assert_eq!(piece_moves("nh8", "h8"), "f7 g6");
    assert_eq!(piece_moves("Bb1", "b1"), "a2 c2 d3 e4 f5 g6 h7");
    assert_eq!(piece_moves("ra1", "a1"), "a2 a3 a4 a5 a6 a7 a8 b1 c1 d1 e1 f1 g1 h1");
    assert_eq!(piece_moves("Qd4", "d4").split(' ').count(), 27);
}

#[test]
fn a_friend_blocks_and_an_enemy_is_taken() {
    assert_eq!(piece_moves("Qa1 Pa3 pc3 nb1", "a1"), "a2 b1 b2 c3");
    assert_eq!(piece_moves("Pe4 pe5 pd5 Pf5", "e4"), "d5");
}

#[test]
fn a_pawn_steps_twice_from_its_home_row_over_empty_squares() {
    assert_eq!(piece_moves("Pe2", "e2"), "e3 e4");
    assert_eq!(piece_moves("pe7", "e7"), "e5 e6");
    assert_eq!(piece_moves("Pe3", "e3"), "e4");
    assert_eq!(piece_moves("Pe2 ne4", "e2"), "e3");
    assert_eq!(piece_moves("Pe2 ne3", "e2"), "");
}

#[test]
fn a_pawn_on_its_last_row_is_stuck_and_one_on_its_first_steps_once() {
    assert_eq!(piece_moves("Pe8 pd1", "e8"), "");
    assert_eq!(piece_moves("pe1 Pd8", "e1"), "");
    assert_eq!(piece_moves("Pe1 nd2", "e1"), "d2 e2");
    assert_eq!(piece_moves("pe8 Nf7", "e8"), "e7 f7");
}

#[test]
fn a_push_or_a_capture_to_the_last_row_gives_four_moves() {
    assert_eq!(piece_moves("Pa7 nb8", "a7"), "a8b a8n a8q a8r b8b b8n b8q b8r");
    assert_eq!(piece_moves("ph2", "h2"), "h1b h1n h1q h1r");
}

#[test]
fn piece_moves_ignore_the_safety_of_the_king() {
    assert_eq!(piece_moves("Ka1 Na2 ra8", "a2"), "b4 c1 c3");
    assert_eq!(piece_moves("Ka1 rb8", "a1"), "a2 b1 b2");
}

#[test]
fn piece_moves_leave_out_castling_and_en_passant() {
    assert_eq!(piece_moves("Ke1 Rh1 Ra1", "e1"), "d1 d2 e2 f1 f2");
    let game = after_moves(game_on("Pe2 pd4"), "e2e4");
    assert_eq!(ends(&piece('p').piece_moves(game.board(), square("d4"))), "d3");
}

#[test]
fn every_piece_on_every_square_has_moves_without_duplicates() {
    let board = *ChessGame::new().board();
    let mut total = 0;
    for start in squares() {
        for piece in "pPnNbBrRqQkK".chars().map(piece) {
            let moves = piece.piece_moves(&board, start);
            assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len());
            total += moves.len();
        }
    }
    assert!(total > 3_000);
}

#[test]
fn moves_differ_in_start_end_or_promotion() {
    let moves = ["a7a8", "b7a8", "a7b8", "a7a8q", "a7a8n"].map(uci);
    assert_eq!(HashSet::from(moves).len(), 5);
    assert_eq!(HashSet::from(moves.map(hash)).len(), 5);
    assert_eq!(uci("a7a8q"), moves[3]);
    assert_eq!(hash(uci("a7a8q")), hash(moves[3]));
}

#[test]
fn unequal_squares_pieces_and_boards_hash_apart() {
    assert_ne!(hash(ChessPosition::new(3, 7).unwrap()), hash(ChessPosition::new(7, 3).unwrap()));
    assert_eq!(HashSet::from(['k', 'K', 'Q'].map(piece).map(hash)).len(), 3);
    assert_eq!(HashSet::from(["", "Ka1", "ka1", "Ka2"].map(board).map(hash)).len(), 4);
}

#[test]
fn a_board_reached_by_play_equals_one_built_by_hand() {
    let game = after_moves(game_on("Ke1 Rh1 ke8 nh7"), "h1h7 e8d8 h7h1");
    assert_eq!(game.board(), &board("Ke1 Rh1 kd8"));
    assert_eq!(hash(game.board()), hash(board("Ke1 Rh1 kd8")));
}

#[test]
fn games_differ_in_board_or_turn_but_not_in_history() {
    let mut other_turn = ChessGame::new();
    other_turn.set_team_turn(Black);
    assert_ne!(other_turn, ChessGame::new());
    assert_ne!(game_on("Ke1"), ChessGame::new());
    let returned = after_moves(ChessGame::new(), "g1f3 g8f6 f3g1 f6g8");
    assert_eq!(hash(&returned), hash(ChessGame::new()));
    assert_eq!(returned, ChessGame::new());
}

#[test]
fn games_differ_in_castling_rights_and_in_a_legal_en_passant_capture() {
    let start = game_on("Ke1 Rh1 ke8");
    assert_ne!(after_moves(start.clone(), "h1h2 e8e7 h2h1 e7e8"), start);
    let leapt = |others: &str| after_moves(game_on(&format!("Pe2 {others}")), "e2e4");
    let stepped = |others: &str| after_moves(game_on(&format!("Pe3 {others}")), "e3e4");
    assert_ne!(leapt("pd4 kd8"), stepped("pd4 kd8"));
    assert_eq!(leapt("pd4 kd8 Rd1"), stepped("pd4 kd8 Rd1"), "the capturer is pinned");
}
