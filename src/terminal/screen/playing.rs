//! A game on the full screen: what is remembered between frames, and what happens by itself.

mod choice;
mod draw;
mod hints;
mod keys;
mod picker;
mod prompt;

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::Frame;

use self::choice::Choice;
use self::keys::KeyCommand;
use self::picker::Picker;
use self::prompt::Prompt;
use super::FullScreenApp;
use super::board::Camera;
use super::input::TerminalEvent;
use super::page::ClickAreas;
use super::sheet::Sheet;
use super::theme::Theme;
use crate::game::{Button, Controls, Grid, Piece, Point, Seat, Shape, Tint};
use crate::support::cancel::CancelToken;
use crate::terminal::command::{self, CommandOutcome};
use crate::terminal::interactive::{CommandError, InteractiveGame, Stage};

/// How long a move is left to be seen before a computer makes the next one.
const REPLY_DELAY: Duration = Duration::from_millis(150);
/// The same, on a board with computers on both sides.
const SPECTATOR_DELAY: Duration = Duration::from_millis(400);
/// How long the screen waits for a computer before it looks at the keys again.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What has the keys, besides the board.
enum Overlay {
    Prompt(Prompt),
    Sheet(Sheet),
    Choice(Choice),
}

enum Message {
    News(String),
    Trouble(String),
}

pub(super) struct Playing<'a> {
    game: &'a mut InteractiveGame,
    stop: &'a CancelToken,
    theme: Theme,
    camera: Camera,
    picker: Picker,
    /// The cell that the keys point at, once they have been used.
    cursor: Option<Point>,
    overlay: Option<Overlay>,
    message: Option<Message>,
    /// In real time, the way in which the piece goes.
    heading: Option<Button>,
    /// In real time, a turn that waits for an opening.
    wanted: Option<Button>,
    is_paused: bool,
    is_thinking: bool,
    /// When the next action that nobody asks for may come.
    next_action: Instant,
    /// What the person did while it was the computer's turn.
    typed_ahead: VecDeque<TerminalEvent>,
    places: ClickAreas,
    window_width: u16,
    has_quit: bool,
}

impl<'a> Playing<'a> {
    pub(super) fn new(
        game: &'a mut InteractiveGame,
        stop: &'a CancelToken,
        theme: Theme,
        now: Instant,
    ) -> Self {
        let tools = if let Controls::Tools(tools) = game.facts().controls { tools } else { &[] };
        let mut camera = Camera::new();
        camera.is_flipped = plays_from_the_top(game);
        let mut playing = Self {
            is_paused: false,
            game,
            stop,
            theme,
            camera,
            picker: Picker::new(tools),
            cursor: None,
            overlay: None,
            message: None,
            heading: None,
            wanted: None,
            is_thinking: false,
            next_action: now,
            typed_ahead: VecDeque::new(),
            places: ClickAreas::default(),
            window_width: 0,
            has_quit: false,
        };
        playing.is_paused = playing.tick().is_some();
        playing.refresh(now);
        playing
    }

    fn is_pointed_at(&self) -> bool {
        self.game.facts().controls.is_pointing()
    }

    /// How often the person's actions are taken, if it is their turn and in real time.
    fn tick(&self) -> Option<Duration> {
        match (self.game.facts().controls, self.game.stage()) {
            (Controls::RealTime(tick), Stage::Person(_)) => Some(tick),
            _ => None,
        }
    }

    /// Whether the game must be left alone, or the person's turn is about to come.
    fn is_busy(&self) -> bool {
        self.is_thinking
            || (matches!(self.game.stage(), Stage::Computer(_)) && self.game.has_person())
    }

    /// Whether `input` can be obeyed while the computer thinks: it only types, or leaves the game.
    fn needs_no_turn(&self, input: TerminalEvent, now: Instant) -> bool {
        let TerminalEvent::Key(key) = input else { return false };
        match (&self.overlay, key) {
            (Some(Overlay::Prompt(prompt)), KeyCode::Enter) => {
                self.lone_key(&prompt.line) == Some(KeyCommand::Quit)
            }
            (Some(Overlay::Prompt(_)), key) => {
                matches!(key, KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Esc)
            }
            (_, key) => {
                self.prompt_for(key, now).is_some()
                    || self.command_of(key) == Some(KeyCommand::Quit)
            }
        }
    }

    /// When the letter in the prompt is to be taken for a key.
    fn key_due(&self) -> Option<Instant> {
        match &self.overlay {
            Some(Overlay::Prompt(prompt)) if self.typed_ahead.is_empty() => prompt.due,
            _ => None,
        }
    }

    /// Catches up with a change in the game.
    fn refresh(&mut self, now: Instant) {
        let is_pointing_now = self.is_pointed_at() && matches!(self.game.stage(), Stage::Person(_));
        self.picker.offer(if is_pointing_now { self.game.legal_moves() } else { Vec::new() });
        if let Some(ply) = self.game.history().last() {
            self.camera.follow(&ply.path);
        }
        if let Some(point) = self.own_piece() {
            self.camera.focus = point;
        }
        let delay = match self.game.facts().controls {
            Controls::RealTime(tick) => tick,
            controls if controls.is_pointing() && !self.game.has_person() => SPECTATOR_DELAY,
            _ => REPLY_DELAY,
        };
        self.next_action = now + delay;
    }

