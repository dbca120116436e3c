//! A closed pipe, a full disk, few open files and an interrupt.

use std::io::Read;

use super::RACE;
#[cfg(unix)]
use crate::support::send_signal;
use crate::support::{Run, Sandbox};

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .").succeeds();
    for (flags, status) in
        [("", 0), ("--headless --format csv", 0), ("--format json --expect won", 141)]
    {
        let mut child = sandbox.spawn(&format!("1000000000 {RACE} {flags}"));
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        assert_eq!(Run::ending(child).exits(status).stderr, "", "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_status_3() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("1 {RACE} --record /dev/full")).exits(3).warns("cannot write … record");
    let full = std::fs::File::create("/dev/full").unwrap();
    let run = Run::of_command(sandbox.command(&format!("1 {RACE}")).stdout(full));
    run.exits(3).warns("cannot write … output … No space");
}

#[cfg(unix)]
#[test]
fn a_thousand_live_games_need_few_open_files() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command_after("ulimit -n 64", &format!("1000 {RACE}"));
    Run::of_command(&mut command).succeeds().prints("1000 games … 1000 unfinished");
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_status_130() {
    use rustix::process::Signal;

    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn(&format!("1 {RACE} --pace 0.01"));
    let mut frames = child.stdout.take().unwrap();
    frames.read_exact(&mut [0; 10]).unwrap();
    send_signal(&child, Signal::INT);
    Run::ending(child).exits(130);
}
