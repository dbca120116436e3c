//! The lines of games, as they are written. A tournament writes tens of millions of moves a
//! second, so this goes straight to text.

use std::fmt::Write;

use crate::game::player::Note;
use crate::game::{AnyState, Outcome, StateHash};
use crate::replay::RetracedRace;
use crate::support::settings::Settings;

/// A game in which each move was legal and made by the seat to move.
pub(crate) struct MatchLine<'a> {
    pub(crate) index: u64,
    pub(crate) start: usize,
    /// Its ply limit, if that is not its start's.
    pub(crate) max_plies: Option<u32>,
    pub(crate) seed: Option<u64>,
    pub(crate) white: &'a str,
    /// `None` in a game for one.
    pub(crate) black: Option<&'a str>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<&'a str>,
    pub(crate) notes: Option<&'a [Note]>,
    /// Only an export shows it.
    pub(crate) setup: &'a Settings,
    /// White's and Black's. Only an export shows them.
    pub(crate) time_controls: [Option<&'a str>; 2],
}

impl MatchLine<'_> {
    /// Appends the line, with its ending.
    pub(crate) fn write(&self, state: &dyn AnyState, text: &mut String) {
        open(text, self.index, self.start);
        if let Some(plies) = self.max_plies {
            number(text, "max_plies", plies);
        }
        if let Some(seed) = self.seed {
            number(text, "seed", seed);
        }
        string(text, "white", self.white);
        if let Some(black) = self.black {
            string(text, "black", black);
        }
        moves(text, |text| state.history().write_moves(text));
        if let Some(notes) = self.notes {
            key(text, "notes");
            text.push_str(&serde_json::to_string(notes).expect("notes are plain data"));
        }
        close(text, self.outcome, self.reason, state.hash());
    }
}

/// Appends the line of a game of action files, from the header's first start.
pub(crate) fn write_race_line(index: u64, race: &RetracedRace, text: &mut String) {
    open(text, index, 0);
    moves(text, |text| text.push_str(&race.actions));
    string(text, "schedule", &race.schedule.to_string());
    key(text, "rejected");
    text.push_str(&serde_json::to_string(&race.rejected).expect("numbers are plain data"));
    close(text, race.ending.outcome(), race.ending.reason(), race.hash);
}

/// Appends the moves, whose array `write` gives, and their checksum.
fn moves(text: &mut String, write: impl FnOnce(&mut String)) {
    key(text, "moves");
    let begin = text.len();
    write(text);
    let crc = crc32fast::hash(&text.as_bytes()[begin..]);
    number(text, "moves_crc", crc);
}

fn open(text: &mut String, index: u64, start: usize) {
    text.push_str("{\"index\":");
    text.push_str(itoa::Buffer::new().format(index));
    number(text, "start", start);
}

fn close(text: &mut String, outcome: Outcome, reason: Option<&str>, hash: StateHash) {
    string(text, "outcome", outcome.name());
    match reason {
        Some(reason) => string(text, "reason", reason),
        None => text.push_str(",\"reason\":null"),
    }
    // Writing to a string cannot fail.
    let _ = writeln!(text, ",\"hash\":\"{hash}\"}}");
}

#[inline]
fn key(text: &mut String, name: &str) {
    text.push_str(",\"");
    text.push_str(name);
    text.push_str("\":");
}

fn number(text: &mut String, name: &str, value: impl itoa::Integer) {
    key(text, name);
    text.push_str(itoa::Buffer::new().format(value));
}

fn string(text: &mut String, name: &str, value: &str) {
    key(text, name);
    let needs_escapes = value.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\');
    if needs_escapes {
        text.push_str(&serde_json::Value::from(value).to_string());
    } else {
        text.extend(["\"", value, "\""]);
    }
}
