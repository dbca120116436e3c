//! The file in which a replay's games are kept.

use std::fmt::Display;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::write::replay_header;
use crate::erased::{AnyRaceEnding, AnyReplay};
use crate::limits::RECORD_LINE_BYTES;
use crate::record_format::Header;
use crate::replay::{Mode, Schedule};
use crate::write_guard::OutputFile;

/// A record that is being written.
pub(crate) struct ReplayFile {
    path: PathBuf,
    file: OutputFile,
}

impl ReplayFile {
    /// Creates the file, which the caller has claimed, and its folder, and writes the header.
    pub(crate) fn create(
        path: &Path,
        replay: &dyn AnyReplay,
        map_name: &str,
        games: u64,
        mode: Mode,
    ) -> io::Result<Self> {
        let header = header(replay, map_name, games, mode);
        let file = path.parent().map_or(Ok(()), fs::create_dir_all);
        let file = file.and_then(|()| OutputFile::open(path)?.replace(&header.line()));
        Ok(Self { path: path.into(), file: file.map_err(|error| unwritable(path, error))? })
    }

    /// Writes the whole record of an exploration, with one game for each ending.
    pub(crate) fn write_witnesses(
        path: &Path,
        replay: &dyn AnyReplay,
        map_name: &str,
        endings: &[AnyRaceEnding],
    ) -> io::Result<()> {
        let file = Self::create(path, replay, map_name, endings.len() as u64, Mode::FreeRace)?;
        let mut lines = String::new();
        for (index, ending) in (0..).zip(endings) {
            replay.write_record_line(index, ending.witness.schedule(), &mut lines);
        }
        file.append(&lines)
    }

    pub(crate) fn append(&self, lines: &str) -> io::Result<()> {
        if lines.len() > RECORD_LINE_BYTES
            && lines.lines().any(|line| line.len() > RECORD_LINE_BYTES)
        {
            let cause = format!(
                "a game needs more than the {} MiB that a line may have",
                RECORD_LINE_BYTES >> 20
            );
            return Err(unwritable(&self.path, cause));
        }
        self.file.append(lines).map_err(|error| unwritable(&self.path, error))
    }
}

fn unwritable(path: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("cannot write the record {}: {cause}", path.display()))
}

/// The record of the one game that follows `schedule`.
pub(crate) fn replay_record(replay: &dyn AnyReplay, map_name: &str, schedule: &Schedule) -> String {
    let mut record = header(replay, map_name, 1, Mode::FreeRace).line();
    replay.write_record_line(0, schedule, &mut record);
    record
}

fn header(replay: &dyn AnyReplay, map_name: &str, games: u64, mode: Mode) -> Header {
    let start_name = Path::new(map_name).file_name().unwrap_or_default().to_string_lossy();
    replay_header(&*replay.start(), &start_name, &replay.seats(), games, mode)
}
