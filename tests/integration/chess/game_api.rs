//! `ChessGame`: valid moves, making them, and check, on boards of every kind.

use replay::Rng;
use replay::games::chess::TeamColor::{Black, White};
use replay::games::chess::{ChessBoard, ChessGame, InvalidMove, PieceType};

use super::{after_moves, board, ends, game_on, piece, square, squares, uci};

const CASTLES: &str = "Ke1 Ra1 Rh1 ke8 pa7 ph7";

fn valid(game: &ChessGame, start: &str) -> String {
    ends(&game.valid_moves(square(start)).unwrap())
}

fn played(pieces: &str, moves: &str) -> ChessGame {
    after_moves(game_on(pieces), moves)
}

/// Whether White may castle long, and short.
fn castles(game: &ChessGame) -> [bool; 2] {
    ["c1", "g1"].map(|end| valid(game, "e1").contains(end))
}

#[test]
fn an_empty_square_differs_from_a_piece_that_cannot_move() {
    assert_eq!(ChessGame::new().valid_moves(square("e4")), None);
    assert_eq!(ChessGame::new().valid_moves(square("a1")), Some(Vec::new()));
}

#[test]
fn a_move_that_leaves_the_king_attacked_is_not_valid() {
    assert_eq!(valid(&game_on("Ka1 Ra2 ra4"), "a2"), "a3 a4");
    assert_eq!(valid(&game_on("Ka1 Rh2 ra4"), "h2"), "a2");
    assert_eq!(valid(&game_on("Ka2 ra4"), "a2"), "b1 b2 b3");
}

#[test]
fn a_side_without_a_king_is_never_in_check() {
    let game = game_on("Na1 qa2 ke8");
    assert!(!game.is_in_check(White));
    assert_eq!(valid(&game, "a1"), "b3 c2");
}

#[test]
fn the_side_off_turn_may_be_in_check_and_its_king_may_be_taken() {
    let game = game_on("Ra1 ka3");
    assert!(game.is_in_check(Black));
    assert!(!game.is_in_checkmate(Black));
    assert_eq!(valid(&game, "a3"), "b2 b3 b4");
    assert_eq!(played("Ra1 ka3", "a1a3").board(), &board("Ra3"));
}

#[test]
fn a_side_may_have_more_than_256_moves() {
    let mut ring = ChessBoard::new();
    for at in squares() {
        if [1, 8].contains(&at.row()) || [1, 8].contains(&at.column()) {
            ring.add_piece(at, piece('Q'));
        }
    }
    let mut game = ChessGame::new();
    game.set_board(ring);
    assert_eq!(squares().filter_map(|start| game.valid_moves(start)).flatten().count(), 36 * 8);
}

#[test]
fn a_side_with_several_kings_must_keep_them_all_safe() {
    let game = game_on("Ka1 Kh1 Nf5 rh8");
    assert!(game.is_in_check(White));
    assert_eq!(valid(&game, "a1"), "");
    assert_eq!(valid(&game, "f5"), "h4 h6");
    assert_eq!(valid(&game, "h1"), "g1 g2");
    assert_eq!(castles(&game_on("Ke1 Rh1 Kh5")), [false, true]);
}

#[test]
fn valid_moves_answer_for_the_side_off_turn_and_change_nothing() {
    let mut game = game_on(CASTLES);
    game.set_team_turn(Black);
    let before = game.clone();
    assert_eq!(castles(&game), [true, true]);
    assert_eq!(game, before);
}

#[test]
fn a_move_updates_the_board_and_passes_the_turn() {
    let game = played("Ra1 na5", "a1a5");
    assert_eq!(game.board(), &board("Ra5"));
    assert_eq!(game.team_turn(), Black);
}

#[test]
fn an_invalid_move_says_why_and_leaves_the_game_untouched() {
    let start = game_on("Ke1 Be2 Rh1 Ng1 Pa7 re7");
    for (text, why) in [
        ("d4d5", InvalidMove::NoPiece(square("d4"))),
        ("e7e6", InvalidMove::WrongTurn(square("e7"))),
        ("g1g3", InvalidMove::Unreachable(PieceType::Knight, square("g1"), square("g3"))),
        ("e2d3", InvalidMove::KingInCheck(uci("e2d3"))),
        ("e1g1", InvalidMove::CannotCastle(White)),
        ("a7a8", InvalidMove::MustPromote(square("a8"))),
        ("a7a8k", InvalidMove::MustPromote(square("a8"))),
        ("a7a8p", InvalidMove::MustPromote(square("a8"))),
        ("h1h8q", InvalidMove::CannotPromote),
    ] {
        let mut game = start.clone();
        assert_eq!(game.make_move(uci(text)), Err(why));
        assert_eq!(game, start);
    }
}

#[test]
fn setting_the_turn_and_setting_the_board_leave_each_other_alone() {
    let mut game = ChessGame::new();
    game.set_team_turn(Black);
    game.set_board(board(CASTLES));
    assert_eq!(game.team_turn(), Black);
    game.set_team_turn(White);
    assert_eq!(game, game_on(CASTLES));
}

#[test]
fn setting_the_board_restores_castling_and_clears_en_passant() {
    let mut game = played("Ke1 Ra1 Rh1 Pe5 pd7 ka8", "e1e2 a8b8 e2e1 d7d5");
    assert_eq!(castles(&game), [false, false]);
    assert_eq!(valid(&game, "e5"), "d6 e6");
    game.set_board(*game.board());
    assert_eq!(castles(&game), [true, true]);
    assert_eq!(valid(&game, "e5"), "e6");
}

