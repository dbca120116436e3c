//! The games on offer, by name.

use std::path::Path;
use std::sync::Arc;

use super::{chess, jeson_mor, pacman, sokoban, ysyl};
use crate::erased;
use crate::erased::AnyGame;
use crate::game::Game;
use crate::game::player::PlayerKind;
use crate::matches::AnyPlayerKind;
use crate::record::{FindsGames, GameFile, RecordGame};
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{
    ErrorKind, InputError, Lines, Source, has_extension, name_when_open, unpacked_file_name,
};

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
#[derive(Clone)]
pub struct Registry {
    games: Vec<Arc<dyn AnyGame>>,
    /// Kept for a game that is added after them.
    added_kinds: Vec<AnyPlayerKind>,
}

impl Registry {
    /// No games.
    pub fn empty() -> Self {
        Self { games: Vec::new(), added_kinds: Vec::new() }
    }

    /// The games that ship with the runner.
    pub fn built_in() -> Self {
        Self::empty()
            .with_game::<sokoban::Sokoban>()
            .with_game::<jeson_mor::JesonMor>()
            .with_game::<chess::Chess>()
            .with_game::<pacman::PacMan>()
            .with_game::<ysyl::Ysyl>()
    }

    /// Adds a game. The first one added also takes the files whose extension no game claims.
    #[must_use]
    pub fn with_game<G: Game>(mut self) -> Self {
        self.games.retain(|game| game.name() != G::NAME);
        self.games.push(self.added_kinds.iter().fold(erased::of::<G>(), offering));
        self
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

    /// The game of a file that carries moves: a record's own, or the one `named`, or the one that
    /// its extension tells.
    pub(crate) fn for_game_file(
        &self,
        file: &GameFile,
        named: Option<&str>,
    ) -> Result<Arc<dyn AnyGame>, InputError> {
        match file.header() {
            Some(header) => self.game(&header.game).map_err(|error| error.in_file(file.name())),
            None if named.is_none() && has_extension(file.name(), "jsonl") => {
                let error = InputError::new("the file does not begin with the header of a record");
                let hint =
                    "a record has one JSON object on each line, and nothing before the first";
                Err(error.in_file(file.name()).on_line(1).with_hint(hint))
            }
            None => self.for_file(Path::new(file.name()), named),
        }
    }

    /// The game of a tournament that names none: Jeson Mor, or without it the first one added.
    pub(crate) fn for_tournament(&self) -> Result<Arc<dyn AnyGame>, InputError> {
        self.game(jeson_mor::JesonMor::NAME).or_else(|_| self.for_file(Path::new(""), None))
    }

    /// The games, in the order added.
    pub(crate) fn games(&self) -> &[Arc<dyn AnyGame>] {
        &self.games
    }
}

/// `game` with the player `kind`, if that is one of its own.
fn offering(game: Arc<dyn AnyGame>, kind: &AnyPlayerKind) -> Arc<dyn AnyGame> {
    game.with_player(kind.clone()).unwrap_or(game)
}

impl FindsGames for Registry {
    fn reader_of(&self, file: &GameFile) -> Result<Arc<dyn RecordGame>, InputError> {
        Ok(self.for_game_file(file, None)?)
    }
}
