//! The picture of a position, which is drawn from the referee's `rows`.

use super::{OutsideState, Ply, only_referee_plays};
use crate::bots::shorten;
use crate::game::{
    AnyMove, AnyRules, AnyView, Cell, Grid, Ground, LegalMove, LegendEntry, MoveDescription,
    MoveError, Narration, OutsidePlay, Piece, Point, Seat, Shape, Tint, downcast,
};
use crate::games::outside::position::Position;
use crate::support::limits::OUTSIDE_BOARD_SIDE;
use crate::support::text::printable;

/// What a cell shows in place of a letter that a terminal could obey.
const UNPRINTABLE: char = '?';

impl OutsideState {
    /// The rows and columns that hold its kept boards and that of `position`. There is always a cell.
    pub(super) fn extent_with(&self, position: &Position) -> [usize; 2] {
        let rows = position.whole.rows();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let [kept_height, kept_width] = self.extent;
        [rows.len().max(kept_height), width.max(kept_width)]
            .map(|it| it.clamp(1, OUTSIDE_BOARD_SIDE))
    }
}

/// A dot or a space is empty, and `#` is a wall. Any other letter is a piece with a hue of its own.
fn cell(letter: Option<char>) -> Cell {
    match letter {
        None => Cell::new(Ground::Void, ' '),
        Some(empty @ ('.' | ' ')) => Cell::new(Ground::Light, empty),
        Some('#') => Cell::new(Ground::Wall, '#'),
        Some(letter) => {
            let spelt = letter.to_string();
            let letter = if printable(&spelt) == spelt { letter } else { UNPRINTABLE };
            let piece = Piece::new(letter, Shape::Token, Tint::Owner(letter as u8));
            Cell::new(Ground::Light, '.').holding([piece])
        }
    }
}

fn label(text: &str) -> String {
    if text.is_empty() { "nothing".into() } else { shorten(text) }
}

impl AnyView for OutsideState {
    fn grid(&self) -> Grid {
        let [height, width] = self.extent_with(&self.position);
        let rows = self.position.whole.rows().iter().take(height);
        let letters: Vec<Vec<char>> = rows.map(|row| row.chars().take(width).collect()).collect();
        let letter = |at: Point| letters.get(at.row)?.get(at.column).copied();
        let mut grid = Grid::new(height, width, |at| cell(letter(at)));
        grid.status = self.status_phrases();
        grid
    }

    fn redraw(&self, grid: &mut Grid, _stale: &[Point]) {
        *grid = self.grid();
    }

    fn legend(&self) -> Vec<LegendEntry> {
        Vec::new()
    }

    fn status_phrases(&self) -> Vec<String> {
        Vec::from_iter(self.referee_state().map(|state| format!("State: {}", shorten(state.get()))))
    }

    fn active_cells(&self) -> Option<Vec<Point>> {
        None
    }

    fn position_text(&self) -> Option<String> {
        None
    }

    fn move_initials(&self) -> String {
        String::new()
    }

    fn move_number(&self) -> Option<u32> {
        None
    }

    fn describe_legal_moves(&self, _seat: Seat) -> Vec<LegalMove> {
        let describe = |text: String| LegalMove { label: label(&text), gestures: Vec::new() };
        self.listed_moves().into_iter().map(describe).collect()
    }

    fn describe_move(&self, _seat: Seat, legal: AnyMove) -> MoveDescription {
        let ply: &Ply = downcast(legal.as_any());
        MoveDescription { label: label(&ply.text), path: Vec::new() }
    }

    fn describe_action(&self, _seat: Seat, _text: &str) -> Result<MoveDescription, MoveError> {
        Err(only_referee_plays())
    }

    fn narrate_move(&self, _seat: Seat, legal: AnyMove, who: &str) -> Narration {
        let ply: &Ply = downcast(legal.as_any());
        let is_shared_step = self.position.movers.len() > 1;
        let when = if is_shared_step { ", at the same time as others" } else { "" };
        Narration::new(format!("{who} plays {}{when}", label(&ply.text)))
    }

    fn narrate_action(&self, _seat: Seat, _text: &str, _who: &str) -> Option<Narration> {
        None
    }
}
