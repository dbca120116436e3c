//! What is refused, before any game.

use super::{QUICK, files};
use crate::support::Sandbox;

#[test]
fn bad_options_are_named_and_leave_no_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.pgn", "1. e4 e5 *\n\n1. e4 Ke3 *\n");
    let wide = (1..=101).map(|value| value.to_string()).collect::<Vec<_>>().join(",");
    let cases = [
        ("--games 7", "is odd"),
        ("--games 0", "--games … from 1"),
        ("--games 18446744073709551614", "--games … from 1"),
        ("chss", "mean … `chess`"),
        ("random smrt", "mean … `smart`"),
        ("random chess", "game … first"),
        ("chess bad.pgn random", "--map bad.pgn"),
        ("chess --game ysyl", "both chess and ysyl"),
        ("smart", "add an opponent"),
        ("--set sise=9", "mean … `size`"),
        ("--set size=9,4", "--set size=4"),
        ("--set size=9,09", "twice"),
        ("--set size=9 --set size=11", "size=9,11"),
        ("--set max-plies=0", "max-plies must be"),
        (&format!("--set protection={wide} --set max-plies={wide}"), "1 to 10000 setups"),
        ("--map start.jm --set size=9", "not go with --map"),
        ("--map map02.map", "map02.map … 2 players"),
        ("--map bad.pgn", "bad.pgn:3:"),
        ("--each nods=5", "mean … `nodes`"),
        ("--with smrt:nodes=5", "--with: unknown player"),
        ("--min-win-rate clever=0.5", "unknown player `clever`"),
        ("--min-win-rate smart=95", "from 0 to 1"),
        ("random smart random --sprt 0,5", "exactly two players"),
        ("--sprt 0,5 --set size=9,11", "needs one setup"),
        ("--sprt 5,0", "less than"),
        ("sokoban --sprt 0,5", "game for one"),
        ("sokoban --gauntlet", "game for one"),
        ("--games 10 --only 10", "0 to 9"),
        ("--shard 4/4", "last … 3/4"),
        ("--shard 0/2 --seed random", "same number"),
    ];
    for (arguments, words) in cases {
        sandbox.run(&format!("tournament {arguments} --out run")).refuses(words);
        assert!(!sandbox.path("run").exists(), "{arguments}");
    }
}

#[test]
fn a_folder_that_holds_a_run_is_replaced_only_by_force_and_then_wholly() {
    let sandbox = Sandbox::new();
    sandbox.write("run/notes.txt", "mine");
    sandbox.run("tournament chess random random --games 2 --set max-plies=4 --out run").succeeds();
    let before = files(&sandbox.path("run"));
    sandbox.run(&format!("{QUICK} --games 2 --out run")).refuses("--force");
    sandbox.run(&format!("{QUICK} --games 3 --out run --force")).refuses("odd");
    assert_eq!(files(&sandbox.path("run")), before);
    sandbox.run(&format!("{QUICK} --games 2 --out run --force")).succeeds();
    assert!(before.contains_key("games.pgn"));
    assert!(!sandbox.path("run/games.pgn").exists());
    assert_eq!(sandbox.read("run/notes.txt"), "mine");
}

#[test]
fn somebody_elses_file_of_the_same_name_is_not_overwritten() {
    for name in ["win_rates.csv", "games.jsonl"] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("run/{name}"), "mine");
        sandbox.run(&format!("{QUICK} --out run --resume")).refuses(name);
        assert_eq!(files(&sandbox.path("run")), [(name.into(), "mine".into())].into());
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_an_endless_run() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for output in ["--out file/run", "--junit file/gates.xml"] {
        sandbox.run(&format!("{QUICK} --games 1000000000000 {output}")).exits(3).warns("file/");
    }
}
