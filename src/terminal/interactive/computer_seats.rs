//! The computers of a game: asking them for moves, passing commands on, and replacing them.

use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::computer::PendingAnswer;
use super::{CommandError, ComputerPlayer, InteractiveGame, SeatedPlayer, Stage};
use crate::game::Seat;
use crate::game::player::{Decision, Forfeit, PlayerOptions};
use crate::matches::{AnyTurn, Incident, PlayerError, find_kind};
use crate::support::cancel::CancelToken;
use crate::support::rng::Rng;

impl InteractiveGame {
    /// Lets the computer that is to move think for at most `timeout`, and gives whether its turn
    /// is over.
    pub(in crate::terminal) fn wait_for_computer(
        &mut self,
        timeout: Duration,
        stop: &CancelToken,
    ) -> io::Result<bool> {
        let Stage::Computer(seat) = self.stage() else { return Ok(true) };
        let pending = match self.pending_answer.take() {
            Some(pending) => pending,
            None => self.ask(seat, stop)?,
        };
        match pending.recv_timeout(timeout) {
            Ok(Ok(answer)) => self.carry_out(seat, answer.decision, answer.incident, stop),
            Ok(Err(PlayerError::CannotStart(why))) => {
                self.carry_out(seat, Decision::Forfeit(Forfeit::Crash), Some(why), stop);
            }
            Ok(Err(error @ (PlayerError::NoRoom(_) | PlayerError::Game(_)))) => {
                return Err(io::Error::other(error));
            }
            Ok(Err(PlayerError::Cancelled)) => {}
            Err(RecvTimeoutError::Timeout) => {
                self.pending_answer = Some(pending);
                return Ok(false);
            }
            Err(RecvTimeoutError::Disconnected) => {
                let name = &self.player_at(seat).name;
                return Err(io::Error::other(format!("player `{name}` broke down")));
            }
        }
        Ok(true)
    }

    /// Passes one of the [`player_commands`](Self::player_commands) on, and gives the answer.
    pub(in crate::terminal) fn run_player_command(
        &mut self,
        command: &str,
        argument: &str,
    ) -> Result<String, CommandError> {
        let mut answer = Err(CommandError::other(format!("no player takes `{command}`")));
        for (_, computer) in self.computers() {
            let mut player = computer.lock();
            if answer.is_err() && player.commands().iter().any(|own| own.name == command) {
                answer = player.obey(&*self.state, command, argument).map_err(CommandError::from);
            }
        }
        self.redraw();
        answer
    }

    /// Replaces each computer by one of the [`difficulties`](Self::difficulties).
    pub(in crate::terminal) fn set_difficulty(&mut self, name: &str) -> Result<(), CommandError> {
        let kind = find_kind(self.rules.player_kinds(), name)?;
        let options = PlayerOptions { threaded: true, ..PlayerOptions::default() };
        for player in self.players.iter_mut().filter(|player| !player.is_person()) {
            player.computer = Some(ComputerPlayer::new(kind.build(&options)?));
            player.name = kind.name.into();
        }
        self.prepare_computers();
        Ok(())
    }

    /// What an outside bot did wrong, once.
    pub(in crate::terminal) fn take_incident(&mut self) -> Option<Incident> {
        self.incident.take()
    }

    pub(super) fn computers(&self) -> impl Iterator<Item = (Seat, &ComputerPlayer)> {
        self.players.iter().filter_map(|player| Some((player.seat, player.computer.as_ref()?)))
    }

    pub(super) fn computer_at(&self, seat: Seat) -> Option<&ComputerPlayer> {
        self.player_at(seat).computer.as_ref()
    }

    pub(super) fn prepare_computers(&mut self) {
        let mut commands = Vec::new();
        for (seat, computer) in self.computers() {
            let mut player = computer.lock();
            player.begin_game(&*self.state, seat);
            for command in player.commands() {
                if !commands.contains(command) {
                    commands.push(*command);
                }
            }
        }
        self.commands = commands;
        self.redraw();
    }

    fn player_at(&self, seat: Seat) -> &SeatedPlayer {
        self.players.iter().find(|player| player.seat == seat).expect("every seat is taken")
    }

    fn ask(&self, seat: Seat, stop: &CancelToken) -> io::Result<PendingAnswer> {
        let opponent = self.computers().find(|&(own, _)| own != seat);
        let seed = Rng::new(self.seed).keyed(seat.index() as u64).next_u64();
        let turn = AnyTurn {
            max_plies: self.ply_limit(),
            opponents_time: opponent.and_then(|(_, computer)| computer.lock().time_left()),
            ..AnyTurn::new(&*self.state, seed, stop)
        };
        self.computer_at(seat).expect("it is a computer's turn").ask(&turn)
    }

    /// Plays a computer's move, or else ends the game. After `stop` an outside bot is ended, so its
    /// failure is no forfeit.
    fn carry_out(
        &mut self,
        seat: Seat,
        decision: Decision<String>,
        incident: Option<Box<Incident>>,
        stop: &CancelToken,
    ) {
        let forfeit = match decision {
            Decision::Play(text) => match self.apply(seat, &text) {
                Ok(()) => return,
                Err(_) => Some(Forfeit::IllegalMove),
            },
            Decision::Forfeit(how) => Some(how),
            Decision::NoMove => None,
        };
        if !stop.is_cancelled() {
            self.ending_by_player = Some(self.state.rules().ending_without_move(forfeit));
            self.incident = incident.map(|boxed| *boxed);
        }
    }
}
