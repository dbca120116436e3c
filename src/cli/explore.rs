//! `replay explore MAP ACTIONS...`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::options::{MapFlags, MaxStates};
use super::{Status, files, status};
use crate::game::Outcome;
use crate::games::Registry;
use crate::races::ExploreError;
use crate::races::report::{Invocation, exploration, limit_hint};
use crate::replay::{Mode, ReplayOptions};
use crate::report::Format;
use crate::support::text::plural;
use crate::terminal::{Stream, notice};

/// List every way that a FREE_RACE can end, with its exact probability
///
/// Example: replay explore corridor.map corridor-a.txt corridor-b.txt
#[derive(clap::Args)]
pub(super) struct Args {
    /// The start; its extension tells the game
    map: PathBuf,
    /// 1 to 26 action files
    #[arg(required = true)]
    actions: Vec<PathBuf>,
    /// Give the odds from this beginning, such as AAB...
    #[arg(long, value_name = "LETTERS|@FILE")]
    schedule: Option<String>,
    /// Keep a game of each ending in a file that `verify` and `watch` read
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    max_states: MaxStates,
    #[command(flatten)]
    map_flags: MapFlags,
    /// Exit with status 1 unless every schedule ends so
    #[arg(long, value_name = "OUTCOME")]
    expect: Option<Outcome>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let is_check = args.expect.is_some();
    let result = explore(args, registry);
    if is_check { result.or_else(status::of_unfinished_check) } else { result }
}

fn explore(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let Args { map, actions, schedule, record, map_flags, expect, format, .. } = args;
    let MapFlags { game, level } = map_flags;
    let mode = Mode::FreeRace;
    let rules = registry.for_file(&map, game.as_deref())?;
    let files = files::map_and_actions(&map, &actions)?;
    if let Some(record) = &record {
        files::claim_record(record, &map, &actions, schedule.as_deref())?;
    }
    let schedule = files::schedule(schedule.as_deref())?;
    let options = ReplayOptions { level, mode, seed: None, schedule };
    let race = files.load(&*rules, &options)?.with_record(record);
    let replay = race.replay();
    let invocation = Invocation { map, actions, game, level, mode };
    let endings = race.explore(args.max_states.max_states).map_err(|error| match error {
        ExploreError::TooManyStates(error) => {
            anyhow::anyhow!("{error}{}", limit_hint(&error, replay, &invocation))
        }
        ExploreError::Io(error) => error.into(),
    })?;
    let out = &mut BufWriter::new(io::stdout());
    match format {
        Format::Text => {
            exploration::write_text(&endings, replay, &invocation, Stream::Stdout.width(), out)
        }
        Format::Csv => exploration::write_csv(&endings, out),
        Format::Json => exploration::write_json(&endings, out),
    }?;
    out.flush()?;
    let Some(expected) = expect else { return Ok(Status::Done) };
    let others =
        endings.iter().filter(|ending| ending.witness.ending().outcome() != expected).count();
    if others > 0 {
        notice(format_args!(
            "failed: {others} of {} did not end {expected}",
            plural(endings.len(), "way")
        ));
    }
    Ok(Status::of_check(others == 0))
}
