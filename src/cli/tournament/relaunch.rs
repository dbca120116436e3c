//! Commands that run the same tournament again: on a cluster's node, or after an interruption.

use std::io;
use std::path::Path;

use crate::cli::arguments;
use crate::erased::AnyGame;
use crate::report::cells::shell_command;
use crate::tournament::TournamentSpec;
use crate::tournament::options::{Arity, OPTIONS, Topic};

/// This program with every argument that makes the plan, a drawn seed included.
pub(super) fn shard_command(
    game: &dyn AnyGame,
    map: Option<&Path>,
    spec: &TournamentSpec,
) -> io::Result<Vec<String>> {
    let program = arguments::program()?.display().to_string();
    let mut words = vec![program, "tournament".into(), game.name().into()];
    words.extend(spec.players.iter().cloned());
    words.extend(map.map(|map| format!("--map={}", map.display())));
    // Each task has a folder and a shard of its own.
    let is_shared = |topic| !matches!(topic, Topic::Output | Topic::LongRuns);
    for option in OPTIONS.iter().filter(|option| is_shared(option.help.topic)) {
        words.extend((option.values)(&spec.options).iter().map(|value| match option.arity {
            Arity::Switch => format!("--{}", option.name),
            Arity::SwitchOrOne | Arity::One | Arity::Many => format!("--{}={value}", option.name),
        }));
    }
    Ok(words)
}

/// This process's command line, with `--resume` and without `--force`.
pub(super) fn resuming_command() -> String {
    let words: Vec<String> =
        arguments::words().iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let (own, sbatch) =
        words.split_at(words.iter().position(|word| word == "--").unwrap_or(words.len()));
    let own = own.iter().map(String::as_str).filter(|word| !["--force", "--resume"].contains(word));
    shell_command(own.chain(["--resume"]).chain(sbatch.iter().map(String::as_str)))
}
