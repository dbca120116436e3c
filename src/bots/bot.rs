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
use super::program::Program;
use super::protocol::Protocol;
use super::request::MoveRequest;
use super::settings::options_among;
use super::stop_signal::wait_for_own_signal;
use super::{json, uci};
use crate::game::player::{Decision, Forfeit};
use crate::game::{AnyState, Ending, Seat};
use crate::matches::{Answer, AnyPlayer, AnyTurn, GameLog, Incident, PlayerError, TimeLeft};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;

/// A bot that crashes may have been ended by a signal that is about to reach us too. Where its exit
/// shows none, that is waited for at most this often, so a bot that always crashes costs little.
const SIGNAL_WAIT_INTERVAL: Duration = Duration::from_secs(5);

/// How long a second answer is listened for.
const SECOND_ANSWER_WAIT: Duration = Duration::from_millis(10);

/// One worker's copy of a [`Program`].
pub(super) struct Bot {
    program: Arc<Program>,
    process: Option<Process>,
    /// Whether the process has been told that this game has begun.
    has_begun_game: bool,
    /// The options that differ from the program's. They are sent before each game.
    changed_options: Settings,
    seat: Seat,
    log: Option<GameLog>,
    history: MoveList,
    clock: Option<Clock>,
    /// The text of the latest request, kept for its capacity.
    request_text: String,
    last_signal_wait: Option<Instant>,
}

