//! `replay watch` in a pipe and as a web page.

#[cfg(unix)]
mod page;

use crate::support::Sandbox;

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
    let run = sandbox
        .run("watch game.jsonl")
        .succeeds()
        .prints("-- game 0, frame 0 --\nStart\n#####\n#Aa@#\n");
    let run = run
        .prints("frame 1 --\nPlayer A: K is rejected: You hit a wall.\n")
        .prints("frame 2 --\nPlayer B exits\n");
    let run = run.prints("frame 3 --\nPlayer A: L\n#####\n#.Aa#\n").prints("Game over: Unfinished");
    assert_eq!(run.stdout.matches("-- game").count(), 5);
}

#[test]
fn files_that_share_a_player_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "0\n######\n#A.a@#\n######\n").write("a", "0\nL\n");
    sandbox.run("1 m.map ROUND_ROBIN 0 a a --record game.jsonl").succeeds();
    sandbox.run("watch game.jsonl").prints("Player (file A): L").prints("Player (file B): L");
}

#[test]
fn the_index_picks_a_game_of_a_pgn_file() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", THREE_GAMES);
    sandbox.run("watch g.pgn").succeeds().prints("Black wins (checkmate)").warns("--index N");
    sandbox.run("watch g.pgn --index 1").succeeds().prints("-- game 1, frame 1 --\nWhite: d4");
    sandbox.run("watch g.pgn --index 2").succeeds().prints("Black: e5").warns("Ke3");
    sandbox.run("watch g.pgn --index 3").refuses("the first is 0 and the last 2");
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
    sandbox.run("watch part.jsonl --index 5").refuses("the first is 100");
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
    sandbox.run("watch start.jm").refuses("holds no moves");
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
    assert_eq!((page.matches("\"frames\":").count(), page.matches("</script>").count()), (3, 2));
    sandbox.run("watch g.pgn --html g.pgn").refuses("would overwrite");
    sandbox.run("watch g.pgn --html missing/a.html").exits(3).warns("cannot write");
}

#[test]
fn a_page_holds_a_bounded_number_of_games() {
    let sandbox = Sandbox::new();
    sandbox.write("many.pgn", "[Event \"e\"]\n\n1. e4 *\n\n".repeat(101));
    sandbox.run("watch many.pgn --html a.html").succeeds().warns("the first 100 games");
    sandbox.run("watch many.pgn --html a.html --index 100").succeeds();
    assert_eq!(sandbox.read("a.html").matches("\"frames\":").count(), 1);
}
