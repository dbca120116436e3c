//! On which cores bots run. Other runs hold cores too, so a test that needs some is run by itself.

use std::collections::HashSet;
use std::fs;

use crate::support::{Sandbox, eventually};

/// It walks to and fro, and notes at each turn on which cores it may run. `$1` is run at its start.
const WALKER: &str = r#"eval "$1"
while read -r line; do
    case $line in
    *'"turn"'*)
        while read -r key value; do
            [ "$key" = Cpus_allowed_list: ] && echo "$value" >>"$CORES"
        done </proc/$$/status
        case $line in *'"H"'*) echo '{"move": "H"}' ;; *) echo '{"move": "L"}' ;; esac ;;
    *) echo '{"ready": true, "wants": ["legal"]}' ;;
    esac
done"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("walker.sh", WALKER).write("walk.map", "0\n#######\n#..Aa@#\n#######\n");
    sandbox
}

/// A run in which the bot notes its cores in `file`.
fn walk(file: &str, at_start: &str, plies: u32, flags: &str) -> String {
    let plan =
        format!("--map walk.map --games 1 --set max-plies={plies} --max-forfeits 0 --jobs 1");
    format!("tournament 'cmd:sh walker.sh \"{at_start}\"' {plan} --each env.CORES={file} {flags}")
}

fn cores(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let noted = fs::read_to_string(sandbox.path(file)).unwrap_or_default();
    noted.split_inclusive('\n').filter_map(|line| Some(line.strip_suffix('\n')?.into())).collect()
}

fn is_one_core(list: &str) -> bool {
    list.parse::<usize>().is_ok()
}

fn our_cores() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap().trim().into()
}

#[test]
fn a_bot_with_a_clock_or_with_threads_keeps_every_core() {
    let sandbox = sandbox();
    for (file, at_start, flags) in [
        ("clock", "", "--each tc=600"),
        ("movetime", "", "--each movetime=1s"),
        ("option", "", "--each option.Threads=2"),
        ("pool", "sleep 600 & sleep 600 &", "--each quit-timeout=1ms"),
        ("helper", "(while :; do :; done) & sleep 0.2", "--each quit-timeout=1ms"),
    ] {
        sandbox.run(&walk(file, at_start, 300, flags)).succeeds();
        assert_eq!(
            HashSet::from_iter(cores(&sandbox, file)),
            HashSet::from([our_cores()]),
            "{file}"
        );
    }
}

#[test]
fn cores_that_are_not_there_are_refused() {
    let sandbox = sandbox();
    sandbox
        .run(&walk("none", "", 1, "--affinity=99999 --out out"))
        .refuses("cannot use core 99999");
    sandbox.run("tournament --affinity=2-1").refuses("3,5,7-11");
    assert!(!sandbox.path("out").exists());
    sandbox
        .run(&walk("many", "", 1, "--affinity --each option.Threads=5000"))
        .succeeds()
        .warns("nothing is held");
}

#[test]
#[ignore = "needs two cores and no other run"]
fn two_runs_hold_their_bots_to_different_cores() {
    let sandbox = sandbox();
    for (files, flags) in [(["a", "b"], ""), (["c", "d"], "--affinity --each tc=600")] {
        let mut runs = files.map(|file| sandbox.spawn(&walk(file, "", 10_000_000, flags)));
        eventually("a core for each", || {
            let [one, other] =
                files.map(|file| cores(&sandbox, file).pop().filter(|it| is_one_core(it)));
            one.is_some() && other.is_some() && one != other
        });
        for run in &mut runs {
            run.kill().unwrap();
            run.wait().unwrap();
        }
    }
    // A bot starts with every core, unless it is told otherwise.
    assert_eq!(cores(&sandbox, "a")[0], our_cores());
    assert!(cores(&sandbox, "c").iter().all(|list| is_one_core(list)));
}
