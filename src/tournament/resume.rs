//! Deciding whether a run may go on from what a folder holds.

use std::path::Path;

use super::error::TournamentError;
use super::folder::{Existing, Folder};
use super::stored_run::StoredRun;
use crate::record::RECORD_FILE;
use crate::record::plan::{Gates, ResolvedPlan, differences};
use crate::support::text::InputError;

pub(crate) const IN_USE_HINT: &str = "add --resume to go on with it, or --force to replace it";
pub(crate) const DAMAGE_HINT: &str =
    "cut the file before this line, and --resume plays the rest again";

/// The run to go on from, if there is one and that is wanted.
pub(super) fn run_to_continue(
    folder: &Folder,
    resolved: &ResolvedPlan,
    existing: Existing,
    is_scenario: bool,
) -> Result<Option<StoredRun>, TournamentError> {
    match existing {
        Existing::Replace => Ok(None),
        Existing::Resume if folder.record().exists() => {
            let Some(mut run) = StoredRun::open(&folder.record())? else { return Ok(None) };
            if is_scenario {
                drop_bot_folders(&mut run.resolved, resolved);
            }
            check_resumable(&run, &folder.record(), resolved)?;
            Ok(Some(run))
        }
        _ if folder.shards().exists() && !folder.record().exists() => {
            let hint = "add its --slurm N and --resume to go on with it, or --force to replace it";
            Err(folder.in_use(&folder.shards(), hint).into())
        }
        Existing::Resume => {
            let hint = format!("there is no {RECORD_FILE} to go on from; --force starts afresh");
            folder.check_unused(resolved, &hint)?;
            Ok(None)
        }
        Existing::Refuse => {
            folder.check_unused(resolved, IN_USE_HINT)?;
            Ok(None)
        }
    }
}

/// The first release wrote a scenario's bot with the scenario's folder before each of its files.
fn drop_bot_folders(stored: &mut ResolvedPlan, wanted: &ResolvedPlan) {
    for (theirs, ours) in stored.plan.players.iter_mut().zip(&wanted.plan.players) {
        if is_under_folder(&theirs.kind, &ours.kind) == Some(true) {
            theirs.kind.clone_from(&ours.kind);
        }
    }
}

/// Whether the `stored` bot is the `typed` one, but for a folder before its files.
fn is_under_folder(stored: &str, typed: &str) -> Option<bool> {
    let (stored_protocol, stored_command) = stored.split_once(':')?;
    let (typed_protocol, typed_command) = typed.split_once(':')?;
    let stored_words = shell_words::split(stored_command).ok()?;
    let typed_words = shell_words::split(typed_command).ok()?;
    let is_same_word = |(stored, typed): (&String, &String)| {
        let is_path = stored.starts_with(['.', '/']);
        stored == typed || is_path && Path::new(stored).ends_with(typed.trim_start_matches("./"))
    };
    Some(
        stored_protocol == typed_protocol
            && stored_words.len() == typed_words.len()
            && stored_words.iter().zip(&typed_words).all(is_same_word),
    )
}

/// Refuses the record at `path`, if there is one and `wanted` cannot go on from it.
pub(super) fn check_record(path: &Path, wanted: &ResolvedPlan) -> Result<(), TournamentError> {
    match StoredRun::open(path)? {
        Some(run) => check_resumable(&run, path, wanted),
        None => Ok(()),
    }
}

/// The games of `run` must be the first of `wanted`, which may be of another length and may have
/// other gates, unless they decide where the run stops.
fn check_resumable(
    run: &StoredRun,
    path: &Path,
    wanted: &ResolvedPlan,
) -> Result<(), TournamentError> {
    let mut stored = run.resolved.clone();
    let least_games = run.least_games();
    let is_too_short = wanted.plan.games < least_games;
    if !is_too_short {
        stored.plan.games = wanted.plan.games;
    }
    stored.plan.gates = Gates { sprt: stored.plan.gates.sprt, ..wanted.plan.gates.clone() };
    let mut found = differences(&stored, wanted);
    if stored.plan.shard != wanted.plan.shard {
        let shard = |run: &ResolvedPlan| run.plan.shard.map_or("unset".into(), |it| it.to_string());
        found.push(format!("--shard is {}, not {}", shard(&stored), shard(wanted)));
    }
    if found.is_empty() {
        return Ok(());
    }
    let repeat = if is_too_short {
        format!("give --games {least_games} or more, to cover the games played")
    } else {
        "repeat its command".into()
    };
    let hint = format!("{repeat}, or use --force to start afresh");
    let error = InputError::new(format!("cannot resume a run in which {}", found.join("; ")));
    Err(error.in_file(path.display().to_string()).with_hint(hint).into())
}
