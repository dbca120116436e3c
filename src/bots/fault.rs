//! What goes wrong with bots, and how the user is told.

use std::fmt::{self, Display};
use std::process::ExitStatus;
use std::time::Duration;

use crate::game::player::Forfeit;
use crate::matches::{Incident, LastOutput};
use crate::support::limits::{BOT_ANSWER_BYTES, BOT_LINE_BYTES};
use crate::support::text::printable;

/// How much of a bot's standard error is shown.
const SHOWN_LINES: usize = 12;
const SHOWN_CHARACTERS: usize = 200;

/// The line that ends an exchange with a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Awaited {
    UciOk,
    ReadyOk,
    BestMove,
    JsonReady,
    JsonMove,
    /// A referee's.
    Answer,
    /// That of a program which plays a whole game.
    Result,
}

impl Display for Awaited {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::UciOk => "`uciok`",
            Self::ReadyOk => "`readyok`",
            Self::BestMove => "`bestmove`",
            Self::JsonReady => r#"`{"ready": true}`"#,
            Self::JsonMove => r#"`{"move": ...}`"#,
            Self::Answer => "answer",
            Self::Result => "result",
        })
    }
}

/// A way in which an exchange with a bot fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "bots run only on Unix"))]
pub(super) enum BotFault {
    /// Its process ended, or closed its input or output; or the run was cancelled.
    Closed,
    Timeout {
        awaited: Awaited,
        timeout: Duration,
    },
    LongLine,
    Flood,
    /// What it did, as a phrase that follows its name.
    Illegal(String),
}

impl BotFault {
    pub(super) fn forfeit(&self) -> Forfeit {
        match self {
            Self::Closed => Forfeit::Crash,
            Self::Timeout { .. } => Forfeit::Timeout,
            Self::LongLine | Self::Flood => Forfeit::Flood,
            Self::Illegal(_) => Forfeit::IllegalMove,
        }
    }

    pub(super) fn describe(&self, exit: &ExitReport) -> String {
        match self {
            Self::Closed => match exit.status {
                Some(status) => format!("ended ({status})"),
                None => "closed its input or output".into(),
            },
            Self::Timeout { awaited, timeout } => {
                let whole = Duration::from_millis(timeout.as_millis() as u64);
                format!("sent no {awaited} within {}", humantime::format_duration(whole))
            }
            Self::LongLine => format!("wrote a line of over {} MiB", BOT_LINE_BYTES >> 20),
            Self::Flood => format!("wrote over {} MiB and no answer", BOT_ANSWER_BYTES >> 20),
            Self::Illegal(what) => shorten(what),
        }
    }
}

/// What is known of a process that has ended.
pub(super) struct ExitReport {
    /// How it ended, if that was by itself.
    pub(super) status: Option<ExitStatus>,
    /// Whether it ended of a signal that asks a process to stop, such as SIGTERM.
    pub(super) was_told_to_stop: bool,
    pub(super) last_output: LastOutput,
}

impl Incident {
    pub(super) fn forfeit(name: &str, fault: &BotFault, exit: ExitReport) -> Self {
        let reason = fault.forfeit().reason();
        let what = format!("it {}", fault.describe(&exit));
        let account = format!("{name} forfeits ({reason}): {what}");
        Self { account, what, ..Self::default() }.with_output(fault, exit.last_output)
    }

    pub(super) fn failed_start(name: &str, fault: &BotFault, exit: ExitReport) -> Self {
        let incident = Self::no_start(name, format_args!("it {}", fault.describe(&exit)));
        incident.with_output(fault, exit.last_output)
    }

    pub(super) fn no_start(name: &str, cause: impl Display) -> Self {
        let what = printable(&cause.to_string()).into_owned();
        Self { account: format!("bot `{name}` cannot start: {what}"), what, ..Self::default() }
    }

    pub(super) fn with_hint(mut self, hint: &str) -> Self {
        self.account += &format!("\n  hint: {hint}");
        self.what += &format!("; {hint}");
        self
    }

    /// Some engines give their last words on standard output.
    fn with_output(mut self, fault: &BotFault, last_output: LastOutput) -> Self {
        let (stream, text) = match last_output.stderr.trim_end() {
            "" if *fault == BotFault::Closed => ("output", last_output.received.trim_end()),
            stderr => ("error", stderr),
        };
        self.account += &end_of_stream(stream, text);
        Self { last_output, ..self }
    }

    /// The player `name` has forfeited for this `reason`, and the game says `what` it did.
    pub(crate) fn told_by_game(name: &str, reason: &str, what: &str, stderr: &str) -> Self {
        let what = shorten(what);
        let account =
            format!("{name} forfeits ({reason}): {what}{}", end_of_stream("error", stderr));
        let last_output = LastOutput { stderr: stderr.into(), ..LastOutput::default() };
        Self { account, what, last_output }
    }
}

/// The last lines of `text`, which is a process's standard `stream`, to be added to an account.
pub(super) fn end_of_stream(stream: &str, text: &str) -> String {
    let lines: Vec<&str> = text.trim_end().lines().collect();
    if lines.is_empty() {
        return String::new();
    }
    let mut shown = format!("\n  the end of its standard {stream}:");
    for line in &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
        shown.extend(["\n  | ", &shorten(&line.replace('\t', "    "))]);
    }
    shown
}

/// A printable line that keeps both ends of a long `text`.
pub(crate) fn shorten(text: &str) -> String {
    let characters: Vec<char> = printable(text).chars().collect();
    if characters.len() <= SHOWN_CHARACTERS {
        return characters.into_iter().collect();
    }
    let half = SHOWN_CHARACTERS / 2;
    let beginning = String::from_iter(&characters[..half]);
    let end = String::from_iter(&characters[characters.len() - half..]);
    format!("{beginning}…{end}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_incident_shows_a_short_and_harmless_end_of_standard_error() {
        let stderr = format!("{}\x1b[2J{}last words\n\n", "early\n".repeat(50), "x".repeat(9_000));
        let exit = ExitReport {
            status: None,
            was_told_to_stop: false,
            last_output: LastOutput { stderr, ..LastOutput::default() },
        };
        let text = Incident::forfeit("old", &BotFault::Flood, exit).to_string();
        assert!(
            text.starts_with("old ") && text.contains("(flood)") && text.contains("16 MiB"),
            "{text}"
        );
        assert!(text.ends_with("last words") && !text.contains('\x1b'), "{text}");
        assert!(text.len() < 500, "{text}");
    }
}
