//! `replay watch FILE [--index N | --level N] [--step N] [--html OUT]`

mod page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::page::PageGames;
use super::{Status, files, interrupt};
use crate::games::Registry;
use crate::record::record_in;
use crate::report::diagram::diagram;
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::SeekableGame;
use crate::support::text::{InputError, plural};
use crate::support::write_guard::{FileKind, WriteGuard};
use crate::terminal::{notice, screen};

const EXAMPLES: &str = "\
Examples:
  replay watch results/nightly/games.jsonl --index 17
  replay watch levels.sok --level 37 --step 12
  replay watch games.pgn --html games.html";

/// Step through a stored game, in the terminal or on a web page
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub(super) struct Args {
    /// A record, a result folder, a PGN file, or a Sokoban collection with solutions
    file: PathBuf,
    /// Which game, counted from 0 as in `verify` and games.csv [default: the first]
    #[arg(long, value_name = "N")]
    index: Option<u64>,
    /// Which level of a collection, counted from 1
    #[arg(long, value_name = "N", conflicts_with = "index")]
    level: Option<usize>,
    /// Begin after this many steps. In a pipe or with --plain, print only that frame
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Write a web page that needs no other file. Without --index or --level, it holds every game that fits
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Print the frames one below another, without the full screen
    #[arg(long, conflicts_with = "html")]
    plain: bool,
    /// The game, for a file whose extension does not tell it, or a record's referee as rules:COMMAND
    #[arg(long)]
    game: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    let (rules, file) = files::game_file(&args.file, args.game.as_deref(), registry)?;
    let mut games = GameCursor::open(&*rules, file)?;
    if let Some(out) = &args.html {
        args.write_page(&mut games, out)?;
        return Ok(Status::Done);
    }
    let game = match args.chosen_game(&mut games) {
        Some(chosen) => chosen?,
        None => games.next().ok_or_else(|| args.no_game())??,
    };
    let first_step = args.first_step(&game)?;
    if !args.plain && screen::is_available() {
        let stop = interrupt::defer();
        interrupt::before_exit(screen::abandon);
        screen::watch(game, first_step, &mut games, &stop)?;
        return Ok(if stop.is_cancelled() { Status::Interrupted } else { Status::Done });
    }
    print_frames(game, args.step)?;
    if !args.chooses_game() && games.next().is_some() {
        notice("note: this is the first game of the file; --index N shows another");
    }
    Ok(Status::Done)
}

impl Args {
    fn chooses_game(&self) -> bool {
        self.index.is_some() || self.level.is_some()
    }

    /// The game of `--index` or `--level`, if one of them is given.
    fn chosen_game(&self, games: &mut GameCursor) -> Option<Result<SeekableGame, InputError>> {
        match self.index {
            Some(index) => Some(games.go_to(index)),
            None => self.level.map(|level| games.go_to_level(level)),
        }
    }

    fn first_step(&self, game: &SeekableGame) -> Result<usize, InputError> {
        let step = self.step.unwrap_or(0);
        if step <= game.info.steps {
            return Ok(step);
        }
        let steps = plural(game.info.steps, "step");
        Err(self.error(&format!("there is no step {step}; game {} has {steps}", game.info.index)))
    }

    fn write_page(&self, games: &mut GameCursor, out: &Path) -> anyhow::Result<()> {
        let mut page = PageGames::default();
        let first = match self.chosen_game(games) {
            Some(chosen) => chosen?,
            // A page has room to say what it lacks, so it begins at the first game that can be read.
            None => match page.next_readable(games) {
                Some(readable) => readable,
                None => return Err(page.first_fault().unwrap_or_else(|| self.no_game()).into()),
            },
        };
        let first_step = self.first_step(&first)?;
        let record = record_in(&self.file);
        let inputs = [&self.file, &record].into_iter().filter_map(|name| files::MAPS.on_disk(name));
        WriteGuard::reading(inputs).claim("--html", out, FileKind::WATCH_PAGE)?;
        page.add_first(&first, first_step)?;
        if !self.chooses_game() {
            page.add_following(games);
        }
        page.write(&self.file.file_name().unwrap_or_default().to_string_lossy(), out)
    }

    fn no_game(&self) -> InputError {
        self.error("the file holds no game")
    }

    fn error(&self, cause: &str) -> InputError {
        InputError::new(cause).in_file(self.file.display().to_string())
    }
}

fn print_frames(mut game: SeekableGame, only_step: Option<usize>) -> io::Result<()> {
    let info = game.info.clone();
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut heading = vec![info.facts.title];
    let about = [&info.title, &info.event, &info.date].into_iter().flatten();
    heading.extend(about.chain(&info.players).map(String::as_str));
    writeln!(out, "{}", heading.join(", "))?;
    let steps = match only_step {
        Some(step) => step..=step,
        None => 0..=info.steps,
    };
    for step in steps.clone() {
        let view = game.at(step);
        writeln!(out, "-- game {}, frame {step} --", info.index)?;
        write!(out, "{}\n{}", view.account.caption(), diagram(&view.grid))?;
    }
    if steps.contains(&info.steps) {
        match info.verdict {
            Some(verdict) => writeln!(out, "Game over: {verdict}")?,
            None => writeln!(out, "{}", info.result)?,
        }
    }
    out.flush()?;
    warn_of_fault(&game);
    Ok(())
}

fn warn_of_fault(game: &SeekableGame) {
    if let Some(fault) = &game.info.fault {
        notice(format_args!("warning: {fault}"));
    }
}
