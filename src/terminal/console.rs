//! The line console: one command a line, and no escape codes, so that a pipe can drive it.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::command::{self, CommandOutcome};
use super::interactive::{CommandError, InteractiveGame, Stage};
use super::notice;
use crate::game::{Ending, MoveError};
use crate::report::diagram::diagram;
use crate::report::phrases::verdict;
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, Lines, list, printable};

/// How long a wait goes on before it looks for a signal.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Plays on standard input and output until the game or the input ends, or `stop` is raised.
pub(crate) fn run(game: &mut InteractiveGame, stop: &CancelToken) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut keyboard = Keyboard { lines: None, stop };
    let players = game.players().iter();
    let names = players.map(|player| format!("{} is {}", game.seat_name(player.seat), player.name));
    writeln!(out, "{}: {}.", game.facts().title, list(names, "and"))?;
    if game.has_person() {
        writeln!(out, "Type a move, or `help`.")?;
    }
    show_board(game, &mut out)?;
    let ending = loop {
        match game.stage() {
            Stage::Over(ending) => break Some(ending),
            _ if stop.is_cancelled() => break None,
            Stage::Computer(_) => let_computer_move(game, stop, &mut out)?,
            Stage::Person(seat) => {
                write!(out, "{}> ", game.seat_name(seat))?;
                out.flush()?;
                let Some(line) = keyboard.next_line()? else {
                    writeln!(out)?;
                    // A script whose moves run out has not quit.
                    break (!io::stdin().is_terminal() && !stop.is_cancelled())
                        .then_some(Ending::UNFINISHED);
                };
                if !io::stdin().is_terminal() {
                    writeln!(out, "{}", printable(&line.replace('\t', " ")))?;
                }
                match command::execute(game, &line) {
                    Ok(CommandOutcome::Quit) => break None,
                    reply => answer(game, reply, &mut out)?,
                }
            }
        }
    };
    writeln!(out, "{}", last_words(game, ending))?;
    Ok(out.flush()?)
}

/// Leaves the board and the result on the terminal, after the full screen has gone.
pub(crate) fn print_result(game: &mut InteractiveGame) -> io::Result<()> {
    game.take_incident().into_iter().for_each(notice);
    let ending = if let Stage::Over(ending) = game.stage() { Some(ending) } else { None };
    writeln!(io::stdout(), "{}\n{}", diagram(game.grid()), last_words(game, ending))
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
    game.take_incident().into_iter().for_each(notice);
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
        Ok(CommandOutcome::Answer(_, lines)) => lines.join("\n"),
        Err(CommandError::Move(MoveError::Illegal(why))) => {
            format!("Illegal move: {why}\nhint: `moves` lists the legal ones")
        }
        Err(refusal) => format!("Refused: {refusal}"),
    };
    words.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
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

/// Standard input, read on a thread so that a signal is seen while nobody types.
struct Keyboard<'a> {
    /// Opened at the first question: a game between computers leaves the input alone.
    lines: Option<Receiver<Result<String, InputError>>>,
    stop: &'a CancelToken,
}

impl Keyboard<'_> {
    /// The next line, unless the input ends or a signal comes first.
    fn next_line(&mut self) -> anyhow::Result<Option<String>> {
        let lines = match &mut self.lines {
            Some(lines) => lines,
            closed => closed.insert(read_in_background()?),
        };
        while !self.stop.is_cancelled() {
            match lines.recv_timeout(POLL_INTERVAL) {
                Ok(line) => return Ok(Some(line?)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(None)
    }
}

fn read_in_background() -> io::Result<Receiver<Result<String, InputError>>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        // Looking for a byte-order mark waits for three bytes, and a first line may be shorter.
        // Text that plainly has no mark is therefore given one.
        let is_plain = io::stdin()
            .lock()
            .fill_buf()
            .is_ok_and(|bytes| matches!(bytes, [1..0x80] | [1..0x80, 1..0x80]));
        let mark = if is_plain { "\u{feff}" } else { "" };
        let mut lines = Lines::new("standard input", mark.as_bytes().chain(io::stdin()));
        while let Some(line) = lines.next_line().transpose() {
            let is_broken = line.is_err();
            if sender.send(line.map(String::from)).is_err() || is_broken {
                break;
            }
        }
    })?;
    Ok(receiver)
}
