//! `replay explore MAP ACTIONS...`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::options::{Jobs, MapFlags, MaxStates};
use super::race_files::{self, RaceFiles};
use super::{Status, status};
use crate::game::Outcome;
use crate::games::Registry;
use crate::races::report::{Invocation, exploration, limit_hint};
use crate::races::{ExploreError, Race};
use crate::replay::{AnyRaceEnding, Mode, ReplayOptions};
use crate::report::Format;
use crate::support::text::{InputError, plural};
use crate::terminal::{Stream, notice};

/// List every way that a FREE_RACE can end, with its exact probability
///
/// Example: replay explore corridor.map corridor-a.txt corridor-b.txt
#[derive(clap::Args)]
pub(super) struct Args {
    /// The map or position to start from. Its extension tells the game
    map: PathBuf,
    /// 1 to 26 action files
    #[arg(required = true)]
    actions: Vec<PathBuf>,
    /// Count only the races that begin with these steps, such as AAB... (A is the first file)
    #[arg(long, value_name = "LETTERS|@FILE")]
    schedule: Option<String>,
    /// Keep one game of each ending in a record, which `watch` and `verify` read
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    max_states: MaxStates,
    #[command(flatten)]
    map_flags: MapFlags,
    #[command(flatten)]
    jobs: Jobs,
    /// Exit with status 1 unless every schedule has this outcome: won, lost, white, black, draw or
    /// unfinished
    #[arg(long, value_name = "OUTCOME")]
    expect: Option<Outcome>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let result = explore(args, registry);
    if args.expect.is_some() { result.or_else(status::of_unfinished_check) } else { result }
}

fn explore(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let race = args.race(registry)?;
    let endings =
        race.explore(args.max_states.max_states, args.jobs.jobs).map_err(|error| match error {
            ExploreError::TooManyStates(error) => {
                anyhow::anyhow!("{error}{}", limit_hint(&error, race.replay(), &args.invocation()))
            }
            ExploreError::Io(error) => error.into(),
        })?;
    args.print(&endings, &race)?;
    let Some(expected) = args.expect else { return Ok(Status::Done) };
    let outcomes = endings.iter().map(|ending| ending.witness.ending().outcome());
    let unexpected = outcomes.filter(|&outcome| outcome != expected).count();
    if unexpected > 0 {
        let ways = plural(endings.len(), "way");
        notice(format_args!("failed: {unexpected} of {ways} did not end {expected}"));
    }
    Ok(Status::of_check(unexpected == 0))
}

impl Args {
    fn race(&self, registry: &Registry) -> Result<Race, InputError> {
        let game = registry.for_file(&self.map, self.map_flags.game.as_deref())?;
        let files = RaceFiles::read(&self.map, &self.actions)?;
        if let Some(record) = &self.record {
            race_files::claim_record(record, &self.map, &self.actions, self.schedule.as_deref())?;
        }
        let options = ReplayOptions {
            level: self.map_flags.level,
            mode: Mode::FreeRace,
            seed: None,
            schedule: race_files::schedule(self.schedule.as_deref())?,
        };
        Ok(files.load(&*game, &options)?.with_record(self.record.clone()))
    }

    fn invocation(&self) -> Invocation {
        Invocation {
            map: self.map.clone(),
            actions: self.actions.clone(),
            game: self.map_flags.game.clone(),
            level: self.map_flags.level,
            mode: Mode::FreeRace,
        }
    }

    fn print(&self, endings: &[AnyRaceEnding], race: &Race) -> io::Result<()> {
        let out = &mut BufWriter::new(io::stdout());
        match self.format {
            Format::Text => {
                let width = Stream::Stdout.width();
                exploration::write_text(endings, race.replay(), &self.invocation(), width, out)?;
            }
            Format::Csv => exploration::write_csv(endings, out)?,
            Format::Json => exploration::write_json(endings, out)?,
        }
        out.flush()
    }
}
