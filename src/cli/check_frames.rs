//! `replay check-frames FILE MAP MODE ACTIONS...`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::{MapFlags, MaxStates};
use super::{Status, files, status};
use crate::games::Registry;
use crate::races::report::frame_verdict;
use crate::replay::{Mode, ReplayOptions};
use crate::report::Format;
use crate::support::text::Source;

/// Say whether the frames that a program printed can come from a race
///
/// Example: replay check-frames frames.txt map02.map FREE_RACE a0.txt a1.txt
#[derive(clap::Args)]
pub(super) struct Args {
    /// What the course's Sokoban program printed, or our own frames from a pipe
    file: PathBuf,
    /// The start; its extension tells the game
    map: PathBuf,
    /// ROUND_ROBIN or FREE_RACE
    mode: String,
    /// 1 to 26 action files
    #[arg(required = true)]
    actions: Vec<PathBuf>,
    #[command(flatten)]
    max_states: MaxStates,
    #[command(flatten)]
    map_flags: MapFlags,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    check(args, registry).or_else(status::of_unfinished_check)
}

fn check(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let MapFlags { game, level } = args.map_flags;
    let mode: Mode = args.mode.parse()?;
    let rules = registry.for_file(&args.map, game.as_deref())?;
    let options = ReplayOptions { level, mode, seed: None, schedule: None };
    let race = files::map_and_actions(&args.map, &args.actions)?.load(&*rules, &options)?;
    let printed = Source::read(&args.file)?;
    let verdict =
        race.replay().check_frames(&printed, args.max_states.max_states).map_err(|error| {
            anyhow::anyhow!(
                "{error}\nhint: legal frames are found sooner if few steps lie between them, \
             so draw them more often or use shorter action files"
            )
        })?;
    io::stdout().write_all(&frame_verdict::spelt(&verdict, printed.name(), args.format)?)?;
    Ok(Status::of_check(verdict.finding.is_ok()))
}
