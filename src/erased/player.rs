//! A player of any game: one of the game's own, or one that deals in text, as outside bots do.

use std::any::{Any, TypeId};
use std::fmt::{self, Display};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::typed_state::{downcast, find_listed};
use super::{AnyState, GameLog};
use crate::cancel::CancelToken;
use crate::game::{Ending, Game, Grid, Seat};
use crate::player::{
    Decision, Note, Player, PlayerCommand, PlayerKind, PlayerOptions, SearchControl, Turn,
};
use crate::settings::{same_name, unknown_name};
use crate::text::InputError;

/// As [`Player`], with moves as text.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `play` has player commands"))]
pub(crate) trait AnyPlayer: Send {
    /// Gets ready to play `seat` from the start of `state`.
    fn begin_game(&mut self, state: &dyn AnyState, seat: Seat);

    /// Chooses one of the state's listed moves.
    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError>;

    /// Waits a moment after an answer, and gives a second one if that comes.
    fn second_answer(&mut self) -> Option<String> {
        None
    }

    /// Is told how the game has ended, before [`end_game`](Self::end_game).
    fn learn_ending(&mut self, _state: &dyn AnyState, _ending: Ending) {}

    fn end_game(&mut self) {}

    /// Sets where its exchanges in the next game are written.
    fn set_log(&mut self, _log: Option<GameLog>) {}

    /// What its clock shows, if it has one.
    fn time_left(&self) -> Option<TimeLeft> {
        None
    }

    fn commands(&self) -> &'static [PlayerCommand] {
        &[]
    }

    fn obey(&mut self, _: &dyn AnyState, command: &str, _: &str) -> Result<String, InputError> {
        Err(InputError::new(format!("this player does not take `{command}`")))
    }

    fn annotate(&self, _state: &dyn AnyState, _grid: &mut Grid) {}

    /// Its `Box<dyn Player<G>>`, if it has one, so that a match can do without text.
    fn typed(&mut self) -> Option<&mut dyn Any> {
        None
    }
}

/// What an [`AnyPlayer`] is shown when it is to move.
pub(crate) struct AnyTurn<'a> {
    pub(crate) state: &'a dyn AnyState,
    pub(crate) seed: u64,
    pub(crate) max_plies: Option<u32>,
    pub(crate) opponents_time: Option<TimeLeft>,
    /// A player that waits for something gives up when this is cancelled.
    pub(crate) cancel: &'a CancelToken,
    /// The moves that a built-in player is to choose from, where not all.
    pub(crate) only: &'a [String],
    /// Whether a person may have taken moves back since the player's last turn.
    pub(crate) may_follow_undo: bool,
}

impl<'a> AnyTurn<'a> {
    pub(crate) fn new(state: &'a dyn AnyState, seed: u64, cancel: &'a CancelToken) -> Self {
        Self {
            state,
            seed,
            max_plies: None,
            opponents_time: None,
            cancel,
            only: &[],
            may_follow_undo: false,
        }
    }
}

/// A reading of a chess clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeLeft {
    pub(crate) left: Duration,
    pub(crate) increment: Duration,
}

/// What came of asking a player for a move.
pub(crate) struct Answer {
    pub(crate) decision: Decision<String>,
    /// The score that counts for adjudication. Only outside bots have one.
    pub(crate) score: Option<i32>,
    pub(crate) note: Note,
    pub(crate) time: Duration,
    pub(crate) incident: Option<Box<Incident>>,
}

impl From<Decision<String>> for Answer {
    fn from(decision: Decision<String>) -> Self {
        Self { decision, score: None, note: Note::default(), time: Duration::ZERO, incident: None }
    }
}

/// What a bot did wrong.
#[derive(Clone, Debug, Default)]
pub(crate) struct Incident {
    /// For people, with the bot's name and the end of its output. It is safe to print.
    pub(crate) account: String,
    /// Just what it did, such as `it ended (exit status: 1)`.
    pub(crate) what: String,
    pub(crate) last_output: LastOutput,
}

