//! Episodes as the games of a record.

use std::path::Path;
use std::{io, mem, process};

use super::shared_file::{SharedFile, Turn};
use super::{EnvironmentError, Episode};
use crate::game::{AnyState, Ending, Seat, Start};
use crate::record::{Header, MatchLine, ReplayPlan, StartText, schedule_of, write_race_line};
use crate::replay::{Mode, RetracedRace};
use crate::support::settings::Settings;
use crate::support::text::InputError;
use crate::support::write_guard::{FileKind, OutputFile, WriteGuard};

const AGENT: &str = "agent";
const SECOND_AGENT: &str = "agent-2";

pub(super) struct Recorder {
    target: Target,
    /// The process that writes. A forked copy of it would write the same episodes again.
    owner: u32,
}

enum Target {
    Shared(SharedFile),
    Own(Box<OwnFile>),
}

/// A record that has one writer.
struct OwnFile {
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
        let cannot_write = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        };
        let is_shared = header.replay.is_none() && SharedFile::is_possible(path);
        // The guard reads the file, which another writer may be replacing until it is our turn.
        let turn = if is_shared { Some(Turn::at(path).map_err(cannot_write)?) } else { None };
        WriteGuard::default().claim("`record`", path, FileKind::RECORD)?;
        let target = match turn {
            Some(turn) => SharedFile::open(path, &header.line(), turn).map(Target::Shared),
            None => OwnFile::create(path, header).map(Box::new).map(Target::Own),
        };
        Ok(Self { target: target.map_err(cannot_write)?, owner: process::id() })
    }

    /// `opponent` is the name of the player that the agent has met, if there is one.
    pub(super) fn add(&mut self, episodes: &[&Episode], opponent: Option<&str>) -> io::Result<()> {
        if episodes.is_empty() || self.is_forked() {
            return Ok(());
        }
        let lines_from = |first_index: u64| {
            let mut lines = String::new();
            for (index, episode) in (first_index..).zip(episodes) {
                write_line(index, episode, opponent, &mut lines);
            }
            lines
        };
        match &mut self.target {
            Target::Shared(file) => file.append(lines_from),
            Target::Own(file) => file.add(&lines_from(file.games), episodes.len()),
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        if self.is_forked() {
            return Ok(());
        }
        match self.target {
            Target::Shared(file) => file.close(),
            Target::Own(file) => file.finish()?,
        }
        Ok(())
    }

    fn is_forked(&self) -> bool {
        process::id() != self.owner
    }
}

impl OwnFile {
    fn create(path: &Path, header: Header) -> io::Result<Self> {
        // A race's header is not known yet.
        let beginning = if header.replay.is_some() { String::new() } else { header.line() };
        let file = OutputFile::create(path, &beginning)?;
        Ok(Self { file, header, games: 0, lines: String::new() })
    }

    fn add(&mut self, lines: &str, games: usize) -> io::Result<()> {
        self.lines += lines;
        self.games += games as u64;
        if self.header.replay.is_none() {
            self.file.append(&mem::take(&mut self.lines))?;
        }
        Ok(())
    }

    fn finish(mut self) -> io::Result<()> {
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

fn write_line(index: u64, episode: &Episode, opponent: Option<&str>, text: &mut String) {
    let state = episode.state();
    if let Some(schedule) = schedule_of(state) {
        write_race_line(index, &RetracedRace::of_moves(state, &schedule), text);
        return;
    }
    let ending = episode.game_ending().unwrap_or(Ending::UNFINISHED);
    let mut names = [AGENT, opponent.unwrap_or(SECOND_AGENT)];
    if episode.course.agent_seat() == Some(Seat::BLACK) {
        names.reverse();
    }
    let sides = if state.facts().has_turns() { 2 } else { 1 };
    let line = MatchLine {
        index,
        start: episode.course.start,
        max_plies: None,
        seed: Some(episode.course.chance),
        players: names.into_iter().take(sides).collect(),
        outcome: ending.outcome(),
        reason: ending.reason(),
        notes: None,
        setup: &Settings::new(),
        time_controls: [None; 2],
    };
    line.write(state, state.hash(), text);
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, File};
    use std::thread;
    use std::time::Duration;

    use super::*;
    use crate::{Registry, Source};

    #[test]
    fn a_record_that_another_writer_is_replacing_is_judged_only_after_its_turn() {
        let level = Source::new("tiny.xsb", "#####\n#@$.#\n#####\n");
        let start = Registry::built_in().game("sokoban").unwrap().parse(&level).unwrap();
        let starts = [Start::new(start)];
        let header = header_of(&starts).unwrap().line();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("episodes.jsonl");
        let turn = File::open(folder.path()).unwrap();
        turn.lock().unwrap();
        fs::write(&path, &header[..5]).unwrap();

        thread::scope(|scope| {
            scope.spawn(|| {
                // The pause lets a newcomer that does not wait see the half-written header.
                thread::sleep(Duration::from_millis(100));
                fs::write(&path, &header).unwrap();
                turn.unlock().unwrap();
            });
            Recorder::create(&path, &starts).unwrap().finish().unwrap();
        });
        assert_eq!(fs::read_to_string(&path).unwrap(), header);
    }
}
