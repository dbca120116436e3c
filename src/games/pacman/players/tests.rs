use crate::game::player::{Decision, Player, PlayerKind, PlayerOptions, Turn, find_kind};
use crate::game::{Game, Notation, Outcome, Rules, StateHash};
use crate::games::pacman::tests::{PLAYER, maze};
use crate::games::pacman::{Action, PacMan};
use crate::support::settings::Settings;

fn player(name: &str) -> Box<dyn Player<PacMan>> {
    find_kind(&PacMan::players(), name).unwrap().build(&PlayerOptions::default()).unwrap()
}

fn classic() -> PacMan {
    PacMan::standard(&Settings::new()).unwrap()
}

struct PlayedGame {
    end: PacMan,
    moves: Vec<Action>,
}

/// A game in which `seed` is both the maze's and the player's.
fn play(player: &mut dyn Player<PacMan>, maze: &PacMan, seed: u64) -> PlayedGame {
    let mut start = maze.clone();
    start.reseed(seed);
    let mut game = start.clone();
    let mut moves = Vec::new();
    player.begin_game(&start, PLAYER);
    while game.ending().is_none() && moves.len() < start.max_plies() as usize {
        let turn = Turn::new(&game, &start, &moves, seed);
        let Decision::Play(chosen) = player.choose(&turn) else { break };
        game.play_unchecked(PLAYER, chosen);
        moves.push(chosen);
    }
    PlayedGame { end: game, moves }
}

fn smart_wins(text: &str, games: u64) -> u64 {
    let mut smart = player("smart");
    let start = maze(text);
    let outcome =
        |seed| play(&mut *smart, &start, seed).end.ending().map(|ending| ending.outcome());
    (0..games).map(outcome).filter(|&outcome| outcome == Some(Outcome::Won)).count() as u64
}

#[test]
fn random_plays_the_same_game_in_every_release() {
    let PlayedGame { end, moves } = play(&mut *player("random"), &classic(), 1);
    let opening: String = moves[..16].iter().map(|&played| PacMan::action_text(played)).collect();
    assert_eq!(opening, "JHJJL.K.JLKHLLJJ");
    assert_eq!(moves.len(), 629);
    assert_eq!(StateHash::of(&end).to_string(), "f2c22ff6c3c14105");
}

#[test]
fn random_plays_as_the_uniform_player_of_any_game_does() {
    let mut uniform = PlayerKind::random().build(&PlayerOptions::default()).unwrap();
    assert_eq!(
        play(&mut *player("random"), &classic(), 5).moves,
        play(&mut *uniform, &classic(), 5).moves
    );
}

#[test]
fn smart_chooses_the_same_whatever_the_generator_holds() {
    let start = classic();
    let mut game = start.clone();
    let mut moves = Vec::new();
    let mut smart = player("smart");
    let mut twin = player("smart");
    while game.ending().is_none() {
        let mut other_luck = game.clone();
        other_luck.reseed(moves.len() as u64);
        for (ghost, seen) in other_luck.scene.ghosts.iter_mut().zip(&game.scene.ghosts) {
            if !moves.is_empty() {
                ghost.heading = seen.heading;
            }
        }
        let choice = smart.choose(&Turn::new(&game, &start, &moves, 0));
        assert_eq!(choice, twin.choose(&Turn::new(&other_luck, &start, &moves, 0)));
        let Decision::Play(chosen) = choice else { panic!("smart gave up") };
        game.play_unchecked(PLAYER, chosen);
        moves.push(chosen);
    }
}

#[test]
fn smart_cannot_tell_which_way_a_ghost_will_first_go() {
    let start = maze("#########\n#.P.G...#\n#.#####.#\n#.......#\n#########\n");
    let first_move = |seed: u64| play(&mut *player("smart"), &start, seed << 12).moves[0];
    assert!((1..20).all(|seed| first_move(seed) == first_move(0)));
}

#[test]
fn smart_carries_nothing_from_one_game_to_the_next() {
    let mut used = player("smart");
    let start = classic();
    play(&mut *used, &maze("#P....G..#\n##########\n"), 0);
    play(&mut *used, &start, 1);
    assert_eq!(play(&mut *used, &start, 2).moves, play(&mut *player("smart"), &start, 2).moves);
}

#[test]
fn smart_clears_a_room_before_it_takes_the_one_way_wormhole_out() {
    assert_eq!(smart_wins("wormhole = 0 0\n#.A#DP          .#\n", 1), 1);
}

#[test]
fn smart_walks_past_a_portal_that_may_strand_it_to_one_that_cannot() {
    let text = "wormhole = 0 0\nwormhole = 0 1\nwormhole = 1 0\n#DP                    D#A.#A #\n";
    assert_eq!(smart_wins(&format!("{text}{}\n", "#".repeat(31)), 20), 20);
}

#[test]
fn smart_takes_its_chance_where_the_only_portal_may_strand_it() {
    let start = maze("wormhole = 0 0\nwormhole = 0 1\n#PD#A.#A #\n");
    let mut smart = player("smart");
    let food_left: Vec<u32> =
        (0..20).map(|seed| play(&mut *smart, &start, seed << 12).end.food_left()).collect();
    assert!(food_left.contains(&0) && food_left.contains(&1), "{food_left:?}");
}

#[test]
fn smart_spends_a_life_to_pass_a_ghost_in_a_corridor() {
    assert_eq!(smart_wins("##########\n#P....G..#\n##########\n", 20), 20);
}

#[test]
fn smart_eats_what_it_can_reach_and_then_offers_no_move() {
    let PlayedGame { end, moves } = play(&mut *player("smart"), &maze("#P..#.#\n"), 0);
    assert_eq!((end.food_left(), moves.len()), (1, 2));
}

#[test]
fn smart_notes_no_depth_where_it_has_no_plan() {
    let game = maze("#P#.#\n");
    let turn = Turn::new(&game, &game, &[], 0);
    let mut smart = player("smart");
    assert_eq!(smart.choose(&turn), Decision::NoMove);
    assert_eq!(smart.note(&turn).depth, None);
}

#[test]
fn smart_finds_food_far_beyond_its_horizon() {
    let mut rows = vec![" ".repeat(400); 400];
    rows[0].replace_range(..1, "P");
    rows[200].replace_range(200..203, ".#G");
    assert_eq!(smart_wins(&rows.join("\n"), 1), 1);
}

#[test]
fn smart_still_plays_with_a_single_node() {
    let options =
        PlayerOptions { settings: Settings::new().with("nodes", 1), ..Default::default() };
    let mut smart = find_kind(&PacMan::players(), "smart").unwrap().build(&options).unwrap();
    assert_eq!(play(&mut *smart, &maze("#.. P ..#\n"), 0).end.food_left(), 0);
}
