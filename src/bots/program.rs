//! A bot's command with its settings, and how a process of it is started.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use super::fault::BotFault;
use super::json::Wants;
use super::process::{self, Process};
use super::protocol::Protocol;
use super::sandbox::Sandbox;
use super::secrets::Secrets;
use super::settings::{BotSettings, SearchLimits};
use super::traffic::Traffic;
use super::{json, uci};
use crate::game::AnyStarts;
use crate::matches::{Incident, PlayerError};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::stopwatch::{SLICE, Stopwatch};
use crate::support::text::InputError;

/// How often a start is tried, for a program that has been seen to start.
const RESTART_ATTEMPTS: u32 = 3;
/// How long the death of a bot waits for a signal that may have caused it.
const SIGNAL_WAIT: Duration = Duration::from_millis(250);

/// What all the workers' copies of one outside bot share.
pub(in crate::bots) struct Program {
    pub(super) name: String,
    pub(super) protocol: Protocol,
    pub(super) settings: BotSettings,
    pub(super) standard_start: Option<String>,
    pub(super) secrets: Secrets,
    game: &'static str,
    words: Vec<OsString>,
    sandbox: Option<Sandbox>,
    /// Processes that are between games, and that any worker may take.
    spares: Mutex<Vec<Process>>,
    /// Set by the first start that succeeds.
    greeting: OnceLock<Greeting>,
    /// Whether any of its processes may have been switched to Chess960.
    has_seen_chess960: AtomicBool,
}

/// What a program has said of itself as it started.
#[derive(Default)]
pub(super) struct Greeting {
    /// Each is a phrase that follows the bot's name.
    pub(super) warnings: Vec<String>,
    /// The same for each option that it would ignore.
    pub(super) ignored_options: Vec<String>,
    pub(super) wants: Wants,
    /// Whether it is `replay bot`, which can take every start that we can.
    pub(super) is_ours: bool,
    pub(super) plays_chess960: bool,
}

/// How a process is asked to exit, besides by the end of its input.
#[cfg_attr(not(unix), allow(dead_code, reason = "bots run only on Unix"))]
pub(super) struct QuitRequest {
    pub(super) command: &'static str,
    pub(super) timeout: Duration,
}

impl Program {
    pub(in crate::bots) fn new(
        game: &dyn AnyStarts,
        name: &str,
        protocol: Protocol,
        mut words: Vec<OsString>,
        home: &Path,
        settings: &Settings,
    ) -> Result<Self, InputError> {
        if protocol == Protocol::Uci && !game.facts().speaks_uci {
            return Err(InputError::new(format!("UCI engines cannot play {}", game.name()))
                .with_hint("`cmd:COMMAND` runs a bot for any game"));
        }
        let mut settings = BotSettings::new(settings)?;
        if let Some(folder) = &mut settings.folder {
            *folder = home.join(&*folder);
            if !folder.is_dir() {
                return Err(InputError::new(format!(
                    "dir: `{}` is not a folder",
                    folder.display()
                )));
            }
            resolve_files(&mut words, folder);
        } else if settings.sandbox.is_some() {
            // It starts in its scratch folder.
            resolve_files(&mut words, Path::new(""));
        }
        let sandbox = settings.sandbox.as_ref();
        let sandbox = sandbox.map(|it| Sandbox::new(it, &words, settings.folder.as_deref(), home));
        Ok(Self {
            name: name.to_owned(),
            protocol,
            sandbox: sandbox.transpose()?,
            has_seen_chess960: settings.options.get(uci::chess960::OPTION).is_some().into(),
            settings,
            secrets: Secrets::default(),
            game: game.name(),
            standard_start: game.standard(&Settings::new()).ok().map(|start| start.start_text()),
            words,
            spares: Mutex::default(),
            greeting: OnceLock::new(),
        })
    }

