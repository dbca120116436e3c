//! Playing one match: the opening, the ply limit, forfeits and adjudication.

use std::borrow::Cow;
use std::mem;

use super::adjudication::{Adjudication, Streaks};
use super::typed_state::{TypedState, find_listed};
use super::{AnyPlayer, AnyState, AnyTurn, Incident, PlayerError};
use crate::cancel::CancelToken;
use crate::game::{Ending, Game, Seat, Seating};
use crate::player::{Decision, Forfeit, Note, NoteKind, Player, Turn};
use crate::rng::Rng;

/// How often a random opening that ends the game is drawn again.
const OPENING_DRAWS: u64 = 32;

/// How the games of one setup begin, and how they may be cut short.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MatchLimits {
    /// The opening's plies count towards it.
    pub(crate) max_plies: u32,
    /// How many random moves come before the players' own.
    pub(crate) opening_plies: u32,
    pub(crate) adjudication: Adjudication,
}

impl MatchLimits {
    pub(crate) const MAX_PLIES: &str = "max-plies";
    pub(crate) const OPENING_PLIES: &str = "opening-plies";

    /// The keys by which `--set` names them.
    pub(crate) fn keys() -> impl Iterator<Item = &'static str> {
        [Self::MAX_PLIES, Self::OPENING_PLIES].into_iter().chain(Adjudication::KEYS.iter().copied())
    }
}

/// Everything that a match depends on, but for its start and its players.
pub(crate) struct MatchSetup<'a> {
    pub(crate) limits: MatchLimits,
    /// The same for both games of a pair.
    pub(crate) opening_seed: u64,
    /// White's and Black's.
    pub(crate) player_seeds: [u64; 2],
    pub(crate) cancel: &'a CancelToken,
    pub(crate) notes: Option<NoteKind>,
}

/// How a match ended.
pub(crate) struct MatchEnd {
    pub(crate) ending: Ending,
    /// What an outside bot did to forfeit it.
    pub(crate) incident: Option<Box<Incident>>,
    /// One for each move, if they were asked for.
    pub(crate) notes: Option<Vec<Note>>,
}

