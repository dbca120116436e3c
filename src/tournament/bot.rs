//! Outside bots: programs that play over their standard input and output.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::sync::Arc;

use crate::game::Game;
use crate::player::{Decision, Player, Turn};
use crate::settings::Settings;
use crate::text::InputError;

/// How a bot is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Uci,
    Lines,
}

impl Protocol {
    pub(super) fn from_prefix(prefix: &str) -> Option<Self> {
        match prefix {
            "uci" => Some(Self::Uci),
            "cmd" => Some(Self::Lines),
            _ => None,
        }
    }
}

/// Why a game with an outside bot has no result.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BotError {
    /// The run cannot go on.
    #[error("{0}")]
    CannotStart(Incident),
    /// A signal is ending the run, and has ended the bots.
    #[error("interrupted")]
    Interrupted,
}

/// What a bot did wrong, with its name and the end of its standard error. It is safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Incident(String);

impl Display for Incident {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

pub(super) struct Answer<M> {
    pub(super) decision: Decision<M>,
    pub(super) score: Option<i32>,
    pub(super) incident: Option<Incident>,
}

impl<M> Answer<M> {
    pub(super) fn unscored(decision: Decision<M>) -> Self {
        Self { decision, score: None, incident: None }
    }
}

pub(super) fn accepts(_key: &str) -> bool {
    false
}

pub(super) enum Program {}

impl Program {
    pub(super) fn new<G: Game>(
        _: &str,
        _: Protocol,
        _: &[String],
        _: &Settings,
    ) -> Result<Self, InputError> {
        Err(InputError::new("outside bots cannot be run yet"))
    }

    pub(super) fn start_ahead(&self) -> Result<(), BotError> {
        match *self {}
    }
}

pub(crate) struct Bot<G>(Arc<Program>, PhantomData<G>);

impl<G: Game> Bot<G> {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self(program, PhantomData)
    }

    pub(super) fn begin_game(&mut self, _: &G) -> Result<(), BotError> {
        match *self.0 {}
    }

    pub(super) fn clock(&self) -> Option<()> {
        match *self.0 {}
    }

    pub(super) fn choose(
        &mut self,
        _: &Turn<G>,
        _: Option<()>,
    ) -> Result<Answer<G::Move>, BotError> {
        match *self.0 {}
    }

    pub(super) fn into_player(self, _: impl FnMut(Incident)) -> Self {
        self
    }
}

impl<G: Game> Player<G> for Bot<G> {
    fn choose(&mut self, _: &Turn<G>) -> Decision<G::Move> {
        match *self.0 {}
    }
}