    pub(in crate::bots) fn with_secrets(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    pub(in crate::bots) fn start_ahead(&self, cancel: &CancelToken) -> Result<(), PlayerError> {
        self.process(cancel).map(|process| self.keep_spare(process))
    }

    /// Ends the process instead, if open files are short.
    pub(super) fn keep_spare(&self, process: Process) {
        if process::may_keep_spare() {
            self.spares.lock().unwrap_or_else(PoisonError::into_inner).push(process);
        }
    }

    /// The program, as `PATH` finds it, and those of its arguments that are regular files.
    pub(in crate::bots) fn files(&self) -> Vec<PathBuf> {
        let found = find_program(&self.words[0]);
        let arguments = self.words[1..].iter().map(PathBuf::from);
        found.into_iter().chain(arguments).filter(|file| file.is_file()).collect()
    }

    fn has_bare_name(&self) -> bool {
        !self.words[0].as_encoded_bytes().contains(&b'/')
    }

    /// Refuses a program that has started, if it would ignore an option and so play by its default.
    /// Otherwise it gives what the user should know of the program.
    pub(in crate::bots) fn vet(&self) -> Result<Vec<String>, InputError> {
        let Some(greeting) = self.greeting.get() else { return Ok(Vec::new()) };
        let name = &self.name;
        match greeting.ignored_options.first() {
            Some(complaint) if !self.settings.has_unchecked_options => {
                let hint = format!("`--with {name}:unchecked-options=true` sends it all the same");
                Err(InputError::new(format!("`{name}` {complaint}")).with_hint(hint))
            }
            _ => Ok(greeting.warnings.iter().map(|warning| format!("{name} {warning}")).collect()),
        }
    }

    /// Why a program that has started cannot be given the start `text`, if it cannot.
    pub(in crate::bots) fn objection_to(&self, text: &str) -> Option<String> {
        let greeting = self.greeting.get().filter(|_| self.protocol == Protocol::Uci)?;
        if uci::chess960::is_needed_for(text) && !greeting.plays_chess960 {
            let option = uci::chess960::OPTION;
            return Some(format!("it is Chess960, and the engine has no option {option}"));
        }
        uci::excess_in(text).filter(|_| !greeting.is_ours)
    }

    /// Whether a game from `start` is Chess960, unless an engine need not be told: plain chess is
    /// what it plays until it has been asked for anything else.
    pub(super) fn chess960_switch(&self, start: &str) -> Option<bool> {
        let is_needed = uci::chess960::is_needed_for(start);
        (self.has_seen_chess960.fetch_or(is_needed, Ordering::Relaxed) || is_needed)
            .then_some(is_needed)
    }

    pub(in crate::bots) fn search_limits(&self) -> SearchLimits {
        self.settings.search
    }

    pub(in crate::bots) fn is_timed(&self) -> bool {
        self.settings.is_timed()
    }

    pub(super) fn wants(&self) -> &Wants {
        static ALL: Wants = Wants::UNSTATED;
        self.greeting.get().map_or(&ALL, |greeting| &greeting.wants)
    }

    pub(super) fn hint_for(&self, fault: &BotFault) -> Option<&'static str> {
        let SearchLimits { depth, movetime, .. } = self.settings.search;
        let has_only_nodes =
            depth.is_none() && movetime.is_none() && self.settings.time_control.is_none();
        let is_late = matches!(fault, BotFault::Timeout { awaited: "`bestmove`", .. });
        (is_late && has_only_nodes).then_some(
            "some engines ignore `go nodes`; give this one `depth` or `tc`, as in `--each depth=6`",
        )
    }

