//! Frames for a terminal: the games side by side, each redrawn in its place.

mod lanes;
mod layout;
mod paint;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::cursor::{MoveDown, MoveToColumn, MoveUp};
use crossterm::queue;
use crossterm::terminal::{self, Clear, ClearType};

use self::layout::{Content, GAP, Size, TileLayout, tiles_across};
use super::Stream;
use crate::game::Grid;
use crate::replay::{AnyFrame, AnyRenderer};

const FALLBACK_WINDOW: Size = Size { width: 80, height: 24 };

/// An area of tiles above the cursor. Games that do not fit share a tile, one after another.
pub(crate) struct Tiles(Mutex<TileArea>);

struct TileArea {
    stream: Stream,
    games: u64,
    content: Content,
    coloured: bool,
    window: Size,
    tile: TileLayout,
    across: usize,
    slots: Vec<TileSlot>,
}

#[derive(Clone, Default)]
struct TileSlot {
    /// The game that is using it, until that ends.
    running: Option<u64>,
    lines: Vec<String>,
}

impl Tiles {
    pub(crate) fn new(stream: Stream, start: &Grid, files: usize, games: u64) -> Self {
        Self(Mutex::new(TileArea {
            stream,
            games,
            content: Content::of(start, files),
            coloured: stream.wants_colour(),
            window: Size::default(),
            tile: TileLayout::default(),
            across: 1,
            slots: Vec::new(),
        }))
    }

    /// Whether each game has a tile of its own, with its whole board.
    pub(crate) fn shows_every_game(&self) -> bool {
        let area = self.area();
        area.slots.len() as u64 == area.games && area.tile.is_whole
    }

    /// Lets `print` write whole lines to the same terminal, above the tiles.
    pub(crate) fn print_above(&self, print: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let area = self.area();
        let mut bytes = Vec::new();
        area.erase(&mut bytes)?;
        area.stream.send(&bytes)?;
        print()?;
        bytes = b"\n".repeat(area.height());
        for place in 0..area.slots.len() {
            area.repaint(place, &mut bytes)?;
        }
        area.stream.send(&bytes)
    }

    fn area(&self) -> MutexGuard<'_, TileArea> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AnyRenderer for Tiles {
    fn draw(&self, frame: &AnyFrame) -> io::Result<()> {
        let mut area = self.area();
        let mut bytes = Vec::new();
        area.fit(window(), &mut bytes)?;
        let place = (frame.index % area.slots.len() as u64) as usize;
        if area.slots[place].running.is_none_or(|running| running == frame.index) {
            let lines = paint::tile(frame, &area.tile, area.coloured);
            let running = frame.ending.is_none().then_some(frame.index);
            let has_changed = lines != area.slots[place].lines;
            area.slots[place] = TileSlot { running, lines };
            if has_changed {
                area.repaint(place, &mut bytes)?;
            }
        }
        area.stream.send(&bytes)
    }
}

fn window() -> Size {
    match terminal::size() {
        Ok((width @ 1.., height @ 1..)) => Size { width: width.into(), height: height.into() },
        _ => FALLBACK_WINDOW,
    }
}

impl TileArea {
    fn height(&self) -> usize {
        self.slots.len().div_ceil(self.across) * self.tile.row_height()
    }

    /// Lays the tiles out anew if the window is not the one they were laid out for.
    fn fit(&mut self, window: Size, bytes: &mut Vec<u8>) -> io::Result<()> {
        if window == self.window {
            return Ok(());
        }
        self.erase(bytes)?;
        // The last row holds the cursor, and writing in the last column may wrap.
        let room = Size { width: window.width - 1, height: window.height - 1 };
        self.window = window;
        self.tile = self.content.layout(room, self.games);
        self.across = tiles_across(room.width, self.tile.size.width);
        let down = (room.height / self.tile.row_height()).max(1);
        let fitting = self.across * down;
        self.slots = vec![TileSlot::default(); (fitting as u64).min(self.games) as usize];
        bytes.extend(b"\n".repeat(self.height()));
        Ok(())
    }

    fn erase(&self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let height = self.height() as u16;
        if height == 0 {
            return Ok(());
        }
        queue!(bytes, MoveUp(height), MoveToColumn(0), Clear(ClearType::FromCursorDown))
    }

    /// Draws one tile, and leaves the cursor below the area again.
    fn repaint(&self, place: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        let rise = self.height() - place / self.across * self.tile.row_height();
        let column = place % self.across * (self.tile.size.width + GAP);
        let lines = &self.slots[place].lines;
        queue!(bytes, MoveUp(rise as u16))?;
        for line in lines {
            queue!(bytes, MoveToColumn(column as u16))?;
            bytes.extend(line.bytes());
            queue!(bytes, MoveDown(1))?;
        }
        queue!(bytes, MoveDown((rise - lines.len()) as u16), MoveToColumn(0))
    }
}
