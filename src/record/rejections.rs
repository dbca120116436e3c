//! The actions of a stored game that its rules refused.

use crate::game::{AnyState, Game, Narration, Rules, Seat, downcast};

/// An action, and why it was rejected.
pub(super) struct Refusal<G: Rules> {
    pub(super) action: G::Action,
    pub(super) why: G::Rejection,
}

/// A [`Refusal`] in words.
pub(crate) struct Rejection {
    pub(crate) action: String,
    pub(crate) why: String,
}

/// A game's refusals, without its type. They are put into words only when they are asked for, since
/// most readers only count them. Each is named by the `count` of those before it.
pub(super) trait Rejections: Send + Sync {
    fn spell(&self, count: usize) -> Rejection;

    /// The game's own words for what `seat`, called `who`, met in `position`, if it has any.
    fn narrate(
        &self,
        count: usize,
        position: &dyn AnyState,
        seat: Seat,
        who: &str,
    ) -> Option<Narration>;
}

impl<G: Game> Rejections for Vec<Refusal<G>> {
    fn spell(&self, count: usize) -> Rejection {
        let Refusal { action, why } = &self[count];
        Rejection { action: G::action_text(*action), why: why.to_string() }
    }

    fn narrate(
        &self,
        count: usize,
        position: &dyn AnyState,
        seat: Seat,
        who: &str,
    ) -> Option<Narration> {
        let Refusal { action, why } = &self[count];
        downcast::<G>(position.as_any()).narrate_refusal(who, seat, *action, why)
    }
}
