//! Runs that measure something other than what their gates ask about, and so pass none.

use super::stored_folders::with_fixtures;
use crate::support::{Sandbox, assert_lacks};

/// A player of Jeson Mor that ends at its first turn.
#[cfg(unix)]
fn crashing(name: &str) -> String {
    let script = r#"while read -r line; do case $line in *turn*) exit 1;; esac
        echo '{"ready":true}'; done"#;
    shell_words::quote(&format!("{name}=cmd:sh -c {}", shell_words::quote(script))).into_owned()
}

#[cfg(unix)]
#[test]
fn no_gate_passes_on_an_opponents_forfeits_unless_they_are_allowed() {
    let sandbox = Sandbox::new();
    let plan =
        format!("tournament new=random {} --set opening-plies=2 --games 60", crashing("old"));
    for gate in ["--min-win-rate new=0.9", "--min-score new=0.9", "--min-elo new=0", "--sprt 0,200"]
    {
        sandbox.run(&format!("{plan} {gate}")).exits(4).prints("old forfeited");
        sandbox.run(&format!("{plan} {gate} --max-forfeits 60")).succeeds();
        sandbox.run(&format!("{plan} {gate} --max-forfeits 1")).exits(1).prints("undecided");
    }
}

#[cfg(unix)]
#[test]
fn two_bots_that_forfeit_every_game_are_undecided() {
    let players = format!("{} {}", crashing("a"), crashing("b"));
    let gates = "--min-elo a=-200 --min-score a=0.5";
    let run = Sandbox::new().run(&format!("tournament {players} --games 40 {gates}"));
    assert_lacks(&run.exits(4).stdout, "passed");
}

#[test]
fn games_that_were_cut_off_give_no_half_points_to_a_gate() {
    let sandbox = Sandbox::new();
    for game in ["chess", "ysyl", "jeson-mor"] {
        let plan = format!("tournament {game} a=random b=random --set max-plies=6 --games 200");
        for gate in ["--min-elo a=-50", "--min-score a=0.5", "--sprt -400,-100"] {
            sandbox.run(&format!("{plan} {gate}")).exits(4).prints("max-plies");
        }
        sandbox.run(&format!("{plan} --min-win-rate a=0.5")).exits(1);
    }
}

#[test]
fn a_lead_is_not_measured_without_swapped_colours() {
    let sandbox = with_fixtures(&["no-swap"]);
    let plan = "tournament a=random b=random --set size=5 --no-swap --games 100";
    for gate in ["--sprt 0,10", "--min-elo a=0"] {
        sandbox.run(&format!("{plan} {gate} --out new --resume")).refuses("--no-swap");
    }
    sandbox.run("merge no-swap --out merged").exits(4).prints("not swapped");
    let stored = format!("{plan} --sprt 0,300 --min-elo a=-400 --out no-swap --resume");
    sandbox.run(&stored).exits(4).prints("not swapped");
}

#[test]
fn six_games_show_no_lead_and_ten_wins_do() {
    let sandbox = Sandbox::new();
    let level = "a=random b=random --set size=5 --set protection=0 --games 6 --seed 9";
    sandbox.run(&format!("tournament jeson-mor {level} --min-elo a=0")).exits(4);
    sandbox.run("tournament smart random --games 10 --min-elo smart=0").succeeds().prints("+46");
}
