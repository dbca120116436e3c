//! Keys and the mouse, reduced to what the screens use.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::game::Button;

/// Something that a person did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TerminalEvent {
    Key(KeyCode),
    Click(Position),
}

pub(super) enum Signal {
    TerminalEvent(TerminalEvent),
    /// Ctrl-C, which raw mode delivers as a key.
    Interrupt,
    Resize,
}

/// Reads the terminal on a thread of its own: a read may never return once it has hung up.
pub(super) fn listen() -> io::Result<Receiver<io::Result<Signal>>> {
    // This starts the watch on the window's size, which must not wait for the thread.
    event::poll(Duration::ZERO)?;
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().name("keyboard".into()).spawn(move || {
        loop {
            let Some(signal) = event::read().map(signal).transpose() else { continue };
            if sender.send(signal).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}

fn signal(event: Event) -> Option<Signal> {
    let input = match event {
        Event::Resize(..) => return Some(Signal::Resize),
        Event::Key(key) if key.kind == KeyEventKind::Release => return None,
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c') => return Some(Signal::Interrupt),
            KeyCode::Char('h') => TerminalEvent::Key(KeyCode::Backspace),
            KeyCode::Char('j') => TerminalEvent::Key(KeyCode::Enter),
            _ => return None,
        },
        Event::Key(key) => TerminalEvent::Key(key.code),
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                TerminalEvent::Click(Position::new(mouse.column, mouse.row))
            }
            MouseEventKind::Down(MouseButton::Right) => TerminalEvent::Key(KeyCode::Esc),
            _ => return None,
        },
        _ => return None,
    };
    Some(Signal::TerminalEvent(input))
}

/// The key, whatever the state of Shift and Caps Lock.
pub(super) const fn in_lower_case(key: KeyCode) -> KeyCode {
    match key {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    }
}

/// The direction of an arrow, or of H, J, K or L.
pub(super) const fn direction(key: KeyCode) -> Option<Button> {
    match in_lower_case(key) {
        KeyCode::Left | KeyCode::Char('h') => Some(Button::Left),
        KeyCode::Down | KeyCode::Char('j') => Some(Button::Down),
        KeyCode::Up | KeyCode::Char('k') => Some(Button::Up),
        KeyCode::Right | KeyCode::Char('l') => Some(Button::Right),
        _ => None,
    }
}

/// 0 for `1`, up to 8 for `9`.
pub(super) fn place_of_digit(key: char) -> Option<usize> {
    (key.to_digit(10)? as usize).checked_sub(1)
}
