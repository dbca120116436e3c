//! `replay watch` in a pipe and as a web page.

#[cfg(unix)]
mod page;
#[cfg(unix)]
mod player;

use serde_json::json;

use crate::support::{Run, Sandbox, assert_lacks, assert_mentions, json_column};

const THREE_GAMES: &str = "\
[White \"a\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n
[Event \"</script><script>alert(1)</script>\"]\n\n1. d4 *\n
[Event \"Broken\"]\n\n1. e4 e5 2. Ke3 *\n";

#[test]
fn a_pipe_gets_every_frame_with_who_acted_and_why_it_failed() {
    let sandbox = Sandbox::new();
    sandbox
        .write("m.map", "0\n#####\n#Aa@#\n#Bb@#\n#####\n")
        .write("a", "0\nK\nL\n")
        .write("b", "1\nE\n");
    sandbox.run("1 m.map ROUND_ROBIN 0 a b --record game.jsonl").succeeds();
    let run = sandbox.run("watch game.jsonl").succeeds().prints("Game over: Unfinished");
    for frame in [
        "-- game 0, frame 0 --\nStart\n#####\n#Aa@#\n",
        "frame 1 --\nPlayer A … up … wall",
        "frame 2 --\nPlayer B … exits",
        "frame 3 --\nPlayer A … pushes … right … goal",
        "goal\n#####\n#.Aa#\n",
    ] {
        assert_mentions(&run.stdout, frame);
    }
    assert_eq!(run.stdout.matches("-- game").count(), 5);
}

#[test]
fn files_that_share_a_player_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "0\n######\n#A.a@#\n######\n").write("a", "0\nL\n");
    sandbox.run("1 m.map ROUND_ROBIN 0 a a --record game.jsonl").succeeds();
    sandbox.run("watch game.jsonl").prints("steps right … (file A)").prints("goal … (file B)");
}

#[test]
fn the_index_picks_a_game_of_a_pgn_file() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", THREE_GAMES);
    sandbox.run("watch g.pgn").succeeds().prints("Black wins (checkmate)").warns("--index N");
    sandbox
        .run("watch g.pgn --index 1")
        .succeeds()
        .prints("-- game 1, frame 1 --\nWhite … pawn … d2 … d4");
    sandbox.run("watch g.pgn --index 2").succeeds().prints("e7 to e5").warns("Ke3");
    sandbox.run("watch g.pgn --index 3").refuses("first … 0 … last … 2");
}

#[test]
fn the_index_is_the_one_that_a_record_gives() {
    let sandbox = Sandbox::new();
    sandbox.run("300 map02.map FREE_RACE 0 a0.txt a1.txt --record all.jsonl").succeeds();
    let all = sandbox.read("all.jsonl");
    let lines: Vec<&str> = all.lines().collect();
    sandbox.write("part.jsonl", [&lines[..1], &lines[101..]].concat().join("\n"));
    let whole =
        sandbox.run("watch all.jsonl --index 250").succeeds().prints("-- game 250, frame 0 --");
    assert_eq!(sandbox.run("watch part.jsonl --index 250").stdout, whole.stdout);
    sandbox.run("watch part.jsonl --index 5").refuses("first … 100");
}

#[test]
fn a_sokoban_solution_is_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("one.sok", "######\n#@ $.#\n######\n\nSolution\nrR\n");
    sandbox
        .run("watch one.sok")
        .succeeds()
        .prints("level 1")
        .prints("#  @*#")
        .prints("Game over: Won");
}

#[test]
fn a_file_without_moves_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.pgn", "");
    sandbox.run("watch empty.pgn").refuses("no game");
    sandbox.run("watch start.jm").refuses("no moves");
    sandbox.run("watch missing.pgn").refuses("no such file");
}

#[test]
fn a_page_is_the_same_every_time_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", THREE_GAMES);
    sandbox.run("watch g.pgn --html a.html").succeeds();
    sandbox.run("watch g.pgn --html b.html").succeeds();
    let page = sandbox.read("a.html");
    assert_eq!(page, sandbox.read("b.html"));
    assert_eq!(page.matches("\"film\":").count(), 3);
    assert_eq!(page.matches("</script>").count(), 2);
    sandbox.run("watch g.pgn --html g.pgn").refuses("would overwrite");
    sandbox.run("watch g.pgn --html missing/a.html").exits(3).warns("cannot write");
}

