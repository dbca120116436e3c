//! The games on offer, by name.

use std::path::Path;
use std::sync::Arc;

use super::chess::Chess;
use super::jeson_mor::JesonMor;
use super::outside::OutsideGame;
use super::pacman::PacMan;
use super::sokoban::Sokoban;
use super::ysyl::Ysyl;
use crate::erased;
use crate::erased::AnyGame;
use crate::game::player::PlayerKind;
use crate::game::{Game, is_outside_game};
use crate::matches::AnyPlayerKind;
use crate::record::{FindsGames, GameFile, Header, RecordGame};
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
    /// The players that were added, kept in case their game is added later.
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
            .with_game::<Sokoban>()
            .with_game::<JesonMor>()
            .with_game::<Chess>()
            .with_game::<PacMan>()
            .with_game::<Ysyl>()
    }

    /// Adds a game. The first one added also takes the files whose extension no game claims.
    #[must_use]
    pub fn with_game<G: Game>(mut self) -> Self {
        self.games.retain(|game| game.name() != G::NAME);
        let mut game = erased::of::<G>();
        for kind in &self.added_kinds {
            game = offering(game, kind);
        }
        self.games.push(game);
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

    /// The game that `word` stands for on a command line: a name, or `rules:COMMAND` or
    /// `match:COMMAND` for a game that is another program. A `rules:` command is run at once, so
    /// `word` must come from the user, and never from a record.
    ///
    /// # Errors
    /// If there is no such game, or its [referee fails](InputError::is_referee_fault).
    pub fn open(&self, word: &str) -> Result<Arc<dyn AnyGame>, InputError> {
        self.open_in(word, None)
    }

    /// As [`open`](Self::open). The files of a command are looked for in `folder` first.
    pub(crate) fn open_in(
        &self,
        word: &str,
        folder: Option<&Path>,
    ) -> Result<Arc<dyn AnyGame>, InputError> {
        if is_outside_game(word) {
            return Ok(Arc::new(OutsideGame::open(word, folder)?));
        }
        self.game(word)
    }

    /// The game of a record with this `header`, as far as counting its results needs it.
    pub(crate) fn for_results(&self, header: &Header) -> Result<Arc<dyn AnyGame>, InputError> {
        match &header.outside {
            Some(outside) => Ok(Arc::new(OutsideGame::of_record(&header.game, outside)?)),
            None => self.game(&header.game),
        }
    }

    /// The game that claims the extension of `file`, if one does.
    pub(crate) fn claiming(&self, file: &Path) -> Option<Arc<dyn AnyGame>> {
        let name = name_when_open(file);
        let claims = |game: &&Arc<dyn AnyGame>| {
            game.facts().extensions.iter().any(|own| has_extension(&name, own))
        };
        self.games.iter().rfind(claims).cloned()
    }

    /// If `error` says that a file was read as the wrong game, adds a hint at the right one.
    pub(crate) fn with_likely_game(&self, error: InputError) -> InputError {
        let Some(file) = error.file_if(ErrorKind::WrongGame) else { return error };
        let Some(name) = self.likely_game(file) else { return error };
        error.with_hint(format!("it looks like a file of {name}: add --game {name}"))
    }

    /// The game whose extension stands within the name of `file`, as in `games.pgn.txt`, or else
    /// the one that can read its beginning. The first game is left out, since it is the default.
    fn likely_game(&self, file: &str) -> Option<&'static str> {
        let others = self.games.get(1..)?;
        if let Some(game) = others.iter().find(|game| names_extension_of(file, game.as_ref())) {
            return Some(game.name());
        }
        let beginning = read_beginning(file)?;
        let game = others.iter().find(|game| game.parse(&beginning).is_ok())?;
        Some(game.name())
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
        if let Some(name) = named {
            return self.game(name);
        }
        let game = self.claiming(file).or_else(|| self.games.first().cloned());
        game.ok_or_else(|| InputError::new("there are no games"))
    }

    /// The game of a file that carries moves: a record's own, or the one `named`, or the one that
    /// its extension tells.
    pub(crate) fn for_game_file(
        &self,
        file: &GameFile,
        named: Option<&str>,
    ) -> Result<Arc<dyn AnyGame>, InputError> {
        if let Some(header) = file.header() {
            let game = match (&header.outside, named) {
                (None, _) => self.game(&header.game),
                (Some(_), Some(word)) if is_outside_game(word) => return self.open(word),
                (Some(outside), _) => Err(OutsideGame::missing_referee(outside)),
            };
            return game.map_err(|error| error.in_file(file.name()));
        }
        if named.is_none() && has_extension(file.name(), "jsonl") {
            let error = InputError::new("the file does not begin with the header of a record");
            let hint = "a record has one JSON object on each line, and nothing before the first";
            return Err(error.in_file(file.name()).on_line(1).with_hint(hint));
        }
        self.for_file(Path::new(file.name()), named)
    }

    /// The game of a tournament that names none: Jeson Mor, or without it the first one added.
    pub(crate) fn for_tournament(&self) -> Result<Arc<dyn AnyGame>, InputError> {
        self.game(JesonMor::NAME).or_else(|_| self.for_file(Path::new(""), None))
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

/// Whether any part of the file's name after a dot is an extension of `game`.
fn names_extension_of(file: &str, game: &dyn AnyGame) -> bool {
    let is_extension = |part| game.facts().extensions.iter().any(|own| same_name(own, part));
    unpacked_file_name(file).split('.').skip(1).any(is_extension)
}

fn read_beginning(file: &str) -> Option<Source> {
    // A pipe cannot be read a second time.
    if !Path::new(file).is_file() {
        return None;
    }
    let mut lines = Lines::open(file).ok()?;
    let mut text = String::new();
    for _ in 0..LINES_THAT_TELL_A_GAME {
        let Ok(Some(line)) = lines.next_line() else { break };
        text += &line;
        text.push('\n');
    }
    Some(Source::new("", text))
}

impl FindsGames for Registry {
    fn reader_of(&self, file: &GameFile) -> Result<Arc<dyn RecordGame>, InputError> {
        Ok(self.for_game_file(file, None)?)
    }
}
