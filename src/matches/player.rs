//! A player of any game: one of the game's own, or one that deals in text, as outside bots do.

use std::any::Any;
use std::fmt::{self, Display};
use std::time::Duration;

use super::GameLog;
use crate::game::player::{Decision, Note, NoteKind, PlayerCommand};
use crate::game::{AnyState, Ending, Grid, Seat};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// As [`Player`](crate::player::Player), with moves as text.
pub(crate) trait AnyPlayer: Send {
    /// Gets ready to play `seat` from the start of `state`.
    fn begin_game(&mut self, state: &dyn AnyState, seat: Seat);

    /// Chooses one of the state's listed moves.
    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError>;

    /// Waits a moment after an answer, and gives a second one if that comes.
    fn second_answer(&mut self) -> Option<String> {
        None
    }

    /// Whether it thinks in a process of its own, so that others can think meanwhile.
    fn thinks_apart(&self) -> bool {
        false
    }

    /// Is told `why` a referee refuses its move, and gives whether it may try again, as a person may.
    fn may_try_again(&mut self, _why: &str) -> bool {
        false
    }

    /// The command by which a program that plays whole games starts it.
    fn command(&self) -> Option<&str> {
        None
    }

    /// Is told how the game has ended, before [`end_game`](Self::end_game).
    fn learn_ending(&mut self, _state: &dyn AnyState, _ending: Ending) {}

    fn end_game(&mut self) {}

    /// Plays its next games with these settings, if it can do so without being built anew. It gives
    /// whether it can.
    fn change_settings(&mut self, _settings: &Settings) -> bool {
        false
    }

    /// Sets where its exchanges in the next game are written.
    fn set_log(&mut self, _log: Option<GameLog>) {}

    /// What its clock shows, if it has one.
    fn time_left(&self) -> Option<TimeLeft> {
        None
    }

    fn commands(&self) -> &'static [PlayerCommand] {
        &[]
    }

    fn obey(&mut self, _: &dyn AnyState, command: &str, _: &str) -> Result<String, InputError> {
        Err(InputError::new(format!("this player does not take `{command}`")))
    }

    fn annotate(&self, _state: &dyn AnyState, _grid: &mut Grid) {}

    /// Its `Box<dyn Player<G>>`, if it has one, so that a match can do without text.
    fn typed(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

/// What an [`AnyPlayer`] is shown when it is to move.
pub(crate) struct AnyTurn<'a> {
    pub(crate) state: &'a dyn AnyState,
    pub(crate) seed: u64,
    pub(crate) max_plies: Option<u32>,
    pub(crate) opponents_time: Option<TimeLeft>,
    /// A player that waits for something gives up when this is cancelled.
    pub(crate) cancel: &'a CancelToken,
    /// The moves that a built-in player is to choose from, where not all.
    pub(crate) only: &'a [String],
    /// Whether a person may have taken moves back since the player's last turn.
    pub(crate) may_follow_undo: bool,
}

impl<'a> AnyTurn<'a> {
    pub(crate) fn new(state: &'a dyn AnyState, seed: u64, cancel: &'a CancelToken) -> Self {
        Self {
            state,
            seed,
            max_plies: None,
            opponents_time: None,
            cancel,
            only: &[],
            may_follow_undo: false,
        }
    }
}

/// A reading of a chess clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeLeft {
    pub(crate) left: Duration,
    pub(crate) increment: Duration,
}

/// What came of asking a player for a move.
pub(crate) struct Answer {
    pub(crate) decision: Decision<String>,
    /// The score that counts for adjudication. Only outside bots have one.
    pub(crate) score: Option<i32>,
    pub(crate) note: Note,
    pub(crate) time: Duration,
    pub(crate) incident: Option<Box<Incident>>,
}

impl Answer {
    /// Its note as a record of this `kind` keeps it.
    pub(crate) fn stored_note(&self, kind: Option<NoteKind>) -> Note {
        let time_ms = (kind == Some(NoteKind::Timed)).then_some(self.time.as_millis() as u64);
        Note { time_ms, ..self.note.clone().clipped() }
    }
}

impl From<Decision<String>> for Answer {
    fn from(decision: Decision<String>) -> Self {
        Self { decision, score: None, note: Note::default(), time: Duration::ZERO, incident: None }
    }
}

/// What a bot did wrong.
#[derive(Clone, Debug, Default)]
pub(crate) struct Incident {
    /// For people, with the bot's name and the end of its output. It is safe to print.
    pub(crate) account: String,
    /// Just what it did, such as `it ended (exit status: 1)`.
    pub(crate) what: String,
    pub(crate) last_output: LastOutput,
}

/// The last exchange with a bot, and the end of both its output streams.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct LastOutput {
    pub(crate) sent: String,
    pub(crate) received: String,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Incident {
    /// What the bot did, and the last line that it wrote to standard error.
    pub(crate) fn cause(&self) -> String {
        let mut lines = self.last_output.stderr.lines().map(str::trim);
        match lines.rfind(|line| !line.is_empty()) {
            Some(last_words) => format!("{}; its last words: {last_words}", self.what),
            None => self.what.clone(),
        }
    }
}

impl Display for Incident {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.account)
    }
}

/// Why a match has no result.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum PlayerError {
    #[error("{0}")]
    CannotStart(Box<Incident>),
    /// No bot could have started, for want of memory, processes or open files.
    #[error("{0}")]
    NoRoom(Box<Incident>),
    /// The game cannot be played as it was asked for, or its referee has failed.
    #[error(transparent)]
    Game(#[from] InputError),
    #[error("interrupted")]
    Cancelled,
}
