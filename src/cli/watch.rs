//! `replay watch FILE [--index N | --level N] [--step N] [--html OUT]`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{Status, files, interrupt};
use crate::games::Registry;
use crate::record::record_in;
use crate::report::diagram::diagram;
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::SeekableGame;
use crate::report::web::{self, Presentation, WebGame};
use crate::support::limits::{PAGE_BYTES, PAGE_GAMES};
use crate::support::text::{InputError, plural, printable};
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard};
use crate::terminal::{notice, screen};

/// A page that is full says how many more games there are, as far as this.
const COUNTED_GAMES: usize = 10_000;

const EXAMPLES: &str = "\
Examples:
  replay watch results/nightly/games.jsonl --index 17
  replay watch levels.sok --level 37 --step 12
  replay watch games.pgn --html games.html";

#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Args {
    /// A record or a result folder, a PGN file, or Sokoban levels with their solutions
    file: PathBuf,
    /// Which game, from 0, as `verify` and `games.csv` number them; default: the first
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// Which level of a collection, from 1
    #[arg(long, value_name = "N", conflicts_with = "index")]
    level: Option<usize>,
    /// Begin after this many steps; in a pipe, print only that frame
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Write a web page that needs no other file; without --index or --level it holds several games
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Print the frames even on a terminal
    #[arg(long, conflicts_with = "html")]
    plain: bool,
    /// The game of a file whose extension does not tell it
    #[arg(long)]
    game: Option<String>,
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    let (game, file) = files::game_file(&args.file, args.game.as_deref(), registry)?;
    let mut games = GameCursor::open(&*game, file)?;
    let empty =
        || InputError::new("the file holds no game").in_file(args.file.display().to_string());
    let mut unreadable = Vec::new();
    let first = match (args.index, args.level) {
        (Some(index), _) => games.go_to(index)?,
        (_, Some(level)) => games.go_to_level(level)?,
        // A page has room to say what it lacks, so it begins at the first game that can be read.
        _ if args.html.is_some() => {
            let readable = games.find_map(|game| game.map_err(|fault| unreadable.push(fault)).ok());
            readable.ok_or_else(|| unreadable.first().cloned().unwrap_or_else(empty))?
        }
        _ => games.next().ok_or_else(empty)??,
    };
    let (index, steps) = (first.info.index, first.info.steps);
    if let Some(step) = args.step.filter(|&step| step > steps) {
        let cause = format!("there is no step {step}; game {index} has {}", plural(steps, "step"));
        return Err(InputError::new(cause).in_file(args.file.display().to_string()).into());
    }
    let first_step = args.step.unwrap_or(0);
    if args.html.is_none() && !args.plain && screen::is_available() {
        let stop = interrupt::defer();
        interrupt::before_exit(screen::abandon);
        screen::watch(first, first_step, &mut games, &stop)?;
        return Ok(if stop.is_cancelled() { Status::Interrupted } else { Status::Done });
    }
    let others = (args.index.is_none() && args.level.is_none()).then_some(&mut games);
    match &args.html {
        Some(out) => {
            let record = record_in(&args.file);
            let inputs =
                [&args.file, &record].into_iter().filter_map(|name| files::MAPS.on_disk(name));
            WriteGuard::reading(inputs).claim("--html", out, FileKind::WATCH_PAGE)?;
            let mut page = PageGames::new(first, first_step, unreadable)?;
            others.into_iter().for_each(|games| page.add(games));
            page.write(&args.file.file_name().unwrap_or_default().to_string_lossy(), out)?;
        }
        None => print_frames(first, args.step, others)?,
    }
    Ok(Status::Done)
}

