use crate::games::jeson_mor::JesonMor;
use crate::games::pacman::{Action, Direction, PacMan};
use crate::games::sokoban::Sokoban;
use crate::prelude::*;

fn choice<G: Game>(turn: &Turn<G>, nodes: u32) -> G::Move {
    let options = PlayerOptions { settings: Settings::new().with("nodes", nodes), threaded: false };
    match PlayerKind::mcts().build(&options).unwrap().choose(turn) {
        Decision::Play(chosen) => chosen,
        other => panic!("{other:?}"),
    }
}

fn parsed<G: Game>(text: &str) -> G {
    G::parse(&Source::new("start", text)).unwrap()
}

#[test]
fn states_that_differ_only_in_future_chance_get_the_same_choice() {
    // The portal leads to the last dot or to a dead end, as the game's next draw has it.
    let start: PacMan = parsed("wormhole = 0 0\nwormhole = 0 1\n#DP     .A#A#\n");
    let with_chance = |seed| {
        let mut game = start.clone();
        game.redraw_chance(seed);
        game
    };
    let futures: Vec<PacMan> = (0..8).map(with_chance).collect();
    let after_jump = |game: &PacMan| {
        let mut game = game.clone();
        game.play_unchecked(game.to_move(), Action::Go(Direction::Left));
        game.board()
    };
    assert!(futures.iter().any(|game| after_jump(game) != after_jump(&futures[0])));
    for seed in 0..5 {
        let chosen = |game| choice(&Turn::new(game, game, &[], seed), 3_000);
        assert!(futures.iter().all(|game| chosen(game) == chosen(&futures[0])));
    }
}

#[test]
fn it_takes_a_risk_only_when_the_ply_limit_leaves_no_time_for_the_safe_way() {
    let wormholes = "wormhole = 0 0\n".to_owned() + &"wormhole = 0 1\n".repeat(3);
    let game: PacMan = parsed(&format!("{wormholes}#DP  .A#A#\n"));
    let within = |max_plies| {
        choice(&Turn::new(&game, &game, &[], 1).with_max_plies(Some(max_plies)), 20_000)
    };
    assert_eq!(within(3), Action::Go(Direction::Right));
    assert_eq!(within(2), Action::Go(Direction::Left));
}

#[test]
fn it_takes_a_win_and_stops_one() {
    let game = |rows| -> JesonMor {
        parsed(&format!("size = 5\nprotection = 0\nregion = 3\ncapacity = 5\n{rows}"))
    };
    let chosen = |game: &JesonMor| choice(&Turn::new(game, game, &[], 1), 10_000).to_string();
    assert!(chosen(&game("k...a\n.....\n..K..\n.....\nA...A\n")).starts_with("c3"));
    assert_eq!(chosen(&game("k...a\n.....\n..k..\n.....\nAK..A\n")), "b1->c3");
}

#[test]
fn it_plays_a_legal_move_with_one_node_and_past_the_ply_limit() {
    let game = Sokoban::standard(&Settings::new()).unwrap();
    let mut legal = Vec::new();
    game.legal_moves(game.to_move(), &mut legal);
    for max_plies in [None, Some(0)] {
        let turn = Turn::new(&game, &game, &[], 1).with_max_plies(max_plies);
        assert!(legal.contains(&choice(&turn, 1)));
    }
}
