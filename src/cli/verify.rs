//! `replay verify FILE...`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::options::Jobs;
use super::output::warn;
use super::{Status, files, status};
use crate::game::Outcome;
use crate::games::Registry;
use crate::races::report::{CheckResult, GameRow};
use crate::races::verification::{
    CheckedGame, Verification, VerificationObserver, VerificationTotals,
};
use crate::report::Format;
use crate::support::text::{InputError, plural, printable};
use crate::terminal::notice;

/// Check the games in records, PGN files and Sokoban collections, by playing them again
///
/// Example: replay verify results/nightly/games.jsonl
#[derive(clap::Args)]
pub(super) struct Args {
    /// Records, result folders, PGN files, or Sokoban collections with solutions
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The game, for a file whose extension does not tell it, or a record's referee as rules:COMMAND
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// Fail every game that has another outcome: won, lost, white, black, draw, ranked or unfinished
    #[arg(long, value_name = "OUTCOME")]
    expect: Option<Outcome>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> anyhow::Result<Status> {
    // An unknown game is one mistake, and not one for each file.
    if let Some(name) = &args.game {
        registry.open(name)?;
    }
    verify(args, registry).or_else(|error| status::of_unfinished_check(error.into()))
}

fn verify(args: &Args, registry: &Registry) -> io::Result<Status> {
    let verification = Verification {
        files: &args.files,
        open: &|path: &Path| files::game_file(path, args.game.as_deref(), registry),
        registry,
        expect: args.expect,
        format: args.format,
        jobs: args.jobs.or_cores(),
    };
    if args.format == Format::Csv {
        io::stdout().write_all(GameRow::csv_header(true).as_bytes())?;
    }
    let totals = verification.run(&mut GamePrinter { format: args.format, bytes: Vec::new() })?;
    print_totals(totals, args.format)?;
    Ok(if totals.bad_files > 0 { Status::BadInput } else { Status::of_check(totals.failed == 0) })
}

fn print_totals(totals: VerificationTotals, format: Format) -> io::Result<()> {
    let VerificationTotals { passed, failed, .. } = totals;
    let line = format!("{}: {passed} ok, {failed} failed", plural(passed + failed, "game"));
    if format == Format::Text && passed + failed > 0 {
        writeln!(io::stdout(), "{line}")?;
    } else if failed > 0 {
        notice(line);
    }
    Ok(())
}

struct GamePrinter {
    format: Format,
    /// Some games are printed with one write, from this buffer.
    bytes: Vec<u8>,
}

impl VerificationObserver for GamePrinter {
    fn games(&mut self, games: &[CheckedGame]) -> io::Result<()> {
        let mut faults = games.iter().filter_map(|game| game.fault.as_ref());
        if let Some(fault) = faults.find(|fault| fault.is_referee_fault()) {
            // It says nothing of the record.
            return Err(io::Error::other(fault.to_string()));
        }
        self.bytes.clear();
        write_games(games, self.format, &mut self.bytes)?;
        io::stdout().write_all(&self.bytes)
    }

    fn bad_file(&mut self, error: &InputError) {
        notice(format_args!("error: {error}"));
    }

    fn unfinished(&mut self, file: &str, found: u64, planned: u64) {
        warn(&format!("{file} is unfinished: it has {found} of {planned} games"));
    }
}

fn write_games(games: &[CheckedGame], format: Format, out: &mut Vec<u8>) -> io::Result<()> {
    match format {
        Format::Text => {
            for game in games {
                write_line(game, out)?;
            }
        }
        Format::Json => {
            for game in games {
                game.row.write_json(out)?;
            }
        }
        Format::Csv => {
            let mut table = csv::Writer::from_writer(out);
            for game in games {
                game.row.write_csv(&mut table)?;
            }
            table.flush()?;
        }
    }
    Ok(())
}

fn write_line(game: &CheckedGame, out: &mut Vec<u8>) -> io::Result<()> {
    if let Some(fault) = &game.fault {
        return writeln!(out, "FAILED  {}", fault.to_string().replace('\n', "\n        "));
    }
    let row = &game.row;
    if let Some(CheckResult { file, level, .. }) = &row.check {
        write!(out, "ok      {} ", printable(file))?;
        match level {
            Some(level) => write!(out, "level {level}")?,
            None => write!(out, "index {}", row.index)?,
        }
    }
    write!(out, ": {}", row.outcome)?;
    if let Some(reason) = &row.reason {
        write!(out, " ({})", printable(reason))?;
    }
    writeln!(out, ", {}", plural(row.actions, "action"))
}
