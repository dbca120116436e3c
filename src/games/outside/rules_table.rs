//! A table under a referee, which begins each match and tells its players of its end.

mod asking;
mod steps;

use std::sync::Arc;

use super::position::{Position, Reply};
use super::random::random_move;
use super::referee::{Beginning, Referee, SeatMove, Session};
use super::state::OutsideState;
use crate::game::{AnyState, BySeat, downcast};
use crate::matches::{AnyPlayer, MatchEnd, MatchSetup, PlayerError, Table};
use crate::support::rng::Rng;
use crate::support::text::InputError;

/// How often a random opening that ends the game is drawn again.
const OPENING_DRAWS: u64 = 32;

pub(super) struct RulesTable {
    referee: Arc<Referee>,
    /// Its own process, from its first match on.
    session: Option<Session>,
    state: OutsideState,
}

impl RulesTable {
    pub(super) fn new(referee: Arc<Referee>, start: OutsideState) -> Self {
        Self { referee, session: None, state: start }
    }
}

impl Drop for RulesTable {
    fn drop(&mut self) {
        if let Some(session) = self.session.take() {
            self.referee.keep(session);
        }
    }
}

impl Table for RulesTable {
    fn play(
        &mut self,
        setup: &MatchSetup,
        players: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        let session = match self.session.take().filter(Session::is_sound) {
            Some(session) => session,
            None => self.referee.session(setup.cancel)?,
        };
        let session = self.session.insert(session);
        session.prepare(setup.cancel, setup.log);
        self.state = opening(session, setup)?;
        for (seat, player) in self.state.seats().into_iter().zip(players.iter_mut()) {
            player.begin_game(&self.state.seen_from(seat), seat);
        }
        let end = steps::play_out(session, setup, players, &mut self.state);
        for (seat, player) in self.state.seats().into_iter().zip(players) {
            if let Ok(end) = &end {
                player.learn_ending(&self.state.seen_from(seat), end.ending);
            }
            player.end_game();
        }
        end
    }

    fn state(&self) -> &dyn AnyState {
        &self.state
    }
}

/// How the match of `setup` begins, for its referee.
pub(super) fn beginning<'a>(setup: &MatchSetup<'a>) -> Beginning<'a> {
    let start: &OutsideState = downcast(setup.start.as_any());
    Beginning {
        seed: setup.chance_seed,
        seats: setup.player_seeds.len(),
        settings: setup.settings,
        map: start.map.as_deref(),
    }
}

/// Begins the game, and plays its random first moves for as long as there are lists.
fn opening(session: &mut Session, setup: &MatchSetup) -> Result<OutsideState, InputError> {
    let start: &OutsideState = downcast(setup.start.as_any());
    let plies = setup.limits.opening_plies.min(setup.limits.max_plies) as usize;
    let mut draw = 0;
    loop {
        let mut state = start.begun(setup.player_seeds.len(), session.start(beginning(setup))?);
        let mut rng = Rng::new(setup.opening_seed).keyed(draw);
        while state.plies() < plies
            && let Some((moves, position)) = random_step(session, state.position(), &mut rng)?
        {
            state.add_step(moves, position);
        }
        draw += 1;
        if state.plies() == 0 || state.position().ranks.is_none() || draw == OPENING_DRAWS {
            return Ok(state);
        }
    }
}

/// Plays a random move for each seat that is to move, unless the game is over or one has no list.
pub(super) fn random_step(
    session: &mut Session,
    from: &Position,
    rng: &mut Rng,
) -> Result<Option<(BySeat<SeatMove>, Position)>, InputError> {
    if from.movers.is_empty() || !from.lists_all_moves() {
        return Ok(None);
    }
    let moves: BySeat<SeatMove> = from.movers.iter().map(|mover| random_move(mover, rng)).collect();
    match session.step(from, &moves, &[])? {
        Reply::Position(position) => Ok(Some((moves, *position))),
        Reply::Illegal(_) => unreachable!("a session lets only free text be illegal"),
    }
}
