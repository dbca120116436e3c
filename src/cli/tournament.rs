//! `replay tournament [GAME] [PLAYER]...`

mod args;
pub(super) mod conclusion;
pub(super) mod option_flags;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

pub(super) use args::Args;
use conclusion::failure;

use super::{Status, arguments, files, interrupt};
use crate::bots::{Secrets, bot_files};
use crate::cli::progress::ProgressDisplay;
use crate::erased::AnyGame;
use crate::game::is_outside_game;
use crate::games::Registry;
use crate::report::cells::shell_command;
use crate::support::cancel::CancelToken;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{InputError, STANDARD_INPUT, did_you_mean, list};
use crate::support::write_guard::WriteGuard;
use crate::terminal::notice;
use crate::tournament::folder::claim_folder;
use crate::tournament::prepared::PreparedTournament;
use crate::tournament::{SlurmJob, TournamentSpec};

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let (game, players) =
        game_and_players(&args.words, args.game.as_deref(), args.map.as_deref(), registry)?;
    let spec = spec(&args, players)?;
    let notes = ProgressDisplay::new(CancelToken::new());
    let prepared = PreparedTournament::new(&spec, game.clone(), &notes).map_err(|error| {
        let is_game_named = players.len() < args.words.len();
        let games = if is_game_named { Vec::new() } else { registry.names() };
        with_player_hint(error, &*game, players, &games)
    })?;
    claim_outputs(&args, &game, players)?;
    let progress = ProgressDisplay::new(interrupt::defer());
    let results = match args.slurm {
        Some(shards) => {
            let mut job = SlurmJob::new(shards, arguments::program()?);
            job.sbatch_arguments.clone_from(&args.sbatch);
            job.leaves_job_running = interrupt::was_hangup;
            prepared.run_on_slurm(&job, &progress)
        }
        None => prepared.run(&progress).map(Some),
    };
    drop(progress);
    let status = match results.map_err(failure)? {
        Some(results) => args.output_flags.conclude(&results, args.out.as_deref())?,
        None => Status::Interrupted,
    };
    if status == Status::Interrupted {
        tell_how_to_resume(&spec);
    }
    Ok(status)
}

fn spec(args: &Args, players: &[String]) -> Result<TournamentSpec, InputError> {
    if args.slurm.is_some() && args.map.as_deref() == Some(Path::new(STANDARD_INPUT)) {
        return Err(InputError::new(
            "--slurm needs a --map that every task can read, not standard input",
        ));
    }
    let mut spec = args.options.0.clone();
    spec.players = players.to_vec();
    spec.map = args.map.as_deref().map(files::starts).transpose()?;
    spec.out.clone_from(&args.out);
    spec.jobs = args.jobs.jobs;
    Ok(spec)
}

/// Refuses outputs that would overwrite an input, or one another.
fn claim_outputs(args: &Args, game: &Arc<dyn AnyGame>, players: &[String]) -> anyhow::Result<()> {
    let mut guard = WriteGuard::reading(args.map.as_ref().and_then(|map| files::MAPS.on_disk(map)));
    guard.add_inputs(players.iter().flat_map(|player| bot_files(player, Path::new(""))));
    guard.add_inputs(game.program_files());
    guard.add_inputs(args.options.0.options.entries.iter().map(PathBuf::from));
    if let Some(out) = &args.out {
        claim_folder(&mut guard, "--out", out, slice::from_ref(game))?;
    }
    args.output_flags.claim(&mut guard)
}

pub(super) fn tell_how_to_resume(spec: &TournamentSpec) {
    notice(match &spec.out {
        Some(_) => format!("interrupted; to go on:\n  {}", resuming_command(&spec.secrets())),
        None => "interrupted; with --out DIR, a run can be resumed".into(),
    });
}

/// This process's command line, with `--resume` and without `--force`. It may end up in a log, so
/// its `secrets` are masked.
fn resuming_command(secrets: &Secrets) -> String {
    let masked = |word: &OsString| secrets.mask(&word.to_string_lossy()).into_owned();
    let mut words: Vec<String> = arguments::words().iter().map(masked).collect();
    let own_end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    let for_sbatch = words.split_off(own_end);
    words.retain(|word| word != "--force" && word != "--resume");
    words.push("--resume".into());
    words.extend(for_sbatch);
    shell_command(words.iter().map(String::as_str))
}

/// The first word names the game, or else `--game` does, or else the map's extension.
pub(super) fn game_and_players<'a>(
    words: &'a [String],
    flagged: Option<&str>,
    map: Option<&Path>,
    registry: &Registry,
) -> Result<(Arc<dyn AnyGame>, &'a [String]), InputError> {
    let is_game = |word: &&String| is_outside_game(word) || registry.game(word).is_ok();
    let named = words.first().filter(is_game).map(|word| registry.open(word)).transpose()?;
    let flagged = flagged.map(|word| registry.open(word)).transpose()?;
    let game = match (named.clone(), flagged, map) {
        (Some(one), Some(other), _) if one.facts().word() != other.facts().word() => {
            let cause = format!("the game is named as both {} and {}", one.name(), other.name());
            return Err(InputError::new(cause));
        }
        (Some(game), ..) | (_, Some(game), _) => game,
        (None, None, Some(map)) => registry.for_file(map, None)?,
        (None, None, None) => registry.for_tournament()?,
    };
    Ok((game, &words[usize::from(named.is_some())..]))
}

/// Explains a word that is no player. `games` are the games' names, if the first word is none of
/// them and was taken for a player.
fn with_player_hint(
    error: InputError,
    game: &dyn AnyGame,
    players: &[String],
    games: &[&str],
) -> InputError {
    let kinds = game.player_names();
    let is_player =
        |word: &str| word.contains([':', '=']) || kinds.iter().any(|kind| same_name(kind, word));
    let Some(unknown) = players.iter().find(|word| !is_player(word)) else { return error };
    if Path::new(unknown).is_file() {
        return error
            .with_hint(format!("a map is `--map {unknown}`, and a bot is `cmd:{unknown}`"));
    }
    match did_you_mean(unknown, kinds.iter().chain(games).copied()) {
        Some(name) if !games.contains(&name) => error,
        Some(game) if same_name(game, unknown) => error.with_hint("the game goes first"),
        Some(game) => InputError::new(format!("unknown game `{unknown}`"))
            .with_hint(format!("did you mean `{game}`?")),
        None if !games.is_empty() && *unknown == players[0] => unknown_name("game", unknown, games)
            .with_hint(format!(
                "there is no such game, and the players of {} are {}",
                game.name(),
                list(&kinds, "and")
            )),
        None => error,
    }
}
