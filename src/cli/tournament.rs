//! `replay tournament [GAME] [PLAYER]...`

mod args;
pub(super) mod conclusion;
pub(super) mod option_flags;
mod relaunch;

use std::path::Path;
use std::slice;
use std::sync::Arc;

pub(super) use args::Args;
use conclusion::failure;

use super::{Status, files, interrupt};
use crate::bots::bot_files;
use crate::cli::progress::ProgressDisplay;
use crate::erased::AnyGame;
use crate::games::Registry;
use crate::support::cancel::CancelToken;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{InputError, STANDARD_INPUT, did_you_mean, list};
use crate::support::write_guard::WriteGuard;
use crate::terminal::notice;
use crate::tournament::folder::claim_folder;
use crate::tournament::prepared::PreparedTournament;
use crate::tournament::slurm::Submission;

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let (game, players) = game_and_players(&args, registry)?;
    if args.slurm.is_some() && args.map.as_deref() == Some(Path::new(STANDARD_INPUT)) {
        return Err(InputError::new(
            "--slurm needs a --map that every task can read, not standard input",
        )
        .into());
    }
    let mut spec = args.options.0.clone();
    spec.players = players.to_vec();
    spec.map = args.map.as_deref().map(files::starts).transpose()?;
    (spec.out, spec.jobs) = (args.out.clone(), args.jobs.jobs);
    let games = (players.len() == args.words.len()).then(|| registry.names());
    let prepared =
        PreparedTournament::new(&spec, game.clone(), &ProgressDisplay::new(CancelToken::new()))
            .map_err(|error| {
                with_player_hint(error, &*game, players, &games.unwrap_or_default())
            })?;
    let mut guard = WriteGuard::reading(args.map.iter().filter_map(|map| files::MAPS.on_disk(map)));
    guard.add_inputs(players.iter().flat_map(|player| bot_files(player, Path::new(""))));
    args.out
        .iter()
        .try_for_each(|out| claim_folder(&mut guard, "--out", out, slice::from_ref(&game)))?;
    args.output_flags.claim(&mut guard)?;
    let progress = ProgressDisplay::new(interrupt::defer());
    let results = match (args.slurm, &spec.output()) {
        (Some(shards), Some(out)) => {
            let command = relaunch::shard_command(&*game, args.map.as_deref(), &prepared.spec)?;
            let submission = Submission {
                shards,
                command,
                sbatch_arguments: args.sbatch,
                leaves_job_running: interrupt::was_hangup,
            };
            prepared.run_on_slurm(out, &submission, &progress)
        }
        _ => prepared.run(&progress).map(Some),
    };
    drop(progress);
    let status = match results.map_err(failure)? {
        Some(results) => args.output_flags.conclude(&results, args.out.as_deref())?,
        None => Status::Interrupted,
    };
    if status == Status::Interrupted {
        notice(match &spec.out {
            Some(_) => {
                format!("interrupted; to go on:\n  {}", relaunch::resuming_command(&spec.secrets()))
            }
            None => "interrupted; with --out DIR, a run can be resumed".into(),
        });
    }
    Ok(status)
}

/// The first word names the game, or else `--game` does, or else the map's extension.
fn game_and_players<'a>(
    args: &'a Args,
    registry: &Registry,
) -> Result<(Arc<dyn AnyGame>, &'a [String]), InputError> {
    let named = args.words.first().and_then(|word| registry.game(word).ok());
    let flagged = args.game.as_deref().map(|name| registry.game(name)).transpose()?;
    let game = match (named.clone(), flagged, &args.map) {
        (Some(one), Some(other), _) if one.name() != other.name() => {
            let cause = format!("the game is named as both {} and {}", one.name(), other.name());
            return Err(InputError::new(cause));
        }
        (Some(game), ..) | (_, Some(game), _) => game,
        (None, None, Some(map)) => registry.for_file(map, None)?,
        (None, None, None) => registry.for_tournament()?,
    };
    Ok((game, &args.words[usize::from(named.is_some())..]))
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