    /// Where the piece is that the buttons move.
    fn own_piece(&self) -> Option<Point> {
        if self.is_pointed_at() {
            return None;
        }
        match self.game.stage() {
            Stage::Person(seat) | Stage::Computer(seat) => own_piece(self.game.grid(), seat),
            Stage::Over(_) => None,
        }
    }

    /// Shows what came of a command or a move.
    fn report(&mut self, reply: Result<CommandOutcome, CommandError>, now: Instant) {
        match reply {
            Ok(CommandOutcome::Nothing) => {}
            Ok(CommandOutcome::Quit) => self.has_quit = true,
            Ok(CommandOutcome::Played) => self.refresh(now),
            Ok(CommandOutcome::Changed(words)) => {
                self.message = Some(Message::News(words));
                self.refresh(now);
            }
            Ok(CommandOutcome::Answer { title, lines }) => {
                self.overlay = Some(Overlay::Sheet(Sheet::new(title, lines)))
            }
            Err(refusal) => self.message = Some(Message::Trouble(refusal.to_string())),
        }
    }

    fn execute(&mut self, line: &str, now: Instant) {
        let reply = command::execute(self.game, line);
        self.report(reply, now);
    }

    fn press(&mut self, button: Button, now: Instant) {
        let reply = self.game.press(button).map(|()| CommandOutcome::Played);
        self.report(reply, now);
    }

    /// Takes the turn that was asked for as soon as it is open, and otherwise goes straight on.
    fn steer(&mut self, now: Instant) {
        let is_open = |button: &Button| self.game.leads_anywhere(*button);
        if let Some(turn) = self.wanted.filter(is_open) {
            self.heading = Some(turn);
            self.wanted = None;
        }
        let button = self.heading.filter(|button| self.game.leads_anywhere(*button));
        self.press(button.unwrap_or(Button::Wait), now);
    }

    fn let_computer_think(&mut self, now: Instant) -> io::Result<()> {
        self.is_thinking = !self.game.wait_for_computer(POLL_INTERVAL, self.stop)?;
        if !self.is_thinking {
            self.refresh(now);
        }
        while !self.is_busy()
            && let Some(input) = self.typed_ahead.pop_front()
        {
            self.obey(input, now);
        }
        Ok(())
    }
}

impl FullScreenApp for Playing<'_> {
    fn draw(&mut self, frame: &mut Frame) {
        self.draw_page(frame);
    }

    fn handle(&mut self, input: TerminalEvent, now: Instant) {
        let is_first_in_line = self.typed_ahead.is_empty();
        if !self.is_busy() || (is_first_in_line && self.needs_no_turn(input, now)) {
            self.obey(input, now);
        } else {
            self.typed_ahead.push_back(input);
        }
    }

    fn due(&self) -> Option<Instant> {
        let runs_by_itself =
            self.tick().is_some() || matches!(self.game.stage(), Stage::Computer(_));
        let is_held = self.is_paused || self.overlay.is_some();
        let is_running = self.is_busy() || (runs_by_itself && !is_held);
        if is_running { Some(self.next_action) } else { self.key_due() }
    }

    fn advance(&mut self, now: Instant) -> io::Result<()> {
        if self.key_due().is_some_and(|due| due <= now) {
            self.handle(TerminalEvent::Key(KeyCode::Enter), now);
            return Ok(());
        }
        match self.game.stage() {
            Stage::Computer(_) => self.let_computer_think(now)?,
            Stage::Person(_) => self.steer(now),
            Stage::Over(_) => {}
        }
        Ok(())
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }
}

/// Where `seat`'s own figure is in a maze.
pub(super) fn own_piece(grid: &Grid, seat: Seat) -> Option<Point> {
    let own = Tint::Owner(seat.index() as u8);
    let is_own =
        |top: &Piece| top.shape == Shape::Eater || (top.shape == Shape::Token && top.tint == own);
    let (point, _) = top_pieces(grid).find(|(_, top)| is_own(top))?;
    Some(point)
}

fn top_pieces(grid: &Grid) -> impl Iterator<Item = (Point, &Piece)> {
    grid.rows.iter().enumerate().flat_map(|(row, cells)| {
        let tops = cells.iter().enumerate();
        tops.filter_map(move |(column, cell)| Some((Point { row, column }, cell.pieces.last()?)))
    })
}

/// Whether the only person is Black, with figures to lead down the board.
fn plays_from_the_top(game: &InteractiveGame) -> bool {
    let people: Vec<Seat> = game
        .players()
        .iter()
        .filter(|player| player.is_person())
        .map(|player| player.seat)
        .collect();
    let has_figures = top_pieces(game.grid()).any(|(_, top)| matches!(top.shape, Shape::Figure(_)));
    people == [Seat::BLACK] && game.facts().has_turns() && has_figures
}
