//! What is kept to explain a game: notes, logs, forfeits, and the rows of `export`.

use serde_json::{Value, json};

use super::games;
use super::scripted::{PROTOCOLS, bot};
use crate::support::{GAMES, Sandbox, assert_lacks, assert_mentions, json_column, json_lines};

/// A folder whose run `out` has one game of four plies, of which the scripted bot played the third.
fn with_noted_game(protocol: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let bot = bot(protocol, "score:26,nodes:40");
    let plan = "--games 1 --no-swap --set opening-plies=2 --set max-plies=4 --out out";
    sandbox
        .run(&format!("tournament chess {bot} random {plan} --notes --each tc=40/90+0.5"))
        .succeeds();
    sandbox
}

/// What the bot said of that move. UCI has no comments.
fn bots_note(protocol: &str) -> Value {
    let mut note = json!({"score": 26, "depth": 1, "nodes": 40});
    if protocol == "cmd" {
        note["comment"] = "=so} [good".into();
    }
    note
}

#[test]
fn notes_reach_the_record_the_pgn_and_watch() {
    for protocol in PROTOCOLS {
        let sandbox = with_noted_game(protocol);
        let notes = json!([{"book": true}, {"book": true}, bots_note(protocol), {}]);
        assert_eq!(games(&sandbox, "out")[0]["notes"], notes);
        let pgn = sandbox.read("out/games.pgn");
        assert_eq!(pgn.matches("{book}").count(), 2, "{pgn}");
        assert_eq!(pgn.matches("{+0.26/1").count(), 1, "{pgn}");
        assert_mentions(&pgn, "[TimeControl \"40/90+0.5\"]");
        sandbox.run("verify out out/games.pgn").succeeds();
        sandbox.run("watch out").succeeds().prints("+0.26/1");
    }
}

#[test]
fn export_has_the_notes_and_gives_the_same_rows_from_a_record_and_its_pgn() {
    for protocol in PROTOCOLS {
        let sandbox = with_noted_game(protocol);
        let rows = sandbox.run("export out --format json").succeeds().json();
        assert_eq!(rows.len(), 4);
        assert_eq!(rows[0]["ply"], 1);
        assert_eq!(rows[0]["board"][6], "PPPPPPPP");
        assert_eq!(rows[2]["player"], "bad");
        assert_eq!(rows[2]["note"], bots_note(protocol));
        let of_pgn = sandbox.run("export out/games.pgn --format json").succeeds().json();
        for key in ["index", "ply", "player", "board", "state", "move", "outcome"] {
            assert_eq!(of_pgn[3][key], rows[3][key], "{key}");
        }
        let table = sandbox.run("export out").succeeds().stdout;
        let records = csv::Reader::from_reader(table.as_bytes()).into_records();
        let widths: Vec<usize> = records.map(|record| record.unwrap().len()).collect();
        assert_eq!(widths, [10; 4]);
    }
}

#[test]
fn notes_change_no_game_and_are_the_same_bytes_across_shards_and_a_resume() {
    for game in GAMES {
        let sandbox = Sandbox::new();
        let run = |flags: &str| {
            let plan = "smart mcts --with mcts:nodes=200 --games 4 --set max-plies=12";
            sandbox.run(&format!("tournament {game} {plan} {flags}"))
        };
        run("--out plain").succeeds();
        run("--notes --jobs 1 --out whole").succeeds();
        for shard in 0..2 {
            run(&format!("--notes --shard {shard}/2 --out {shard}")).succeeds();
        }
        sandbox.run("merge 0 1 --out merged").succeeds();
        let record = sandbox.read("whole/games.jsonl");
        sandbox.write("cut/games.jsonl", &record[..record.len() - 700]);
        run("--out cut --resume").refuses("--notes … plain … unset");
        run("--notes --out cut --resume").succeeds();
        assert_eq!(sandbox.read("plain/games.csv"), sandbox.read("whole/games.csv"));
        let mut names = vec!["games.jsonl", "report.html"];
        if game == "chess" {
            names.push("games.pgn");
        }
        for name in names {
            let whole = sandbox.read(&format!("whole/{name}"));
            for folder in ["merged", "cut"] {
                assert!(
                    sandbox.read(&format!("{folder}/{name}")) == whole,
                    "{game}: {folder}/{name}"
                );
            }
        }
        assert!(record.contains("\"depth\":"), "{game}");
        assert!(!record.contains("time_ms"), "{game}");
        run("--notes=timed --out timed").succeeds();
        assert!(games(&sandbox, "timed")[0]["notes"][0]["time_ms"].is_u64());
    }
}

