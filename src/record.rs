//! Reading, verifying and writing records. `docs/records.md` describes their format.
//!
//! ```
//! use replay::{Lines, Registry, Settings, record};
//!
//! let registry = Registry::built_in();
//! let mut state = registry.game("chess")?.standard(&Settings::new())?;
//! for text in ["f3", "e5", "g4", "Qh4"] {
//!     state.play(state.to_move(), text)?;
//! }
//! let text = record::of_game(&*state, &["fool", "master"]);
//!
//! let lines = Lines::new("mate.jsonl", std::io::Cursor::new(text));
//! let games: Vec<_> = record::Reader::new(lines, &registry)?.collect();
//! assert_eq!(games[0].players(), ["fool", "master"]);
//! assert_eq!((games[0].reason(), games[0].fault()), (Some("checkmate"), None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod file;
mod format;
mod game;
mod line;
pub(crate) mod plan;
mod plan_check;
mod playback;
mod reader;
mod rejections;
mod sifted;
mod stored;
mod write;

pub(crate) use self::file::GameFile;
pub(crate) use self::format::{GameLine, Header, LineHeading, ReplayPlan, StartText};
pub(crate) use self::game::{FindsGames, GameDecoder, RecordGame};
pub(crate) use self::line::{MatchLine, write_race_line};
pub(crate) use self::plan_check::{PlannedGames, Shortfall};
pub(crate) use self::playback::{Detail, Step, StepKind};
pub use self::reader::Reader;
pub(crate) use self::reader::{Bundle, record_in};
pub(crate) use self::sifted::Sifted;
pub use self::stored::StoredGame;
pub(crate) use self::write::{GameSummary, replay_header, schedule_of};
pub use self::write::{of_game, of_replay};

/// The record within a result folder.
pub(crate) const RECORD_FILE: &str = "games.jsonl";
