//! `replay tournament [GAME] [PLAYER]...`

mod args;
pub(super) mod conclusion;
mod relaunch;

use std::path::Path;

pub(super) use args::Args;
use conclusion::failure;

use super::options::Seed;
use super::{Status, files, interrupt};
use crate::game::Game;
use crate::output::notice;
use crate::output::tournament::formats;
use crate::output::tournament::progress::Ticker;
use crate::player::PlayerKind;
use crate::registry::{GameId, GameList, GameTask, Registry};
use crate::settings::same_name;
use crate::text::{InputError, did_you_mean};
use crate::tournament::folder::Formats;
use crate::tournament::options::{Existing, Options, Out};
use crate::tournament::prepare::Prepared;
use crate::tournament::run::stored_seed;
use crate::tournament::slurm::Submission;

pub(super) fn run(args: Args, registry: &Registry<impl GameList>) -> anyhow::Result<Status> {
    let (game, players) = game_and_players(&args, registry)?;
    let options = options(&args, players, registry.dispatch(game, ChooseFormats))?;
    let games = (players.len() == args.words.len()).then(|| registry.names());
    let prepared = registry.dispatch(game, Prepare { options: &options, games })?;
    args.presentation.check_writable()?;
    let ticker = Ticker::new(interrupt::defer());
    let results = match (args.slurm, &options.out) {
        (Some(shards), Some(out)) => {
            let command = relaunch::shard_command(game, args.map.as_deref(), &options)?;
            let submission = Submission { shards, command, sbatch_arguments: args.sbatch };
            prepared.run_on_slurm(&options, out, &submission, &ticker)
        }
        _ => prepared.run(&options, &ticker).map(Some),
    };
    drop(ticker);
    let status = match results.map_err(failure)? {
        Some(results) => args.presentation.conclude(&results, args.out.as_deref())?,
        None => Status::Interrupted,
    };
    if status == Status::Interrupted {
        notice(match options.out {
            Some(_) => format!("interrupted; to go on:\n  {}", relaunch::resuming_command()),
            None => "interrupted; with --out DIR, a run can be resumed".into(),
        });
    }
    Ok(status)
}

/// The first word names the game, or else `--game` does, or else the map's extension.
fn game_and_players<'a>(
    args: &'a Args,
    registry: &Registry<impl GameList>,
) -> Result<(GameId, &'a [String]), InputError> {
    let named = args.words.first().and_then(|word| registry.find(word).ok());
    let flagged = args.game.as_deref().map(|name| registry.find(name)).transpose()?;
    let game = match (named, flagged, &args.map) {
        (Some(one), Some(other), _) if one != other => {
            let cause = format!("the game is named as both {} and {}", one.name(), other.name());
            return Err(InputError::new(cause));
        }
        (Some(game), ..) | (_, Some(game), _) => game,
        (None, None, Some(map)) => registry.for_file(map, None)?,
        (None, None, None) => registry.for_tournament()?,
    };
    Ok((game, &args.words[usize::from(named.is_some())..]))
}

fn options(
    args: &Args,
    players: &[String],
    formats: &'static Formats,
) -> Result<Options, InputError> {
    let existing = match (args.resume, args.force) {
        (true, _) => Existing::Resume,
        (_, true) => Existing::Replace,
        _ => Existing::Refuse,
    };
    Ok(Options {
        players: players.to_vec(),
        games: args.games,
        set: args.set.clone(),
        map: args.map.as_deref().map(files::map).transpose()?,
        seed: seed(args)?,
        no_swap: args.no_swap,
        gauntlet: args.gauntlet,
        each: args.each.clone(),
        with: args.with.clone(),
        threads: args.threads,
        only: args.only,
        shard: args.shard,
        gates: args.gates.gates(),
        jobs: args.jobs.jobs,
        out: args.out.clone().map(|folder| Out { folder, existing, formats }),
    })
}

/// A seed that was drawn for a run stays its seed, so that one command serves every retry.
fn seed(args: &Args) -> Result<u64, InputError> {
    if args.seed != Seed::Random {
        return Ok(args.seed.resolve());
    }
    if args.shard.is_some_and(|shard| shard.count > 1) {
        let error = InputError::new("with --seed random, each shard would play another plan");
        return Err(error.with_hint("give every shard the same number"));
    }
    let stored = args.out.as_deref().filter(|_| args.resume).and_then(stored_seed);
    stored.inspect(|seed| notice(format_args!("note: the run has --seed {seed}")));
    Ok(stored.unwrap_or_else(|| args.seed.resolve()))
}

struct ChooseFormats;

impl GameTask for ChooseFormats {
    type Output = &'static Formats;

    fn run<G: Game>(self, _: Vec<PlayerKind<G>>) -> Self::Output {
        formats::<G>()
    }
}

struct Prepare<'a> {
    options: &'a Options,
    /// The games' names, if the first word is none of them and is taken for a player.
    games: Option<Vec<&'static str>>,
}

impl GameTask for Prepare<'_> {
    type Output = Result<Prepared, InputError>;

    fn run<G: Game>(self, kinds: Vec<PlayerKind<G>>) -> Self::Output {
        Prepared::new(self.options, &kinds).map_err(|error| {
            let is_player = |word: &str| {
                word.contains([':', '=']) || kinds.iter().any(|kind| same_name(kind.name(), word))
            };
            let Some(stranger) = self.options.players.iter().find(|word| !is_player(word)) else {
                return error;
            };
            if Path::new(stranger).is_file() {
                let hint = format!("a map is `--map {stranger}`, and a bot is `cmd:{stranger}`");
                return error.with_hint(hint);
            }
            let games = self.games.as_deref().unwrap_or_default();
            let names = kinds.iter().map(PlayerKind::name).chain(games.iter().copied());
            match did_you_mean(stranger, names).filter(|name| games.contains(name)) {
                Some(game) if same_name(game, stranger) => error.with_hint("the game goes first"),
                Some(game) => InputError::new(format!("unknown game `{stranger}`"))
                    .with_hint(format!("did you mean `{game}`?")),
                None => error,
            }
        })
    }
}
