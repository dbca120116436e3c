//! The layout that both screens share: the board, a panel to its right, and two lines below.

use ratatui::Frame;
use ratatui::layout::{Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Wrap};

use super::board::{BoardPicture, Viewport};
use super::theme::Theme;

const GAP: u16 = 3;
/// A narrower window has one line above the board in place of the panel.
const WIDTH_FOR_PANEL: u16 = 56;
/// The panel is at least this high where the window allows, even beside a low board.
const PANEL_HEIGHT: u16 = 22;
const OVERVIEW_HEIGHT: u16 = 10;
/// The message and the hints.
const FOOT_ROWS: u16 = 2;
/// What the border of a box and the space within it take on each side.
const BOX_MARGIN: Margin = Margin::new(2, 1);

/// A maze has no menu and only short moves beside it, and needs the room.
pub(super) const fn panel_width(is_pointed_at: bool) -> u16 {
    if is_pointed_at { 27 } else { 21 }
}

/// A key and what it does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hint {
    pub(super) key: &'static str,
    pub(super) about: &'static str,
}

pub(super) const fn hint(key: &'static str, about: &'static str) -> Hint {
    Hint { key, about }
}

/// One frame's content.
pub(super) struct ScreenLayout<'a> {
    pub(super) board: BoardPicture<'a>,
    pub(super) panel: Vec<Line<'static>>,
    /// Lines for the room that the panel leaves.
    pub(super) log: Vec<Line<'static>>,
    /// The line of the log to keep in sight.
    pub(super) log_focus: usize,
    /// What stands for the panel in a narrow window.
    pub(super) summary: Line<'static>,
    pub(super) message: Line<'static>,
    /// The most useful first: those that do not fit are left out.
    pub(super) hints: Vec<Hint>,
}

/// Where a page was drawn, to tell what a click means.
#[derive(Clone, Debug, Default)]
pub(super) struct ClickAreas {
    pub(super) board: Viewport,
    pub(super) panel: Rect,
    log: Rect,
    /// The line of the log that is shown first.
    log_first: usize,
}

impl ClickAreas {
    /// The line of the log under the pointer.
    pub(super) fn log_line_at(&self, pointer: Position) -> Option<usize> {
        self.log.contains(pointer).then(|| self.log_first + usize::from(pointer.y - self.log.y))
    }
}

