//! Reading a record that may have been cut off at any byte.

mod exposed_secrets;
mod record_end;
mod shared_starts;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub(super) use self::record_end::RecordEnd;
use self::shared_starts::LineMigration;
use super::error::TournamentError;
use crate::bots::Secrets;
use crate::record::Header;
use crate::record::plan::ResolvedPlan;
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::text::{InputError, Lines, Source};

/// How every record begins.
const SIGNATURE: &[u8] = br#"{"format":"replay-record""#;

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
        let name = path.display().to_string();
        let mut lines = GameLines {
            lines: Lines::new(&name, FilePrefix::new(path, length)).with_limit(RECORD_LINE_BYTES),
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
        let plan = &self.resolved.plan;
        let covering = |last: u64| plan.games_to_reach(self.resolved.round_of(last));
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
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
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
