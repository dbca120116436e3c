//! How a game looks to people, and how they play it.

use super::{Button, Controls, Gesture, Grid, LegendEntry, Narration, Point, Rules, Seat};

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

    /// The cells that a move may change, such as those of the pieces. A move must change no cell but
    /// those listed before it, those listed after it, and those of its [`path`](Self::path). `None`
    /// means that a move may change any cell.
    fn active_cells(&self) -> Option<Vec<Point>> {
        None
    }

    /// Brings `grid` up to date with this state. Only its `stale` cells can be out of date, so an
    /// override need not draw the others. Together with [`active_cells`](Self::active_cells), that lets
    /// a long game on a large board be drawn quickly.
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

    /// The characters with which a typed move can begin, whether or not it is legal now. On the full
    /// screen such a key begins a typed move, even if it is also a shortcut.
    ///
    /// Leave out the moves that a button makes. In a game that is played by pointing, the first
    /// characters of the legal moves count without being listed.
    fn move_initials(&self) -> String {
        String::new()
    }

    /// An example of each kind of cell on the board, with its meaning.
    fn legend(&self) -> Vec<LegendEntry> {
        Vec::new()
    }

    /// Describes a legal move that `seat` is about to make. `who` is the player's name in the
    /// sentence. If it gives `None`, the views show the move's notation.
    fn narrate(&self, _who: &str, _seat: Seat, _legal: Self::Move) -> Option<Narration> {
        None
    }

    /// Describes an action that the rules refuse in this state. If it gives `None`, the views show
    /// the rejection's message.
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
    /// centre`. If nobody has won, `winner` is `White` and `loser` is `Black`.
    fn reason_in_words(_reason: &str, _winner: &str, _loser: &str) -> Option<String> {
        None
    }

    /// The position as text that [`parse`](super::Notation::parse) reads as a start. The web player
    /// offers to copy it.
    fn position_text(&self) -> Option<String> {
        None
    }

    /// The number of the next move, in a game that does not number each ply. Chess, for one, gives
    /// White's move and Black's reply the same number.
    fn move_number(&self) -> Option<u32> {
        None
    }
}
