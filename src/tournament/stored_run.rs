//! Reading a record that may have been cut off at any byte.

mod exposed_secrets;
mod shared_starts;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use self::shared_starts::LineMigration;
use super::error::TournamentError;
use crate::bots::Secrets;
use crate::record::plan::ResolvedPlan;
use crate::record::{GameLine, Header};
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::text::{InputError, Lines, Source};

/// How every record begins.
const SIGNATURE: &[u8] = br#"{"format":"replay-record""#;
const SEARCH_BYTES: u64 = 1 << 14;

/// A tournament's record, as far as it is whole.
pub(super) struct StoredRun {
    pub(super) resolved: ResolvedPlan,
    pub(super) end: RecordEnd,
    pub(super) lines: GameLines,
}

impl StoredRun {
    /// Opens a record. There is none if the file is missing, or was cut off within its header.
    pub(super) fn open(path: &Path) -> Result<Option<Self>, TournamentError> {
        let unreadable = TournamentError::cannot("read", path);
        let end = match RecordEnd::find(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            found => found.map_err(&unreadable)?,
        };
        let length = if end.length > 0 {
            end.length
        } else if SIGNATURE.starts_with(&beginning(path, SIGNATURE.len()).map_err(&unreadable)?) {
            return Ok(None);
        } else {
            // It is some other file, and reading it says why.
            u64::MAX
        };
        let (name, window) = (path.display().to_string(), FilePrefix::new(path, length));
        let mut lines = GameLines {
            lines: Lines::new(&name, window).with_limit(RECORD_LINE_BYTES),
            migration: None,
            secrets: Secrets::default(),
        };
        let header = Header::parse(&lines.next().unwrap_or(Ok(Source::new(&name, "")))?)?;
        let in_file = |error: InputError| error.in_file(&name);
        let (stored, secrets) = ResolvedPlan::read_with_secrets(header).map_err(in_file)?;
        let (resolved, migration) = LineMigration::of(stored).map_err(in_file)?;
        lines.migration = migration;
        lines.secrets = secrets;
        Ok(Some(Self { resolved, end, lines }))
    }

    /// The lowest `--games` that covers the games which it holds.
    pub(super) fn least_games(&self) -> u64 {
        let (plan, matchups) = (&self.resolved.plan, self.resolved.matchups() as u64);
        let width = plan.encounter_games();
        let covering =
            |last: u64| (last / width / matchups).saturating_add(1).saturating_mul(width);
        self.end.last_index.map_or(0, covering).min(plan.games)
    }

    /// How many games it holds, going by its last.
    pub(super) fn games(&self) -> u64 {
        self.end.games_of(&self.resolved)
    }
}

/// Whether the file at `path` has just this header, byte for byte.
pub(super) fn begins_with(path: &Path, header: &str) -> bool {
    beginning(path, header.len()).is_ok_and(|found| found == header.as_bytes())
}

fn beginning(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes).map(|_| bytes)
}

/// Where the sound part of a record ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RecordEnd {
    pub(super) length: u64,
    last_index: Option<u64>,
}

impl RecordEnd {
    /// Looks only at the end of the file. It drops what follows the last line break, and the
    /// line before that too if it is no game's.
    pub(super) fn find(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let size = file.metadata()?.len();
        let length = line_start(&mut file, size)?;
        match line_before(&mut file, length)? {
            (start, None) if start > 0 => {
                Ok(Self { length: start, last_index: line_before(&mut file, start)?.1 })
            }
            (_, last_index) => Ok(Self { length, last_index }),
        }
    }

    pub(super) fn games_of(self, resolved: &ResolvedPlan) -> u64 {
        self.last_index.map_or(0, |last| resolved.games_through(last))
    }
}

/// The start of the line that ends at `end`, and the index of its game if it has one.
fn line_before(file: &mut File, end: u64) -> io::Result<(u64, Option<u64>)> {
    let start = line_start(file, end.saturating_sub(1))?;
    if start == 0 || end - start > RECORD_LINE_BYTES as u64 {
        return Ok((start, None));
    }
    let line = Source::new("", String::from_utf8_lossy(&read_between(file, start, end)?));
    Ok((start, GameLine::parse(&line).ok().map(|game| game.index)))
}

/// The offset after the last line break before `end`, or 0.
fn line_start(file: &mut File, mut end: u64) -> io::Result<u64> {
    while end > 0 {
        let start = end.saturating_sub(SEARCH_BYTES);
        if let Some(place) = memchr::memrchr(b'\n', &read_between(file, start, end)?) {
            return Ok(start + place as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}

fn read_between(file: &mut File, start: u64, end: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; (end - start) as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// The lines after the header.
pub(super) struct GameLines {
    lines: Lines,
    migration: Option<LineMigration>,
    /// Those that the header spells out.
    pub(super) secrets: Secrets,
}

impl GameLines {
    pub(super) fn name(&self) -> &str {
        self.lines.name()
    }

    fn as_written_today(&self, mut line: String) -> String {
        if let Some(migration) = &self.migration {
            line = migration.migrated(&line).unwrap_or(line);
        }
        if !self.secrets.is_empty() {
            line = exposed_secrets::masked(&line, &self.secrets).unwrap_or(line);
        }
        line
    }
}

impl Iterator for GameLines {
    type Item = Result<Source, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.lines.next_line().transpose()?.map(Cow::into_owned);
        let source = |text| Source::new(self.lines.name(), self.as_written_today(text));
        Some(text.map(|text| source(text).starting_at(self.lines.number())))
    }
}

/// The beginning of a file, which is open only during a read: a merge may have more shards than
/// a process may have open files.
struct FilePrefix {
    path: PathBuf,
    offset: u64,
    length: u64,
}

impl FilePrefix {
    fn new(path: &Path, length: u64) -> Self {
        Self { path: path.into(), offset: 0, length }
    }
}

impl Read for FilePrefix {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let count = file.take(self.length - self.offset).read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}
