//! The command line. A program with games or players of its own gets every command by passing
//! its [`Registry`] to [`main`].

mod arguments;
mod bot;
mod check_bot;
mod check_frames;
mod check_game;
mod explore;
mod export;
mod files;
#[cfg(any(feature = "_fuzzing", test))]
#[doc(hidden)]
pub mod fuzzing;
mod grade;
mod history;
mod interrupt;
mod junit;
mod manual;
mod merge;
mod options;
mod output;
mod perft;
mod play;
mod progress;
mod race_files;
mod rate;
mod replay;
mod run;
mod samples;
mod status;
mod tournament;
mod tune;
mod value_names;
mod verify;
mod warnings;
mod watch;
mod ysyl_ai;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::junit::EarlierVerdicts;
pub use self::junit::JunitFile;
use self::race_files::RaceFiles;
use self::status::Status;
use crate::bots;
use crate::games::Registry;
use crate::matches::TextPlayer;
use crate::support::scratch;
use crate::support::text::{InputError, Source, list};

const SUMMARY: &str = "Replays games and runs tournaments, with the same answer every time.";

const EXAMPLES: &str =
    "  replay 3 map02.map FREE_RACE 60 a0.txt a1.txt   three live races of two action files
  replay tournament --out results/nightly         Random against Smart, with CSV and a report
  replay explore map02.map a0.txt a1.txt          every way that the race can end
  replay play chess                               play against the computer
  replay samples my-games                         copy the built-in files, to start your own";

const EXIT_STATUSES: &str = "\
Exit status: 0 done, whether or not a game was won; 1 a check or a gate failed;
2 bad usage or input; 3 the run could not go on; 4 a gate is undecided; 130 interrupted.";

#[derive(Parser)]
#[command(
    name = "replay",
    version,
    after_help = EXIT_STATUSES,
    override_usage = "replay REPEAT MAP MODE FPS ACTIONS... [OPTIONS]\n       replay COMMAND ...",
    args_conflicts_with_subcommands = true,
    arg_required_else_help = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    replay: replay::Args,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Watch(watch::Args),
    Tournament(Box<tournament::Args>),
    Merge(Box<merge::Args>),
    Tune(Box<tune::Args>),
    Rate(rate::Args),
    History(history::Args),
    Run(run::Args),
    Grade(grade::Args),
    Explore(explore::Args),
    CheckFrames(check_frames::Args),
    Verify(verify::Args),
    Export(export::Args),
    Perft(perft::Args),
    CheckBot(check_bot::Args),
    CheckGame(check_game::Args),
    Bot(bot::Args),
    YsylAi(ysyl_ai::Args),
    Samples(samples::Args),
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man,
}

/// Runs the command that the process's arguments name, and gives its exit status.
///
/// It takes over Ctrl-C and other signals, so call it once, from `main`.
pub fn main(registry: &Registry) -> ExitCode {
    run_process(registry).into()
}

/// As [`main`], for a process whose own arguments are an interpreter's. The first of the `words` is
/// the file that starts this program. It gives the exit status as a number.
pub fn main_with(registry: &Registry, words: Vec<OsString>) -> u8 {
    arguments::replace(words);
    let status = run_process(registry);
    // Only a Rust program's end does this by itself.
    let _ = io::stdout().flush();
    status as u8
}

/// Reads a map and action files as the commands do: from disk, or else from the built-in samples.
///
/// # Errors
/// If one is missing or is not text.
pub fn read_files(map: &Path, actions: &[PathBuf]) -> Result<(Source, Vec<Source>), InputError> {
    let files = RaceFiles::read(map, actions)?;
    Ok((files.map, files.actions))
}

/// Lets `player` answer a runner on standard input and output, as `replay bot` does, until the input
/// ends. The runner's first line tells the game.
///
/// # Errors
/// If a line is no request, or the output cannot be written.
pub fn serve(registry: &Registry, player: Arc<dyn TextPlayer>) -> io::Result<()> {
    bot::serve_any_game(registry, player).map_err(|error| io::Error::other(format!("{error:#}")))
}

/// The command line, with a help that names the games on offer.
fn definition(registry: &Registry) -> clap::Command {
    let games = list(registry.names(), "and");
    Cli::command().about(format!("{SUMMARY}\n\nGames: {games}, or your own as rules:COMMAND or match:COMMAND\n\nExamples:\n{EXAMPLES}"))
}

fn run_process(registry: &Registry) -> Status {
    let (cli, earlier_verdicts) = parse_or_exit(registry);
    // Whatever ends the run, even a kill, an earlier verdict must not be taken for its own.
    earlier_verdicts.remove();
    set_up_process();
    let result = match cli.command {
        None => replay::run(&cli.replay, registry),
        Some(command) => run(command, registry),
    };
    log::logger().flush();
    result.unwrap_or_else(|mut error| {
        // The run may have written its verdict before it failed.
        earlier_verdicts.remove();
        if let Some(input) = error.downcast_mut::<InputError>() {
            *input = registry.with_likely_game(input.clone());
        }
        status::report(&error)
    })
}

/// A usage error ends the process, and so does a request for help.
fn parse_or_exit(registry: &Registry) -> (Cli, EarlierVerdicts) {
    let error = match parse(definition(registry)) {
        Ok(parsed) => return parsed,
        Err(error) => error,
    };
    let is_usage_error = error.use_stderr();
    if is_usage_error {
        EarlierVerdicts::of_refused(Cli::command(), arguments::words()).remove();
    }
    error.exit()
}

fn parse(mut definition: clap::Command) -> Result<(Cli, EarlierVerdicts), clap::Error> {
    let matches = definition.try_get_matches_from_mut(arguments::words())?;
    Ok((Cli::from_arg_matches(&matches)?, EarlierVerdicts::of_matches(&definition, &matches)))
}

fn set_up_process() {
    warnings::install();
    interrupt::install();
    interrupt::before_exit(bots::kill_all_before_exit);
    interrupt::before_exit(scratch::remove_all_before_exit);
    bots::raise_open_file_limit();
}

fn run(command: Command, registry: &Registry) -> anyhow::Result<Status> {
    match command {
        Command::Play(args) => play::run(&args, registry),
        Command::Watch(args) => watch::run(&args, registry),
        Command::Tournament(args) => tournament::run(*args, registry),
        Command::Merge(args) => merge::run(*args, registry),
        Command::Tune(args) => tune::run(&args, registry),
        Command::Rate(args) => rate::run(&args, registry),
        Command::History(args) => history::run(&args),
        Command::Run(args) => run::run(&args, registry),
        Command::Grade(args) => grade::run(&args, registry),
        Command::Explore(args) => explore::run(&args, registry),
        Command::CheckFrames(args) => check_frames::run(&args, registry),
        Command::Verify(args) => verify::run(&args, registry),
        Command::Export(args) => export::run(&args, registry),
        Command::CheckBot(args) => check_bot::run(&args, registry),
        Command::CheckGame(args) => check_game::run(&args),
        Command::Perft(args) => perft::run(&args, registry),
        Command::Bot(args) => bot::run(&args, registry),
        Command::YsylAi(args) => ysyl_ai::run(args),
        Command::Samples(args) => samples::run(&args),
        Command::Completions(args) => manual::completions(&args),
        Command::Man => manual::man_page(registry),
    }
}
