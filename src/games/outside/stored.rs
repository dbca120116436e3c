//! Reading a stored game. With its referee, the moves are played again. Without, the line is only
//! held to itself and to its plan, which is all that counting its result needs.

use std::sync::Arc;

use super::position::{Picture, Position, Reply};
use super::referee::{Beginning, Referee, SeatMove, Session};
use super::state::OutsideState;
use crate::game::{AnyState, BySeat, Ending, GameFacts, Outcome, Placing, Seat, SeatForfeit};
use crate::record::plan::{ResolvedPlan, Slot};
use crate::record::{GameDecoder, GameLine, Header, StoredGame};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::{InputError, Source, plural};

pub(super) struct LineReader {
    facts: &'static GameFacts,
    plan: ResolvedPlan,
    referee: Option<Arc<Referee>>,
}

/// What a line says, checked against itself.
struct Claim {
    slot: Slot,
    moves: Vec<SeatMove>,
    placing: Placing,
}

impl LineReader {
    pub(super) fn decoder(
        facts: &'static GameFacts,
        header: Header,
        referee: Option<Arc<Referee>>,
    ) -> GameDecoder {
        let reader = ResolvedPlan::read(header).map(|plan| Self { facts, plan, referee });
        Box::new(move |source, _number| {
            let read = reader.as_ref().map_err(Clone::clone).and_then(|reader| reader.read(source));
            vec![read.unwrap_or_else(StoredGame::unreadable)]
        })
    }

    fn read(&self, source: &Source) -> Result<StoredGame, InputError> {
        let line = GameLine::parse(source)?;
        let index = line.index;
        let in_place = |fault: InputError| {
            if fault.is_referee_fault() {
                return fault;
            }
            source.error_on_first_line(format!("game {index}: {}", fault.summary()))
        };
        let claim = self.claim(&line).map_err(in_place)?;
        let start = &self.plan.header.starts[claim.slot.start];
        let map = (!start.text.is_empty()).then(|| start.text.as_str().into());
        let unbegun = OutsideState::unbegun(self.facts, map, Settings::new());
        let (state, fault) = match &self.referee {
            Some(referee) => self.play_again(referee, &unbegun, &line, claim)?,
            None => (as_stored(&unbegun, &line, claim), None),
        };
        let has_positions = self.referee.is_some();
        let mut game =
            StoredGame::of_line(line, start.name.clone(), Box::new(state), has_positions);
        game.fault = fault.map(in_place);
        Ok(game)
    }

    fn claim(&self, line: &GameLine) -> Result<Claim, InputError> {
        if line.index >= self.plan.all_games() {
            return Err(InputError::new("it comes after the last one of the plan"));
        }
        let slot = self.plan.slot_of(line.index);
        let seats = slot.players.len();
        let moves = moves_of(line, seats)?;
        let placing = line.placing(seats)?;
        if placing.forfeits.iter().any(|forfeit| forfeit.ply as usize > moves.len()) {
            return Err(InputError::new("a forfeit comes after the last move"));
        }
        if let Some(notes) = line.notes.as_ref().filter(|notes| notes.len() != moves.len()) {
            let notes = plural(notes.len(), "note");
            return Err(InputError::new(format!("it has {notes}, but one is due for each move")));
        }
        if self.referee.is_none() && !line.has_sound_crc() {
            return Err(wrong_crc());
        }
        Ok(Claim { slot, moves, placing })
    }

    /// The game as far as it could be played, and its first fault. The error is the referee's own.
    fn play_again(
        &self,
        referee: &Referee,
        unbegun: &OutsideState,
        line: &GameLine,
        claim: Claim,
    ) -> Result<(OutsideState, Option<InputError>), InputError> {
        let slot = &claim.slot;
        let seats = slot.players.len();
        let settings = self.plan.plan.setups[slot.setup].settings();
        let beginning = Beginning { seed: slot.seed, seats, settings, map: unbegun.map.as_deref() };
        let mut session = referee.session(&CancelToken::new())?;
        let mut state = unbegun.begun(seats, session.start(beginning)?);
        state.keep_position();
        let max_plies = self.plan.max_plies(slot).unwrap_or(u32::MAX);
        let played = play_moves(&mut session, &mut state, &claim)
            .and_then(|()| check_end(&state, line, &claim.placing, max_plies));
        referee.keep(session);
        match played {
            Ok(()) => {
                state.end(claim.placing);
                Ok((state, None))
            }
            Err(fault) if fault.is_referee_fault() => Err(fault),
            Err(fault) => Ok((state, Some(fault))),
        }
    }
}

fn wrong_crc() -> InputError {
    InputError::new("by `moves_crc`, these are not the moves that were played")
}

