//! The lines of games, as they are written. A tournament writes tens of millions of moves a
//! second, so this goes straight to text.

use std::fmt::Write;

use crate::game::{Game, Outcome, StateHash};
use crate::limits::ACTION_FILES;
use crate::player::Note;
use crate::replay::{Input, Played, Schedule, Script};
use crate::settings::Settings;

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
    /// Only an export shows these two.
    pub(crate) setup: &'a Settings,
    /// White's and Black's.
    pub(crate) time_controls: [Option<&'a str>; 2],
}

impl MatchLine<'_> {
    /// Appends the line, with its ending.
    pub(crate) fn write<G: Game>(&self, played: &[G::Move], hash: StateHash, text: &mut String) {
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
        moves(text, played, |&legal, text| G::write_action(legal.into(), text));
        if let Some(notes) = self.notes {
            key(text, "notes");
            text.push_str(&serde_json::to_string(notes).expect("notes are plain data"));
        }
        close(text, self.outcome, self.reason, hash);
    }
}

/// A game of action files, from the header's first start.
pub(crate) struct ReplayLine<'a, G: Game> {
    pub(crate) index: u64,
    pub(crate) start: &'a G,
    pub(crate) scripts: &'a [Script<G>],
    /// One that these scripts can follow to the end.
    pub(crate) schedule: &'a Schedule,
}

impl<G: Game> ReplayLine<'_, G> {
    /// Appends the line, with its ending. The game is played again, to learn which steps were
    /// rejected, so that runs without a record need not keep that.
    pub(crate) fn write(&self, text: &mut String) {
        let seats = self.scripts.iter().map(Script::seat).collect();
        let mut played = Played::new(self.start, seats).expect("the scripts have been played");
        let (mut done, mut rejected) = ([0; ACTION_FILES], Vec::new());
        open(text, self.index, 0);
        moves(text, self.schedule.steps(), |&file, text| {
            let input: Input<_> = self.scripts[file.index()].input(done[file.index()]);
            done[file.index()] += 1;
            input.write::<G>(text);
            if let Some(Err(_)) = played.step(file, input) {
                rejected.push(played.schedule().len());
            }
        });
        string(text, "schedule", &self.schedule.to_string());
        key(text, "rejected");
        text.push_str(&serde_json::Value::from(rejected).to_string());
        close(
            text,
            played.ending().outcome(),
            played.ending().reason(),
            StateHash::of(played.game()),
        );
    }
}

/// Appends `items` as an array of strings without spaces, and gives that text's CRC-32.
#[inline]
fn array<T>(text: &mut String, items: &[T], mut write: impl FnMut(&T, &mut String)) -> u32 {
    let begin = text.len();
    if items.is_empty() {
        text.push('[');
    } else {
        text.push_str("[\"");
        for item in items {
            write(item, text);
            text.push_str("\",\"");
        }
        text.truncate(text.len() - ",\"".len());
    }
    text.push(']');
    crc32fast::hash(&text.as_bytes()[begin..])
}

#[inline]
fn moves<T>(text: &mut String, items: &[T], write: impl FnMut(&T, &mut String)) {
    key(text, "moves");
    let crc = array(text, items, write);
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
    if value.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\') {
        text.push_str(&serde_json::Value::from(value).to_string());
    } else {
        text.extend(["\"", value, "\""]);
    }
}
