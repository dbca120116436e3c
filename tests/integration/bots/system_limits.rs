//! The system's limits on open files and on memory.

use crate::support::{Run, Sandbox, served_bot};

#[test]
fn thirty_bots_on_sixteen_workers_fit_the_usual_limit_on_open_files() {
    let sandbox = Sandbox::new();
    let bot = served_bot("cmd", "jeson-mor random");
    let bots: String = (0..30).map(|number| format!("b{number}={bot} ")).collect();
    let plan = "--games 2 --set max-plies=6 --jobs 16 --max-forfeits 0 --each timeout=1h";
    let mut command = sandbox.command_after("ulimit -n 1024", &format!("tournament {bots} {plan}"));
    Run::of_command(&mut command).succeeds().prints("870 games");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_thread_memory_gives_status_3() {
    let sandbox = Sandbox::new();
    for arguments in [
        "tournament --games 100000 --jobs 1024",
        "500 map02.map FREE_RACE 60 a0.txt a1.txt --jobs 500 --pace 1",
    ] {
        Run::of_command(&mut sandbox.command_after("ulimit -v 200000", arguments)).exits(3);
    }
}
