//! Reading commands while the engine searches.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::Duration;

use super::{Output, command_in};
use crate::bots::serve::ServeError;
use crate::support::cancel::CancelToken;
use crate::support::text::Lines;

/// So many commands can wait for a search. One more ends the listening, as the end of the input
/// does.
const WAITING_COMMANDS: usize = 1_000;
/// `isready` waits this long for a search to end, so that a quick or a stopped one is answered
/// first.
const PATIENCE: Duration = Duration::from_millis(50);

/// The reading thread's side of one `go`.
pub(super) struct Listener<'a> {
    output: &'a Output<'a>,
    is_infinite: bool,
    stop: CancelToken,
    /// While it exists, `bestmove` is held back: UCI wants none before `stop` or `ponderhit`.
    hold: Option<Sender<()>>,
    running: Receiver<()>,
    waiting: SyncSender<String>,
}

/// The searching thread's side of it. Nothing is sent through `hold` and `running`: they tell their
/// news by closing.
pub(super) struct Search {
    pub(super) stop: CancelToken,
    hold: Receiver<()>,
    running: Option<Sender<()>>,
    waiting: Receiver<String>,
}

impl<'a> Listener<'a> {
    /// The two sides of a `go` with these `words`.
    pub(super) fn new(words: &[&str], output: &'a Output<'a>) -> (Self, Search) {
        let is_infinite = words.contains(&"infinite");
        let is_held = is_infinite || words.contains(&"ponder");
        let stop = CancelToken::new();
        let (hold_sender, hold_receiver) = mpsc::channel();
        let (running_sender, running_receiver) = mpsc::channel();
        let (waiting_sender, waiting_receiver) = mpsc::sync_channel(WAITING_COMMANDS);
        let listener = Self {
            output,
            is_infinite,
            stop: stop.clone(),
            hold: is_held.then_some(hold_sender),
            running: running_receiver,
            waiting: waiting_sender,
        };
        let search = Search {
            stop,
            hold: hold_receiver,
            running: Some(running_sender),
            waiting: waiting_receiver,
        };
        (listener, search)
    }

    fn is_still_searching(&self) -> bool {
        self.hold.is_some() || self.running.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout)
    }

    /// Reads up to `quit` or the next `go`, and gives that line, unless the input ends first.
    pub(super) fn listen(mut self, input: &mut Lines) -> Result<Option<String>, ServeError> {
        while let Some(line) = input.next_line()? {
            match command_in(&line)[..] {
                ["isready", ..] if self.is_still_searching() => self.output.send("readyok\n")?,
                ["stop", ..] => {
                    self.stop.cancel();
                    self.hold = None;
                }
                ["ponderhit", ..] if !self.is_infinite => self.hold = None,
                ["quit", ..] => {
                    self.stop.cancel();
                    return Ok(Some(line.into_owned()));
                }
                // Only a search that ends by itself can be waited for.
                ["go", ..] if self.hold.is_none() => return Ok(Some(line.into_owned())),
                [] | ["go" | "ponderhit" | "debug" | "register", ..] => {}
                _ => {
                    if self.waiting.try_send(line.to_string()).is_err() {
                        return Ok(Some(line.into_owned()));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Drop for Listener<'_> {
    /// Nobody is left to stop an infinite search.
    fn drop(&mut self) {
        if self.is_infinite {
            self.stop.cancel();
        }
    }
}

impl Search {
    /// Returns once `bestmove` may be sent. From then on, `isready` takes its turn among the
    /// commands.
    pub(super) fn end(&mut self) {
        let _ = self.hold.recv();
        self.running = None;
    }

    /// The commands that came during the search and after it, for as long as the listener listens.
    pub(super) fn waiting_commands(&self) -> impl Iterator<Item = String> {
        self.waiting.iter()
    }
}
