use std::collections::HashSet;

use super::*;
use crate::conformance;
use crate::game::player::PlayerOptions;
use crate::game::{Game, Notation, StateHash};
use crate::support::rng::Rng;
use crate::support::settings::Settings;
use crate::support::text::Source;

fn parse(text: &str) -> Sokoban {
    Sokoban::parse(&Source::new("level", text)).unwrap()
}

fn standard() -> Sokoban {
    Sokoban::standard(&Settings::new()).unwrap()
}

fn smart(nodes: u64) -> Solver {
    Solver { nodes, plan: None }
}

/// Lets `player` make at most `plies` moves, each of them checked.
fn play(player: &mut dyn Player<Sokoban>, game: &mut Sokoban, plies: usize) -> Vec<Action> {
    let start = game.clone();
    let mut moves = Vec::new();
    while game.ending().is_none() && moves.len() < plies {
        let Decision::Play(step) = player.choose(&Turn::new(game, &start, &moves, 7)) else {
            break;
        };
        moves.push(game.play(game.to_move(), step).unwrap());
    }
    moves
}

/// Tries every sequence of steps.
fn is_solvable(start: &Sokoban) -> bool {
    let mut open = vec![start.clone()];
    let mut seen = HashSet::new();
    while let Some(game) = open.pop() {
        if game.ending().is_some() {
            return true;
        }
        for step in Action::STEPS {
            let mut next = game.clone();
            if next.play(game.to_move(), step).is_ok() && seen.insert(StateHash::of(&next)) {
                open.push(next);
            }
        }
    }
    false
}

#[test]
fn smart_solves_exactly_the_random_levels_that_can_be_solved() {
    let mut solved = 0;
    for seed in 0..1_500 {
        let mut cells = *b"@$.$.*##            ";
        Rng::new(seed).shuffle(&mut cells);
        let rows: Vec<_> = cells.chunks(5).map(String::from_utf8_lossy).collect();
        let text = format!("7#|#{}#|7#", rows.join("#|#"));
        let Ok(mut game) = Sokoban::parse(&Source::new("level", &text)) else { continue };
        let expected = is_solvable(&game);
        play(&mut smart(DEFAULT_NODES), &mut game, usize::MAX);
        assert_eq!(game.ending().is_some(), expected, "{text}");
        solved += usize::from(expected);
    }
    assert!(solved > 10, "{solved}");
}

#[test]
fn smart_plans_anew_after_an_undo_or_a_step_of_anothers() {
    for plies in 1..20 {
        for meddling in [Action::Undo, Action::Left] {
            let mut player = smart(DEFAULT_NODES);
            let mut game = standard();
            play(&mut player, &mut game, plies);
            let _ = game.play(game.to_move(), meddling);
            let expected = is_solvable(&game);
            play(&mut player, &mut game, usize::MAX);
            assert_eq!(game.ending().is_some(), expected, "{meddling:?} after {plies}");
        }
    }
}

#[test]
fn smart_offers_no_move_where_it_has_no_solution() {
    let two_players = parse(include_str!("../../../../maps/together.map"));
    let walled_off = parse("0\n########\n#Aa@#a@#\n########");
    let vast = parse("1100#|#@$.1095-#|1000(#1098-#|)1100#");
    for (mut game, nodes) in [(standard(), 3), (two_players, 999), (walled_off, 999), (vast, 999)] {
        assert_eq!(play(&mut smart(nodes), &mut game, 1), []);
    }
}

#[test]
fn the_games_of_random_are_frozen() {
    let mut random = kinds()[0].build(&PlayerOptions::default()).unwrap();
    let moves = play(random.as_mut(), &mut standard(), 24);
    assert_eq!(
        moves.into_iter().map(Sokoban::action_text).collect::<String>(),
        "JKHLJKLLLKLJHJKHHKKHLLLJ"
    );
}

#[test]
fn every_sample_conforms() {
    for text in [
        include_str!("../../../../maps/map02.map"),
        include_str!("../../../../maps/together.map"),
        include_str!("../../../../maps/corridor.map"),
        include_str!("../../../../maps/alphabet.map"),
        include_str!("../../../../maps/warehouse.sok"),
    ] {
        for start in Sokoban::parse_all(&Source::new("sample", text)) {
            conformance::check(&start.unwrap().game).unwrap();
        }
    }
}
