//! Telling what an existing file is, by how it begins.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::identity::is_stream_name;
use crate::text::Source;

const BEGINNING_BYTES: u64 = 1 << 12;

/// A kind of file that a flag writes, and may therefore replace.
#[derive(Clone, Copy)]
pub(crate) struct FileKind<'a> {
    /// With its article, such as `a web page`.
    pub(crate) name: &'static str,
    /// Whether the regular file at a path is one.
    pub(crate) is_at: &'a dyn Fn(&Path) -> bool,
}

impl FileKind<'_> {
    /// For a file whose fate a flag of its own decides, such as `--force`.
    pub(crate) const ANY: Self = Self { name: "any file", is_at: &|_| true };

    /// What `--record` writes. A tournament's record is another kind: it may have taken days.
    pub(crate) const RECORD: Self = Self {
        name: "the record of a replay or of a played game",
        is_at: &|path| {
            let text = beginning(path);
            let header = text.lines().next().unwrap_or_default();
            header.starts_with('{')
                && header.contains("\"replay-record\"")
                && !header.contains("\"tournament\":")
        },
    };

    pub(crate) const JUNIT: Self = Self {
        name: "JUnit XML",
        is_at: &|path| {
            let text = beginning(path);
            let root = text.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
            text.starts_with('<') && root.is_some_and(|tag| tag.starts_with("testsuite"))
        },
    };

    pub(crate) const WEB_PAGE: Self = Self {
        name: "a web page",
        is_at: &|path| {
            let text = beginning(path).to_ascii_lowercase();
            text.starts_with("<!doctype html") || text.starts_with("<html")
        },
    };

    pub(crate) const GRADES: Self = Self {
        name: "a table of grades",
        is_at: &|path| beginning(path).starts_with("student,id,late,"),
    };

    /// A player's number on the first line that is more than a comment, and an exit on a later one.
    pub(crate) const ACTIONS: Self = Self {
        name: "an action file",
        is_at: &|path| {
            let Ok(source) = Source::read(path) else { return false };
            let lines = source.text().lines().filter_map(|line| line.split('#').next());
            let mut lines = lines.map(str::trim).filter(|line| !line.is_empty());
            lines.next().is_some_and(|id| id.parse::<u8>().is_ok())
                && lines.any(|line| ["e", "exit"].contains(&&*line.to_ascii_lowercase()))
        },
    };

    /// One word of capitals and counts. Reading is more lenient, and would accept most prose.
    pub(crate) const SCHEDULE: Self = Self {
        name: "a schedule",
        is_at: &|path| {
            let is_step = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
            let text = beginning(path);
            !text.is_empty() && text.trim_end().chars().all(is_step)
        },
    };

    pub(crate) const JSON_MESSAGE: Self = Self {
        name: "a JSON message",
        is_at: &|path| {
            let text = beginning(path);
            // A reply is rewritten in place, so one that was cut short may hold anything.
            let is_json = text.starts_with('{') || path.extension().is_some_and(|it| it == "json");
            is_json && !text.contains("\"replay-record\"")
        },
    };

    /// Whether `path` names a regular file of this kind.
    pub(crate) fn is_stored_at(self, path: &Path) -> bool {
        path.is_file() && !is_stream_name(path) && (self.is_at)(path)
    }

    /// Whether nothing of another kind is lost by writing at `path`.
    pub(super) fn may_replace(self, path: &Path) -> bool {
        let is_blank = |length| {
            length <= BEGINNING_BYTES
                && Source::read(path).is_ok_and(|source| source.text().trim().is_empty())
        };
        !path.metadata().is_ok_and(|file| file.is_file() && !is_blank(file.len()))
            || (self.is_at)(path)
    }
}

/// The file's first text, without leading space. There is none if it cannot be read as text.
fn beginning(path: &Path) -> String {
    let file = File::open(path).ok();
    let source = file.and_then(|file| Source::from_reader("", file.take(BEGINNING_BYTES)).ok());
    source.map(|source| source.text().trim_start().to_owned()).unwrap_or_default()
}
