//! How a game ends.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::InputError;

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// A game without turns was won.
    Won,
    /// A game without turns was lost.
    Lost,
    /// White won.
    White,
    /// Black won.
    Black,
    /// Neither side won.
    Draw,
    /// A game with three or more seats has ranked them.
    Ranked,
    /// Play stopped before the game was decided.
    Unfinished,
}

impl Outcome {
    const ALL: [Self; 7] = [
        Self::Won,
        Self::Lost,
        Self::White,
        Self::Black,
        Self::Draw,
        Self::Ranked,
        Self::Unfinished,
    ];

    /// A win for `seat`, in a game with turns.
    #[inline]
    pub const fn win_for(seat: Seat) -> Self {
        if seat.index() == 0 { Self::White } else { Self::Black }
    }

    /// 1 if it is a win for `seat`, 0 if it is a loss and ½ if it is a draw. An unfinished game
    /// has no score, and neither has a ranked one.
    pub fn score_for(self, seat: Seat) -> Option<f64> {
        match self {
            Self::Won => Some(1.0),
            Self::Lost => Some(0.0),
            Self::White | Self::Black => Some(f64::from(self == Self::win_for(seat))),
            Self::Draw => Some(0.5),
            Self::Ranked | Self::Unfinished => None,
        }
    }

    /// The word used in every output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::White => "white",
            Self::Black => "black",
            Self::Draw => "draw",
            Self::Ranked => "ranked",
            Self::Unfinished => "unfinished",
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Outcome {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        let found = Self::ALL.into_iter().find(|outcome| same_name(outcome.name(), word.trim()));
        found.ok_or_else(|| unknown_name("outcome", word, &Self::ALL.map(Self::name)))
    }
}

/// An outcome with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ending {
    outcome: Outcome,
    reason: Option<&'static str>,
}

impl Ending {
    /// Play simply stopped.
    pub const UNFINISHED: Self = Self { outcome: Outcome::Unfinished, reason: None };

    /// An ending whose `reason` is a few words in kebab case, such as `left-centre`.
    #[inline]
    pub const fn new(outcome: Outcome, reason: &'static str) -> Self {
        Self { outcome, reason: Some(reason) }
    }

    /// An ending that gives no reason of the runner's own.
    pub(crate) const fn of_outcome(outcome: Outcome) -> Self {
        Self { outcome, reason: None }
    }

    /// The ending of a game that is cut off for its length.
    pub const fn ply_limit(outcome: Outcome) -> Self {
        Self::new(outcome, "ply-limit")
    }

    /// The result.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        self.outcome
    }

    /// Why it ended so.
    #[inline]
    pub const fn reason(self) -> Option<&'static str> {
        self.reason
    }
}

impl Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.reason {
            Some(reason) => write!(out, "{} ({reason})", self.outcome),
            None => self.outcome.fmt(out),
        }
    }
}
