//! `replay REPEAT MAP MODE FPS ACTIONS...`

mod positionals;
mod printer;

use std::path::{Path, PathBuf};

use positionals::{Positionals, Words};
use printer::Printer;

use super::options::{Jobs, MapFlags, Seed};
use super::{Status, files, status};
use crate::game::Outcome;
use crate::games::Registry;
use crate::races::report::Invocation;
use crate::replay::{BatchSize, ReplayOptions, Speed};
use crate::report::Format;
use crate::support::text::{InputError, plural};
use crate::terminal::{Stream, Tiles, notice};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    words: Words,
    /// Play inline, without threads or frames; a race follows the seed, 0 by default
    #[arg(long)]
    headless: bool,
    /// Let a race follow this seed and the game's index, live or headless alike
    #[arg(long, value_name = "N|random")]
    seed: Option<Seed>,
    /// Follow this order: one letter a step, A for the first file; with `...` at its end it is
    /// only a beginning
    #[arg(long, value_name = "LETTERS|@FILE")]
    schedule: Option<String>,
    /// At most N actions a second for each file, for watching
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pace: Option<Speed>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    map_flags: MapFlags,
    /// Exit with status 1 unless every game ends so: won, lost, white, black, draw or unfinished
    #[arg(long, value_name = "OUTCOME")]
    expect: Option<Outcome>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Keep the games in a file that `verify` and `watch` read
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let is_check = args.expect.is_some();
    let result = replay(args, registry);
    if is_check { result.or_else(status::of_unfinished_check) } else { result }
}

fn replay(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let Positionals { repeat, map, mode, fps, actions } = args.words.parse()?;
    let live = Speed::live(args.pace, fps)?.filter(|_| !args.headless);
    if live.is_none() && args.pace.is_some() {
        notice("note: --pace has no effect on a headless replay");
    }
    let game = registry.for_file(&map, args.map_flags.game.as_deref())?;
    let misplaced_map = actions.iter().find(|name| registry.claiming(name).is_some());
    let misplaced_map = misplaced_map.filter(|_| registry.claiming(&map).is_none()).cloned();
    let files = files::map_and_actions(&map, &actions)
        .map_err(|error| with_order_hint(error, misplaced_map.as_deref()))?;
    if let Some(record) = &args.record {
        files::claim_record(record, &map, &actions, args.schedule.as_deref())?;
    }
    let options = ReplayOptions {
        level: args.map_flags.level,
        mode,
        schedule: files::schedule(args.schedule.as_deref())?,
        seed: args.seed.map(Seed::resolve),
    };

    let loaded = files.load(&*game, &options);
    let race = loaded.map_err(|error| with_order_hint(error, misplaced_map.as_deref()))?;
    let race = race.with_record(args.record);
    let tiles = |stream| Tiles::new(stream, &race.replay().start().grid(), actions.len(), repeat);
    let printer = Printer {
        format: args.format,
        expect: args.expect,
        has_record: race.has_record(),
        tiles: live.and(tiles_stream(args.format)).map(tiles),
        invocation: Invocation {
            map,
            actions,
            game: args.map_flags.game,
            level: args.map_flags.level,
            mode: race.mode(),
        },
    };
    let size = BatchSize { repeat, jobs: args.jobs.jobs, live };
    let unexpected = printer.run(&race, size).map_err(status::replay_failure)?;
    if let Some(expected) = args.expect.filter(|_| unexpected > 0) {
        let games = plural(repeat, "game");
        notice(format_args!("failed: {unexpected} of {games} did not end {expected}"));
    }
    Ok(Status::of_check(unexpected == 0))
}

fn with_order_hint(error: InputError, misplaced_map: Option<&Path>) -> InputError {
    match misplaced_map.map(Path::display) {
        Some(map) => error.with_hint(format!("is `{map}` the map? It comes before MODE and FPS")),
        None => error,
    }
}

/// The terminal on which live games are tiled, if there is one to use.
fn tiles_stream(format: Format) -> Option<Stream> {
    let stream = if format == Format::Text { Stream::Stdout } else { Stream::Stderr };
    stream.can_redraw().then_some(stream)
}
