//! Where actions come from: action files, or any source that a caller supplies.

use std::fmt::Display;

use crate::game::{Notation, Rules, Seat};
use crate::support::text::{InputError, NotationError, Source, list};

pub(super) const EXIT: &str = "E";
const EXIT_WORD: &str = "exit";

/// One line of an action file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input<A> {
    /// Try this action.
    Act(A),
    /// This file is finished.
    Exit,
}

impl<A> Input<A> {
    /// Reads one trimmed line.
    pub(crate) fn parse<G>(game: &G, text: &str) -> Result<Self, NotationError>
    where
        G: Notation<Action = A>,
    {
        if text.eq_ignore_ascii_case(EXIT) {
            return Ok(Self::Exit);
        }
        // A game may have an action of its own that is called `exit`.
        match game.parse_action(text) {
            Err(_) if text.eq_ignore_ascii_case(EXIT_WORD) => Ok(Self::Exit),
            parsed => parsed.map(Self::Act),
        }
    }

    pub(super) fn write<G: Notation<Action = A>>(self, text: &mut String) {
        match self {
            Self::Act(action) => G::write_action(action, text),
            Self::Exit => text.push_str(EXIT),
        }
    }
}

/// Feeds one seat of a [`Live`](super::Live) game, from a thread of its own.
pub trait InputSource<G: Rules>: Send {
    /// The seat that it plays.
    fn seat(&self) -> Seat;

    /// Its next input. It is asked only when it may act, and never after an exit.
    ///
    /// It may block, and holds no lock meanwhile. If another source ends a race, the game still
    /// waits for this call to return.
    fn next_input(&mut self) -> Input<G::Action>;

    /// Whether it may also be asked for one input before its turn, which keeps a game fast on a
    /// loaded machine. That suits a source that never blocks and does not look at the game.
    fn may_be_read_ahead(&self) -> bool {
        false
    }
}

/// An action file, up to its first exit.
#[derive(Clone, Debug)]
pub struct Script<G: Rules> {
    seat: Seat,
    actions: Vec<G::Action>,
}

impl<G: Rules> Script<G> {
    /// The script in which `seat` tries these actions and then exits.
    pub fn new(seat: Seat, actions: Vec<G::Action>) -> Self {
        Self { seat, actions }
    }

    /// The seat that it plays.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Its actions, without the exit.
    pub fn actions(&self) -> &[G::Action] {
        &self.actions
    }

    /// The script as a source for a live game.
    pub fn source(&self) -> impl InputSource<G> {
        ScriptReader { script: self, done: 0 }
    }

    /// What follows the first `done` inputs.
    #[inline]
    pub(super) fn input(&self, done: usize) -> Input<G::Action> {
        self.actions.get(done).map_or(Input::Exit, |&action| Input::Act(action))
    }
}

impl<G: Notation> Script<G> {
    /// Reads a player id, then one action a line. Blank lines, spaces around a line and
    /// comments from `#` on are ignored, and so is everything after the first `E` or `exit`.
    ///
    /// # Errors
    /// If the id is not a player of `start`, or a line is not an action.
    pub fn parse(start: &G, source: &Source) -> Result<Self, InputError> {
        // A search for one character is slow to start, and most lines have one letter.
        let mut lines =
            source.text().split(['\n']).map(without_comment).filter(|line| !line.is_empty());
        let Some(id) = lines.next() else {
            let error = source.error("the action file is empty");
            return Err(error.with_hint("write a player id, such as 0, then one action a line"));
        };
        if !is_whole_number(id) {
            return Self::parse_solution(start, source, id);
        }
        let seats = start.seats();
        let seat = match id.parse().map(Seat::new) {
            Ok(seat) if seats.contains(&seat) => seat,
            _ => return Err(source.error_at(id, no_such_player(id, &seats))),
        };
        let mut actions = Vec::new();
        for line in lines {
            match Input::parse(start, line).map_err(|error| source.locate(line, &error))? {
                Input::Act(action) => actions.push(action),
                Input::Exit => break,
            }
        }
        Ok(Self::new(seat, actions))
    }

    /// Reads a file whose `first_line` is no player id, as a solution in the game's own notation.
    fn parse_solution(start: &G, source: &Source, first_line: &str) -> Result<Self, InputError> {
        let Some(actions) = start.parse_solution(source) else {
            let cause = format!("expected a player id, not `{first_line}`");
            let error = source.error_at(first_line, cause);
            return Err(
                error.with_hint("an action file begins with its player's number, such as 0")
            );
        };
        Ok(Self::new(start.to_move(), actions?))
    }

    /// The text of the action file.
    pub fn text(&self) -> String {
        let mut text = format!("{}\n", self.seat.index());
        for done in 0..=self.actions.len() {
            self.input(done).write::<G>(&mut text);
            text.push('\n');
        }
        text
    }
}

pub(super) fn no_such_player(id: impl Display, seats: &[Seat]) -> String {
    let ids = list(seats.iter().map(|seat| seat.index()), "or");
    format!("Player not found: this game has no player {id}; expected {ids}")
}

#[inline]
fn without_comment(line: &str) -> &str {
    let end = line.bytes().position(|byte| byte == b'#').unwrap_or(line.len());
    line[..end].trim()
}

fn is_whole_number(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

struct ScriptReader<'a, G: Rules> {
    script: &'a Script<G>,
    done: usize,
}

impl<G: Rules> InputSource<G> for ScriptReader<'_, G> {
    fn seat(&self) -> Seat {
        self.script.seat
    }

    fn next_input(&mut self) -> Input<G::Action> {
        let input = self.script.input(self.done);
        self.done += 1;
        input
    }

    fn may_be_read_ahead(&self) -> bool {
        true
    }
}
