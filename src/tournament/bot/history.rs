//! The game so far, as the text that goes into every question. Each move is spelt only once.

use super::Protocol;
use crate::game::Game;
use crate::settings::Settings;

pub(super) struct History<G: Game> {
    protocol: Protocol,
    standard: Option<String>,
    start: String,
    moves: Vec<G::Move>,
    spelt: String,
}

impl<G: Game> History<G> {
    pub(super) fn new(protocol: Protocol) -> Self {
        let standard = G::standard(&Settings::new()).ok().map(|game| game.start_text());
        Self { protocol, standard, start: String::new(), moves: Vec::new(), spelt: String::new() }
    }

    pub(super) fn begin(&mut self, start: &G) {
        // The game's own seed would let a bot foretell its chance.
        let mut unseeded = start.clone();
        unseeded.reseed(0);
        self.start = unseeded.start_text();
        self.moves.clear();
        self.spelt.clear();
    }

    /// Catches up with `moves`, which a person's undo may have taken back.
    pub(super) fn follow(&mut self, moves: &[G::Move]) {
        if !moves.starts_with(&self.moves) {
            self.moves.clear();
            self.spelt.clear();
        }
        for &played in &moves[self.moves.len()..] {
            let (before, after) = match self.protocol {
                Protocol::Uci => (" ", ""),
                Protocol::Json if self.moves.is_empty() => ("\"", "\""),
                Protocol::Json => (",\"", "\""),
            };
            self.spelt.push_str(before);
            G::write_action(played.into(), &mut self.spelt);
            self.spelt.push_str(after);
            self.moves.push(played);
        }
    }

    pub(super) fn start(&self) -> &str {
        &self.start
    }

    pub(super) fn has_standard_start(&self) -> bool {
        self.standard.as_ref() == Some(&self.start)
    }

    /// For UCI, each move after a space; for JSON, the inside of an array.
    pub(super) fn moves(&self) -> &str {
        &self.spelt
    }
}
