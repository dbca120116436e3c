//! The steps of a match after its opening, and what becomes of a seat that forfeits.

use super::asking::{ask_all, ask_one};
use crate::game::player::{Decision, Forfeit, Note};
use crate::game::{AnyState, BySeat, Ending, Outcome, Placing, Seat, SeatForfeit};
use crate::games::outside::position::{Mover, Position, Reply};
use crate::games::outside::random::{draws, random_move};
use crate::games::outside::referee::{SeatMove, Session};
use crate::games::outside::state::OutsideState;
use crate::matches::{Answer, AnyPlayer, GameLog, Incident, MatchEnd, MatchSetup, PlayerError};
use crate::support::text::InputError;

/// Plays on from the opening in `state`, until the match has ended.
pub(super) fn play_out(
    session: &mut Session,
    setup: &MatchSetup,
    players: &mut [&mut dyn AnyPlayer],
    state: &mut OutsideState,
) -> Result<MatchEnd, PlayerError> {
    let notes = setup.notes.map(|_| vec![Note::of_opening(); state.plies()]);
    let mut game = Game { session, setup, players, state, forfeits: Vec::new(), notes };
    let placing = game.play_steps()?;
    let ending = Ending::of_outcome(placing.outcome());
    game.state.end(placing);
    let incidents = game.forfeits.into_iter().map(|(_, incident)| incident).collect();
    Ok(MatchEnd { ending, incidents, notes: game.notes })
}

struct Game<'a, 'p> {
    session: &'a mut Session,
    setup: &'a MatchSetup<'a>,
    players: &'a mut [&'p mut dyn AnyPlayer],
    state: &'a mut OutsideState,
    /// The earliest first, and those of one step in the order of their seats.
    forfeits: Vec<(SeatForfeit, Incident)>,
    notes: Option<Vec<Note>>,
}

/// What a seat has chosen in the step under way.
#[derive(Clone)]
struct Choice {
    made: SeatMove,
    note: Note,
}

/// Why a step was not played.
enum Stop {
    /// At most one seat is left.
    Forfeits,
    /// A person has left, or a stored game has run out of moves.
    NoMove,
    Failed(PlayerError),
}

impl From<InputError> for Stop {
    fn from(error: InputError) -> Self {
        Self::Failed(error.into())
    }
}

impl From<PlayerError> for Stop {
    fn from(error: PlayerError) -> Self {
        Self::Failed(error)
    }
}

impl Game<'_, '_> {
    fn play_steps(&mut self) -> Result<Placing, PlayerError> {
        let seats = self.players.len();
        loop {
            let position = self.state.position().clone();
            if let Some(ranks) = &position.ranks {
                return Ok(Placing::decided(ranks, self.seat_forfeits(), position.reason.clone()));
            }
            if self.state.plies() >= self.setup.limits.max_plies as usize {
                let ending = Ending::ply_limit(Outcome::Unfinished);
                return Ok(Placing::unfinished(seats, self.seat_forfeits(), ending));
            }
            match self.play_step(&position) {
                Ok(()) => {}
                Err(Stop::Forfeits) => return Ok(Placing::by_forfeit(seats, self.seat_forfeits())),
                Err(Stop::NoMove) => {
                    return Ok(Placing::unfinished(
                        seats,
                        self.seat_forfeits(),
                        Ending::UNFINISHED,
                    ));
                }
                Err(Stop::Failed(error)) => return Err(error),
            }
        }
    }

    fn play_step(&mut self, from: &Position) -> Result<(), Stop> {
        let mut choices = self.first_choices(from)?;
        loop {
            if self.forfeits.len() + 1 >= self.players.len() {
                return Err(Stop::Forfeits);
            }
            let moves: BySeat<SeatMove> = choices.iter().map(|it| it.made.clone()).collect();
            match self.session.step(from, &moves, &self.seat_forfeits())? {
                Reply::Position(position) => {
                    if let Some(notes) = &mut self.notes {
                        notes.extend(choices.into_iter().map(|choice| choice.note));
                    }
                    self.state.add_step(moves, *position);
                    return Ok(());
                }
                Reply::Illegal(reasons) => {
                    for (mover, choice) in from.movers.iter().zip(&mut choices) {
                        if let Some(why) = reasons.get(&mover.seat.index()) {
                            *choice = self.after_refusal(mover, choice, why)?;
                        }
                    }
                }
            }
        }
    }

    /// One for each seat that is to move.
    fn first_choices(&mut self, from: &Position) -> Result<BySeat<Choice>, Stop> {
        let movers = from.movers.iter().map(|mover| mover.seat);
        let asked: BySeat<Seat> = movers.filter(|&seat| !self.has_forfeited(seat)).collect();
        let mut answers = ask_all(self.players, &asked, self.state, self.setup)?.into_iter();
        let mut choices = BySeat::new();
        for mover in &from.movers {
            let answer = if asked.contains(&mover.seat) { answers.next() } else { None };
            choices.push(match answer {
                Some(answer) => self.choice_of(mover, answer)?,
                None => self.stand_in(mover),
            });
        }
        Ok(choices)
    }

    fn choice_of(&mut self, mover: &Mover, answer: Answer) -> Result<Choice, Stop> {
        let note = answer.stored_note(self.setup.notes);
        match answer.decision {
            Decision::Play(text) => {
                Ok(Choice { made: SeatMove { seat: mover.seat, text: Some(text) }, note })
            }
            Decision::NoMove => Err(Stop::NoMove),
            Decision::Forfeit(how) => {
                self.add_forfeit(
                    mover.seat,
                    how,
                    answer.incident.map(|it| *it).unwrap_or_default(),
                );
                Ok(self.stand_in(mover))
            }
        }
    }

    /// What is played for a seat whose `refused` text the referee has called illegal.
    fn after_refusal(
        &mut self,
        mover: &Mover,
        refused: &Choice,
        why: &str,
    ) -> Result<Choice, Stop> {
        let seat = mover.seat;
        let player = &mut *self.players[seat.index()];
        if player.may_try_again(why) {
            let answer = ask_one(player, seat, None, self.state, self.setup)?;
            return self.choice_of(mover, answer);
        }
        let how = Forfeit::IllegalMove;
        let text = refused.made.text.as_deref().unwrap_or_default();
        let what = format!("it played `{text}`, which is not legal: {why}");
        let incident =
            Incident::told_by_game(self.setup.names[seat.index()], how.reason(), &what, "");
        if let Some(log) = self.setup.log {
            log.append(&GameLog::line(&incident.account));
        }
        self.add_forfeit(seat, how, incident);
        Ok(self.stand_in(mover))
    }

    /// `random` plays on for a seat that has forfeited.
    fn stand_in(&self, mover: &Mover) -> Choice {
        let mut rng = draws(self.setup.player_seeds[mover.seat.index()], self.state.plies());
        Choice { made: random_move(mover, &mut rng), note: Note::default() }
    }

    fn add_forfeit(&mut self, seat: Seat, how: Forfeit, incident: Incident) {
        let ply = self.state.plies() as u32;
        let forfeit = SeatForfeit { seat: seat.index(), ply, reason: how.reason().into() };
        self.forfeits.push((forfeit, incident));
        self.forfeits.sort_by_key(|(forfeit, _)| (forfeit.ply, forfeit.seat));
    }

    fn has_forfeited(&self, seat: Seat) -> bool {
        self.forfeits.iter().any(|(forfeit, _)| forfeit.seat == seat.index())
    }

    fn seat_forfeits(&self) -> Vec<SeatForfeit> {
        self.forfeits.iter().map(|(forfeit, _)| forfeit.clone()).collect()
    }
}
