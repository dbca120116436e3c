//! Playing a record's game again, and holding the line against what comes of it.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::playback::{Playback, StepLog};
use super::{Detail, GameLine, Header, Step};
use crate::game::player::Forfeit;
use crate::game::{Ending, Game, Outcome, Seat, Seating, StateHash};
use crate::matches::ADJUDICATION;
use crate::replay::{FileId, FilePicker, Input, Mode, Played, Schedule, schedule_mismatch};
use crate::support::text::{InputError, Source, plural};

/// Checks the games of one record, from any number of threads.
pub(crate) struct Checker<G> {
    header: Header,
    detail: Detail,
    /// Read when first needed: a book may have far more openings than the record has games.
    starts: Vec<OnceLock<Result<G, InputError>>>,
}

impl<G: Game> Checker<G> {
    pub(crate) fn new(header: Header, detail: Detail) -> Self {
        Self { starts: header.starts.iter().map(|_| OnceLock::new()).collect(), header, detail }
    }

    pub(crate) fn check(&self, source: &Source) -> Playback<G> {
        let line = match GameLine::parse(source) {
            Ok(line) => line,
            Err(fault) => return Playback::unreadable(fault),
        };
        let mut playback = Playback {
            heading: None,
            title: self.header.starts.get(line.start).map(|start| start.name.clone()),
            archive_players: Vec::new(),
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
            (playback.outcome, playback.reason) =
                (ending.outcome(), ending.reason().map(Cow::from));
            playback.fault = Some(source.error_on_first_line(format!(
                "game {}: {}",
                line.index,
                fault.summary()
            )));
        }
        Playback { heading: Some(line.into_heading()), ..playback }
    }

    fn retrace(&self, line: &GameLine, playback: &mut Playback<G>) -> Result<(), InputError> {
        let start = playback.start.insert(self.start(line)?);
        let (log, end) = (&mut playback.log, playback.end.insert(start.clone()));
        let is_possible = match &line.schedule {
            Some(schedule) => {
                let schedule = schedule.parse().map_err(InputError::new)?;
                let mut played = self.unplayed(start)?;
                let followed =
                    self.follow(&mut played, line, schedule, log).inspect_err(|_| log.clear())?;
                end.clone_from(played.game());
                followed?;
                claims(line, played.ending())
            }
            None => {
                let played = play_each(line, |step, text| play_in_turn(end, step, text, log));
                played
                    .inspect_err(|_| {
                        log.clear();
                        end.clone_from(start);
                    })?
                    .result?;
                let limit = self.max_plies(line);
                may_end_so(
                    line,
                    end,
                    limit.is_some_and(|limit| limit as usize == log.schedule.len()),
                )
            }
        };
        compare(line, log.schedule.len(), end, is_possible)
    }

    fn start(&self, line: &GameLine) -> Result<G, InputError> {
        let missing = || InputError::new(format!("the header has no start {}", line.start));
        let parsed = self.starts.get(line.start).ok_or_else(missing)?.get_or_init(|| {
            G::parse(&Source::new(
                format!("start {}", line.start),
                &self.header.starts[line.start].text,
            ))
        });
        let mut game = parsed.clone()?;
        self.max_plies(line).inspect(|&plies| game.set_max_plies(plies));
        line.seed.inspect(|&seed| game.reseed(seed));
        Ok(game)
    }

    fn max_plies(&self, line: &GameLine) -> Option<u32> {
        line.max_plies.or(self.header.starts[line.start].max_plies)
    }

    fn unplayed(&self, start: &G) -> Result<Played<G>, InputError> {
        let missing = || InputError::new("it has a schedule, but the header names no action files");
        let plan = self.header.replay.as_ref().ok_or_else(missing)?;
        Played::new(start, plan.players.iter().copied().map(Seat::new).collect())
    }