impl<G: Game> TypedState<'_, G> {
    pub(super) fn play_whole_match(
        &mut self,
        setup: &MatchSetup,
        players: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        let first = if G::SEATING == Seating::Turns { Seat::WHITE } else { self.to_move() };
        for (player, seat) in players.iter_mut().zip([first, Seat::BLACK]) {
            player.begin_game(self, seat);
        }
        self.play_opening(setup);
        let own = players.iter_mut().map(|player| typed(*player)).collect::<Option<Vec<_>>>();
        let end = match own.filter(|_| setup.notes.is_none()) {
            Some(mut sides) => self.play_typed(setup, &mut sides).map(|ending| MatchEnd {
                ending,
                incident: None,
                notes: None,
            }),
            None => self.play_through_text(setup, players),
        };
        for player in players {
            end.iter().for_each(|end| player.learn_ending(self, end.ending));
            player.end_game();
        }
        end
    }

    fn play_opening(&mut self, setup: &MatchSetup) {
        let plies = setup.limits.opening_plies.min(setup.limits.max_plies) as usize;
        for draw in 0..OPENING_DRAWS {
            if !self.moves.is_empty() {
                self.rewind(0);
            }
            let mut rng = Rng::new(setup.opening_seed).keyed(draw);
            while self.moves.len() < plies && self.ending().is_none() {
                let seat = self.to_move();
                let Some(&chosen) = rng.pick(&self.listed(seat)) else { break };
                self.game.to_mut().play_unchecked(seat, chosen);
                self.moves.push(chosen);
            }
            if self.moves.is_empty() || self.ending().is_none() {
                return;
            }
        }
    }

    /// Players of the game's own type are asked without text.
    fn play_typed(
        &mut self,
        setup: &MatchSetup,
        sides: &mut [&mut dyn Player<G>],
    ) -> Result<Ending, PlayerError> {
        let (start, max_plies) = (&*self.start, Some(setup.limits.max_plies));
        play_out(self.game.to_mut(), &mut self.moves, setup, |side, game, moves| {
            let turn = Turn::new(game, start, moves, setup.player_seeds[side]);
            accept(sides[side].choose(&turn.with_max_plies(max_plies)), game)
        })
    }

    fn play_through_text(
        &mut self,
        setup: &MatchSetup,
        sides: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        let (start, max_plies, cancel) = (&*self.start, Some(setup.limits.max_plies), setup.cancel);
        let (mut streaks, mut incident) = (Streaks::new(setup.limits.adjudication), Ok(None));
        let mut notes = setup.notes.map(|_| vec![Note::of_opening(); self.moves.len()]);
        let ending = play_out(self.game.to_mut(), &mut self.moves, setup, |side, game, moves| {
            if game.last_move_was_irreversible() {
                streaks.restart_draw_count(side ^ 1);
            }
            if let Some(ending) = streaks.verdict().filter(|_| G::SEATING == Seating::Turns) {
                return Err(ending);
            }
            let (start, game) = (Cow::Borrowed(start), Cow::Borrowed(game));
            let state =
                TypedState { start, game, moves: mem::take(moves), other_seats: Vec::new() };
            let (seed, opponents_time) =
                (setup.player_seeds[side], sides.get(side ^ 1).and_then(|other| other.time_left()));
            let turn = AnyTurn { max_plies, opponents_time, ..AnyTurn::new(&state, seed, cancel) };
            // A search that was cut short must not decide a game.
            let unless_cancelled = |answer| {
                if cancel.is_cancelled() { Err(PlayerError::Cancelled) } else { Ok(answer) }
            };
            let chosen = match sides[side].choose(&turn).and_then(unless_cancelled) {
                Ok(answer) => {
                    if let Some(notes) = &mut notes {
                        let is_timed = setup.notes == Some(NoteKind::Timed);
                        let time_ms = is_timed.then_some(answer.time.as_millis() as u64);
                        notes.push(Note { time_ms, ..answer.note.clipped() });
                    }
                    streaks.note(side, answer.score, state.moves.len());
                    incident = Ok(answer.incident);
                    accept(state.read_decision(answer.decision), &*state.game)
                }
                Err(error) => {
                    incident = Err(error);
                    Err(Ending::UNFINISHED)
                }
            };
            *moves = state.moves;
            chosen
        })?;
        notes.iter_mut().for_each(|notes| notes.truncate(self.moves.len()));
        Ok(MatchEnd { ending, incident: incident?, notes })
    }

    fn read_decision(&self, decision: Decision<String>) -> Decision<G::Move> {
        match decision {
            Decision::Play(text) => find_listed(&*self.game, &text)
                .map_or(Decision::Forfeit(Forfeit::IllegalMove), Decision::Play),
            Decision::NoMove => Decision::NoMove,
            Decision::Forfeit(how) => Decision::Forfeit(how),
        }
    }
}

/// The one loop of every match. `choose` gives the move of side 0 or 1, or else the ending that
/// its answer brings about.
#[inline(never)]
fn play_out<G: Game>(
    game: &mut G,
    moves: &mut Vec<G::Move>,
    setup: &MatchSetup,
    mut choose: impl FnMut(usize, &G, &mut Vec<G::Move>) -> Result<G::Move, Ending>,
) -> Result<Ending, PlayerError> {
    let max_plies = setup.limits.max_plies as usize;
    loop {
        if let Some(ending) = game.ending() {
            return Ok(ending);
        } else if moves.len() >= max_plies {
            return Ok(Ending::ply_limit(G::AT_PLY_LIMIT));
        } else if setup.cancel.is_cancelled() {
            return Err(PlayerError::Cancelled);
        }
        let seat = game.to_move();
        match choose(usize::from(G::SEATING == Seating::Turns && seat != Seat::WHITE), game, moves)
        {
            Ok(chosen) => {
                game.play_unchecked(seat, chosen);
                moves.push(chosen);
            }
            Err(ending) => return Ok(ending),
        }
    }
}

#[inline]
fn accept<G: Game>(decision: Decision<G::Move>, game: &G) -> Result<G::Move, Ending> {
    match decision {
        Decision::Play(chosen) => Ok(chosen),
        Decision::NoMove => Err(game.ending_without_move()),
        Decision::Forfeit(how) => Err(how.ending(game)),
    }
}

fn typed<G: Game>(player: &mut dyn AnyPlayer) -> Option<&mut dyn Player<G>> {
    Some(&mut **player.typed()?.downcast_mut::<Box<dyn Player<G>>>()?)
}
