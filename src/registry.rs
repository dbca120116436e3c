//! The games on offer, by name.

use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use crate::conformance::{self, Violation};
use crate::erased::{self, AnyGame, AnyPlayerKind};
use crate::game::Game;
use crate::games;
use crate::player::PlayerKind;
use crate::settings::{same_name, unknown_name};
#[cfg(feature = "cli")]
use crate::text::{ErrorKind, Lines, Source, unpacked_file_name};
use crate::text::{InputError, has_extension, name_when_open};

#[cfg(feature = "cli")]
const LINES_THAT_TELL_A_GAME: usize = 100;

/// Games with their players, which are looked up by name at run time. The command line offers
/// whatever its registry holds.
///
/// ```
/// use replay::Registry;
/// use replay::games::sokoban::Sokoban;
///
/// let registry = Registry::empty().with_game::<Sokoban>();
/// assert_eq!(registry.game("sokoban")?.facts().title, "Sokoban");
/// assert!(registry.game("chess").is_err());
/// # Ok::<(), replay::InputError>(())
/// ```
pub struct Registry<L = ()> {
    games: Vec<Arc<dyn AnyGame>>,
    /// Kept for a game that is added after them.
    added_kinds: Vec<AnyPlayerKind>,
    types: PhantomData<L>,
}

impl Registry {
    /// No games.
    pub fn empty() -> Self {
        Self { games: Vec::new(), added_kinds: Vec::new(), types: PhantomData }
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
        let Self { mut games, added_kinds, .. } = self;
        games.retain(|game| game.name() != G::NAME);
        games.push(added_kinds.iter().fold(erased::of::<G>(), offering));
        Registry::<(G, L)> { games, added_kinds, types: PhantomData }
    }

    /// Adds a kind of player to its game, in place of any of the same name.
    #[must_use]
    pub fn with_player<G: Game>(mut self, kind: PlayerKind<G>) -> Self {
        let kind = AnyPlayerKind::new(kind);
        self.games = self.games.into_iter().map(|game| offering(game, &kind)).collect();
        self.added_kinds.push(kind);
        self
    }

    /// The names of the games, in the order added.
    pub fn names(&self) -> Vec<&'static str> {
        self.games.iter().map(|game| game.name()).collect()
    }

    /// The game called `name`, in either letter case.
    ///
    /// # Errors
    /// If there is none.
    pub fn game(&self, name: &str) -> Result<Arc<dyn AnyGame>, InputError> {
        let found = self.games.iter().find(|game| same_name(game.name(), name));
        found.cloned().ok_or_else(|| unknown_name("game", name, &self.names()))
    }

    /// Runs [`conformance::check`](crate::conformance::check) on the standard start of every game.
    ///
    /// # Errors
    /// The first promise that a game breaks.
    pub fn check_conformance(&self) -> Result<(), Violation> {
        L::check_conformance()
    }

    /// The same games under one type, so that the code that takes them is compiled once.
    pub(crate) fn untyped(&self) -> Registry {
        Registry { games: self.games.clone(), ..Registry::empty() }
    }

    /// The game that claims the extension of `file`, if one does.
    pub(crate) fn claiming(&self, file: &Path) -> Option<Arc<dyn AnyGame>> {
        let name = name_when_open(file);
        let claims = |game: &&Arc<dyn AnyGame>| {
            game.facts().extensions.iter().any(|own| has_extension(&name, own))
        };
        self.games.iter().rfind(claims).cloned()
    }

    /// Adds the likely game to the error of a file that holds nothing of the game that it was read
    /// as. An extension within its name tells that, as in `games.pgn.txt`, or else its beginning.
    #[cfg(feature = "cli")]
    pub(crate) fn with_likely_game(&self, error: InputError) -> InputError {
        let Some(file) = error.file_if(ErrorKind::WrongGame) else { return error };
        let others = || self.games.iter().skip(1);
        let is_named = |game: &&Arc<dyn AnyGame>| {
            unpacked_file_name(file)
                .split('.')
                .skip(1)
                .any(|part| game.facts().extensions.iter().any(|own| same_name(own, part)))
        };
        let by_content = || {
            // A pipe cannot be read a second time.
            let mut lines =
                Lines::open(Some(file).filter(|file| Path::new(file).is_file())?).ok()?;
            let beginning =
                std::iter::from_fn(|| lines.next_line().ok()?.map(|line| line.into_owned() + "\n"));
            let beginning =
                Source::new("", String::from_iter(beginning.take(LINES_THAT_TELL_A_GAME)));
            others().find(|game| game.parse(&beginning).is_ok())
        };
        match others().find(is_named).or_else(by_content).map(|game| game.name()) {
            Some(name) => {
                error.with_hint(format!("it looks like a file of {name}: add --game {name}"))
            }
            None => error,
        }
    }

    /// The game of `file`: the one `named`, or else the one that its extension tells.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn for_file(
        &self,
        file: &Path,
        named: Option<&str>,
    ) -> Result<Arc<dyn AnyGame>, InputError> {
        let told = || self.claiming(file).or_else(|| self.games.first().cloned());
        match named {
            Some(name) => self.game(name),
            None => told().ok_or_else(|| InputError::new("there are no games")),
        }
    }

    /// The game of a tournament that names none: Jeson Mor, or without it the first one added.
    #[cfg(feature = "cli")]
    pub(crate) fn for_tournament(&self) -> Result<Arc<dyn AnyGame>, InputError> {
        self.game(games::jeson_mor::JesonMor::NAME).or_else(|_| self.for_file(Path::new(""), None))
    }

    /// The games, in the order added.
    #[cfg(feature = "cli")]
    pub(crate) fn games(&self) -> &[Arc<dyn AnyGame>] {
        &self.games
    }
}

/// `game` with the player `kind`, if that is one of its own.
fn offering(game: Arc<dyn AnyGame>, kind: &AnyPlayerKind) -> Arc<dyn AnyGame> {
    if game.game_type() == kind.game_type { game.with_player(kind.clone()) } else { game }
}

/// The list of game types within a [`Registry`]. It is named only as `impl GameList`.
#[expect(private_bounds, reason = "the supertrait seals it")]
pub trait GameList: Conforming + Send + Sync + 'static {}

impl GameList for () {}
impl<G: Game, Rest: GameList> GameList for (G, Rest) {}

/// The suite goes by the types, so that it is compiled only for a program that runs it.
trait Conforming {
    fn check_conformance() -> Result<(), Violation>;
}

impl Conforming for () {
    fn check_conformance() -> Result<(), Violation> {
        Ok(())
    }
}

impl<G: Game, Rest: GameList> Conforming for (G, Rest) {
    fn check_conformance() -> Result<(), Violation> {
        Rest::check_conformance().and_then(|()| conformance::check_standard::<G>())
    }
}
