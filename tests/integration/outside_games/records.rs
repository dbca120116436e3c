//! Records of format version 2.

use super::{TOGETHER, bot, sandbox};
use crate::support::{assert_mentions, json_lines, repository, repository_text};

const FIXTURE: &str = "tests/data/records/outside-v2.jsonl";

fn plan() -> String {
    let bots = format!("{} {}", bot("high", "3"), bot("broken", "crash"));
    format!("tournament {TOGETHER} {bots} random random random --seats 4 --games 4 --seed 1")
}

#[test]
fn the_fixture_verifies_and_resumes_to_the_bytes_of_a_new_run() {
    let sandbox = sandbox();
    let fixture = repository_text(FIXTURE);
    assert_eq!(json_lines(&fixture)[0]["version"], 2);
    sandbox.write("old/games.jsonl", &fixture);
    sandbox.run(&format!("verify old --game {TOGETHER}")).succeeds().prints("8 ok");
    sandbox.run(&format!("{} --out old --resume", plan())).succeeds();
    sandbox.run(&format!("{} --out new", plan())).succeeds();
    assert_eq!(sandbox.read("old/games.csv"), sandbox.read("new/games.csv"));

    sandbox.run("tournament --games 2 --out built-in").succeeds();
    assert_eq!(json_lines(&sandbox.read("built-in/games.jsonl"))[0]["version"], 1);
}

#[test]
fn a_command_in_a_record_is_never_run() {
    let sandbox = sandbox();
    let trap = "rules:touch was-run";
    let fixture = repository_text(FIXTURE);
    sandbox.write("run.jsonl", fixture.replace("rules:sh sums.sh together", trap));
    for command in ["verify", "watch", "export"] {
        sandbox.run(&format!("{command} run.jsonl")).exits(2).warns(trap).warns("--game");
    }
    sandbox.run("rate run.jsonl").succeeds();
    let built_in = repository_text("results/sample/games.jsonl");
    sandbox
        .write("named.jsonl", built_in.replacen(r#""game":""#, &format!(r#""game":"{trap} "#), 1));
    for command in ["verify", "watch", "export", "rate", "merge --out merged"] {
        sandbox.run(&format!("{command} named.jsonl")).exits(2);
    }
    assert!(!sandbox.path("was-run").exists());
}

#[test]
fn verify_judges_by_the_referees_answers_whatever_its_file() {
    let sandbox = sandbox();
    let fixture = repository_text(FIXTURE);
    sandbox.write("run.jsonl", &fixture).write("copy.sh", sandbox.read("sums.sh") + "# a copy\n");
    sandbox.run("verify run.jsonl --game 'rules:sh copy.sh together'").succeeds();
    sandbox.run("verify run.jsonl --game 'rules:sh copy.sh turns own-chance'").exits(1);

    let first_game = fixture.lines().nth(1).unwrap();
    let ranks = json_lines(first_game)[0]["ranks"].to_string();
    for (sound, damaged) in [
        (ranks.as_str(), "[0,0,0,0]"),
        (r#""moves":[""#, r#""moves":["4"#),
        (r#""movers":"01"#, r#""movers":"10"#),
        (r#""rows":["all"#, r#""rows":["none"#),
        (r#""reason":"=last"#, r#""reason":"first"#),
    ] {
        sandbox.write(
            "run.jsonl",
            fixture.replace(first_game, &first_game.replacen(sound, damaged, 1)),
        );
        sandbox
            .run(&format!("verify run.jsonl --game {TOGETHER}"))
            .exits(1)
            .prints("7 ok, 1 failed");
    }
}

#[test]
fn watch_and_export_show_every_move() {
    let sandbox = sandbox();
    let record = repository(FIXTURE).display().to_string();
    let watched = sandbox.run(&format!("watch '{record}' --game {TOGETHER}")).succeeds();
    watched.prints("Seat 3 plays").prints("frame 8").prints("Game over: 1. ");
    let rows = sandbox
        .run(&format!("export '{record}' --game {TOGETHER} --format json"))
        .succeeds()
        .json();
    assert_eq!(rows.len(), 8 * 8);
    assert_eq!(rows[3]["state"]["plies"], 0);
    assert_eq!(rows[4]["state"]["plies"], 4);
    assert_eq!(rows[6]["seat"], 2);
    sandbox.run(&format!("watch '{record}' --game {TOGETHER} --html page.html")).succeeds();
    assert_mentions(&sandbox.read("page.html"), "Seat 3 plays");
}
