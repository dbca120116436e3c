//! The loop that answers each new move.

#[cfg(test)]
mod tests;

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

use super::ai_game::{AiGame, Reply};
use super::config::DifficultySource;
use super::input_file::InputFile;
use super::reply_file::ReplyFile;
use crate::support::cancel::CancelToken;
use crate::terminal::notice;

/// The server's clock and its way to sleep. Tests simulate both.
pub(super) trait Waiter {
    fn now(&self) -> Instant;

    /// Sleeps for `at_most`, or less if the input file may have changed or a signal has come.
    fn wait(&mut self, at_most: Duration);
}

pub(super) struct AiServer {
    pub(super) input: InputFile,
    pub(super) output: ReplyFile,
    pub(super) game: AiGame,
    pub(super) difficulty: DifficultySource,
    /// The least time from a move to its answer. The original interface writes its move and only
    /// then starts to wait, so it waits for ever if the answer comes in between.
    pub(super) delay: Duration,
}

struct PendingReply {
    reply: Reply,
    due: Instant,
}

impl AiServer {
    pub(super) fn run(mut self, waiter: &mut dyn Waiter, stop: &CancelToken) -> anyhow::Result<()> {
        let mut pending: Option<PendingReply> = None;
        while !stop.is_cancelled() {
            let now = waiter.now();
            if let Some(ready) = pending.take_if(|pending| pending.due <= now) {
                self.output.send(&ready.reply)?;
            } else if let Some(pending) = &pending {
                waiter.wait(pending.due - now);
            } else if let Some(object) = self.input.take_new() {
                let due = waiter.now() + self.delay;
                let answer = self.game.answer(&object, self.difficulty.current());
                let reply = answer.unwrap_or_else(|reason| refusal(&reason));
                pending = Some(PendingReply { reply, due });
            } else {
                waiter.wait(Duration::MAX);
            }
        }
        Ok(())
    }
}

fn refusal(reason: &anyhow::Error) -> Reply {
    // A client may never read its end of a pipe, and a full pipe would stall the game.
    if stderr().is_terminal() {
        notice(format_args!("invalid move: {reason}"));
    }
    Reply::INVALID
}
