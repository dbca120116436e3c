//! Commands that run the same tournament again: on a cluster's node, or after an interruption.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use crate::bots::{PlayerSetting, Secrets, is_variable};
use crate::cli::arguments;
use crate::erased::AnyGame;
use crate::report::cells::shell_command;
use crate::tournament::TournamentSpec;
use crate::tournament::options::{Arity, Declaration, OPTIONS};
use crate::tournament::slurm::TaskWord;

/// Each task has a folder and a shard of its own, and its script gives these.
const OPTIONS_OF_A_TASK: [&str; 3] = ["force", "resume", "shard"];

/// This program with every argument that makes the plan, a drawn seed included.
pub(super) fn shard_command(
    game: &dyn AnyGame,
    map: Option<&Path>,
    spec: &TournamentSpec,
) -> io::Result<Vec<TaskWord>> {
    let program = arguments::program()?.display().to_string();
    let mut words = vec![program, "tournament".into(), game.name().into()];
    words.extend(spec.players.iter().cloned());
    words.extend(map.map(|map| format!("--map={}", map.display())));
    let mut words: Vec<TaskWord> = words.into_iter().map(TaskWord::from).collect();
    for option in OPTIONS.iter().filter(|option| !OPTIONS_OF_A_TASK.contains(&option.name)) {
        words.extend((option.values)(&spec.options).iter().map(|value| flag(option, value)));
    }
    Ok(words)
}

fn flag(option: &Declaration, value: &str) -> TaskWord {
    let name = option.name;
    if option.arity == Arity::Switch {
        return format!("--{name}").into();
    }
    let given = value.parse::<PlayerSetting>().ok().filter(|_| ["with", "each"].contains(&name));
    let secret = given.filter(|it| is_variable(&it.setting.key)).map(|it| it.setting.value);
    let shown = secret.as_ref().and_then(|secret| value.strip_suffix(secret)).unwrap_or(value);
    TaskWord { text: format!("--{name}={shown}"), secret }
}

/// This process's command line, with `--resume` and without `--force`. It may end up in a log, so
/// its `secrets` are masked.
pub(super) fn resuming_command(secrets: &Secrets) -> String {
    let masked = |word: &OsString| secrets.mask(&word.to_string_lossy()).into_owned();
    let words: Vec<String> = arguments::words().iter().map(masked).collect();
    let (own, sbatch) =
        words.split_at(words.iter().position(|word| word == "--").unwrap_or(words.len()));
    let own = own.iter().map(String::as_str).filter(|word| !["--force", "--resume"].contains(word));
    shell_command(own.chain(["--resume"]).chain(sbatch.iter().map(String::as_str)))
}