    /// The outer error is for moves that cannot be this schedule's at all, of which none count.
    fn follow(
        &self,
        played: &mut Played<G>,
        line: &GameLine,
        schedule: Schedule,
        log: &mut StepLog<G>,
    ) -> Result<Result<(), InputError>, InputError> {
        let in_turn = self.header.replay.as_ref().is_some_and(|plan| plan.mode == Mode::RoundRobin);
        let (mut rejected, mut done) = (line.rejected.iter().peekable(), 0);
        let moves = play_each(line, |step, text| {
            let may_act = |file: &&FileId| done + 1 == step && played.candidates().contains(**file);
            let Some(&file) = schedule.steps().get(done).filter(may_act) else { return Ok(()) };
            if in_turn
                && FilePicker::InTurn.pick(played.candidates(), &schedule.steps()[..done])
                    != Some(file)
            {
                return Err(at_step(
                    step,
                    text,
                    format!("is {file}'s, out of turn for ROUND_ROBIN"),
                ));
            }
            let input =
                Input::parse(played.game(), text).map_err(|why| not_a_move(step, text, why))?;
            let is_listed = rejected.next_if(|&&listed| listed as usize == step).is_some();
            let result = match (input, played.step(file, input)) {
                (Input::Act(action), Some(result)) => Some(result.map_err(|why| (action, why))),
                _ => None,
            };
            played.forget_steps();
            let surprise = match &result {
                Some(Err((_, why))) => (!is_listed).then(|| format!("is illegal: {why}")),
                _ => is_listed.then(|| "is legal, but the record has it as rejected".into()),
            };
            log.add(file, played.seat_of(file), result);
            done += 1;
            surprise.map_or(Ok(()), |surprise| Err(at_step(step, text, surprise)))
        })?;
        if moves.count != schedule.len() {
            let (moves, letters) = (plural(moves.count, "move"), plural(schedule.len(), "step"));
            return Err(InputError::new(format!("it has {moves}, but its schedule has {letters}")));
        }
        let stray = || rejected.next().map(|step| format!("`rejected` has {step} out of place"));
        let fault = schedule_mismatch(&schedule, done, played.candidates()).or_else(stray);
        log.schedule = schedule.into_first_steps(done);
        Ok(moves.result.and(fault.map_or(Ok(()), |cause| Err(InputError::new(cause)))))
    }
}

struct PlayedMoves {
    /// Those after a fault count too.
    count: usize,
    result: Result<(), InputError>,
}

/// Gives `play` each move with its step, from 1, until it finds a fault.
fn play_each(
    line: &GameLine,
    mut play: impl FnMut(usize, &str) -> Result<(), InputError>,
) -> Result<PlayedMoves, InputError> {
    let (mut step, mut result) = (0, Ok(()));
    let count = line.for_each_move(&mut |text| {
        step += 1;
        if result.is_ok()
            && let Err(fault) = play(step, text)
        {
            result = Err(fault);
        }
    })?;
    Ok(PlayedMoves { count, result })
}

fn play_in_turn<G: Game>(
    game: &mut G,
    step: usize,
    text: &str,
    log: &mut StepLog<G>,
) -> Result<(), InputError> {
    if let Some(ending) = game.ending() {
        return Err(at_step(step, text, format!("comes after the end, {ending}")));
    }
    let Step { file, seat, .. } = Step::of_seat::<G>(game.to_move());
    let action = game.parse_action(text).map_err(|why| not_a_move(step, text, why))?;
    let legal =
        game.play(seat, action).map_err(|why| at_step(step, text, format!("is illegal: {why}")))?;
    log.schedule.push(file);
    log.add(file, seat, Some(Ok(legal)));
    Ok(())
}

fn at_step(step: usize, text: &str, complaint: String) -> InputError {
    InputError::new(format!("step {step}: `{text}` {complaint}"))
}

fn not_a_move(step: usize, text: &str, why: impl std::fmt::Display) -> InputError {
    at_step(step, text, format!("is not a move: {why}"))
}

fn claims(line: &GameLine, ending: Ending) -> bool {
    (line.outcome, line.reason.as_deref()) == (ending.outcome(), ending.reason())
}

/// Whether a match that reached `end` can have the line's result: the rules' own if they end
/// it, and otherwise one of the ways in which a match is stopped.
fn may_end_so<G: Game>(line: &GameLine, end: &G, is_at_limit: bool) -> bool {
    if let Some(ending) = end.ending() {
        return claims(line, ending);
    }
    let forfeits = Forfeit::ALL.map(|forfeit| forfeit.ending(end));
    let verdicts = [Outcome::White, Outcome::Black, Outcome::Draw]
        .into_iter()
        .filter(|_| G::SEATING == Seating::Turns)
        .map(|outcome| Ending::new(outcome, ADJUDICATION));
    [Ending::UNFINISHED, end.ending_without_move()]
        .into_iter()
        .chain(is_at_limit.then_some(Ending::ply_limit(G::AT_PLY_LIMIT)))
        .chain(forfeits)
        .chain(verdicts)
        .any(|ending| claims(line, ending))
}

fn compare<G: Game>(
    line: &GameLine,
    moves: usize,
    end: &G,
    is_possible: bool,
) -> Result<(), InputError> {
    let hash = StateHash::of(end);
    let contradiction = if !is_possible {
        let reason = line.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
        let ending = end.ending().unwrap_or(Ending::UNFINISHED);
        format!("the record says {}{reason}, but the moves give {ending}", line.outcome)
    } else if hash != line.hash {
        format!("the record's hash is {}, but the moves give {hash}", line.hash)
    } else if let Some(notes) = line.notes.as_ref().filter(|notes| notes.len() != moves) {
        format!("the record has {}, but one is due for each move", plural(notes.len(), "note"))
    } else if !line.has_sound_crc() {
        "the result holds, but by `moves_crc` these are not the moves that were played".into()
    } else {
        return Ok(());
    };
    Err(InputError::new(format!("after step {moves}: {contradiction}")))
}
