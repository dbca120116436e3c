//! The games on offer, and the one step from a game's name to its type.

use std::any::Any;
use std::marker::PhantomData;
use std::path::Path;

use crate::conformance::{self, Violation};
use crate::game::Game;
use crate::games;
use crate::player::PlayerKind;
use crate::settings::{same_name, unknown_name};
use crate::text::InputError;

/// The games and players that [`cli::main`](crate::cli::main) offers.
///
/// ```no_run
/// use replay::games::sokoban::Sokoban;
/// use replay::{Registry, cli};
///
/// fn main() -> std::process::ExitCode {
///     cli::main(&Registry::empty().with_game::<Sokoban>())
/// }
/// ```
pub struct Registry<L = ()> {
    entries: Vec<Entry>,
    /// Each is a `PlayerKind` of some game.
    added_players: Vec<Box<dyn Any + Send + Sync>>,
    types: PhantomData<L>,
}

struct Entry {
    name: &'static str,
    extensions: &'static [&'static str],
}

impl Registry {
    /// No games.
    pub fn empty() -> Self {
        Self { entries: Vec::new(), added_players: Vec::new(), types: PhantomData }
    }

    /// The games that ship with the runner.
    pub fn built_in() -> Registry<impl GameList> {
        Self::empty()
            .with_game::<games::sokoban::Sokoban>()
            .with_game::<games::jeson_mor::JesonMor>()
            .with_game::<games::chess::Chess>()
            .with_game::<games::pacman::PacMan>()
            .with_game::<games::ysyl::Ysyl>()
    }
}

impl<L: GameList> Registry<L> {
    /// Adds a game. The first one added also takes the files whose extension no game claims.
    #[must_use]
    pub fn with_game<G: Game>(self) -> Registry<impl GameList> {
        let Self { mut entries, added_players, .. } = self;
        entries.retain(|entry| entry.name != G::NAME);
        entries.push(Entry { name: G::NAME, extensions: G::EXTENSIONS });
        Registry::<(G, L)> { entries, added_players, types: PhantomData }
    }

    /// Adds a kind of player to its game, in place of any of the same name.
    #[must_use]
    pub fn with_player<G: Game>(mut self, kind: PlayerKind<G>) -> Self {
        self.added_players.push(Box::new(kind));
        self
    }

    /// The names of the games, in the order added.
    pub fn names(&self) -> Vec<&'static str> {
        self.entries.iter().map(|entry| entry.name).collect()
    }

    /// Runs [`conformance::check`] on the standard start of every game.
    ///
    /// # Errors
    /// The first promise that a game breaks.
    pub fn check_conformance(&self) -> Result<(), Violation> {
        struct Check;
        impl GameTask for Check {
            type Output = Result<(), Violation>;

            fn run<G: Game>(self, _: Vec<PlayerKind<G>>) -> Self::Output {
                conformance::check_standard::<G>()
            }
        }
        self.entries.iter().try_for_each(|entry| self.dispatch(GameId(entry.name), Check))
    }

    /// The game called `name`.
    pub(crate) fn find(&self, name: &str) -> Result<GameId, InputError> {
        let found = self.entries.iter().find(|entry| same_name(entry.name, name));
        found
            .map(|entry| GameId(entry.name))
            .ok_or_else(|| unknown_name("game", name, &self.names()))
    }

    /// The game that claims the extension of `file`, if one does.
    pub(crate) fn claiming(&self, file: &Path) -> Option<GameId> {
        let extension = file.extension()?;
        let claims =
            |entry: &&Entry| entry.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own));
        self.entries.iter().rfind(claims).map(|entry| GameId(entry.name))
    }

    /// The game of `file`: the one `named`, or else the one that its extension tells.
    pub(crate) fn for_file(&self, file: &Path, named: Option<&str>) -> Result<GameId, InputError> {
        let first = self.entries.first().map(|entry| GameId(entry.name));
        match named {
            Some(name) => self.find(name),
            None => {
                self.claiming(file).or(first).ok_or_else(|| InputError::new("there are no games"))
            }
        }
    }

    /// The game of a tournament that names none: Jeson Mor, or without it the first one added.
    pub(crate) fn for_tournament(&self) -> Result<GameId, InputError> {
        self.find(games::jeson_mor::JesonMor::NAME).or_else(|_| self.for_file(Path::new(""), None))
    }

    /// Runs `task` with the type of `game`.
    pub(crate) fn dispatch<T: GameTask>(&self, game: GameId, task: T) -> T::Output {
        L::dispatch(game.0, &self.added_players, task)
    }
}

/// A game that the registry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameId(&'static str);

impl GameId {
    pub(crate) fn name(self) -> &'static str {
        self.0
    }
}

/// The list of game types within a [`Registry`]. It is named only as `impl GameList`.
pub trait GameList: sealed::Dispatch + Send + Sync + 'static {}

impl GameList for () {}
impl<G: Game, Rest: GameList> GameList for (G, Rest) {}

pub(crate) use sealed::GameTask;

mod sealed {
    use super::{Any, Game, GameList, PlayerKind};

    /// Work that is generic over the game.
    pub trait GameTask {
        type Output;

        fn run<G: Game>(self, players: Vec<PlayerKind<G>>) -> Self::Output;
    }

    pub trait Dispatch {
        fn dispatch<T: GameTask>(
            name: &str,
            added: &[Box<dyn Any + Send + Sync>],
            task: T,
        ) -> T::Output;
    }

    impl Dispatch for () {
        fn dispatch<T: GameTask>(name: &str, _: &[Box<dyn Any + Send + Sync>], _: T) -> T::Output {
            unreachable!("`{name}` was found in this registry")
        }
    }

    impl<G: Game, Rest: GameList> Dispatch for (G, Rest) {
        fn dispatch<T: GameTask>(
            name: &str,
            added: &[Box<dyn Any + Send + Sync>],
            task: T,
        ) -> T::Output {
            if name != G::NAME {
                return Rest::dispatch(name, added, task);
            }
            let mut players = G::players();
            for kind in added.iter().filter_map(|kind| kind.downcast_ref::<PlayerKind<G>>()) {
                players.retain(|own| own.name() != kind.name());
                players.push(kind.clone());
            }
            task.run(players)
        }
    }
}
