//! `replay bot`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use replay::Rng;
use serde_json::{Value, json};

use super::games;
use crate::support::{GAMES, Sandbox, assert_lacks, assert_mentions, served_bot};

/// The argument for a player called `served` that is `replay bot` with these arguments.
fn served(protocol: &str, arguments: &str) -> String {
    format!("served={}", served_bot(protocol, arguments))
}

/// The games of `player`, who meets `random` where the game has two sides.
fn played(game: &str, player: &str, options: &str) -> Vec<Value> {
    let sandbox = Sandbox::new();
    let opponent = if ["sokoban", "pacman"].contains(&game) { "" } else { "random" };
    let plan = "--games 2 --max-forfeits 0 --out out";
    sandbox.run(&format!("tournament {game} {player} {opponent} {plan} {options}")).succeeds();
    games(&sandbox, "out")
}

#[test]
fn a_served_player_plays_the_games_of_the_built_in_one() {
    for game in GAMES {
        let player = served("cmd", &format!("{game} random"));
        let plan = "--set max-plies=60";
        assert_eq!(played(game, &player, plan), played(game, "served=random", plan), "{game}");
    }
    for game in ["sokoban", "jeson-mor", "chess", "ysyl"] {
        let plan = "--set max-plies=30 --each nodes=300";
        let player = served("cmd", &format!("{game} smart"));
        assert_eq!(played(game, &player, plan), played(game, "served=smart", plan), "{game}");
    }
}

#[test]
fn a_served_player_clears_a_maze_without_knowing_its_seed() {
    let games = played("pacman", &served("cmd", "pacman smart"), "--each nodes=1000");
    assert!(games.iter().all(|game| game["outcome"] == "won"), "{games:?}");
}

#[test]
fn a_served_player_beats_random_over_uci_under_each_limit() {
    for limit in ["nodes=500", "depth=2", "movetime=3ms"] {
        let games = played("chess", &served("uci", "chess smart"), &format!("--each {limit}"));
        assert_eq!(games[0]["outcome"], "white", "{limit}");
        assert_eq!(games[1]["outcome"], "black", "{limit}");
    }
}

#[test]
fn over_uci_a_search_heeds_its_depth_and_an_infinite_one_waits_for_stop() {
    let mate_in_two = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
    let input = format!(
        "uci\r\nnonsense\n\n{mate_in_two}\ngo depth 1\ngo depth 5\n\
         {mate_in_two} moves a1a6 b7a6 b6b7\ngo infinite\nisready\nstop\nquit\nisready\n"
    );
    let run = Sandbox::new().run_with_input("bot chess smart", &input).succeeds();
    let lines: Vec<&str> = run
        .stdout
        .lines()
        .skip_while(|&line| line != "uciok")
        .filter(|line| !line.starts_with("info "))
        .collect();
    assert_ne!(lines[1], lines[2]);
    assert_eq!(lines[2..], ["bestmove a1a6", "readyok", "bestmove 0000"]);
}

/// `replay bot chess smart` as a GUI sees it: the input stays open, and each answer is waited for.
struct Gui {
    engine: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command("bot chess smart");
        let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(engine.stdout.take().unwrap()).lines();
        Self { engine, answers }
    }

    /// Sends `commands`, and gives the next answer that is no `info`.
    fn ask(&mut self, commands: &str) -> String {
        writeln!(self.engine.stdin.as_mut().unwrap(), "{commands}").unwrap();
        self.answers.by_ref().map(Result::unwrap).find(|line| !line.starts_with("info")).unwrap()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        self.engine.kill().unwrap();
        self.engine.wait().unwrap();
    }
}

#[test]
fn no_line_during_a_search_ends_it_or_hides_isready_and_stop() {
    let sandbox = Sandbox::new();
    let mut gui = Gui::start(&sandbox);
    let mate_in_one = "position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1";
    let lines = ["debug on", "nonsense", "ucinewgame", "setoption name Seed value 1", mate_in_one];
    for line in lines.into_iter().chain(["ponderhit", "go depth 1"]) {
        // The search is over at once, so only the engine's patience holds its move back.
        assert_eq!(gui.ask(&format!("{mate_in_one}\ngo infinite\n{line}\nisready")), "readyok");
        assert_eq!(gui.ask("isready"), "readyok", "{line}");
        assert_eq!(gui.ask("stop"), "bestmove a1a8", "{line}");
    }
    for line in lines {
        // This search would take hours.
        assert_eq!(gui.ask(&format!("position startpos\ngo depth 32\n{line}\nisready")), "readyok");
        assert!(gui.ask("joho stop").starts_with("bestmove"), "{line}");
    }
}

