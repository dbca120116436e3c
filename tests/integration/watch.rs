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
        .prints("frame 1 --\nPlayer A steps up: blocked by a wall\n")
        .prints("frame 2 --\nPlayer B exits\n");
    let run = run
        .prints("frame 3 --\nPlayer A pushes a box right, onto a goal\n#####\n#.Aa#\n")
        .prints("Game over: Unfinished");
    assert_eq!(run.stdout.matches("-- game").count(), 5);
}

#[test]
fn files_that_share_a_player_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "0\n######\n#A.a@#\n######\n").write("a", "0\nL\n");
    sandbox.run("1 m.map ROUND_ROBIN 0 a a --record game.jsonl").succeeds();
    sandbox
        .run("watch game.jsonl")
        .prints("Player steps right (file A)")
        .prints("onto a goal (file B)");
}

#[test]
fn the_index_picks_a_game_of_a_pgn_file() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", THREE_GAMES);
    sandbox.run("watch g.pgn").succeeds().prints("Black wins (checkmate)").warns("--index N");
    sandbox
        .run("watch g.pgn --index 1")
        .succeeds()
        .prints("-- game 1, frame 1 --\nWhite moves the pawn from d2 to d4 (d4)");
    sandbox.run("watch g.pgn --index 2").succeeds().prints("e7 to e5").warns("Ke3");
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
    sandbox.run("watch many.pgn --html a.html").succeeds().warns("the first 100 games of 101");
    assert!(sandbox.read("a.html").contains("This page holds the first 100 games of 101."));
    sandbox.run("watch many.pgn --html a.html --index 100").succeeds();
    assert_eq!(sandbox.read("a.html").matches("\"frames\":").count(), 1);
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
        .prints("frame 1 --\nPlayer steps right\n");
    assert_eq!(
        (run.stdout.matches("-- game").count(), run.stdout.contains("Game over")),
        (1, false)
    );
    sandbox.run("watch two.sok --level 1").succeeds().prints("No solution is given");
    sandbox.run("watch two.sok --level 3").refuses("the last is 2");
    sandbox.run("watch two.sok --level 2 --step 3").refuses("game 1 has 2 steps");
}

#[test]
fn each_game_tells_what_happens_in_words() {
    let cases: [(&str, &str, &[&str], &[&str]); 5] = [
        (
            "m.map",
            "0\n######\n#Aa.@#\n#Bbb@#\n#..@.#\n######\n",
            &["0\nJ\nU\n", "1\nL\n"],
            &[
                "A steps down: blocked by player B",
                "B pushes right: blocked by another box",
                "A cannot undo",
            ],
        ),
        (
            "m.maze",
            "wormhole = 0 0\n#PD#A.G#.#\n",
            &["0\nK\nL\nL\nL\nL\n"],
            &["runs right into a wall", "jumps through a wormhole", "loses a life"],
        ),
        (
            "m.maze",
            "ghosts_every = 9\n#PpG.#\n",
            &["0\nL\nL\n"],
            &["goes right and eats a power pellet\n", "goes right and catches a ghost\n"],
        ),
        (
            "m.fen",
            "4k3/P7/8/3pP3/8/8/8/4K2R w K d6 0 9",
            &["0\nexd6\nO-O\na8=Q\n", "1\nKd8\nKe8\n"],
            &[
                "takes a pawn en passant",
                "castles on the king's side",
                "becomes a queen, with check",
            ],
        ),
        (
            "ysyl-start.ysyl",
            "",
            &["0\nF a5\nF a5\nF b1\nF c1\nF d1\nF e1\n", "1\nF a1\nF b5\nR b5\nM 1 b5 c3 F\n"],
            &[
                "places a flat piece of Black's on a5",
                "White cannot place a flat piece on a5",
                "stands up the piece on b5",
                "White wins (White built a road)",
                "w=w=w=w=w=",
            ],
        ),
    ];
    for (start, text, scripts, sentences) in cases {
        let sandbox = Sandbox::new();
        if !text.is_empty() {
            sandbox.write(start, text);
        }
        let names = &["a", "b"][..scripts.len()];
        names.iter().zip(scripts).for_each(|(name, script)| _ = sandbox.write(name, script));
        sandbox
            .run(&format!("1 {start} ROUND_ROBIN 0 {} --record game.jsonl", names.join(" ")))
            .succeeds();
        sentences
            .iter()
            .fold(sandbox.run("watch game.jsonl"), |run, sentence| run.prints(sentence));
    }
}
