//! `replay check-bot GAME PLAYER`

use std::io::{self, Write};
use std::path::PathBuf;

use super::progress::ProgressDisplay;
use super::tournament::conclusion::failure;
use super::{Status, files, interrupt, status};
use crate::bots::PlayerSetting;
use crate::games::Registry;
use crate::report::Format;
use crate::support::text::InputError;
use crate::tournament::{BotCheck, Observer};

/// Check that a bot keeps to the protocol and its limit, and plays the same way every time
///
/// Examples:
///   replay check-bot chess uci:./engine --with nodes=5000
///   replay check-bot ysyl 'cmd:python3 bot.py' --against results/main --as mine
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub(super) struct Args {
    /// The game's name, or rules:COMMAND
    game: String,
    /// uci:COMMAND, cmd:COMMAND or a built-in player
    player: String,
    /// A setting of the player
    #[arg(long, value_name = "KEY=V", visible_alias = "each")]
    with: Vec<PlayerSetting>,
    /// How many games it plays against `random`
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1_000), conflicts_with = "against")]
    games: u64,
    /// What their chance follows from
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "against")]
    seed: u64,
    /// Their starts: a map, a collection, a maze or an opening book
    #[arg(long, value_name = "FILE", conflicts_with = "against")]
    map: Option<PathBuf>,
    /// A setting of the game, or max-plies [default: max-plies=80]
    #[arg(long, value_name = "KEY=V", conflicts_with = "against")]
    set: Vec<String>,
    /// The seats of a game that is another program [default: its least]
    #[arg(long, value_name = "N", conflicts_with = "against")]
    seats: Option<usize>,
    /// Instead, ask it for the moves of stored games: a result folder, a record or PGN
    #[arg(long, value_name = "RECORD")]
    against: Option<PathBuf>,
    /// Whose moves those are [default: the player's own name]
    #[arg(long = "as", value_name = "NAME", requires = "against")]
    stored_name: Option<String>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let game = registry.open(&args.game)?;
    let check = args.check()?;
    let progress = ProgressDisplay::new(interrupt::defer());
    let report = match &args.against {
        Some(file) => check.run_against(&game, file, args.stored_name.as_deref(), &progress),
        None => check.run(&game, &progress),
    };
    if report.is_err() && progress.cancel_token().is_cancelled() {
        return Ok(Status::Interrupted);
    }
    drop(progress);
    let report = report.map_err(failure)?;
    match io::stdout().write_all(report.text(args.format).as_bytes()) {
        Ok(()) => Ok(report.verdict().into()),
        Err(error) => status::of_unfinished_check(error.into()),
    }
}

impl Args {
    fn check(&self) -> Result<BotCheck, InputError> {
        let mut check = BotCheck::new(&self.player).games(self.games).seed(self.seed);
        for PlayerSetting { player, setting } in &self.with {
            match player {
                Some(name) => check.spec = check.spec.with(name, &setting.key, &setting.value),
                None => check = check.with(&setting.key, &setting.value),
            }
        }
        for setting in &self.set {
            check.spec = check.spec.option("set", setting);
        }
        if let Some(seats) = self.seats {
            check = check.seats(seats);
        }
        check.spec.map = self.map.as_deref().map(files::starts).transpose()?;
        Ok(check)
    }
}
