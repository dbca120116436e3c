//! The line console: one command a line, and no escape codes, so that a pipe can drive it.

mod keyboard;
mod person;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use self::keyboard::Keyboard;
pub(crate) use self::person::{HUMAN, person};
use super::command::{self, CommandOutcome};
use super::interactive::{CommandError, InteractiveGame, Stage};
use super::notice;
use crate::game::{Ending, MoveError};
use crate::report::diagram::diagram;
use crate::report::phrases::verdict;
use crate::support::cancel::CancelToken;
use crate::support::text::{list, printable};

/// How long a wait goes on before it looks for a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Plays on standard input and output until the game or the input ends, or `stop` is raised.
pub(crate) fn run(game: &mut InteractiveGame, stop: &CancelToken) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    introduce(game, &mut out)?;
    let ending = play(game, stop, &mut out)?;
    writeln!(out, "{}", last_words(game, ending))?;
    Ok(out.flush()?)
}

fn introduce(game: &InteractiveGame, out: &mut impl Write) -> io::Result<()> {
    let players = game.players().iter();
    let names = players.map(|player| format!("{} is {}", game.seat_name(player.seat), player.name));
    writeln!(out, "{}: {}.", game.facts().title, list(names, "and"))?;
    if game.has_person() {
        writeln!(out, "Type a move, or `help`.")?;
    }
    show_board(game, out)
}

/// Gives the ending, or `None` if the person has left.
fn play(
    game: &mut InteractiveGame,
    stop: &CancelToken,
    out: &mut impl Write,
) -> anyhow::Result<Option<Ending>> {
    let mut keyboard = Keyboard::new(stop);
    let is_script = !io::stdin().is_terminal();
    loop {
        let seat = match game.stage() {
            Stage::Over(ending) => return Ok(Some(ending)),
            _ if stop.is_cancelled() => return Ok(None),
            Stage::Computer(_) => {
                let_computer_move(game, stop, out)?;
                continue;
            }
            Stage::Person(seat) => seat,
        };
        write!(out, "{}> ", game.seat_name(seat))?;
        out.flush()?;
        let Some(line) = keyboard.next_line()? else {
            writeln!(out)?;
            // A script whose moves run out has not quit.
            let has_run_out = is_script && !stop.is_cancelled();
            return Ok(has_run_out.then_some(Ending::UNFINISHED));
        };
        if is_script {
            writeln!(out, "{}", printable(&line.replace('\t', " ")))?;
        }
        match command::execute(game, &line) {
            Ok(CommandOutcome::Quit) => return Ok(None),
            reply => answer(game, reply, out)?,
        }
    }
}

/// Leaves the board and the result on the terminal, after the full screen has gone.
pub(crate) fn print_result(game: &mut InteractiveGame) -> io::Result<()> {
    report_incident(game);
    let ending = if let Stage::Over(ending) = game.stage() { Some(ending) } else { None };
    writeln!(io::stdout(), "{}\n{}", diagram(game.grid()), last_words(game, ending))
}

fn report_incident(game: &mut InteractiveGame) {
    if let Some(incident) = game.take_incident() {
        notice(incident);
    }
}

/// Without an `ending`, the person has left.
fn last_words(game: &InteractiveGame, ending: Option<Ending>) -> String {
    match ending {
        Some(ending) => {
            format!("Game over: {}", verdict(game.facts(), ending.outcome(), ending.reason()))
        }
        None => "You left the game before its end.".into(),
    }
}

fn let_computer_move(
    game: &mut InteractiveGame,
    stop: &CancelToken,
    out: &mut impl Write,
) -> io::Result<()> {
    out.flush()?;
    let plies = game.history().len();
    game.wait_for_computer(POLL_INTERVAL, stop)?;
    report_incident(game);
    if game.history().len() > plies { show_move(game, out) } else { Ok(()) }
}

fn answer(
    game: &InteractiveGame,
    reply: Result<CommandOutcome, CommandError>,
    out: &mut impl Write,
) -> io::Result<()> {
    let words = match reply {
        Ok(CommandOutcome::Nothing | CommandOutcome::Quit) => return Ok(()),
        Ok(CommandOutcome::Played) => return show_move(game, out),
        Ok(CommandOutcome::Changed(words)) => {
            writeln!(out, "{}", printable(&words))?;
            return show_board(game, out);
        }
        Ok(CommandOutcome::Answer { lines, .. }) => lines.join("\n"),
        Err(CommandError::Move(MoveError::Illegal(why))) => {
            format!("Illegal move: {why}\nhint: `moves` lists the legal ones")
        }
        Err(refusal) => format!("Refused: {refusal}"),
    };
    for line in words.lines() {
        writeln!(out, "{}", printable(line))?;
    }
    Ok(())
}

fn show_move(game: &InteractiveGame, out: &mut impl Write) -> io::Result<()> {
    if let Some(ply) = game.history().last() {
        writeln!(out, "{} plays {}", game.seat_name(ply.seat), ply.label)?;
    }
    show_board(game, out)
}

fn show_board(game: &InteractiveGame, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\n{}", diagram(game.grid()))
}
