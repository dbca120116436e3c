//! A stored game on the full screen.

mod timeline;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use self::timeline::Timeline;
use super::FullScreenApp;
use super::board::{BoardPicture, Camera, Highlights};
use super::input::{TerminalEvent, direction, in_lower_case};
use super::page::{ClickAreas, Hint, ScreenLayout, panel_width, wrapped};
use super::playing::own_piece;
use super::sheet::Sheet;
use super::theme::Theme;
use crate::game::Button;
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::{SeekableGame, StepView};
use crate::support::text::{InputError, printable};

/// Steps a second.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
/// How far Page Up and Page Down go.
const PAGE_STEPS: usize = 10;
/// The line of the panel that holds the progress bar.
const BAR_LINE: u16 = 1;

const HINTS: [Hint; 9] = [
    Hint("q", "quit"),
    Hint("?", "help"),
    Hint("Space", "play"),
    Hint("←→", "step"),
    Hint("+-", "speed"),
    Hint("n p", "game"),
    Hint("Home End", "ends"),
    Hint("0-9", "go to"),
    Hint("f", "flip"),
];

pub(super) struct Watching<'a> {
    games: &'a mut GameCursor,
    game: SeekableGame,
    step: usize,
    view: StepView,
    timeline: Timeline,
    help: Option<Sheet>,
    window_width: u16,
    /// When the next step is due, while the game plays.
    next_step: Option<Instant>,
    /// A place in [`SPEEDS`].
    speed: usize,
    /// The number of a step, while it is being typed.
    typed: Option<usize>,
    trouble: Option<String>,
    theme: Theme,
    camera: Camera,
    places: ClickAreas,
    has_quit: bool,
}

impl<'a> Watching<'a> {
    pub(super) fn new(
        mut game: SeekableGame,
        step: usize,
        games: &'a mut GameCursor,
        theme: Theme,
    ) -> Self {
        let mut watching = Self {
            games,
            view: game.at(0),
            timeline: Timeline::new(&mut game),
            help: None,
            window_width: 0,
            speed: if game.info.marks_moves { 1 } else { 3 },
            game,
            step: 0,
            next_step: None,
            typed: None,
            trouble: None,
            theme,
            camera: Camera::new(),
            places: ClickAreas::default(),
            has_quit: false,
        };
        watching.show(step);
        watching
    }

    fn last_step(&self) -> usize {
        self.game.info.steps
    }

    fn show(&mut self, step: usize) {
        self.step = step.min(self.last_step());
        self.view = self.game.at(self.step);
        self.timeline.list_around(self.step, &mut self.game);
        self.camera.follow(&self.view.account.path);
        self.camera.focus = own_piece(&self.view.grid, self.view.seat).unwrap_or(self.camera.focus);
    }

    fn jump(&mut self, step: usize) {
        self.next_step = None;
        self.show(step);
    }

    fn play_on(&mut self, now: Instant) {
        let interval = Duration::from_secs(1) / SPEEDS[self.speed];
        self.next_step = (self.step < self.last_step()).then_some(now + interval);
    }

    fn toggle(&mut self, now: Instant) {
        if self.next_step.take().is_none() {
            self.show(if self.step == self.last_step() { 0 } else { self.step + 1 });
            self.play_on(now);
        }
    }

    fn change_game(&mut self, other: Option<Result<SeekableGame, InputError>>, otherwise: &str) {
        match other {
            Some(Ok(mut game)) => {
                self.timeline = Timeline::new(&mut game);
                self.game = game;
                self.jump(0);
            }
            Some(Err(fault)) => self.trouble = Some(printable(&fault.summary()).into()),
            None => self.trouble = Some(otherwise.into()),
        }
    }

