//! `replay perft POSITION DEPTH`

use std::convert::Infallible;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::files::MAPS;
use super::options::{Jobs, MapFlags};
use super::{Status, files};
use crate::game::AnyState;
use crate::games::Registry;
use crate::support::limits::PERFT_DEPTH;
use crate::support::parallel;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source};

/// Count the legal sequences of DEPTH plies from a position, in a game with turns
///
/// Example: replay perft kiwipete.fen 4 --divide
#[derive(clap::Args)]
pub(super) struct Args {
    /// A file, a game's name for its standard start, or with --game a position such as a FEN
    position: PathBuf,
    /// How many plies to look ahead
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(PERFT_DEPTH)), allow_negative_numbers = true)]
    depth: u32,
    /// Print the count under each first move too
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    map_flags: MapFlags,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let (typed, flagged) = (args.position.to_string_lossy(), args.map_flags.game.as_deref());
    let is_file = MAPS.on_disk(&args.position).is_some_and(|path| !path.is_dir());
    let is_spelt_out = !is_file && typed.contains(' ') && args.position.extension().is_none();
    let (game, position) = match (registry.game(&typed), flagged) {
        (Ok(game), _) if !is_file => (game, None),
        (_, Some(name)) if is_spelt_out => {
            (registry.game(name)?, Some(Source::new("POSITION", typed)))
        }
        (_, None) if is_spelt_out => {
            return Err(MAPS
                .missing(&args.position)
                .with_hint("to give the position itself, add --game")
                .into());
        }
        _ => (registry.for_file(&args.position, flagged)?, Some(files::map(&args.position)?)),
    };
    if !game.facts().has_turns() {
        let title = game.facts().title;
        let error = InputError::new(format!("perft needs a game with turns, and {title} has none"));
        return Err(error
            .with_hint("the file's extension tells its game, and --game overrides it")
            .into());
    }
    let start = match &position {
        Some(position) => game.read_start(position, args.map_flags.level)?,
        None => game.standard(&Settings::new())?,
    };
    io::stdout().write_all(report(&*start, &args)?.as_bytes())?;
    Ok(Status::Done)
}

fn report(start: &dyn AnyState, args: &Args) -> io::Result<String> {
    let Some(rest) = args.depth.checked_sub(1) else { return Ok(format!("{}\n", start.perft(0))) };
    let (moves, games): (Vec<_>, Vec<_>) = successors(start).unzip();
    let counts = count(&games, rest, args.jobs.or_cores())?;
    let line = |(first, count)| format!("{first} {count}\n");
    let mut lines: Vec<String> =
        moves.into_iter().zip(&counts).filter(|_| args.divide).map(line).collect();
    lines.sort();
    Ok(format!("{}{}\n", lines.concat(), counts.iter().sum::<u64>()))
}

fn successors(state: &dyn AnyState) -> impl Iterator<Item = (String, Box<dyn AnyState>)> + Send {
    state.rules().listed_moves().into_iter().map(|text| {
        let mut next = state.clone_box();
        next.history_mut().play_on(&text).expect("a listed move is legal");
        (text, next)
    })
}

/// The count from each of `games`. Work is handed out a ply further down, where there are enough
/// pieces of it to keep every core busy to the end.
fn count(games: &[Box<dyn AnyState>], depth: u32, jobs: NonZeroUsize) -> io::Result<Vec<u64>> {
    if depth < 2 {
        return Ok(games.iter().map(|game| game.perft(depth)).collect());
    }
    let mut counts = vec![0; games.len()];
    let pieces = games
        .iter()
        .enumerate()
        .flat_map(|(place, game)| successors(&**game).map(move |(_, next)| (place, next)));
    let work =
        |(): &mut (), (place, game): (usize, Box<dyn AnyState>)| (place, game.perft(depth - 1));
    let add = |(place, count): (usize, u64)| {
        counts[place] += count;
        ControlFlow::<Infallible>::Continue(())
    };
    let ControlFlow::Continue(()) = parallel::ordered(jobs, pieces, || (), work, add)?;
    Ok(counts)
}
