//! `tuning.jsonl`: the plan of a tuning, and then a line for each batch. The path follows from it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::plan::TuningPlan;
use crate::game::StateHash;
use crate::record::Header;
use crate::record::plan::ResolvedPlan;
use crate::support::limits::RECORD_LINE_BYTES;
use crate::support::text::{InputError, json_line};
use crate::tournament::forfeit_file::ForfeitLine;
use crate::tournament::resume::DAMAGE_HINT;

const FORMAT: &str = "replay-tuning";
const VERSION: u64 = 1;

/// The part of the first line that every version keeps.
#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u64,
}

/// The first line.
#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u64,
    plan: TuningPlan,
    /// As a record of the player's games against itself would begin.
    games: Header,
}

/// What came of one batch.
#[derive(Serialize, Deserialize)]
pub(super) struct BatchLine {
    /// The number of its first pair.
    pub(super) first: u64,
    /// For each pair, the first player's wins less its losses.
    pub(super) leads: Vec<i8>,
    /// Of how its games went.
    pub(super) hash: StateHash,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) forfeits: Vec<Forfeit>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Forfeit {
    /// Whose values the player had: 0 for the first's, and 1 for the second's.
    pub(super) side: usize,
    #[serde(flatten)]
    pub(super) line: ForfeitLine,
}

/// A stored tuning that is being read.
pub(super) struct Journal {
    pub(super) plan: TuningPlan,
    pub(super) games: ResolvedPlan,
    lines: WholeLines,
}

/// The lines of a file, without one that a kill has cut short.
struct WholeLines {
    name: String,
    reader: Box<dyn BufRead>,
    count: usize,
    length: u64,
}

pub(super) fn heading(plan: &TuningPlan, games: &ResolvedPlan) -> String {
    let games = games.header.clone();
    json_line(&Heading { format: FORMAT.into(), version: VERSION, plan: plan.clone(), games })
}

impl Journal {
    /// There is none if the file is missing.
    pub(super) fn open(path: &Path) -> Result<Option<Self>, InputError> {
        if !path.exists() {
            return Ok(None);
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| InputError::new(error).in_file(&name))?;
        Self::read(name, Box::new(BufReader::new(file))).map(Some)
    }

    fn read(name: String, reader: Box<dyn BufRead>) -> Result<Self, InputError> {
        let mut lines = WholeLines { name, reader, count: 0, length: 0 };
        let first = lines.next()?.unwrap_or_default();
        let Label { format, version } = lines.parse(&first)?;
        if format != FORMAT || version != VERSION {
            let cause = format!(
                "it is version {version} of {format}, and this program reads version {VERSION} of {FORMAT}"
            );
            return Err(lines.error(cause));
        }
        let Heading { plan, games, .. } = lines.parse(&first)?;
        let games = ResolvedPlan::read(games).map_err(|error| lines.error(error.cause()))?;
        Ok(Self { plan, games, lines })
    }

    /// The next line, which must be that of the batch of so many `pairs` from the `first` on.
    pub(super) fn next_batch(
        &mut self,
        first: u64,
        pairs: u64,
    ) -> Result<Option<BatchLine>, InputError> {
        let Some(text) = self.lines.next()? else { return Ok(None) };
        let line: BatchLine = self.lines.parse(&text).map_err(|it| it.with_hint(DAMAGE_HINT))?;
        let is_own =
            |it: &Forfeit| it.side < 2 && (first..first + pairs).contains(&(it.line.index / 2));
        let is_sound = line.first == first
            && line.leads.len() as u64 == pairs
            && line.leads.iter().all(|lead| (-2..=2).contains(lead))
            && line.forfeits.iter().all(is_own);
        if !is_sound {
            let cause = format!("this is not the batch of {pairs} pairs from pair {first} on");
            return Err(self.lines.error(cause).with_hint(DAMAGE_HINT));
        }
        Ok(Some(line))
    }

    /// Of the lines that have been read.
    pub(super) fn length(&self) -> u64 {
        self.lines.length
    }

    pub(super) fn name(&self) -> &str {
        &self.lines.name
    }
}

impl WholeLines {
    fn next(&mut self) -> Result<Option<Vec<u8>>, InputError> {
        self.count += 1;
        let mut line = Vec::new();
        let read = (&mut self.reader).take(RECORD_LINE_BYTES as u64).read_until(b'\n', &mut line);
        read.map_err(|error| self.error(error))?;
        if !line.ends_with(b"\n") {
            return Ok(None);
        }
        self.length += line.len() as u64;
        Ok(Some(line))
    }

    fn parse<T: DeserializeOwned>(&self, line: &[u8]) -> Result<T, InputError> {
        serde_json::from_slice(line)
            .map_err(|error| self.error(format!("not a line of a tuning: {error}")))
    }

    fn error(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::new(cause).in_file(&self.name).on_line(self.count)
    }
}

/// Reads `bytes` as a journal, to its end.
#[cfg(any(test, feature = "_fuzzing"))]
pub(crate) fn read_anything(bytes: &[u8]) -> Result<(), InputError> {
    let mut journal =
        Journal::read("input".into(), Box::new(std::io::Cursor::new(bytes.to_vec())))?;
    let TuningPlan { batch, .. } = journal.plan;
    let mut pairs = 0..journal.plan.pairs();
    while !pairs.is_empty() {
        let size = batch.clamp(1, pairs.end - pairs.start);
        if journal.next_batch(pairs.start, size)?.is_none() {
            break;
        }
        pairs.start += size;
    }
    Ok(())
}