fn print_frames(
    mut game: SeekableGame,
    only_step: Option<usize>,
    others: Option<&mut GameCursor>,
) -> io::Result<()> {
    let (info, mut out) = (game.info.clone(), io::BufWriter::new(io::stdout().lock()));
    let about = [info.facts.title]
        .into_iter()
        .chain(info.title.iter().chain(&info.players).map(String::as_str));
    writeln!(out, "{}", about.collect::<Vec<_>>().join(", "))?;
    let steps = only_step.map_or(0..=info.steps, |step| step..=step);
    for step in steps.clone() {
        let view = game.at(step);
        write!(
            out,
            "-- game {}, frame {step} --\n{}\n{}",
            info.index,
            view.account.caption(),
            diagram(&view.grid)
        )?;
    }
    if steps.contains(&info.steps) {
        writeln!(
            out,
            "{}",
            info.verdict.map_or(info.result, |verdict| format!("Game over: {verdict}"))
        )?;
    }
    out.flush()?;
    warn_of_fault(&game);
    if others.is_some_and(|games| games.next().is_some()) {
        notice("note: this is the first game of the file; --index N shows another");
    }
    Ok(())
}

fn warn_of_fault(game: &SeekableGame) {
    game.info.fault.iter().for_each(|fault| notice(format_args!("warning: {fault}")));
}

/// The games of a page, and what it lacks.
struct PageGames {
    web_games: Vec<WebGame>,
    unreadable: Vec<InputError>,
    /// The index of the first game that found no room, and how many come after it.
    left_out: Option<(u64, usize)>,
}

impl PageGames {
    fn new(
        first: SeekableGame,
        first_step: usize,
        unreadable: Vec<InputError>,
    ) -> Result<Self, InputError> {
        let too_long = || {
            InputError::new(format!("the game is past a page's limit of {} MiB", PAGE_BYTES >> 20))
        };
        let web_game =
            WebGame::within(&first, Presentation { first_step, remark: None }, PAGE_BYTES)
                .ok_or_else(too_long)?;
        warn_of_fault(&first);
        Ok(Self { web_games: vec![web_game], unreadable, left_out: None })
    }

    /// Adds the following games, as long as the page stays within its limits.
    fn add(&mut self, games: &mut GameCursor) {
        while let Some(next) = games.next() {
            let Ok(game) = next.map_err(|fault| self.unreadable.push(fault)) else { continue };
            let room = PAGE_BYTES - self.web_games.iter().map(WebGame::bytes).sum::<usize>();
            let web_game = (self.web_games.len() < PAGE_GAMES)
                .then(|| WebGame::within(&game, Presentation::default(), room));
            let Some(web_game) = web_game.flatten() else {
                self.left_out = Some((game.info.index, games.count_rest(COUNTED_GAMES)));
                return;
            };
            warn_of_fault(&game);
            self.web_games.push(web_game);
        }
    }

    fn write(&self, title: &str, out: &Path) -> anyhow::Result<()> {
        let summaries =
            || self.unreadable.iter().map(|fault| printable(&fault.summary()).into_owned());
        summaries().for_each(|fault| notice(format_args!("warning: left out a game: {fault}")));
        let mut notices = Vec::from_iter(
            summaries()
                .take(PAGE_GAMES)
                .map(|fault| format!("Left out, since it cannot be read: {fault}")),
        );
        if let more @ 1.. = self.unreadable.len().saturating_sub(PAGE_GAMES) {
            notices.push(format!(
                "{} cannot be read either; replay verify lists them.",
                plural(more, "more game")
            ));
        }
        if let Some((next, later)) = self.left_out {
            let held = plural(self.web_games.len(), "game");
            let all = self.web_games.len() + self.unreadable.len() + 1 + later;
            let all = format!("{}{all}", if later == COUNTED_GAMES { "at least " } else { "" });
            notice(format_args!(
                "note: the page holds the first {held} of {all}; --index N shows another"
            ));
            notices.insert(0, format!("This page holds the first {held} of {all}. To see the next one, give replay watch the flag --index {next}."));
        }
        let written = OutputFile::write(out, &web::page(title, &self.web_games, &notices));
        written.with_context(|| format!("cannot write {}", out.display()))
    }
}
