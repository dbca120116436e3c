//! The values of a bot's variables, which no file may hold.

use super::files;
use super::stored_folders::with_fixtures;
use crate::support::{Sandbox, assert_mentions};

const SECRET: &str = "open-sesame";
/// The plan of the folder `with-variable/run`, which release 2 wrote.
const PLAN: &str = "tournament chess 'bot=cmd:sh with-variable/bot.sh' random --notes";

fn with_leaky_bot() -> Sandbox {
    with_fixtures(&["with-variable", "with-variable/run"])
}

#[track_caller]
fn assert_kept_secret(sandbox: &Sandbox, folder: &str) {
    let files = files(&sandbox.path(folder));
    assert!(files.len() > 1);
    for (name, content) in files {
        assert!(!content.contains(SECRET), "{folder}/{name}");
    }
}

#[test]
fn no_file_holds_a_variables_value_and_a_resume_notices_a_change() {
    let sandbox = with_leaky_bot();
    let run = |value: &str, flags: &str| {
        sandbox.run(&format!("{PLAN} --with bot:env.TOKEN={value} --out out --log log {flags}"))
    };
    let first = run(SECRET, "--games 2").succeeds().warns("the token is ***");
    assert!(!first.stderr.contains(SECRET));
    run(SECRET, "--games 4 --resume").succeeds().warns("resuming … 2 games");
    assert_kept_secret(&sandbox, "out");
    assert_kept_secret(&sandbox, "log");
    assert!(!run("another", "--games 4 --resume").refuses("env.TOKEN").stderr.contains(SECRET));
}

#[test]
fn an_older_record_loses_the_value_when_it_is_resumed_or_merged() {
    let sandbox = with_leaky_bot();
    assert!(sandbox.read("with-variable/run/games.jsonl").contains(SECRET));
    sandbox.run("merge with-variable/run --out merged").succeeds();
    assert_kept_secret(&sandbox, "merged");

    sandbox.write("bot.sh", sandbox.read("with-variable/bot.sh"));
    let plan = PLAN.replace("with-variable/", "");
    let resume = |value: &str| {
        let flags = "--games 2 --out with-variable/run --resume";
        sandbox.run(&format!("{plan} --with bot:env.TOKEN={value} {flags}"))
    };
    resume("another").exits(2);
    resume(SECRET).succeeds().warns("resuming … 2 games");
    assert_kept_secret(&sandbox, "with-variable/run");
    sandbox.run("verify with-variable/run merged").succeeds();
}

#[test]
fn a_swept_value_is_shown_and_its_variable_keeps_its_letter_case() {
    let sandbox = with_leaky_bot();
    let sweep = "--sweep bot:env.TOKEN=first,second --gauntlet --games 2 --out out";
    sandbox.run(&format!("{PLAN} {sweep}")).succeeds().prints("bot@env.TOKEN=second");
    assert_mentions(&sandbox.read("out/games.pgn"), "with second");
}

#[test]
fn variables_that_differ_in_letter_case_are_two() {
    let sandbox = with_leaky_bot();
    let variables = "--with bot:env.TOKEN=1 --with bot:env.token=2";
    sandbox.run(&format!("{PLAN} {variables} --games 2")).succeeds().warns("the token is 1");
}
