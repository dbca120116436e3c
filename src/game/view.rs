//! A game as a picture: the one grid of cells from which every view draws.

use super::{Button, Controls, Gesture, LegendEntry, Narration, Rules, Seat};

/// How a game looks, and how a person plays it. With [`grid`](Self::grid) and
/// [`path`](Self::path) alone it can be played with the mouse.
pub trait View: Rules {
    /// How moves are made on the full screen.
    const CONTROLS: Controls = Controls::Pointing;
    /// The names of the players among which a person may switch during a game, weakest first.
    const DIFFICULTIES: &'static [&'static str] = &[];

    /// The rules in a few sentences, for somebody who has never seen the game.
    const RULES: &'static [&'static str] = &[];

    /// The board as it stands.
    fn grid(&self) -> Grid;

    /// The [`status`](Grid::status) of the grid. Override it where a whole grid can be large.
    fn status_phrases(&self) -> Vec<String> {
        self.grid().status
    }

    /// The cells in which something is under way: a move changes only those that are listed before it
    /// or after it, and those of its [`path`](Self::path). `None` means that it may change any.
    fn active_cells(&self) -> Option<Vec<Point>> {
        None
    }

    /// Makes `grid` this state's, given that none of its cells differ but the `stale` ones. With
    /// [`active_cells`](Self::active_cells), it lets a long game on a large board be drawn quickly.
    fn redraw(&self, grid: &mut Grid, _stale: &[Point]) {
        *grid = self.grid();
    }

    /// The cells that a legal move touches: where it starts, if anywhere, then where it lands.
    fn path(&self, _legal: Self::Move) -> Vec<Point> {
        Vec::new()
    }

    /// The ways to make a legal move by pointing.
    fn gestures(&self, legal: Self::Move) -> Vec<Gesture> {
        vec![Gesture::new(self.path(legal))]
    }

    /// The action that a button stands for.
    fn action_for(_button: Button) -> Option<Self::Action> {
        None
    }

    /// The characters with which a move can begin, legal or not, unless a button makes it. On the
    /// full screen they begin a typed move, whatever else their keys do. In a game that is played
    /// by pointing, those of the legal moves count anyway.
    fn move_initials(&self) -> String {
        String::new()
    }

    /// What can be seen on the board of this game.
    fn legend(&self) -> Vec<LegendEntry> {
        Vec::new()
    }

    /// Tells a legal move that `seat`, who is called `who`, is about to make. Without it the views
    /// show the move's notation.
    fn narrate(&self, _who: &str, _seat: Seat, _legal: Self::Move) -> Option<Narration> {
        None
    }

    /// Tells an action that the rules refuse here. Without it the views show the rejection's message.
    fn narrate_refusal(
        &self,
        _who: &str,
        _seat: Seat,
        _action: Self::Action,
        _why: &Self::Rejection,
    ) -> Option<Narration> {
        None
    }

    /// The [reason](super::Ending::reason) of an ending in words, such as `Black's knight left the
    /// centre`. Without a winner, the names are `White` and `Black`.
    fn reason_in_words(_reason: &str, _winner: &str, _loser: &str) -> Option<String> {
        None
    }

    /// The position as other programs read it, where the game has such a notation.
    fn position_text(&self) -> Option<String> {
        None
    }

    /// The number of the move to come, where the game does not count single plies.
    fn move_number(&self) -> Option<u32> {
        None
    }
}

/// A place on a [`Grid`], counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

/// Rows of cells, with labels along the edges and a few words of status.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// The cells, top row first. All rows are as long.
    pub rows: Vec<Vec<Cell>>,
    /// A label for each row, or none.
    pub row_labels: Vec<String>,
    /// A label for each column, or none.
    pub column_labels: Vec<String>,
    /// Short phrases to show with the board, such as `Lives: 2`. One may name a cell's sign in
    /// brackets, as `Centre (*): c3` does, which a picture leaves out.
    pub status: Vec<String>,
    /// The cells that lead to others, as portals do: where from, and where to.
    pub links: Vec<[Point; 2]>,
}

impl Grid {
    /// A grid whose cells come from `cell`.
    pub fn new(height: usize, width: usize, mut cell: impl FnMut(Point) -> Cell) -> Self {
        let row = |row| (0..width).map(|column| cell(Point { row, column })).collect();
        Self { rows: (0..height).map(row).collect(), ..Self::default() }
    }

