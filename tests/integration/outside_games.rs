//! Games that are other programs. The referee of most tests is `tests/data/referees/sums.sh`.

mod commands;
mod contests;
mod faults;
mod matches;
mod python;
mod records;
mod rules;
mod tables;

use serde_json::Value;

use crate::support::{Sandbox, json_lines, repository_text};

const TURNS: &str = "'rules:sh sums.sh turns'";
const TOGETHER: &str = "'rules:sh sums.sh together'";
const HIDDEN: &str = "'rules:sh sums.sh hidden'";
const FREE: &str = "'rules:sh sums.sh free'";

/// A folder with the referee and the bot.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in ["sums.sh", "pick.sh"] {
        sandbox.write(file, repository_text(&format!("tests/data/referees/{file}")));
    }
    sandbox
}

/// The bot called `name`, which always plays `choice`.
fn bot(name: &str, choice: &str) -> String {
    format!("'{name}=cmd:sh pick.sh {choice}'")
}

/// The games of a result folder.
fn games(sandbox: &Sandbox, folder: &str) -> Vec<Value> {
    json_lines(&sandbox.read(&format!("{folder}/games.jsonl"))).split_off(1)
}

/// The seat of the player called `name`.
fn seat_of(game: &Value, name: &str) -> usize {
    game["players"].as_array().unwrap().iter().position(|player| player == name).unwrap()
}
