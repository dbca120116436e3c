//! `--sweep`, the gates on a score and on Elo, and progress in a game for one.

use crate::support::{Sandbox, assert_mentions, served_bot};

#[test]
fn a_sweep_makes_a_player_for_each_combination_and_all_stand_for_it() {
    let sandbox = Sandbox::new();
    let plan = "chess mine=smart random --gauntlet --games 2 --set max-plies=30 --out out";
    let sweeps = "--sweep mine:nodes=50,10 --sweep mine:depth=1,2 --min-win-rate mine=0";
    let rows = sandbox
        .run(&format!("tournament {plan} {sweeps} --format json"))
        .succeeds()
        .warns("worst of 4 rows")
        .json();
    let firsts = Vec::from_iter(rows.iter().step_by(2).map(|row| row["player"].as_str().unwrap()));
    assert_eq!(
        firsts,
        [
            "mine@nodes=50@depth=1",
            "mine@nodes=50@depth=2",
            "mine@nodes=10@depth=1",
            "mine@nodes=10@depth=2"
        ]
    );
    assert_mentions(&sandbox.read("out/report.html"), "Rating … mine … by depth");
    sandbox.run("verify out").succeeds();
    for (flags, cause) in [
        ("--sweep smart:nodes=5,5", "`smart@nodes=5` … twice"),
        ("--sweep smart:nodes=5,6 --with smart:nodes=7", "`nodes` … twice"),
        ("--sweep smart:noodles=5,6", "noodles"),
        ("--sweep nodes=5,6", "expected NAME:KEY=VALUE"),
    ] {
        sandbox.run(&format!("tournament {flags}")).refuses(cause);
    }
}

#[test]
fn a_score_counts_the_draws_that_a_win_rate_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("last-move.fen", "7k/8/8/8/8/8/8/K5R1 w - - 99 80\n");
    let plan = "tournament a=random b=random --map last-move.fen --games 20";
    sandbox.run(&format!("{plan} --min-score a=50%")).succeeds().prints("a scored 10 of 20");
    sandbox.run(&format!("{plan} --min-score a=0.501")).exits(1);
    sandbox.run(&format!("{plan} --min-win-rate a=0.5")).exits(1);
}

#[test]
fn a_lead_passes_fails_or_is_undecided_by_its_interval_and_a_folder_can_be_judged_again() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament a=random b=random --set size=5 --games 200 --out level").succeeds();
    for (elo, status) in [(-100, 0), (0, 4), (100, 1)] {
        sandbox.run(&format!("merge level --out judged --force --min-elo a={elo}")).exits(status);
    }
    // Every pair is lost, so the results have no variance.
    sandbox.run("tournament --games 20 --min-elo random=-50").exits(1);
    sandbox.run("tournament --games 20 --min-elo smart=50").succeeds();
    sandbox.run("tournament pacman --min-elo smart=0").refuses("game for one");
}

#[cfg(unix)]
#[test]
fn players_that_make_the_same_moves_are_said_to_play_alike_and_get_an_ordinary_interval() {
    let bot = served_bot("uci", "chess smart");
    let sandbox = Sandbox::new();
    let plan = format!("tournament chess new={bot} old={bot} --each nodes=30 --games 70");
    sandbox.run(&format!("{plan} --out run")).succeeds().prints("new and old … alike");
    for (elo, status) in [(-50, 0), (-1, 4), (50, 1)] {
        sandbox.run(&format!("merge run --out judged --force --min-elo new={elo}")).exits(status);
    }
}

#[test]
fn a_game_for_one_shows_how_far_each_game_got() {
    let sandbox = Sandbox::new();
    sandbox.write("two.xsb", "###########\n#.$@$$$...#\n###########\n");
    let plan = "tournament random --map two.xsb --games 4 --set max-plies=300";
    let row = sandbox.run(&format!("{plan} --out out --format json")).succeeds().json().remove(0);
    assert_eq!(row["wins"], 0);
    assert_eq!(row["progress"], 0.25);
    assert_eq!(row["mean_left"], 3.0);
    assert!(
        sandbox.read("out/progress.csv").ends_with("3,max-plies=300,two.xsb,random,1,3,0.250000\n")
    );
    assert_mentions(&sandbox.read("out/summary.md"), "Boxes placed");
    sandbox.run("tournament pacman random --games 4").succeeds().prints("food eaten");
}
