//! What a game is to the runner: [`Rules`], [`Notation`] and a [`View`], tied up by [`Game`].

mod archive;
mod book;
mod controls;
mod encoding;
mod ending;
mod facts;
mod footprint;
mod hash;
pub(crate) mod lanes;
mod narration;
mod notation;
pub mod player;
mod progress;
mod rules;
mod starts;
mod state;
mod view;

pub use archive::{Archive, Excerpts, Export, Scoresheet, Transcript};
pub use book::Book;
pub(crate) use book::{AnyBooks, AnyStart, StartBatch};
pub use controls::{Button, Controls, Gesture, Tool};
pub use encoding::{Encoding, Spaces};
pub use ending::{Ending, Outcome};
pub use facts::GameFacts;
pub use footprint::Footprint;
pub(crate) use hash::Digest;
pub use hash::StateHash;
pub use narration::{LegendEntry, Narration};
pub use notation::{Figures, Notation, Start};
pub use progress::Progress;
pub(crate) use rules::check_two_sides;
pub use rules::{Rules, Seat, Seating};
pub use starts::AnyStarts;
pub(crate) use starts::OfType;
pub use state::{AnyState, MoveError};
pub(crate) use state::{EncodedPlay, LegalMove, OtherSeats, TypedState, downcast, find_listed};
pub use view::{Cell, Grid, Ground, Mark, Piece, Point, Shape, Tint, View};

use self::player::PlayerKind;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// A game that every command can run. The implementing type is the state of one play of it.
///
/// Only the name and the standard start are required. The rest are facts and capabilities with
/// defaults. [`conformance::check`](crate::conformance::check) tests an implementation.
pub trait Game: Rules + Notation + View {
    /// The name on the command line and in records, in kebab case.
    const NAME: &'static str;
    /// The name for people.
    const TITLE: &'static str = Self::NAME;
    /// The extensions of its files, without the dot.
    const EXTENSIONS: &'static [&'static str] = &[];
    /// The keys that [`standard`](Self::standard) reads, in the order in which `play` takes them.
    const SETTINGS: &'static [&'static str] = &[];
    /// How a game that reaches the ply limit ends.
    const AT_PLY_LIMIT: Outcome = Outcome::Unfinished;
    /// What its [`progress`](Self::progress) counts, such as `boxes placed`.
    const PROGRESS: &'static str = "progress";
    /// Whether UCI engines can play it: its starts are FEN and its moves are UCI's.
    const SPEAKS_UCI: bool = false;
    /// Whether a start and its moves tell every position, so that `replay bot` need not ask for boards
    /// to [`observe`](Self::observe).
    const IS_FREE_OF_CHANCE: bool = false;
    /// A file format of the game's own that carries moves, for `verify` and `watch`.
    const ARCHIVE: Option<&'static dyn Archive<Self>> = None;
    /// How to read a file of many starts without holding them all.
    const BOOK: Option<&'static dyn Book<Self>> = None;
    /// A file format of the game's own that tournaments write beside their record.
    const EXPORT: Option<&'static dyn Export<Self>> = None;

    /// Its moves and positions as numbers, for agents that learn.
    const ENCODING: Option<&'static dyn Encoding<Self>> = None;

    /// The start that is used when no map is given. Keys other than
    /// [`SETTINGS`](Self::SETTINGS) are ignored.
    ///
    /// # Errors
    /// If a value is not allowed.
    fn standard(settings: &Settings) -> Result<Self, InputError>;

    /// The starts among which the seed draws in place of the [`standard`](Self::standard) one, if
    /// `settings` ask for that, as those of Chess960 do.
    fn drawn_starts(_settings: &Settings) -> Vec<Start<Self>> {
        Vec::new()
    }

    /// The value of each of [`SETTINGS`](Self::SETTINGS) in this start, defaults included.
    fn settings(&self) -> Settings {
        Settings::new()
    }

    /// The defaults of `play`, where a person wants others than a tournament does.
    fn settings_for_people() -> Settings {
        Settings::new()
    }

    /// The built-in players. In a game without `smart`, the last one is the default opponent.
    fn players() -> Vec<PlayerKind<Self>> {
        vec![PlayerKind::mcts(), PlayerKind::random()]
    }

    /// Replaces the seed of the game's own chance, in a start. A game without chance ignores it;
    /// a game with chance also implements [`redraw_chance`](Rules::redraw_chance).
    fn reseed(&mut self, _seed: u64) {}

    /// Corrects a state that was played on from `earlier` with another seed than the real game's,
    /// so that it shows that game's `board` and figures. `replay bot` needs it, since a bot is
    /// never told the seed. A game without chance ignores it.
    fn observe(&mut self, _earlier: &Self, _board: &[String], _state: &serde_json::Value) {}

    /// Becomes the position of this same game whose [`identity`](Rules::identity) is `words`, and says
    /// whether it could. Only a game with chance needs it: once its chance has been redrawn, no start and
    /// moves lead to the position.
    fn restore(&mut self, _words: &[u64]) -> bool {
        false
    }

    /// How far a game for one has got since its `start`, so that a player who never wins can still be
    /// seen to improve.
    fn progress(&self, _start: &Self) -> Option<Progress> {
        None
    }

    /// Whether the last move changed the game for good, as a capture or a pawn's move does in chess.
    /// The count of level scores that draws a game between bots early then begins anew.
    fn last_move_was_irreversible(&self) -> bool {
        false
    }

    /// How many plies a tournament lets a game from this start run, unless it is told otherwise.
    fn max_plies(&self) -> u32 {
        10_000
    }

    /// Tells a start how many more plies it may run, if its own rules hold a limit.
    fn set_max_plies(&mut self, _plies: u32) {}

    /// Plays from this start that take their steps together, if the game has such a form and these
    /// `actions` suit it. No other crate can name the result, so it is no part of the API.
    #[doc(hidden)]
    fn in_lanes(&self, _actions: &[(Seat, Self::Action)]) -> Option<Box<dyn lanes::LanePlays>> {
        None
    }
}
