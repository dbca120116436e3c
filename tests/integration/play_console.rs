//! `replay play` through a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use replay::Rng;

use crate::support::{GAMES, Run, Sandbox, assert_lacks, assert_mentions, mentions, served_bot};

const TWO_PUSHERS: &str = "1\n######\n#Aa.@#\n#Bb@.#\n######\n";
/// Two archers that can never capture each other, on a board that gives them room.
const ENDLESS: &str =
    "size = 5\nprotection = 0\nregion = 1\ncapacity = 1\n....a\n.....\n.....\n.....\nA....\n";
const FOOLS_MATE: &str = "f3\ne7e5\ng4\nQh4\n";

fn play(arguments: &str, input: &str) -> Run {
    Sandbox::new().run_with_input(&format!("play {arguments}"), input)
}

/// What was printed in answer to each line.
fn answers(run: &Run) -> Vec<&str> {
    let turns = run.stdout.split("\nWhite> ").skip(1);
    turns.map(after_first_line).collect()
}

/// A turn begins with the echo of what was typed.
fn after_first_line(turn: &str) -> &str {
    let (_echo, answer) = turn.split_once('\n').unwrap();
    answer
}

/// Asserts that the record verifies, and that the command for the action files gives its hash.
pub fn assert_kept(sandbox: &Sandbox, notices: &str, outcome: &str) {
    let verified = sandbox.run("verify game.jsonl --format json").succeeds().json();
    let (_, command) = notices.split_once(": replay ").expect(notices);
    let (command, _) = command.split_once(" --pace").unwrap();
    let replayed = sandbox.run(&format!("{command} --headless --format json")).succeeds().json();
    assert_eq!(verified[0]["outcome"], outcome);
    assert_eq!(replayed[0]["hash"], verified[0]["hash"]);
    assert_eq!(replayed[0]["rejected"], 0);
}

#[test]
fn every_game_starts_without_a_map_and_ends_with_the_input() {
    for game in GAMES {
        let run = play(game, "\n  help \nMOVES\nhistory").succeeds().prints("quit … leave");
        let run = run.prints("legal moves:").prints("No moves").prints("Game over: Unfinished");
        assert!(!run.stdout.contains('\x1b'), "{game}");
    }
}

#[test]
fn two_people_play_to_the_end_and_later_lines_are_left_alone() {
    let run = play("chess --black human", &format!("{FOOLS_MATE}nonsense\n")).succeeds();
    let run = run.prints("Black … Qh4#").prints("Black wins … checkmate");
    assert_lacks(&run.stdout, "nonsense");
}

#[test]
fn numbers_are_the_settings_in_order_over_the_defaults_for_people() {
    play("jeson-mor", "").succeeds().prints("5  k a k a k\n").prints("rank 3 … 1 knight");
    play("jeson-mor 7 4 3", "").succeeds().prints("ranks 3-5 … 1 knight").prints("4 moves left");
}

#[test]
fn a_bad_argument_says_what_is_allowed() {
    for (arguments, words) in [
        ("jeson-mor 4", "odd"),
        ("jeson-mor 5 -1", "protection"),
        ("jeson-mor 5 1 1 1 1", "size … protection … region … capacity"),
        ("chess 1 2", "one map"),
        ("ches", "mean … `chess`"),
        ("start.jm", "replay play jeson-mor start.jm"),
        ("chess --black humen", "mean … `human`"),
        ("chess --with smrt:nodes=1", "mean … `smart`"),
        ("chess --with smart:nodez=1", "mean … `nodes`"),
        ("pacman --black smart", "has no Black"),
        ("sokoban together.map --white smart", "one player … 2"),
        ("sokoban together.map --level 2", "no level 2"),
    ] {
        play(arguments, "").refuses(words);
    }
}

#[test]
fn a_bad_line_says_why_and_costs_no_turn() {
    let lines = [
        "a1->b3->junk",
        "a5->b3",
        "a1->a1",
        "histroy",
        "undo now",
        "pause",
        "pause a1",
        "pause c3",
        "pause a8",
        "pause as12",
        "pause a5 b5",
        "\x1b[2J",
    ];
    let run = play("jeson-mor", &(lines.join("\n") + "\nhistory\n")).succeeds();
    let answers = answers(&run);
    for (line, answer) in lines.iter().zip(&answers) {
        assert!(
            answer.starts_with("Refused: ") || answer.starts_with("Illegal move: "),
            "{line}: {answer}"
        );
    }
    assert_mentions(answers[3], "mean … `history`");
    assert_mentions(answers[lines.len()], "No moves");
    assert_lacks(&run.stdout, "\x1b");
}

#[test]
fn undo_restores_the_turn_before_and_works_three_times_a_game() {
    let sandbox = Sandbox::new();
    let input = "undo\n".to_owned() + &"A1 -> b3\nundo\n".repeat(4);
    let run = sandbox.run_with_input("play jeson-mor 7 50 1 1", &input).succeeds();
    let (_, after_greeting) = run.stdout.split_once("`help`.\n").unwrap();
    let (start, _) = after_greeting.split_once("\nWhite> ").unwrap();
    let answers = answers(&run);
    assert_mentions(answers[0], "Refused … nothing to undo");
    for (answer, left) in [(2, "2 undos"), (4, "1 undo"), (6, "0 undos")] {
        let (notice, board) = answers[answer].split_once('\n').unwrap();
        assert_mentions(notice, &format!("Undone … {left}"));
        assert_eq!(board, start);
    }
    assert_mentions(answers[8], "Refused … 3 undos … used");
}

