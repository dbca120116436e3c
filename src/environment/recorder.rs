//! Episodes as the games of a record.

use std::path::Path;
use std::{io, mem};

use super::{EnvironmentError, Episode};
use crate::game::{AnyState, Ending, Start};
use crate::record::{Header, MatchLine, ReplayPlan, StartText, schedule_of, write_race_line};
use crate::replay::{Mode, RetracedRace};
use crate::support::settings::Settings;
use crate::support::text::InputError;
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard};

const PLAYERS: [&str; 2] = ["agent", "agent-2"];

pub(super) struct Recorder {
    file: OutputFile,
    header: Header,
    games: u64,
    /// The lines that are not written yet. The header of races counts them, so theirs wait for the end.
    lines: String,
}

impl Recorder {
    pub(super) fn create(
        path: &Path,
        starts: &[Start<Box<dyn AnyState>>],
    ) -> Result<Self, EnvironmentError> {
        let header = header_of(starts)?;
        WriteGuard::default().claim("`record`", path, FileKind::RECORD)?;
        // A race's header is not known yet.
        let beginning = if header.replay.is_some() { String::new() } else { header.line() };
        let file = OutputFile::create(path, &beginning).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })?;
        Ok(Self { file, header, games: 0, lines: String::new() })
    }

    pub(super) fn add<'a>(
        &mut self,
        episodes: impl Iterator<Item = &'a Episode>,
    ) -> io::Result<()> {
        for episode in episodes {
            write_line(self.games, episode, &mut self.lines);
            self.games += 1;
        }
        if self.header.replay.is_none() && !self.lines.is_empty() {
            self.file.append(&mem::take(&mut self.lines))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        let Some(plan) = &mut self.header.replay else { return Ok(()) };
        plan.games = self.games;
        self.file.replace(&(self.header.line() + &self.lines))?;
        Ok(())
    }
}

/// If the episodes are races, its plan has yet to count them.
fn header_of(starts: &[Start<Box<dyn AnyState>>]) -> Result<Header, InputError> {
    let mut texts = Vec::new();
    for (number, start) in (1..).zip(starts) {
        let name = start.title.clone().unwrap_or_else(|| format!("start {number}"));
        texts.push(StartText { name, text: start.game.start_text(), max_plies: None });
    }
    let first = &*starts[0].game;
    let mut header = Header::new(first.facts(), texts);
    if schedule_of(first).is_some() {
        if starts.len() > 1 {
            let cause = "a record of several players without turns has only one start";
            return Err(InputError::new(cause));
        }
        let players = first.seats().iter().map(|seat| seat.index() as u8).collect();
        header.replay = Some(ReplayPlan { games: 0, mode: Mode::FreeRace, players });
    }
    Ok(header)
}

fn write_line(index: u64, episode: &Episode, text: &mut String) {
    let state = episode.state();
    if let Some(schedule) = schedule_of(state) {
        write_race_line(index, &RetracedRace::of_moves(state, &schedule), text);
        return;
    }
    let ending = state.ending().unwrap_or(Ending::UNFINISHED);
    let sides = if state.facts().has_turns() { 2 } else { 1 };
    let line = MatchLine {
        index,
        start: episode.course.start,
        max_plies: None,
        seed: Some(episode.course.chance),
        players: PLAYERS.into_iter().take(sides).collect(),
        outcome: ending.outcome(),
        reason: ending.reason(),
        notes: None,
        setup: &Settings::new(),
        time_controls: [None; 2],
    };
    line.write(state, text);
}
