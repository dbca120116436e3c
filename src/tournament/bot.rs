//! Outside bots: programs that play over their standard input and output.
//!
//! A bot's process is kept from game to game. One that does anything wrong is ended at once and
//! replaced, so nothing that it wrote can be taken for a later answer.

mod clock;
mod controls;
mod fault;
mod history;
mod json;
#[cfg_attr(not(unix), path = "bot/process/unsupported.rs")]
mod process;
mod program;
#[cfg(feature = "cli")]
mod serve;
mod uci;

use std::sync::Arc;
use std::time::Instant;

use clock::Clock;
pub(super) use controls::{KEYS, accepts};
use fault::Fault;
pub(crate) use fault::{BotError, Incident};
use history::History;
use process::Process;
pub(crate) use process::end_all;
pub(super) use program::Program;
#[cfg(feature = "cli")]
pub(crate) use serve::Server;

use crate::game::{Game, Seat, Seating};
use crate::player::{Decision, Forfeit, Player, Turn};

/// How a bot is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    /// Our own, with one JSON object a line.
    Json,
}

impl Protocol {
    pub(super) fn from_prefix(prefix: &str) -> Option<Self> {
        match prefix {
            "uci" => Some(Self::Uci),
            "cmd" => Some(Self::Json),
            _ => None,
        }
    }
}

/// What came of asking a player for a move.
pub(super) struct Answer<M> {
    pub(super) decision: Decision<M>,
    /// How well it thinks it stands; in chess, in hundredths of a pawn.
    pub(super) score: Option<i32>,
    pub(super) incident: Option<Incident>,
}

impl<M> Answer<M> {
    pub(super) fn unscored(decision: Decision<M>) -> Self {
        Self { decision, score: None, incident: None }
    }
}

/// What either protocol tells a bot that is to move.
struct Question<'a, G: Game> {
    turn: &'a Turn<'a, G>,
    history: &'a History<G>,
    legal: &'a [G::Move],
    search: controls::Search,
    clock: Option<Clock>,
    other_clock: Option<Clock>,
}

impl<G: Game> Question<'_, G> {
    /// Only a listed move is taken, though the rules may let a file do more, such as undo.
    fn judge(&self, chosen: Option<&str>, score: Option<i32>) -> Result<Answer<G::Move>, Fault> {
        let decision = match chosen {
            None if G::SEATING == Seating::Free => Decision::NoMove,
            None => return Err(Fault::Illegal("offered no move, though it had one".into())),
            Some(text) => {
                let action = self.turn.game.parse_action(text.trim()).ok();
                let listed = self.legal.iter().find(|&&listed| Some(listed.into()) == action);
                let illegal = || Fault::Illegal(format!("played `{text}`, which is not legal"));
                Decision::Play(*listed.ok_or_else(illegal)?)
            }
        };
        Ok(Answer { decision, score, incident: None })
    }
}

/// One worker's seat for a [`Program`].
pub(crate) struct Bot<G: Game> {
    program: Arc<Program>,
    process: Option<Process>,
    /// Whether the process has been told that this game has begun.
    is_briefed: bool,
    history: History<G>,
    clock: Option<Clock>,
    legal: Vec<G::Move>,
    request: String,
}

impl<G: Game> Bot<G> {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self {
            history: History::new(program.protocol),
            program,
            process: None,
            is_briefed: false,
            clock: None,
            legal: Vec::new(),
            request: String::new(),
        }
    }

    pub(super) fn begin_game(&mut self, start: &G) {
        self.is_briefed = false;
        self.history.begin(start);
        self.clock = self.program.controls.time_control.map(Clock::new);
    }

    pub(super) fn clock(&self) -> Option<Clock> {
        self.clock
    }

    /// Asks for a move, starting a process first if it has none.
    pub(super) fn choose(
        &mut self,
        turn: &Turn<G>,
        other_clock: Option<Clock>,
    ) -> Result<Answer<G::Move>, BotError> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.program.process()?,
        };
        match self.ask(&mut process, turn, other_clock) {
            Ok(answer) => {
                self.process = Some(process);
                Ok(answer)
            }
            Err(_) if process::are_all_ended() => Err(BotError::Interrupted),
            Err(fault) => {
                self.is_briefed = false;
                let decision = Decision::Forfeit(fault.forfeit());
                let incident = Incident::forfeit(&self.program.name, &fault, &process.end(&fault));
                Ok(Answer { decision, score: None, incident: Some(incident) })
            }
        }
    }

    fn ask(
        &mut self,
        process: &mut Process,
        turn: &Turn<G>,
        other_clock: Option<Clock>,
    ) -> Result<Answer<G::Move>, Fault> {
        let Program { protocol, controls, .. } = &*self.program;
        self.legal.clear();
        turn.game.legal_moves(turn.seat(), &mut self.legal);
        if self.legal.is_empty() {
            return Ok(Answer::unscored(Decision::NoMove));
        }
        if !self.is_briefed {
            match protocol {
                Protocol::Uci => uci::begin_game(process, controls)?,
                Protocol::Json => json::begin_game(process, controls)?,
            }
            self.is_briefed = true;
        }
        self.history.follow(turn.moves);
        let (history, legal, clock) = (&self.history, &self.legal[..], self.clock);
        let question =
            Question { turn, history, legal, search: controls.search, clock, other_clock };
        let (patience, began) = (controls.patience(clock), clock.map(|_| Instant::now()));
        self.request.clear();
        let answer = match protocol {
            Protocol::Uci => uci::ask(process, &question, patience, &mut self.request)?,
            Protocol::Json => json::ask(process, &question, patience, &mut self.request)?,
        };
        if let Some((clock, began)) = self.clock.as_mut().zip(began) {
            clock.spend(began.elapsed());
        }
        Ok(answer)
    }

    /// This bot as a player for games without a referee.
    pub(super) fn into_player(self, report: impl FnMut(Incident) + Send) -> impl Player<G> {
        Unrefereed { bot: self, report }
    }
}

struct Unrefereed<G: Game, Report> {
    bot: Bot<G>,
    report: Report,
}

impl<G: Game, Report: FnMut(Incident) + Send> Player<G> for Unrefereed<G, Report> {
    fn begin_game(&mut self, start: &G, _seat: Seat) {
        self.bot.begin_game(start);
    }

    fn choose(&mut self, turn: &Turn<G>) -> Decision<G::Move> {
        let (decision, incident) = match self.bot.choose(turn, None) {
            Ok(answer) => (answer.decision, answer.incident),
            Err(BotError::CannotStart(why)) => (Decision::Forfeit(Forfeit::Crash), Some(why)),
            Err(BotError::Interrupted) => (Decision::NoMove, None),
        };
        incident.into_iter().for_each(&mut self.report);
        decision
    }
}
