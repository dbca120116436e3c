//! Going through the moves of a line, and saying what is wrong with one.

use std::fmt::Display;

use crate::record::GameLine;
use crate::support::text::InputError;

/// A move as a line spells it.
#[derive(Clone, Copy)]
pub(super) struct WrittenMove<'a> {
    /// From 1.
    pub(super) step: usize,
    pub(super) text: &'a str,
}

impl WrittenMove<'_> {
    pub(super) fn fault(self, complaint: impl Display) -> InputError {
        InputError::new(format!("step {}: `{}` {complaint}", self.step, self.text))
    }

    pub(super) fn not_a_move(self, why: impl Display) -> InputError {
        self.fault(format!("is not a move: {why}"))
    }

    pub(super) fn illegal(self, why: impl Display) -> InputError {
        self.fault(format!("is illegal: {why}"))
    }
}

pub(super) struct PlayedMoves {
    /// Those after a fault count too.
    pub(super) count: usize,
    /// The first fault.
    pub(super) result: Result<(), InputError>,
}

/// Gives `play` each move, until it finds a fault. The error is for a line without a list of moves.
pub(super) fn play_each(
    line: &GameLine,
    mut play: impl FnMut(WrittenMove) -> Result<(), InputError>,
) -> Result<PlayedMoves, InputError> {
    let mut step = 0;
    let mut result = Ok(());
    let count = line.for_each_move(&mut |text| {
        step += 1;
        if result.is_ok()
            && let Err(fault) = play(WrittenMove { step, text })
        {
            result = Err(fault);
        }
    })?;
    Ok(PlayedMoves { count, result })
}
