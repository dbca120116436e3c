//! Starting the processes of a program, and keeping those that are between games.

use std::io;
use std::process::Command;

use super::Program;
use crate::bots::command_files::is_bare_name;
use crate::bots::fault::BotFault;
use crate::bots::process::{self, Process};
use crate::bots::protocol::Protocol;
use crate::bots::stop_signal::wait_for_own_signal;
use crate::bots::traffic::Traffic;
use crate::bots::{json, uci};
use crate::matches::{Incident, PlayerError};
use crate::support::cancel::CancelToken;

/// How often a start is tried, for a program that has been seen to start.
const RESTART_ATTEMPTS: u32 = 3;

impl Program {
    /// Starts a process, and keeps it for the first player that needs one.
    pub(in crate::bots) fn start_ahead(&self, cancel: &CancelToken) -> Result<(), PlayerError> {
        let process = self.ready_process(cancel)?;
        self.keep_spare(process);
        Ok(())
    }

    pub(in crate::bots) fn keep_spare(&self, process: Process) {
        self.spares.keep(process, self.role.is_one_of_many);
    }

    /// A process that is ready for a game: a spare one, or else a new one.
    pub(in crate::bots) fn ready_process(
        &self,
        cancel: &CancelToken,
    ) -> Result<Process, PlayerError> {
        if let Some(spare) = self.spares.take() {
            return Ok(spare);
        }
        let mut attempts_left = if self.greeting.get().is_some() { RESTART_ATTEMPTS } else { 1 };
        loop {
            let error = match self.launch(cancel) {
                Ok(process) => return Ok(process),
                Err(error) => error,
            };
            if cancel.is_cancelled() {
                return Err(PlayerError::Cancelled);
            }
            attempts_left -= 1;
            if attempts_left == 0 {
                return Err(error);
            }
        }
    }

    /// Starts a process and shakes hands with it.
    fn launch(&self, cancel: &CancelToken) -> Result<Process, PlayerError> {
        let mut process = self.spawn(cancel).map_err(|why| self.spawn_failure(&why))?;
        let handshake = match self.protocol {
            Protocol::Uci => uci::handshake(&mut process, &self.settings),
            Protocol::Json => json::handshake(&mut process, self.game, &self.settings),
        };
        match handshake {
            Ok(greeting) => {
                self.greeting.get_or_init(|| greeting);
                Ok(process)
            }
            Err(fault) => Err(PlayerError::CannotStart(
                self.handshake_failure(process, &fault, cancel).into(),
            )),
        }
    }

    fn spawn(&self, cancel: &CancelToken) -> io::Result<Process> {
        let (mut command, confinement) = match &self.sandbox {
            Some(sandbox) => {
                let confined = sandbox.command()?;
                (confined.command, Some(confined.confinement))
            }
            None => (Command::new(&self.words[0]), None),
        };
        command.args(&self.words[1..]);
        command.envs(self.settings.variables.iter().cloned());
        if let Some(folder) = &self.settings.folder {
            command.current_dir(folder);
        }
        let traffic = Traffic::new(&self.name, &self.secrets);
        Process::spawn(
            command,
            confinement,
            self.protocol,
            self.settings.quit_timeout,
            traffic,
            cancel,
        )
    }

    fn spawn_failure(&self, error: &io::Error) -> PlayerError {
        let program = self.words[0].display();
        let incident = Incident::no_start(&self.name, format_args!("`{program}`: {error}"));
        let incident = match error.kind() {
            io::ErrorKind::NotFound if is_bare_name(&self.words[0]) => incident.with_hint(
                "a bare name is looked up in PATH; for a file in this folder, put `./` before it",
            ),
            io::ErrorKind::PermissionDenied => incident
                .with_hint("make it executable, or name its interpreter: `cmd:python3 bot.py`"),
            _ => incident,
        };
        if process::is_lack_of_room(error) {
            return PlayerError::NoRoom(incident.into());
        }
        PlayerError::CannotStart(incident.into())
    }

    fn handshake_failure(
        &self,
        process: Process,
        fault: &BotFault,
        cancel: &CancelToken,
    ) -> Incident {
        let exit = process.end(fault);
        if exit.was_told_to_stop {
            wait_for_own_signal(cancel);
        }
        let incident = Incident::failed_start(&self.name, fault, exit);
        match fault {
            BotFault::Timeout { .. } => incident.with_hint(
                "a bot must flush each line; a slow one needs `--each startup-timeout=60s`; \
                 UCI engines are `uci:COMMAND`, other bots `cmd:COMMAND`",
            ),
            _ => incident,
        }
    }
}