    /// Labels the rows, top first, and the columns.
    #[must_use]
    pub fn labelled(
        self,
        rows: impl IntoIterator<Item = impl ToString>,
        columns: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        Self {
            row_labels: rows.into_iter().map(|label| label.to_string()).collect(),
            column_labels: columns.into_iter().map(|label| label.to_string()).collect(),
            ..self
        }
    }

    /// Adds a phrase of status.
    #[must_use]
    pub fn with_status(mut self, phrase: impl Into<String>) -> Self {
        self.status.push(phrase.into());
        self
    }

    /// The status for a view that draws shapes in place of signs.
    pub(crate) fn status_without_signs(&self) -> Vec<String> {
        let without_sign = |phrase: &String| match phrase.split_once(" (") {
            Some((name, rest)) if matches!(rest.as_bytes(), [sign, b')', ..] if sign.is_ascii_punctuation()) => {
                [name, &rest[2..]].concat()
            }
            _ => phrase.clone(),
        };
        self.status.iter().map(without_sign).collect()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    /// The cell at `point`, to change.
    pub fn cell_mut(&mut self, point: Point) -> Option<&mut Cell> {
        self.rows.get_mut(point.row)?.get_mut(point.column)
    }
}

/// One square: its ground, and what stands on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// What the square itself is.
    pub ground: Ground,
    /// The character for the square when nothing stands on it, in plain text.
    pub letter: char,
    /// The pieces on it, bottom first.
    pub pieces: Vec<Piece>,
    /// Something to point out about it.
    pub mark: Option<Mark>,
}

impl Cell {
    /// An empty square.
    #[inline]
    pub fn new(ground: Ground, letter: char) -> Self {
        Self { ground, letter, pieces: Vec::new(), mark: None }
    }

    /// Puts pieces on it. An `Option` serves for one piece or none.
    #[must_use]
    pub fn holding(mut self, pieces: impl IntoIterator<Item = Piece>) -> Self {
        self.pieces.extend(pieces);
        self
    }

    /// Sets the mark.
    #[must_use]
    pub fn marked(self, mark: Option<Mark>) -> Self {
        Self { mark, ..self }
    }

    /// The one character that shows it in plain text: its top piece's, or else its own.
    pub fn top_letter(&self) -> char {
        self.pieces.last().map_or(self.letter, |piece| piece.letter)
    }
}

/// What a square is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// Outside the board.
    Void,
    /// A wall.
    Wall,
    /// The floor of a maze.
    Floor,
    /// A place to reach: a box's destination, or a board's centre.
    Goal,
    /// A light square of a chequered board.
    Light,
    /// A dark square of a chequered board.
    Dark,
    /// A square under a rule of its own.
    Zone,
    /// A portal that leads away.
    Departure,
    /// A portal at which one comes out.
    Arrival,
}

/// A thing on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Its character in plain text.
    pub letter: char,
    /// What it looks like where there is more than text.
    pub shape: Shape,
    /// Whose it is.
    pub tint: Tint,
}

impl Piece {
    /// A piece.
    pub const fn new(letter: char, shape: Shape, tint: Tint) -> Self {
        Self { letter, shape, tint }
    }
}

/// What a piece looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A round token that bears its letter.
    Token,
    /// A crate that bears its letter.
    Crate,
    /// A figure drawn by a character one column wide, such as `♞`.
    Figure(char),
    /// A stone lying flat.
    Flat,
    /// A stone on its edge.
    Standing,
    /// A small dot.
    Dot,
    /// A large dot.
    Pellet,
    /// A disc with a mouth.
    Eater,
    /// A ghost.
    Ghost,
}

/// The colour of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tint {
    /// White's.
    White,
    /// Black's.
    Black,
    /// Nobody's.
    Neutral,
    /// The hero's.
    Gold,
    /// Harmless for now.
    Faded,
    /// One of many owners; each number has its own hue, as far as hues go.
    Owner(u8),
}

/// Something to point out about a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// Its piece is in check.
    Check,
    /// Its piece does not move for now.
    Paused,
    /// Its piece will never move again.
    Terminated,
    /// It is part of what has won the game.
    Winning,
    /// It stood in the way of the last action.
    Blocker,
}
