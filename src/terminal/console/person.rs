//! A person who takes a seat as any other player does, in a game that is another program.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};

use super::keyboard::Keyboard;
use crate::game::player::Decision;
use crate::game::{AnyState, Seat};
use crate::matches::{Answer, AnyPlayer, AnyPlayerKind, AnyTurn, PlayerError};
use crate::report::diagram::diagram;
use crate::report::phrases::seat_name;
use crate::support::cancel::CancelToken;
use crate::support::text::{InputError, list, printable};

pub(crate) const HUMAN: &str = "human";

/// The kind of player that types its moves. It leaves the game when `stop` is raised.
pub(crate) fn person(stop: &CancelToken) -> AnyPlayerKind {
    let keyboard = Arc::new(Mutex::new(Keyboard::new(stop)));
    let build =
        move || Box::new(Person { keyboard: keyboard.clone(), told: 0, refusal: None }) as _;
    AnyPlayerKind::without_settings(HUMAN, build)
}

struct Person {
    /// Several people share it.
    keyboard: Arc<Mutex<Keyboard>>,
    /// How many of the game's moves the person has been told.
    told: usize,
    /// Why the referee has refused the latest move.
    refusal: Option<String>,
}

impl Person {
    /// There is no move if the person leaves.
    fn ask(&mut self, state: &dyn AnyState) -> anyhow::Result<Option<String>> {
        let out = &mut io::stdout().lock();
        match self.refusal.take() {
            Some(why) => writeln!(out, "Illegal move: {}", printable(&why))?,
            None => self.show(state, out)?,
        }
        loop {
            write!(out, "{}> ", seat_name(state, state.to_move()))?;
            out.flush()?;
            let line = self.keyboard.lock().unwrap_or_else(PoisonError::into_inner).next_line()?;
            let Some(line) = line else {
                writeln!(out)?;
                return Ok(None);
            };
            if !io::stdin().is_terminal() {
                writeln!(out, "{}", printable(&line))?;
            }
            let is_listed = state.rules().listed_moves().contains(&line);
            match line.trim() {
                "quit" if !is_listed => return Ok(None),
                "" | "help" | "moves" if !is_listed => writeln!(out, "{}", choices(state))?,
                _ => match state.rules().listed_text(&line) {
                    Some(text) => return Ok(Some(text)),
                    None => writeln!(out, "Illegal move. {}", choices(state))?,
                },
            }
        }
    }

    /// The moves since the person's last turn, unless the game hides them, and then the board.
    fn show(&mut self, state: &dyn AnyState, out: &mut impl Write) -> io::Result<()> {
        while let Some(text) = state.move_text(self.told) {
            let who = seat_name(state, state.history().mover(self.told));
            writeln!(out, "{who} plays {}", printable(&text))?;
            self.told += 1;
        }
        writeln!(out, "\n{}", diagram(&state.grid()))
    }
}

fn choices(state: &dyn AnyState) -> String {
    let moves = state.rules().listed_moves();
    if moves.is_empty() {
        return "Type any move, which the referee judges, or `quit`.".into();
    }
    format!("Type {}, or `quit`.", printable(&list(moves, "or")))
}

impl AnyPlayer for Person {
    fn begin_game(&mut self, _state: &dyn AnyState, _seat: Seat) {
        self.told = 0;
    }

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let chosen = self.ask(turn.state).map_err(InputError::new)?;
        Ok(chosen.map_or(Decision::NoMove, Decision::Play).into())
    }

    fn may_try_again(&mut self, why: &str) -> bool {
        self.refusal = Some(why.into());
        true
    }
}
