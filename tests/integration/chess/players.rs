//! `random` and `smart`.

use std::collections::HashSet;

use replay::conformance;
use replay::games::chess::{Chess, ChessMove};
use replay::prelude::*;

use super::{KIWIPETE, position, uci};

type BoxedPlayer = Box<dyn Player<Chess>>;

fn build(name: &str, settings: Settings) -> Result<BoxedPlayer, InputError> {
    let mut options = PlayerOptions::default();
    options.settings = settings;
    Chess::players().iter().find(|kind| kind.name() == name).unwrap().build(&options)
}

fn player(name: &str) -> BoxedPlayer {
    build(name, Settings::new()).unwrap()
}

fn choice(player: &mut BoxedPlayer, game: &Chess, seed: u64) -> ChessMove {
    match player.choose(&Turn::new(game, game, &[], seed)) {
        Decision::Play(chosen) => chosen,
        other => panic!("{other:?}"),
    }
}

struct WholeGame {
    moves: Vec<ChessMove>,
    end: Chess,
}

fn game_between(players: &mut [BoxedPlayer; 2], fen: &str, seed: u64) -> WholeGame {
    let start = position(fen);
    let mut game = start.clone();
    let mut moves = Vec::new();
    while game.ending().is_none() {
        let turn = Turn::new(&game, &start, &moves, seed);
        let Decision::Play(chosen) = players[turn.seat().index()].choose(&turn) else { panic!() };
        game.play(game.to_move(), chosen.into()).unwrap();
        moves.push(chosen);
    }
    WholeGame { moves, end: game }
}

#[test]
fn chess_conforms_from_a_middle_game_and_among_promotions() {
    for fen in [KIWIPETE, "n2qr3/1P1P1P1P/8/8/8/7k/1p2Kp2/1q6 w - - 0 1"] {
        conformance::check(&position(fen)).unwrap();
    }
}

#[test]
fn random_plays_what_a_uniform_pick_from_the_list_plays() {
    let generic = || PlayerKind::random().build(&PlayerOptions::default()).unwrap();
    let mut own = [player("random"), player("random")];
    let mut listing = [generic(), generic()];
    let queens = "QQQQQQnk/Q5pp/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1";
    for (seed, fen) in (0..150).zip(["startpos", KIWIPETE, queens].into_iter().cycle()) {
        assert_eq!(
            game_between(&mut own, fen, seed).moves,
            game_between(&mut listing, fen, seed).moves
        );
    }
}

#[test]
fn the_games_of_random_are_frozen() {
    let WholeGame { moves, end } =
        game_between(&mut [player("random"), player("random")], KIWIPETE, 7);
    assert_eq!(moves.len(), 305);
    assert_eq!(end.start_text(), "8/8/8/8/1p6/8/1k4K1/8 b - - 16 153");
}

#[test]
fn smart_beats_random_with_either_colour() {
    let mut players = [player("smart"), player("random")];
    for (seed, winner) in (0..20).zip([Outcome::White, Outcome::Black].into_iter().cycle()) {
        let end = game_between(&mut players, "startpos", seed).end;
        assert_eq!(end.ending(), Some(Ending::new(winner, "checkmate")), "seed {seed}");
        players.reverse();
    }
}

#[test]
fn smart_mates_a_defending_king_with_a_queen_a_rook_or_two_bishops() {
    for (seed, back_rank) in (0..18).zip(["1Q2K3", "R3K3", "2B1KB2"].into_iter().cycle()) {
        let fen = format!("8/8/8/4k3/8/8/8/{back_rank} w - - 0 1");
        let end = game_between(&mut [player("smart"), player("smart")], &fen, seed).end;
        assert_eq!(end.ending().map(Ending::outcome), Some(Outcome::White), "{fen}");
    }
}

#[test]
fn smart_opens_differently_with_different_seeds() {
    let mut smart = player("smart");
    let start = Chess::new();
    let openings: HashSet<_> = (0..20).map(|seed| choice(&mut smart, &start, seed)).collect();
    assert!(openings.len() >= 3, "{openings:?}");
}

#[test]
fn smart_finds_a_quiet_mate_in_two_only_with_the_depth_and_the_nodes_for_it() {
    let game = position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    let finds = |settings| choice(&mut build("smart", settings).unwrap(), &game, 0) == uci("a1a6");
    assert!(finds(Settings::new().with("depth", 3)));
    assert!(!finds(Settings::new().with("depth", 1)));
    assert!(!finds(Settings::new().with("depth", 3).with("nodes", 1)));
    assert!(build("smart", Settings::new().with("nodes", 0)).is_err());
}
