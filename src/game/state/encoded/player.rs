//! A game's own player as the opponent in an encoded play.

use std::any::Any;

use super::{EncodedPlay, EncodedStep, TypedPlay};
use crate::game::Game;
use crate::game::player::{
    Decision, Player, PlayerKind, PlayerOptions, SearchControl, Turn, find_kind,
};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// A kind of player, with settings that it has accepted.
pub(crate) trait EncodedPlayerKind: Send + Sync {
    fn name(&self) -> &'static str;

    fn build(&self) -> Box<dyn EncodedPlayer>;
}

pub(crate) trait EncodedPlayer {
    /// Plays for the side to move, and gives the step as the other side sees it. If `stop` is
    /// cancelled by the end of the search, nothing is played and there is no answer.
    ///
    /// The player takes each move for a new game. So one player can serve any number of plays, and
    /// a play that is restored goes on as it did.
    fn reply(
        &mut self,
        play: &mut dyn EncodedPlay,
        seed: u64,
        stop: &CancelToken,
    ) -> Option<Decision<EncodedStep>>;
}

pub(super) fn kind<G: Game>(
    name: &str,
    settings: &Settings,
) -> Result<Box<dyn EncodedPlayerKind>, InputError> {
    let kind = find_kind(&G::players(), name)?.clone();
    let options = PlayerOptions { settings: settings.clone(), threaded: false };
    kind.build(&options)?;
    Ok(Box::new(TypedKind { kind, options }))
}

struct TypedKind<G: Game> {
    kind: PlayerKind<G>,
    options: PlayerOptions,
}

impl<G: Game> EncodedPlayerKind for TypedKind<G> {
    fn name(&self) -> &'static str {
        self.kind.name()
    }

    fn build(&self) -> Box<dyn EncodedPlayer> {
        let player = self.kind.build(&self.options).expect("it has accepted these settings before");
        Box::new(TypedPlayer(player))
    }
}

struct TypedPlayer<G: Game>(Box<dyn Player<G>>);

impl<G: Game> TypedPlayer<G> {
    fn choose(&mut self, play: &TypedPlay<G>, seed: u64, stop: &CancelToken) -> Decision<G::Move> {
        let state = &play.state;
        let control = SearchControl { only: Vec::new(), stop };
        let turn = Turn::new(&*state.game, &*state.start, &state.moves, seed);
        self.0.begin_game(turn.start, turn.seat());
        let decision = self.0.choose(&Turn { control: Some(&control), ..turn });
        self.0.end_game();
        decision
    }
}

impl<G: Game> EncodedPlayer for TypedPlayer<G> {
    fn reply(
        &mut self,
        play: &mut dyn EncodedPlay,
        seed: u64,
        stop: &CancelToken,
    ) -> Option<Decision<EncodedStep>> {
        let play: &mut dyn Any = play;
        let play: &mut TypedPlay<G> = play.downcast_mut().expect("both belong to one game");
        let decision = self.choose(play, seed, stop);
        if stop.is_cancelled() {
            return None;
        }
        Some(match decision {
            Decision::Play(chosen) => Decision::Play(play_against_agent(play, chosen)),
            Decision::NoMove => Decision::NoMove,
            Decision::Forfeit(how) => Decision::Forfeit(how),
        })
    }
}

fn play_against_agent<G: Game>(play: &mut TypedPlay<G>, chosen: G::Move) -> EncodedStep {
    let own = play.state.game.to_move();
    let before = play.worth(own.opponent());
    play.state.advance(own, chosen);
    let reward = play.worth(own.opponent()) - before;
    EncodedStep { reward, ends_game: play.state.game.ending().is_some() }
}
