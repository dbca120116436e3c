//! A referee's fault is never a player's loss.

use super::{TURNS, bot, games, sandbox};
use crate::support::{assert_mentions, eventually};
use crate::tournament::assert_same;

const FAULTS: [(&str, &str); 6] = [
    ("crash", "ended (exit status: 7)"),
    ("nonsense", "listed no move"),
    ("twice", "the referee"),
    ("own-chance", "another answer in a second process"),
    ("refuses", "only with free text"),
    ("hang", "no answer within 1s"),
];

#[test]
fn a_faulty_referee_ends_the_run_with_status_3_before_any_game() {
    let sandbox = sandbox();
    for (fault, words) in FAULTS {
        let flags = "--set referee-timeout=1s --out run";
        let run = sandbox.run(&format!("tournament 'rules:sh sums.sh turns {fault}' {flags}"));
        run.exits(3).warns(words).warns("request: … step");
        assert!(!sandbox.path("run/games.jsonl").exists());
    }
    sandbox.run("tournament rules:./missing").exits(3).warns("cannot start");
    sandbox.run("tournament 'rules:sh pick.sh 1'").exits(3).warns("`hello`");
    sandbox.run("tournament rules:").refuses("the command is missing");
}

#[test]
fn check_game_names_the_first_request_that_goes_wrong() {
    let sandbox = sandbox();
    sandbox.run(&format!("check-game {TURNS}")).succeeds().prints("ok … repeats");
    for (fault, words) in FAULTS {
        let run = sandbox
            .run(&format!("check-game 'rules:sh sums.sh turns {fault}' --set referee-timeout=1s"));
        run.exits(1).prints("FAILED … game … seed").prints(words).prints("request: … step");
    }
    let run = sandbox.run("check-game 'rules:sh sums.sh turns denies-chance'");
    run.exits(1).prints("another seed").prints("request: … start");
    sandbox.run("check-game 'rules:sh sums.sh free'").succeeds().prints("lists no moves");
    sandbox.run("check-game 'match:sh x {players}'").refuses("`rules:`");
}

#[test]
fn a_run_goes_on_after_its_referee_has_crashed_and_refuses_a_changed_one() {
    let sandbox = sandbox();
    // The bot makes the referee crash from its fifth game on, once.
    sandbox.write(
        "tells.sh",
        r#"while read -r line; do case $line in
            *new-game*) games=$((${games-0} + 1)); [ $games = 5 ] && [ ! -e done ] && : >told ;;
        esac; echo '{"ready":true,"move":"2"}'; done"#,
    );
    let plan = "tournament 'rules:sh sums.sh turns crash-if-told' 'cmd:sh tells.sh' random --games 8 --jobs 1";
    let run = sandbox.run(&format!("{plan} --out run")).exits(3);
    run.warns("request: … step").warns("| out of luck");
    assert_eq!(games(&sandbox, "run").len(), 4);
    assert!(!sandbox.path("run/forfeits.jsonl").exists());
    sandbox.run("verify run --game 'rules:sh sums.sh turns crash'").exits(3);

    std::fs::rename(sandbox.path("told"), sandbox.path("done")).unwrap();
    let referee = sandbox.read("sums.sh");
    sandbox.write("sums.sh", format!("{referee}# changed\n"));
    sandbox.run(&format!("{plan} --out run --resume")).exits(2).warns("the referee was rebuilt");
    sandbox.write("sums.sh", referee);
    sandbox.run(&format!("{plan} --out run --resume")).succeeds();
    sandbox.run(&format!("{plan} --out unbroken")).succeeds();
    assert_same(&sandbox, "unbroken", "run");
}

#[test]
fn neither_a_referee_nor_its_children_outlive_a_run() {
    let sandbox = sandbox();
    sandbox.write("parent.sh", "sleep 600 & echo $! >>children; . ./sums.sh");
    let players = format!("{} random", bot("a", "1"));
    sandbox.run(&format!("tournament 'rules:sh parent.sh turns' {players} --games 4")).succeeds();
    let children = sandbox.read("children");
    assert_mentions(&children, "\n");
    for child in children.lines() {
        let is_running = || {
            let status = std::fs::read_to_string(format!("/proc/{child}/stat"));
            status.is_ok_and(|status| !status.contains(") Z "))
        };
        eventually("the child's end", || !is_running());
    }
}
