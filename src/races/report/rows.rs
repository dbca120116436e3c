//! One game as a line of JSON or CSV.

use std::borrow::Cow;
use std::io;

use serde::Serialize;

use crate::game::{AnyState, Figures, Outcome, StateHash};
use crate::record::StoredGame;
use crate::replay::{AnyPlayed, FileId};
use crate::report::Format;
use crate::report::cells::text_cell;
use crate::support::limits::MESSAGES;
use crate::support::text::json_line;

const COLUMNS: &str = "index,outcome,reason,actions,rejected,hash,schedule";
const CHECK_COLUMNS: &str = "file,ok,error,level";

/// What is printed of a game. Parts that the format does not show are left empty.
#[derive(Debug, Serialize)]
pub(crate) struct GameRow {
    pub(crate) index: u64,
    pub(crate) outcome: Outcome,
    pub(crate) reason: Option<Cow<'static, str>>,
    pub(crate) actions: usize,
    pub(crate) rejected: u64,
    messages: Vec<String>,
    schedule: String,
    board: Vec<String>,
    state: Figures,
    hash: Option<StateHash>,
    #[serde(flatten)]
    pub(crate) check: Option<CheckResult>,
}

/// What `verify` adds to a row.
#[derive(Debug, Serialize)]
pub(crate) struct CheckResult {
    pub(crate) file: String,
    pub(crate) ok: bool,
    pub(crate) error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<usize>,
}

/// The letters of `steps`, if the format shows them.
fn shown_schedule(steps: &[FileId], format: Format, is_race: bool) -> String {
    let is_shown = format == Format::Json || (format == Format::Csv && is_race);
    if is_shown { steps.iter().map(|file| file.letter()).collect() } else { String::new() }
}

impl GameRow {
    /// The row of no game at all.
    pub(crate) fn empty() -> Self {
        Self {
            index: 0,
            outcome: Outcome::Unfinished,
            reason: None,
            actions: 0,
            rejected: 0,
            messages: Vec::new(),
            schedule: String::new(),
            board: Vec::new(),
            state: Figures::new(),
            hash: None,
            check: None,
        }
    }

    /// Adds what only JSON shows.
    fn with_detail(self, position: &dyn AnyState, messages: Vec<String>) -> Self {
        Self { board: position.board(), state: position.figures(), messages, ..self }
    }

    pub(crate) fn of_played(
        index: u64,
        played: &dyn AnyPlayed,
        format: Format,
        is_race: bool,
    ) -> Self {
        let ending = played.ending();
        let steps = played.schedule().steps();
        let row = Self {
            index,
            outcome: ending.outcome(),
            reason: ending.reason().map(Cow::Borrowed),
            actions: steps.len(),
            rejected: played.rejected(),
            schedule: shown_schedule(steps, format, is_race),
            hash: Some(played.hash()),
            ..Self::empty()
        };
        if format != Format::Json {
            return row;
        }
        row.with_detail(&*played.position(), played.rejection_texts(MESSAGES))
    }

    pub(crate) fn of_stored(game: &StoredGame, format: Format, is_race: bool) -> Self {
        let rejected = game.rejected;
        let row = Self {
            outcome: game.outcome,
            reason: game.reason.clone(),
            actions: game.schedule.len(),
            rejected: rejected as u64,
            schedule: shown_schedule(&game.schedule, format, is_race),
            hash: game.state().map(AnyState::hash),
            ..Self::empty()
        };
        if format != Format::Json {
            return row;
        }
        let Some(position) = game.state() else { return row };
        let messages = (0..rejected.min(MESSAGES)).map(|count| game.rejection(count).why);
        row.with_detail(position, messages.collect())
    }

    /// The first line of CSV, with its ending.
    pub(crate) fn csv_header(with_check: bool) -> String {
        if with_check { format!("{COLUMNS},{CHECK_COLUMNS}\n") } else { format!("{COLUMNS}\n") }
    }

    pub(crate) fn write_json(&self, out: &mut impl io::Write) -> io::Result<()> {
        // Only a check's row holds users' text, and a replay writes millions of the others.
        if self.check.is_some() {
            return out.write_all(json_line(self).as_bytes());
        }
        serde_json::to_writer(&mut *out, self)?;
        out.write_all(b"\n")
    }

    pub(crate) fn write_csv(&self, out: &mut csv::Writer<impl io::Write>) -> csv::Result<()> {
        let reason = self.reason.as_deref().map(text_cell);
        let game = (
            self.index,
            self.outcome,
            reason,
            self.actions,
            self.rejected,
            self.hash,
            &self.schedule,
        );
        match &self.check {
            None => out.serialize(game),
            Some(CheckResult { file, ok, error, level }) => {
                out.serialize((game, text_cell(file), ok, error.as_deref().map(text_cell), level))
            }
        }
    }
}
