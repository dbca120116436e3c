//! Finding the frames among all that a program printed.

use rustc_hash::FxHashMap;

use super::Picture;
use super::picture::{QUOTA_LABEL, UNLIMITED};
use crate::game::{Grid, Ground};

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
        let lines = (1..).zip(text.lines().map(str::trim_end));
        if text.lines().any(|line| Heading::of(line).is_some()) {
            return Self { games: under_headings(lines, rows, !grid.status.is_empty()), mixed: 1 };
        }
        let mixed = text.lines().filter(|line| line.trim() == END_OF_GAME).count().max(1);
        let mut frames = by_walls(lines, rows, grid);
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
    let stated = line.trim_start().strip_prefix(QUOTA_LABEL);
    let word = stated.or((line == UNLIMITED).then_some(line))?.split_whitespace().next();
    Some(word.unwrap_or_default().into())
}

/// Games that ran at once have their frames mixed.
fn under_headings<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    rows: &[String],
    has_status: bool,
) -> Vec<Vec<PrintedFrame>> {
    let (mut games, mut places) = (Vec::<Vec<PrintedFrame>>::new(), FxHashMap::default());
    let (mut lines, mut number) = (lines.peekable(), 0);
    while let Some((line, text)) = lines.next() {
        let Some(Heading { game, frame }) = Heading::of(text) else { continue };
        if frame == 0 || !places.contains_key(&game) {
            places.insert(game, games.len());
            games.push(Vec::new());
        }
        let is_status =
            |text: &str| has_status || rows.first().is_some_and(|row| row.len() != text.len());
        let status = lines.next_if(|(_, text)| Heading::of(text).is_none() && is_status(text));
        let board = std::iter::from_fn(|| lines.next_if(|(_, text)| Heading::of(text).is_none()));
        let picture = Picture {
            rows: board.take(rows.len()).map(|(_, text)| text.into()).collect(),
            quota: status.and_then(|(_, text)| quota_in(text)),
        };
        number += 1;
        games[places[&game]].push(PrintedFrame { number, line, picture });
    }
    games
}

/// A line belongs to a board if it is as long as a row of the map, and has at least half of that
/// row's walls. So a damaged row still counts, and a message does not.
fn by_walls<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    rows: &[String],
    grid: &Grid,
) -> Vec<PrintedFrame> {
    let resembles = |text: &str, row: &str, cells: &[crate::game::Cell]| {
        let is_wall = |column: usize| cells.get(column).is_some_and(|it| it.ground == Ground::Wall);
        let letters = row.chars().zip(text.chars()).enumerate();
        let walls = letters.filter(|&(column, _)| is_wall(column));
        let kept: isize = walls.map(|(_, (own, shown))| if own == shown { 1 } else { -1 }).sum();
        text == row || kept >= 0 && (0..cells.len()).any(is_wall)
    };
    let is_row = |text: &str| {
        let length = text.chars().count();
        let mut as_long = rows.iter().zip(&grid.rows).filter(|(row, _)| row.len() == length);
        length > 0 && as_long.any(|(row, cells)| resembles(text, row, cells))
    };
    let (mut frames, mut quota, mut is_open) = (Vec::<PrintedFrame>::new(), None, false);
    for (line, text) in lines {
        if let Some(stated) = quota_in(text) {
            (quota, is_open) = (Some((line, stated)), false);
        } else if is_row(text) {
            if !is_open {
                let (first_line, quota) = quota.take().unzip();
                frames.push(PrintedFrame {
                    number: frames.len() + 1,
                    line: first_line.unwrap_or(line),
                    picture: Picture { rows: Vec::new(), quota },
                });
            }
            let board = &mut frames.last_mut().expect("a frame is open").picture.rows;
            // The map's empty rows cannot be told from blank lines, so they are taken as read.
            board.extend(rows[board.len()..].iter().take_while(|row| row.is_empty()).cloned());
            board.push(text.into());
            is_open = rows[board.len()..].iter().any(|row| !row.is_empty());
            if !is_open {
                board.resize(rows.len(), String::new());
            }
        }
    }
    frames
}
