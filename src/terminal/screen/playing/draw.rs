//! The words around the board of a game.

use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{Alternative, Message, Overlay, Playing};
use crate::game::{Button, Controls, Mark, Point};
use crate::report::diagram::{legend, letters};
use crate::report::phrases::verdict;
use crate::support::text::printable;
use crate::terminal::command;
use crate::terminal::interactive::{PlayedMove, Stage};
use crate::terminal::screen::board::{BoardPicture, Highlights};
use crate::terminal::screen::page::{Hint, ScreenLayout, draw_box, panel_width, wrapped};
use crate::terminal::screen::sheet::Sheet;
use crate::terminal::screen::theme::Theme;

/// More moves than any panel has room for.
const LOG_LINES: usize = 60;
/// With more seats than this, only the one to act is listed.
const LISTED_PLAYERS: usize = 4;
/// For how many moves an event is shown in real time.
const EVENT_TICKS: usize = 12;

impl Playing<'_> {
    pub(super) fn draw_page(&mut self, frame: &mut Frame) {
        let (panel, log, summary) = (self.panel(), self.log(), self.summary());
        let (message, hints, highlights) = (self.message_line(), self.hints(), self.highlights());
        let is_pointed_at = self.is_pointed_at();
        let board = BoardPicture {
            grid: self.game.grid(),
            highlights,
            camera: &mut self.camera,
            is_pointed_at,
        };
        let log_focus = log.len();
        self.window_width = frame.area().width;
        self.places = ScreenLayout { board, panel, log, log_focus, summary, message, hints }
            .draw(frame, self.theme);
        self.box_area = match &mut self.overlay {
            Some(Overlay::Sheet(sheet)) => return sheet.draw(frame, self.theme),
            Some(Overlay::Choice { options, selected }) => {
                let lines =
                    options.iter().enumerate().map(|(place, Alternative { label, piece })| {
                        let line = format!(
                            "{}  {} {label}  ",
                            place + 1,
                            piece.map_or(' ', |(_, figure)| figure)
                        );
                        Line::styled(
                            line,
                            if place == *selected { Style::new().reversed() } else { Style::new() },
                        )
                    });
                draw_box(frame, "Which?", lines.collect(), *selected, self.theme)
            }
            Some(Overlay::Prompt(_)) | None => return,
        };
    }

    fn highlights(&self) -> Highlights {
        let last = self.game.history().last().filter(|_| self.is_pointed_at());
        let steered = self.own_piece().filter(|_| self.game.can_change_seat());
        Highlights {
            last_move: last.map(|ply| ply.path.clone()).unwrap_or_default(),
            picked: self.picker.clicks.clone(),
            targets: self.picker.targets(),
            cursor: self.cursor.or(steered),
        }
    }

    /// The lines of the panel above the menu.
    fn heading(&self) -> Vec<Line<'static>> {
        let (players, stage) = (self.game.players(), self.game.stage());
        let mut lines =
            vec![Line::styled(self.game.facts().title, self.theme.accent()), Line::default()];
        for player in players {
            let is_acting =
                stage == Stage::Person(player.seat) || stage == Stage::Computer(player.seat);
            let (marker, style) =
                if is_acting { ("▸ ", Style::new().bold()) } else { ("  ", Style::new()) };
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
        let tools = picker.tools.iter().enumerate().map(|(place, tool)| {
            let style =
                if place == picker.tool { self.theme.accent().reversed() } else { Style::new() };
            item((place + 1).to_string(), format!(" {:<20}", tool.name), style)
        });
        let tick = if picker.is_switched { 'x' } else { ' ' };
        let switch =
            picker.switch().map(|name| item("s".into(), format!(" [{tick}] {name}"), Style::new()));
        tools.chain([switch.unwrap_or_default(), Line::default()]).collect()
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let (mut lines, grid) = (self.heading(), self.game.grid());
        if !self.picker.tools.is_empty() {
            lines.extend(self.menu());
        }
        // In colour only these marks are drawn as signs.
        let has_halted_piece = grid
            .rows
            .iter()
            .flatten()
            .any(|cell| matches!(cell.mark, Some(Mark::Paused | Mark::Terminated)));
        let phrases = self
            .theme
            .status(grid)
            .into_iter()
            .chain(legend(grid).filter(|_| self.theme == Theme::Plain || has_halted_piece))
            .chain(self.stack_phrase());
        let width = panel_width(self.is_pointed_at());
        lines.extend(phrases.flat_map(|phrase| wrapped(&phrase, width, Style::new())));
        lines.push(Line::default());
        lines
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
        let tool = self.picker.tools.get(self.picker.tool).map(|tool| tool.name.to_owned());
        let phrases: Vec<String> =
            tool.into_iter().chain(self.theme.status(self.game.grid())).collect();
        Line::from(phrases.join(" · "))
    }

    fn message_line(&self) -> Line<'static> {
        let one_line = |words: &str| printable(&words.replace('\n', "; ")).into_owned();
        match (&self.overlay, &self.message, self.game.stage()) {
            (Some(Overlay::Prompt(prompt)), ..) => Line::from(format!(": {}▏", prompt.line)),
            (_, Some(Message::Trouble(words)), _) => {
                Line::styled(one_line(words), self.theme.trouble())
            }
            (_, Some(Message::News(words)), _) => Line::from(one_line(words)),
            (.., Stage::Over(ending)) => {
                let words = format!(
                    " Game over: {} ",
                    verdict(self.game.facts(), ending.outcome(), ending.reason())
                );
                Line::from(Span::styled(words, self.theme.accent().reversed()))
            }
            _ if self.is_paused && self.game.history().is_empty() => {
                Line::from("Press an arrow key to start.")
            }
            _ if self.is_paused => Line::from("Paused."),
            (.., Stage::Computer(seat)) if self.game.has_person() || self.is_thinking => {
                Line::styled(
                    format!("{} is thinking…", self.game.seat_name(seat)),
                    self.theme.quiet(),
                )
            }
            (.., Stage::Person(seat)) if self.is_pointed_at() => {
                Line::from(match self.picker.most_pieces() {
                    0 => format!("{}Your move, {}.", self.last_event(), self.game.seat_name(seat)),
                    1 => "Where to?".into(),
                    _ if self.picker.clicks.len() == 1 => {
                        format!("{} in hand; + and - change that.", self.picker.pieces)
                    }
                    _ => format!(
                        "{} in hand; the same square again drops the rest.",
                        self.picker.in_hand()
                    ),
                })
            }
            _ => Line::from(self.last_event()),
        }
    }

    /// The last move in words, if it was more than a plain one. In real time it stays long enough to be read.
    fn last_event(&self) -> String {
        let moves = if matches!(self.game.facts().controls, Controls::RealTime(_)) {
            EVENT_TICKS
        } else {
            1
        };
        let event = self.game.history().iter().rev().take(moves).find_map(|ply| ply.event.as_ref());
        event.map(|sentence| format!("{sentence}. ")).unwrap_or_default()
    }

    fn hints(&self) -> Vec<Hint> {
        if let Some(Overlay::Prompt(_)) = self.overlay {
            return vec![
                Hint("Enter", "do it"),
                Hint("Esc", "cancel"),
                Hint("help", "lists the commands"),
            ];
        }
        let mut hints = vec![self.letter_hint("q⏎", "quit"), Hint("?", "help")];
        hints.extend(self.own_keys());
        hints
    }

    /// The hint for a letter and the Enter after it, which is needed only if it begins a move.
    fn letter_hint(&self, keys: &'static str, about: &'static str) -> Hint {
        let initials = self.game.move_initials();
        let needs_enter = self.game.has_person() && keys.starts_with(|it| initials.contains(it));
        Hint(if needs_enter { keys } else { keys.trim_end_matches('⏎') }, about)
    }

    /// The keys that this game and these players give a meaning.
    fn own_keys(&self) -> Vec<Hint> {
        let (game, has_person) = (&*self.game, self.game.has_person());
        let is_real_time = matches!(game.facts().controls, Controls::RealTime(_));
        let can_undo =
            game.has_button(Button::Undo) || (game.facts().has_turns() && game.has_computer());
        let keys = [
            (has_person, Hint("←↓↑→", "move")),
            (has_person && self.is_pointed_at(), Hint("Enter", "pick")),
            (is_real_time || !has_person, Hint("Space", "pause")),
            (has_person && game.has_button(Button::Wait), Hint(".", "wait")),
            (has_person && can_undo, self.letter_hint("u⏎", "undo")),
            (game.can_change_seat(), Hint("Tab", "next player")),
            (!game.difficulties().is_empty(), Hint("d", "difficulty")),
            (true, Hint(":", "command")),
            (self.is_pointed_at(), self.letter_hint("f⏎", "flip")),
            (has_person && self.is_pointed_at(), Hint("Esc", "put back")),
        ];
        keys.into_iter().filter(|(applies, _)| *applies).map(|(_, hint)| hint).collect()
    }

    pub(super) fn help(&self) -> Sheet {
        let mut keys = self.own_keys();
        if !self.picker.tools.is_empty() {
            keys.extend([
                Hint("1-9 Tab", "take a tool"),
                Hint("+ - 1-9", "how many pieces of a stack"),
                Hint("s", "the tool's switch"),
            ]);
        }
        let heading = if self.is_pointed_at() {
            "After a colon, which a move does not need:"
        } else {
            "After a colon:"
        };
        Sheet::help(self.game.facts(), &self.game.legend(), &keys, self.window_width, self.theme)
            .with_lines([String::new(), heading.into()])
            .with_lines(command::help(self.game))
    }
}
