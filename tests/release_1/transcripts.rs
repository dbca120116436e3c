//! Runs the shell sessions in `outputs` again, each in a copy of `inputs`.
//!
//! A line that begins with `$ ` is `cat FILE` or `replay ARGUMENTS`, which may end in `< FILE` or
//! `> /dev/null`. What release 1 printed follows it, and then its exit status unless that was 0.
//! No session shows a choice of `smart` that a later release may make otherwise.

use std::path::Path;
use std::{env, fs};

use crate::support::{REPLAY, Sandbox, json_lines, repository};

fn output_of(sandbox: &Sandbox, line: &str) -> String {
    let Some(arguments) = line.strip_prefix("replay ") else {
        return sandbox.read(line.strip_prefix("cat ").expect(line));
    };
    let silenced = arguments.strip_suffix(" > /dev/null");
    let arguments = silenced.unwrap_or(arguments);
    let (arguments, input) = match arguments.split_once(" < ") {
        Some((arguments, file)) => (arguments, sandbox.read(file)),
        None => (arguments, String::new()),
    };
    let mut command = assert_cmd::Command::from_std(sandbox.command(arguments));
    // The sessions start `replay bot` by its bare name.
    command.env("PATH", Path::new(REPLAY).parent().unwrap());
    let output = command.write_stdin(input).output().unwrap();
    let mut text =
        if silenced.is_some() { String::new() } else { String::from_utf8(output.stdout).unwrap() };
    if !text.is_empty() && !text.ends_with('\n') {
        text.push_str("[no newline]\n");
    }
    if !output.status.success() {
        text.push_str(&format!("[status {}]\n", output.status.code().unwrap()));
    }
    text
}

/// An exploration may name any schedule that leads to an ending, and add to what it says of it.
fn promised_part(command: &str, text: &str) -> String {
    let first_columns = |row: &str| row.split(',').take(5).collect::<Vec<_>>().join(",") + "\n";
    match command.strip_prefix("replay explore ").map(|rest| rest.rsplit(' ').next()) {
        Some(Some("csv")) => text.lines().map(first_columns).collect(),
        Some(Some("json")) => {
            let keys = ["outcome", "reason", "board", "schedules", "probability", "hash"];
            let kept = |row: &serde_json::Value| format!("{:?}\n", keys.map(|key| &row[key]));
            json_lines(text).iter().map(kept).collect()
        }
        Some(_) => {
            let verdicts = ["The order", "[status"];
            let is_kept = |line: &&str| {
                line.contains(['#', '%']) || verdicts.iter().any(|it| line.starts_with(it))
            };
            let odds = text.lines().filter_map(|line| Some(line.split_once(", such as ")?.0));
            text.lines().filter(is_kept).chain(odds).collect::<Vec<_>>().join("\n")
        }
        // The line under each frame's heading tells its step to people, in words that may change.
        None if command.starts_with("replay watch ") => {
            let lines = text.lines().zip([""].into_iter().chain(text.lines()));
            Vec::from_iter(
                lines.filter(|(_, above)| !above.starts_with("-- game")).map(|(line, _)| line),
            )
            .join("\n")
        }
        // An engine may say more about its search.
        None => text.split_inclusive('\n').filter(|line| !line.starts_with("info ")).collect(),
    }
}

fn in_tag_order(text: &str) -> String {
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    for place in (0..lines.len()).rev() {
        if lines[place].starts_with("[SetUp ") {
            lines[place..place + 3].sort_unstable();
        }
    }
    lines.concat()
}

fn repeats(session: &str) {
    let (sandbox, folder) = (Sandbox::new(), repository("tests/release_1"));
    for input in folder.join("inputs").read_dir().unwrap().map(Result::unwrap) {
        sandbox.write(input.file_name().to_str().unwrap(), fs::read(input.path()).unwrap());
    }
    let stored = fs::read_to_string(folder.join(format!("outputs/{session}.txt"))).unwrap();
    // Records and the UCI greeting name the release.
    let stored = stored.replace("0.1.0", env!("CARGO_PKG_VERSION"));
    // A scenario names an ending by the schedule with the fewest switches, which release 1 did not.
    let stored = stored.replace("the schedule ABA3B4A4", "the schedule BBA4B3A4");
    // The engine lists one more option.
    let stored =
        stored.replace("uciok\n", "option name UCI_Chess960 type check default false\nuciok\n");
    // The ranking's Elo is fitted to all games, where release 1 took each player's score alone.
    let stored = stored
        .replace("+58.5  -74.3 to +211.8", "+39.5  -50.3 to +129.2")
        .replace("+29.0  -22.9 to +82.3", "+19.7  -49.4 to +88.9")
        .replace("-88.7  -217.6 to +19.3", "-59.2  -144.4 to +26.0");
    // These sessions end by `quit`, which is no longer worded as the end of the game.
    let stored = stored.replace("Game over: Unfinished", "You left the game before its end.");
    // Release 1 did not put PGN's extra tags in the order that the standard asks for.
    let stored = in_tag_order(&stored);
    let mut lines = stored.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let command = line.trim_end().strip_prefix("$ ").expect(line);
        let expected: String =
            std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ "))).collect();
        let actual = output_of(&sandbox, command);
        let [actual, expected] = [actual, expected].map(|text| promised_part(command, &text));
        assert!(actual == expected, "$ {command}\nrelease 1:\n{expected}\ntoday:\n{actual}");
    }
}

macro_rules! sessions {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            repeats(stringify!($name));
        }
    )*};
}

sessions!(sokoban, jeson_mor, chess, pacman, ysyl, long_runs, scenarios);
#[cfg(unix)]
sessions!(bots);
