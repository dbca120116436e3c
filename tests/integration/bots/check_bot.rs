//! `replay check-bot`

use super::scripted::{HEARD, PROTOCOLS, bot};
use crate::support::{Sandbox, assert_mentions};

const NONE: [&str; 0] = [];

/// `CHECK: DETAIL` for each check that fails.
fn failures(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let run = sandbox.run(&format!("check-bot chess {arguments} --format json"));
    let mut failed = Vec::new();
    for row in run.json() {
        if row["ok"] == false {
            failed.push(format!("{}: {}", row["check"], row["detail"]).replace('"', ""));
        }
    }
    run.exits(if failed.is_empty() { 0 } else { 1 });
    failed
}

#[test]
fn a_sound_bot_passes_and_each_planted_fault_is_named_with_its_game_and_ply() {
    for protocol in PROTOCOLS {
        let check = |script| {
            let plan = "--games 2 --set max-plies=16 --with timeout=1h";
            failures(&Sandbox::new(), &format!("{} {plan}", bot(protocol, script)))
        };
        assert_eq!(check(""), NONE);
        for (script, facts) in [
            ("style:chance", "repeats: game 0, ply"),
            ("style:table", "independent-games: game 1, ply 2"),
            ("nodes:9000000", "limit: game 0, ply 1 … 9000000 nodes"),
            ("style:double", "protocol: game 0, ply 1 … twice"),
            ("act:a1a1,after:2", "protocol: game 0, ply 5 … bad … illegal-move"),
        ] {
            let failed = check(script);
            assert_eq!(failed.len(), 1, "{protocol} {script}: {failed:?}");
            assert_mentions(&failed[0], facts);
        }
    }
}

#[test]
fn a_bot_that_never_answers_ignores_its_limit_and_one_that_cannot_start_fails() {
    let sandbox = Sandbox::new();
    let failed =
        failures(&sandbox, &format!("{} --games 1 --with timeout=20ms", bot("uci", "act:hang")));
    assert_mentions(&failed[0], "limit: game 0, ply 1 … `depth`");
    assert_mentions(&failures(&sandbox, "cmd:./missing")[0], "cannot start");
}

#[test]
fn stored_games_show_the_first_move_that_has_changed_and_bring_a_crash_about_again() {
    for protocol in PROTOCOLS {
        let sandbox = Sandbox::new();
        let plan = "--games 2 --set max-plies=40 --each nodes=77 --out out --force";
        sandbox.run(&format!("tournament chess {} random {plan}", bot(protocol, ""))).succeeds();
        for record in ["out", "out/games.pgn"] {
            let against = |script| {
                failures(
                    &sandbox,
                    &format!("{} --against {record} --as bad", bot(protocol, script)),
                )
            };
            assert_eq!(against(""), NONE);
            assert_mentions(&against("differ:31")[0], "same-moves: game 0, ply 31 … answers");
        }
        sandbox.run("check-bot chess smart --against out --as nobody").refuses("--as");

        let crashing = bot(protocol, "act:crash,after:3");
        sandbox.run(&format!("tournament chess {crashing} random {plan} --jobs 1")).succeeds();
        let failed = failures(&sandbox, &format!("{crashing} --against out"));
        assert_mentions(&failed[0], "game 0, ply 7 … bad … (crash)");
    }
}

#[test]
fn a_stored_players_seed_opening_and_settings_are_taken_over() {
    let sandbox = Sandbox::new();
    let plan = "--games 4 --set opening-plies=3 --set max-plies=12 --with old:nodes=150 --out out";
    sandbox.run(&format!("tournament chess random old=smart {plan}")).succeeds();
    assert_eq!(failures(&sandbox, "smart --against out --as old"), NONE);
    assert_eq!(failures(&sandbox, "random --against out"), NONE);
    assert_eq!(failures(&sandbox, "smart --against out --as old --with nodes=5000").len(), 1);
}

#[test]
fn a_bot_that_never_had_a_turn_is_undecided() {
    let check = format!("check-bot chess {} --set max-plies=4", bot("uci", ""));
    Sandbox::new().run(&format!("{check} --set opening-plies=4")).exits(4).prints("never … turn");
}

#[test]
fn stored_options_reach_the_bot_as_they_were_spelt() {
    let sandbox = Sandbox::new();
    let player = bot("cmd", "");
    let plan = "--with bad:option.My_Style=Bold --set max-plies=2 --games 2 --out out";
    sandbox.run(&format!("tournament ysyl {player} random {plan}")).succeeds();
    sandbox.write(HEARD, "");
    sandbox.run(&format!("check-bot ysyl {player} --against out")).succeeds();
    assert_mentions(&sandbox.read(HEARD), r#""My_Style":"Bold""#);
}
