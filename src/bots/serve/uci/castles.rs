//! The castles of plain chess, which a runner of Chess960 writes as king takes rook.

use crate::game::{AnyState, Seat};

struct Castle {
    ours: &'static str,
    chess960: &'static str,
}

const CASTLES: [Castle; 4] = [
    Castle { ours: "e1g1", chess960: "e1h1" },
    Castle { ours: "e1c1", chess960: "e1a1" },
    Castle { ours: "e8g8", chess960: "e8h8" },
    Castle { ours: "e8c8", chess960: "e8a8" },
];
/// The column of the e-file.
const KINGS_COLUMN: usize = 4;

/// Our spelling of the move `text`, if that is a castle of plain chess in `state`.
pub(super) fn from_chess960(text: &str, state: &dyn AnyState) -> Option<&'static str> {
    let castle = CASTLES.iter().find(|castle| castle.chess960 == text)?;
    castle.is_legal_in(state).then_some(castle.ours)
}

/// Chess960's spelling of our move `text`, if that is a castle of plain chess in `state`.
pub(super) fn to_chess960(text: &str, state: &dyn AnyState) -> Option<&'static str> {
    let castle = CASTLES.iter().find(|castle| castle.ours == text)?;
    castle.is_legal_in(state).then_some(castle.chess960)
}

impl Castle {
    /// A rook's or a queen's move can be spelt alike, so the king must be on its first square.
    fn is_legal_in(&self, state: &dyn AnyState) -> bool {
        let (row, king) = if state.to_move() == Seat::WHITE { (7, 'K') } else { (0, 'k') };
        let kings_column = state.board().get(row).and_then(|row| row.find(king));
        kings_column == Some(KINGS_COLUMN) && state.rules().listed_text(self.ours).is_some()
    }
}
