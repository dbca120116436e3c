use std::collections::BTreeMap;

use super::*;
use crate::game::player::find_kind;
use crate::game::{Ending, Game, Mark, Notation, Outcome, Rules, StateHash, View};
use crate::games::jeson_mor::tests::{legal_moves, position, standard};
use crate::support::rng::Rng;
use crate::support::settings::Settings;

mod threaded;

fn built_from(kind: &str, options: &PlayerOptions) -> Box<dyn Player<JesonMor>> {
    find_kind(&kinds(), kind).unwrap().build(options).unwrap()
}

fn built(kind: &str, settings: Settings) -> Box<dyn Player<JesonMor>> {
    built_from(kind, &PlayerOptions { settings, threaded: false })
}

fn built_on_threads(kind: &str, settings: Settings) -> Box<dyn Player<JesonMor>> {
    built_from(kind, &PlayerOptions { settings, threaded: true })
}

fn player(kind: &str) -> Box<dyn Player<JesonMor>> {
    built(kind, Settings::new())
}

struct PlayedGame {
    moves: Vec<Move>,
    end: JesonMor,
}

fn play(start: &JesonMor, players: &mut [Box<dyn Player<JesonMor>>; 2], seed: u64) -> PlayedGame {
    let mut game = start.clone();
    let mut moves = Vec::new();
    players[0].begin_game(start, Seat::WHITE);
    players[1].begin_game(start, Seat::BLACK);
    while game.ending().is_none() && moves.len() < start.max_plies() as usize {
        let turn = Turn::new(&game, start, &moves, seed);
        let Decision::Play(chosen) = players[turn.seat().index()].choose(&turn) else { panic!() };
        moves.push(game.play(game.to_move(), chosen).unwrap());
    }
    for player in players {
        player.end_game();
    }
    PlayedGame { moves, end: game }
}

fn advance(game: &mut JesonMor, moves: &[&str]) {
    for text in moves {
        game.play(game.to_move(), game.parse_action(text).unwrap()).unwrap();
    }
}

fn tally(draws: u64, choice: impl FnMut(u64) -> Option<Move>) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for chosen in (0..draws).filter_map(choice) {
        *counts.entry(chosen.to_string()).or_default() += 1;
    }
    counts
}

/// How often the piece on `square` proposes each move in so many draws.
fn proposals(
    game: &JesonMor,
    square: &str,
    behaviour: Behaviour,
    draws: u64,
) -> BTreeMap<String, u64> {
    let piece = game.position().piece(game.to_move(), square.parse().unwrap()).unwrap();
    let mut planner = Planner::new(200);
    tally(draws, |seed| behaviour.propose(game, piece, Draws::new(seed, 0), &mut planner))
}

fn proposed(game: &JesonMor, square: &str, behaviour: Behaviour) -> Vec<String> {
    proposals(game, square, behaviour, 200).into_keys().collect()
}

fn choices(
    game: &JesonMor,
    player: &mut dyn Player<JesonMor>,
    draws: u64,
) -> BTreeMap<String, u64> {
    tally(draws, |seed| match player.choose(&Turn::new(game, game, &[], seed)) {
        Decision::Play(chosen) => Some(chosen),
        _ => None,
    })
}

#[track_caller]
fn assert_even(counts: &BTreeMap<String, u64>, mean: u64) {
    assert!(counts.values().all(|count| count.abs_diff(mean) < mean / 8), "{counts:?}");
}

#[test]
fn a_piece_with_one_legal_move_proposes_it_and_one_with_none_proposes_nothing() {
    let blocked = position("5/0/1/1", "Ka1 Aa2 Ab1 ke5");
    let shut_out = position("5/0/3/1", "Ka1 Ke3 ke5");
    for (_, behaviour) in Behaviour::NAMES {
        assert_eq!(proposed(&standard("5/1/1/1"), "a1", behaviour), ["a1->b3"]);
        assert!(proposed(&blocked, "a1", behaviour).is_empty());
        assert!(proposed(&shut_out, "a1", behaviour).is_empty());
    }
}

#[test]
fn a_greedy_knight_goes_for_the_centre() {
    assert_eq!(proposed(&position("9/0/1/1", "Kd3 ka9"), "d3", Behaviour::Greedy), ["d3->e5"]);
}

