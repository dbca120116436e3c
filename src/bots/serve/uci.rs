//! An engine's side of UCI.

mod castles;
mod listener;

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::thread;

use self::listener::{Listener, Search};
use super::{BotServer, Choice, ServeError};
use crate::bots::json::TurnLimits;
use crate::bots::uci::chess960;
use crate::game::{AnyState, Seat};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines};

/// What `go infinite` searches, if it is not stopped first.
const INFINITE_NODES: u64 = 1_000_000_000;
/// What `bestmove` names if there is no move.
const NULL_MOVE: &str = "0000";

/// Every command that UCI has for an engine.
const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// How the runner writes a castle of plain chess.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Castling {
    Plain,
    /// As in Chess960.
    KingTakesRook,
}

/// What UCI keeps between commands.
struct Engine<'a> {
    server: BotServer,
    seed: u64,
    /// Whether the latest `position` was refused, so that there is nothing to search.
    has_no_position: bool,
    castling: Castling,
    output: &'a Output<'a>,
}

/// The search and the reader of commands both write to it.
struct Output<'a> {
    writer: Mutex<&'a mut (dyn Write + Send)>,
}

impl Output<'_> {
    fn send(&self, lines: &str) -> io::Result<()> {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write_all(lines.as_bytes())?;
        writer.flush()
    }
}

/// Obeys `first` and the commands after it. As UCI asks, what is not understood is ignored.
pub(super) fn serve(
    server: BotServer,
    first: String,
    input: &mut Lines,
    output: &mut (dyn Write + Send),
) -> Result<(), ServeError> {
    let output = &Output { writer: Mutex::new(output) };
    let mut engine =
        Engine { server, seed: 0, has_no_position: false, castling: Castling::Plain, output };
    let mut next = Some(first);
    while let Some(line) = next {
        let words = command_in(&line);
        next = match words[..] {
            ["quit", ..] => None,
            ["go", ref rest @ ..] => engine.search_while_listening(rest, input)?,
            _ => {
                output.send(&engine.answer(&words))?;
                input.next_line()?.map(String::from)
            }
        };
    }
    Ok(())
}

/// The words of `line` from its command on. UCI asks that unknown words before it be skipped.
fn command_in(line: &str) -> Vec<&str> {
    line.split_whitespace().skip_while(|word| !COMMANDS.contains(word)).collect()
}

