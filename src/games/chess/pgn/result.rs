//! The ways in which people write a result, in the `Result` tag and after the moves.

use std::fmt::{self, Display};

use crate::game::{Ending, Outcome};

/// What one side got. A spelling comes before any other that it begins with.
const SHARES: [(&str, Share); 13] = [
    ("1/2", Share::Half),
    ("0.5", Share::Half),
    ("0,5", Share::Half),
    ("½", Share::Half),
    ("1F", Share::Present),
    ("0F", Share::Absent),
    ("1", Share::One),
    ("0", Share::Zero),
    ("+", Share::Present),
    ("-", Share::Absent),
    ("–", Share::Absent),
    ("—", Share::Absent),
    ("−", Share::Absent),
];
const SEPARATORS: [char; 6] = ['-', '–', '—', '−', ':', '/'];
/// What may stand around a separator, and between the parts of a tag.
pub(super) const BLANKS: [char; 3] = [' ', '\t', '\u{a0}'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Share {
    One,
    Half,
    Zero,
    /// It came to a game that was not played.
    Present,
    Absent,
}

/// What a result means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PgnResult {
    /// The outcome at the board. `*` is [`Outcome::Unfinished`].
    Played(Outcome),
    /// A game that was not decided at the board, with the side that got the point.
    Forfeit(Outcome),
    /// Both sides lost, so it is neither a win nor a draw.
    DoubleForfeit,
}

impl PgnResult {
    /// The result that `text` begins with, and the length of its spelling.
    pub(super) fn leading(text: &str) -> Option<(Self, usize)> {
        if text.starts_with('*') {
            return Some((Self::Played(Outcome::Unfinished), 1));
        }
        let (white, after_white) = leading_share(text)?;
        let (result, rest) = match share_after_separator(after_white) {
            Some((black, rest)) => (Self::of_shares(white, black)?, rest),
            // Some write a draw as a single half.
            None if white == Share::Half => (Self::Played(Outcome::Draw), after_white),
            None => return None,
        };
        let is_part_of_a_number = rest.starts_with(|next: char| next.is_ascii_digit());
        if is_part_of_a_number { None } else { Some((result, text.len() - rest.len())) }
    }

    fn of_shares(white: Share, black: Share) -> Option<Self> {
        match (white, black) {
            (Share::One, Share::Zero) => Some(Self::Played(Outcome::White)),
            (Share::Zero, Share::One) => Some(Self::Played(Outcome::Black)),
            (Share::Half, Share::Half) => Some(Self::Played(Outcome::Draw)),
            (Share::Present, Share::Absent) => Some(Self::Forfeit(Outcome::White)),
            (Share::Absent, Share::Present) => Some(Self::Forfeit(Outcome::Black)),
            (Share::Zero, Share::Zero) | (Share::Absent, Share::Absent) => {
                Some(Self::DoubleForfeit)
            }
            _ => None,
        }
    }

    pub(super) fn is_forfeit(self) -> bool {
        !matches!(self, Self::Played(_))
    }

    /// Whether the two share out the points differently. `*` contradicts nothing.
    pub(super) fn contradicts(self, other: Self) -> bool {
        let is_stated = |result| result != Self::Played(Outcome::Unfinished);
        is_stated(self) && is_stated(other) && self.ending().outcome() != other.ending().outcome()
    }

    /// How a game with this result ended, if the board does not say.
    pub(super) fn ending(self) -> Ending {
        match self {
            Self::Played(Outcome::Unfinished) => Ending::UNFINISHED,
            Self::Played(outcome) => Ending::new(outcome, "stated-result"),
            Self::Forfeit(winner) => Ending::new(winner, "forfeit"),
            Self::DoubleForfeit => Ending::new(Outcome::Unfinished, "double-forfeit"),
        }
    }
}

fn share_after_separator(text: &str) -> Option<(Share, &str)> {
    let rest = text.trim_start_matches(BLANKS).strip_prefix(SEPARATORS)?;
    leading_share(rest.trim_start_matches(BLANKS))
}

/// The share that `text` begins with, and the text after it.
fn leading_share(text: &str) -> Option<(Share, &str)> {
    SHARES.iter().find_map(|&(spelling, share)| Some((share, text.strip_prefix(spelling)?)))
}

/// A result as a file states it.
#[derive(Clone, Copy)]
pub(super) struct StatedResult<'a> {
    pub(super) meaning: PgnResult,
    pub(super) text: &'a str,
}

impl<'a> StatedResult<'a> {
    /// The result at the start of `text`, unless that is `*`.
    pub(super) fn read(text: &'a str) -> Option<Self> {
        let (meaning, length) = PgnResult::leading(text)?;
        if meaning == PgnResult::Played(Outcome::Unfinished) {
            return None;
        }
        Some(Self { meaning, text: &text[..length] })
    }
}

impl Display for StatedResult<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.text)
    }
}
