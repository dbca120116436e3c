//! The process of a game that is another program. It is started, limited and ended as a bot is.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::command_files::{files_of, place_in_folder};
use super::fault::{Awaited, BotFault, ExitReport, end_of_stream, shorten};
use super::json::is_answer;
use super::process::Process;
use super::protocol::Protocol;
use super::secrets::Secrets;
use super::stop_signal::wait_for_own_signal;
use super::traffic::Traffic;
use crate::matches::GameLog;
use crate::support::cancel::CancelToken;
use crate::support::text::InputError;

/// What logs and messages call the program.
const NAME: &str = "referee";
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// How long an answer that nobody has asked for is listened for.
const SURPLUS_WAIT: Duration = Duration::from_millis(10);

/// The words of a game's command.
#[derive(Clone, Debug)]
pub(crate) struct GameCommand {
    pub(crate) words: Vec<OsString>,
}

impl GameCommand {
    /// The files that `text` names are looked for in `folder` first, if there is one.
    pub(crate) fn parse(text: &str, folder: Option<&Path>) -> Result<Self, InputError> {
        let words = shell_words::split(text).map_err(InputError::new)?;
        if words.is_empty() {
            return Err(InputError::new("the command is missing"));
        }
        let mut words: Vec<OsString> = words.into_iter().map(OsString::from).collect();
        if let Some(folder) = folder {
            place_in_folder(&mut words, folder);
        }
        Ok(Self { words })
    }

    /// The program, and those of its arguments that are regular files.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        files_of(&self.words)
    }

    pub(crate) fn start(&self, cancel: &CancelToken) -> Result<GameProcess, InputError> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        let traffic = Traffic::new(NAME, &Secrets::default());
        let process = Process::spawn(command, None, Protocol::Json, QUIT_TIMEOUT, traffic, cancel)
            .map_err(|error| {
                let program = shorten(&self.words[0].to_string_lossy());
                InputError::of_referee(format!("the {NAME} cannot start: `{program}`: {error}"))
            })?;
        Ok(GameProcess { process: Some(process), cancel: cancel.clone(), request: String::new() })
    }
}

/// A running game. After a fault it is ended, and takes no further request.
pub(crate) struct GameProcess {
    process: Option<Process>,
    cancel: CancelToken,
    /// The latest.
    request: String,
}

impl GameProcess {
    pub(crate) fn is_running(&self) -> bool {
        self.process.is_some()
    }

    /// Sets what ends its waits in the next game, and where that game's lines are written.
    pub(crate) fn prepare(&mut self, cancel: &CancelToken, log: Option<&GameLog>) {
        self.cancel.clone_from(cancel);
        if let Some(process) = &mut self.process {
            process.set_cancel_token(cancel);
            process.traffic().set_log(log);
        }
    }

    /// Sends one line, and gives the first line that begins with `{`.
    pub(crate) fn ask(&mut self, request: String, timeout: Duration) -> Result<String, InputError> {
        self.request = request;
        let mut answer = String::new();
        let mut keep_answer = |line: &str| {
            line.clone_into(&mut answer);
            is_answer(line)
        };
        let process = self.process.as_mut().expect("a process that has failed is not asked");
        match process.exchange(&self.request, Awaited::Answer, timeout, &mut keep_answer) {
            Ok(()) => Ok(answer),
            Err(fault) => Err(self.end_for(&fault)),
        }
    }

    /// Refuses an answer beyond the one that was asked for, which would shift all later ones.
    pub(crate) fn check_silent(&mut self) -> Result<(), InputError> {
        let Some(process) = &mut self.process else { return Ok(()) };
        let mut has_answered = false;
        match process.listen(SURPLUS_WAIT, &mut |line| has_answered |= is_answer(line)) {
            Ok(()) if has_answered => Err(self.refuse("gave more answers than it was asked for")),
            Ok(()) => Ok(()),
            Err(fault) => Err(self.end_for(&fault)),
        }
    }

    /// Ends the process for something that it has said. `what` follows its name.
    pub(crate) fn refuse(&mut self, what: impl Display) -> InputError {
        self.end_for(&BotFault::Illegal(what.to_string()))
    }

    fn end_for(&mut self, fault: &BotFault) -> InputError {
        let process = self.process.take().expect("a process fails only once");
        let exit = process.end(fault);
        self.account(&fault.describe(&exit), &exit)
    }

    /// Waits until a program that takes no requests has ended well, and gives what `read` makes of
    /// its output, with the end of its standard error. `command` is what a message shows of it.
    pub(crate) fn read_to_end<T>(
        mut self,
        command: String,
        timeout: Duration,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<(T, String), InputError> {
        self.request = command;
        let mut process = self.process.take().expect("it has just been started");
        let output = process.read_to_exit(timeout);
        let fault = output.as_ref().err().unwrap_or(&BotFault::Closed);
        let exit = process.end(fault);
        let result = match &output {
            Ok(output) if exit.status.is_some_and(|status| status.success()) => read(output),
            _ => Err(fault.describe(&exit)),
        };
        match result {
            Ok(result) => Ok((result, exit.last_output.stderr)),
            Err(what) => Err(self.account(&shorten(&what), &exit)),
        }
    }

    fn account(&self, what: &str, exit: &ExitReport) -> InputError {
        if exit.was_told_to_stop {
            wait_for_own_signal(&self.cancel);
        }
        let mut account = format!("the {NAME} {what}");
        account += &format!("\n  request: {}", shorten(self.request.trim()));
        let mut received = exit.last_output.received.lines().filter(|it| !it.trim().is_empty());
        if let Some(answer) = received.next_back() {
            account += &format!("\n  answer: {}", shorten(answer));
        }
        account += &end_of_stream("error", &exit.last_output.stderr);
        InputError::of_referee(account)
    }
}
