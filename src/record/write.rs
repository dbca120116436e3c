//! Games as the text of a record.

use std::borrow::Cow;

use crate::erased::{AnyState, TypedState};
use crate::game::{Ending, Game, Seat};
use crate::record_format::{Header, MatchLine, ReplayLine, ReplayPlan, StartText};
use crate::replay::{FileId, Mode, Played, Replay, Schedule, Script};
use crate::settings::Settings;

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
    let mode = if replay.takes_turns() { Mode::RoundRobin } else { Mode::FreeRace };
    let (start, scripts) = (replay.start(), replay.scripts());
    let seats = Vec::from_iter(scripts.iter().map(Script::seat));
    let state = TypedState::new(Cow::Borrowed(start));
    let mut text = replay_header(&state, START_NAME, &seats, games.len() as u64, mode).line();
    for (index, played) in (0..).zip(games) {
        ReplayLine { index, start, scripts, schedule: played.schedule() }.write(&mut text);
    }
    text
}

pub(super) fn replay_header(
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
    Header::new(state.facts().name, vec![start])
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
        let &Self { state, start_name, players, ending, max_plies } = self;
        let (mut header, mut line) = (header(state, start_name, max_plies), String::new());
        if let Some(schedule) = schedule_of(state) {
            header = replay_header(state, start_name, &state.seats(), 1, Mode::FreeRace);
            state.write_race_line(0, &schedule, &mut line);
        } else {
            let (white, black) =
                (players.first().copied().unwrap_or_default(), players.get(1).copied());
            let (outcome, reason) = (ending.outcome(), ending.reason());
            let game = MatchLine {
                index: 0,
                start: 0,
                max_plies: None,
                setup: &Settings::new(),
                seed: None,
                white,
                black,
                outcome,
                reason,
                notes: None,
                time_controls: [None; 2],
            };
            state.write_record_line(&game, &mut line);
        }
        header.line() + &line
    }
}

/// The order of the moves, with a file for each seat, in a game whose rules leave it open. If the
/// moves do not end the game, every file then exits.
pub(crate) fn schedule_of(state: &dyn AnyState) -> Option<Schedule> {
    let seats =
        Some(state.seats()).filter(|seats| seats.len() > 1 && !state.facts().has_turns())?;
    let moves =
        (0..state.plies()).map(|ply| seats.partition_point(|&seat| seat < state.mover(ply)));
    let exits = (0..seats.len()).filter(|_| state.ending().is_none());
    Some(moves.chain(exits).map(FileId::new).collect())
}
