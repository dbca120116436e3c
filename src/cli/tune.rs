//! `replay tune [GAME] PLAYER --params FILE`

use std::path::PathBuf;

use super::options::Jobs;
use super::progress::ProgressDisplay;
use super::tournament::conclusion::{OutputFlags, failure};
use super::tournament::option_flags::{OptionFlags, Scope};
use super::tournament::{game_and_players, tell_how_to_resume};
use super::{Status, files, interrupt};
use crate::games::Registry;
use crate::support::cancel::CancelToken;
use crate::support::text::Source;
use crate::support::write_guard::WriteGuard;
use crate::tournament::options::Declaration;
use crate::tuning::{PreparedTuning, TuningSpec, takes_option};

/// Find better numbers for a player, and check what they gain
///
/// The player meets itself with its numbers moved up and down (SPSA). Then the new values play the old
/// ones as `tuned` and `start`, and the gates judge that check.
///
/// Examples:
///   replay tune chess uci:./engine --params params.txt --map book.epd --each nodes=5000 --out tuned
///   replay tune ysyl 'cmd:python3 bot.py' --params params.txt --min-elo tuned=0
#[derive(clap::Args)]
#[command(
    verbatim_doc_comment,
    override_usage = "replay tune [GAME] PLAYER --params FILE [OPTIONS]",
    mut_arg("games", |flag| flag.help("Games of the tuning, both colours together [default: 20000]")),
    mut_arg("seed", |flag| flag.help("What all chance follows from [default: 0]")),
    mut_arg("set", |flag| flag.help("A setting, such as size, max-plies or book-plies").value_name("KEY=V")),
    mut_arg("resume", |flag| flag.help("Go on with the folder's tuning, or begin it"))
)]
pub(super) struct Args {
    /// The game, then the player, as a tournament takes them
    #[arg(value_name = "GAME|PLAYER", required = true)]
    words: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,

    /// The numbers to tune, each as a line `name, start, min, max`; fishtest's and OpenBench's files will do
    #[arg(long, value_name = "FILE", help_heading = "Plan")]
    params: PathBuf,
    /// Pairs of games that are played before the values move; no more run at once [default: 16]
    #[arg(long, value_name = "PAIRS", help_heading = "Plan")]
    batch: Option<u64>,
    /// Games of the check [default: a tenth of --games, and at least 200]
    #[arg(long, value_name = "N", help_heading = "Plan")]
    check_games: Option<u64>,
    /// Starts, one a pair, in turn: a map, an opening book or a folder of them
    #[arg(long, value_name = "FILE", help_heading = "Plan")]
    map: Option<PathBuf>,
    /// The game, as the first word also gives it
    #[arg(long, value_name = "GAME", help_heading = "Plan")]
    game: Option<String>,
    #[command(flatten)]
    options: OptionFlags<OfTuning>,

    /// Write the values, their path, the check and a report into this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output_flags: OutputFlags,
}

struct OfTuning;

impl Scope for OfTuning {
    fn includes(option: &Declaration) -> bool {
        takes_option(option.name)
    }
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let (game, players) =
        game_and_players(&args.words, args.game.as_deref(), args.map.as_deref(), registry)?;
    let spec = spec(args, players)?;
    let tuning = PreparedTuning::new(&spec, game, &ProgressDisplay::new(CancelToken::new()))?;
    let mut guard = WriteGuard::default();
    tuning.claim_outputs(&mut guard)?;
    args.output_flags.claim(&mut guard)?;
    let results = tuning.run(&ProgressDisplay::new(interrupt::defer())).map_err(failure)?;
    let status = args.output_flags.conclude_tuning(&results, args.out.as_deref())?;
    if status == Status::Interrupted {
        tell_how_to_resume(&spec.games);
    }
    Ok(status)
}

fn spec(args: &Args, players: &[String]) -> anyhow::Result<TuningSpec> {
    let mut games = args.options.0.clone();
    games.players = players.to_vec();
    games.map = args.map.as_deref().map(files::starts).transpose()?;
    games.out.clone_from(&args.out);
    games.jobs = args.jobs.jobs;
    let parameters = Source::read(&args.params)?;
    Ok(TuningSpec { games, parameters, batch: args.batch, check_games: args.check_games })
}
