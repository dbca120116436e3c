//! What keys and clicks do in a game.

use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::choice::{Choice, Chosen};
use super::picker::Pick;
use super::{Message, Overlay, Playing};
use crate::game::{Button, Point};
use crate::terminal::command::CommandOutcome;
use crate::terminal::interactive::Stage;
use crate::terminal::screen::input::{TerminalEvent, direction, in_lower_case, place_of_digit};

/// What a key asks for, when nothing is being typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeyCommand {
    Quit,
    Help,
    /// A command of the console.
    Line(&'static str),
    Pause,
    Steer(Button),
    MoveCursor(Button),
    Pick,
    PutBack,
    Flip,
    ToggleSwitch,
    TakePieces(usize),
    TakeTool(usize),
}

impl Playing<'_> {
    pub(super) fn obey(&mut self, input: TerminalEvent, now: Instant) {
        self.message = None;
        match (self.overlay.take(), input) {
            (Some(Overlay::Prompt(prompt)), input) => self.edit(prompt, input, now),
            (Some(Overlay::Choice(choice)), input) => match choice.after(input) {
                Chosen::Move(label) => self.play(&label, now),
                Chosen::NotYet(choice) => self.overlay = Some(Overlay::Choice(choice)),
                Chosen::Cancelled => {}
            },
            (Some(Overlay::Sheet(_)), TerminalEvent::Key(key @ KeyCode::Char(letter)))
                if self.begins_move(letter) =>
            {
                self.key(key, now)
            }
            (Some(Overlay::Sheet(sheet)), TerminalEvent::Key(key)) => {
                self.overlay = sheet.after(key).map(Overlay::Sheet)
            }
            (Some(Overlay::Sheet(_)), TerminalEvent::Click(_)) => {}
            (None, TerminalEvent::Click(pointer)) => self.click(pointer, now),
            (None, TerminalEvent::Key(key)) => self.key(key, now),
        }
    }

    fn key(&mut self, key: KeyCode, now: Instant) {
        if let Some(prompt) = self.prompt_for(key, now) {
            self.overlay = Some(Overlay::Prompt(prompt));
        } else if let Some(command) = self.command_of(key) {
            self.run(command, now);
        }
    }

    pub(super) fn command_of(&self, key: KeyCode) -> Option<KeyCommand> {
        let runs_by_itself = self.tick().is_some() || !self.game.has_person();
        let has_difficulties = !self.game.difficulties().is_empty();
        match in_lower_case(key) {
            KeyCode::Char('q') => Some(KeyCommand::Quit),
            KeyCode::Char('?') | KeyCode::F(1) => Some(KeyCommand::Help),
            KeyCode::Char('u') | KeyCode::Backspace => Some(KeyCommand::Line("undo")),
            KeyCode::Char('d') if has_difficulties => Some(KeyCommand::Line("difficulty")),
            KeyCode::Tab if self.game.can_change_seat() => Some(KeyCommand::Line("player")),
            KeyCode::Char(' ' | 'p') if runs_by_itself => Some(KeyCommand::Pause),
            key if self.is_pointed_at() => self.pointing_command_of(key),
            KeyCode::Char('.') => Some(KeyCommand::Steer(Button::Wait)),
            key => direction(key).map(KeyCommand::Steer),
        }
    }

    fn pointing_command_of(&self, key: KeyCode) -> Option<KeyCommand> {
        let picker = &self.picker;
        let has_tools = !picker.tools.is_empty();
        let has_stack = picker.most_pieces() > 1;
        match key {
            KeyCode::Enter | KeyCode::Char(' ') => Some(KeyCommand::Pick),
            KeyCode::Esc => Some(KeyCommand::PutBack),
            KeyCode::Char('f') => Some(KeyCommand::Flip),
            KeyCode::Char('s') if picker.switch().is_some() => Some(KeyCommand::ToggleSwitch),
            KeyCode::Char('+' | '=') => Some(KeyCommand::TakePieces(picker.pieces + 1)),
            KeyCode::Char('-') => Some(KeyCommand::TakePieces(picker.pieces.saturating_sub(1))),
            KeyCode::Tab if has_tools => {
                Some(KeyCommand::TakeTool((picker.tool + 1) % picker.tools.len()))
            }
            KeyCode::Char(digit @ '1'..='9') if has_stack => {
                place_of_digit(digit).map(|place| KeyCommand::TakePieces(place + 1))
            }
            KeyCode::Char(digit @ '1'..='9') if has_tools => {
                place_of_digit(digit).map(KeyCommand::TakeTool)
            }
            key => direction(key).map(KeyCommand::MoveCursor),
        }
    }

    pub(super) fn run(&mut self, command: KeyCommand, now: Instant) {
        match command {
            KeyCommand::Quit => self.has_quit = true,
            KeyCommand::Help => self.overlay = Some(Overlay::Sheet(self.help())),
            KeyCommand::Line(line) => self.execute(line, now),
            KeyCommand::Pause => self.is_paused = !self.is_paused,
            KeyCommand::Steer(button) => self.steer_by(button, now),
            KeyCommand::MoveCursor(way) => self.move_cursor(way),
            KeyCommand::Pick => match self.cursor {
                Some(point) => self.point_at(point, now),
                None => self.move_cursor(Button::Wait),
            },
            KeyCommand::PutBack => self.picker.clicks.clear(),
            KeyCommand::Flip => self.camera.is_flipped = !self.camera.is_flipped,
            KeyCommand::ToggleSwitch => self.picker.toggle_switch(),
            KeyCommand::TakePieces(pieces) => self.picker.set_pieces(pieces),
            KeyCommand::TakeTool(tool) => self.picker.take_tool(tool),
        }
    }

    fn steer_by(&mut self, button: Button, now: Instant) {
        if self.tick().is_none() {
            return self.press(button, now);
        }
        self.is_paused = false;
        if button == Button::Wait {
            self.heading = None;
            self.wanted = None;
        } else {
            self.wanted = Some(button);
        }
    }

    /// The first key only shows the cursor, at a piece that can move.
    fn move_cursor(&mut self, way: Button) {
        let grid = self.game.grid();
        let shifted = |at: usize, length: usize, back: Button, on: Button| {
            let (back, on) = if self.camera.is_flipped { (on, back) } else { (back, on) };
            let moved = if way == on {
                at + 1
            } else if way == back {
                at.saturating_sub(1)
            } else {
                at
            };
            moved.min(length.saturating_sub(1))
        };
        let cursor = match self.cursor {
            None => self.picker.first_start().unwrap_or(self.camera.focus),
            Some(Point { row, column }) => Point {
                row: shifted(row, grid.height(), Button::Up, Button::Down),
                column: shifted(column, grid.width(), Button::Left, Button::Right),
            },
        };
        self.cursor = Some(cursor);
        self.camera.focus = cursor;
    }

    fn click(&mut self, pointer: Position, now: Instant) {
        if self.is_pointed_at()
            && let Some(point) = self.places.board.point_at(pointer)
        {
            self.cursor = None;
            self.point_at(point, now);
        } else if self.places.panel.contains(pointer) {
            let line = usize::from(pointer.y - self.places.panel.y);
            match line.checked_sub(self.menu_line()) {
                Some(place) if place == self.picker.tools.len() => self.picker.toggle_switch(),
                Some(place) => self.picker.take_tool(place),
                None => {}
            }
        }
    }

    fn point_at(&mut self, point: Point, now: Instant) {
        if !matches!(self.game.stage(), Stage::Person(_)) {
            return;
        }
        match self.picker.click(point) {
            Pick::Pending => {}
            Pick::Missed => {
                let words = if self.picker.clicks.is_empty() {
                    "No legal move starts there."
                } else {
                    "The move cannot go there; Esc puts it back."
                };
                self.message = Some(Message::Trouble(words.into()));
            }
            Pick::Complete(labels) if labels.len() == 1 => self.play(&labels[0], now),
            Pick::Complete(labels) => {
                self.overlay = Some(Overlay::Choice(Choice::new(self.game, labels, point)));
            }
        }
    }

    fn play(&mut self, label: &str, now: Instant) {
        let reply = self.game.play(label).map(|()| CommandOutcome::Played);
        self.report(reply, now);
    }
}
