//! Result folders that are kept in the repository.

use std::fs;

use super::csv;
use crate::support::{Sandbox, repository, repository_text};

/// The command that made `results/sample`.
const SAMPLE: &str = "tournament random reference-smart --set size=5,7 --games 10";
/// The command that made `tests/data/folder-v1`, whole and as two shards. Those files are never
/// made again: every later release must open them as they are.
const VERSION_1: &str = "tournament chess a=random b=random --map kiwipete.fen --set max-plies=8 \
                         --seed 7 --sprt 0,5 --min-win-rate a=0 --max-forfeits 0";

/// With copies of these `folders` of `tests/data/folder-v1`.
pub fn with_fixtures(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in folders {
        let entries = repository("tests/data/folder-v1").join(folder).read_dir().unwrap();
        for file in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            let name = file.file_name().unwrap().display();
            sandbox.write(&format!("{folder}/{name}"), fs::read(&file).unwrap());
        }
    }
    sandbox
}

fn with_version_1() -> Sandbox {
    with_fixtures(&["whole", "shard-0", "shard-1"])
}

#[test]
fn the_sample_is_what_its_command_gives() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SAMPLE} --out run")).succeeds();
    for name in ["win_rates.csv", "games.csv", "games.jsonl"] {
        let kept = repository_text(&format!("results/sample/{name}"));
        assert_eq!(
            sandbox.read(&format!("run/{name}")),
            kept,
            "copy {name} from `replay {SAMPLE}`"
        );
    }
}

#[test]
fn a_version_1_folder_verifies_and_merges() {
    let sandbox = with_version_1();
    sandbox.run("verify whole/games.jsonl shard-1/games.jsonl").succeeds().prints("12 ok");
    sandbox.run("merge shard-1 shard-0 --out merged").exits(4).prints("passed … max-forfeits");
    for name in ["games.jsonl", "games.csv"] {
        assert_eq!(sandbox.read(&format!("merged/{name}")), sandbox.read(&format!("whole/{name}")));
    }
    let merged = csv(&sandbox.read("merged/win_rates.csv"));
    let whole = csv(&sandbox.read("whole/win_rates.csv"));
    for (column, stored) in whole[0].iter().filter(|(_, stored)| !stored.is_empty()) {
        assert_eq!(&merged[0][column], stored, "{column}");
    }
}

#[test]
fn a_version_1_plan_still_gives_its_games() {
    let sandbox = with_version_1();
    sandbox.run(&format!("{VERSION_1} --games 8 --out again")).exits(4);
    assert_eq!(sandbox.read("again/games.csv"), sandbox.read("whole/games.csv"));
}

#[test]
fn a_version_1_folder_is_resumed() {
    let sandbox = with_version_1();
    let run = sandbox.run(&format!("{VERSION_1} --games 12 --out whole --resume"));
    run.exits(4).warns("resuming … 8 games").prints("12 games");
}
