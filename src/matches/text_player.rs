//! A player of any game that deals in text, as a program in another language would.

use std::sync::Arc;
use std::time::Instant;

use super::{Answer, AnyPlayer, AnyPlayerKind, AnyTurn, Incident, LastOutput, PlayerError};
use crate::game::player::{Decision, Forfeit};
use crate::game::{AnyState, Seat};
use crate::support::rng::Rng;
use crate::support::settings::{Settings, unknown_name};
use crate::support::text::{InputError, printable};

/// Chooses moves for any game. Every worker of a tournament shares it.
pub trait TextPlayer: Send + Sync {
    /// The text of a move for the side to move. `state` is the player's own copy, from which the game's
    /// chance cannot be foreseen. `None` gives up a game for one, and an illegal move forfeits.
    ///
    /// # Errors
    /// If the player has broken down, which forfeits the game.
    fn choose(&self, state: Box<dyn AnyState>, rng: Rng) -> Result<Option<String>, Breakdown>;

    /// Text that changes whenever the player does, such as a digest of its code. A resume or a merge
    /// is refused if it differs, as for an outside bot that was rebuilt.
    fn fingerprint(&self) -> Option<String> {
        None
    }

    /// The same player with `settings`, such as those of `--with` or of a tuning. By default it has
    /// none.
    ///
    /// # Errors
    /// If it does not take one of them.
    fn with_settings(&self, settings: &Settings) -> Result<Arc<dyn TextPlayer>, InputError> {
        let key = settings.iter().next().map_or("", |(key, _)| key);
        Err(unknown_name("setting", key, &[]))
    }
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

impl AnyPlayerKind {
    /// `player` as the kind `name`.
    pub(crate) fn of_text_player(name: &'static str, player: Arc<dyn TextPlayer>) -> Self {
        let fingerprint = player.fingerprint();
        let mut kind = Self::untyped(name, move |settings| {
            let has_settings = settings.iter().next().is_some();
            let own = if has_settings { player.with_settings(settings)? } else { player.clone() };
            Ok(Box::new(SeatedTextPlayer(own)))
        });
        kind.fingerprint = fingerprint;
        kind
    }
}

struct SeatedTextPlayer(Arc<dyn TextPlayer>);

impl AnyPlayer for SeatedTextPlayer {
    fn begin_game(&mut self, _state: &dyn AnyState, _seat: Seat) {}

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let state = turn.state;
        let began = Instant::now();
        let mut rng = Rng::new(turn.seed).keyed(state.plies() as u64);
        let own_copy = state.history().without_foresight(rng.next_u64());
        let answer = match self.0.choose(own_copy, rng) {
            Ok(Some(text)) => judge_move(state, &text),
            Ok(None) if state.facts().has_turns() => {
                forfeit(Forfeit::IllegalMove, Breakdown::new("it gave no move", ""))
            }
            Ok(None) => Decision::NoMove.into(),
            Err(breakdown) => forfeit(Forfeit::Crash, breakdown),
        };
        Ok(Answer { time: began.elapsed(), ..answer })
    }
}

fn judge_move(state: &dyn AnyState, text: &str) -> Answer {
    if let Some(listed) = state.rules().listed_text(text) {
        return Decision::Play(listed).into();
    }
    let why = match state.clone_box().play(state.to_move(), text) {
        Ok(()) => "players are not offered it".into(),
        Err(why) => why.to_string(),
    };
    forfeit(Forfeit::IllegalMove, Breakdown::new(format!("it played `{text}`: {why}"), ""))
}

fn forfeit(how: Forfeit, Breakdown { what, details }: Breakdown) -> Answer {
    let lines: Vec<_> = what.lines().chain(details.lines()).map(printable).collect();
    let incident = Incident {
        account: lines.join("\n"),
        what,
        last_output: LastOutput { stderr: details, ..LastOutput::default() },
    };
    Answer { incident: Some(Box::new(incident)), ..Decision::Forfeit(how).into() }
}
