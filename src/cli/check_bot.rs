//! `replay check-bot GAME PLAYER`

use std::io::{self, Write};
use std::path::PathBuf;

use super::progress::ProgressDisplay;
use super::tournament::conclusion::failure;
use super::{Status, files, interrupt, status};
use crate::bots::{PlayerSetting, PlayerSpec};
use crate::games::Registry;
use crate::matches::MatchLimits;
use crate::report::Format;
use crate::report::cells::text_cell;
use crate::support::settings::same_name;
use crate::support::text::json_line;
use crate::tournament::bot_check::{CheckRow, check_against};
use crate::tournament::prepared::PreparedTournament;
use crate::tournament::{Observer, TournamentError, TournamentSpec};

/// Games are cut off here, unless `--set max-plies` is given, so that a check takes seconds.
const MAX_PLIES: u32 = 80;

/// Check that a bot keeps to the protocol and its limit, and plays the same way every time
///
/// Examples:
///   replay check-bot chess uci:./engine --with nodes=5000
///   replay check-bot ysyl 'cmd:python3 bot.py' --against results/main --as mine
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub(super) struct Args {
    /// The game's name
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
    let progress = ProgressDisplay::new(interrupt::defer());
    let rows = match check(args, registry, &progress) {
        Err(_) if progress.cancel_token().is_cancelled() => return Ok(Status::Interrupted),
        rows => rows.map_err(failure)?,
    };
    drop(progress);
    let printed = spelt(&rows, args.format).and_then(|bytes| io::stdout().write_all(&bytes));
    printed
        .map(|()| CheckRow::verdict(&rows).into())
        .or_else(|error| status::of_unfinished_check(error.into()))
}

fn check(
    args: &Args,
    registry: &Registry,
    observer: &dyn Observer,
) -> Result<Vec<CheckRow>, TournamentError> {
    let (game, player) = (registry.game(&args.game)?, args.player.parse::<PlayerSpec>()?);
    let opponent = game.facts().has_turns().then_some("random");
    let mut spec = TournamentSpec::new([args.player.as_str()].into_iter().chain(opponent));
    for PlayerSetting { player: name, setting } in &args.with {
        spec = spec.with(name.as_deref().unwrap_or(player.name()), &setting.key, &setting.value);
    }
    if let Some(file) = &args.against {
        let name = args.stored_name.as_deref();
        return Ok(vec![check_against(&spec, &game, file, name, registry, observer)?]);
    }
    let games = if opponent.is_some() { args.games.next_multiple_of(2) } else { args.games };
    spec = args
        .set
        .iter()
        .fold(spec.games(games).seed(args.seed), |spec, set| spec.option("set", set));
    if !spec.options.set.iter().any(|sweep| same_name(&sweep.key, MatchLimits::MAX_PLIES)) {
        spec = spec.set(MatchLimits::MAX_PLIES, [MAX_PLIES]);
    }
    spec.map = args.map.as_deref().map(files::starts).transpose()?;
    let run = PreparedTournament::new(&spec, game, observer)?;
    match run.start_bots(observer) {
        Err(TournamentError::Io(why)) => {
            Ok(vec![CheckRow { check: "protocol", ok: Some(false), detail: why.to_string() }])
        }
        started => started.and_then(|()| run.check_bot(&observer.cancel_token())),
    }
}

fn spelt(rows: &[CheckRow], format: Format) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if format == Format::Csv {
        let mut table = csv::Writer::from_writer(b"check,ok,detail\n".to_vec());
        rows.iter()
            .try_for_each(|row| table.serialize((row.check, row.ok, text_cell(&row.detail))))?;
        return table.into_inner().map_err(csv::IntoInnerError::into_error);
    }
    for row in rows {
        let mark = row.ok.map_or("skipped", |ok| if ok { "ok" } else { "FAILED" });
        match format {
            Format::Json => bytes.write_all(json_line(row).as_bytes()),
            _ => writeln!(bytes, "{mark:7} {}: {}", row.check, row.detail),
        }?;
    }
    Ok(bytes)
}
