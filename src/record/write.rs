//! Games as the text of a record.

use std::borrow::Cow;

use super::{Header, MatchLine, ReplayPlan, StartText, write_race_line};
use crate::game::{AnyState, Ending, Game, Seat, TypedState};
use crate::replay::{FileId, Mode, Played, Replay, RetracedRace, Schedule, Script};
use crate::support::settings::Settings;

const START_NAME: &str = "start";

/// The record of one game: the start of `state`, its moves and how the rules have ended it.
/// `players` are the names of White and Black, or of the only player.
pub fn of_game(state: &dyn AnyState, players: &[&str]) -> String {
    let ending = state.ending().unwrap_or(Ending::UNFINISHED);
    GameSummary { state, start_name: START_NAME, players, ending, max_plies: None }.record()
}

/// The record of some `games` of `replay`, numbered from 0.
///
/// # Panics
/// It may panic if a game was not played by this replay.
pub fn of_replay<G: Game>(replay: &Replay<G>, games: &[Played<G>]) -> String {
    let seats: Vec<Seat> = replay.scripts().iter().map(Script::seat).collect();
    let state = TypedState::new(Cow::Borrowed(replay.start()));
    let header = replay_header(&state, START_NAME, &seats, games.len() as u64, replay.mode());
    let mut text = header.line();
    for (index, played) in (0..).zip(games) {
        write_race_line(index, &RetracedRace::new(replay, played.schedule()), &mut text);
    }
    text
}

pub(crate) fn replay_header(
    state: &dyn AnyState,
    start_name: &str,
    seats: &[Seat],
    games: u64,
    mode: Mode,
) -> Header {
    let players = seats.iter().map(|seat| seat.index() as u8).collect();
    let mut header = header(state, start_name, None);
    header.replay = Some(ReplayPlan { games, mode, players });
    header
}

fn header(state: &dyn AnyState, start_name: &str, max_plies: Option<u32>) -> Header {
    let start = StartText { name: start_name.into(), text: state.start_text(), max_plies };
    Header::new(state.facts(), vec![start])
}

/// One game, with what its record says of it beside the moves.
pub(crate) struct GameSummary<'a> {
    pub(crate) state: &'a dyn AnyState,
    pub(crate) start_name: &'a str,
    pub(crate) players: &'a [&'a str],
    pub(crate) ending: Ending,
    pub(crate) max_plies: Option<u32>,
}

impl GameSummary<'_> {
    pub(crate) fn record(&self) -> String {
        match schedule_of(self.state) {
            Some(schedule) => self.race_record(&schedule),
            None => self.match_record(),
        }
    }

    fn race_record(&self, schedule: &Schedule) -> String {
        let seats = self.state.seats();
        let mut text = replay_header(self.state, self.start_name, &seats, 1, Mode::FreeRace).line();
        write_race_line(0, &RetracedRace::of_moves(self.state, schedule), &mut text);
        text
    }

    fn match_record(&self) -> String {
        let &Self { state, start_name, players, ending, max_plies } = self;
        let white = players.first().copied().unwrap_or_default();
        let line = MatchLine {
            index: 0,
            start: 0,
            max_plies: None,
            setup: &Settings::new(),
            seed: None,
            players: [white].into_iter().chain(players.get(1).copied()).collect(),
            outcome: ending.outcome(),
            reason: ending.reason(),
            notes: None,
            time_controls: [None; 2],
        };
        let mut text = header(state, start_name, max_plies).line();
        line.write(state, state.hash(), &mut text);
        text
    }
}

/// The order of the moves, with a file for each seat, in a game whose rules leave it open. If the
/// moves do not end the game, every file then exits.
pub(crate) fn schedule_of(state: &dyn AnyState) -> Option<Schedule> {
    let seats = state.seats();
    if seats.len() <= 1 || state.facts().has_turns() {
        return None;
    }
    let file_of = |mover: Seat| seats.partition_point(|&seat| seat < mover);
    let moves = (0..state.plies()).map(|ply| file_of(state.history().mover(ply)));
    let exits = if state.ending().is_none() { seats.len() } else { 0 };
    Some(moves.chain(0..exits).map(FileId::new).collect())
}