impl ScreenLayout<'_> {
    pub(super) fn draw(mut self, frame: &mut Frame, theme: Theme) -> ClickAreas {
        let window = frame.area();
        let has_panel = window.width >= WIDTH_FOR_PANEL;
        let panel_width = panel_width(self.board.is_pointed_at);
        let top = if has_panel { 0 } else { 1 };
        let beside = if has_panel { GAP + panel_width } else { 0 };
        let room = Size::new(
            window.width.saturating_sub(beside),
            window.height.saturating_sub(top + FOOT_ROWS),
        );
        let mut board = Viewport::fit(&mut self.board, theme, room);
        if board.is_empty() {
            let complaint = Paragraph::new("The window is too small.").wrap(Wrap { trim: true });
            frame.render_widget(complaint, window);
            return ClickAreas::default();
        }
        let size = board.size();
        let height =
            if has_panel { size.height.max(PANEL_HEIGHT).min(room.height) } else { size.height };
        let x = (room.width - size.width) / 2;
        let y = top + (room.height - height) / 2;
        board.corner = Position::new(x, y + (height - size.height) / 2);
        self.board.draw(&board, theme, frame.buffer_mut());
        self.draw_foot(frame, theme);
        if has_panel {
            let panel = Rect::new(x + size.width + GAP, y, panel_width, height);
            return self.draw_panel(frame, board, panel, theme);
        }
        frame.render_widget(self.summary, Rect { height: 1, ..window });
        ClickAreas { board, ..ClickAreas::default() }
    }

    /// Fills `area` with the panel, an overview if the `board` is not whole, and the log.
    fn draw_panel(
        self,
        frame: &mut Frame,
        board: Viewport,
        area: Rect,
        theme: Theme,
    ) -> ClickAreas {
        let spare = |lines: &[Line]| usize::from(area.height).saturating_sub(lines.len());
        let mut lines = self.panel;
        if board.hides_cells() {
            let room = Size::new(area.width - 1, (spare(&lines) as u16).min(OVERVIEW_HEIGHT));
            lines.extend(self.board.overview(&board, room, theme));
        }
        let rows = spare(&lines);
        let last_first = self.log.len().saturating_sub(rows);
        let log_first = self.log_focus.saturating_sub(rows / 2).min(last_first);
        lines.extend(self.log.into_iter().skip(log_first).take(rows));
        let log = Rect { y: area.bottom() - rows as u16, height: rows as u16, ..area };
        let panel = area.intersection(frame.area());
        frame.render_widget(Paragraph::new(lines), panel);
        ClickAreas { board, panel, log: log.intersection(frame.area()), log_first }
    }

    /// A long message takes the line of the hints too, so that the board stays where it is.
    fn draw_foot(&self, frame: &mut Frame, theme: Theme) {
        let window = frame.area();
        let mut area = Rect { y: window.bottom() - FOOT_ROWS, height: FOOT_ROWS, ..window };
        if self.message.width() <= window.width.into() {
            area.height = 1;
            let hints = hint_line(&self.hints, window.width, theme);
            frame.render_widget(hints, Rect { y: area.bottom(), ..area });
        }
        let message = Paragraph::new(self.message.clone().centered()).wrap(Wrap { trim: true });
        frame.render_widget(message, area);
    }
}

fn hint_line(hints: &[Hint], width: u16, theme: Theme) -> Line<'static> {
    let mut line = Line::default().centered();
    for Hint { key, about } in hints {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        let spans = [
            Span::styled(format!("{gap}{key}"), Style::new().bold()),
            Span::styled(format!(" {about}"), theme.quiet()),
        ];
        if line.width() + spans.iter().map(Span::width).sum::<usize>() <= width.into() {
            line.spans.extend(spans);
        }
    }
    line
}

/// `text` as lines of the panel, broken between words.
pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(width.into()).subsequent_indent("  ");
    textwrap::wrap(text, options)
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style))
        .collect()
}

/// How many columns the lines of a box can have, in a window of this `width`.
pub(super) const fn box_inner_width(width: u16) -> u16 {
    width.saturating_sub(2 * BOX_MARGIN.horizontal)
}

/// Draws `lines` in a box in the middle of the window, from `first` on, and gives their area.
pub(super) fn draw_box(
    frame: &mut Frame,
    title: &str,
    lines: Vec<Line<'static>>,
    first: usize,
    theme: Theme,
) -> Rect {
    let window = frame.area();
    let title_width = title.len() + "  ".len();
    let widest = lines.iter().map(Line::width).fold(title_width, usize::max);
    let width = (widest + 2 * usize::from(BOX_MARGIN.horizontal)).min(window.width.into()) as u16;
    let height =
        (lines.len() + 2 * usize::from(BOX_MARGIN.vertical)).min(window.height.into()) as u16;
    let area = Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height);
    let inner = area.inner(BOX_MARGIN);
    let hidden = lines.len().saturating_sub(inner.height.into());
    let title = Span::styled(format!(" {title} "), theme.accent());
    let mut border =
        Block::bordered().border_type(BorderType::Rounded).border_style(theme.quiet()).title(title);
    if first < hidden {
        border = border.title_bottom(Line::from(" ↓ more ").right_aligned());
    }
    frame.render_widget(Clear, area);
    frame.render_widget(border, area);
    let shown = lines.into_iter().skip(first.min(hidden)).take(inner.height.into());
    frame.render_widget(Paragraph::new(shown.collect::<Vec<_>>()), inner);
    inner
}

#[cfg(test)]
mod tests;
