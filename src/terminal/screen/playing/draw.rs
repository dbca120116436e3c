//! The words around the board of a game.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Message, Overlay, Playing};
use crate::game::{Cell, Controls, Mark, Point, Seat};
use crate::report::diagram::{legend, letters};
use crate::report::phrases::verdict;
use crate::support::text::printable;
use crate::terminal::interactive::{PlayedMove, Stage};
use crate::terminal::screen::board::{BoardPicture, Highlights};
use crate::terminal::screen::page::{ScreenLayout, panel_width, wrapped};
use crate::terminal::screen::theme::Theme;

/// More moves than any panel has room for.
const LOG_LINES: usize = 60;
/// With more seats than this, only the one to act is listed.
const LISTED_PLAYERS: usize = 4;
/// For how many moves an event is shown in real time.
const EVENT_TICKS: usize = 12;

impl Playing<'_> {
    pub(super) fn draw_page(&mut self, frame: &mut Frame) {
        let log = self.log();
        let page = ScreenLayout {
            panel: self.panel(),
            log_focus: log.len(),
            log,
            summary: self.summary(),
            message: self.message_line(),
            hints: self.hints(),
            board: BoardPicture {
                grid: self.game.grid(),
                highlights: self.highlights(),
                is_pointed_at: self.is_pointed_at(),
                camera: &mut self.camera,
            },
        };
        self.places = page.draw(frame, self.theme);
        self.window_width = frame.area().width;
        match &mut self.overlay {
            Some(Overlay::Sheet(sheet)) => sheet.draw(frame, self.theme),
            Some(Overlay::Choice(choice)) => choice.draw(frame, self.theme),
            Some(Overlay::Prompt(_)) | None => {}
        }
    }

    fn highlights(&self) -> Highlights {
        let last_move = match self.game.history().last() {
            Some(ply) if self.is_pointed_at() => ply.path.clone(),
            _ => Vec::new(),
        };
        let steered = if self.game.can_change_seat() { self.own_piece() } else { None };
        Highlights {
            last_move,
            picked: self.picker.clicks.clone(),
            targets: self.picker.targets(),
            cursor: self.cursor.or(steered),
        }
    }

    /// The lines of the panel above the menu.
    fn heading(&self) -> Vec<Line<'static>> {
        let players = self.game.players();
        let stage = self.game.stage();
        let mut lines =
            vec![Line::styled(self.game.facts().title, self.theme.accent()), Line::default()];
        for player in players {
            let is_acting =
                stage == Stage::Person(player.seat) || stage == Stage::Computer(player.seat);
            let marker = if is_acting { "▸ " } else { "  " };
            let style = if is_acting { Style::new().bold() } else { Style::new() };
            if is_acting || players.len() <= LISTED_PLAYERS {
                lines.push(Line::from(vec![
                    Span::styled(marker, self.theme.accent()),
                    Span::styled(format!("{}  ", self.game.seat_name(player.seat)), style),
                    Span::styled(player.name.clone(), self.theme.quiet()),
                ]));
            }
        }
        lines.push(Line::default());
        lines
    }

    /// The line of the panel that holds the first tool.
    pub(super) fn menu_line(&self) -> usize {
        self.heading().len()
    }

    fn menu(&self) -> Vec<Line<'static>> {
        let picker = &self.picker;
        let item = |key: String, text: String, style| {
            Line::from(vec![
                Span::styled(key, self.theme.quiet()),
                Span::raw(" "),
                Span::styled(text, style),
            ])
        };
        let mut lines = Vec::new();
        for (place, tool) in picker.tools.iter().enumerate() {
            let is_in_hand = place == picker.tool;
            let style = if is_in_hand { self.theme.accent().reversed() } else { Style::new() };
            lines.push(item((place + 1).to_string(), format!(" {:<20}", tool.name), style));
        }
        let tick = if picker.is_switched { 'x' } else { ' ' };
        lines.push(match picker.switch() {
            Some(name) => item("s".into(), format!(" [{tick}] {name}"), Style::new()),
            None => Line::default(),
        });
        lines.push(Line::default());
        lines
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let mut lines = self.heading();
        if !self.picker.tools.is_empty() {
            lines.extend(self.menu());
        }
        let width = panel_width(self.is_pointed_at());
        for phrase in self.status_phrases() {
            lines.extend(wrapped(&phrase, width, Style::new()));
        }
        lines.push(Line::default());
        lines
    }

    fn status_phrases(&self) -> Vec<String> {
        let grid = self.game.grid();
        let mut phrases = self.theme.status(grid);
        // In colour only these marks are drawn as signs.
        let is_halted = |cell: &Cell| matches!(cell.mark, Some(Mark::Paused | Mark::Terminated));
        let has_signs = self.theme == Theme::Plain || grid.rows.iter().flatten().any(is_halted);
        if has_signs && let Some(legend) = legend(grid) {
            phrases.push(legend);
        }
        if let Some(stack) = self.stack_phrase() {
            phrases.push(stack);
        }
        phrases
    }

    /// The stack that is pointed at, spelt out.
    fn stack_phrase(&self) -> Option<String> {
        let Point { row, column } = self.cursor.or(self.picker.clicks.first().copied())?;
        let cell = self.game.grid().rows.get(row)?.get(column)?;
        (cell.pieces.len() > 1).then(|| format!("Stack, bottom up: {}", letters(cell)))
    }

    fn log(&self) -> Vec<Line<'static>> {
        let history = if self.is_pointed_at() { self.game.history() } else { &[] };
        let recent = history.iter().skip(history.len().saturating_sub(LOG_LINES));
        let line = |ply: &PlayedMove| {
            let lead = format!("{:>3}  {}  ", ply.number, self.game.seat_name(ply.seat));
            Line::from(vec![Span::styled(lead, self.theme.quiet()), Span::raw(ply.label.clone())])
        };
        recent.map(line).collect()
    }

    fn summary(&self) -> Line<'static> {
        let mut phrases = self.theme.status(self.game.grid());
        if let Some(tool) = self.picker.tools.get(self.picker.tool) {
            phrases.insert(0, tool.name.into());
        }
        Line::from(phrases.join(" · "))
    }

    fn message_line(&self) -> Line<'static> {
        if let Some(Overlay::Prompt(prompt)) = &self.overlay {
            return Line::from(format!(": {}▏", prompt.line));
        }
        let one_line = |words: &str| printable(&words.replace('\n', "; ")).into_owned();
        match &self.message {
            Some(Message::Trouble(words)) => Line::styled(one_line(words), self.theme.trouble()),
            Some(Message::News(words)) => Line::from(one_line(words)),
            None => self.stage_line(),
        }
    }

    /// What the game waits for.
    fn stage_line(&self) -> Line<'static> {
        match self.game.stage() {
            Stage::Over(ending) => {
                let verdict = verdict(self.game.facts(), ending.outcome(), ending.reason());
                let style = self.theme.accent().reversed();
                Line::from(Span::styled(format!(" Game over: {verdict} "), style))
            }
            _ if self.is_paused && self.game.history().is_empty() => {
                Line::from("Press an arrow key to start.")
            }
            _ if self.is_paused => Line::from("Paused."),
            Stage::Computer(seat) if self.game.has_person() || self.is_thinking => {
                let words = format!("{} is thinking…", self.game.seat_name(seat));
                Line::styled(words, self.theme.quiet())
            }
            Stage::Person(seat) if self.is_pointed_at() => Line::from(self.pointing_advice(seat)),
            _ => Line::from(self.last_event()),
        }
    }

    fn pointing_advice(&self, seat: Seat) -> String {
        let picker = &self.picker;
        match picker.most_pieces() {
            0 => format!("{}Your move, {}.", self.last_event(), self.game.seat_name(seat)),
            1 => "Where to?".into(),
            _ if picker.clicks.len() == 1 => {
                format!("{} in hand; + and - change that.", picker.pieces)
            }
            _ => format!("{} in hand; the same square again drops the rest.", picker.in_hand()),
        }
    }

    /// The last move in words, if it was more than a plain one. In real time it stays long enough to be read.
    fn last_event(&self) -> String {
        let is_real_time = matches!(self.game.facts().controls, Controls::RealTime(_));
        let moves = if is_real_time { EVENT_TICKS } else { 1 };
        let event = self.game.history().iter().rev().take(moves).find_map(|ply| ply.event.as_ref());
        event.map(|sentence| format!("{sentence}. ")).unwrap_or_default()
    }
}
