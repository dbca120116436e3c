//! The lines of games, as they are written. A tournament writes tens of millions of moves a
//! second, so this goes straight to text.

use std::fmt::Write;

use serde::Serialize;

use crate::game::player::Note;
use crate::game::{AnyState, BySeat, Outcome, Placing, StateHash};
use crate::replay::RetracedRace;
use crate::support::settings::Settings;
use crate::support::text::push_string;

/// A game in which each move was legal and made by the seat to move.
pub(crate) struct MatchLine<'a> {
    pub(crate) index: u64,
    pub(crate) start: usize,
    /// Its ply limit, if that is not its start's.
    pub(crate) max_plies: Option<u32>,
    pub(crate) seed: Option<u64>,
    /// By seat.
    pub(crate) players: BySeat<&'a str>,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<&'a str>,
    pub(crate) notes: Option<&'a [Note]>,
    /// Only an export shows it.
    pub(crate) setup: &'a Settings,
    /// White's and Black's. Only an export shows them.
    pub(crate) time_controls: [Option<&'a str>; 2],
}

impl MatchLine<'_> {
    /// Appends the line, with its ending. `hash` is the state's, which a tournament has already.
    pub(crate) fn write(&self, state: &dyn AnyState, hash: StateHash, text: &mut String) {
        open(text, self.index, self.start);
        if let Some(plies) = self.max_plies {
            number(text, "max_plies", plies);
        }
        if let Some(seed) = self.seed {
            number(text, "seed", seed);
        }
        let placing = state.placing();
        if placing.is_some() {
            json(text, "players", &self.players[..]);
        } else {
            for (colour, player) in ["white", "black"].into_iter().zip(&self.players) {
                string(text, colour, player);
            }
        }
        moves(text, |text| state.history().write_moves(text));
        if let Some(notes) = self.notes {
            json(text, "notes", notes);
        }
        if let Some(placing) = placing {
            outside_keys(text, state, placing);
        }
        close(text, self.outcome, self.reason, hash);
    }
}

/// What a reader without the referee could not work out.
fn outside_keys(text: &mut String, state: &dyn AnyState, placing: &Placing) {
    let digit = |ply| char::from(b'0' + state.history().mover(ply).index() as u8);
    string(text, "movers", &String::from_iter((0..state.plies()).map(digit)));
    let rows = state.board();
    if !rows.is_empty() {
        json(text, "rows", &rows);
    }
    json(text, "ranks", &placing.ranks[..]);
    if !placing.forfeits.is_empty() {
        json(text, "forfeits", &placing.forfeits);
    }
}

/// Appends the line of a game of action files, from the header's first start.
pub(crate) fn write_race_line(index: u64, race: &RetracedRace, text: &mut String) {
    open(text, index, 0);
    moves(text, |text| text.push_str(&race.actions));
    string(text, "schedule", &race.schedule.to_string());
    json(text, "rejected", &race.rejected);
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

fn json(text: &mut String, name: &str, value: &(impl Serialize + ?Sized)) {
    key(text, name);
    text.push_str(&serde_json::to_string(value).expect("a record is plain data"));
}

fn number(text: &mut String, name: &str, value: impl itoa::Integer) {
    key(text, name);
    text.push_str(itoa::Buffer::new().format(value));
}

fn string(text: &mut String, name: &str, value: &str) {
    key(text, name);
    push_string(text, value);
}
