//! A bot whose files change between the parts of one run.

use std::fs;

use crate::support::{REPLAY, Sandbox};

#[test]
fn a_rebuilt_bot_does_not_pass_on_its_old_games() {
    let sandbox = Sandbox::new();
    let build = |number| {
        sandbox.write("bot.sh", format!("exec '{REPLAY}' bot jeson-mor random # {number}"))
    };
    let plan = "tournament 'new=cmd:sh bot.sh' random --set max-plies=4";
    let run = |flags: &str| sandbox.run(&format!("{plan} {flags}"));
    build(1);
    run("--games 4 --shard 0/2 --out s0").succeeds();
    run("--games 2 --out run").succeeds();
    run("--games 4 --out run --resume").succeeds();
    let record = sandbox.read("run/games.jsonl");

    build(2);
    for games in [4, 6] {
        run(&format!("--games {games} --out run --resume")).refuses("`new`").warns("bot.sh");
    }
    assert_eq!(sandbox.read("run/games.jsonl"), record);
    run("--games 4 --shard 1/2 --out s1").succeeds();
    sandbox.run("merge s0 s1 --out merged").refuses("--allow-rebuilt");
    sandbox.run("merge s0 s1 --out merged --allow-rebuilt").succeeds();
    assert_eq!(sandbox.read("merged/games.jsonl"), record);

    run("--games 6 --out run --resume --allow-rebuilt").succeeds();
    run("--games 6 --out run --resume").exits(2);
    fs::remove_file(sandbox.path("bot.sh")).unwrap();
    run("--games 4 --shard 1/2 --out s1 --resume").refuses("bot.sh");
}
