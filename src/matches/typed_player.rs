//! A [`Player`] of a game's own type, seated as any other.

use std::any::Any;
use std::time::Instant;

use super::{Answer, AnyPlayer, AnyTurn, PlayerError};
use crate::game::player::{Decision, Player, PlayerCommand, SearchControl, Turn};
use crate::game::{AnyState, Game, Grid, Seat, downcast, find_listed};
use crate::support::text::InputError;

pub(super) struct TypedPlayer<G: Game>(pub(super) Box<dyn Player<G>>);

impl<G: Game> AnyPlayer for TypedPlayer<G> {
    fn begin_game(&mut self, state: &dyn AnyState, seat: Seat) {
        self.0.begin_game(downcast(state.history().start_as_any()), seat);
    }

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let history = turn.state.history();
        let game: &G = downcast(turn.state.as_any());
        let moves: &Vec<G::Move> = downcast(history.moves_as_any());
        let only = turn.only.iter().filter_map(|text| find_listed(game, text)).collect();
        let control = SearchControl { only, stop: turn.cancel };
        let typed = Turn::new(game, downcast(history.start_as_any()), moves, turn.seed);
        let turn = Turn { control: Some(&control), ..typed.with_max_plies(turn.max_plies) };
        let began = Instant::now();
        let decision = match self.0.choose(&turn) {
            Decision::Play(chosen) => Decision::Play(G::action_text(chosen)),
            Decision::NoMove => Decision::NoMove,
            Decision::Forfeit(how) => Decision::Forfeit(how),
        };
        Ok(Answer { time: began.elapsed(), note: self.0.note(&turn), ..decision.into() })
    }

    fn end_game(&mut self) {
        self.0.end_game();
    }

    fn commands(&self) -> &'static [PlayerCommand] {
        self.0.commands()
    }

    fn obey(
        &mut self,
        state: &dyn AnyState,
        command: &str,
        argument: &str,
    ) -> Result<String, InputError> {
        self.0.obey(downcast(state.as_any()), command, argument)
    }

    fn annotate(&self, state: &dyn AnyState, grid: &mut Grid) {
        self.0.annotate(downcast(state.as_any()), grid);
    }

    fn typed(&mut self) -> Option<&mut dyn Any> {
        Some(&mut self.0)
    }
}