#[test]
fn after_five_rounds_three_undos_in_a_row_leave_two() {
    let input = "a3\nb3\nc3\nh3\nRa2\nundo\nundo\nundo\nundo\nhistory\n";
    let run = play("chess --black random", input).succeeds().prints("undos … used");
    assert_eq!(answers(&run)[9].lines().count(), 4, "{}", run.stdout);
}

#[test]
fn undo_leaves_the_computers_first_move_and_needs_one_computer() {
    play("chess --white random --black human", "undo\n").prints("nothing to undo");
    play("chess --black human", "e4\nundo\n").prints("Refused … one computer");
    play("pacman", "L\nundo\n").prints("Refused … one computer");
}

#[test]
fn paused_and_terminated_pieces_are_marked_and_stay_so_through_an_undo() {
    let input = "PAUSE a5\npause a5\nterminate E5\nb1->b2\nundo\nresume a5\n";
    let run = play("jeson-mor 5 50", input).succeeds();
    let answers = answers(&run);
    assert_mentions(answers[4], "5  k~a k a k!\n");
    assert_mentions(answers[4], "~ paused");
    assert_mentions(answers[5], "5  k a k a k!\n");
}

#[test]
fn a_computer_with_every_piece_stopped_is_stuck() {
    let stops: String = "abcde".chars().map(|file| format!("terminate {file}5\n")).collect();
    play("jeson-mor", &(stops + "b1->b2\n")).succeeds().prints("Black wins … no moves … scores");
}

#[test]
fn the_difficulty_changes_by_name_or_number() {
    let run = play("ysyl", "difficulty EASY\ndifficulty 2\ndifficulty\ndifficulty 4\n").succeeds();
    run.prints("now easy")
        .prints("now medium")
        .prints("now hard")
        .prints("easy … medium … hard … 1 to 3");
}

#[test]
fn sokoban_undoes_by_its_own_quota_and_changes_player() {
    let sandbox = Sandbox::new();
    sandbox.write("two.map", TWO_PUSHERS);
    let input = "L\nundo\nU\nplayer z\nplayer b\nright\nplayer\nl\nl\n";
    let run = sandbox
        .run_with_input("play sokoban two.map --record game.jsonl --save-actions kept", input);
    let run =
        run.succeeds().prints("out of … undo quota").prints("A or B").prints("Game over: Won");
    assert_kept(&sandbox, &run.stderr, "won");
}

#[test]
fn a_game_that_is_left_early_is_kept_without_its_undone_moves() {
    let sandbox = Sandbox::new();
    sandbox
        .write("two.map", TWO_PUSHERS)
        .write("two.xsb", "#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n");
    for (game, input) in [
        ("chess", "e4\nundo\nd4\nquit\ne3\n"),
        ("sokoban two.map", "player B\nL\n"),
        ("sokoban two.xsb --level 2", "L\nE\n"),
        ("pacman --seed 5", &"H\nL\n".repeat(4)),
    ] {
        let run = sandbox.run_with_input(
            &format!("play {game} --record game.jsonl --save-actions 'a b'"),
            input,
        );
        assert_kept(&sandbox, &run.succeeds().stderr, "unfinished");
    }
    assert_eq!(sandbox.read("a b/white.txt"), "0\nd2d4\nE\n");
}

#[test]
fn computers_play_the_same_game_for_the_same_seed() {
    let game = |seed| {
        play(&format!("ysyl --white random --black random --seed {seed}"), "").succeeds().stdout
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn computers_stop_at_the_ply_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("endless.jm", ENDLESS);
    let run =
        sandbox.run("play jeson-mor endless.jm --white random --black random --record game.jsonl");
    run.succeeds().prints("Unfinished … ply limit");
    let verified = sandbox.run("verify game.jsonl --format json").succeeds().json();
    assert_eq!(verified[0]["reason"], "ply-limit");
}

#[cfg(unix)]
#[test]
fn an_outside_bot_plays_and_one_that_cannot_start_ends_the_run() {
    let bot = served_bot("cmd", "chess random");
    play(&format!("chess --black {bot}"), "e4\n").succeeds().prints("Black plays ");
    play("chess --black cmd:./missing", "").exits(3).warns("missing");
}

#[test]
fn a_place_that_cannot_be_written_is_found_before_the_game() {
    let run = play("chess --record missing/game.jsonl", "e4\n").exits(3).warns("cannot write");
    assert_eq!(run.stdout, "");
}

#[test]
fn a_first_line_of_one_letter_is_answered_while_the_input_stays_open() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("play pacman");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"L\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| mentions(&line.unwrap(), "Player … plays L")));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_script_from_windows_gives_the_same_game() {
    let script = format!("\u{feff}{}", FOOLS_MATE.replace('\n', "\r\n"));
    assert_eq!(
        play("chess --black human", &script).stdout,
        play("chess --black human", FOOLS_MATE).stdout
    );
}

#[test]
fn no_jumble_of_words_breaks_the_console() {
    let words = [
        "undo",
        "player",
        "difficulty",
        "pause",
        "left",
        "a1",
        "c3",
        "->",
        "F",
        "M",
        "W",
        "L",
        "0",
        "99999999999999999999",
        "é",
        "#",
        " ",
        " ",
        "\t",
        "\n",
        "\n",
    ];
    for (seed, game) in (0..).zip(GAMES) {
        let mut rng = Rng::new(seed);
        let input: String = (0..2_000).map(|_| *rng.pick(&words).unwrap()).collect();
        play(game, &input).succeeds().prints("Game over: ");
    }
}
