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
            let (account, column) = (game.account(step), timeline.column(step));
            let mark = &mut timeline.marks[column];
            if account.is_rejected && !mark.is_some_and(|it| it.is_rejection)
                || account.narration.event.is_some() && mark.is_none()
            {
                *mark = Some(BarMark { step, is_rejection: account.is_rejected });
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
        let mark =
            self.marks.get(column).copied().flatten().filter(|_| (1..last).contains(&column));
        mark.map_or(column * self.steps / last, |mark| mark.step)
    }

    pub(super) fn step_in_list(&self, line: usize) -> Option<usize> {
        self.listed.clone().nth(line)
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

    /// The lines of the list, and the place of that of `current`. Each lane has its own indent.
    pub(super) fn list(
        &self,
        current: usize,
        info: &GameInfo,
        theme: Theme,
    ) -> (Vec<Line<'static>>, usize) {
        let indent = if info.facts.has_turns() { 0 } else { (6 / info.lanes.len().max(1)).min(3) };
        let line = |(step, account): (usize, &StepAccount)| {
            let number = account.move_number.map_or(step, |number| number as usize);
            let lane = info.lanes[account.lane].rsplit(' ').next().filter(|_| info.lanes.len() > 1);
            let who = lane
                .map(|lane| format!("{:1$}{lane} ", "", indent * account.lane))
                .unwrap_or_default();
            let mark = match account.narration.event {
                _ if account.is_rejected => Span::styled(REJECTION_SIGN, theme.trouble()),
                Some(_) => Span::styled(EVENT_SIGN, theme.warning()),
                None => Span::raw(" "),
            };
            let style = if step == current { Style::new().reversed() } else { Style::new() };
            Line::from(vec![
                Span::styled(format!("{number:>3}"), theme.quiet()),
                mark,
                Span::styled(who, theme.quiet()),
                Span::styled(account.label.clone(), style),
            ])
        };
        (
            self.listed.clone().zip(&self.accounts).map(line).collect(),
            current.saturating_sub(self.listed.start),
        )
    }
}
