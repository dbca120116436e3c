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

    /// Text that [`parse`](Self::parse) reads back as this start, whatever the file's name is. It is
    /// called only on a start, because a game under way is stored as its start and its moves.
    fn start_text(&self) -> String;

    /// Reads one action from text that is already trimmed. An action that is only illegal in this
    /// position is not an error here, since [`play`](Rules::play) rejects it.
    ///
    /// # Errors
    /// If the text does not spell an action.
    fn parse_action(&self, text: &str) -> Result<Self::Action, NotationError>;

    /// Appends the text that [`parse_action`](Self::parse_action) reads as this action. The text must
    /// be one line of printable ASCII without `#`, `"` or `\`. It must not be `E`, which is an
    /// action file's exit.
    fn write_action(action: Self::Action, text: &mut String);

    /// An action as a string of its own.
    fn action_text(action: impl Into<Self::Action>) -> String {
        let mut text = String::new();
        Self::write_action(action.into(), &mut text);
        text
    }

    /// A legal move as people like to read it in this position, such as `Nf3`. It must parse as the
    /// same move. By default it is the [`action_text`](Self::action_text).
    fn move_label(&self, legal: Self::Move) -> String {
        Self::action_text(legal)
    }

    /// Reads a file of actions in a notation of the game's own, which has no player id at its top.
    /// The actions are those of the first seat. It gives `None` if the game has no such notation, or
    /// if the file is not in it.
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
pub struct Figures {
    named: Vec<(&'static str, Value)>,
    /// A referee's `state`, which stands in place of any others.
    of_referee: Option<Value>,
}

impl Figures {
    pub(crate) fn of_json(state: Value) -> Self {
        Self { named: Vec::new(), of_referee: Some(state) }
    }

    /// No figures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    #[must_use]
    pub fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.named.push((key, value.into()));
        self
    }

    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<&Value> {
        if let Some(state) = &self.of_referee {
            return state.get(key);
        }
        let (_, value) = self.named.iter().find(|(own, _)| *own == key)?;
        Some(value)
    }
}

impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.of_referee {
            Some(state) => state.serialize(serializer),
            None => serializer.collect_map(self.named.iter().map(|(key, value)| (key, value))),
        }
    }
}
