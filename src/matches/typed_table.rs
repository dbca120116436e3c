//! Playing one match of a [`Game`]: the opening, the ply limit, forfeits and adjudication.

use std::borrow::Cow;
use std::mem;

use super::exchange::Exchange;
use super::{AnyPlayer, MatchEnd, MatchGame, MatchSetup, PlayerError, Table};
use crate::game::player::{Decision, Forfeit, Player, SearchControl, Turn};
use crate::game::{
    AnyState, Ending, Game, OfType, Seat, Seating, TypedState, downcast, find_listed,
};
use crate::support::rng::Rng;

/// How often a random opening that ends the game is drawn again.
const OPENING_DRAWS: u64 = 32;

impl<T: OfType> MatchGame for T {
    fn table(&self, start: &dyn AnyState) -> Box<dyn Table> {
        let start: &T::Game = downcast(start.as_any());
        Box::new(TypedTable { state: TypedState::new(Cow::<T::Game>::Owned(start.clone())) })
    }
}

struct TypedTable<G: Game> {
    state: TypedState<'static, G>,
}

impl<G: Game> Table for TypedTable<G> {
    fn play(
        &mut self,
        setup: &MatchSetup,
        players: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        self.set_up(setup);
        let first = if G::SEATING == Seating::Turns { Seat::WHITE } else { self.state.to_move() };
        for (player, seat) in players.iter_mut().zip([first, Seat::BLACK]) {
            player.begin_game(&self.state, seat);
        }
        self.play_opening(setup);
        let own: Option<Vec<_>> = players.iter_mut().map(|player| typed(*player)).collect();
        let end = match own {
            Some(mut sides) if setup.notes.is_none() => self.play_typed(setup, &mut sides),
            _ => self.play_through_text(setup, players),
        };
        for player in players {
            if let Ok(end) = &end {
                player.learn_ending(&self.state, end.ending);
            }
            player.end_game();
        }
        end
    }

    fn state(&self) -> &dyn AnyState {
        &self.state
    }
}

impl<G: Game> TypedTable<G> {
    fn set_up(&mut self, setup: &MatchSetup) {
        let start = self.state.start.to_mut();
        start.clone_from(downcast(setup.start.history().start_as_any()));
        start.set_max_plies(setup.limits.max_plies);
        self.state.reseed(setup.chance_seed);
    }

    fn play_opening(&mut self, setup: &MatchSetup) {
        let state = &mut self.state;
        let plies = setup.limits.opening_plies.min(setup.limits.max_plies) as usize;
        for draw in 0..OPENING_DRAWS {
            if !state.moves.is_empty() {
                state.rewind(0);
            }
            let mut rng = Rng::new(setup.opening_seed).keyed(draw);
            while state.moves.len() < plies && state.ending().is_none() {
                let seat = state.to_move();
                let Some(&chosen) = rng.pick(&state.listed(seat)) else { break };
                state.game.to_mut().play_unchecked(seat, chosen);
                state.moves.push(chosen);
            }
            if state.moves.is_empty() || state.ending().is_none() {
                return;
            }
        }
    }

    /// Players of the game's own type are asked without text.
    fn play_typed(
        &mut self,
        setup: &MatchSetup,
        sides: &mut [&mut dyn Player<G>],
    ) -> Result<MatchEnd, PlayerError> {
        let TypedState { start, game, moves, .. } = &mut self.state;
        let start = &**start;
        let max_plies = Some(setup.limits.max_plies);
        let control = SearchControl { only: Vec::new(), stop: setup.cancel };
        let ending = play_out(game.to_mut(), moves, setup, |side, game, moves| {
            let turn = Turn::new(game, start, moves, setup.player_seeds[side]);
            accept(sides[side].choose(&Turn { max_plies, control: Some(&control), ..turn }), game)
        })?;
        // A search that was cut short must not decide a game.
        if setup.cancel.is_cancelled() {
            return Err(PlayerError::Cancelled);
        }
        Ok(MatchEnd { ending, incidents: Vec::new(), notes: None })
    }

    fn play_through_text(
        &mut self,
        setup: &MatchSetup,
        sides: &mut [&mut dyn AnyPlayer],
    ) -> Result<MatchEnd, PlayerError> {
        let TypedState { start, game, moves, .. } = &mut self.state;
        let mut exchange = Exchange::new(setup, sides, moves.len());
        let ending = play_out(game.to_mut(), moves, setup, |side, game, moves| {
            if game.last_move_was_irreversible() {
                exchange.streaks.restart_draw_count(side ^ 1);
            }
            if let Some(ending) =
                exchange.streaks.verdict().filter(|_| G::SEATING == Seating::Turns)
            {
                return Err(ending);
            }
            let shown = TypedState {
                start: Cow::Borrowed(&**start),
                game: Cow::Borrowed(game),
                moves: mem::take(moves),
                other_seats: Default::default(),
            };
            let decision = exchange.ask(side, &shown);
            *moves = shown.moves;
            accept(read_decision(decision.ok_or(Ending::UNFINISHED)?, game), game)
        })?;
        exchange.finish(ending, moves.len())
    }
}

fn read_decision<G: Game>(decision: Decision<String>, game: &G) -> Decision<G::Move> {
    match decision {
        Decision::Play(text) => {
            find_listed(game, &text).map_or(Decision::Forfeit(Forfeit::IllegalMove), Decision::Play)
        }
        Decision::NoMove => Decision::NoMove,
        Decision::Forfeit(how) => Decision::Forfeit(how),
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
        let side = usize::from(G::SEATING == Seating::Turns && seat != Seat::WHITE);
        match choose(side, game, moves) {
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
