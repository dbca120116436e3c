//! What only a play of a game that is another program has.

use serde_json::value::RawValue;

use super::AnyState;
use crate::game::{Placing, Seat};

pub(crate) trait OutsidePlay {
    /// How it has ended, by the rules or otherwise.
    fn placing(&self) -> Option<&Placing>;

    /// Whether the seat to move may play any text, in place of a listed move.
    fn takes_any_text(&self) -> bool;

    /// The referee's `state`, which is any JSON.
    fn referee_state(&self) -> Option<&RawValue>;

    /// All that the player in `seat` may know, with that seat to move.
    fn shown_to(&self, seat: Seat) -> Box<dyn AnyState>;
}
