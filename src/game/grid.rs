//! A game as a picture: the one grid of cells from which every view draws.

/// A place on a [`Grid`], counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Point {
    /// As a map file names it, such as `2,5`: the row and the column, from 1.
    pub(crate) fn place(self) -> String {
        format!("{},{}", self.row + 1, self.column + 1)
    }

    /// Reads a [`place`](Self::place).
    pub(crate) fn from_place(text: &str) -> Option<Self> {
        let from_one = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        let (row, column) = text.split_once(',')?;
        Some(Self { row: from_one(row)?, column: from_one(column)? })
    }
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
    /// Short phrases to show with the board, such as `Lives: 2`. A phrase may give a cell's
    /// sign in brackets, as in `Centre (*): c3`. A view that draws shapes leaves the sign out.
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
        self.status.iter().map(|phrase| without_sign(phrase)).collect()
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

/// Makes `Centre: c3` of `Centre (*): c3`.
fn without_sign(phrase: &str) -> String {
    if let Some((name, bracketed)) = phrase.split_once(" (")
        && let Some(after_sign) = bracketed.strip_prefix(|sign: char| sign.is_ascii_punctuation())
        && let Some(rest) = after_sign.strip_prefix(')')
    {
        return [name, rest].concat();
    }
    phrase.to_owned()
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
    /// One of many owners. Each number has its own hue, until the hues run out and repeat.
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
