//! Plays games in bulk and gives the same answer every time.

#[cfg(feature = "cli")]
pub mod cli;
pub mod conformance;
pub mod game;
pub mod games;
mod limits;
#[cfg(feature = "cli")]
mod output;
mod parallel;
#[cfg(feature = "cli")]
mod play;
pub mod player;
mod record;
#[cfg(feature = "cli")]
mod registry;
pub mod replay;
mod rng;
#[cfg(feature = "cli")]
mod scenario;
mod settings;
mod stop;
mod sync;
mod text;
pub mod tournament;

#[cfg(feature = "cli")]
pub use registry::{GameList, Registry};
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
