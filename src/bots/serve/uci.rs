//! An engine's side of UCI.

mod listener;

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::thread;

use self::listener::{Listener, Search};
use super::{BotServer, Limits};
use crate::bots::ServeError;
use crate::bots::uci::chess960;
use crate::game::Seat;
use crate::game::player::Note;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines};

/// What `go infinite` searches, if it is not stopped first.
const INFINITE_NODES: u64 = 1_000_000_000;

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

/// Each castle of plain chess as we write it, and as it is written in Chess960.
const PLAIN_CASTLES: [[&str; 2]; 4] =
    [["e1g1", "e1h1"], ["e1c1", "e1a1"], ["e8g8", "e8h8"], ["e8c8", "e8a8"]];

/// What UCI keeps between commands.
struct Engine<'a> {
    server: BotServer,
    seed: u64,
    /// Whether the latest `position` was refused, so that there is nothing to search.
    has_no_position: bool,
    /// Whether the runner writes every castle as king takes rook, even in plain chess.
    is_chess960: bool,
    output: &'a Output<'a>,
}

/// The search and the reader of commands both write to it.
struct Output<'a>(Mutex<&'a mut (dyn Write + Send)>);

impl Output<'_> {
    fn send(&self, lines: &str) -> io::Result<()> {
        let mut output = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        output.write_all(lines.as_bytes()).and_then(|()| output.flush())
    }
}

/// Obeys `first` and the commands after it. As UCI asks, what is not understood is ignored.
pub(super) fn serve(
    server: BotServer,
    first: String,
    input: &mut Lines,
    output: &mut (dyn Write + Send),
) -> Result<(), ServeError> {
    let output = &Output(Mutex::new(output));
    let mut engine = Engine { server, seed: 0, has_no_position: false, is_chess960: false, output };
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
                self.is_chess960 = value.eq_ignore_ascii_case("true");
            }
            ["position", ref rest @ ..] => {
                let refusal = self.set_position(rest).err();
                self.has_no_position = refusal.is_some();
                return refusal
                    .map(|why| format!("info string {}\n", why.summary()))
                    .unwrap_or_default();
            }
            _ => {}
        }
        String::new()
    }

    /// Searches on another thread, which then also obeys the commands that had to wait for it. Gives
    /// the command that ended the listening, unless the input ended.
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
        for &text in self.server.rewind(&start, parts.next().unwrap_or_default())?.1 {
            let ours = self.in_our_spelling(text);
            self.server.position.iter_mut().try_for_each(|position| position.play(ours))?;
        }
        Ok(())
    }

    fn in_our_spelling<'a>(&self, text: &'a str) -> &'a str {
        self.plain_castle(|[_, theirs]| theirs == text).map_or(text, |[ours, _]| ours)
    }

    /// The castle of plain chess that `is_meant`, if it is legal and the runner writes it otherwise.
    fn plain_castle(&self, is_meant: impl Fn([&str; 2]) -> bool) -> Option<[&'static str; 2]> {
        let castle =
            PLAIN_CASTLES.into_iter().find(|&castle| self.is_chess960 && is_meant(castle))?;
        let state = &self.server.position.as_ref()?.state;
        let (row, king) = if state.to_move() == Seat::WHITE { (7, 'K') } else { (0, 'k') };
        let is_castle = state.board().get(row)?.find(king) == Some(4)
            && state.rules().listed_text(castle[0]).is_some();
        is_castle.then_some(castle)
    }

    fn search(&mut self, words: &[&str], search: &mut Search) -> io::Result<()> {
        if self.server.position.is_none() && !self.has_no_position {
            self.has_no_position = self.set_position(&["startpos"]).is_err();
        }
        let position = self.server.position.as_ref().filter(|_| !self.has_no_position);
        let found = position.map(|position| position.state.to_move()).and_then(|seat| {
            let listed = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
            let only: Vec<String> = listed.map(|word| self.in_our_spelling(word).into()).collect();
            let limits = limits(words, seat == Seat::WHITE);
            let (chosen, note) = self.server.choose(limits, self.seed, &only, &search.stop)?;
            let castle = self.plain_castle(|[ours, _]| ours == chosen);
            Some((castle.map_or(chosen, |[_, theirs]| theirs.into()), note))
        });
        if let Some((chosen, note)) = &found {
            self.output.send(&info(chosen, note))?;
        }
        search.end();
        self.output
            .send(&format!("bestmove {}\n", found.as_ref().map_or("0000", |(chosen, _)| chosen)))
    }
}

fn info(chosen: &str, note: &Note) -> String {
    let parts = [
        note.depth.map(|depth| format!(" depth {depth}")),
        note.mate.map(|moves| format!(" score mate {moves}")),
        note.score.map(|score| format!(" score cp {score}")),
        note.nodes.map(|nodes| format!(" nodes {nodes}")),
    ];
    format!("info{} pv {chosen}\n", String::from_iter(parts.into_iter().flatten()))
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

fn limits(words: &[&str], is_white: bool) -> Limits {
    let number = |key| {
        let value = words.windows(2).find(|pair| pair[0] == key)?[1];
        // An overdrawn clock is negative.
        value.parse::<i64>().ok().map(|number| number.max(0).unsigned_abs())
    };
    Limits {
        nodes: number("nodes").or(words.contains(&"infinite").then_some(INFINITE_NODES)),
        depth: number("depth"),
        movetime_ms: number("movetime"),
        clock_ms: number(if is_white { "wtime" } else { "btime" }),
        increment_ms: number(if is_white { "winc" } else { "binc" }),
        moves_to_go: number("movestogo"),
        timeout_ms: None,
    }
}