#[test]
fn a_greedy_piece_that_cannot_get_nearer_takes_any_move_but_the_reference_takes_the_first() {
    let game = position("9/0/1/1", "Ke5 ka9");
    assert_eq!(proposed(&game, "e5", Behaviour::Greedy).len(), 8);
    assert_eq!(proposed(&game, "e5", Behaviour::ReferenceGreedy), ["e5->f7"]);
}

#[test]
fn blocking_pieces_move_beside_enemy_knights() {
    let game = position("9/0/1/1", "Kd7 Af9 kg8 ab8");
    assert_eq!(proposed(&game, "d7", Behaviour::Blocking), ["d7->f8"]);
    assert_eq!(proposed(&game, "f9", Behaviour::Blocking), ["f9->f8", "f9->g9"]);
    let game = position("9/0/1/1", "Kd7 Af9 Kg9 kg8 ab8");
    assert_eq!(proposed(&game, "f9", Behaviour::Blocking), ["f9->f8"]);
}

#[test]
fn a_block_of_two_knights_from_the_edge_beats_a_block_of_one() {
    let game = position("9/0/1/1", "Ae5 ka4 ka6 kf8");
    assert_eq!(proposed(&game, "e5", Behaviour::Blocking), ["e5->a5"]);
}

#[test]
fn capturing_pieces_capture_and_choose_freely_among_captures() {
    let game = position("9/0/1/1", "Kd7 Ai8 kg8 ab8");
    assert_eq!(proposed(&game, "d7", Behaviour::Capturing), ["d7->b8"]);
    assert_eq!(proposed(&game, "i8", Behaviour::Capturing), ["i8->b8"]);
    let game = position("9/0/1/1", "Kd7 kf8 ab8");
    assert_eq!(proposed(&game, "d7", Behaviour::Capturing), ["d7->b8", "d7->f8"]);
}

#[test]
fn a_random_piece_shows_every_legal_move_and_each_as_often() {
    // The archer on a1 is so hemmed in that it often gives up aiming and lists its moves.
    let game = position("9/0/1/1", "Kd7 Ai8 Aa1 Ka2 Kc1 kg8 ab8 ae1 ka9");
    for square in ["d7", "i8", "a1"] {
        let all = legal_moves(&game).into_iter().map(|legal| legal.to_string());
        let mut legal: Vec<String> = all.filter(|text| text.starts_with(square)).collect();
        legal.sort();
        assert_eq!(proposed(&game, square, Behaviour::Random), legal);
        assert_even(
            &proposals(&game, square, Behaviour::Random, 1_000 * legal.len() as u64),
            1_000,
        );
    }
}

#[test]
fn the_random_strategy_takes_every_proposal_as_often_however_many_pieces_are_stuck() {
    let game = position("9/0/7/1", "Ka1 Kb1 Kc1 Kd1 Ke1 Kf1 Ag1 Ke4 Ai9 ka9");
    assert_eq!(choices(&game, &mut *player("reference-smart"), 200).len(), 3);
    assert_even(&choices(&game, &mut *player("reference-smart"), 3_000), 1_000);
}

#[test]
fn a_piece_keeps_its_own_behaviour_wherever_it_goes() {
    let mut game = position("9/0/1/1", "Ke1 ka9");
    advance(&mut game, &["e1->d3", "a9->b7"]);
    let mut player = Computer::new(Behaviour::Random, Strategy::Random)
        .with_piece("e1".parse().unwrap(), Behaviour::Greedy);
    player.begin_game(&game, Seat::WHITE);
    assert_eq!(choices(&game, &mut player, 50).into_keys().collect::<Vec<_>>(), ["d3->e5"]);
}

#[test]
fn a_square_as_a_setting_gives_one_piece_its_behaviour() {
    let game = position("9/0/1/1", "Kd3 Kh1 ka9");
    let settings = Settings::new().with("D3", "greedy").with("knights", "random");
    for build in [built, built_on_threads] {
        let mut player = build("random", settings.clone());
        player.begin_game(&game, Seat::WHITE);
        let picked: Vec<_> = choices(&game, &mut *player, 100).into_keys().collect();
        assert_eq!(picked, ["d3->e5", "h1->f2", "h1->g3", "h1->i3"]);
    }
}

