//! Players whose pieces run on threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::*;

/// Black's threaded player, and the standard small game after White's first move.
fn black(kind: &str) -> (Box<dyn Player<JesonMor>>, JesonMor) {
    let mut player = built_on_threads(kind, Settings::new());
    let mut game = standard("5/1/1/1");
    player.begin_game(&game, Seat::BLACK);
    advance(&mut game, &["b1->b2"]);
    (player, game)
}

/// The squares from which the player moves, over many seeds.
fn movers(game: &JesonMor, player: &mut dyn Player<JesonMor>) -> Vec<String> {
    let mut squares: Vec<_> =
        choices(game, player, 60).keys().map(|text| text[..2].to_owned()).collect();
    squares.dedup();
    squares
}

#[test]
fn threads_play_the_same_games() {
    let composed = Settings::new().with("knights", "capturing").with("archers", "blocking");
    for (setup, kind, settings) in [
        ("5/1/1/1", "smart", Settings::new()),
        ("15/20/5/2", "smart", Settings::new()),
        ("5/1/1/1", "reference-smart", Settings::new()),
        ("7/3/3/1", "smart", composed),
    ] {
        let start = standard(setup);
        let mut inline = [player("random"), built(kind, settings.clone())];
        let mut threaded =
            [built_on_threads("random", Settings::new()), built_on_threads(kind, settings)];
        for seed in 0..3 {
            assert_eq!(
                play(&start, &mut threaded, seed).moves,
                play(&start, &mut inline, seed).moves
            );
        }
    }
}

#[test]
fn threads_that_miss_every_deadline_change_no_move_and_a_paused_piece_stays_paused() {
    let mut inline = player("smart");
    let mut late = Computer::new(Behaviour::Planning, Strategy::Smart);
    let mut game = standard("5/1/1/1");
    let readings = AtomicU64::new(0);
    // The process is stopped for a minute between any two readings of this clock.
    let clock = move || Duration::from_secs(60 * readings.fetch_add(1, Ordering::SeqCst));
    let threads =
        PieceThreads::start(&game, Seat::BLACK, &late.behaviours, DEFAULT_NODES, Box::new(clock));
    late.threads = Some(threads.unwrap());
    advance(&mut game, &["b1->b2"]);
    assert_eq!(choices(&game, &mut late, 10), choices(&game, &mut *inline, 10));
    for square in ["a5", "b5", "c5", "d5"] {
        late.obey(&game, "pause", square).unwrap();
    }
    assert_eq!(movers(&game, &mut late), ["e5"]);
}

#[test]
fn only_running_pieces_propose() {
    let (mut player, game) = black("random");
    assert_eq!(movers(&game, &mut *player), ["a5", "b5", "c5", "d5", "e5"]);
    player.obey(&game, "pause", "a5").unwrap();
    player.obey(&game, "terminate", "B5").unwrap();
    assert_eq!(movers(&game, &mut *player), ["c5", "d5", "e5"]);
    player.obey(&game, "resume", "a5").unwrap();
    let refusal = player.obey(&game, "resume", "b5").unwrap_err();
    assert!(
        refusal.cause().contains("archer on b5") && refusal.cause().contains("terminated"),
        "{refusal}"
    );
    assert_eq!(movers(&game, &mut *player), ["a5", "c5", "d5", "e5"]);
}

#[test]
fn a_player_whose_pieces_are_all_paused_has_no_move() {
    for kind in ["random", "smart"] {
        let (mut player, game) = black(kind);
        for square in ["a5", "b5", "c5", "d5", "e5"] {
            player.obey(&game, "pause", square).unwrap();
        }
        assert_eq!(player.choose(&Turn::new(&game, &game, &[], 0)), Decision::NoMove);
    }
}

#[test]
fn repeating_a_command_is_harmless() {
    let (mut player, game) = black("random");
    for (command, status) in [
        ("resume", "already running"),
        ("pause", "now paused"),
        ("pause", "already paused"),
        ("terminate", "now terminated"),
        ("terminate", "already terminated"),
    ] {
        let reply = player.obey(&game, command, "a5").unwrap();
        assert!(reply.contains("knight on a5") && reply.contains(status), "{reply}");
    }
}

#[test]
fn a_command_needs_a_square_with_one_of_the_players_pieces() {
    let (mut player, game) = black("random");
    for (argument, words) in [
        ("a1", "a1 is not the computer's"),
        ("a1", "a5, b5, c5, d5 or e5"),
        ("c3", "no piece on c3"),
        ("a8", "a8 is off the board"),
        ("a8", "a1 to e5"),
        ("as12", "`as12`"),
        ("a5 b5", "`a5 b5`"),
        ("", "missing"),
        (" ", "missing"),
        (" ", "a square is missing"),
    ] {
        for command in threads::COMMANDS {
            let refusal = player.obey(&game, command.name, argument).unwrap_err();
            assert!(refusal.cause().contains(words), "{refusal}");
        }
    }
}

#[test]
fn going_back_revives_a_captured_piece_and_leaves_a_paused_one_paused() {
    let (mut player, mut game) = black("random");
    advance(&mut game, &["a5->b3", "d1->d2"]);
    let earlier = game.clone();
    advance(&mut game, &["d5->d4", "c1->b3"]);
    player.obey(&game, "pause", "d4").unwrap();
    assert_eq!(movers(&game, &mut *player), ["b5", "c5", "e5"]);
    assert_eq!(movers(&earlier, &mut *player), ["b3", "b5"]);
}

#[test]
fn the_picture_marks_paused_and_terminated_pieces_until_the_next_game() {
    let (mut player, game) = black("random");
    let marks = |player: &dyn Player<JesonMor>| {
        let mut grid = game.grid();
        player.annotate(&game, &mut grid);
        grid.rows[0].iter().map(|cell| cell.mark).collect::<Vec<_>>()
    };
    player.obey(&game, "pause", "a5").unwrap();
    player.obey(&game, "terminate", "c5").unwrap();
    assert_eq!(marks(&*player), [Some(Mark::Paused), None, Some(Mark::Terminated), None, None]);
    player.begin_game(&game, Seat::BLACK);
    assert_eq!(marks(&*player), [None; 5]);
}

#[test]
fn the_threads_end_with_the_game() {
    let (mut player, game) = black("random");
    player.end_game();
    let refusal = player.obey(&game, "pause", "a5").unwrap_err();
    assert!(refusal.cause().contains("not running"), "{refusal}");
}