#[test]
fn a_command_during_a_search_is_obeyed_after_it() {
    let sandbox = Sandbox::new();
    let mut gui = Gui::start(&sandbox);
    let commands = "go ponder depth 1\nposition startpos moves f2f3 e7e5 g2g4\nisready";
    assert_eq!(gui.ask(commands), "readyok");
    assert_ne!(gui.ask("ponderhit"), "bestmove d8h4");
    assert_eq!(gui.ask("go depth 2"), "bestmove d8h4");
    assert!(gui.ask("uci\nisready").starts_with("id name"));
}

#[test]
fn no_uci_input_stops_the_engine_from_answering() {
    let words = [
        "position",
        "position startpos moves",
        "position fen",
        "go",
        "go depth 1",
        "moves",
        "e2e4",
        "e7e5",
        "8/8/8/8/8/8/8/8 w - -",
        "nodes",
        "wtime",
        "movestogo",
        "0",
        "-1",
        "ucinewgame",
        "setoption name Seed value",
        "99999999999999999999",
        "stop",
        "\u{1b}é",
        "\n",
        "\n",
        "\n",
    ];
    let mut rng = Rng::new(1);
    let noise: Vec<&str> = (0..20_000).map(|_| *rng.pick(&words).unwrap()).collect();
    let input = format!("uci\n{}\nisready\n", noise.join(" "));
    let run = Sandbox::new().run_with_input("bot chess random", &input).succeeds();
    assert!(run.stdout.ends_with("readyok\n"));
    assert_lacks(&run.stdout, "\u{1b}");
}

#[test]
fn a_request_that_it_cannot_serve_is_refused() {
    let ask = |line| Sandbox::new().run_with_input("bot ysyl random", line);
    ask(r#"{"type":"hello","version":2,"game":"ysyl"}"#).refuses("version 1 … 2");
    ask(r#"{"type":"hello","version":1,"game":"chess"}"#).refuses("ysyl … `chess`");
    ask("\nuci").refuses("line 2 … not a request");
    Sandbox::new().run("bot chess smrat").refuses("mean … `smart`");
}

#[test]
fn over_uci_it_answers_during_a_search_and_never_from_another_position() {
    let ask = |commands: &str| {
        Sandbox::new().run_with_input("bot chess smart", commands).succeeds().stdout
    };
    // This search would take hours.
    let answers = ask("go depth 32\nisready\nstop\ngo depth 32\nquit\n");
    assert!(answers.starts_with("readyok\ninfo depth"), "{answers}");
    assert!(ask("position startpos\nposition fen 8/8 w\ngo\n").ends_with("bestmove 0000\n"));
    assert!(ask("position startpos moves e2e5\ngo\n").ends_with("bestmove 0000\n"));
    assert!(ask("go searchmoves a2a3 depth 2\n").ends_with("bestmove a2a3\n"));
    let claimable = ask("position fen 7k/8/6K1/8/8/8/8/R7 w - - 100 90\ngo\n");
    assert_mentions(&claimable, "score mate 1 ");
    assert!(claimable.ends_with("bestmove a1a8\n"), "{claimable}");
}

#[test]
fn the_built_in_bot_answers_alike_to_all_moves_and_to_the_new_ones() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let answers = |key: &str, turns: [&[&str]; 2]| {
        let hello = json!({"type": "hello", "version": 1, "game": "chess"});
        let [first, second] =
            turns.map(|moves| json!({"type": "turn", "start": start, key: moves}));
        let input = format!("{hello}\n{first}\n{second}\n");
        Sandbox::new().run_with_input("bot chess smart", &input).succeeds().json()
    };
    let to_all = answers("moves", [&["f2f3"], &["f2f3", "e7e5", "g2g4"]]);
    assert_eq!(to_all, answers("new_moves", [&["f2f3"], &["e7e5", "g2g4"]]));
    assert_eq!(to_all[0]["wants"], json!(["seed", "limits", "start", "new_moves"]));
    assert_eq!(to_all[2]["move"], "d8h4");
}

#[test]
fn the_built_in_bot_reads_moves_that_are_written_with_escapes() {
    let answer = |played: &str| {
        let turn = format!(r#"{{"type": "turn", "start": "startpos", "moves": ["{played}"]}}"#);
        Sandbox::new().run_with_input("bot chess smart", &turn).succeeds().json()
    };
    assert_eq!(answer(r"\u0065\u0032e4"), answer("e2e4"));
    assert!(answer("e2e4")[0]["move"].is_string());
}

#[test]
fn a_turn_without_any_list_of_moves_is_at_the_start() {
    let bare = json!({"type": "turn", "start": "startpos"});
    let later = json!({"type": "turn", "start": "startpos", "moves": ["e2e4"]});
    let input = format!("{bare}\n{later}\n{bare}\n");
    let answers = Sandbox::new().run_with_input("bot chess smart", &input).succeeds().json();
    assert_eq!(answers[0], answers[2]);
    assert_ne!(answers[0], answers[1]);
}