fn moves_of(line: &GameLine, seats: usize) -> Result<Vec<SeatMove>, InputError> {
    let mut texts = Vec::new();
    line.for_each_move(&mut |text| texts.push(text.to_owned()))?;
    let movers = line.movers.as_deref().unwrap_or_default();
    let seat = |digit: char| digit.to_digit(seats as u32).map(|seat| Seat::new(seat as u8));
    let seats: Option<Vec<Seat>> = movers.chars().map(seat).collect();
    let seats = seats.filter(|seats| seats.len() == texts.len());
    let seats = seats.ok_or_else(|| InputError::new("`movers` does not give each move a seat"))?;
    Ok(seats
        .into_iter()
        .zip(texts)
        .map(|(seat, text)| SeatMove { seat, text: Some(text) })
        .collect())
}

/// The game with no position but its last board.
fn as_stored(unbegun: &OutsideState, line: &GameLine, claim: Claim) -> OutsideState {
    let last =
        Position { whole: Picture { rows: line.rows.clone(), state: None }, ..Position::default() };
    let mut state = unbegun.begun(claim.slot.players.len(), last.clone());
    state.add_step(claim.moves, last);
    state.end(claim.placing);
    state.with_stored_hash(line.hash)
}

fn play_moves(
    session: &mut Session,
    state: &mut OutsideState,
    claim: &Claim,
) -> Result<(), InputError> {
    while state.plies() < claim.moves.len() {
        let done = state.plies();
        let from = state.position().clone();
        let is_past = |forfeit: &&SeatForfeit| forfeit.ply as usize <= done;
        let forfeits: Vec<SeatForfeit> =
            claim.placing.forfeits.iter().filter(is_past).cloned().collect();
        let moves = next_step(&from, &claim.moves[done..], &forfeits)
            .map_err(|why| InputError::new(format!("step {}: {why}", done + 1)))?;
        match session.step(&from, &moves, &forfeits)? {
            Reply::Position(position) => state.add_step(moves, *position),
            Reply::Illegal(reasons) => {
                let why = reasons.into_values().next().unwrap_or_default();
                return Err(InputError::new(format!("step {}: it is illegal: {why}", done + 1)));
            }
        }
        state.keep_position();
    }
    Ok(())
}

/// The first of the `stored` moves, one for each seat that is to move in the position `from`.
fn next_step(
    from: &Position,
    stored: &[SeatMove],
    forfeits: &[SeatForfeit],
) -> Result<BySeat<SeatMove>, String> {
    if from.movers.is_empty() {
        return Err("it comes after the end".into());
    }
    let mut moves = BySeat::new();
    for (place, mover) in from.movers.iter().enumerate() {
        let seat = mover.seat.index();
        let made = stored.get(place).filter(|made| made.seat == mover.seat);
        let mut made = made.ok_or(format!("the referee wants a move of seat {seat}"))?.clone();
        let text = made.text.clone().unwrap_or_default();
        match &mover.moves {
            Some(listed) if !listed.contains(&text) => {
                return Err(format!("`{text}` is not among the legal moves of seat {seat}"));
            }
            None if forfeits.iter().any(|forfeit| forfeit.seat == seat) => made.text = None,
            _ => {}
        }
        moves.push(made);
    }
    Ok(moves)
}

/// Refuses a `claimed` end that the last position does not bear out.
fn check_end(
    state: &OutsideState,
    line: &GameLine,
    claimed: &Placing,
    max_plies: u32,
) -> Result<(), InputError> {
    let position = state.position();
    let seats = claimed.ranks.len();
    let forfeits = claimed.forfeits.clone();
    let found = match &position.ranks {
        Some(ranks) => Placing::decided(ranks, forfeits, position.reason.clone()),
        None if forfeits.len() + 1 >= seats => Placing::by_forfeit(seats, forfeits),
        None if state.plies() >= max_plies as usize => {
            Placing::unfinished(seats, forfeits, Ending::ply_limit(Outcome::Unfinished))
        }
        None => Placing::unfinished(seats, forfeits, Ending::UNFINISHED),
    };
    let hash = position.hash();
    let cause = if found != *claimed {
        format!("the record says {}, but the moves give {}", in_words(claimed), in_words(&found))
    } else if hash != line.hash {
        format!("the record's hash is {}, but the referee's last answer gives {hash}", line.hash)
    } else if line.rows.as_deref().unwrap_or_default() != position.whole.rows() {
        "the record's `rows` are not those of the referee's last answer".into()
    } else if !line.has_sound_crc() {
        return Err(wrong_crc());
    } else {
        return Ok(());
    };
    Err(InputError::new(format!("after step {}: {cause}", state.plies())))
}

fn in_words(placing: &Placing) -> String {
    let reason = placing.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
    format!("{}{reason} with the ranks {:?}", placing.outcome(), &placing.ranks[..])
}
