//! `replay check-frames FILE MAP MODE ACTIONS...`

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::{MapFlags, MaxStates};
use super::race_files::RaceFiles;
use super::{Status, status};
use crate::games::Registry;
use crate::races::report::frame_verdict;
use crate::replay::{Mode, ReplayOptions};
use crate::report::Format;
use crate::support::text::Source;

const LIMIT_HINT: &str = "legal frames are found sooner if few steps lie between them, \
    so draw them more often or use shorter action files";

/// Check that the frames which a program printed can come from a race
///
/// Example: replay check-frames frames.txt map02.map FREE_RACE a0.txt a1.txt
#[derive(clap::Args)]
pub(super) struct Args {
    /// The frames, as the course's Sokoban program prints them or as replay prints them into a pipe
    file: PathBuf,
    /// The map or position to start from. Its extension tells the game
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

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    check(args, registry).or_else(status::of_unfinished_check)
}

fn check(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let mode: Mode = args.mode.parse()?;
    let game = registry.for_file(&args.map, args.map_flags.game.as_deref())?;
    let options = ReplayOptions { level: args.map_flags.level, mode, seed: None, schedule: None };
    let race = RaceFiles::read(&args.map, &args.actions)?.load(&*game, &options)?;
    let printed = Source::read(&args.file)?;
    let checked = race.replay().check_frames(&printed, args.max_states.max_states);
    let verdict = checked.map_err(|error| anyhow::anyhow!("{error}\nhint: {LIMIT_HINT}"))?;
    io::stdout().write_all(&frame_verdict::spelt(&verdict, printed.name(), args.format)?)?;
    Ok(Status::of_check(verdict.finding.is_ok()))
}
