use std::collections::HashSet;

use super::*;
use crate::game::{Game, Notation, StateHash};
use crate::games::ysyl::board::PILE_SIZE;
use crate::games::ysyl::testing::{
    action, after, legal_moves, position, random_position, random_square,
};
use crate::support::rng::Rng;

fn played(game: &Ysyl, moves: &[&str]) -> Ysyl {
    let mut game = game.clone();
    for text in moves {
        game = after(&game, action(text));
    }
    game
}

#[track_caller]
fn assert_refused(game: &Ysyl, text: &str, words: &str) {
    let mut tried = game.clone();
    let message = tried.play(game.to_move(), action(text)).expect_err(text).to_string();
    assert!(message.contains(words), "{text}: {message}");
    assert_eq!(tried, *game, "{text}");
}

#[test]
fn the_opening_places_the_opponents_pieces_and_may_mix_a_stack() {
    let game = played(&Ysyl::default(), &["F a1"]);
    assert_refused(&game, "R a1", "opening");
    assert_refused(&game, "M 1 a1 b1 F", "opening");
    let game = played(&game, &["S a1"]);
    assert_eq!(game, position(2, "bW"));
    assert_refused(&played(&Ysyl::default(), &["S a1"]), "F a1", "standing piece on a1");
}

#[test]
fn pieces_land_only_on_vacant_squares_and_own_flat_ones() {
    let game = position(4, "w W b B / ww");
    assert_eq!(played(&game, &["S a1"]), position(5, "wW W b B / ww"));
    assert_eq!(played(&game, &["M 1 b1 a2 F"]), position(5, "w . b B / www"));
    assert_refused(&game, "F b1", "standing piece on b1");
    assert_refused(&game, "F c1", "opponent's piece on c1");
    assert_refused(&game, "M 1 a1 d1 F", "standing piece on d1");
}

#[test]
fn a_standing_piece_lies_down_only_by_moving() {
    let game = position(4, "w W b");
    assert_eq!(played(&game, &["R a1"]), position(5, "W W b"));
    assert_eq!(played(&game, &["M 1 b1 e1 F"]), position(5, "w . b . w"));
    assert_refused(&game, "R b1", "standing already");
    assert_refused(&game, "M 1 b1 b1 F", "same square");
    assert_refused(&game, "M 1 a1 a1 F", "same square");
}

#[test]
fn a_move_takes_own_pieces_and_leaves_the_bottom_of_a_stack() {
    let game = position(10, "www wbww b");
    assert_eq!(played(&game, &["M 2 b1 a1 S"]), position(11, "wwwwW wb b"));
    assert_refused(&game, "M 3 a1 e5 F", "at most 2 from a1");
    assert_refused(&game, "M 3 b1 e5 F", "at most 2 from b1");
    assert_refused(&game, "M 99999999999999999999 a1 e5 F", "at most 2 from a1");
    assert_refused(&game, "M 2 a1 a1 S", "same square");
    assert_refused(&game, "M 0 a1 e5 F", "at least one");
    assert_refused(&game, "M 1 c1 e5 F", "no piece on top of c1");
    assert_refused(&game, "M 1 d1 e5 F", "no piece on top of d1");
}

#[test]
fn a_path_gets_one_piece_a_square_and_the_rest_on_its_last() {
    let game = position(10, "wwwwW / . . w");
    for (text, rows) in [
        ("M 4 a1 b2 c2 d2 S", "w / . w ww wW"),
        ("M 3 a1 d2 c2 b2 F", "ww / . w ww w"),
        ("M 4 a1 c4 c3 F", "w / . . w / . . www / . . w"),
        ("M 2 a1 c1 c2 S", "www . w / . . wW"),
    ] {
        assert_eq!(played(&game, &[text]), position(11, rows), "{text}");
    }
}

#[test]
fn a_path_is_straight_open_and_no_longer_than_the_pieces() {
    let game = position(20, ". wwwwwwww / / . b / . W");
    for crooked in ["a2 b2 b1", "a2 c2", "c2 d3", "e1 a2", "a2 a2", "a2 b2 a2", "a5 b5 c5 d5 e5 e4"]
    {
        assert_refused(&game, &format!("M 7 b1 {crooked} F"), "straight line");
    }
    assert_refused(&game, "M 7 b1 a5 b5 c5 d5 e5 e5 d5 c5 F", "straight line");
    assert_refused(&game, "M 2 b1 a2 b2 c2 F", "more squares");
    assert_refused(&game, "M 3 b1 a1 b1 c1 F", "same square");
    assert_refused(&game, "M 3 b1 a3 b3 c3 F", "opponent's piece on b3");
    assert_refused(&game, "M 3 b1 a4 b4 c4 F", "standing piece on b4");
}

#[test]
fn a_road_is_all_flat_or_all_standing_and_runs_from_left_to_right() {
    let road = Some(Ending::new(Outcome::White, "road"));
    for (rows, text, ending) in [
        ("w w w w", "F e1", road),
        ("W W W W", "S e1", road),
        ("W W W W w", "R e1", road),
        ("w w / . w w w", "F e2", road),
        ("w w w w", "S e1", None),
        ("w / w / w / w", "F a5", None),
        ("w w / . . w w", "F e2", None),
        ("w w / . w w / . . w w", "F e3", None),
    ] {
        assert_eq!(played(&position(20, rows), &[text]).ending(), ending, "{rows} then {text}");
    }
}

