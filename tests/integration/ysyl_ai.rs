//! `replay ysyl-ai`: games against the real process, through its two files.

mod client;

use std::fs;
use std::time::{Duration, Instant};

use replay::games::ysyl::{Move, Ysyl};
use replay::prelude::*;
use serde_json::json;

use self::client::{Client, read_output};
#[cfg(unix)]
use crate::support::send_signal;
use crate::support::{Sandbox, utf16};
use crate::ysyl::outcome_code;
use crate::ysyl::players::{built_in, choice};

fn action(text: &str) -> Move {
    Ysyl::default().parse_action(text).unwrap()
}

fn pick(client: &Client, player: &str) -> Move {
    choice(&mut built_in(player, Settings::new()), &client.game, &client.moves, 1)
}

fn play_out(client: &mut Client, player: &str) {
    while client.game.ending().is_none() {
        client.play(pick(client, player));
    }
}

/// Whether the AI's last move is what `level` chooses there with `--seed=5`.
fn last_move_is_by(client: &Client, level: &str) -> bool {
    let (&last, earlier) = client.moves.split_last().unwrap();
    let mut game = Ysyl::default();
    for &played in earlier {
        game.play_unchecked(game.to_move(), played);
    }
    let mut player = built_in(level, Settings::new().with("moves", "place"));
    last == choice(&mut player, &game, earlier, 5)
}

/// Four moves: after invalid ones, after a repeated id, in two halves, and renamed into place.
fn play_untidily(client: &mut Client, sandbox: &Sandbox) {
    let illegal = client.game.move_to_json(action("M 9 a1 b1 F"));
    let mut off_the_board = client.game.move_to_json(action("F a1"));
    off_the_board["des"]["pos_x"] = json!(5);
    for invalid in [illegal, off_the_board, json!({})] {
        let message = client.message(invalid);
        assert_eq!(client.exchange(&message), json!({"outcome": 0}));
    }
    client.play(pick(client, "hard"));

    client.sent -= 1;
    let repeated = client.message(client.game.move_to_json(pick(client, "random")));
    sandbox.write("in.json", repeated);
    client.play(pick(client, "hard"));

    let message = client.make(pick(client, "hard"));
    sandbox.write("in.json", &message[..message.len() - 1]);
    sandbox.write("in.json", message);
    client.expect_answer();

    sandbox.write("draft", client.make(pick(client, "hard")));
    fs::rename(sandbox.path("draft"), sandbox.path("in.json")).unwrap();
    client.expect_answer();
}

#[test]
fn a_whole_game_on_either_colour_survives_an_untidy_client() {
    for (colour, ai_wins) in [("black", 3), ("white", 2)] {
        let sandbox = Sandbox::new();
        sandbox.write("in.json", Ysyl::default().move_to_json(action("F c3")).to_string());
        sandbox.write("config.json", "{\n\tdifficulty: 1\n}");
        let options = format!("--diff=2 --color={colour} --config=config.json --seed=5");
        let mut client = Client::start(&sandbox, &options);
        if colour == "white" {
            client.expect_answer();
        }
        play_untidily(&mut client, &sandbox);
        assert!(last_move_is_by(&client, "easy"));
        assert!(!last_move_is_by(&client, "hard"));

        sandbox.write("config.json", r#"{"difficulty": 3}"#);
        client.play(pick(&client, "hard"));
        assert!(last_move_is_by(&client, "hard"));
        assert!(!last_move_is_by(&client, "easy"));

        play_out(&mut client, "random");
        assert_eq!(outcome_code(&client.game), ai_wins);
        let message = client.message(json!({}));
        assert_eq!(client.exchange(&message), json!({"outcome": ai_wins}));
    }
}

/// The original interface writes its move and only then starts to wait for a change of the output.
/// This client takes as long over that as it may, so it must find the output unchanged all along.
/// A loaded machine makes it look less often, and cannot make it fail.
#[test]
fn by_default_a_client_has_a_tenth_of_a_second_to_start_waiting() {
    let sandbox = Sandbox::new();
    let mut client = Client::start_with_own_delay(&sandbox, "--diff=1");
    for _ in 0..2 {
        let message = client.make(pick(&client, "easy"));
        let before = read_output(&sandbox);
        let must_wait_by = Instant::now() + Duration::from_millis(100);
        sandbox.write("in.json", message);
        while let output = read_output(&sandbox)
            && Instant::now() < must_wait_by
        {
            assert_eq!(output, before, "the answer came before the client waited");
            std::thread::yield_now();
        }
        client.expect_answer();
    }
}

#[test]
fn the_clients_win_and_a_draw_are_final_outcomes() {
    for (options, outcome) in [("--diff=1", 2), ("--diff=3 --moves=all", 4)] {
        let sandbox = Sandbox::new();
        let mut client = Client::start(&sandbox, options);
        play_out(&mut client, "hard");
        let message = client.message(client.game.move_to_json(action("F a1")));
        assert_eq!(client.exchange(&message), json!({"outcome": outcome}), "{options}");
    }
}

#[test]
fn replies_are_placements_until_the_pile_is_empty_unless_all_moves_are_allowed() {
    for (options, only_places) in [("--diff=3", true), ("--diff=3 --moves=all", false)] {
        let sandbox = Sandbox::new();
        let mut client = Client::start(&sandbox, options);
        while client.moves.len() < 40 {
            client.play(pick(&client, "hard"));
        }
        let mut replies = client.moves.iter().skip(1).step_by(2);
        assert_eq!(replies.all(|&reply| client.game.path(reply).len() == 1), only_places);
    }
}

#[test]
fn a_bad_config_leaves_the_difficulty_as_it_was() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox, "--diff=3 --config=config.json --seed=5");
    client.play(pick(&client, "hard"));
    assert!(last_move_is_by(&client, "hard"));
    for config in ["{difficulty: 1}", "{difficulty: 0}", "{difficulty: 4}", "{difficulty: 3"] {
        sandbox.write("config.json", config);
        client.play(pick(&client, "hard"));
        assert!(last_move_is_by(&client, "easy"), "{config}");
    }
}

