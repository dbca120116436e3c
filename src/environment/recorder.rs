//! Episodes as the games of a record.

use std::path::Path;
use std::{fs, io};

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
        let first = &*starts[0].game;
        let text = |(number, start): (usize, &Start<Box<dyn AnyState>>)| StartText {
            name: start.title.clone().unwrap_or_else(|| format!("start {number}")),
            text: start.game.start_text(),
            max_plies: None,
        };
        let mut header = Header::new(first.facts().name, (1..).zip(starts).map(text).collect());
        if schedule_of(first).is_some() {
            if starts.len() > 1 {
                return Err(InputError::new(
                    "a record of several players without turns has only one start",
                )
                .into());
            }
            let players = first.seats().iter().map(|seat| seat.index() as u8).collect();
            header.replay = Some(ReplayPlan { games: 0, mode: Mode::FreeRace, players });
        }
        WriteGuard::default().claim("`record`", path, FileKind::RECORD)?;
        let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
            // A race's header is not known yet.
            OutputFile::open(path)?.replace(&if header.replay.is_some() {
                String::new()
            } else {
                header.line()
            })
        });
        let file = file.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })?;
        Ok(Self { file, header, games: 0, lines: String::new() })
    }

    pub(super) fn add<'a>(
        &mut self,
        episodes: impl Iterator<Item = &'a Episode>,
    ) -> io::Result<()> {
        for episode in episodes {
            let state = episode.state();
            let ending = state.ending().unwrap_or(Ending::UNFINISHED);
            let line = MatchLine {
                index: self.games,
                start: episode.course.start,
                max_plies: None,
                seed: Some(episode.course.chance),
                white: PLAYERS[0],
                black: state.facts().has_turns().then_some(PLAYERS[1]),
                outcome: ending.outcome(),
                reason: ending.reason(),
                notes: None,
                setup: &Settings::new(),
                time_controls: [None; 2],
            };
            match schedule_of(state) {
                Some(schedule) => {
                    let race = RetracedRace::of_moves(state, &schedule);
                    write_race_line(self.games, &race, &mut self.lines);
                }
                None => line.write(state, &mut self.lines),
            }
            self.games += 1;
        }
        if self.header.replay.is_none() && !self.lines.is_empty() {
            self.file.append(&std::mem::take(&mut self.lines))?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        let Some(plan) = &mut self.header.replay else { return Ok(()) };
        plan.games = self.games;
        self.file.replace(&(self.header.line() + &self.lines)).map(drop)
    }
}
