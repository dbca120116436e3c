//! `replay check-game rules:COMMAND`

use std::io::{self, Write};
use std::path::PathBuf;

use super::{Status, status};
use crate::bots::Assignment;
use crate::games::outside::GameCheck;

/// Check that a referee keeps to the contract, and gives the same answers every time
///
/// Example: replay check-game 'rules:python3 connect_four.py'
#[derive(clap::Args)]
pub(super) struct Args {
    /// rules:COMMAND
    game: String,
    /// How many random games are played
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    games: u64,
    /// What their seeds and their moves follow from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Their seats [default: each number that the referee allows, in turn]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// A setting of the game, or max-plies or referee-timeout
    #[arg(long, value_name = "KEY=V")]
    set: Vec<Assignment>,
    /// The file whose text the referee gets as its map
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut check = GameCheck::new(&args.game).games(args.games).seed(args.seed);
    if let Some(seats) = args.seats {
        check = check.seats(seats);
    }
    if let Some(map) = &args.map {
        check = check.map_file(map);
    }
    for Assignment { key, value } in &args.set {
        check = check.set(key, value);
    }
    let report = check.run()?;
    match write!(io::stdout(), "{report}") {
        Ok(()) => Ok(Status::of_check(report.breach().is_none())),
        Err(error) => status::of_unfinished_check(error.into()),
    }
}
