//! Whole sessions of documented commands, with all that they print.
//!
//! In a transcript, a line that begins with `$ ` is `cat FILE` or `replay ARGUMENTS`, which may end
//! in `< FILE`, and then in `> /dev/null` or `2>&1`. Its output follows, and then its exit status
//! unless that is 0. No session shows a choice of `smart`, which may improve.
//!
//! These are the only tests of whole texts. `UPDATE_TRANSCRIPTS=1` writes them anew.

use std::path::Path;
use std::{env, fs};

use crate::support::{REPLAY, Sandbox, repository};

/// Stands for the release, which records and the UCI greeting name.
const VERSION: &str = "VERSION";

/// Which of a command's output its transcript shows.
#[derive(Clone, Copy)]
enum Shown {
    Nothing,
    Output,
    /// Standard output, and then standard error.
    OutputAndErrors,
}

fn output_of(sandbox: &Sandbox, line: &str) -> String {
    let Some(arguments) = line.strip_prefix("replay ") else {
        return sandbox.read(line.strip_prefix("cat ").expect(line));
    };
    if let Some(arguments) = arguments.strip_suffix(" > /dev/null") {
        run(sandbox, arguments, Shown::Nothing)
    } else if let Some(arguments) = arguments.strip_suffix(" 2>&1") {
        run(sandbox, arguments, Shown::OutputAndErrors)
    } else {
        run(sandbox, arguments, Shown::Output)
    }
}

fn run(sandbox: &Sandbox, arguments: &str, shown: Shown) -> String {
    let (arguments, input) = match arguments.split_once(" < ") {
        Some((arguments, file)) => (arguments, sandbox.read(file)),
        None => (arguments, String::new()),
    };
    let mut command = assert_cmd::Command::from_std(sandbox.command(arguments));
    // The sessions start `replay bot` by its bare name.
    command.env("PATH", Path::new(REPLAY).parent().unwrap());
    let output = command.write_stdin(input).output().unwrap();
    let bytes = match shown {
        Shown::Nothing => Vec::new(),
        Shown::Output => output.stdout,
        Shown::OutputAndErrors => [output.stdout, output.stderr].concat(),
    };
    let mut text = String::from_utf8(bytes).unwrap();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push_str("[no newline]\n");
    }
    if !output.status.success() {
        text.push_str(&format!("[status {}]\n", output.status.code().unwrap()));
    }
    text
}

fn check(session: &str) {
    let folder = repository("tests/data/transcripts");
    let sandbox = Sandbox::new();
    for input in folder.join("inputs").read_dir().unwrap().map(Result::unwrap) {
        sandbox.write(input.file_name().to_str().unwrap(), fs::read(input.path()).unwrap());
    }
    let path = folder.join(format!("outputs/{session}.txt"));
    let stored = fs::read_to_string(&path).unwrap();
    let mut actual = String::new();
    for command in stored.lines().filter_map(|line| line.strip_prefix("$ ")) {
        let output = output_of(&sandbox, command).replace(env!("CARGO_PKG_VERSION"), VERSION);
        actual += &format!("$ {command}\n{output}");
    }
    if env::var_os("UPDATE_TRANSCRIPTS").is_some() {
        return fs::write(path, actual).unwrap();
    }
    for (actual, stored) in actual.split("\n$ ").zip(stored.split("\n$ ")) {
        assert!(actual == stored, "stored:\n{stored}\n\ntoday:\n{actual}");
    }
}

macro_rules! sessions {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(stringify!($name));
        }
    )*};
}

sessions!(sokoban, jeson_mor, chess, pacman, ysyl, long_runs, scenarios, refusals);
#[cfg(unix)]
sessions!(bots);
