//! The game so far, as the text that goes into every request. Each move is spelt only once.

use super::protocol::Protocol;
use crate::game::{AnyState, Cell};
use crate::matches::AnyTurn;
use crate::support::text::push_string;

pub(super) struct MoveList {
    protocol: Protocol,
    /// The text of the game's standard start.
    standard_start: Option<String>,
    start: String,
    /// The start as a JSON string.
    quoted_start: String,
    /// How many moves are spelt.
    plies: usize,
    /// The fingerprint of those moves, if a person can take them back.
    fingerprint: Option<u64>,
    spelt: String,
    /// Where in `spelt` the moves that were added last begin.
    new_moves_offset: usize,
    grid_width: usize,
}

impl MoveList {
    pub(super) fn new(protocol: Protocol, standard_start: Option<String>) -> Self {
        Self {
            protocol,
            standard_start,
            start: String::new(),
            quoted_start: String::new(),
            plies: 0,
            fingerprint: None,
            spelt: String::new(),
            new_moves_offset: 0,
            grid_width: 0,
        }
    }

    pub(super) fn begin(&mut self, state: &dyn AnyState) {
        // The game's own seed would let a bot foretell its chance.
        let mut unseeded = state.clone_box();
        unseeded.reseed(0);
        self.start = unseeded.start_text();
        self.quoted_start = serde_json::Value::from(self.start.as_str()).to_string();
        if state.outside().is_none() {
            self.grid_width = state.grid().width();
        }
    }

    pub(super) fn forget_moves(&mut self) {
        self.plies = 0;
        self.fingerprint = None;
        self.spelt.clear();
    }

    /// Whether moves that are spelt have been taken back.
    pub(super) fn is_undone(&self, turn: &AnyTurn) -> bool {
        self.fingerprint.is_some_and(|own| own != turn.state.history().fingerprint(self.plies))
    }

    /// Catches up with the moves that lead to `turn`.
    pub(super) fn follow(&mut self, turn: &AnyTurn) {
        self.add_new_moves(turn.state);
        self.fingerprint =
            turn.may_follow_undo.then(|| turn.state.history().fingerprint(self.plies));
    }

    pub(super) fn add_new_moves(&mut self, state: &dyn AnyState) {
        self.new_moves_offset = self.spelt.len();
        while let Some(text) = state.move_text(self.plies) {
            match self.protocol {
                Protocol::Uci => self.spelt.extend([" ", &text]),
                Protocol::Json => {
                    self.spelt += if self.plies == 0 { "" } else { "," };
                    push_string(&mut self.spelt, &text);
                }
            }
            self.plies += 1;
        }
    }

    /// As [`moves`](Self::moves), for those that were added last.
    pub(super) fn new_moves(&self) -> &str {
        self.spelt[self.new_moves_offset..].trim_start_matches(',')
    }

    /// The board of `state` with one letter for each cell.
    pub(super) fn rows(&self, state: &dyn AnyState, board: &[String]) -> Vec<String> {
        if state.outside().is_some() {
            return board.to_vec();
        }
        // Padding is much quicker than a grid, where the file's own spelling allows it.
        if board.iter().all(|row| row.len() <= self.grid_width) {
            return board.iter().map(|row| format!("{row:0$}", self.grid_width)).collect();
        }
        let grid = state.grid();
        grid.rows.iter().map(|row| row.iter().map(Cell::top_letter).collect()).collect()
    }

    pub(super) fn start(&self) -> &str {
        &self.start
    }

    pub(super) fn quoted_start(&self) -> &str {
        &self.quoted_start
    }

    pub(super) fn has_standard_start(&self) -> bool {
        self.standard_start.as_ref() == Some(&self.start)
    }

    /// For UCI, each move after a space; for JSON, the inside of an array.
    pub(super) fn moves(&self) -> &str {
        &self.spelt
    }
}