#[test]
fn the_smart_strategy_picks_only_among_the_proposals() {
    let game = position("9/0/1/1", "Kd3 Aa1 ka9 kb9");
    let composed = Settings::new().with("knights", "reference-greedy").with("archers", "greedy");
    let picked = choices(&game, &mut *built("smart", composed), 50);
    assert_eq!(picked.into_keys().collect::<Vec<_>>(), ["d3->e5"]);
    let picked =
        choices(&game, &mut *built("smart", Settings::new().with("knights", "random")), 50);
    assert!(picked.len() > 1, "{picked:?}");
}

#[test]
fn settings_turn_one_kind_into_another() {
    let start = standard("9/1/1/1");
    let composed = Settings::new()
        .with("knights", "planning")
        .with("archers", "PLANNING")
        .with("strategy", "smart");
    let mut players = [built("random", composed), player("random")];
    assert_eq!(
        play(&start, &mut players, 1).moves,
        play(&start, &mut [player("smart"), player("random")], 1).moves
    );
}

#[test]
fn the_games_of_random_and_reference_smart_are_frozen() {
    let start = standard("15/20/5/2");
    let summaries = ["random", "reference-smart"].map(|kind| {
        let PlayedGame { moves, end } = play(&start, &mut [player("random"), player(kind)], 1);
        format!("{} {}", moves.len(), StateHash::of(&end))
    });
    assert_eq!(summaries, ["533 c07fdd766948f6b2", "234 6757bfe602e2c452"]);
}

#[test]
fn smart_does_not_leave_the_enemy_stuck_with_the_lower_score() {
    let mut game = position("5/0/1/1", "Aa4 Ab4 Kd4 Ke3 Kc1 ac5");
    advance(&mut game, &["c1->e2", "c5->a5"]);
    let stalemating = |game: &JesonMor, text: &str| {
        let mut after = game.clone();
        after.play(Seat::WHITE, game.parse_action(text).unwrap()).unwrap();
        after.ending() == Some(Ending::new(Outcome::Black, "no-moves"))
    };
    assert!(stalemating(&game, "d4->b5"));
    let picked = choices(&game, &mut *player("smart"), 20);
    assert!(!picked.keys().any(|text| stalemating(&game, text)), "{picked:?}");
}

#[test]
fn smart_captures_a_knight_on_the_centre_before_a_richer_prize() {
    let game = position("15/0/5/2", "Ah1 Kh3 Ka1 Kb1 Kg9 kh8 ke10 ka15 kb15");
    let picked = choices(&game, &mut *player("smart"), 10);
    assert_eq!(picked.into_keys().collect::<Vec<_>>(), ["h1->h8"]);
}

#[test]
fn smart_plays_legal_games_with_one_node_and_where_the_centre_is_out_of_reach() {
    for setup in ["3/0/1/1", "5/1/1/1"] {
        let mut players = [built("smart", Settings::new().with("nodes", 1)), player("random")];
        let finished = (0..10)
            .filter(|&seed| play(&standard(setup), &mut players, seed).end.ending().is_some());
        assert!(finished.count() >= 5);
    }
}

#[test]
fn a_simulated_game_takes_a_win_and_otherwise_every_legal_move_as_often() {
    let quick_moves = |game: &JesonMor, count: usize| -> Vec<String> {
        let mut rng = Rng::new(0);
        let drawn = std::iter::repeat_with(|| quick_move(game, &mut rng)).flatten();
        drawn.take(count).map(|legal| legal.to_string()).collect()
    };
    let game = position("9/0/1/1", "Kd7 Ai8 Aa1 Ka2 Kc1 kg8 ab8 ae1 ka9");
    let legal = legal_moves(&game);
    let drawn = quick_moves(&game, 1_000 * legal.len());
    let count = |legal: &Move| drawn.iter().filter(|text| **text == legal.to_string()).count();
    assert_eq!(legal.iter().map(count).sum::<usize>(), drawn.len());
    assert!(legal.iter().all(|legal| count(legal).abs_diff(1_000) < 130));
    let on_centre = position("9/0/1/1", "Ke5 Aa1 kg8");
    assert!(quick_moves(&on_centre, 20).iter().all(|text| text.starts_with("e5")));
}
