//! Typing a move or a command, and telling its first letter from a key's own command.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

use super::keys::KeyCommand;
use super::{Overlay, Playing};
use crate::terminal::interactive::Stage;
use crate::terminal::screen::input::TerminalEvent;

/// The longest line that can be typed, in bytes.
const PROMPT_BYTES: usize = 200;
/// How long a key such as chess's `q` waits to see whether it is the beginning of `qh5`.
const SECOND_LETTER_WAIT: Duration = Duration::from_secs(1);

/// A line that is being typed.
#[derive(Default)]
pub(super) struct Prompt {
    pub(super) line: String,
    /// When its only letter is taken for a key after all, unless more is typed.
    pub(super) due: Option<Instant>,
}

impl Playing<'_> {
    /// The prompt that `key` opens, if it does.
    pub(super) fn prompt_for(&self, key: KeyCode, now: Instant) -> Option<Prompt> {
        let letter = key.as_char()?;
        if matches!(letter, ':' | '/') {
            return Some(Prompt::default());
        }
        if !self.game.has_person() {
            return None;
        }
        let is_key = self.command_of(key).is_some();
        let is_text = self.is_pointed_at() && (letter.is_uppercase() || !is_key);
        if is_text || self.begins_move(letter) {
            return Some(Prompt { line: letter.into(), due: None });
        }
        // Moves may also be typed in small letters.
        let is_over = matches!(self.game.stage(), Stage::Over(_));
        let may_begin_move = !is_over && self.begins_move(letter.to_ascii_uppercase());
        let due = is_key.then_some(now + SECOND_LETTER_WAIT);
        may_begin_move.then(|| Prompt { line: letter.into(), due })
    }

    /// Whether a move, as the game writes it, can begin with `letter`. A move that a button makes
    /// is not typed.
    pub(super) fn begins_move(&self, letter: char) -> bool {
        let is_listed =
            || self.game.legal_moves().iter().any(|legal| legal.label.starts_with(letter));
        self.game.move_initials().contains(letter) || (self.is_pointed_at() && is_listed())
    }

    pub(super) fn edit(&mut self, prompt: Prompt, input: TerminalEvent, now: Instant) {
        let Prompt { mut line, due } = prompt;
        match input {
            TerminalEvent::Key(KeyCode::Enter) => return self.enter(&line, now),
            TerminalEvent::Key(KeyCode::Esc) => return,
            TerminalEvent::Key(KeyCode::Backspace) => {
                if line.pop().is_none() {
                    return;
                }
            }
            TerminalEvent::Key(KeyCode::Char(letter)) => {
                if line.len() < PROMPT_BYTES && !letter.is_control() {
                    line.push(letter);
                }
            }
            // An arrow or a click shows that no move is being typed.
            _ if due.is_some() => {
                self.enter(&line, now);
                return self.obey(input, now);
            }
            TerminalEvent::Click(_) => return,
            TerminalEvent::Key(_) => {}
        }
        self.overlay = Some(Overlay::Prompt(Prompt { line, due: None }));
    }

    fn enter(&mut self, line: &str, now: Instant) {
        match self.lone_key(line) {
            Some(command) => self.run(command, now),
            None => self.execute(line, now),
        }
    }

    /// The command of the key that is all of `line`, unless that is a move.
    pub(super) fn lone_key(&self, line: &str) -> Option<KeyCommand> {
        if !self.is_pointed_at() {
            return None;
        }
        let command = self.command_of(KeyCode::Char(line.parse().ok()?))?;
        let is_move = self.game.preview(line).is_some();
        (!is_move).then_some(command)
    }
}
