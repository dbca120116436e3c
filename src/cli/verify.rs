//! `replay verify FILE...`

mod tasks;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use tasks::{Checked, CheckedGame};

use super::options::Jobs;
use super::{Status, status};
use crate::game::Outcome;
use crate::games::Registry;
use crate::races::report::{CheckResult, GameRow};
use crate::record::{Reader, Shortfall};
use crate::report::Format;
use crate::support::parallel;
use crate::support::text::{ErrorKind, InputError, plural, printable};
use crate::terminal::notice;

/// Play every game in records, PGN files and Sokoban collections again, and check each
///
/// Example: replay verify results/nightly/games.jsonl
#[derive(clap::Args)]
pub(super) struct Args {
    /// Files that carry their own moves, or result folders
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The game, where a file does not tell it
    #[arg(long, value_name = "GAME")]
    game: Option<String>,
    /// Fail every game that does not end so
    #[arg(long, value_name = "OUTCOME")]
    expect: Option<Outcome>,
    /// What is printed
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    jobs: Jobs,
}

pub(super) fn run(args: Args, registry: &Registry) -> anyhow::Result<Status> {
    args.game.as_deref().map(|name| registry.game(name)).transpose()?;
    verify(&args, registry).or_else(|error| status::of_unfinished_check(error.into()))
}

fn verify(args: &Args, registry: &Registry) -> io::Result<Status> {
    let mut printer =
        CheckPrinter { args, bytes: Vec::new(), in_file: 0, passed: 0, failed: 0, bad_files: 0 };
    if args.format == Format::Csv {
        io::stdout().write_all(GameRow::csv_header(true).as_bytes())?;
    }
    let tasks = args.files.iter().flat_map(|file| tasks::of_file(file, args, registry));
    let deliver =
        |checked| printer.add(checked).err().map_or(ControlFlow::Continue(()), ControlFlow::Break);
    let flow = parallel::ordered(args.jobs.or_cores(), tasks, || (), |(), task| task(), deliver)?;
    flow.break_value().map_or_else(|| printer.finish(), Err)
}

/// Prints games in order, and counts them.
struct CheckPrinter<'a> {
    args: &'a Args,
    bytes: Vec<u8>,
    /// Games of the current file so far.
    in_file: u64,
    passed: u64,
    failed: u64,
    bad_files: u64,
}

impl CheckPrinter<'_> {
    fn add(&mut self, checked: Checked) -> io::Result<()> {
        match checked {
            Checked::Games(games) => self.print(games),
            Checked::BadFile { file, error } => self.refuse(&file, error),
            Checked::EndOfFile { file, planned } => {
                let found = self.in_file;
                let printed = match planned.shortfall(found) {
                    _ if found == 0 => self.refuse(&file, Reader::no_games().in_file(&file)),
                    Some(Shortfall::Unfinished { planned }) => {
                        let file = printable(&file);
                        notice(format_args!(
                            "warning: {file} is unfinished: it has {found} of {planned} games"
                        ));
                        Ok(())
                    }
                    Some(Shortfall::Damaged(error)) => {
                        self.print(vec![CheckedGame::without_game(&file, error.in_file(&file))])
                    }
                    None => Ok(()),
                };
                self.in_file = 0;
                printed
            }
        }
    }

    /// Reports a file that yields nothing. Among several it gets a row too, so that a table of
    /// results has no silent gap.
    fn refuse(&mut self, file: &str, error: InputError) -> io::Result<()> {
        notice(format_args!("error: {error}"));
        self.bad_files += 1;
        if self.args.files.len() > 1 {
            self.print(vec![CheckedGame::without_game(file, error)])?;
        }
        self.in_file = 0;
        Ok(())
    }

    fn print(&mut self, mut games: Vec<CheckedGame>) -> io::Result<()> {
        for game in &mut games {
            game.row.index = game.index.unwrap_or(self.in_file);
            self.in_file += 1;
            if let Some(cut) =
                game.fault.as_ref().filter(|it| it.file_if(ErrorKind::Unreadable).is_some())
            {
                notice(format_args!("error: {cut}"));
                self.bad_files += 1;
            }
            *if game.fault.is_none() { &mut self.passed } else { &mut self.failed } += 1;
        }
        self.bytes.clear();
        let out = &mut self.bytes;
        match self.args.format {
            Format::Text => games.iter().try_for_each(|game| write_line(game, out))?,
            Format::Json => games.iter().try_for_each(|game| game.row.write_json(out))?,
            Format::Csv => {
                let mut table = csv::Writer::from_writer(out);
                games.iter().try_for_each(|game| game.row.write_csv(&mut table))?;
                table.flush()?;
            }
        }
        io::stdout().write_all(&self.bytes)
    }

    fn finish(&self) -> io::Result<Status> {
        let Self { passed, failed, .. } = *self;
        let totals = format!("{}: {passed} ok, {failed} failed", plural(passed + failed, "game"));
        match self.args.format {
            Format::Text if passed + failed > 0 => writeln!(io::stdout(), "{totals}")?,
            _ if failed > 0 => notice(totals),
            _ => {}
        }
        Ok(if self.bad_files > 0 { Status::BadInput } else { Status::of_check(failed == 0) })
    }
}

fn write_line(game: &CheckedGame, out: &mut Vec<u8>) -> io::Result<()> {
    let CheckedGame { row, fault, .. } = game;
    if let Some(fault) = fault {
        return writeln!(out, "FAILED  {}", fault.to_string().replace('\n', "\n        "));
    }
    if let Some(CheckResult { file, level, .. }) = &row.check {
        write!(out, "ok      {} ", printable(file))?;
        match level {
            Some(level) => write!(out, "level {level}"),
            None => write!(out, "index {}", row.index),
        }?;
    }
    write!(out, ": {}", row.outcome)?;
    row.reason.as_deref().map_or(Ok(()), |reason| write!(out, " ({})", printable(reason)))?;
    writeln!(out, ", {}", plural(row.actions, "action"))
}
