//! A kind of player, for a game whose type is chosen at run time.

use std::any::TypeId;
use std::sync::Arc;

use super::AnyPlayer;
use super::typed_player::TypedPlayer;
use crate::game::Game;
use crate::game::player::{PlayerKind, PlayerOptions};
use crate::support::settings::{Settings, same_name, unknown_name};
use crate::support::text::InputError;

type AnyBuilder = dyn Fn(&PlayerOptions) -> Result<Box<dyn AnyPlayer>, InputError> + Send + Sync;

/// A [`PlayerKind`] of any game.
#[derive(Clone)]
pub(crate) struct AnyPlayerKind {
    pub(crate) name: &'static str,
    /// The keys of the settings that it reads.
    pub(crate) settings: &'static [&'static str],
    is_unlisted_key: fn(&str) -> bool,
    /// The one game that it can play, unless it deals in text.
    game_type: Option<TypeId>,
    pub(crate) is_built_in: bool,
    /// As [`TextPlayer::fingerprint`](super::TextPlayer::fingerprint).
    pub(crate) fingerprint: Option<String>,
    builder: Arc<AnyBuilder>,
}

impl AnyPlayerKind {
    pub(crate) fn new<G: Game>(kind: PlayerKind<G>) -> Self {
        Self {
            name: kind.name(),
            settings: kind.settings(),
            is_unlisted_key: kind.unlisted_key_test(),
            game_type: Some(TypeId::of::<G>()),
            is_built_in: kind.is_built_in(),
            fingerprint: None,
            builder: Arc::new(move |options| Ok(Box::new(TypedPlayer(kind.build(options)?)))),
        }
    }

    /// A kind whose players know no game's type. It lists no settings, so it is given only its own.
    pub(crate) fn untyped(
        name: &'static str,
        build: impl Fn(&Settings) -> Result<Box<dyn AnyPlayer>, InputError> + Send + Sync + 'static,
    ) -> Self {
        let builder = Arc::new(move |options: &PlayerOptions| build(&options.settings));
        Self {
            name,
            settings: &[],
            is_unlisted_key: |_| false,
            game_type: None,
            is_built_in: false,
            fingerprint: None,
            builder,
        }
    }

    /// As [`untyped`](Self::untyped), for players that take no settings.
    pub(crate) fn without_settings(
        name: &'static str,
        build: impl Fn() -> Box<dyn AnyPlayer> + Send + Sync + 'static,
    ) -> Self {
        Self::untyped(name, move |settings| settings.check_keys(&[], |_| false).map(|()| build()))
    }

    pub(crate) fn build(&self, options: &PlayerOptions) -> Result<Box<dyn AnyPlayer>, InputError> {
        (self.builder)(options)
    }

    pub(crate) fn built_in(self) -> Self {
        Self { is_built_in: true, ..self }
    }

    pub(crate) fn can_play(&self, game_type: TypeId) -> bool {
        self.game_type.is_none_or(|own| own == game_type)
    }

    /// Whether it has a setting called `key`.
    pub(crate) fn accepts(&self, key: &str) -> bool {
        (self.is_unlisted_key)(key) || self.settings.iter().any(|own| same_name(own, key))
    }

    /// `kinds` and this one, which replaces any of the same name.
    pub(crate) fn added_to(self, kinds: &[Self]) -> Vec<Self> {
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