impl Bot {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self {
            history: MoveList::new(program.protocol, program.standard_start.clone()),
            program,
            process: None,
            has_begun_game: false,
            changed_options: Settings::new(),
            clock: None,
            seat: Seat::WHITE,
            log: None,
            request_text: String::new(),
            last_signal_wait: None,
        }
    }

    fn ask(&mut self, process: &mut Process, turn: &AnyTurn) -> Result<Answer, BotFault> {
        if !turn.state.rules().has_listed_move() {
            return Ok(Decision::NoMove.into());
        }
        // After an undo, a bot that is told only the new moves must begin again.
        if self.history.is_undone(turn) || !self.has_begun_game {
            self.announce_game(process)?;
        }
        self.history.follow(turn);
        let settings = &self.program.settings;
        let request = MoveRequest {
            turn,
            history: &self.history,
            search: settings.search,
            clock: self.clock,
            timeout: settings.move_timeout(self.clock),
        };
        let text = &mut self.request_text;
        text.clear();
        let mut answer = match self.program.protocol {
            Protocol::Uci => uci::ask(process, &request, text)?,
            Protocol::Json => json::ask(process, &request, self.program.wants(), text)?,
        };
        answer.time = process.last_answer_time();
        if let Some(clock) = &mut self.clock {
            clock.spend(answer.time);
        }
        Ok(answer)
    }

    /// Tells the process that a game begins, and waits until it is ready.
    fn announce_game(&mut self, process: &mut Process) -> Result<(), BotFault> {
        self.history.forget_moves();
        process.traffic().set_log(self.log.as_ref());
        let settings = &self.program.settings;
        let changed = &self.changed_options;
        match self.program.protocol {
            Protocol::Uci => {
                let chess960 = self.program.chess960_switch(self.history.start());
                let commands = uci::setting_commands(changed, self.program.listed_options());
                uci::begin_game(process, settings, commands, chess960)?;
            }
            Protocol::Json => json::begin_game(process, settings, self.program.wants(), changed)?,
        }
        // A bot that is ready has written all that belongs to its earlier games.
        process.forget_output();
        self.has_begun_game = true;
        Ok(())
    }

    /// Ends the process that has committed `fault`, and gives up the game.
    fn forfeit(
        &mut self,
        process: Process,
        mut fault: BotFault,
        cancel: &CancelToken,
    ) -> Result<Answer, PlayerError> {
        if let BotFault::Illegal(what) = &mut fault {
            self.program.secrets.mask_in_place(what);
        }
        self.has_begun_game = false;
        let exit = process.end(&fault);
        if exit.was_told_to_stop || (fault == BotFault::Closed && self.is_signal_wait_due()) {
            wait_for_own_signal(cancel);
        }
        if cancel.is_cancelled() {
            return Err(PlayerError::Cancelled);
        }
        let mut incident = Incident::forfeit(&self.program.name, &fault, exit);
        if let Some(hint) = self.program.hint_for(&fault) {
            incident = incident.with_hint(hint);
        }
        if let Some(log) = &self.log {
            let headline = incident.account.lines().next().unwrap_or_default();
            log.append(&GameLog::line(headline));
        }
        let decision = Decision::Forfeit(fault.forfeit());
        Ok(Answer { incident: Some(incident.into()), ..decision.into() })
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
        self.has_begun_game = false;
        self.seat = seat;
        self.history.begin(state);
        self.clock = self.program.settings.time_control.map(Clock::new);
    }

    /// Starts a process first, if it has none.
    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let ready = self.process.take().map_or_else(|| self.program.ready_process(turn.cancel), Ok);
        let mut process = match ready {
            Ok(process) => process,
            Err(PlayerError::CannotStart(incident)) if self.program.role.may_fail_to_start() => {
                let decision = Decision::Forfeit(Forfeit::Crash);
                return Ok(Answer { incident: Some(incident), ..decision.into() });
            }
            Err(error) => return Err(error),
        };
        process.set_cancel_token(turn.cancel);
        let mut answer = match self.ask(&mut process, turn) {
            Ok(answer) => answer,
            Err(fault) => return self.forfeit(process, fault, turn.cancel),
        };
        if let Some(comment) = &mut answer.note.comment {
            self.program.secrets.mask_in_place(comment);
        }
        self.process = Some(process);
        Ok(answer)
    }

    fn second_answer(&mut self) -> Option<String> {
        let is_answer = match self.program.protocol {
            Protocol::Uci => uci::is_answer,
            Protocol::Json => json::is_answer,
        };
        let mut found = None;
        let mut hear = |line: &str| {
            if found.is_none() && is_answer(line) {
                found = Some(fault::shorten(line));
            }
        };
        self.process.as_mut()?.listen(SECOND_ANSWER_WAIT, &mut hear).ok()?;
        found
    }

    /// The game is over, so a fault costs the bot only its process.
    fn learn_ending(&mut self, state: &dyn AnyState, ending: Ending) {
        let wants = self.program.wants();
        let is_told =
            self.program.protocol == Protocol::Json && self.has_begun_game && wants.has_game_over();
        if !is_told {
            return;
        }
        let Some(mut process) = self.process.take() else { return };
        self.history.add_new_moves(state);
        let message = json::game_over(state, ending, self.seat, &self.history, wants);
        match json::wait_until_ready(&mut process, &message, &self.program.settings) {
            Ok(_) => self.process = Some(process),
            Err(fault) => {
                process.end(&fault);
            }
        }
    }

    fn end_game(&mut self) {
        self.log = None;
        let Some(mut process) = self.process.take() else { return };
        if self.program.settings.restarts {
            return;
        }
        process.close_log();
        if !self.program.role.is_one_of_many && process::may_keep_per_worker() {
            self.process = Some(process);
        } else {
            self.program.keep_spare(process);
        }
    }

    fn thinks_apart(&self) -> bool {
        true
    }

    fn change_settings(&mut self, settings: &Settings) -> bool {
        let options = options_among(settings);
        let has_only_options = options.iter().count() == settings.iter().count();
        let is_possible = has_only_options && self.program.takes_new_options();
        if is_possible {
            self.changed_options = options;
        }
        is_possible
    }

    fn set_log(&mut self, log: Option<GameLog>) {
        self.log = log;
    }

    fn time_left(&self) -> Option<TimeLeft> {
        self.clock.map(Clock::reading)
    }
}
