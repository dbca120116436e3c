//! A game as text: its starts, its moves, its board and its figures.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Rules;
use crate::support::text::{InputError, NotationError, Source};

/// How a game is read and written.
pub trait Notation: Rules {
    /// Reads one start.
    ///
    /// # Errors
    /// If the text is not a playable start.
    fn parse(source: &Source) -> Result<Self, InputError>;

    /// Reads every start of a file that may hold several: a collection or an opening book.
    /// There is at least one item, and a bad start does not hide the others.
    fn parse_all(source: &Source) -> Vec<Result<Start<Self>, InputError>> {
        vec![Self::parse(source).map(Start::new)]
    }

    /// Text that [`parse`](Self::parse) reads as this start, whatever the file is called. It is
    /// asked only of starts: a game under way is stored as its start and its moves.
    fn start_text(&self) -> String;

    /// Reads one action, already trimmed. Only what is wrong in every position of this game is
    /// an error here; the rest is for [`play`](Rules::play) to reject.
    ///
    /// # Errors
    /// If the text does not spell an action.
    fn parse_action(&self, text: &str) -> Result<Self::Action, NotationError>;

    /// Appends an action as [`parse_action`](Self::parse_action) reads it: one line of printable
    /// ASCII that is not `E` and has no `#`, `"` or `\`.
    fn write_action(action: Self::Action, text: &mut String);

    /// An action as a string of its own.
    fn action_text(action: impl Into<Self::Action>) -> String {
        let mut text = String::new();
        Self::write_action(action.into(), &mut text);
        text
    }

    /// A legal move as people like to read it in this position, where that differs from
    /// [`action_text`](Self::action_text). It must parse as the same move.
    fn move_label(&self, legal: Self::Move) -> String {
        Self::action_text(legal)
    }

    /// Reads an action file that does not begin with a player id, if the game has such a
    /// notation and the file looks like it. The actions are those of the first seat.
    fn parse_solution(&self, _source: &Source) -> Option<Result<Vec<Self::Action>, InputError>> {
        None
    }

    /// The board's rows, top first, spelt as in the game's file, with trailing spaces cut.
    fn board(&self) -> Vec<String>;

    /// The game's own figures: the `state` of JSON output.
    fn figures(&self) -> Figures {
        Figures::new()
    }
}

/// One start from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Start<G> {
    /// The game before its first move.
    pub game: G,
    /// What the file calls it.
    pub title: Option<String>,
}

impl<G> Start<G> {
    /// A start without a title.
    pub fn new(game: G) -> Self {
        Self { game, title: None }
    }

    /// Sets the title.
    #[must_use]
    pub fn titled(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }
}

/// Named values, such as scores or lives. They serialise as an object, in the order added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures(Vec<(&'static str, Value)>);

impl Figures {
    /// No figures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    #[must_use]
    pub fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.0.push((key, value.into()));
        self
    }

    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(own, _)| *own == key).map(|(_, value)| value)
    }
}

impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
