//! Choosing among moves that share a gesture, as promotions do.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::game::{Piece, Point, Shape};
use crate::terminal::interactive::InteractiveGame;
use crate::terminal::screen::input::{TerminalEvent, place_of_digit};
use crate::terminal::screen::page::draw_box;
use crate::terminal::screen::theme::Theme;

pub(super) struct Choice {
    options: Vec<Alternative>,
    selected: usize,
    /// Where its lines were last drawn.
    area: Rect,
}

struct Alternative {
    label: String,
    /// The piece that it leaves on its last cell.
    piece: Option<Piece>,
}

/// What a key or a click has done to a [`Choice`].
pub(super) enum Chosen {
    /// The label of a move.
    Move(String),
    NotYet(Choice),
    Cancelled,
}

impl Alternative {
    fn new(game: &InteractiveGame, label: String, landing: Point) -> Self {
        let mut after = game.preview(&label).unwrap_or_default();
        let piece = after.cell_mut(landing).and_then(|cell| cell.pieces.pop());
        Self { label, piece }
    }

    fn figure(&self) -> char {
        match self.piece {
            Some(Piece { shape: Shape::Figure(figure), .. }) => figure,
            Some(piece) => piece.letter,
            None => ' ',
        }
    }
}

impl Choice {
    /// Among the moves with these `labels`, which all end at `landing`.
    pub(super) fn new(game: &InteractiveGame, labels: Vec<String>, landing: Point) -> Self {
        let options = labels.into_iter().map(|label| Alternative::new(game, label, landing));
        Self { options: options.collect(), selected: 0, area: Rect::ZERO }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, theme: Theme) {
        let mut lines = Vec::new();
        for (place, option) in self.options.iter().enumerate() {
            let text = format!("{}  {} {}  ", place + 1, option.figure(), option.label);
            let style = if place == self.selected { Style::new().reversed() } else { Style::new() };
            lines.push(Line::styled(text, style));
        }
        self.area = draw_box(frame, "Which?", lines, self.selected, theme);
    }

    pub(super) fn after(self, input: TerminalEvent) -> Chosen {
        let Self { selected, area, .. } = self;
        let count = self.options.len();
        match input {
            TerminalEvent::Click(pointer) if area.contains(pointer) => {
                let first_shown = selected.min(count.saturating_sub(area.height.into()));
                self.take(first_shown + usize::from(pointer.y - area.y))
            }
            TerminalEvent::Click(_) | TerminalEvent::Key(KeyCode::Esc) => Chosen::Cancelled,
            TerminalEvent::Key(KeyCode::Enter | KeyCode::Char(' ')) => self.take(selected),
            TerminalEvent::Key(KeyCode::Up) => self.select((selected + count - 1) % count),
            TerminalEvent::Key(KeyCode::Down | KeyCode::Tab) => self.select((selected + 1) % count),
            TerminalEvent::Key(KeyCode::Char(key)) => match self.named_by(key) {
                Some(place) => self.take(place),
                None => Chosen::NotYet(self),
            },
            TerminalEvent::Key(_) => Chosen::NotYet(self),
        }
    }

    /// The option with this number, or else with a piece of this letter.
    fn named_by(&self, key: char) -> Option<usize> {
        let bears_letter = |option: &Alternative| {
            option.piece.is_some_and(|piece| piece.letter.eq_ignore_ascii_case(&key))
        };
        let by_number = place_of_digit(key).filter(|&place| place < self.options.len());
        by_number.or_else(|| self.options.iter().position(bears_letter))
    }

    fn select(self, selected: usize) -> Chosen {
        Chosen::NotYet(Self { selected, ..self })
    }

    fn take(mut self, place: usize) -> Chosen {
        Chosen::Move(self.options.swap_remove(place).label)
    }
}