impl Engine<'_> {
    /// Obeys any command but `go` and `quit`, and gives the lines that answer it.
    fn answer(&mut self, words: &[&str]) -> String {
        match *words {
            ["uci", ..] => return introduction(self.server.kind.name),
            ["isready", ..] => return "readyok\n".into(),
            ["ucinewgame", ..] => self.server.end_game(),
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("seed") => {
                self.seed = value.parse().unwrap_or(self.seed);
            }
            ["setoption", "name", name, "value", value]
                if name.eq_ignore_ascii_case(chess960::OPTION) =>
            {
                let is_on = value.eq_ignore_ascii_case("true");
                self.castling = if is_on { Castling::KingTakesRook } else { Castling::Plain };
            }
            ["position", ref rest @ ..] => {
                let outcome = self.set_position(rest);
                self.has_no_position = outcome.is_err();
                if let Err(why) = outcome {
                    return format!("info string {}\n", why.summary());
                }
            }
            _ => {}
        }
        String::new()
    }

    /// Searches on another thread, which then also obeys the commands that had to wait for it.
    /// Gives the command that ended the listening, unless the input ended.
    fn search_while_listening(
        &mut self,
        words: &[&str],
        input: &mut Lines,
    ) -> Result<Option<String>, ServeError> {
        let (listener, mut search) = Listener::new(words, self.output);
        thread::scope(|scope| {
            let searcher = scope.spawn(move || -> io::Result<()> {
                self.search(words, &mut search)?;
                for line in search.waiting_commands() {
                    self.output.send(&self.answer(&command_in(&line)))?;
                }
                Ok(())
            });
            let next = listener.listen(input);
            searcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            next
        })
    }

    fn set_position(&mut self, words: &[&str]) -> Result<(), InputError> {
        let mut parts = words.splitn(2, |&word| word == "moves");
        let start = match parts.next() {
            Some(["startpos"]) => self.server.game.standard(&Settings::new())?.start_text(),
            Some(["fen", fields @ ..]) => fields.join(" "),
            _ => return Err(InputError::new("expected `startpos` or `fen` after `position`")),
        };
        let moves = parts.next().unwrap_or_default();
        let (position, unplayed) = self.server.rewind(&start, moves)?;
        for text in unplayed {
            let ours = in_our_spelling(text, &*position.state, self.castling);
            position.play(ours)?;
        }
        Ok(())
    }

    fn search(&mut self, words: &[&str], search: &mut Search) -> io::Result<()> {
        if self.server.position.is_none() && !self.has_no_position {
            self.has_no_position = self.set_position(&["startpos"]).is_err();
        }
        let choice = self.choose(words, &search.stop);
        if let Some(choice) = &choice {
            self.output.send(&info(choice))?;
        }
        search.end();
        let best = choice.as_ref().map_or(NULL_MOVE, |choice| &choice.text);
        self.output.send(&format!("bestmove {best}\n"))
    }

    /// The move for a `go` with these `words`, in the runner's spelling.
    fn choose(&mut self, words: &[&str], stop: &CancelToken) -> Option<Choice> {
        if self.has_no_position {
            return None;
        }
        let state = self.state()?;
        let listed = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        let only: Vec<String> =
            listed.map(|word| in_our_spelling(word, state, self.castling).into()).collect();
        let limits = limits(words, state.to_move());
        let mut choice = self.server.choose(limits, self.seed, &only, stop)?;
        if self.castling == Castling::KingTakesRook
            && let Some(castle) = castles::to_chess960(&choice.text, self.state()?)
        {
            choice.text = castle.into();
        }
        Some(choice)
    }

    fn state(&self) -> Option<&dyn AnyState> {
        Some(&*self.server.position.as_ref()?.state)
    }
}

fn in_our_spelling<'a>(text: &'a str, state: &dyn AnyState, castling: Castling) -> &'a str {
    match castling {
        Castling::Plain => text,
        Castling::KingTakesRook => castles::from_chess960(text, state).unwrap_or(text),
    }
}

fn info(Choice { text, note }: &Choice) -> String {
    let parts = [
        note.depth.map(|depth| format!(" depth {depth}")),
        note.mate.map(|moves| format!(" score mate {moves}")),
        note.score.map(|score| format!(" score cp {score}")),
        note.nodes.map(|nodes| format!(" nodes {nodes}")),
    ];
    let known: String = parts.into_iter().flatten().collect();
    format!("info{known} pv {text}\n")
}

fn introduction(player: &str) -> String {
    format!(
        "id name replay {player} {}\nid author the replay project\n\
         option name Seed type spin default 0 min 0 max {}\n\
         option name {} type check default false\nuciok\n",
        env!("CARGO_PKG_VERSION"),
        i32::MAX,
        chess960::OPTION
    )
}

/// The limits that the words of a `go` set for the side in `seat`.
fn limits(words: &[&str], seat: Seat) -> TurnLimits {
    let is_white = seat == Seat::WHITE;
    let number = |key| {
        let value = words.windows(2).find(|pair| pair[0] == key)?[1];
        // An overdrawn clock is negative.
        value.parse::<i64>().ok().map(|number| number.max(0).unsigned_abs())
    };
    TurnLimits {
        nodes: number("nodes").or(words.contains(&"infinite").then_some(INFINITE_NODES)),
        depth: number("depth"),
        movetime_ms: number("movetime"),
        clock_ms: number(if is_white { "wtime" } else { "btime" }),
        increment_ms: number(if is_white { "winc" } else { "binc" }),
        moves_to_go: number("movestogo"),
        timeout_ms: None,
    }
}
