//! The lines of a record: one versioned format, for every game, that needs no other file.
//! `docs/records.md` describes it.

mod check;
mod file;
mod format;
mod playback;

mod write;

pub(crate) use check::Checker;
pub(crate) use file::{Decoder, GameFile};
pub(crate) use format::{ADJUDICATION, GameLine, Header, LineHeading, ReplayPlan, StartText};
pub(crate) use playback::{Detail, Playback, Step, StepKind, StepLog};
pub(crate) use write::{MatchLine, ReplayLine};

/// The record within a result folder.
pub(crate) const RECORD_FILE: &str = "games.jsonl";
