//! Deciding whether a run may go on from what a folder holds.

use std::path::Path;

use super::error::TournamentError;
use super::folder::{Existing, Folder, RECORD_FILE};
use super::stored_run::StoredRun;
use crate::record::plan::{Gates, ResolvedPlan, differences};
use crate::support::text::InputError;

pub(super) const IN_USE_HINT: &str = "add --resume to go on with it, or --force to replace it";
pub(super) const DAMAGE_HINT: &str =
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
            check_resumable(&run, &folder.record(), resolved).map(|()| Some(run))
        }
        _ if folder.shards().exists() && !folder.record().exists() => {
            let hint = "add its --slurm N and --resume to go on with it, or --force to replace it";
            Err(folder.in_use(&folder.shards(), hint).into())
        }
        Existing::Resume => {
            let hint = format!("there is no {RECORD_FILE} to go on from; --force starts afresh");
            Ok(folder.check_unused(resolved, &hint).map(|()| None)?)
        }
        Existing::Refuse => Ok(folder.check_unused(resolved, IN_USE_HINT).map(|()| None)?),
    }
}

/// The first release wrote a scenario's bot with the scenario's folder before each of its files.
fn drop_bot_folders(stored: &mut ResolvedPlan, wanted: &ResolvedPlan) {
    let words = |kind: &str| {
        let (protocol, command) = kind.split_once(':')?;
        Some((protocol.to_owned(), shell_words::split(command).ok()?))
    };
    let is_under_folder = |(theirs, ours): (&String, &String)| {
        theirs == ours
            || theirs.starts_with(['.', '/'])
                && Path::new(theirs).ends_with(ours.trim_start_matches("./"))
    };
    for (theirs, ours) in stored.plan.players.iter_mut().zip(&wanted.plan.players) {
        if let Some((stored, typed)) = words(&theirs.kind).zip(words(&ours.kind))
            && (&stored.0, stored.1.len()) == (&typed.0, typed.1.len())
            && stored.1.iter().zip(&typed.1).all(is_under_folder)
        {
            theirs.kind.clone_from(&ours.kind);
        }
    }
}

/// Refuses the record at `path`, if there is one and `wanted` cannot go on from it.
pub(super) fn check_record(path: &Path, wanted: &ResolvedPlan) -> Result<(), TournamentError> {
    StoredRun::open(path)?.map_or(Ok(()), |run| check_resumable(&run, path, wanted))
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
        let [theirs, ours] = [&stored, wanted]
            .map(|run| run.plan.shard.map_or("unset".into(), |shard| shard.to_string()));
        found.push(format!("--shard is {theirs}, not {ours}"));
    }
    if found.is_empty() {
        return Ok(());
    }
    let repeat = match is_too_short {
        true => format!("give --games {least_games} or more, to cover the games played"),
        false => "repeat its command".into(),
    };
    let hint = format!("{repeat}, or use --force to start afresh");
    let error = InputError::new(format!("cannot resume a run in which {}", found.join("; ")));
    Err(error.in_file(path.display().to_string()).with_hint(hint).into())
}
