//! Games whose type is chosen at run time.
//!
//! An [`AnyGame`] is a game's rules, and an [`AnyState`] is one play of it. Moves are text, as in
//! an action file. Every [`Game`] has both, through [`of`] or a
//! [`Registry`](crate::Registry).
//!
//! ```
//! use replay::{Registry, Settings};
//!
//! let chess = Registry::built_in().game("chess")?;
//! let mut state = chess.standard(&Settings::new())?;
//! assert_eq!(state.legal_moves(state.to_move()).len(), 20);
//!
//! let before = state.clone();
//! for text in ["f3", "e5", "g4", "Qh4"] {
//!     state.play(state.to_move(), text)?;
//! }
//! assert_eq!(state.ending().and_then(|ending| ending.reason()), Some("checkmate"));
//! assert_eq!(before.board()[0], "rnbqkbnr");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Everything above this module is compiled once, not once for each game. Only hot loops stay
// generic, each behind one virtual call for a whole match, file or batch.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::Arc;

use crate::game::{AnyBooks, AnyStarts, Game, OfType};
pub use crate::game::{AnyState, GameFacts, MoveError};
use crate::matches::{AnyPlayerKind, MatchGame};
pub use crate::matches::{Breakdown, TextPlayer};
use crate::record::RecordGame;
use crate::replay::RaceGame;

/// Any game, with the players that it offers. Its name and its starts come from [`AnyStarts`].
/// It cannot be implemented outside this crate: implement [`Game`], and pass that to [`of`].
#[expect(private_bounds, reason = "each feature declares what it needs of a game")]
pub trait AnyGame:
    AnyStarts + AnyBooks + MatchGame + RaceGame + RecordGame + OffersPlayers
{
    /// The names of its built-in players.
    fn player_names(&self) -> Vec<&'static str> {
        self.player_kinds().iter().map(|kind| kind.name).collect()
    }
}

pub(crate) trait OffersPlayers {
    fn player_kinds(&self) -> &[AnyPlayerKind];

    /// The same game with `kind` added, in place of any player of the same name. It is `None` if
    /// `kind` plays another game.
    fn with_player(&self, kind: AnyPlayerKind) -> Option<Arc<dyn AnyGame>>;
}

/// The game `G`, with its built-in players.
pub fn of<G: Game>() -> Arc<dyn AnyGame> {
    with_kinds::<G>(G::players().into_iter().map(AnyPlayerKind::new).collect())
}

/// The game `G`, with just these players.
pub(crate) fn with_kinds<G: Game>(kinds: Vec<AnyPlayerKind>) -> Arc<dyn AnyGame> {
    Arc::new(TypedGame::<G> { kinds, game: PhantomData })
}

/// The same game with `player` on offer as the kind `name`, which is in lower case.
pub fn with_text_player(
    game: &dyn AnyGame,
    name: &'static str,
    player: Arc<dyn TextPlayer>,
) -> Arc<dyn AnyGame> {
    let kind = AnyPlayerKind::of_text_player(name, player);
    game.with_player(kind).expect("a text player plays any game")
}

struct TypedGame<G> {
    kinds: Vec<AnyPlayerKind>,
    game: PhantomData<G>,
}

impl<G: Game> OfType for TypedGame<G> {
    type Game = G;
}

impl<G: Game> AnyGame for TypedGame<G> {}

impl<G: Game> OffersPlayers for TypedGame<G> {
    fn player_kinds(&self) -> &[AnyPlayerKind] {
        &self.kinds
    }

    fn with_player(&self, kind: AnyPlayerKind) -> Option<Arc<dyn AnyGame>> {
        kind.can_play(TypeId::of::<G>()).then(|| with_kinds::<G>(kind.added_to(&self.kinds)))
    }
}
