//! Confining a bot. `docs/sandbox.md` says what is confined and what is not.
//!
//! This file decides what a bot is given: its files, its variables and its scratch folder.
//! [`kernel`] has it enforced.

mod interpreter;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "sandbox/unsupported.rs"
)]
mod kernel;
mod settings;
mod system;

use std::ffi::OsString;
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, io};

use self::interpreter::Interpreters;
use self::kernel::Supervisor;
pub(super) use self::settings::SandboxSettings;
use self::system::system_folders;
use crate::support::scratch::ScratchFolder;
use crate::support::text::InputError;
use crate::support::write_guard::resolved;

/// How the processes of one bot are confined.
pub(super) struct Sandbox {
    program: PathBuf,
    /// The value of its `PATH`.
    search_path: OsString,
    /// Absent for a bot that only runs as another user.
    rights: Option<Rights>,
    starts_in_writable_folder: bool,
    memory_mib: u64,
    user: Option<u32>,
}

/// The files that a bot may use, besides the system's. No path goes through a link.
#[derive(Clone, Default)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux has the sandbox"))]
struct Rights {
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
}

/// A command without arguments, and what must be kept for as long as its process runs.
pub(super) struct ConfinedCommand {
    pub(super) command: Command,
    pub(super) confinement: Confinement,
}

pub(super) struct Confinement {
    supervisor: Option<Supervisor>,
    _scratch: ScratchFolder,
}

impl Sandbox {
    /// For the command `words`, which starts in `folder`. The settings' paths are relative to
    /// `home`.
    pub(super) fn new(
        settings: &SandboxSettings,
        words: &[OsString],
        folder: Option<&Path>,
        home: &Path,
    ) -> Result<Self, InputError> {
        let writable = existing("writable", &settings.writable, home)?;
        let mut readable = existing("readable", &settings.readable, home)?;
        let interpreters = Interpreters::of(&words[0], &writable)?;
        let named_files = words[1..].iter().map(PathBuf::from).filter(|word| word.is_file());
        let needed = named_files.chain(folder.map(PathBuf::from)).chain(interpreters.files);
        readable.extend(needed.filter_map(|path| path.canonicalize().ok()));
        // The bot could turn such a path into a link to anything, and then have itself restarted.
        readable.retain(|path| !is_within(path, &writable));
        if settings.is_enforced {
            check_sandbox()?;
        }
        let folders = interpreters.folders.into_iter().chain(system::PATH.map(PathBuf::from));
        let starts_in_writable_folder =
            folder.is_none_or(|folder| is_within(&resolved(folder), &writable));
        Ok(Self {
            program: interpreters.program,
            search_path: env::join_paths(folders).map_err(InputError::new)?,
            starts_in_writable_folder,
            rights: settings.is_enforced.then_some(Rights { readable, writable }),
            memory_mib: settings.memory_mib,
            user: settings.user,
        })
    }

    /// A command for one process, which starts in a scratch folder of its own. It must be spawned
    /// as the leader of a new process group.
    pub(super) fn command(&self) -> io::Result<ConfinedCommand> {
        let scratch = ScratchFolder::new()?;
        let mut command = Command::new(&self.program);
        command.current_dir(scratch.path());
        self.set_variables(&mut command, scratch.path());
        if let Some(user) = self.user {
            scratch.give_to(user)?;
            #[cfg(unix)]
            command.uid(user).gid(user);
        }
        let mut supervisor = None;
        if let Some(mut rights) = self.rights.clone() {
            rights.writable.push(scratch.path().into());
            supervisor = Some(kernel::confine(&mut command, rights, self.memory_mib)?);
        }
        Ok(ConfinedCommand { command, confinement: Confinement { supervisor, _scratch: scratch } })
    }

    fn set_variables(&self, command: &mut Command, scratch: &Path) {
        // Java prints its options, and the name of a scratch folder would make each account differ.
        let java_folder = if self.starts_in_writable_folder { Path::new(".") } else { scratch };
        // Java and numerical libraries size themselves by the whole machine, unless they are told.
        let java_options = format!(
            "-Xmx{}m -XX:-UsePerfData \"-Djava.io.tmpdir={}\"",
            self.memory_mib / 2,
            java_folder.display()
        );
        command
            .env_clear()
            .env("PATH", &self.search_path)
            .env("HOME", scratch)
            .env("TMPDIR", scratch)
            .env("LANG", "C.UTF-8")
            .env("JAVA_TOOL_OPTIONS", java_options)
            .env("OMP_NUM_THREADS", "1");
    }
}

impl Confinement {
    /// Why the bot was killed, if it was for passing a limit.
    #[cfg_attr(not(unix), expect(dead_code, reason = "bots run only on Unix"))]
    pub(super) fn breach(&self) -> Option<&str> {
        self.supervisor.as_ref()?.breach()
    }
}

/// Refuses a machine on which bots cannot be confined.
pub(crate) fn check_sandbox() -> Result<(), InputError> {
    static TRIAL: OnceLock<io::Result<()>> = OnceLock::new();
    match TRIAL.get_or_init(kernel::try_out) {
        Ok(()) => Ok(()),
        Err(cause) => Err(InputError::new(format!("this machine cannot confine a bot: {cause}"))),
    }
}

/// Refuses `private` paths that a confined bot could read, as a part of the system's folders or of
/// those that are `listed` for it.
pub(crate) fn check_unreadable(
    private: &[&Path],
    listed: impl IntoIterator<Item = PathBuf>,
) -> Result<(), InputError> {
    for readable in listed.into_iter().chain(system_folders()).map(|path| resolved(&path)) {
        if let Some(exposed) = private.iter().find(|it| resolved(it).starts_with(&readable)) {
            let cause = format!("every bot could read it, as a part of {}", readable.display());
            let error = InputError::new(cause).in_file(exposed.to_string_lossy());
            return Err(error.with_hint("move it, or list less as `readable`"));
        }
    }
    Ok(())
}

/// The `paths` of the setting `key`, with their links resolved. Each must exist.
fn existing(key: &str, paths: &[PathBuf], home: &Path) -> Result<Vec<PathBuf>, InputError> {
    let resolve = |path: &PathBuf| {
        let found = home.join(path).canonicalize();
        found.map_err(|error| InputError::new(format!("{key}: `{}`: {error}", path.display())))
    };
    paths.iter().map(resolve).collect()
}

fn is_within(path: &Path, folders: &[PathBuf]) -> bool {
    folders.iter().any(|folder| path.starts_with(folder))
}
