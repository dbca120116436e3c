//! An outside program as a player.
//!
//! A bot's process is kept from game to game. One that does anything wrong is ended at once and
//! replaced, so nothing that it wrote can be taken for a later answer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::fault::{self, BotFault};
use super::move_list::MoveList;
use super::process::{self, Process};
use super::program::{self, Program};
use super::protocol::Protocol;
use super::request::MoveRequest;
use super::{json, uci};
use crate::game::player::Decision;
use crate::game::{AnyState, Ending, Seat};
use crate::matches::{Answer, AnyPlayer, AnyTurn, GameLog, Incident, PlayerError, TimeLeft};

/// A crash that shows no sign of a signal waits for one no more often than this, so that a bot
/// that always crashes costs little.
const SIGNAL_WAIT_INTERVAL: Duration = Duration::from_secs(5);

/// How long a second answer is listened for.
const SECOND_ANSWER_WAIT: Duration = Duration::from_millis(10);

/// One worker's copy of a [`Program`].
pub(super) struct Bot {
    program: Arc<Program>,
    process: Option<Process>,
    /// Whether the process has been told that this game has begun.
    has_begun_game: bool,
    seat: Seat,
    log: Option<GameLog>,
    history: MoveList,
    clock: Option<Clock>,
    /// The text of the latest request, kept for its capacity.
    text: String,
    last_signal_wait: Option<Instant>,
}

impl Bot {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self {
            history: MoveList::new(program.protocol, program.standard_start.clone()),
            program,
            process: None,
            has_begun_game: false,
            clock: None,
            seat: Seat::WHITE,
            log: None,
            text: String::new(),
            last_signal_wait: None,
        }
    }

    fn ask(&mut self, process: &mut Process, turn: &AnyTurn) -> Result<Answer, BotFault> {
        let Program { protocol, settings, .. } = &*self.program;
        if !turn.state.rules().has_listed_move() {
            return Ok(Decision::NoMove.into());
        }
        // After an undo, a bot that is told only the new moves must begin again.
        if self.history.is_undone(turn) || !self.has_begun_game {
            self.history.forget_moves();
            process.traffic().set_log(self.log.as_ref());
            match protocol {
                Protocol::Uci => uci::begin_game(
                    process,
                    settings,
                    self.program.chess960_switch(self.history.start()),
                )?,
                Protocol::Json => json::begin_game(process, settings)?,
            }
            // A bot that is ready has written all that belongs to its earlier games.
            process.forget_output();
            self.has_begun_game = true;
        }
        self.history.follow(turn);
        let (history, search, clock) = (&self.history, settings.search, self.clock);
        let timeout = settings.move_timeout(clock);
        let request = MoveRequest { turn, history, search, clock, timeout };
        self.text.clear();
        let answer = match protocol {
            Protocol::Uci => uci::ask(process, &request, &mut self.text)?,
            Protocol::Json => json::ask(process, &request, self.program.wants(), &mut self.text)?,
        };
        if let Some(clock) = &mut self.clock {
            clock.spend(process.last_answer_time());
        }
        Ok(Answer { time: process.last_answer_time(), ..answer })
    }

    fn is_signal_wait_due(&mut self) -> bool {
        let is_due = self.last_signal_wait.is_none_or(|last| last.elapsed() > SIGNAL_WAIT_INTERVAL);
        if is_due {
            self.last_signal_wait = Some(Instant::now());
        }
        is_due
    }
}

impl AnyPlayer for Bot {
    fn begin_game(&mut self, state: &dyn AnyState, seat: Seat) {
        (self.has_begun_game, self.seat) = (false, seat);
        self.history.begin(state);
        self.clock = self.program.settings.time_control.map(Clock::new);
    }

    /// Starts a process first, if it has none.
    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.program.process(turn.cancel)?,
        };
        process.set_cancel_token(turn.cancel);
        let fault = match self.ask(&mut process, turn) {
            Ok(mut answer) => {
                if let Some(comment) = &mut answer.note.comment {
                    self.program.secrets.mask_in_place(comment);
                }
                self.process = Some(process);
                return Ok(answer);
            }
            Err(BotFault::Illegal(what)) => {
                BotFault::Illegal(self.program.secrets.mask(&what).into())
            }
            Err(fault) => fault,
        };
        self.has_begun_game = false;
        let exit = process.end(&fault);
        if exit.was_told_to_stop || (fault == BotFault::Closed && self.is_signal_wait_due()) {
            program::wait_for_own_signal(turn.cancel);
        }
        if turn.cancel.is_cancelled() {
            return Err(PlayerError::Cancelled);
        }
        let mut incident = Incident::forfeit(&self.program.name, &fault, exit);
        if let Some(hint) = self.program.hint_for(&fault) {
            incident = incident.with_hint(hint);
        }
        self.log.iter().for_each(|log| {
            log.append(&GameLog::line(incident.account.lines().next().unwrap_or_default()))
        });
        Ok(Answer { incident: Some(incident.into()), ..Decision::Forfeit(fault.forfeit()).into() })
    }

    fn second_answer(&mut self) -> Option<String> {
        let (protocol, mut found) = (self.program.protocol, None);
        let listened = self.process.as_mut()?.listen(SECOND_ANSWER_WAIT, &mut |line| {
            let is_answer = match protocol {
                Protocol::Uci => uci::is_answer(line),
                Protocol::Json => json::is_answer(line),
            };
            found = found.take().or(is_answer.then(|| fault::shorten(line)));
        });
        found.filter(|_| listened.is_ok())
    }

    /// The game is over, so a fault costs the bot only its process.
    fn learn_ending(&mut self, state: &dyn AnyState, ending: Ending) {
        let (Program { protocol, settings, .. }, wants) = (&*self.program, self.program.wants());
        let Some(process) = &mut self.process else { return };
        if *protocol == Protocol::Json && self.has_begun_game && wants.has_game_over() {
            self.history.add_new_moves(state);
            let message = json::game_over(state, ending, self.seat, &self.history, wants);
            if let Err(fault) = json::wait_until_ready(process, &message, settings) {
                self.process.take().map(|process| process.end(&fault));
            }
        }
    }

    fn end_game(&mut self) {
        if self.program.settings.restarts {
            self.process = None;
        }
        self.process.iter_mut().for_each(Process::close_log);
        self.log = None;
        if let Some(process) = self.process.take_if(|_| !process::may_keep_per_worker()) {
            self.program.keep_spare(process);
        }
    }

    fn set_log(&mut self, log: Option<GameLog>) {
        self.log = log;
    }

    fn time_left(&self) -> Option<TimeLeft> {
        self.clock.map(Clock::reading)
    }
}
