//! Finding the frames among all that a program printed.

use std::iter;

use rustc_hash::FxHashMap;

use super::Picture;
use super::picture::{QUOTA_LABEL, UNLIMITED};
use crate::game::{Cell, Grid, Ground};

/// What the course's program prints when a game is over.
const END_OF_GAME: &str = "Game exits.";

pub(super) struct PrintedFrame {
    /// Its place among all frames of the file, from 1.
    pub(super) number: usize,
    pub(super) line: usize,
    pub(super) picture: Picture,
}

/// The frames of a file, game by game. There is always a game, if only one without frames.
pub(crate) struct PrintedFrames {
    pub(super) games: Vec<Vec<PrintedFrame>>,
    /// How many games each of those stands for. The course's program prints the frames of several
    /// games mixed, and does not say which is whose.
    pub(super) mixed: usize,
}

impl PrintedFrames {
    /// `rows` and `grid` show the start, and so what a board looks like.
    pub(crate) fn read(text: &str, rows: &[String], grid: &Grid) -> Self {
        let map = MapLook { rows, grid };
        let lines =
            (1..).zip(text.lines()).map(|(number, text)| Line { number, text: text.trim_end() });
        if text.lines().any(|line| Heading::of(line).is_some()) {
            return Self { games: under_headings(lines, &map), mixed: 1 };
        }
        let mixed = text.lines().filter(|line| line.trim() == END_OF_GAME).count().max(1);
        let mut frames = by_walls(lines, &map);
        if mixed > 1 {
            // A quota is printed apart from its board, so it may be another game's.
            for frame in &mut frames {
                frame.picture.quota = None;
            }
        }
        Self { games: vec![frames], mixed }
    }

    /// Whether any two frames show different boards.
    pub(super) fn show_a_change(&self) -> bool {
        let mut boards = self.games.iter().flatten().map(|frame| &frame.picture.rows);
        boards.next().is_some_and(|first| boards.any(|board| board != first))
    }

    pub(super) fn count(&self) -> usize {
        self.games.iter().map(Vec::len).sum()
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    /// From 1.
    number: usize,
    /// Without trailing spaces.
    text: &'a str,
}

/// The start of the game, which shows what its boards look like.
struct MapLook<'a> {
    rows: &'a [String],
    grid: &'a Grid,
}

impl MapLook<'_> {
    /// Whether `text`, the first line under a heading, is a status line and not yet the board.
    fn is_status(&self, text: &str) -> bool {
        !self.grid.status.is_empty() || self.rows.first().is_some_and(|row| row.len() != text.len())
    }

    /// A line belongs to a board if it is as long as a row of the map, and has at least half of that
    /// row's walls. So a damaged row still counts, and a message does not.
    fn is_row(&self, text: &str) -> bool {
        let length = text.chars().count();
        let mut rows = self.rows.iter().zip(&self.grid.rows);
        length > 0 && rows.any(|(row, cells)| row.len() == length && resembles(text, row, cells))
    }

    /// Adds `text` to a `board` that is being read, and says whether the board is then complete.
    /// The map's empty rows cannot be told from blank lines, so they are taken as read.
    fn add_row(&self, board: &mut Vec<String>, text: &str) -> bool {
        let empty_rows = self.rows[board.len()..].iter().take_while(|row| row.is_empty());
        board.extend(empty_rows.cloned());
        board.push(text.into());
        let is_complete = self.rows[board.len()..].iter().all(String::is_empty);
        if is_complete {
            board.resize(self.rows.len(), String::new());
        }
        is_complete
    }
}

/// Whether `text` is `row`, or has at least half of the walls among its `cells`.
fn resembles(text: &str, row: &str, cells: &[Cell]) -> bool {
    let is_wall = |cell: &Cell| cell.ground == Ground::Wall;
    let mut kept = 0;
    let mut lost = 0;
    for (cell, (own, shown)) in cells.iter().zip(row.chars().zip(text.chars())) {
        if is_wall(cell) {
            kept += usize::from(own == shown);
            lost += usize::from(own != shown);
        }
    }
    text == row || (kept >= lost && cells.iter().any(is_wall))
}

/// The line `-- game G, frame F --` of our own piped frames.
struct Heading {
    game: u64,
    frame: u64,
}

impl Heading {
    fn of(line: &str) -> Option<Self> {
        let numbers = line.trim_end().strip_prefix("-- game ")?.strip_suffix(" --")?;
        let (game, frame) = numbers.split_once(", frame ")?;
        Some(Self { game: game.parse().ok()?, frame: frame.parse().ok()? })
    }
}

/// The quota that a line states. The course's program prints `Unlimited` without a label.
fn quota_in(line: &str) -> Option<String> {
    if line == UNLIMITED {
        return Some(UNLIMITED.into());
    }
    let stated = line.trim_start().strip_prefix(QUOTA_LABEL)?;
    Some(stated.split_whitespace().next().unwrap_or_default().into())
}

/// The frames of each game, by the headings above them. Games that ran at once have theirs mixed.
fn under_headings<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    map: &MapLook,
) -> Vec<Vec<PrintedFrame>> {
    let mut games: Vec<Vec<PrintedFrame>> = Vec::new();
    let mut places = FxHashMap::default();
    let mut lines = lines.peekable();
    let mut number = 0;
    let is_body = |line: &Line| Heading::of(line.text).is_none();
    while let Some(line) = lines.next() {
        let Some(Heading { game, frame }) = Heading::of(line.text) else { continue };
        if frame == 0 || !places.contains_key(&game) {
            places.insert(game, games.len());
            games.push(Vec::new());
        }
        let status = lines.next_if(|next| is_body(next) && map.is_status(next.text));
        let board = iter::from_fn(|| lines.next_if(is_body)).take(map.rows.len());
        let picture = Picture {
            rows: board.map(|row| row.text.into()).collect(),
            quota: status.and_then(|status| quota_in(status.text)),
        };
        number += 1;
        games[places[&game]].push(PrintedFrame { number, line: line.number, picture });
    }
    games
}

/// The frames of a program that prints no headings.
fn by_walls<'a>(lines: impl Iterator<Item = Line<'a>>, map: &MapLook) -> Vec<PrintedFrame> {
    let mut frames: Vec<PrintedFrame> = Vec::new();
    // A line that states a quota is the first of the frame that follows.
    let mut quota_line = None;
    let mut is_open = false;
    for line in lines {
        if quota_in(line.text).is_some() {
            quota_line = Some(line);
            is_open = false;
        } else if map.is_row(line.text) {
            if !is_open {
                let first = quota_line.take().unwrap_or(line);
                frames.push(PrintedFrame {
                    number: frames.len() + 1,
                    line: first.number,
                    picture: Picture { rows: Vec::new(), quota: quota_in(first.text) },
                });
            }
            let frame = frames.last_mut().expect("a frame is open");
            is_open = !map.add_row(&mut frame.picture.rows, line.text);
        }
    }
    frames
}
