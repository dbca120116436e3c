//! The moves that have been made.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHasher;

use super::{OutsideState, Ply, only_referee_plays};
use crate::game::{AnyHistory, AnyMove, AnyState, MoveError, Seat, downcast};
use crate::support::text::push_string;

const DEFAULT_MAX_PLIES: u32 = 10_000;

impl AnyHistory for OutsideState {
    fn start_as_any(&self) -> &dyn Any {
        self
    }

    fn moves_as_any(&self) -> &dyn Any {
        &*self.plies
    }

    fn default_max_plies(&self) -> u32 {
        DEFAULT_MAX_PLIES
    }

    fn move_at(&self, ply: usize) -> AnyMove<'_> {
        AnyMove::new(&self.plies[ply])
    }

    fn mover(&self, ply: usize) -> Seat {
        self.plies[ply].seat
    }

    fn fingerprint(&self, plies: usize) -> u64 {
        let mut hasher = FxHasher::default();
        for ply in self.plies.iter().take(plies) {
            ply.text.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn write_moves(&self, text: &mut String) {
        text.push('[');
        for (place, ply) in self.plies.iter().enumerate() {
            text.push_str(if place == 0 { "" } else { "," });
            push_string(text, &ply.text);
        }
        text.push(']');
    }

    fn push(&mut self, _seat: Seat, legal: AnyMove) {
        let ply: &Ply = downcast(legal.as_any());
        if ply.ends_step {
            self.position = ply.after.clone().unwrap_or_default();
        }
        Arc::make_mut(&mut self.plies).push(ply.clone());
    }

    fn play_on(&mut self, _text: &str) -> Result<(), MoveError> {
        Err(only_referee_plays())
    }

    fn forget(&mut self) {
        let whole_steps = self.plies.len() - self.open_plies();
        Arc::make_mut(&mut self.plies).drain(..whole_steps);
        self.first = self.position.clone();
    }

    /// A state holds nothing but what the referee has said, so there is nothing to put right.
    fn observe(&mut self, _: &dyn AnyState, _board: &[String], _figures: &serde_json::Value) {}

    /// It holds no seed.
    fn without_foresight(&self, _seed: u64) -> Box<dyn AnyState> {
        self.clone_box()
    }
}