#[test]
fn the_loose_json_of_the_originals_manual_is_read_even_as_utf16() {
    let example = r#"{"src": {"pile": true, "pos_x": 0, "pos_y": 0,},
        "des": {"pos_x": 0, "pos_y": 0, "orientation": 0},
        "pieces": 1, "color": 0, "first_turn": false}"#;

    for bytes in [example.as_bytes().to_vec(), utf16(example)] {
        let sandbox = Sandbox::new();
        let mut client = Client::start(&sandbox, "--seed=5");
        client.make(action("F a1"));
        assert!(!sandbox.path("out.json").exists());
        sandbox.write("in.json", bytes);
        client.expect_answer();
        assert!(last_move_is_by(&client, "medium"));
    }
}

#[test]
fn the_output_is_rewritten_in_place_and_a_write_without_an_event_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.write("elsewhere/in", "").write("elsewhere/out", "old ".repeat(5_000));
    for (file, link) in [("elsewhere/in", "in.json"), ("elsewhere/out", "out.json")] {
        fs::hard_link(sandbox.path(file), sandbox.path(link)).unwrap();
    }
    let mut client = Client::start(&sandbox, "");
    sandbox.write("elsewhere/in", client.make(action("F a1")));
    client.expect_answer();
    assert_eq!(sandbox.read("elsewhere/out"), sandbox.read("out.json"));
}

#[test]
fn a_restart_with_the_same_seed_repeats_the_move_under_a_new_id() {
    let sandbox = Sandbox::new();
    let first = Client::start(&sandbox, "--color=WHITE").receive();
    let second = Client::start(&sandbox, "--color=WHITE").receive();
    assert_eq!(first, second);
    assert_eq!(first["move"]["first_turn"], true);
}

#[cfg(unix)]
#[test]
fn sigterm_ends_it_with_status_0_and_nothing_on_stdout() {
    use rustix::process::Signal;

    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox, "");
    client.play(action("F a1"));
    send_signal(&client.process, Signal::TERM);
    assert_eq!(client.process.wait().unwrap().code(), Some(0));
    assert_eq!(std::io::read_to_string(client.process.stdout.take().unwrap()).unwrap(), "");
}

#[test]
fn bad_usage_is_refused_before_it_waits() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("in.json", "<OUT>"),
        ("a b c", "unexpected argument"),
        ("--color=red a b", "black, white"),
        ("--diff=4 a b", "1, 2, 3"),
        ("--delay=100 a b", "with its unit"),
        ("--delay=61s a b", "from 0 to 1m"),
        ("a ./a", "different files"),
        ("missing/a b", "missing … not exist"),
        (". b", "regular file"),
    ] {
        sandbox.run(&format!("ysyl-ai {arguments}")).refuses(words);
    }
    sandbox.run("ysyl-ai a missing/b").exits(3).warns("cannot write missing/b");
}
