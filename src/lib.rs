//! Plays games in bulk and gives the same answer every time.

pub mod conformance;
pub mod game;
pub mod games;
mod limits;
pub mod player;
mod rng;
mod settings;
mod text;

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