#[test]
fn a_page_holds_the_games_that_fit_its_size_and_counts_the_rest() {
    let sandbox = Sandbox::new();
    let game = format!("[Event \"{}\"]\n\n1. e4 *\n\n", "e".repeat(4_000_000));
    sandbox.write("many.pgn", game.repeat(10));
    sandbox.run("watch many.pgn --html a.html").succeeds().warns("first 8 … 10");
    let page = sandbox.read("a.html");
    assert_mentions(&page, "first 8 games of 10");
    assert_mentions(&page, "data-unseen=\"2\"");
    sandbox.run("watch many.pgn --html a.html --index 9").succeeds();
    assert_eq!(sandbox.read("a.html").matches("\"film\":").count(), 1);
}

#[test]
fn the_comments_of_pgn_are_printed_and_exported() {
    let sandbox = Sandbox::new();
    let tags = "[Event \"Cup\"]\n[Date \"1999.05.??\"]\n[White \"ann\"]\n[Black \"?\"]";
    sandbox.write("g.pgn", format!("{tags}\n\n1. e4 {{+0.26/12 bold}} e5 {{[%eval 0.31]}} *"));
    sandbox
        .run("watch g.pgn")
        .succeeds()
        .prints("Cup, 1999.05, White: ann\n")
        .prints("+0.26/12 … bold");
    let rows = sandbox.run("export g.pgn --format json").succeeds().json();
    let notes = [json!({"score": 26, "depth": 12, "comment": "bold"}), json!({"score": -31})];
    assert_eq!(json_column(&rows, "note"), notes);
    assert_eq!(json_column(&rows, "player"), ["ann", "Black"]);
}

#[test]
fn a_level_and_a_step_can_be_picked() {
    let sandbox = Sandbox::new();
    let level = "######\n#@ $.#\n######\n\n";
    sandbox.write("two.sok", format!("{level}{level}Solution\nrR\n"));
    let run = sandbox
        .run("watch two.sok --level 2 --step 1")
        .succeeds()
        .prints("level 2")
        .prints("frame 1 --\nPlayer … right\n");
    assert_eq!(run.stdout.matches("-- game").count(), 1);
    assert_lacks(&run.stdout, "Game over");
    sandbox.run("watch two.sok --level 1").succeeds().prints("No solution");
    sandbox.run("watch two.sok --level 3").refuses("last … 2");
    sandbox.run("watch two.sok --level 2 --step 3").refuses("game 1 … 2 steps");
}

/// What `watch` prints for a game from the map `start`, with an action file for each of `scripts`.
fn narration(sandbox: &Sandbox, start: &str, scripts: &[&str]) -> Run {
    let names = &["a", "b"][..scripts.len()];
    for (name, script) in names.iter().zip(scripts) {
        sandbox.write(name, script);
    }
    let race = format!("1 {start} ROUND_ROBIN 0 {} --record game.jsonl", names.join(" "));
    sandbox.run(&race).succeeds();
    sandbox.run("watch game.jsonl").succeeds()
}

#[test]
fn sokoban_tells_what_blocks_a_step() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "0\n######\n#Aa.@#\n#Bbb@#\n#..@.#\n######\n");
    narration(&sandbox, "m.map", &["0\nJ\nU\n", "1\nL\n"])
        .prints("A steps down … blocked … player B")
        .prints("B pushes right … blocked … box")
        .prints("A cannot undo");
}

#[test]
fn pacman_tells_of_walls_wormholes_pellets_and_ghosts() {
    let sandbox = Sandbox::new();
    sandbox.write("m.maze", "wormhole = 0 0\n#PD#A.G#.#\n");
    narration(&sandbox, "m.maze", &["0\nK\nL\nL\nL\nL\n"])
        .prints("right … wall")
        .prints("through … wormhole")
        .prints("loses a life");
    sandbox.write("m.maze", "ghosts_every = 9\n#PpG.#\n");
    narration(&sandbox, "m.maze", &["0\nL\nL\n"])
        .prints("right … power pellet\n")
        .prints("right … catches a ghost\n");
}

#[test]
fn chess_tells_of_its_special_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("m.fen", "4k3/P7/8/3pP3/8/8/8/4K2R w K d6 0 9");
    narration(&sandbox, "m.fen", &["0\nexd6\nO-O\na8=Q\n", "1\nKd8\nKe8\n"])
        .prints("takes … en passant")
        .prints("castles … king's side")
        .prints("becomes a queen … check");
}

#[test]
fn ysyl_tells_of_placings_refusals_and_the_road() {
    let white = "0\nF a5\nF a5\nF b1\nF c1\nF d1\nF e1\n";
    let black = "1\nF a1\nF b5\nR b5\nM 1 b5 c3 F\n";
    narration(&Sandbox::new(), "ysyl-start.ysyl", &[white, black])
        .prints("places … flat … Black's … a5")
        .prints("White cannot place … a5")
        .prints("stands up … b5")
        .prints("White wins … road")
        .prints("w=w=w=w=w=");
}