    /// A process that is ready for a game.
    pub(super) fn process(&self, cancel: &CancelToken) -> Result<Process, PlayerError> {
        if let Some(spare) = self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(spare);
        }
        let mut attempts = if self.greeting.get().is_some() { RESTART_ATTEMPTS } else { 1 };
        loop {
            attempts -= 1;
            let incident = match self.launch(cancel) {
                Ok(process) => return Ok(process),
                Err(incident) => incident,
            };
            if cancel.is_cancelled() {
                return Err(PlayerError::Cancelled);
            } else if attempts == 0 {
                return Err(PlayerError::CannotStart(incident));
            }
        }
    }

    fn launch(&self, cancel: &CancelToken) -> Result<Process, Box<Incident>> {
        let BotSettings { folder, variables, quit_timeout, .. } = &self.settings;
        let (mut command, confinement) = match &self.sandbox {
            Some(sandbox) => {
                let confined = sandbox.command().map_err(|why| self.spawn_failure(&why))?;
                (confined.command, Some(confined.confinement))
            }
            None => (Command::new(&self.words[0]), None),
        };
        command.args(&self.words[1..]).envs(variables.iter().cloned());
        folder.iter().for_each(|folder| _ = command.current_dir(folder));
        let quit = QuitRequest {
            command: if self.protocol == Protocol::Uci { "quit\n" } else { "" },
            timeout: *quit_timeout,
        };
        let traffic = Traffic::new(&self.name, &self.secrets);
        let mut process = Process::spawn(command, confinement, quit, traffic, cancel)
            .map_err(|why| self.spawn_failure(&why))?;
        let handshake = match self.protocol {
            Protocol::Uci => uci::handshake(&mut process, &self.settings),
            Protocol::Json => json::handshake(&mut process, self.game, &self.settings),
        };
        match handshake {
            Ok(greeting) => {
                self.greeting.get_or_init(|| greeting);
                Ok(process)
            }
            Err(fault) => {
                let exit = process.end(&fault);
                if exit.was_told_to_stop {
                    wait_for_own_signal(cancel);
                }
                let incident = Incident::failed_start(&self.name, &fault, exit);
                Err(Box::new(match fault {
                    BotFault::Timeout { .. } => incident.with_hint(
                        "a bot must flush each line; a slow one needs `--each startup-timeout=60s`; \
                         UCI engines are `uci:COMMAND`, other bots `cmd:COMMAND`",
                    ),
                    _ => incident,
                }))
            }
        }
    }

    fn spawn_failure(&self, error: &io::Error) -> Incident {
        let program = self.words[0].display();
        let incident = Incident::no_start(&self.name, format_args!("`{program}`: {error}"));
        match error.kind() {
            io::ErrorKind::NotFound if self.has_bare_name() => incident.with_hint(
                "a bare name is looked up in PATH; for a file in this folder, put `./` before it",
            ),
            io::ErrorKind::PermissionDenied => incident
                .with_hint("make it executable, or name its interpreter: `cmd:python3 bot.py`"),
            _ => incident,
        }
    }
}

/// The file that the first word of a command means. A bare name is looked up in `PATH`.
pub(super) fn find_program(word: &OsStr) -> Option<PathBuf> {
    if word.as_encoded_bytes().contains(&b'/') {
        return Some(word.into());
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut candidates = env::split_paths(&folders).map(|folder| folder.join(word));
    candidates.find(|file| file.is_file() && process::is_executable(file))
}

/// Spells out each word that names a file, so that it is found from the working `folder`. A file
/// there comes before one of ours.
fn resolve_files(words: &mut [OsString], folder: &Path) {
    let is_looked_up = usize::from(!words[0].as_encoded_bytes().contains(&b'/'));
    for word in &mut words[is_looked_up..] {
        let file = [folder.join(&*word), PathBuf::from(&*word)].into_iter().find(|it| it.is_file());
        if let Some(file) = file.and_then(|file| std::path::absolute(file).ok()) {
            *word = file.into();
        }
    }
}

/// Slurm and CI systems signal every process of a job, and a bot may die before our own signal
/// comes. That is not the bot's fault, and must not be recorded as a forfeit.
pub(super) fn wait_for_own_signal(cancel: &CancelToken) {
    let mut stopwatch = Stopwatch::start(Instant::now());
    while !cancel.is_cancelled() && stopwatch.lap(Instant::now()) < SIGNAL_WAIT {
        thread::sleep(SLICE);
    }
}
