//! `replay merge DIR... --out DIR`

use std::path::PathBuf;

use super::options::Jobs;
use super::tournament::conclusion::{OutputFlags, failure};
use super::tournament::option_flags::{OptionFlags, Scope};
use super::{Status, interrupt};
use crate::cli::progress::ProgressDisplay;
use crate::games::Registry;
use crate::record::RECORD_FILE;
use crate::support::write_guard::WriteGuard;
use crate::terminal::notice;
use crate::tournament::folder::claim_folder;
use crate::tournament::options::{Declaration, Topic};

/// Join the shards of a tournament, and judge its gates
///
/// The files are those of an unbroken run on one machine. The gates are the shards' own, unless
/// a flag here replaces one.
///
/// Example: replay merge shards/* --out results/nightly
#[derive(clap::Args)]
pub(super) struct Args {
    /// The --out folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// Write the whole run into this folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace the run that the folder holds
    #[arg(long)]
    force: bool,
    /// Join the shards even if different builds of a bot have played them
    #[arg(long)]
    allow_rebuilt: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    gates: OptionFlags<OnlyGates>,
    #[command(flatten)]
    output_flags: OutputFlags,
}

struct OnlyGates;

impl Scope for OnlyGates {
    fn includes(option: &Declaration) -> bool {
        option.help.topic == Topic::Gates
    }
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let mut spec = args.gates.0.out(&args.out).option("force", args.force);
    spec.options.allow_rebuilt = args.allow_rebuilt;
    spec.jobs = args.jobs.jobs;
    let mut guard = WriteGuard::default();
    // The shards' game is not known yet.
    claim_folder(&mut guard, "--out", &args.out, registry.games())?;
    guard.add_inputs(args.shards.iter().flat_map(|shard| [shard.clone(), shard.join(RECORD_FILE)]));
    args.output_flags.claim(&mut guard)?;
    let progress = ProgressDisplay::new(interrupt::defer());
    let results = spec.merge(registry, &args.shards, &progress).map_err(failure)?;
    drop(progress);
    if results.is_interrupted {
        notice("interrupted; nothing was written");
        return Ok(Status::Interrupted);
    }
    args.output_flags.conclude(&results, Some(&args.out))
}
