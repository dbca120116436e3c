//! Text to read in a box over the board, such as the rules.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::text::{Line, Span};

use super::board::sample;
use super::input::direction;
use super::page::{Hint, box_inner_width, draw_box};
use super::theme::Theme;
use crate::game::{Button, GameFacts, LegendEntry};
use crate::support::text::printable;

/// The widest line of the rules.
const RULES_WIDTH: usize = 70;

pub(super) struct Sheet {
    title: &'static str,
    lines: Vec<Line<'static>>,
    /// The line that is scrolled to the top.
    first: usize,
    /// How many lines were in sight when it was last drawn.
    page: usize,
}

impl Sheet {
    pub(super) fn new(title: &'static str, lines: Vec<String>) -> Self {
        Self { title, lines: Vec::new(), first: 0, page: 1 }.with_lines(lines)
    }

    /// A game's rules and its legend, and then the `keys`, for a window of this `width`.
    pub(super) fn help(
        game: &GameFacts,
        legend: &[LegendEntry],
        keys: &[Hint],
        width: u16,
        theme: Theme,
    ) -> Self {
        let width = usize::from(box_inner_width(width)).clamp(1, RULES_WIDTH);
        let rules = textwrap::wrap(&game.rules.join(" "), width)
            .into_iter()
            .filter(|line| !line.is_empty())
            .map(String::from)
            .collect();
        let mut sheet = Self::new("Help", rules).with_lines([String::new()]);
        for entry in legend {
            let mut spans = sample(&entry.cell, game.controls.is_pointing(), theme);
            spans.extend([Span::raw("    "), Span::raw(entry.meaning)]);
            sheet.lines.push(Line::from(spans));
        }
        sheet
            .with_lines([String::new()])
            .with_lines(keys.iter().map(|Hint { key, about }| format!("{key:<9}{about}")))
    }

    pub(super) fn with_lines(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines.into_iter().map(|line| Line::from(printable(&line).into_owned())));
        self
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, theme: Theme) {
        let area = draw_box(frame, self.title, self.lines.clone(), self.first, theme);
        self.page = area.height.into();
    }

    /// The sheet after `key` has scrolled it. Any other key closes it.
    pub(super) fn after(self, key: KeyCode) -> Option<Self> {
        let first = match (key, direction(key)) {
            (_, Some(Button::Down)) => self.first + 1,
            (_, Some(Button::Up)) => self.first.saturating_sub(1),
            (KeyCode::PageDown, _) => self.first + self.page,
            (KeyCode::PageUp, _) => self.first.saturating_sub(self.page),
            _ => return None,
        };
        Some(Self { first: first.min(self.lines.len().saturating_sub(self.page)), ..self })
    }
}
