//! The starts that episodes are drawn from.

use crate::game::{AnyState, EncodedPlay, Seat, Spaces, Start};
use crate::support::text::InputError;

/// The starts of some environments, and what they have in common.
pub(super) struct Starts {
    pub(super) positions: Vec<Box<dyn AnyState>>,
    /// Those of every start.
    pub(super) seats: Vec<Seat>,
    pub(super) has_turns: bool,
    /// Large enough for every start.
    pub(super) spaces: Spaces,
}

impl Starts {
    pub(super) fn new(starts: &[Start<Box<dyn AnyState>>]) -> Result<Self, InputError> {
        let Some(first) = starts.first() else { return Err(InputError::new("there is no start")) };
        let first = &*first.game;
        if starts.iter().any(|start| start.game.as_any().type_id() != first.as_any().type_id()) {
            return Err(InputError::new("the starts are of several games"));
        }
        let seats = first.seats();
        let mut spaces = encoded(first)?.spaces();
        for (number, start) in (1..).zip(starts) {
            let own = encoded(&*start.game)?.spaces();
            let is_alike = own.planes == spaces.planes && own.actions == spaces.actions;
            if !is_alike || start.game.seats() != seats {
                let cause =
                    format!("start {number} has other players or other actions than the first");
                return Err(InputError::new(cause));
            }
            spaces.height = spaces.height.max(own.height);
            spaces.width = spaces.width.max(own.width);
            spaces.highest = spaces.highest.max(own.highest);
        }
        let positions = starts.iter().map(|start| start.game.clone()).collect();
        Ok(Self { positions, seats, has_turns: first.facts().has_turns(), spaces })
    }
}

pub(super) fn encoded(start: &dyn AnyState) -> Result<Box<dyn EncodedPlay>, InputError> {
    let missing =
        || InputError::new(format!("{} has no action ids and no planes", start.facts().title));
    start.rules().encoded().ok_or_else(missing)
}
