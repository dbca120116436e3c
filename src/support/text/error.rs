//! What is wrong with a piece of input, and where.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthStr;

use super::words::visible;

/// Characters shown on each side of the place of an error.
const CONTEXT_CHARS: usize = 60;
/// A cause may quote the input, which can be of any length.
const CAUSE_CHARS: usize = 600;

/// Bad input. It displays as `file:line:column: cause`, then the line with a mark under the
/// place, then a hint; control characters and invisible ones are shown as escapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<ErrorDetails>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct ErrorDetails {
    file: Option<String>,
    line: Option<usize>,
    caret: Option<Caret>,
    cause: String,
    hint: Option<String>,
    kind: ErrorKind,
}

/// What a front end may want to know of an error, beyond its words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    #[default]
    Other,
    /// The file's bytes could not be read to their end.
    Unreadable,
    /// The file holds nothing of the game that it was read as.
    WrongGame,
    /// Nothing is wrong with the input, but the program that is its game has failed.
    RefereeFault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Caret {
    column: usize,
    before: String,
    after: String,
}

impl InputError {
    /// An error with no place. [`Source::error_at`](super::Source::error_at) makes one with a place.
    pub fn new(cause: impl Display) -> Self {
        Self(Box::new(ErrorDetails {
            cause: clipped(&cause.to_string()),
            ..ErrorDetails::default()
        }))
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Display) -> Self {
        self.0.hint = Some(clipped(&hint.to_string()));
        self
    }

    /// Puts `context`, such as `game 3`, before the cause.
    #[must_use]
    pub fn within(mut self, context: impl Display) -> Self {
        self.0.cause = format!("{context}: {}", self.0.cause);
        self
    }

    /// Puts `game INDEX` before the cause, in place of any number that a reader has put there.
    pub(crate) fn of_game(mut self, index: u64) -> Self {
        let Some(rest) = after_game_number(&self.0.cause) else {
            return self.within(format_args!("game {index}"));
        };
        self.0.cause = format!("game {index}{rest}");
        self
    }

    pub(crate) fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file = Some(name.into());
        self
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// An error that tells the whole `account` of a referee's fault.
    pub(crate) fn of_referee(account: String) -> Self {
        let kind = ErrorKind::RefereeFault;
        Self(Box::new(ErrorDetails { cause: account, kind, ..ErrorDetails::default() }))
    }

    /// Whether the input is sound, and the program that is its game has crashed, hung or answered
    /// nonsense.
    pub fn is_referee_fault(&self) -> bool {
        self.0.kind == ErrorKind::RefereeFault
    }

    /// The file that it names, if it is of this `kind`.
    pub(crate) fn file_if(&self, kind: ErrorKind) -> Option<&str> {
        if self.0.kind == kind { self.0.file.as_deref() } else { None }
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(super) fn at(mut self, line: usize, text: &str, offset: usize) -> Self {
        let (before, after) = text.split_at(offset);
        let column = before.chars().count() + 1;
        self.0.caret = Some(Caret {
            column,
            before: before.chars().skip(column.saturating_sub(CONTEXT_CHARS + 1)).collect(),
            after: after.chars().take(CONTEXT_CHARS).collect(),
        });
        self.on_line(line)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.caret.as_ref().map(|caret| caret.column)
    }

    /// The place and the cause on one line, for a table's cell.
    pub fn summary(&self) -> String {
        let mut place = Vec::new();
        if let Some(file) = &self.0.file {
            place.push(file.clone());
        }
        for number in [self.line(), self.column()].into_iter().flatten() {
            place.push(number.to_string());
        }
        let separator = if place.is_empty() { "" } else { ": " };
        visible(&format!("{}{separator}{}", place.join(":"), self.0.cause)).into_owned()
    }
}

/// What follows the number in a cause that begins with `game 3:` or `game 3,`.
fn after_game_number(cause: &str) -> Option<&str> {
    let rest = cause.strip_prefix("game ")?.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.starts_with([',', ':']).then_some(rest)
}

/// Cuts out the middle of a long text, since its end often says what was expected.
fn clipped(text: &str) -> String {
    let length = text.chars().count();
    if length <= CAUSE_CHARS {
        return text.to_owned();
    }
    let kept = CAUSE_CHARS / 3;
    text.chars().take(kept).chain(['…']).chain(text.chars().skip(length - kept)).collect()
}

impl Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_referee_fault() {
            // Its account has several lines, each of which is safe to print.
            return out.write_str(&self.0.cause);
        }
        out.write_str(&self.summary())?;
        if let (Some(line), Some(caret)) = (self.0.line, &self.0.caret) {
            let shown = |text: &str| visible(&text.replace('\t', " ")).into_owned();
            let before = shown(&caret.before);
            let after = shown(&caret.after);
            let gutter = " ".repeat(line.to_string().len());
            let indent = " ".repeat(before.width());
            write!(out, "\n {line} | {before}{after}\n {gutter} | {indent}^")?;
        }
        if let Some(hint) = &self.0.hint {
            write!(out, "\nhint: {}", visible(hint))?;
        }
        Ok(())
    }
}

impl std::error::Error for InputError {}

/// Text that does not spell a move. It says what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", visible(.cause))]
pub struct NotationError {
    cause: String,
    offset: usize,
}

impl NotationError {
    /// An error at the start of the text.
    pub fn new(cause: impl Display) -> Self {
        Self { cause: clipped(&cause.to_string()), offset: 0 }
    }

    /// Moves the error to a byte `offset` within the text.
    #[must_use]
    pub fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    /// The byte offset within the text.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

#[cfg(test)]
mod tests {
    use crate::Source;

    #[test]
    fn control_characters_are_shown_as_escapes() {
        let source = Source::new("f\x07", "\x1b[2J!");
        let error = source.error_at(&source.text()[4..], "bad \x1b").with_hint("\u{9b}");
        assert!(!error.to_string().replace('\n', "").contains(char::is_control), "{error}");
    }

    #[test]
    fn a_long_line_is_cut_around_the_mark() {
        let source = Source::new("f", "x".repeat(100_000));
        let error = source.error_at(&source.text()[50_000..], source.text());
        assert_eq!(error.column(), Some(50_001));
        assert!(error.to_string().len() < 1_000);
    }
}
