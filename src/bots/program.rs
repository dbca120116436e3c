//! A bot's command with its settings, and what is known of it once it has started.

mod launch;
mod spares;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use self::spares::Spares;
use super::command_files::{files_of, make_files_absolute};
use super::fault::{Awaited, BotFault};
use super::greeting::Greeting;
use super::json::Wants;
use super::protocol::Protocol;
use super::sandbox::Sandbox;
use super::search_limits::SearchLimits;
use super::secrets::Secrets;
use super::settings::BotSettings;
use super::spec::Role;
use super::uci::{self, ListedOption, chess960};
use crate::game::AnyStarts;
use crate::support::settings::Settings;
use crate::support::text::InputError;

const IGNORED_NODES_HINT: &str =
    "some engines ignore `go nodes`; give this one `depth` or `tc`, as in `--each depth=6`";

/// What all the workers' copies of one outside bot share.
pub(super) struct Program {
    pub(super) name: String,
    pub(super) protocol: Protocol,
    pub(super) settings: BotSettings,
    pub(super) standard_start: Option<String>,
    pub(super) secrets: Secrets,
    pub(super) role: Role,
    game: &'static str,
    words: Vec<OsString>,
    sandbox: Option<Sandbox>,
    spares: Spares,
    /// Set by the first start that succeeds.
    greeting: OnceLock<Greeting>,
    /// Whether any of its processes may have been switched to Chess960.
    has_seen_chess960: AtomicBool,
}

impl Program {
    /// The paths in `settings` are relative to `home`. No process is started.
    pub(super) fn new(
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
        settings.folder = settings.folder.map(|folder| home.join(folder));
        if let Some(folder) = &settings.folder {
            check_folder(folder)?;
            make_files_absolute(&mut words, folder);
        } else if settings.sandbox.is_some() {
            // It starts in its scratch folder.
            make_files_absolute(&mut words, Path::new(""));
        }
        let sandbox = match &settings.sandbox {
            Some(wanted) => Some(Sandbox::new(wanted, &words, settings.folder.as_deref(), home)?),
            None => None,
        };
        let has_chess960_option = settings.options.get(chess960::OPTION).is_some();
        Ok(Self {
            name: name.to_owned(),
            protocol,
            sandbox,
            has_seen_chess960: AtomicBool::new(has_chess960_option),
            settings,
            secrets: Secrets::default(),
            role: Role::default(),
            game: game.name(),
            standard_start: game.standard(&Settings::new()).ok().map(|start| start.start_text()),
            words,
            spares: Spares::default(),
            greeting: OnceLock::new(),
        })
    }

    /// The program, as `PATH` finds it, and those of its arguments that are regular files.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        files_of(&self.words)
    }

    /// Refuses a program that has started, if it would ignore an option and so play by its default.
    /// Otherwise it gives what the user should know of the program.
    pub(super) fn vet(&self) -> Result<Vec<String>, InputError> {
        let Some(greeting) = self.greeting.get() else { return Ok(Vec::new()) };
        self.check_options(&self.settings.options)?;
        Ok(greeting.warnings.iter().map(|warning| format!("{} {warning}", self.name)).collect())
    }

    /// Refuses `options` if it is an engine that has started, and would ignore one of them.
    pub(super) fn check_options(&self, options: &Settings) -> Result<(), InputError> {
        if self.protocol != Protocol::Uci || self.settings.has_unchecked_options {
            return Ok(());
        }
        let Some(complaint) = uci::complaint(options, self.listed_options()) else { return Ok(()) };
        let name = &self.name;
        let hint = format!("`--with {name}:unchecked-options=true` sends it all the same");
        Err(InputError::new(format!("`{name}` {complaint}")).with_hint(hint))
    }

    pub(super) fn listed_options(&self) -> &[ListedOption] {
        self.greeting.get().map_or(&[], |greeting| &greeting.listed_options)
    }

    /// Whether a running process can be given other options between two games.
    pub(super) fn takes_new_options(&self) -> bool {
        self.protocol == Protocol::Uci || self.wants().has_options()
    }

    /// Why a program that has started cannot be given the start `text`, if it cannot.
    pub(super) fn objection_to(&self, text: &str) -> Option<String> {
        if self.protocol != Protocol::Uci {
            return None;
        }
        let greeting = self.greeting.get()?;
        if chess960::is_needed_for(text) && !greeting.plays_chess960 {
            let option = chess960::OPTION;
            return Some(format!("it is Chess960, and the engine has no option {option}"));
        }
        if greeting.is_ours { None } else { uci::excess_in(text) }
    }

    /// The value that an engine's Chess960 option needs for a game from `start`. There is none
    /// while every game has been plain chess, which is what an engine plays unless it is told
    /// otherwise.
    pub(super) fn chess960_switch(&self, start: &str) -> Option<bool> {
        let is_chess960 = chess960::is_needed_for(start);
        let may_be_switched_on = self.has_seen_chess960.fetch_or(is_chess960, Ordering::Relaxed);
        if is_chess960 || may_be_switched_on { Some(is_chess960) } else { None }
    }

    pub(super) fn search_limits(&self) -> SearchLimits {
        self.settings.search
    }

    pub(super) fn is_timed(&self) -> bool {
        self.settings.is_timed()
    }

    pub(super) fn wants(&self) -> &Wants {
        static UNSTATED: Wants = Wants::UNSTATED;
        self.greeting.get().map_or(&UNSTATED, |greeting| &greeting.wants)
    }

    /// What the user may try against a `fault` in a game.
    pub(super) fn hint_for(&self, fault: &BotFault) -> Option<&'static str> {
        match fault {
            BotFault::Timeout { awaited: Awaited::BestMove, .. }
                if self.settings.limits_only_nodes() =>
            {
                Some(IGNORED_NODES_HINT)
            }
            _ => None,
        }
    }
}

fn check_folder(folder: &Path) -> Result<(), InputError> {
    if folder.is_dir() {
        return Ok(());
    }
    Err(InputError::new(format!("dir: `{}` is not a folder", folder.display())))
}
