//! Games whose type is chosen at run time.
//!
//! An [`AnyGame`] is a game's rules, and an [`AnyState`] is one play of it. Moves are text, as in
//! an action file. Every [`Game`](crate::game::Game) has both, through [`of`] or a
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

mod adjudication;
mod book;
mod environments;
mod facts;
mod game;
mod game_log;
#[cfg(feature = "cli")]
mod lane_race;
mod match_loop;
mod player;
#[cfg(feature = "cli")]
mod replay;
mod snapshot;
mod state;
mod stored;
mod text_player;
mod typed_state;

pub(crate) use adjudication::Adjudication;
pub(crate) use book::{AnyStart, StartBatch};
pub use environments::StepResult;
pub(crate) use environments::{AnyEnvironments, EpisodeView, SavedEpisode};

pub use facts::GameFacts;

pub(crate) use game::with_kinds;
pub use game::{AnyGame, of};
pub(crate) use game_log::GameLog;
pub(crate) use match_loop::{MatchEnd, MatchLimits, MatchSetup};
pub(crate) use player::{
    Answer, AnyPlayer, AnyPlayerKind, AnyTurn, Incident, LastOutput, PlayerError, TimeLeft,
    find_kind,
};
#[cfg(feature = "cli")]
pub(crate) use replay::{AnyFrame, AnyPlayed, AnyRaceEnding, AnyRenderer, AnyReplay, ShownStep};
#[cfg(feature = "cli")]
pub(crate) use state::LegalMove;
pub use state::{AnyState, MoveError};
pub(crate) use stored::GameDecoder;
pub use stored::StoredGame;
pub use text_player::{Breakdown, TextPlayer, with_text_player};
pub(crate) use typed_state::TypedState;
