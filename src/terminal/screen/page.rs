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

/// A maze has no menu and only short moves beside it, and needs the room.
pub(super) const fn panel_width(is_pointed_at: bool) -> u16 {
    if is_pointed_at { 27 } else { 21 }
}

/// A key and what it does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hint(pub(super) &'static str, pub(super) &'static str);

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
        let panel_width = panel_width(self.board.is_pointed_at);
        let has_panel = window.width >= WIDTH_FOR_PANEL;
        let message = Paragraph::new(self.message.clone().centered()).wrap(Wrap { trim: true });
        let message_rows = if self.message.width() > window.width.into() { 2 } else { 1 };
        let (top, beside) = if has_panel { (0, GAP + panel_width) } else { (1, 0) };
        let room =
            Size::new(window.width.saturating_sub(beside), window.height.saturating_sub(top + 2));
        let mut board = Viewport::fit(&mut self.board, theme, room);
        if board.is_empty() {
            frame.render_widget(
                Paragraph::new("The window is too small.").wrap(Wrap { trim: true }),
                window,
            );
            return ClickAreas::default();
        }
        let size = board.size();
        let height =
            if has_panel { size.height.max(PANEL_HEIGHT).min(room.height) } else { size.height };
        let (x, y) = ((room.width - size.width) / 2, top + (room.height - height) / 2);
        board.corner = Position::new(x, y + (height - size.height) / 2);
        self.board.draw(&board, theme, frame.buffer_mut());
        let panel = Rect::new(x + size.width + GAP, y, panel_width, height).intersection(window);
        let (mut log, mut log_first) = (Rect::ZERO, 0);
        if has_panel {
            let spare = |lines: &[Line]| usize::from(height).saturating_sub(lines.len()) as u16;
            if board.hides_cells() {
                let room = Size::new(panel_width - 1, spare(&self.panel).min(OVERVIEW_HEIGHT));
                self.panel.extend(self.board.overview(&board, room, theme));
            }
            let rows = spare(&self.panel);
            log = Rect { y: y + height - rows, height: rows, ..panel }.intersection(window);
            let rows = usize::from(rows);
            log_first =
                self.log_focus.saturating_sub(rows / 2).min(self.log.len().saturating_sub(rows));
            self.panel.extend(self.log.into_iter().skip(log_first).take(rows));
            frame.render_widget(Paragraph::new(self.panel), panel);
        } else {
            frame.render_widget(self.summary, Rect { height: 1, ..window });
        }
        // A long message takes the line of the hints too, so that the board stays where it is.
        let foot = Rect { y: window.bottom() - 2, height: message_rows, ..window };
        if message_rows == 1 {
            frame.render_widget(
                hint_line(&self.hints, window.width, theme),
                Rect { y: foot.y + 1, ..foot },
            );
        }
        frame.render_widget(message, foot);
        ClickAreas { board, panel: if has_panel { panel } else { Rect::ZERO }, log, log_first }
    }
}

fn hint_line(hints: &[Hint], width: u16, theme: Theme) -> Line<'static> {
    let mut line = Line::default().centered();
    for Hint(key, about) in hints {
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

/// Draws `lines` in a box in the middle of the window, from `first` on, and gives their area.
pub(super) fn draw_box(
    frame: &mut Frame,
    title: &str,
    lines: Vec<Line<'static>>,
    first: usize,
    theme: Theme,
) -> Rect {
    let window = frame.area();
    let widest = lines.iter().map(Line::width).chain([title.len() + 2]).max().unwrap_or(0);
    let width = (widest + 4).min(window.width.into()) as u16;
    let height = (lines.len() + 2).min(window.height.into()) as u16;
    let area = Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height);
    let inner = area.inner(Margin::new(2, 1));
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
