//! File formats of a game's own that carry moves, such as PGN and Sokoban solutions.

use super::player::Note;
use super::{Ending, Outcome, Rules};
use crate::support::settings::Settings;
use crate::support::text::{InputError, Lines, Source};

/// The parts of a file, each holding one game or one level. An error is the last item.
pub type Excerpts = Box<dyn Iterator<Item = Result<Source, InputError>> + Send>;

/// Reads a format in two stages, so that a file is cut up by one thread and played by many.
pub trait Archive<G: Rules>: Sync {
    /// Cuts a file into its games or levels, without playing them.
    fn split(&self, lines: Lines) -> Excerpts;

    /// Plays what one excerpt holds. `number` is its place in the file, from 1.
    fn read(&self, excerpt: &Source, number: usize) -> Vec<Transcript<G>>;

    /// Like [`read`](Self::read), for a caller that only checks the games and plays no further move.
    /// The final states may therefore lack what only further moves need, such as an undo stack.
    fn read_to_check(&self, excerpt: &Source, number: usize) -> Vec<Transcript<G>> {
        self.read(excerpt, number)
    }
}

/// One game from an [`Archive`], played as far as it is legal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transcript<G: Rules> {
    /// What the file calls it.
    pub title: Option<String>,
    /// The players' names, White's first, if the file has any. An unknown one is `?`.
    pub players: Vec<String>,
    /// What the file says of the game beside its moves.
    pub annotations: Annotations,
    /// Which level of a collection it is, from 1.
    pub level: Option<usize>,
    /// The state before the first move, unless that could not be read.
    pub start: Option<G>,
    /// The moves before the first illegal one. In a game with turns the sides alternate, and in
    /// any other the first seat makes them all.
    pub moves: Vec<G::Move>,
    /// The state after them.
    pub end: Option<G>,
    /// How it ended: by the rules, or else as the file states.
    pub ending: Ending,
    /// The first thing that is wrong with it.
    pub fault: Option<InputError>,
}

/// What an [`Archive`] says of a game for its readers. A check of the game needs none of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Annotations {
    /// The tournament or the match.
    pub event: Option<String>,
    /// When it was played, as far as that is known.
    pub date: Option<String>,
    /// One for each move, or none at all.
    pub notes: Vec<Note>,
}

impl<G: Rules> Transcript<G> {
    /// A game that was played from `start` through `moves` to `end`.
    pub fn played(start: G, moves: Vec<G::Move>, end: G) -> Self {
        let ending = end.ending().unwrap_or(Ending::UNFINISHED);
        Self {
            title: None,
            players: Vec::new(),
            annotations: Annotations::default(),
            level: None,
            start: Some(start),
            moves,
            end: Some(end),
            ending,
            fault: None,
        }
    }

    /// A game whose start could not be read.
    pub fn unreadable(fault: InputError) -> Self {
        Self {
            title: None,
            players: Vec::new(),
            annotations: Annotations::default(),
            level: None,
            start: None,
            moves: Vec::new(),
            end: None,
            ending: Ending::UNFINISHED,
            fault: Some(fault),
        }
    }
}

/// Writes a tournament's games in a format of the game's own.
pub trait Export<G: Rules>: Sync {
    /// The name of the file in the result folder.
    fn file_name(&self) -> &'static str;

    /// Appends one game.
    fn write(&self, game: &Scoresheet<G>, text: &mut String);
}

/// A finished tournament game, for an [`Export`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scoresheet<'a, G: Rules> {
    /// Its place in the plan, from 0.
    pub index: u64,
    /// The name of the player in seat 0.
    pub white: &'a str,
    /// The name of the player in seat 1; empty in a game for one.
    pub black: &'a str,
    /// The settings of its setup.
    pub setup: &'a Settings,
    /// The state before the first move.
    pub start: &'a G,
    /// Every move.
    pub moves: &'a [G::Move],
    /// The result.
    pub outcome: Outcome,
    /// Why it ended so.
    pub reason: Option<&'a str>,
    /// What the players said of each move, or nothing if the tournament keeps no notes.
    pub notes: &'a [Note],
    /// White's clock and Black's, in seconds as PGN writes them: `40/60+0.5`.
    pub time_controls: [Option<&'a str>; 2],
}
