//! What the referee has said of the moves in a position.

use super::OutsideState;
use crate::game::player::Forfeit;
use crate::game::{AnyRules, EncodedPlay, Ending};
use crate::support::limits::OUTSIDE_MOVE_BYTES;
use crate::support::text::{InputError, NotationError};

impl AnyRules for OutsideState {
    fn listed_moves(&self) -> Vec<String> {
        self.mover_to_act().and_then(|mover| mover.moves.clone()).unwrap_or_default()
    }

    fn has_listed_move(&self) -> bool {
        self.mover_to_act().is_some()
    }

    /// Where there is no list, any text will do until the referee has judged it.
    fn listed_text(&self, text: &str) -> Option<String> {
        let Some(moves) = &self.mover_to_act()?.moves else {
            return (text.len() <= OUTSIDE_MOVE_BYTES).then(|| text.into());
        };
        let listed = |text: &str| moves.iter().find(|own| *own == text);
        listed(text).or_else(|| listed(text.trim())).cloned()
    }

    fn check_spelling(&self, _text: &str) -> Result<(), NotationError> {
        Ok(())
    }

    fn check_two_sides(&self) -> Result<(), InputError> {
        Ok(())
    }

    /// A table ranks the seats itself, since others may play on after a forfeit.
    fn ending_without_move(&self, _forfeit: Option<Forfeit>) -> Ending {
        Ending::UNFINISHED
    }

    /// Only the moves of this position are known.
    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.listed_moves().len() as u64,
            _ => 0,
        }
    }

    fn encoded(&self) -> Option<Box<dyn EncodedPlay>> {
        None
    }
}
