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

mod plan_check;
mod reader;
#[cfg(feature = "cli")]
mod replay_file;
mod write;

#[cfg(feature = "cli")]
pub(crate) use plan_check::{PlannedGames, Shortfall};
pub use reader::Reader;
#[cfg(feature = "cli")]
pub(crate) use reader::{Bundle, open_game_file, record_in};
#[cfg(feature = "cli")]
pub(crate) use replay_file::{ReplayFile, replay_record};
#[cfg(feature = "cli")]
pub(crate) use write::GameSummary;
pub(crate) use write::schedule_of;
pub use write::{of_game, of_replay};

pub use crate::erased::StoredGame;