/// The last exchange with a bot, and the end of both its output streams.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct LastOutput {
    pub(crate) sent: String,
    pub(crate) received: String,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Display for Incident {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.account)
    }
}

/// Why a match has no result.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum PlayerError {
    #[error("{0}")]
    CannotStart(Box<Incident>),
    #[error("interrupted")]
    Cancelled,
}

type AnyBuilder = dyn Fn(&PlayerOptions) -> Result<Box<dyn AnyPlayer>, InputError> + Send + Sync;

/// A [`PlayerKind`] of any game.
#[derive(Clone)]
pub(crate) struct AnyPlayerKind {
    pub(crate) name: &'static str,
    /// The keys of the settings that it reads.
    pub(crate) settings: &'static [&'static str],
    is_unlisted_key: fn(&str) -> bool,
    pub(crate) game_type: TypeId,
    pub(crate) is_built_in: bool,
    builder: Arc<AnyBuilder>,
}

impl AnyPlayerKind {
    pub(crate) fn new<G: Game>(kind: PlayerKind<G>) -> Self {
        Self {
            name: kind.name(),
            settings: kind.settings(),
            is_unlisted_key: kind.unlisted_key_test(),
            game_type: TypeId::of::<G>(),
            is_built_in: kind.is_built_in(),
            builder: Arc::new(move |options| Ok(Box::new(TypedPlayer(kind.build(options)?)))),
        }
    }

    /// A kind without settings, whose players know no game's type.
    pub(super) fn untyped(
        name: &'static str,
        game_type: TypeId,
        build: impl Fn() -> Box<dyn AnyPlayer> + Send + Sync + 'static,
    ) -> Self {
        let builder = Arc::new(move |options: &PlayerOptions| {
            options.settings.check_keys(&[], |_| false).map(|()| build())
        });
        Self {
            name,
            settings: &[],
            is_unlisted_key: |_| false,
            game_type,
            is_built_in: false,
            builder,
        }
    }

    pub(crate) fn build(&self, options: &PlayerOptions) -> Result<Box<dyn AnyPlayer>, InputError> {
        (self.builder)(options)
    }

    /// Whether it has a setting called `key`.
    pub(crate) fn accepts(&self, key: &str) -> bool {
        (self.is_unlisted_key)(key) || self.settings.iter().any(|own| same_name(own, key))
    }

    /// `kinds` and this one, which replaces any of the same name.
    pub(super) fn added_to(self, kinds: &[Self]) -> Vec<Self> {
        let name = self.name;
        kinds.iter().filter(|own| own.name != name).cloned().chain([self]).collect()
    }
}

/// The one of `kinds` that is called `name`.
pub(crate) fn find_kind<'a>(
    kinds: &'a [AnyPlayerKind],
    name: &str,
) -> Result<&'a AnyPlayerKind, InputError> {
    kinds.iter().find(|kind| same_name(kind.name, name)).ok_or_else(|| {
        let names: Vec<&str> = kinds.iter().map(|kind| kind.name).collect();
        unknown_name("player", name, &names)
    })
}

struct TypedPlayer<G: Game>(Box<dyn Player<G>>);

impl<G: Game> AnyPlayer for TypedPlayer<G> {
    fn begin_game(&mut self, state: &dyn AnyState, seat: Seat) {
        self.0.begin_game(downcast(state.history_as_any().0), seat);
    }

    fn choose(&mut self, turn: &AnyTurn) -> Result<Answer, PlayerError> {
        let (start, moves) = turn.state.history_as_any();
        let (game, moves) = (downcast::<G>(turn.state.as_any()), downcast::<Vec<G::Move>>(moves));
        let only = turn.only.iter().filter_map(|text| find_listed(game, text)).collect();
        let control = SearchControl { only, stop: turn.cancel };
        let typed =
            Turn::new(game, downcast(start), moves, turn.seed).with_max_plies(turn.max_plies);
        let (turn, began) = (Turn { control: Some(&control), ..typed }, Instant::now());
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
