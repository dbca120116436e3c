//! Playing a record's game again, and holding the line against what comes of it.

mod moves;
mod race;

use std::borrow::Cow;
use std::sync::OnceLock;

use self::moves::{WrittenMove, play_each};
use super::playback::{Playback, StepLog};
use super::{Detail, GameLine, Header, Step};
use crate::game::player::Forfeit;
use crate::game::{Annotations, Ending, Game, Outcome, Seating, StateHash};
use crate::matches::ADJUDICATION;
use crate::support::text::{InputError, Source, plural};

/// Checks the games of one record, from any number of threads.
pub(super) struct Checker<G> {
    header: Header,
    detail: Detail,
    /// Read when first needed: a book may have far more openings than the record has games.
    starts: Vec<OnceLock<Result<G, InputError>>>,
}

impl<G: Game> Checker<G> {
    pub(super) fn new(header: Header, detail: Detail) -> Self {
        let starts = header.starts.iter().map(|_| OnceLock::new()).collect();
        Self { header, detail, starts }
    }

    pub(super) fn check(&self, source: &Source) -> Playback<G> {
        let line = match GameLine::parse(source) {
            Ok(line) => line,
            Err(fault) => return Playback::unreadable(fault),
        };
        let mut playback = Playback {
            heading: None,
            title: self.header.starts.get(line.start).map(|start| start.name.clone()),
            archive_players: Vec::new(),
            annotations: Annotations::default(),
            level: None,
            start: None,
            log: StepLog::new(self.detail),
            end: None,
            outcome: line.outcome,
            reason: line.reason.clone().map(Cow::Owned),
            fault: None,
        };
        if let Err(fault) = self.retrace(&line, &mut playback) {
            let ending = playback.end.as_ref().and_then(G::ending).unwrap_or(Ending::UNFINISHED);
            playback.outcome = ending.outcome();
            playback.reason = ending.reason().map(Cow::from);
            let cause = format!("game {}: {}", line.index, fault.summary());
            playback.fault = Some(source.error_on_first_line(cause));
        }
        playback.heading = Some(line.into_heading());
        playback
    }

    /// Fills in the start, the steps and the end, as far as the first fault.
    fn retrace(&self, line: &GameLine, playback: &mut Playback<G>) -> Result<(), InputError> {
        let start = playback.start.insert(self.start(line)?);
        let end = playback.end.insert(start.clone());
        let log = &mut playback.log;
        let is_possible = if let Some(letters) = &line.schedule {
            let schedule = letters.parse().map_err(InputError::new)?;
            let Some(plan) = &self.header.replay else {
                let cause = "it has a schedule, but the header names no action files";
                return Err(InputError::new(cause));
            };
            let ending = race::retrace(line, schedule, plan, end, log)?;
            claims(line, ending)
        } else {
            retrace_match(line, start, end, log)?;
            let plies = log.schedule.len();
            let is_at_limit = self.max_plies(line).is_some_and(|limit| limit as usize == plies);
            may_end_so(line, end, is_at_limit)
        };
        let moves = log.schedule.len();
        match contradiction(line, moves, end, is_possible) {
            Some(cause) => Err(InputError::new(format!("after step {moves}: {cause}"))),
            None => Ok(()),
        }
    }

    fn start(&self, line: &GameLine) -> Result<G, InputError> {
        let place = line.start;
        let Some(written) = self.header.starts.get(place) else {
            return Err(InputError::new(format!("the header has no start {place}")));
        };
        let parse = || G::parse(&Source::new(format!("start {place}"), &written.text));
        let mut game = self.starts[place].get_or_init(parse).clone()?;
        if let Some(plies) = self.max_plies(line) {
            game.set_max_plies(plies);
        }
        if let Some(seed) = line.seed {
            game.reseed(seed);
        }
        Ok(game)
    }

    fn max_plies(&self, line: &GameLine) -> Option<u32> {
        line.max_plies.or(self.header.starts[line.start].max_plies)
    }
}

/// Plays the moves of `line` on `game`, a copy of `start`, up to the first fault. If the line has no
/// list of moves, none is played.
fn retrace_match<G: Game>(
    line: &GameLine,
    start: &G,
    game: &mut G,
    log: &mut StepLog<G>,
) -> Result<(), InputError> {
    match play_each(line, |written| play_in_turn(game, written, log)) {
        Ok(moves) => moves.result,
        Err(fault) => {
            log.clear();
            game.clone_from(start);
            Err(fault)
        }
    }
}

fn play_in_turn<G: Game>(
    game: &mut G,
    written: WrittenMove,
    log: &mut StepLog<G>,
) -> Result<(), InputError> {
    if let Some(ending) = game.ending() {
        return Err(written.fault(format!("comes after the end, {ending}")));
    }
    let Step { file, seat, .. } = Step::of_seat::<G>(game.to_move());
    let action = game.parse_action(written.text).map_err(|why| written.not_a_move(why))?;
    let legal = game.play(seat, action).map_err(|why| written.illegal(why))?;
    log.schedule.push(file);
    log.add_move(file, seat, legal);
    Ok(())
}

fn claims(line: &GameLine, ending: Ending) -> bool {
    line.outcome == ending.outcome() && line.reason.as_deref() == ending.reason()
}

/// Whether a match that reached `end` can have the line's result: the rules' own if they end
/// it, and otherwise one of the ways in which a match is stopped.
fn may_end_so<G: Game>(line: &GameLine, end: &G, is_at_limit: bool) -> bool {
    if let Some(ending) = end.ending() {
        return claims(line, ending);
    }
    let mut stops = vec![Ending::UNFINISHED, end.ending_without_move()];
    if is_at_limit {
        stops.push(Ending::ply_limit(G::AT_PLY_LIMIT));
    }
    stops.extend(Forfeit::ALL.map(|forfeit| forfeit.ending(end)));
    if G::SEATING == Seating::Turns {
        let verdicts = [Outcome::White, Outcome::Black, Outcome::Draw];
        stops.extend(verdicts.map(|outcome| Ending::new(outcome, ADJUDICATION)));
    }
    stops.into_iter().any(|ending| claims(line, ending))
}

/// The first thing in `line` that so many `moves` to `end` do not bear out. `is_possible` says whether
/// they allow its result.
fn contradiction<G: Game>(
    line: &GameLine,
    moves: usize,
    end: &G,
    is_possible: bool,
) -> Option<String> {
    if !is_possible {
        let reason = line.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        let ending = end.ending().unwrap_or(Ending::UNFINISHED);
        return Some(format!(
            "the record says {}{reason}, but the moves give {ending}",
            line.outcome
        ));
    }
    let hash = StateHash::of(end);
    if hash != line.hash {
        return Some(format!("the record's hash is {}, but the moves give {hash}", line.hash));
    }
    if let Some(notes) = &line.notes
        && notes.len() != moves
    {
        let notes = plural(notes.len(), "note");
        return Some(format!("the record has {notes}, but one is due for each move"));
    }
    if !line.has_sound_crc() {
        let cause = "the result holds, but by `moves_crc` these are not the moves that were played";
        return Some(cause.into());
    }
    None
}
