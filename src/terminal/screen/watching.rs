//! A stored game on the full screen.

mod timeline;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Position;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use self::timeline::Timeline;
use super::FullScreenApp;
use super::board::{BoardPicture, Camera, Highlights};
use super::input::{TerminalEvent, direction, in_lower_case};
use super::page::{ClickAreas, Hint, ScreenLayout, hint, panel_width, wrapped};
use super::playing::own_piece;
use super::sheet::Sheet;
use super::theme::Theme;
use crate::game::Button;
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::{SeekableGame, StepView};
use crate::support::text::{InputError, printable};

/// Steps a second.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
/// The places among them at which a board game and a maze begin.
const BOARD_SPEED: usize = 1;
const MAZE_SPEED: usize = 3;
/// How far Page Up and Page Down go.
const PAGE_STEPS: usize = 10;
/// The line of the panel that holds the progress bar.
const BAR_LINE: u16 = 1;

const HINTS: [Hint; 9] = [
    hint("q", "quit"),
    hint("?", "help"),
    hint("Space", "play"),
    hint("←→", "step"),
    hint("+-", "speed"),
    hint("n p", "game"),
    hint("Home End", "ends"),
    hint("0-9", "go to"),
    hint("f", "flip"),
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
            speed: if game.info.marks_moves { BOARD_SPEED } else { MAZE_SPEED },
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
        if let Some(point) = own_piece(&self.view.grid, self.view.seat) {
            self.camera.focus = point;
        }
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
        if let Some(way) = direction(key) {
            return self.arrow(way);
        }
        match key {
            KeyCode::Char('+' | '=') => self.arrow(Button::Up),
            KeyCode::Char('-') => self.arrow(Button::Down),
            KeyCode::PageUp => self.jump(self.step.saturating_sub(PAGE_STEPS)),
            KeyCode::PageDown => self.jump(self.step + PAGE_STEPS),
            KeyCode::Home => self.jump(0),
            KeyCode::End => self.jump(self.last_step()),
            KeyCode::Char(' ') => self.toggle(now),
            KeyCode::Char('f') if self.game.info.marks_moves => {
                self.camera.is_flipped = !self.camera.is_flipped;
            }
            KeyCode::Char('n') => {
                let next = self.games.next();
                self.change_game(next, "This is the last game.");
            }
            KeyCode::Char('p') => {
                let previous = self.games.previous();
                self.change_game(previous, "There is no earlier game to go back to.");
            }
            KeyCode::Char('?') | KeyCode::F(1) => self.show_help(),
            KeyCode::Char('q') => self.has_quit = true,
            _ => self.type_step(typed, key),
        }
    }

    /// Left and right take a step, and up and down change the speed.
    fn arrow(&mut self, way: Button) {
        match way {
            Button::Left => self.jump(self.step.saturating_sub(1)),
            Button::Right => self.jump(self.step + 1),
            Button::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Button::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    /// Goes on with the number of a step, of which `typed` is there. Any other key drops it.
    fn type_step(&mut self, typed: Option<usize>, key: KeyCode) {
        match (key, typed) {
            (KeyCode::Char(digit @ '0'..='9'), _) => {
                let digit = usize::from(digit as u8 - b'0');
                self.typed = Some(typed.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            }
            (KeyCode::Backspace, Some(number @ 10..)) => self.typed = Some(number / 10),
            (KeyCode::Enter | KeyCode::Char('g'), Some(step)) => self.jump(step),
            _ => {}
        }
    }

    fn show_help(&mut self) {
        let info = &self.game.info;
        let help = Sheet::help(info.facts, &info.legend, &HINTS, self.window_width, self.theme);
        self.help = Some(help);
        self.next_step = None;
    }

    fn click(&mut self, pointer: Position) {
        let panel = self.places.panel;
        if panel.contains(pointer) && pointer.y == panel.y + BAR_LINE {
            self.jump(self.timeline.step_on_bar(usize::from(pointer.x - panel.x)));
        } else if let Some(line) = self.places.log_line_at(pointer)
            && let Some(step) = self.timeline.step_in_list(line)
        {
            self.jump(step);
        }
    }

    fn position(&self) -> String {
        format!("Step {} of {}", self.step, self.last_step())
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let info = &self.game.info;
        let theme = self.theme;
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
        for phrase in info.title.iter().chain(&info.players) {
            lines.extend(wrapped(phrase, room, Style::new()));
        }
        lines.extend(wrapped(&info.conclusion(), room, conclusion_style));
        if let Some(fault) = &info.fault {
            lines.extend(wrapped(fault, room, conclusion_style));
        }
        for phrase in theme.status(&self.view.grid) {
            lines.extend(wrapped(&phrase, room, Style::new()));
        }
        lines.push(Line::default());
        lines
    }

    fn message(&self) -> Line<'static> {
        if let Some(step) = self.typed {
            return Line::from(format!("Go to step {step}▏ (Enter)"));
        }
        if let Some(trouble) = &self.trouble {
            return Line::styled(trouble.clone(), self.theme.trouble());
        }
        let account = &self.view.account;
        let style = if account.is_rejected { self.theme.trouble() } else { Style::new().bold() };
        Line::styled(account.caption(), style)
    }
}

impl FullScreenApp for Watching<'_> {
    fn draw(&mut self, frame: &mut Frame) {
        let info = &self.game.info;
        let is_pointed_at = info.marks_moves;
        let last_move = if is_pointed_at { self.view.account.path.clone() } else { Vec::new() };
        let page = ScreenLayout {
            panel: self.panel(),
            log: self.timeline.list(self.step, info, self.theme),
            log_focus: self.timeline.line_of(self.step),
            summary: Line::from(format!("{} · {}", self.position(), info.conclusion())),
            message: self.message(),
            hints: HINTS.into(),
            board: BoardPicture {
                grid: &self.view.grid,
                highlights: Highlights { last_move, ..Highlights::default() },
                camera: &mut self.camera,
                is_pointed_at,
            },
        };
        self.places = page.draw(frame, self.theme);
        self.window_width = frame.area().width;
        if let Some(help) = &mut self.help {
            help.draw(frame, self.theme);
        }
    }

    fn handle(&mut self, input: TerminalEvent, now: Instant) {
        self.trouble = None;
        match (self.help.take(), input) {
            (Some(help), TerminalEvent::Key(key)) => self.help = help.after(key),
            (Some(_), TerminalEvent::Click(_)) => {}
            (None, TerminalEvent::Key(key)) => self.key(in_lower_case(key), now),
            (None, TerminalEvent::Click(pointer)) => self.click(pointer),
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
