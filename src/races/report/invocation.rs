//! The command that shows one game of a replay again.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::replay::{Mode, Schedule};
use crate::report::cells::shell_command;
use crate::support::text::wrap_phrases;

/// A schedule that is longer than this, even with counts, is no longer something to paste.
const LONGEST_SCHEDULE: usize = 4_000;
const SAMPLED_GAMES: u64 = 100_000;
const WATCHABLE_PACE: usize = 4;
/// A long game is shown faster, so that it takes about this many seconds.
const WATCHING_SECONDS: usize = 60;

/// How a replay was named on the command line.
#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    pub(crate) map: PathBuf,
    pub(crate) actions: Vec<PathBuf>,
    pub(crate) game: Option<String>,
    pub(crate) level: Option<NonZeroUsize>,
    pub(crate) mode: Mode,
}

impl Invocation {
    /// The command that plays many races quickly, to see how they tend to end.
    pub(crate) fn sample(&self) -> String {
        self.repeated(SAMPLED_GAMES, &["--headless"]).after("", None)
    }

    /// The command for one game, live, with `flags` added.
    pub(super) fn command(&self, flags: &[&str]) -> Command {
        self.repeated(1, flags)
    }

    /// The command that lists every ending, if the files race.
    pub(super) fn explore(&self) -> Option<Command> {
        let head = ["explore".into(), argument(&self.map)];
        self.is_race().then(|| self.with_files(head, &[]))
    }

    /// The value of `--schedule` that repeats a race, unless it is too long to paste.
    pub(super) fn letters_to_repeat(&self, schedule: &Schedule) -> Option<String> {
        if !self.is_race() {
            return None;
        }
        let letters = schedule.readable();
        (letters.len() <= LONGEST_SCHEDULE).then_some(letters)
    }

    fn is_race(&self) -> bool {
        self.mode == Mode::FreeRace && self.actions.len() > 1
    }

    fn repeated(&self, repeat: u64, flags: &[&str]) -> Command {
        let head = [repeat.to_string(), argument(&self.map), self.mode.to_string(), "60".into()];
        self.with_files(head, flags)
    }

    /// Every flag but the last has a value.
    fn with_files(&self, head: impl IntoIterator<Item = String>, flags: &[&str]) -> Command {
        let mut parts = vec![shell_command(["replay".into()].into_iter().chain(head))];
        parts.extend(self.actions.iter().map(|path| shell_command([argument(path)])));
        if let Some(game) = &self.game {
            parts.push(shell_command(["--game", game]));
        }
        if let Some(level) = self.level {
            parts.push(format!("--level {level}"));
        }
        parts.extend(flags.chunks(2).map(shell_command));
        Command(parts)
    }

    /// How to see the game at `index` again, at a pace that people can follow.
    pub(super) fn show_again(&self, index: u64, schedule: &Schedule) -> Command {
        let pace = (schedule.len() / WATCHING_SECONDS).max(WATCHABLE_PACE).to_string();
        if !self.is_race() || schedule.is_empty() {
            self.command(&["--pace", &pace])
        } else if let Some(letters) = self.letters_to_repeat(schedule) {
            self.command(&["--schedule", &letters, "--pace", &pace])
        } else {
            Command(vec![format!(
                "its schedule is too long to print: run this with --record race.jsonl, then \
                 replay watch race.jsonl --index {index}"
            )])
        }
    }
}

/// `path` as an argument that is not taken for a flag.
fn argument(path: &Path) -> String {
    let name = path.to_string_lossy();
    if name.starts_with('-') { format!("./{name}") } else { name.into_owned() }
}

/// A command to paste, in the parts between which a line may end.
pub(super) struct Command(Vec<String>);

impl Command {
    /// The command with `label` before it. In a `window` that is too narrow, it goes on over several
    /// lines in a way that a shell reads as one.
    pub(super) fn after(&self, label: &str, window: Option<usize>) -> String {
        const LINE_BREAK: &str = " \\\n    ";
        let mut parts = self.0.clone();
        parts[0].insert_str(0, label);
        let line = parts.join(" ");
        match window {
            Some(width) if line.len() >= width => {
                wrap_phrases(parts, " ", width.saturating_sub(LINE_BREAK.len())).join(LINE_BREAK)
            }
            _ => line,
        }
    }
}
