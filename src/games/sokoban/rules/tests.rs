use std::collections::HashMap;

use super::*;
use crate::game::{Notation, StateHash};
use crate::support::rng::Rng;
use crate::support::text::Source;

const A: Seat = Seat::new(0);
const C: Seat = Seat::new(2);
const ACTIONS: [Action; 5] = [Action::Left, Action::Down, Action::Up, Action::Right, Action::Undo];
const ROOM: &str = "#######\n#@...@#\n#.a.c.#\n#A.a.C#\n#..@..#\n#######";

fn game(quota: i32, rows: &str) -> Sokoban {
    Sokoban::parse(&Source::new("test.map", format!("{quota}\n{rows}"))).unwrap()
}

fn actions(game: &Sokoban, letters: &str) -> Vec<Action> {
    letters.chars().map(|letter| game.parse_action(&letter.to_string()).unwrap()).collect()
}

fn play(game: &mut Sokoban, seat: Seat, letters: &str) {
    for action in actions(game, letters) {
        game.play(seat, action).unwrap();
    }
}

fn random_actions(rng: &mut Rng, count: usize) -> Vec<Action> {
    (0..count).map(|_| *rng.pick(&ACTIONS).unwrap()).collect()
}

fn memory(game: &Sokoban, upcoming: &[Action]) -> Vec<u64> {
    let mut words = Vec::new();
    game.memory(&[upcoming], |word| words.push(word));
    words
}

#[test]
fn each_obstacle_has_its_own_rejection() {
    use Rejection::{BlockedBox, ForeignBox, NoSuchPlayer, NoUndoLeft, Player, Wall};
    let mut game = game(0, "######\n#.c.@#\n#aAC@#\n######");
    let rejections = ACTIONS.map(|action| game.play(A, action).unwrap_err());
    assert_eq!(rejections, [BlockedBox, Wall, ForeignBox, Player, NoUndoLeft]);
    assert_eq!(game.seats(), [A, C]);
    for absent in [1, 200] {
        assert_eq!(game.play(Seat::new(absent), Action::Up), Err(NoSuchPlayer));
    }
}

#[test]
fn an_undo_returns_everyone_and_the_counts_to_just_after_the_push_before() {
    let mut game = game(2, ROOM);
    play(&mut game, A, "LL");
    let board = game.board();
    play(&mut game, C, "KH");
    play(&mut game, A, "H");
    assert_eq!((game.moves(), game.pushes()), (5, 2));
    play(&mut game, A, "U");
    assert_eq!(game.board(), board);
    assert_eq!((game.moves(), game.pushes(), game.undo_quota()), (2, 1, Some(1)));
}

#[test]
fn an_undo_before_any_push_is_free() {
    let start = game(1, ROOM);
    let mut game = start.clone();
    play(&mut game, A, "JUKU");
    assert_eq!((game.board(), game.figures()), (start.board(), start.figures()));
}

#[test]
fn a_limited_quota_bounds_the_stack_and_can_still_be_spent() {
    let mut game = game(3, "#######\n#@....#\n#Aa...#\n#######");
    let mut boards = Vec::new();
    for _ in 0..500 {
        for (steps, ends_in_push) in [("L", true), ("KLLJH", true), ("KHHJ", false)] {
            play(&mut game, A, steps);
            if ends_in_push {
                boards.push(game.board());
            }
        }
        assert!(game.undo_stack.depth() < 200);
    }
    for expected in boards.iter().rev().skip(1).take(3) {
        play(&mut game, A, "U");
        assert_eq!(&game.board(), expected);
    }
    assert_eq!(game.play(A, Action::Undo), Err(Rejection::NoUndoLeft));
}

#[test]
fn undo_agrees_with_a_stack_of_whole_positions() {
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let mut game = game(-1, ROOM);
        let mut stack = vec![game.clone()];
        for _ in 0..200 {
            let undoes = rng.below(12) == 0;
            let action = if undoes { Action::Undo } else { ACTIONS[rng.below(4)] };
            let _ = game.play(*rng.pick(&[A, C]).unwrap(), action);
            if undoes {
                stack.truncate((stack.len() - 1).max(1));
                let top = stack.last().unwrap();
                assert_eq!((game.board(), game.figures()), (top.board(), top.figures()));
                assert_eq!((game.spots, game.empty_goals), (top.spots, top.empty_goals));
            } else if game.pushes() == stack.len() as u64 {
                stack.push(game.clone());
            }
        }
    }
}

#[test]
fn the_tight_loop_plays_as_one_action_at_a_time_does() {
    let mut wins = 0;
    for seed in 0..300 {
        let rows = [ROOM, "######\n#Aa.@#\n######"][seed as usize % 2];
        let mut rng = Rng::new(seed);
        let mut slow = game([-1, 0, 2][rng.below(3)], rows);
        let mut fast = slow.clone();
        let count = rng.below(3 * walk::CHUNK);
        let actions = random_actions(&mut rng, count);
        let mut expected = Vec::new();
        let mut found = Vec::new();
        let mut done = 0;
        while done < count && slow.ending().is_none() {
            if let Err(rejection) = slow.play(A, actions[done]) {
                expected.push(rejection);
            }
            done += 1;
        }
        assert_eq!(fast.play_all(A, &actions, |rejection| found.push(rejection)), done);
        assert_eq!((found, fast.board(), fast.figures()), (expected, slow.board(), slow.figures()));
        wins += usize::from(fast.ending().is_some());
    }
    assert!(wins > 0);
}

#[test]
fn states_that_agree_in_identity_and_memory_have_the_same_future() {
    let mut merges = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let start = game([-1, 1, 2][rng.below(3)], ROOM);
        let upcoming = random_actions(&mut rng, 12);
        let mut futures = HashMap::new();
        for _ in 0..300 {
            let mut game = start.clone();
            for _ in 0..10 {
                let _ = game.play(*rng.pick(&[A, C]).unwrap(), ACTIONS[rng.below(4)]);
            }
            let key = (StateHash::of(&game), memory(&game, &upcoming));
            game.play_all(A, &upcoming, |_| {});
            if let Some(earlier) = futures.insert(key, StateHash::of(&game)) {
                assert_eq!(earlier, StateHash::of(&game));
                merges += 1;
            }
        }
    }
    assert!(merges > 1_000);
}

#[test]
fn memory_holds_only_what_the_undos_to_come_can_reach() {
    let words = |quota, upcoming| {
        let mut game = game(quota, "########\n#Aa...@#\n########");
        play(&mut game, A, "LLL");
        memory(&game, &actions(&game, upcoming)).len()
    };
    assert_eq!((words(-1, "HL"), words(0, "UU")), (0, 0));
    assert!(words(-1, "U") < words(-1, "UU"));
    assert_eq!(words(1, "UUU"), words(-1, "U"));
}

#[test]
fn clone_from_makes_any_game_into_any_other() {
    let mut source = game(2, ROOM);
    play(&mut source, A, "LL");
    let mut target = Sokoban::parse(&Source::new("other", "#####\n#@$.#\n#####")).unwrap();
    target.clone_from(&source);
    assert_eq!(format!("{target:?}"), format!("{source:?}"));
}

#[test]
fn hashes_are_frozen() {
    let hash = |text| StateHash::of(&Sokoban::parse(&Source::new("start", text)).unwrap());
    assert_eq!(hash(include_str!("../../../../maps/map02.map")).to_string(), "34e160c74a39804a");
    assert_eq!(hash(" #####\n #+$ #\n #####").to_string(), "38d4a51847059930");
}
