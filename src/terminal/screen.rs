//! The full screen: the terminal, its loop of events, and the two things that run in it.

mod board;
mod input;
mod page;
mod playing;
mod sheet;
mod terminal;
mod theme;
mod watching;

use std::io::{self, IsTerminal};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use ratatui::Frame;

use self::input::{Signal, TerminalEvent};
use self::playing::Playing;
use self::terminal::Terminal;
use self::theme::Theme;
use self::watching::Watching;
use super::Stream;
use super::interactive::InteractiveGame;
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::SeekableGame;
use crate::support::cancel::CancelToken;

/// The longest wait for an event, after which the loop looks for a signal.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// What runs in the full screen. Time is passed in, so that tests can set it.
trait FullScreenApp {
    fn draw(&mut self, frame: &mut Frame);

    fn handle(&mut self, input: TerminalEvent, now: Instant);

    /// When it next has something to do by itself.
    fn due(&self) -> Option<Instant>;

    /// Does what is due.
    fn advance(&mut self, now: Instant) -> io::Result<()>;

    fn has_quit(&self) -> bool;
}

/// Whether a person sits at a terminal that can show the full screen.
pub(crate) fn is_available() -> bool {
    io::stdin().is_terminal() && Stream::Stdout.can_redraw()
}

/// Plays `game` until the person leaves or `stop` is raised. Ctrl-C raises it.
pub(crate) fn play(game: &mut InteractiveGame, stop: &CancelToken) -> io::Result<()> {
    run(&mut Playing::new(game, stop, Theme::of_environment(), Instant::now()), stop)
}

/// Shows `first` after `step` steps, and on request the other `games` of its file.
pub(crate) fn watch(
    first: SeekableGame,
    step: usize,
    games: &mut GameCursor,
    stop: &CancelToken,
) -> io::Result<()> {
    run(&mut Watching::new(first, step, games, Theme::of_environment()), stop)
}

/// Gives the terminal back at once, from any thread, because the process is about to end.
pub(crate) fn abandon() {
    terminal::restore();
}

fn run(app: &mut dyn FullScreenApp, stop: &CancelToken) -> io::Result<()> {
    let mut terminal = Terminal::take()?;
    let signals = input::listen()?;
    let mut is_stale = true;
    while !app.has_quit() && !stop.is_cancelled() {
        if is_stale {
            terminal.draw(|frame| app.draw(frame))?;
            is_stale = false;
        }
        let until_due = app.due().map(|due| due.saturating_duration_since(Instant::now()));
        let wait = until_due.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT);
        match signals.recv_timeout(wait) {
            Ok(signal) => {
                match signal? {
                    Signal::TerminalEvent(input) => app.handle(input, Instant::now()),
                    Signal::Interrupt => stop.cancel(),
                    Signal::Resize => {}
                }
                is_stale = true;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if app.due().is_some_and(|due| due <= Instant::now()) {
            app.advance(Instant::now())?;
            is_stale = true;
        }
    }
    Ok(())
}
