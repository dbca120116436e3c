//! The conversation with a `rules:` program.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::json;

use super::hello::{self, Hello};
use super::position::{self, Position, Reply};
use crate::bots::{DEFAULT_TIMEOUT, GameCommand, GameProcess, duration};
use crate::game::{Seat, SeatForfeit};
use crate::matches::{GameLog, MatchLimits};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::{InputError, json_line, push_string};

/// A referee's program, with those of its processes that are between games.
pub(super) struct Referee {
    command: GameCommand,
    pub(super) hello: Hello,
    spares: Mutex<Vec<GameProcess>>,
}

/// All that decides how a game begins.
#[derive(Clone, Copy)]
pub(super) struct Beginning<'a> {
    pub(super) seed: u64,
    pub(super) seats: usize,
    /// Those of `--set`. The referee is sent the ones that it has listed.
    pub(super) settings: &'a Settings,
    pub(super) map: Option<&'a str>,
}

/// A seat's part in a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SeatMove {
    pub(super) seat: Seat,
    /// A seat that has forfeited has none where there is no list.
    pub(super) text: Option<String>,
}

impl Referee {
    /// Starts the first process, and asks it what its game is.
    pub(super) fn open(command: GameCommand) -> Result<Self, InputError> {
        let (process, hello) = greet(&command, &CancelToken::new())?;
        Ok(Self { command, hello, spares: Mutex::new(vec![process]) })
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.command.files()
    }

    /// A spare process, or else a new one.
    pub(super) fn session(&self, cancel: &CancelToken) -> Result<Session, InputError> {
        let spare = self.spares().pop();
        match spare {
            Some(mut process) => {
                // The run that it last served may have been cancelled since.
                process.prepare(cancel, None);
                Ok(self.session_with(process))
            }
            None => self.new_session(cancel),
        }
    }

    pub(super) fn new_session(&self, cancel: &CancelToken) -> Result<Session, InputError> {
        let (mut process, hello) = greet(&self.command, cancel)?;
        if hello != self.hello {
            return Err(process.refuse("answered `hello` differently in another process"));
        }
        Ok(self.session_with(process))
    }

    /// Keeps a sound process for the next [`session`](Self::session).
    pub(super) fn keep(&self, session: Session) {
        if session.process.is_running() {
            self.spares().push(session.process);
        }
    }

    fn session_with(&self, process: GameProcess) -> Session {
        Session { process, hello: self.hello.clone(), seats: 0, timeout: DEFAULT_TIMEOUT }
    }

    fn spares(&self) -> MutexGuard<'_, Vec<GameProcess>> {
        self.spares.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn greet(command: &GameCommand, cancel: &CancelToken) -> Result<(GameProcess, Hello), InputError> {
    let mut process = command.start(cancel)?;
    let answer = process.ask(hello::REQUEST.into(), DEFAULT_TIMEOUT)?;
    let hello = Hello::read(&answer).map_err(|what| process.refuse(what))?;
    Ok((process, hello))
}

/// One process of a referee, which plays one game after another.
pub(super) struct Session {
    process: GameProcess,
    hello: Hello,
    /// Those of the game under way, as is the `timeout`.
    seats: usize,
    timeout: Duration,
}

impl Session {
    pub(super) fn is_sound(&self) -> bool {
        self.process.is_running()
    }

    pub(super) fn prepare(&mut self, cancel: &CancelToken, log: Option<&GameLog>) {
        self.process.prepare(cancel, log);
    }

    /// Begins a new game.
    pub(super) fn start(&mut self, beginning: Beginning) -> Result<Position, InputError> {
        let Beginning { seed, seats, settings, map } = beginning;
        self.seats = seats;
        self.timeout = duration(settings, MatchLimits::REFEREE_TIMEOUT)?.unwrap_or(DEFAULT_TIMEOUT);
        let listed = self.hello.settings.iter();
        let settings: BTreeMap<&String, &str> =
            listed.filter_map(|key| Some((key, settings.get(key)?))).collect();
        let request = json!({"type": "start", "seed": seed, "seats": seats, "settings": settings, "map": map});
        match self.ask(json_line(&request))? {
            Reply::Position(position) => Ok(*position),
            Reply::Illegal(_) => Err(self.refuse("answered `start` with `illegal`")),
        }
    }

    /// Offers the `moves` of all seats that are to move in the position `from`. Only free text can
    /// come back as illegal.
    pub(super) fn step(
        &mut self,
        from: &Position,
        moves: &[SeatMove],
        forfeits: &[SeatForfeit],
    ) -> Result<Reply, InputError> {
        let reply = self.ask(step_request(moves, forfeits))?;
        let Reply::Illegal(illegal) = &reply else { return Ok(reply) };
        let is_free_text = |seat: usize| {
            let mut made = moves.iter().zip(&from.movers);
            made.any(|(own, mover)| {
                own.seat.index() == seat && own.text.is_some() && mover.moves.is_none()
            })
        };
        match illegal.keys().find(|&&seat| !is_free_text(seat)) {
            Some(seat) => Err(self.refuse(format_args!(
                "called the move of seat {seat} illegal, which it may do only with free text"
            ))),
            None => Ok(reply),
        }
    }

    /// Refuses a process that has answered more often than it was asked.
    pub(super) fn check_silent(&mut self) -> Result<(), InputError> {
        self.process.check_silent()
    }

    /// Ends the process for its latest answer. `what` follows "the referee".
    pub(super) fn refuse(&mut self, what: impl std::fmt::Display) -> InputError {
        self.process.refuse(what)
    }

    fn ask(&mut self, request: String) -> Result<Reply, InputError> {
        let answer = self.process.ask(request, self.timeout)?;
        position::read(&answer, self.seats, self.hello.hidden).map_err(|what| self.refuse(what))
    }
}

/// It is spelt by hand, since there is one for every step.
fn step_request(moves: &[SeatMove], forfeits: &[SeatForfeit]) -> String {
    let digit = |seat: usize| char::from(b'0' + seat as u8);
    let mut request = String::with_capacity(64);
    request += r#"{"type":"step","moves":{"#;
    for (place, SeatMove { seat, text }) in moves.iter().enumerate() {
        request += if place == 0 { "" } else { "," };
        request.extend(['"', digit(seat.index()), '"', ':']);
        match text {
            Some(text) => push_string(&mut request, text),
            None => request += "null",
        }
    }
    request += r#"},"forfeited":["#;
    let mut seats: Vec<usize> = forfeits.iter().map(|forfeit| forfeit.seat).collect();
    seats.sort_unstable();
    for (place, seat) in seats.into_iter().enumerate() {
        request += if place == 0 { "" } else { "," };
        request.push(digit(seat));
    }
    request + "]}\n"
}
