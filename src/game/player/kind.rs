//! Kinds of player: a name, the settings that go with it, and a way to build one.

use std::sync::Arc;

use super::Player;
use super::checked::CheckedPlayer;
use super::mcts::{self, Mcts};
use super::uniform::Uniform;
use crate::game::{Game, Rules};
use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::InputError;

/// What a player is built from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayerOptions {
    /// Its settings, from `--with` and `--each`.
    pub settings: Settings,
    /// Whether to use its threaded form, if it has one. It plays the same games either way.
    pub threaded: bool,
}

type Builder<G> = dyn Fn(&PlayerOptions) -> Result<Box<dyn Player<G>>, InputError> + Send + Sync;

/// A kind of player that can be named on the command line, and built once for each worker.
#[derive(Clone)]
pub struct PlayerKind<G: Rules> {
    name: &'static str,
    settings: &'static [&'static str],
    /// Tells the keys that it also reads, but that are too many to list in `settings`.
    is_unlisted_key: fn(&str) -> bool,
    builder: Arc<Builder<G>>,
    is_built_in: bool,
}

impl<G: Rules> PlayerKind<G> {
    /// A kind whose players come from `build`, which refuses settings that it cannot use.
    pub fn new<P: Player<G> + 'static>(
        name: &'static str,
        build: impl Fn(&PlayerOptions) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self { is_built_in: false, ..Self::built_in(name, build) }
    }

    /// A kind of this crate's own, whose moves are played without a check.
    pub(crate) fn built_in<P: Player<G> + 'static>(
        name: &'static str,
        build: impl Fn(&PlayerOptions) -> Result<P, InputError> + Send + Sync + 'static,
    ) -> Self {
        let boxed = move |options: &PlayerOptions| Ok(Box::new(build(options)?) as Box<_>);
        Self {
            name,
            settings: &[],
            is_unlisted_key: |_| false,
            builder: Arc::new(boxed),
            is_built_in: true,
        }
    }

    /// `random`, to which every legal move is as likely.
    pub fn random() -> Self {
        Self::built_in("random", |_| Ok(Uniform::new()))
    }

    /// `mcts`, which plays any game by Monte Carlo tree search. Its setting `nodes` is the number
    /// of moves that it simulates for each decision, 50,000 by default.
    pub fn mcts() -> Self
    where
        G: Game,
    {
        Self::built_in(mcts::NAME, Mcts::new).with_settings(&[mcts::NODES])
    }

    /// Declares the keys of the settings that it reads.
    #[must_use]
    pub fn with_settings(self, settings: &'static [&'static str]) -> Self {
        Self { settings, ..self }
    }

    /// Lets it read every key for which `is_unlisted_key` holds, such as the squares of a board.
    pub(crate) fn also_accepting(self, is_unlisted_key: fn(&str) -> bool) -> Self {
        Self { is_unlisted_key, ..self }
    }

    pub(crate) fn unlisted_key_test(&self) -> fn(&str) -> bool {
        self.is_unlisted_key
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The keys of the settings that it reads.
    pub fn settings(&self) -> &'static [&'static str] {
        self.settings
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// A new player.
    ///
    /// # Errors
    /// If a setting is unknown or has a value that is not allowed.
    pub fn build(&self, options: &PlayerOptions) -> Result<Box<dyn Player<G>>, InputError> {
        let player = self.build_unchecked(options)?;
        Ok(if self.is_built_in { player } else { Box::new(CheckedPlayer::new(player)) })
    }

    /// A new player whose illegal move is handed on as it is, and does not forfeit.
    pub(crate) fn build_unchecked(
        &self,
        options: &PlayerOptions,
    ) -> Result<Box<dyn Player<G>>, InputError> {
        options.settings.check_keys(self.settings, self.is_unlisted_key)?;
        (self.builder)(options)
    }
}

/// The one of `kinds` that is called `name`.
pub(crate) fn find_kind<'a, G: Rules>(
    kinds: &'a [PlayerKind<G>],
    name: &str,
) -> Result<&'a PlayerKind<G>, InputError> {
    if let Some(kind) = kinds.iter().find(|kind| same_name(kind.name, name)) {
        return Ok(kind);
    }
    let names: Vec<&str> = kinds.iter().map(PlayerKind::name).collect();
    Err(unknown_name("player", name, &names))
}
