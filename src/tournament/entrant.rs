//! Who plays: from a word on the command line to a player that a worker can seat.

mod spec;

use std::sync::Arc;

pub(crate) use spec::PlayerSpec;

use super::bot::{self, Bot, BotError, Incident, Program};
use crate::game::Game;
use crate::player::{Player, PlayerKind, PlayerOptions, find_kind};
use crate::settings::{Settings, same_name};
use crate::text::InputError;

/// A player with its settings, checked against a game. Workers share it.
pub(crate) struct Entrant<G: Game> {
    name: String,
    recipe: Recipe<G>,
}

enum Recipe<G: Game> {
    BuiltIn(PlayerKind<G>, PlayerOptions),
    Outside(Arc<Program>),
}

/// One worker's copy of an [`Entrant`], kept from game to game.
pub(crate) enum Contestant<G: Game> {
    BuiltIn(Box<dyn Player<G>>),
    Outside(Box<Bot<G>>),
}

impl<G: Game> Entrant<G> {
    /// The player that `spec` names among `kinds`. It takes the settings of `each` that it
    /// [accepts](Self::accepts), and then all of its `own`. No process is started.
    pub(crate) fn new(
        spec: &PlayerSpec,
        kinds: &[PlayerKind<G>],
        each: &Settings,
        own: &Settings,
        threaded: bool,
    ) -> Result<Self, InputError> {
        let name = spec.name().to_owned();
        let named = |error: InputError| error.within(format!("player `{name}`"));
        let merged = |accepts: &dyn Fn(&str) -> bool| {
            let pairs = each.iter().filter(|(key, _)| accepts(key)).chain(own.iter());
            pairs.fold(Settings::new(), |all, (key, value)| all.with(key, value))
        };
        let recipe = match &spec.program {
            None => {
                let kind = find_kind(kinds, spec.kind())?.clone();
                let options =
                    PlayerOptions { settings: merged(&|key| reads(&kind, key)), threaded };
                kind.build(&options).map_err(named)?;
                Recipe::BuiltIn(kind, options)
            }
            Some((protocol, words)) => {
                let program = Program::new::<G>(&name, *protocol, words, &merged(&bot::accepts));
                Recipe::Outside(Arc::new(program.map_err(named)?))
            }
        };
        Ok(Self { name, recipe })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Whether it has a setting called `key`.
    pub(crate) fn accepts(&self, key: &str) -> bool {
        match &self.recipe {
            Recipe::BuiltIn(kind, _) => reads(kind, key),
            Recipe::Outside(_) => bot::accepts(key),
        }
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.recipe, Recipe::Outside(_))
    }

    /// Starts an outside bot ahead of its first game, so that one that cannot start ends a run
    /// before anything is played or written. The first contestant that plays takes the process.
    pub(crate) fn start(&self) -> Result<(), BotError> {
        match &self.recipe {
            Recipe::BuiltIn(..) => Ok(()),
            Recipe::Outside(program) => program.start_ahead(),
        }
    }

    /// What the user should know of an outside bot that has started, such as an option that it
    /// was given and does not have.
    pub(crate) fn warnings(&self) -> &[String] {
        match &self.recipe {
            Recipe::BuiltIn(..) => &[],
            Recipe::Outside(program) => program.warnings(),
        }
    }

    /// A copy for one worker. An outside bot gets its process at its first game.
    pub(crate) fn contestant(&self) -> Result<Contestant<G>, InputError> {
        Ok(match &self.recipe {
            Recipe::BuiltIn(kind, options) => Contestant::BuiltIn(kind.build(options)?),
            Recipe::Outside(program) => Contestant::Outside(Box::new(Bot::new(program.clone()))),
        })
    }

    /// A player for games without a referee. When an outside bot forfeits, `report` is told why.
    pub(crate) fn player(
        &self,
        report: impl FnMut(Incident) + Send + 'static,
    ) -> Result<Box<dyn Player<G>>, InputError> {
        Ok(match self.contestant()? {
            Contestant::BuiltIn(player) => player,
            Contestant::Outside(bot) => Box::new(bot.into_player(report)),
        })
    }
}

fn reads<G: Game>(kind: &PlayerKind<G>, key: &str) -> bool {
    kind.settings().iter().any(|own| same_name(own, key))
}