    fn key(&mut self, key: KeyCode, now: Instant) {
        let typed = self.typed.take();
        match (key, direction(key)) {
            (_, Some(Button::Left)) => self.jump(self.step.saturating_sub(1)),
            (_, Some(Button::Right)) => self.jump(self.step + 1),
            (KeyCode::Char('+' | '='), _) | (_, Some(Button::Up)) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            (KeyCode::Char('-'), _) | (_, Some(Button::Down)) => {
                self.speed = self.speed.saturating_sub(1)
            }
            (KeyCode::PageUp, _) => self.jump(self.step.saturating_sub(PAGE_STEPS)),
            (KeyCode::PageDown, _) => self.jump(self.step + PAGE_STEPS),
            (KeyCode::Home, _) => self.jump(0),
            (KeyCode::End, _) => self.jump(usize::MAX),
            (KeyCode::Char(digit @ '0'..='9'), _) => {
                let digit = usize::from(digit as u8 - b'0');
                self.typed = Some(typed.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            }
            (KeyCode::Backspace, _) => {
                self.typed = typed.map(|number| number / 10).filter(|&number| number > 0)
            }
            (KeyCode::Enter | KeyCode::Char('g'), _) => {
                typed.into_iter().for_each(|step| self.jump(step))
            }
            (KeyCode::Char(' '), _) => self.toggle(now),
            (KeyCode::Char('f'), _) => self.camera.is_flipped ^= self.game.info.marks_moves,
            (KeyCode::Char('n'), _) => {
                let next = self.games.next();
                self.change_game(next, "This is the last game.");
            }
            (KeyCode::Char('p'), _) => {
                let previous = self.games.previous();
                self.change_game(previous, "There is no earlier game to go back to.");
            }
            (KeyCode::Char('?') | KeyCode::F(1), _) => {
                let info = &self.game.info;
                self.help = Some(Sheet::help(
                    info.facts,
                    &info.legend,
                    &HINTS,
                    self.window_width,
                    self.theme,
                ));
                self.next_step = None;
            }
            (KeyCode::Char('q'), _) => self.has_quit = true,
            _ => {}
        }
    }

    fn position(&self) -> String {
        format!("Step {} of {}", self.step, self.last_step())
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let (info, theme) = (&self.game.info, self.theme);
        let room = panel_width(info.marks_moves);
        let motion = if self.next_step.is_some() { "Playing" } else { "Paused" };
        let mut lines = vec![
            Line::from(vec![
                Span::styled(info.facts.title, theme.accent()),
                Span::styled(format!("  game {}", info.index), theme.quiet()),
            ]),
            self.timeline.bar(self.step, theme),
            Line::from(self.position()),
            Line::styled(format!("{motion}, {} a second", SPEEDS[self.speed]), theme.quiet()),
        ];
        let conclusion_style = match info.fault {
            Some(_) => theme.trouble(),
            None if self.step == info.steps => theme.accent(),
            None => theme.quiet(),
        };
        let sections = [
            (Vec::from_iter(info.title.iter().chain(&info.players).cloned()), Style::new()),
            (
                Vec::from_iter([info.conclusion()].into_iter().chain(info.fault.clone())),
                conclusion_style,
            ),
            (theme.status(&self.view.grid), Style::new()),
        ];
        for (phrases, style) in sections {
            lines.extend(phrases.iter().flat_map(|phrase| wrapped(phrase, room, style)));
        }
        lines.push(Line::default());
        lines
    }

    fn message(&self) -> Line<'static> {
        match (self.typed, &self.trouble) {
            (Some(step), _) => Line::from(format!("Go to step {step}▏ (Enter)")),
            (None, Some(trouble)) => Line::styled(trouble.clone(), self.theme.trouble()),
            (None, None) if self.view.account.is_rejected => {
                Line::styled(self.view.account.caption(), self.theme.trouble())
            }
            (None, None) => Line::styled(self.view.account.caption(), Style::new().bold()),
        }
    }
}

impl FullScreenApp for Watching<'_> {
    fn draw(&mut self, frame: &mut Frame) {
        let (panel, message) = (self.panel(), self.message());
        let summary = Line::from(format!("{} · {}", self.position(), self.game.info.conclusion()));
        let is_pointed_at = self.game.info.marks_moves;
        let last_move = if is_pointed_at { self.view.account.path.clone() } else { Vec::new() };
        let highlights = Highlights { last_move, ..Highlights::default() };
        let board = BoardPicture {
            grid: &self.view.grid,
            highlights,
            camera: &mut self.camera,
            is_pointed_at,
        };
        let (log, log_focus) = self.timeline.list(self.step, &self.game.info, self.theme);
        let page =
            ScreenLayout { board, panel, log, log_focus, summary, message, hints: HINTS.into() };
        self.places = page.draw(frame, self.theme);
        self.window_width = frame.area().width;
        self.help.iter_mut().for_each(|help| help.draw(frame, self.theme));
    }

    fn handle(&mut self, input: TerminalEvent, now: Instant) {
        self.trouble = None;
        let panel = self.places.panel;
        match (self.help.take(), input) {
            (Some(help), TerminalEvent::Key(key)) => self.help = help.after(key),
            (Some(_), TerminalEvent::Click(_)) => {}
            (None, TerminalEvent::Key(key)) => self.key(in_lower_case(key), now),
            (None, TerminalEvent::Click(pointer))
                if panel.contains(pointer) && pointer.y == panel.y + BAR_LINE =>
            {
                self.jump(self.timeline.step_on_bar(usize::from(pointer.x - panel.x)));
            }
            (None, TerminalEvent::Click(pointer)) => {
                let step = self
                    .places
                    .log_line_at(pointer)
                    .and_then(|line| self.timeline.step_in_list(line));
                step.into_iter().for_each(|step| self.jump(step));
            }
        }
    }

    fn due(&self) -> Option<Instant> {
        self.next_step
    }

    fn advance(&mut self, now: Instant) -> io::Result<()> {
        self.show(self.step + 1);
        self.play_on(now);
        Ok(())
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}
