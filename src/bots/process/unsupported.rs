//! Without Unix's process groups and `poll`, outside bots are refused.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use super::fault::{Awaited, BotFault, ExitReport};
use super::protocol::Protocol;
use super::sandbox::Confinement;
use super::traffic::Traffic;
use crate::support::cancel::CancelToken;

pub(crate) fn kill_all_before_exit() {}

pub(crate) fn raise_open_file_limit() {}

pub(crate) fn max_games_at_once(_processes: NonZeroUsize) -> NonZeroUsize {
    NonZeroUsize::MAX
}

pub(super) fn may_keep_per_worker() -> bool {
    true
}

pub(super) fn may_keep_spare() -> bool {
    true
}

pub(super) fn is_lack_of_room(_error: &io::Error) -> bool {
    false
}

pub(super) fn is_executable(_file: &Path) -> bool {
    false
}

pub(super) enum Process {}

impl Process {
    pub(super) fn spawn(
        _command: Command,
        _confinement: Option<Confinement>,
        _protocol: Protocol,
        _quit_timeout: Duration,
        _traffic: Traffic,
        _cancel: &CancelToken,
    ) -> io::Result<Self> {
        let cause = "outside bots need Linux, macOS or another Unix; on Windows, use WSL";
        Err(io::Error::new(io::ErrorKind::Unsupported, cause))
    }

    pub(super) fn set_cancel_token(&mut self, _cancel: &CancelToken) {
        match *self {}
    }

    pub(super) fn traffic(&mut self) -> &mut Traffic {
        match *self {}
    }

    pub(super) fn close_log(&mut self) {
        match *self {}
    }

    pub(super) fn forget_output(&mut self) {
        match *self {}
    }

    pub(super) fn listen(
        &mut self,
        _wait: Duration,
        _hear: &mut dyn FnMut(&str),
    ) -> Result<(), BotFault> {
        match *self {}
    }

    pub(super) fn last_answer_time(&self) -> Duration {
        match *self {}
    }

    pub(super) fn exchange(
        &mut self,
        _request: &str,
        _awaited: Awaited,
        _timeout: Duration,
        _is_last: &mut dyn FnMut(&str) -> bool,
    ) -> Result<(), BotFault> {
        match *self {}
    }

    pub(super) fn read_to_exit(&mut self, _timeout: Duration) -> Result<String, BotFault> {
        match *self {}
    }

    pub(super) fn own_memory(&self) -> u64 {
        match *self {}
    }

    pub(super) fn end(self, _fault: &BotFault) -> ExitReport {
        match self {}
    }
}