#[test]
fn a_log_has_both_directions_and_standard_error_and_replaces_only_a_log() {
    let sandbox = Sandbox::new();
    let bot = bot("uci", "act:crash,after:1,once");
    let command =
        format!("tournament chess {bot} random --games 2 --set max-plies=4 --jobs 1 --log logs");
    sandbox.run(&command).succeeds();
    let log = sandbox.read("logs/game-0.log");
    for line in [
        "Z bad < uci\n",
        "bad > uciok\n",
        "bad < go nodes",
        "bad ! about to crash",
        "result: black (crash)",
    ] {
        assert_mentions(&log, line);
    }
    assert_lacks(&log, "\x1b");
    assert_lacks(&sandbox.read("logs/game-1.log"), "crash");
    sandbox.run(&command).succeeds();
    sandbox.write("logs/game-1.log", "mine").run(&command).exits(3).warns("not a log");
    assert_eq!(sandbox.read("logs/game-1.log"), "mine");
}

#[test]
fn forfeits_are_kept_through_a_resume_and_a_merge_and_go_with_their_run() {
    let sandbox = Sandbox::new();
    let bot = bot("cmd", "act:crash,after:1");
    let run = |flags: &str| {
        sandbox.run(&format!("tournament chess random {bot} --set max-plies=6 {flags}")).succeeds();
    };
    run("--games 4 --out out");
    // As after a kill that came between the two files.
    let record = sandbox.read("out/games.jsonl");
    sandbox.write("out/games.jsonl", record.split_inclusive('\n').take(3).collect::<String>());
    run("--games 6 --out out --resume");
    for shard in 0..2 {
        run(&format!("--games 6 --shard {shard}/2 --out {shard}"));
    }
    sandbox.run("merge 0 1 --out merged").succeeds();
    for folder in ["out", "merged"] {
        let forfeits = json_lines(&sandbox.read(&format!("{folder}/forfeits.jsonl")));
        assert_eq!(forfeits.len(), 6);
        for (index, forfeit) in forfeits.iter().enumerate() {
            let text = |key: &str| forfeit[key].as_str().unwrap();
            assert_eq!(forfeit["index"], index);
            assert_eq!(text("player"), "bad");
            assert_eq!(text("reason"), "crash");
            assert_mentions(text("what"), "exit status: 7");
            assert_mentions(text("sent"), "\"turn\"");
            assert_mentions(text("stderr"), "about to crash");
            assert_mentions(text("stdout"), "\"move\"");
        }
    }
    sandbox.run("tournament chess random random --games 2 --out out --force").succeeds();
    assert!(!sandbox.path("out/forfeits.jsonl").exists());
}

#[test]
fn export_leaves_out_rejected_steps_and_says_when_it_leaves_out_a_game() {
    let sandbox = Sandbox::new();
    sandbox
        .run("1 rare.map FREE_RACE 0 rare-a.txt rare-b.txt --schedule A7B3 --record r.jsonl")
        .succeeds();
    let rows = sandbox.run("export r.jsonl --format json").succeeds().json();
    assert_eq!(json_column(&rows, "seat"), [0, 0, 0, 0, 1, 1]);
    sandbox.write("two.pgn", "1. e4 Ke4 *\n\n1. d4 *\n");
    let rows = sandbox.run("export two.pgn --format json").exits(1).warns("left out").json();
    assert_eq!(rows.len(), 1);
    assert_eq!(rows[0]["index"], 1);
}
