//! What keys and clicks do in a game.

use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::picker::Pick;
use super::{Alternative, Message, Overlay, Playing};
use crate::game::{Button, Point, Shape};
use crate::terminal::command::CommandOutcome;
use crate::terminal::interactive::Stage;
use crate::terminal::screen::input::{TerminalEvent, direction, in_lower_case};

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
            (Some(Overlay::Choice { options, selected }), input) => {
                self.choose(options, selected, input, now)
            }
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

    fn choose(
        &mut self,
        options: Vec<Alternative>,
        selected: usize,
        input: TerminalEvent,
        now: Instant,
    ) {
        let (area, count) = (self.box_area, options.len());
        let bears = |option: &Alternative, key: char| {
            option.piece.is_some_and(|(letter, _)| letter.eq_ignore_ascii_case(&key))
        };
        let (selected, is_made) = match input {
            TerminalEvent::Click(pointer) if area.contains(pointer) => {
                let first = selected.min(count.saturating_sub(area.height.into()));
                (first + usize::from(pointer.y - area.y), true)
            }
            TerminalEvent::Click(_) | TerminalEvent::Key(KeyCode::Esc) => return,
            TerminalEvent::Key(KeyCode::Enter | KeyCode::Char(' ')) => (selected, true),
            TerminalEvent::Key(KeyCode::Up) => ((selected + count - 1) % count, false),
            TerminalEvent::Key(KeyCode::Down | KeyCode::Tab) => ((selected + 1) % count, false),
            TerminalEvent::Key(KeyCode::Char(key)) => {
                let by_number = place_of_digit(key).filter(|&place| place < count);
                let named =
                    by_number.or_else(|| options.iter().position(|option| bears(option, key)));
                (named.unwrap_or(selected), named.is_some())
            }
            TerminalEvent::Key(_) => (selected, false),
        };
        match options.get(selected).filter(|_| is_made) {
            Some(option) => self.play(&option.label, now),
            None => {
                self.overlay = Some(Overlay::Choice { options, selected: selected.min(count - 1) })
            }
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
            (at + usize::from(way == on))
                .saturating_sub(usize::from(way == back))
                .min(length.saturating_sub(1))
        };
        let cursor = match self.cursor {
            None => self.picker.first_start().unwrap_or(self.camera.focus),
            Some(Point { row, column }) => Point {
                row: shifted(row, grid.height(), Button::Up, Button::Down),
                column: shifted(column, grid.width(), Button::Left, Button::Right),
            },
        };
        (self.cursor, self.camera.focus) = (Some(cursor), cursor);
    }

    fn click(&mut self, pointer: Position, now: Instant) {
        if let Some(point) = self.places.board.point_at(pointer).filter(|_| self.is_pointed_at()) {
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
                let words = match self.picker.clicks.is_empty() {
                    true => "No legal move starts there.",
                    false => "The move cannot go there; Esc puts it back.",
                };
                self.message = Some(Message::Trouble(words.into()));
            }
            Pick::Complete(labels) if labels.len() == 1 => self.play(&labels[0], now),
            Pick::Complete(labels) => {
                let options =
                    labels.into_iter().map(|label| self.alternative(label, point)).collect();
                self.overlay = Some(Overlay::Choice { options, selected: 0 });
            }
        }
    }

    fn alternative(&self, label: String, landing: Point) -> Alternative {
        let mut after = self.game.preview(&label).unwrap_or_default();
        let piece = after.cell_mut(landing).and_then(|cell| cell.pieces.pop()).map(|piece| {
            match piece.shape {
                Shape::Figure(figure) => (piece.letter, figure),
                _ => (piece.letter, piece.letter),
            }
        });
        Alternative { label, piece }
    }

    fn play(&mut self, label: &str, now: Instant) {
        let reply = self.game.play(label).map(|()| CommandOutcome::Played);
        self.report(reply, now);
    }
}

/// 0 for `1`, up to 8 for `9`.
fn place_of_digit(key: char) -> Option<usize> {
    (key.to_digit(10)? as usize).checked_sub(1)
}