#[test]
fn an_uncovered_road_wins_unless_the_mover_has_one_too() {
    let game = position(20, "bw b b b b / w w w w");
    let uncovered = played(&game, &["M 1 a1 e5 F"]);
    assert_eq!(uncovered.ending(), Some(Ending::new(Outcome::Black, "uncovered-road")));
    let both = played(&game, &["M 1 a1 e2 F"]);
    assert_eq!(both.ending(), Some(Ending::new(Outcome::White, "road")));
    let both = played(&position(21, "wb w w w w / b b b b"), &["M 1 a1 e2 F"]);
    assert_eq!(both.ending(), Some(Ending::new(Outcome::Black, "road")));
}

#[test]
fn an_invalid_move_does_not_win() {
    assert_refused(&position(20, "w w w w b"), "F e1", "opponent's piece");
}

#[test]
fn the_ply_limit_is_a_draw_unless_the_last_move_wins() {
    let game = position(199, "b b b b");
    let drawn = played(&game, &["S e1"]);
    assert_eq!(drawn.ending(), Some(Ending::new(Outcome::Draw, "ply-limit")));
    assert_eq!(legal_moves(&drawn), []);
    assert_refused(&drawn, "F e5", "over");
    assert_eq!(played(&game, &["F e1"]).ending(), Some(Ending::new(Outcome::Black, "road")));
}

#[test]
fn the_limit_of_a_start_counts_from_its_own_ply() {
    let mut game = position(150, "w");
    assert_eq!(game.max_plies(), 50);
    game.set_max_plies(70);
    assert!(game.start_text().starts_with("ply = 150\nmax_plies = 220\n"));
}

#[test]
fn a_player_without_a_move_draws() {
    let game = position(30, "W B W B W / B W B W B / W B W B W / B W B W B / W B W B .");
    let full = played(&game, &["F e5"]);
    assert_eq!(full.ending(), Some(Ending::new(Outcome::Draw, "no-moves")));
    let all_covered = position(31, &format!("{}w", "b".repeat(21)));
    assert_eq!(all_covered.ending(), Some(Ending::new(Outcome::Draw, "no-moves")));
}

#[test]
fn an_empty_pile_ends_nothing() {
    let game = position(50, &"w".repeat(21));
    assert_refused(&game, "F e5", "pile is empty");
    assert_eq!(played(&game, &["M 20 a1 e5 S"]).board()[4], format!(". . . . {}W", "w".repeat(19)));
}

#[test]
fn the_first_plies_have_as_many_moves_as_the_rules_give() {
    let start = Ysyl::default();
    assert_eq!(start.perft(1), 25 * 2);
    assert_eq!(start.perft(2), 25 * 50 + 25 * 48);
    // White's piece is flat or standing, on Black's flat piece or beside a piece of either kind.
    let on_top = (50 + 48 + 1) + (48 + 48);
    let beside = (48 + 46 + 1) + (46 + 46);
    assert_eq!(start.perft(3), 25 * on_top + 50 * 24 * beside);
}

/// Every move of up to one piece too many along every straight path, and some crooked ones.
fn candidates(game: &Ysyl, rng: &mut Rng) -> HashSet<Move> {
    let mut paths = Vec::new();
    for first in squares(WHOLE_BOARD) {
        paths.push(MovePath::new(first).then(random_square(rng)).then(random_square(rng)));
        for direction in DIRECTIONS {
            let ray = std::iter::successors(Some(first), |square| square.neighbour(direction));
            paths.extend((1..=5).filter_map(|length| MovePath::through(ray.clone().take(length))));
        }
    }
    let mut moves = HashSet::new();
    for square in squares(WHOLE_BOARD) {
        for orientation in Orientation::BOTH {
            moves.insert(Move::place(square, orientation));
            for pieces in 0..=game.board.stack(square).height().max(1) {
                moves.extend(
                    paths.iter().map(|&path| Move::along(pieces, square, path, orientation)),
                );
            }
        }
    }
    moves
}

#[test]
fn the_generator_lists_each_move_that_the_check_accepts_once() {
    let mut rng = Rng::new(1);
    let mut games = vec![Ysyl::default(), position(1, "b"), position(1, "B")];
    games.extend((0..40).map(|_| random_position(&mut rng)));
    for game in games {
        let listed = legal_moves(&game);
        let mut accepted = candidates(&game, &mut rng);
        accepted.retain(|&candidate| game.check(candidate).is_ok());
        assert_eq!(listed.len(), accepted.len(), "{}", game.start_text());
        assert_eq!(HashSet::from_iter(listed), accepted, "{}", game.start_text());
    }
}

#[test]
fn pieces_are_conserved_and_a_game_goes_on_while_there_are_moves() {
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let mut game = if seed % 4 == 0 { Ysyl::default() } else { random_position(&mut rng) };
        while let Some(&next) = rng.pick(&legal_moves(&game)) {
            game = after(&game, next);
            let letters = game.board().concat().to_lowercase();
            for (colour, letter) in [(Seat::WHITE, 'w'), (Seat::BLACK, 'b')] {
                let on_board = letters.matches(letter).count() as u8;
                assert_eq!(on_board + game.board.pile(colour), PILE_SIZE, "seed {seed}");
            }
        }
        assert!(game.ending().is_some(), "seed {seed}");
    }
}

#[test]
fn the_hash_is_frozen_and_ignores_the_ply_limit() {
    let mut game = position(9, "/ wwwww / . . B / . . . b / . . . . bB");
    game.set_max_plies(3);
    let hashes = [Ysyl::default(), game].map(|game| StateHash::of(&game).to_string());
    assert_eq!(hashes, ["b167b2ad0c04c0c0", "d1d4f3c80f8e542e"]);
}
