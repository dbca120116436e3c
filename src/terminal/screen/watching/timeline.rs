//! A stored game's steps as a bar with marks, and as a list.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::report::seekable::{GameInfo, SeekableGame, StepAccount};
use crate::support::limits::WATCH_MARKED_STEPS;
use crate::terminal::screen::page::panel_width;
use crate::terminal::screen::theme::Theme;

/// More steps than any panel has room for on one side of the current one.
const REACH: usize = 60;
const REJECTION_SIGN: &str = "✕";
const EVENT_SIGN: &str = "•";
/// The columns that the indents of all lanes share, and the most for one.
const INDENT_COLUMNS: usize = 6;
const WIDEST_INDENT: usize = 3;

/// A step that stands out.
#[derive(Clone, Copy)]
struct BarMark {
    step: usize,
    is_rejection: bool,
}

pub(super) struct Timeline {
    steps: usize,
    /// For each column of the bar, its first rejection, or else its first event.
    marks: Vec<Option<BarMark>>,
    /// The steps around the current one.
    listed: Range<usize>,
    accounts: Vec<StepAccount>,
}

impl Timeline {
    pub(super) fn new(game: &mut SeekableGame) -> Self {
        let marks = vec![None; panel_width(game.info.marks_moves).into()];
        let mut timeline =
            Self { steps: game.info.steps, marks, listed: 0..0, accounts: Vec::new() };
        for step in 1..=timeline.steps.min(WATCH_MARKED_STEPS) {
            let account = game.account(step);
            let column = timeline.column(step);
            let replaces_mark = match timeline.marks[column] {
                Some(mark) => account.is_rejected && !mark.is_rejection,
                None => account.is_rejected || account.narration.event.is_some(),
            };
            if replaces_mark {
                timeline.marks[column] = Some(BarMark { step, is_rejection: account.is_rejected });
            }
        }
        timeline
    }

    fn column(&self, step: usize) -> usize {
        let last = self.marks.len() - 1;
        (step * last).checked_div(self.steps).unwrap_or(last)
    }

    /// The step that a click on this `column` of the bar leads to.
    pub(super) fn step_on_bar(&self, column: usize) -> usize {
        let last = self.marks.len() - 1;
        // The two ends lead to the start and to the end, whatever their marks.
        if (1..last).contains(&column)
            && let Some(mark) = self.marks[column]
        {
            return mark.step;
        }
        column * self.steps / last
    }

    pub(super) fn step_in_list(&self, line: usize) -> Option<usize> {
        self.listed.clone().nth(line)
    }

    pub(super) fn line_of(&self, step: usize) -> usize {
        step.saturating_sub(self.listed.start)
    }

    pub(super) fn bar(&self, step: usize, theme: Theme) -> Line<'static> {
        let span = |(column, mark): (usize, &Option<BarMark>)| match mark {
            _ if column == self.column(step) => Span::styled("█", theme.accent()),
            Some(mark) if mark.is_rejection => Span::styled(REJECTION_SIGN, theme.trouble()),
            Some(_) => Span::styled(EVENT_SIGN, theme.warning()),
            None if column < self.column(step) => Span::styled("━", theme.accent()),
            None => Span::styled("─", theme.quiet()),
        };
        self.marks.iter().enumerate().map(span).collect()
    }

    /// Makes sure that the list has the steps on both sides of `step`.
    pub(super) fn list_around(&mut self, step: usize, game: &mut SeekableGame) {
        let around =
            |reach: usize| step.saturating_sub(reach).max(1)..(step + reach).min(self.steps) + 1;
        let needed = around(REACH);
        if needed.start < self.listed.start || needed.end > self.listed.end {
            self.listed = around(2 * REACH);
            self.accounts = self.listed.clone().map(|step| game.account(step)).collect();
        }
    }

    /// The lines of the list, with that of the `current` step marked.
    pub(super) fn list(&self, current: usize, info: &GameInfo, theme: Theme) -> Vec<Line<'static>> {
        let mut lines = Vec::new();
        for (step, account) in self.listed.clone().zip(&self.accounts) {
            let number = account.move_number.map_or(step, |number| number as usize);
            let style = if step == current { Style::new().reversed() } else { Style::new() };
            lines.push(Line::from(vec![
                Span::styled(format!("{number:>3}"), theme.quiet()),
                sign_of(account, theme),
                Span::styled(lane_label(account.lane, info), theme.quiet()),
                Span::styled(account.label.clone(), style),
            ]));
        }
        lines
    }
}

fn sign_of(account: &StepAccount, theme: Theme) -> Span<'static> {
    if account.is_rejected {
        Span::styled(REJECTION_SIGN, theme.trouble())
    } else if account.narration.event.is_some() {
        Span::styled(EVENT_SIGN, theme.warning())
    } else {
        Span::raw(" ")
    }
}

/// The last word of a lane's name, if there are several lanes. Without turns, each has its own indent.
fn lane_label(lane: usize, info: &GameInfo) -> String {
    let lanes = info.lanes.len();
    if lanes <= 1 {
        return String::new();
    }
    let indent =
        if info.facts.has_turns() { 0 } else { (INDENT_COLUMNS / lanes).min(WIDEST_INDENT) };
    let word = info.lanes[lane].rsplit(' ').next().unwrap_or_default();
    format!("{}{word} ", " ".repeat(indent * lane))
}
