use super::candidates::for_each_candidate;
use super::threat::{claiming_move, winning_move};
use super::*;
use crate::game::player::find_kind;
use crate::games::ysyl::Move;
use crate::games::ysyl::road::roads_avoiding;
use crate::games::ysyl::testing::{action, after, legal_moves, position, random_position};
use crate::prelude::*;

fn choice(name: &str, settings: Settings, game: &Ysyl, seed: u64) -> Move {
    let options = PlayerOptions { settings, ..PlayerOptions::default() };
    let mut player = find_kind(&kinds(), name).unwrap().build(&options).unwrap();
    match player.choose(&Turn::new(game, game, &[], seed)) {
        Decision::Play(chosen) => chosen,
        other => panic!("{name} answered {other:?} in\n{}", game.start_text()),
    }
}

fn wins(game: &Ysyl, legal: Move) -> bool {
    after(game, legal).board.has_road(game.to_move())
}

fn is_safe(game: &Ysyl, legal: Move) -> bool {
    let next = after(game, legal);
    let opponent = game.to_move().opponent();
    !next.board.has_road(opponent)
        && winning_move(&next.board, opponent, AllowedMoves::All).is_none()
}

fn positions(seed: u64, count: usize) -> impl Iterator<Item = Ysyl> {
    let mut rng = Rng::new(seed);
    (0..count).map(move |_| random_position(&mut rng)).filter(|game| game.ending().is_none())
}

#[test]
fn a_winning_move_is_found_exactly_when_there_is_one() {
    let mut winnable = 0;
    let empty_pile = ["w w w w / wwwwwwwwwwwwwwwwW", "W W W W / wwwwwwwwwwwwwwwww"];
    for game in positions(0, 4_000).chain(empty_pile.map(|rows| position(50, rows))) {
        let mut winners = legal_moves(&game);
        winners.retain(|&legal| wins(&game, legal));
        for allowed in [AllowedMoves::All, AllowedMoves::Place] {
            winners.retain(|legal| allowed == AllowedMoves::All || legal.source().is_none());
            let found = winning_move(&game.board, game.to_move(), allowed);
            let agrees = found.map_or(winners.is_empty(), |found| winners.contains(&found));
            assert!(agrees, "{found:?} in\n{}", game.start_text());
            winnable += usize::from(found.is_some());
        }
    }
    assert!(winnable > 400, "{winnable}");
}

#[test]
fn a_claiming_move_is_legal_and_leaves_a_whole_road_to_its_player() {
    let mut claims = 0;
    for game in positions(3, 2_000) {
        let Some(claim) = claiming_move(&game.board, game.to_move()) else { continue };
        let owned = after(&game, claim).board.owned(game.to_move());
        assert!(roads_avoiding(!owned).next().is_some(), "{claim:?} in\n{}", game.start_text());
        claims += 1;
    }
    assert!(claims > 100, "{claims}");
}

#[test]
fn hard_claims_a_road_of_mixed_pieces_and_blocks_such_a_claim() {
    for ply in [10, 11] {
        let game = position(ply, "W w . w W / / / / b . . . B");
        let chosen = choice("hard", Settings::new(), &game, 0);
        assert_eq!(chosen.path(), action("F c1").path(), "ply {ply}");
    }
}

#[test]
fn the_candidates_are_legal_and_stop_a_threat_whenever_a_move_does() {
    let threatened =
        |game: &Ysyl| winning_move(&game.board, game.to_move().opponent(), AllowedMoves::All);
    for game in positions(1, 3_000).filter(|game| threatened(game).is_some()) {
        let mut candidates = Vec::new();
        for_each_candidate(&game, AllowedMoves::All, |candidate| candidates.push(candidate));
        let can_stop = |moves: &[Move]| moves.iter().any(|&legal| is_safe(&game, legal));
        assert_eq!(can_stop(&candidates), can_stop(&legal_moves(&game)), "{}", game.start_text());
    }
}

#[test]
fn every_level_plays_a_legal_move_in_any_position_with_any_budget() {
    for game in positions(2, 150) {
        for (name, nodes) in [("easy", 4), ("medium", 16), ("hard", 1), ("hard", 2_000)] {
            for moves in ["all", "place"] {
                let settings = Settings::new().with("nodes", nodes).with("moves", moves);
                let chosen = choice(name, settings, &game, 0);
                assert!(legal_moves(&game).contains(&chosen), "{name}: {chosen:?}");
            }
        }
    }
}

#[test]
fn every_level_takes_a_win_unless_it_may_only_place() {
    let game = position(12, "wwwww / b / b / b / b");
    for name in ["easy", "medium", "hard", "smart"] {
        assert!(wins(&game, choice(name, Settings::new(), &game, 0)), "{name}");
        assert_eq!(choice(name, Settings::new().with("moves", "place"), &game, 0).source(), None);
    }
}

#[test]
fn a_player_that_only_places_moves_once_its_pile_is_empty() {
    let game = position(50, "w w w w / wwwwwwwwwwwwwwwww");
    assert!(wins(&game, choice("hard", Settings::new().with("moves", "place"), &game, 0)));
}

#[test]
fn medium_and_hard_block_a_threat_and_easy_overlooks_it() {
    let game = position(10, "/ / b b . b b / / w w");
    let blocks = |name| {
        (0..20).filter(|&seed| is_safe(&game, choice(name, Settings::new(), &game, seed))).count()
    };
    assert_eq!([blocks("medium"), blocks("hard")], [20, 20]);
    assert!(blocks("easy") < 10);
}

#[test]
fn hard_makes_a_double_threat_and_forestalls_one() {
    let is_decisive = |game: &Ysyl, legal| {
        let next = after(game, legal);
        legal_moves(&next).into_iter().all(|reply| !is_safe(&next, reply))
    };
    let rows = "/ w w w / . . . w / / B . . B";
    let attack = position(10, rows);
    assert!(is_decisive(&attack, choice("hard", Settings::new(), &attack, 0)));
    let defence = position(11, rows);
    let defended = after(&defence, choice("hard", Settings::new(), &defence, 0));
    assert!(!legal_moves(&defended).into_iter().any(|legal| is_decisive(&defended, legal)));
}

#[test]
fn hard_enters_every_row_before_a_stack_can_fill_one() {
    for seed in 0..20 {
        let mut game = position(2, ". . . . w / / / / B");
        let grow = action("F e1");
        while game.ply < 14 && game.ending().is_none() {
            assert_eq!(
                winning_move(&game.board, Seat::WHITE, AllowedMoves::All),
                None,
                "seed {seed}"
            );
            game = after(&game, grow);
            game = after(&game, choice("hard", Settings::new(), &game, seed));
        }
    }
}
