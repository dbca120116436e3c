//! Chess and Chess960, with FEN, EPD, UCI moves, SAN and PGN.
//!
//! [`Chess`] is the game that the runner plays: it starts from a legal position and knows every
//! draw rule. [`ChessGame`] answers questions about any board at all. One move generator serves
//! both.
//!
//! ```
//! use replay::games::chess::Chess;
//! use replay::prelude::*;
//!
//! let mut game = Chess::new();
//! assert_eq!(game.perft(3), 8_902);
//! for text in ["f3", "e7e5", "g4", "Qh4#"] {
//!     game.play(game.to_move(), game.parse_action(text)?)?;
//! }
//! assert_eq!(game.ending(), Some(Ending::new(Outcome::Black, "checkmate")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod attacks;
mod board;
mod castling;
mod chess960;
mod encoding;
mod fen;
mod game;
mod generator;
mod king_safety;
mod move_set;
mod moves;
mod narration;
mod notation;
mod perft;
mod pgn;
mod piece;
mod players;
mod position;
mod repetition;
mod rules;
mod san;
mod square;
mod view;

pub use action::ChessAction;
pub use board::ChessBoard;
pub use game::ChessGame;
pub use moves::{ChessMove, InvalidMove};
pub(crate) use pgn::outline::{ExportedGame, PgnOutline};
pub use piece::{ChessPiece, PieceType, TeamColor};
pub use rules::Chess;
pub use square::{ChessPosition, OffBoard};

use self::position::Position;
use self::rules::MoveCounters;
use crate::game::player::PlayerKind;
use crate::game::{Archive, Book, Encoding, Export, Game, Outcome, Start};
use crate::support::settings::Settings;
use crate::support::text::InputError;

impl Game for Chess {
    const NAME: &'static str = "chess";
    const TITLE: &'static str = "Chess";
    const EXTENSIONS: &'static [&'static str] = &["fen", "epd", "pgn"];
    const IS_FREE_OF_CHANCE: bool = true;
    const SETTINGS: &'static [&'static str] = &[chess960::VARIANT];
    const AT_PLY_LIMIT: Outcome = Outcome::Draw;
    const SPEAKS_UCI: bool = true;
    const ARCHIVE: Option<&'static dyn Archive<Self>> = Some(&pgn::Pgn);
    const BOOK: Option<&'static dyn Book<Self>> = Some(&pgn::Pgn);
    const EXPORT: Option<&'static dyn Export<Self>> = Some(&pgn::Pgn);
    const ENCODING: Option<&'static dyn Encoding<Self>> = Some(&encoding::AlphaZero);

    fn standard(settings: &Settings) -> Result<Self, InputError> {
        let position = if chess960::is_asked_for(settings)? {
            chess960::start(0)
        } else {
            Position::opening()
        };
        Ok(Self::starting_from(position, MoveCounters::OPENING))
    }

    fn drawn_starts(settings: &Settings) -> Vec<Start<Self>> {
        if chess960::is_asked_for(settings) != Ok(true) {
            return Vec::new();
        }
        let start = |number| {
            let game = Self::starting_from(chess960::start(number), MoveCounters::OPENING);
            Start::new(game).titled(Some(format!("chess960 {number}")))
        };
        (0..chess960::STARTS).map(start).collect()
    }

    fn settings(&self) -> Settings {
        if self.is_chess960() { chess960::settings() } else { Settings::new() }
    }

    fn players() -> Vec<PlayerKind<Self>> {
        players::kinds()
    }

    fn last_move_was_irreversible(&self) -> bool {
        self.counters.quiet_plies == 0
    }

    fn max_plies(&self) -> u32 {
        1_000
    }
}
