//! Any file that carries its own moves: a record, or a game's own archive.

use std::iter;

use super::check::Checker;
use super::playback::Playback;
use super::{Detail, Header};
use crate::game::{Archive, Excerpts, Game};
use crate::support::limits::{RECORD_BLANK_LINES, RECORD_LINE_BYTES};
use crate::support::text::{InputError, Lines, Source};

/// An open file of games whose kind is known, but not yet its game's type.
pub(crate) struct GameFile {
    header: Option<Header>,
    lines: Lines,
    detail: Detail,
}

impl GameFile {
    /// Tells a record by its content, whatever it is called.
    pub(crate) fn open(mut lines: Lines) -> Result<Self, InputError> {
        if !begins_json_object(lines.peek()?) {
            return Ok(Self { header: None, lines, detail: Detail::Steps });
        }
        let mut lines = lines.with_limit(RECORD_LINE_BYTES);
        let header = next_filled_line(&mut lines)?.as_ref().map(Header::parse).transpose()?;
        Ok(Self { header, lines, detail: Detail::Steps })
    }

    pub(crate) fn with_detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    pub(crate) fn name(&self) -> &str {
        self.lines.name()
    }

    /// The header, if it is a record.
    pub(crate) fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// The header and the lines of the games, if it is a record.
    pub(crate) fn into_record(self) -> Option<(Header, Excerpts)> {
        Some((self.header?, filled_lines(self.lines)))
    }

    /// Cuts the file into excerpts, which the decoder plays, on any thread.
    pub(super) fn split<G: Game>(self) -> Result<(Excerpts, Decoder<G>), InputError> {
        let Self { header, lines, detail } = self;
        if let Some(header) = header {
            let checker = Checker::new(header, detail);
            return Ok((filled_lines(lines), Decoder::Record(Box::new(checker))));
        }
        let Some(archive) = G::ARCHIVE else {
            let cause = format!("it is no record, and a {} file holds no moves", G::TITLE);
            let error = InputError::new(cause).in_file(lines.name());
            return Err(error.with_hint("--record FILE writes a record of a replay"));
        };
        Ok((archive.split(lines), Decoder::Archive(archive, detail)))
    }
}

/// Whether `text` begins with a brace, a key and a colon. PGN may begin with a brace too, but a
/// comment does not go on like that.
fn begins_json_object(text: &[u8]) -> bool {
    let Some(members) = text.trim_ascii_start().strip_prefix(b"{") else { return false };
    let Some(key) = members.trim_ascii_start().strip_prefix(b"\"") else { return false };
    let Some(key_end) = key.iter().position(|&byte| byte == b'"') else { return false };
    key[key_end + 1..].trim_ascii_start().starts_with(b":")
}

/// The lines that are not blank, up to the first that cannot be read.
fn filled_lines(mut lines: Lines) -> Excerpts {
    let mut is_broken = false;
    Box::new(iter::from_fn(move || {
        if is_broken {
            return None;
        }
        let line = next_filled_line(&mut lines).transpose()?;
        is_broken = line.is_err();
        Some(line)
    }))
}

fn next_filled_line(lines: &mut Lines) -> Result<Option<Source>, InputError> {
    for _ in 0..=RECORD_BLANK_LINES {
        let Some(text) = lines.take_line()? else { return Ok(None) };
        if !text.trim().is_empty() {
            return Ok(Some(Source::new(lines.name(), text).starting_at(lines.number())));
        }
    }
    let cause =
        format!("the record is past the limit of {RECORD_BLANK_LINES} blank lines in a row");
    Err(InputError::new(cause).in_file(lines.name()).on_line(lines.number()))
}

/// Plays the excerpts of one file.
pub(super) enum Decoder<G: Game> {
    Record(Box<Checker<G>>),
    Archive(&'static dyn Archive<G>, Detail),
}

impl<G: Game> Decoder<G> {
    /// The games of the excerpt whose place in the file is `number`, from 1.
    pub(super) fn decode(&self, excerpt: &Source, number: usize) -> Vec<Playback<G>> {
        match self {
            Self::Record(checker) => vec![checker.check(excerpt)],
            &Self::Archive(archive, detail) => {
                let transcripts = match detail {
                    Detail::Steps => archive.read(excerpt, number),
                    Detail::Totals => archive.read_to_check(excerpt, number),
                };
                transcripts.into_iter().map(|game| Playback::of_transcript(game, detail)).collect()
            }
        }
    }
}
