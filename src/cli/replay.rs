//! `replay REPEAT MAP MODE FPS ACTIONS...`

mod positionals;
mod printer;

use std::path::PathBuf;

use self::positionals::{Positionals, Words};
use self::printer::Printer;
use super::options::{Jobs, MapFlags, Seed};
use super::race_files::{self, RaceFiles};
use super::{Status, status};
use crate::game::Outcome;
use crate::games::Registry;
use crate::races::Race;
use crate::races::report::Invocation;
use crate::replay::{BatchSize, ReplayOptions, Speed};
use crate::report::Format;
use crate::support::text::{InputError, plural};
use crate::terminal::{Stream, Tiles, notice};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    words: Words,
    /// Play without live threads and draw no frames. A race then follows --seed, which is 0 by
    /// default
    #[arg(long)]
    headless: bool,
    /// Draw the order of each race's steps from this seed, so that the run repeats, live or headless
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    /// Take the steps in this order. Each letter is a step, and A is the first file. If it ends in
    /// `...`, it fixes only the first steps
    #[arg(long, value_name = "LETTERS|@FILE")]
    schedule: Option<String>,
    /// Slow each file down to N actions a second, so that you can watch
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pace: Option<Speed>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    map_flags: MapFlags,
    /// Exit with status 1 unless every game has this outcome: won, lost, white, black, draw or
    /// unfinished
    #[arg(long, value_name = "OUTCOME")]
    expect: Option<Outcome>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Keep the games in a record, which `watch` and `verify` read
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let result = replay(args, registry);
    if args.expect.is_some() { result.or_else(status::of_unfinished_check) } else { result }
}

fn replay(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let given = args.words.parse()?;
    let live = if args.headless { None } else { Speed::live(args.pace, given.fps)? };
    if live.is_none() && args.pace.is_some() {
        notice("note: --pace has no effect on a headless replay");
    }
    let race = args.race(&given, registry)?;
    let size = BatchSize { repeat: given.repeat, jobs: args.jobs.jobs, live };
    let printer = args.printer(given, &race, size);
    let unexpected = printer.run(&race, size).map_err(status::replay_failure)?;
    if unexpected > 0
        && let Some(expected) = args.expect
    {
        let games = plural(size.repeat, "game");
        notice(format_args!("failed: {unexpected} of {games} did not end {expected}"));
    }
    Ok(Status::of_check(unexpected == 0))
}

impl Args {
    fn race(&self, given: &Positionals, registry: &Registry) -> Result<Race, InputError> {
        let Positionals { map, actions, .. } = given;
        let with_hint = |error| with_order_hint(error, given, registry);
        let game = registry.for_file(map, self.map_flags.game.as_deref())?;
        let files = RaceFiles::read(map, actions).map_err(with_hint)?;
        if let Some(record) = &self.record {
            race_files::claim_record(record, map, actions, self.schedule.as_deref())?;
        }
        let options = ReplayOptions {
            level: self.map_flags.level,
            mode: given.mode,
            schedule: race_files::schedule(self.schedule.as_deref())?,
            seed: self.seed.map(Seed::resolve),
        };
        let race = files.load(&*game, &options).map_err(with_hint)?;
        Ok(race.with_record(self.record.clone()))
    }

    fn printer(&self, given: Positionals, race: &Race, size: BatchSize) -> Printer {
        let mut tiles = None;
        if size.live.is_some()
            && let Some(stream) = tiles_stream(self.format)
        {
            let grid = race.replay().start().grid();
            tiles = Some(Tiles::new(stream, &grid, given.actions.len(), size.repeat));
        }
        Printer {
            format: self.format,
            expect: self.expect,
            has_record: race.has_record(),
            tiles,
            invocation: Invocation {
                map: given.map,
                actions: given.actions,
                game: self.map_flags.game.clone(),
                level: self.map_flags.level,
                mode: race.mode(),
            },
        }
    }
}

/// Points out a map that stands among the action files, while MAP is no map.
fn with_order_hint(error: InputError, given: &Positionals, registry: &Registry) -> InputError {
    let is_map = |name: &PathBuf| registry.claiming(name).is_some();
    match given.actions.iter().find(|name| is_map(name)) {
        Some(misplaced) if !is_map(&given.map) => {
            let name = misplaced.display();
            error.with_hint(format!("is `{name}` the map? It comes before MODE and FPS"))
        }
        _ => error,
    }
}

/// The terminal on which live games are tiled, if there is one to use.
fn tiles_stream(format: Format) -> Option<Stream> {
    let stream = if format == Format::Text { Stream::Stdout } else { Stream::Stderr };
    if stream.can_redraw() { Some(stream) } else { None }
}
