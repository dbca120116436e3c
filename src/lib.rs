//! Plays games in bulk and gives the same answer every time.
//!
//! | to | see |
//! |---|---|
//! | replay action files, inline or on live threads, or explore a race | [`mod@replay`] |
//! | run a tournament or one match, with outside bots, gates, shards and resume | [`tournament`] |
//! | read, verify or write a record | [`record`] |
//! | look a game up by name, and play it through text | [`Registry`] and [`erased`] |
//! | use the rules of Sokoban, Jeson Mor, chess, PacMan or YSYL | [`games`] |
//! | step many games by action ids, for an agent that learns | [`environment`] |
//! | write a player | [`player::Player`] |
//! | write a game | [`game::Game`], [`conformance`] and `examples/tic_tac_toe.rs` |
//!
//! The default feature `cli` adds the whole command line, for any registry of games. Without
//! it, the crate has no dependency on a terminal.
//!
//! ```
//! use replay::games::chess::Chess;
//! use replay::prelude::*;
//!
//! let mut game = Chess::standard(&Settings::new())?;
//! for text in ["f3", "e5", "g4", "Qh4"] {
//!     game.play(game.to_move(), game.parse_action(text)?)?;
//! }
//! assert_eq!(game.ending(), Some(Ending::new(Outcome::Black, "checkmate")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cancel;
#[cfg(feature = "cli")]
mod class;
#[cfg(feature = "cli")]
pub mod cli;
pub mod conformance;
mod cpu_features;
pub mod environment;
pub mod erased;
#[cfg(any(feature = "_fuzzing", all(test, feature = "cli")))]
#[doc(hidden)]
pub mod fuzzing;
pub mod game;
pub mod games;
#[cfg(feature = "cli")]
mod history;
#[cfg(feature = "cli")]
mod league;
mod limits;
mod parallel;
mod plan;
pub mod player;
mod players;
pub mod record;
mod record_format;
mod registry;
pub mod replay;
#[cfg(feature = "cli")]
mod replay_spec;
mod report;
mod results;
mod rng;
#[cfg(feature = "cli")]
mod scenario;
mod scratch;
mod seed;
mod settings;
mod statistics;
mod stopwatch;
mod sync;
mod text;
pub mod tournament;
#[cfg(feature = "cli")]
mod view;
#[cfg_attr(
    not(feature = "cli"),
    expect(dead_code, unused_imports, reason = "most files are a command's")
)]
mod write_guard;

pub use cancel::CancelToken;
pub use registry::{GameList, Registry};
#[cfg(feature = "cli")]
pub use replay_spec::ReplaySpec;
pub use rng::Rng;
pub use settings::Settings;
pub use text::{InputError, Lines, NotationError, Source};

/// The traits and types that a game or a player is written with.
pub mod prelude {
    pub use crate::game::{
        Cell, Ending, Figures, Game, Grid, Ground, Notation, Outcome, Piece, Point, Rules, Seat,
        Seating, Shape, StateHash, Tint, View,
    };
    pub use crate::player::{Decision, Player, PlayerKind, PlayerOptions, Turn};
    pub use crate::{InputError, NotationError, Rng, Settings, Source};
}
