//! A player of any game that deals in text, as a program in another language would.

use std::sync::Arc;
use std::time::Instant;

use super::{
    Answer, AnyGame, AnyPlayer, AnyPlayerKind, AnyState, AnyTurn, Incident, LastOutput, PlayerError,
};
use crate::game::Seat;
use crate::player::{Decision, Forfeit};
use crate::rng::Rng;
use crate::text::printable;

/// Chooses moves for any game. Every worker of a tournament shares it.
pub trait TextPlayer: Send + Sync {
    /// The text of a move for the side to move. `state` is the player's own copy, from which the game's
    /// chance cannot be foreseen. `None` gives up a game for one, and an illegal move forfeits.
    ///
    /// # Errors
    /// If the player has broken down, which forfeits the game.
    fn choose(&self, state: Box<dyn AnyState>, rng: Rng) -> Result<Option<String>, Breakdown>;
}

/// What is kept of a player's failure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Breakdown {
    /// In one line, such as `it raised KeyError`.
    pub what: String,
    /// Such as a traceback. It is kept as an outside bot's standard error is.
    pub details: String,
}

impl Breakdown {
    /// A failure.
    pub fn new(what: impl Into<String>, details: impl Into<String>) -> Self {
        Self { what: what.into(), details: details.into() }
    }
}

/// The same game with `player` on offer as the kind `name`, which is in lower case.
pub fn with_text_player(
    game: &dyn AnyGame,
    name: &'static str,
    player: Arc<dyn TextPlayer>,
) -> Arc<dyn AnyGame> {
    game.with_player(AnyPlayerKind::untyped(name, game.game_type(), move || {
        Box::new(SeatedTextPlayer(player.clone()))
    }))
}

struct SeatedTextPlayer(Arc<dyn TextPlayer>);

impl AnyPlayer for SeatedTextPlayer {
    fn begin_game(&mut self, _state: &dyn AnyState, _seat: Seat) {}

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let (state, began) = (turn.state, Instant::now());
        let mut rng = Rng::new(turn.seed).keyed(state.plies() as u64);
        let decision = match self.0.choose(state.without_foresight(rng.next_u64()), rng) {
            Ok(Some(text)) => state.listed_text(&text).map(Decision::Play).ok_or_else(|| {
                let refusal = state.clone_box().play(state.to_move(), &text).err();
                let why =
                    refusal.map_or("players are not offered it".into(), |why| why.to_string());
                (Forfeit::IllegalMove, Breakdown::new(format!("it played `{text}`: {why}"), ""))
            }),
            Ok(None) if state.facts().has_turns() => {
                Err((Forfeit::IllegalMove, Breakdown::new("it gave no move", "")))
            }
            Ok(None) => Ok(Decision::NoMove),
            Err(breakdown) => Err((Forfeit::Crash, breakdown)),
        };
        let answer =
            decision.map(Answer::from).unwrap_or_else(|(how, Breakdown { what, details })| {
                let account =
                    Vec::from_iter(what.lines().chain(details.lines()).map(printable)).join("\n");
                let incident = Incident {
                    account,
                    what,
                    last_output: LastOutput { stderr: details, ..LastOutput::default() },
                };
                Answer { incident: Some(Box::new(incident)), ..Decision::Forfeit(how).into() }
            });
        Ok(Answer { time: began.elapsed(), ..answer })
    }
}