#[test]
fn castling_moves_the_rook_too() {
    let game = played("Ke1 Rh1 ke8 ra8", "e1g1 e8c8");
    assert_eq!(game.board(), &board("Kg1 Rf1 kc8 rd8"));
}

#[test]
fn castling_needs_empty_squares_and_a_safe_path_for_the_king_alone() {
    for (other, expected) in [
        ("Nb1", [false, true]),
        ("ng1", [true, false]),
        ("re5", [false, false]),
        ("rd5", [false, true]),
        ("rg5", [true, false]),
        ("rb5", [true, true]),
        ("ra5 rh5", [true, true]),
    ] {
        assert_eq!(castles(&game_on(&format!("{CASTLES} {other}"))), expected, "{other}");
    }
    assert_eq!(castles(&game_on("Ke1 Qa1 Nh1")), [false, false]);
}

#[test]
fn moving_a_rook_loses_its_wing_and_moving_the_king_loses_both() {
    assert_eq!(castles(&played(CASTLES, "h1h2 a7a6 h2h1")), [true, false]);
    assert_eq!(castles(&played(CASTLES, "e1e2 a7a6 e2e1")), [false, false]);
}

#[test]
fn a_rook_taken_at_home_takes_its_right_with_it() {
    let game = played("Ke1 Ra1 Rh1 Rh2 bd5", "h2h3 d5h1 h3h1");
    assert_eq!(castles(&game), [true, false]);
}

#[test]
fn en_passant_removes_the_pawn_from_its_own_square() {
    assert_eq!(played("Pe2 pd4", "e2e4 d4e3").board(), &board("pe3"));
}

#[test]
fn en_passant_lasts_for_one_move() {
    assert_eq!(valid(&played("Pe2 pd4 Ka1 kh8", "e2e4 h8h7 a1a2"), "d4"), "d3");
}

#[test]
fn en_passant_belongs_to_the_other_colour_whatever_the_turn() {
    let mut game = played("Pe2 Pf2 pd4", "e2e4");
    game.set_team_turn(White);
    assert_eq!(valid(&game, "d4"), "d3 e3");
    assert_eq!(valid(&game, "f2"), "f3 f4");
    assert!(game.make_move(uci("f2e3")).is_err());
}

#[test]
fn en_passant_may_not_open_a_rank_to_the_king() {
    assert_eq!(valid(&played("Pe2 Rh4 pd4 ka4", "e2e4"), "d4"), "d3");
}

#[test]
fn a_promoted_piece_has_the_colour_of_its_pawn() {
    assert_eq!(played("Pa7 ph2 Rg1", "a7a8n h2g1q").board(), &board("Na8 qg1"));
}

#[test]
fn a_pinned_piece_gives_check() {
    assert!(game_on("Kd3 Re1 ne5 ke8").is_in_check(White));
}

#[test]
fn checkmate_and_stalemate_ignore_the_turn() {
    let mate = game_on("kh8 Qg7 Kg6");
    let stalemate = game_on("kh8 Qf7 Kg6");
    assert!(mate.is_in_checkmate(Black));
    assert!(!mate.is_in_stalemate(Black));
    assert!(stalemate.is_in_stalemate(Black));
    assert!(!stalemate.is_in_checkmate(Black));
    assert!(!mate.is_in_checkmate(White));
    assert!(!stalemate.is_in_stalemate(White));
    assert!(game_on("Ke1").is_in_stalemate(Black), "a side without pieces has no move");
}

#[test]
fn play_goes_on_with_bare_kings_and_after_repetitions() {
    let game = played("Ka1 kh8", &"a1a2 h8h7 a2a1 h7h8 ".repeat(60));
    assert_eq!(game, game_on("Ka1 kh8"));
}

#[test]
fn on_random_boards_valid_moves_are_the_piece_moves_that_leave_no_king_attacked() {
    let is_in_check = |board: &ChessBoard, king| {
        let replies = squares().filter_map(|at| Some(board.piece(at)?.piece_moves(board, at)));
        replies.flatten().any(|reply| board.piece(reply.end_position()) == Some(king))
    };
    let mut rng = Rng::new(5);
    let all = squares().collect::<Vec<_>>();
    for _ in 0..1_500 {
        let mut board = ChessBoard::new();
        for _ in 0..rng.below(24) {
            let letter = char::from(*rng.pick(b"pPnNbBrRqQkK").unwrap());
            board.add_piece(*rng.pick(&all).unwrap(), piece(letter));
        }
        // Without a king on e1, White cannot castle.
        board.add_piece(square("e1"), None);
        let mut game = ChessGame::new();
        game.set_board(board);
        assert_eq!(game.is_in_check(White), is_in_check(&board, piece('K')), "\n{board}");
        for start in squares() {
            let Some(own) = board.piece(start).filter(|own| own.team_color() == White) else {
                continue;
            };
            let mut expected = own.piece_moves(&board, start);
            expected.retain(|candidate| {
                let mut next = board;
                next.add_piece(start, None);
                next.add_piece(candidate.end_position(), own);
                !is_in_check(&next, piece('K'))
            });
            assert_eq!(valid(&game, &start.to_string()), ends(&expected), "{start}\n{board}");
        }
    }
}
