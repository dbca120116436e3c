//! What a game is to the runner: [`Rules`], [`Notation`] and a [`View`], tied up by [`Game`].

mod archive;
mod book;
mod controls;
mod encoding;
mod ending;
mod facts;
mod footprint;
mod grid;
mod hash;
pub(crate) mod lanes;
mod narration;
mod notation;
mod outside;
mod perft;
mod placing;
pub mod player;
mod progress;
mod rules;
mod starts;
mod state;
mod view;

pub use archive::{Annotations, Archive, Excerpts, Export, Scoresheet, Transcript};
pub use book::Book;
pub(crate) use book::{AnyBooks, AnyStart, StartBatch, TakeStarts};
pub use controls::{Button, Controls, Gesture, Tool};
pub(crate) use encoding::TileBoard;
pub use encoding::{Encoding, Spaces};
pub use ending::{Ending, Outcome};
pub use facts::GameFacts;
pub use footprint::Footprint;
pub use grid::{Cell, Grid, Ground, Mark, Piece, Point, Shape, Tint};
pub(crate) use hash::Digest;
pub use hash::StateHash;
pub use narration::{LegendEntry, Narration};
pub use notation::{Figures, Notation, Start};
pub(crate) use outside::{MATCH_PREFIX, OutsideFacts, RULES_PREFIX, is_outside_game};
pub(crate) use perft::PerftCounts;
pub(crate) use placing::{BySeat, MOST_SEATS, Placing, Ranks, SeatForfeit, half_points};
pub use progress::Progress;
pub(crate) use rules::check_two_sides;
pub use rules::{Rules, Seat, Seating};
pub use starts::AnyStarts;
pub(crate) use starts::OfType;
pub(crate) use state::{
    AnyHistory, AnyMove, AnyRules, AnyView, EncodedPlay, EncodedPlayer, EncodedPlayerKind,
    LegalMove, MoveDescription, OtherSeats, OutsidePlay, StateParts, TypedState, downcast,
    find_listed,
};
pub use state::{AnyState, MoveError};
pub use view::View;

use self::lanes::LanePlays;
use self::player::PlayerKind;
use crate::support::rng::Rng;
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
    /// Whether the game has no chance, so that a start and its moves determine every position.
    /// Otherwise `replay bot` asks for the board at every turn, and calls [`observe`](Self::observe).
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

    /// The starts from which a run draws one by its seed, if `settings` ask for a random start, as
    /// they can in Chess960. If the list is empty, the [`standard`](Self::standard) start is used.
    fn drawn_starts(_settings: &Settings) -> Vec<Start<Self>> {
        Vec::new()
    }

    /// The value of each of [`SETTINGS`](Self::SETTINGS) in this start, defaults included.
    fn settings(&self) -> Settings {
        Settings::new()
    }

    /// The settings that `replay play` uses by default, where they differ from a tournament's.
    fn settings_for_people() -> Settings {
        Settings::new()
    }

    /// The built-in players. In a game without `smart`, the last one is the default opponent.
    fn players() -> Vec<PlayerKind<Self>> {
        vec![PlayerKind::mcts(), PlayerKind::random()]
    }

    /// A random legal move of the side to move, if one can be found faster than by listing them all. The
    /// moves need not be equally likely. `mcts` plays its simulated games by it, and lists the moves
    /// whenever it gives none.
    #[inline]
    fn quick_random_move(&self, _rng: &mut Rng) -> Option<Self::Move> {
        None
    }

    /// Sets the seed of the game's own chance. It is called only on a start. A game without chance
    /// ignores it, and a game with chance also implements [`redraw_chance`](Rules::redraw_chance).
    fn reseed(&mut self, _seed: u64) {}

    /// Corrects this state to match the `board` and the figures (`state`) of the real game.
    ///
    /// A bot is never told the game's seed. `replay bot` therefore plays on from `earlier`, the last
    /// state that it knew, with a seed of its own, and then calls this to put right what chance did
    /// differently. A game without chance ignores it.
    fn observe(&mut self, _earlier: &Self, _board: &[String], _state: &serde_json::Value) {}

    /// Sets this state to the position whose [`identity`](Rules::identity) is `words`, and returns
    /// whether it could. The position is one of a game with the same start.
    ///
    /// Only a game with chance needs it. A snapshot is otherwise restored by playing its moves again,
    /// which leads elsewhere once the chance has been redrawn.
    fn restore(&mut self, _words: &[u64]) -> bool {
        false
    }

    /// How far a game for one player has got since its `start`. It shows that a player improves even
    /// if it never wins.
    fn progress(&self, _start: &Self) -> Option<Progress> {
        None
    }

    /// Whether the last move changed the game for good, as a capture or a pawn's move does in chess.
    /// A game between bots can be drawn early after a run of level scores, and such a move ends
    /// the run.
    fn last_move_was_irreversible(&self) -> bool {
        false
    }

    /// How many plies a tournament lets a game from this start run, unless it is told otherwise.
    fn max_plies(&self) -> u32 {
        10_000
    }

    /// Sets the ply limit of a start. Only a game whose own rules have such a limit needs it.
    fn set_max_plies(&mut self, _plies: u32) {}

    /// Many plays from this start that are stepped together in vector lanes, if the game has such a
    /// form and it can play these `actions`. No other crate can name the result, so this is not part
    /// of the API.
    #[doc(hidden)]
    fn in_lanes(&self, _actions: &[(Seat, Self::Action)]) -> Option<Box<dyn LanePlays>> {
        None
    }
}
