//! Finding the last whole game of a record, without reading all of it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::record::GameLine;
use crate::record::plan::ResolvedPlan;
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::text::Source;

const SEARCH_BYTES: u64 = 1 << 14;

/// Where the sound part of a record ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::tournament) struct RecordEnd {
    pub(in crate::tournament) length: u64,
    pub(super) last_index: Option<u64>,
}

impl RecordEnd {
    /// Looks only at the end of the file. It drops what follows the last line break, and the
    /// line before that too if it is no game's.
    pub(in crate::tournament) fn find(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let size = file.metadata()?.len();
        let length = line_start(&mut file, size)?;
        let last = line_before(&mut file, length)?;
        if last.index.is_none() && last.start > 0 {
            let last_index = line_before(&mut file, last.start)?.index;
            return Ok(Self { length: last.start, last_index });
        }
        Ok(Self { length, last_index: last.index })
    }

    pub(in crate::tournament) fn games_of(self, resolved: &ResolvedPlan) -> u64 {
        self.last_index.map_or(0, |last| resolved.games_through(last))
    }
}

struct FoundLine {
    start: u64,
    /// That of its game, if it is a game's line.
    index: Option<u64>,
}

/// The line that ends at `end`.
fn line_before(file: &mut File, end: u64) -> io::Result<FoundLine> {
    let start = line_start(file, end.saturating_sub(1))?;
    if start == 0 || end - start > RECORD_LINE_BYTES as u64 {
        return Ok(FoundLine { start, index: None });
    }
    let line = Source::new("", String::from_utf8_lossy(&read_between(file, start, end)?));
    Ok(FoundLine { start, index: GameLine::parse(&line).ok().map(|game| game.index) })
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
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
