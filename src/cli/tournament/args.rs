//! The flags of `replay tournament`.

use std::path::PathBuf;

use super::conclusion::OutputFlags;
use super::option_flags::{AllOptions, OptionFlags};
use crate::cli::options::Jobs;
use crate::support::limits::SHARDS;

/// Play many games between players, and give win rates, gates and reports
///
/// Examples:
///   replay tournament --games 1000 --out results/first
///   replay tournament smart random --set size=9,15 --min-win-rate smart=0.99
///   replay tournament chess new=uci:./new old=uci:./old --map book.epd --sprt 0,5
///   replay tournament sokoban smart --map levels.xsb
///   replay tournament 'rules:python3 connect_four.py' mine=cmd:./bot random --min-elo mine=0
#[derive(clap::Args)]
#[command(verbatim_doc_comment, override_usage = "replay tournament [GAME] [PLAYER]... [OPTIONS]")]
pub(in crate::cli) struct Args {
    /// The game, then the players [default: jeson-mor random smart]
    ///
    /// The game is a name, or another program as rules:COMMAND or match:COMMAND.
    /// A player is [NAME=]KIND. A kind is random, smart, one of the game's own, uci:COMMAND or
    /// cmd:COMMAND.
    #[arg(value_name = "GAME|PLAYER")]
    pub(super) words: Vec<String>,
    #[command(flatten)]
    pub(super) jobs: Jobs,

    /// Starts, one a round, in turn: a map, a collection, a maze, an opening book or a folder of them
    #[arg(long, value_name = "FILE", help_heading = "Plan")]
    pub(super) map: Option<PathBuf>,
    /// The game, as the first word also gives it
    #[arg(long, value_name = "GAME", help_heading = "Plan")]
    pub(super) game: Option<String>,
    #[command(flatten)]
    pub(super) options: OptionFlags<AllOptions>,

    /// Write the win rates, the games and the reports into this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub(super) out: Option<PathBuf>,

    #[command(flatten)]
    pub(super) output_flags: OutputFlags,

    /// Run N shards as a Slurm job array, each with --jobs CPUs, and merge them
    #[arg(long, value_name = "N", requires = "out", conflicts_with_all = ["only", "shard"], value_parser = clap::value_parser!(u64).range(1..=SHARDS), help_heading = "Long runs")]
    pub(super) slurm: Option<u64>,
    /// After `--`: more arguments for sbatch, such as --partition=long
    #[arg(
        last = true,
        value_name = "SBATCH_ARGUMENT",
        requires = "slurm",
        help_heading = "Long runs"
    )]
    pub(super) sbatch: Vec<String>,
}
