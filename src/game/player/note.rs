//! What a player says of its own move.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::support::limits::COMMENT_CHARACTERS;
use crate::support::text::{plural, printable};

/// What a player thought of one move, as far as it says. Scores are from the mover's side.
///
/// It displays as chess programs write it in PGN: `+0.26/12`, `+M3/9` or `book`. There a mate is
/// counted in plies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Note {
    /// Whether the move belongs to the opening, which the runner played.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub book: bool,
    /// How well it stands; in chess, in hundredths of a pawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// In how many of its own moves it wins, or if that is not above 0, loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
    /// How many plies it looked ahead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// How many nodes it searched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// Its own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// How long it took, in milliseconds. The runner fills this in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
}

impl Note {
    pub(crate) fn of_opening() -> Self {
        Self { book: true, ..Self::default() }
    }

    pub(crate) fn of_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// For a search that sees the game end in `plies`, by a win or by a loss.
    pub(crate) fn with_end_in(self, plies: i32, is_win: bool) -> Self {
        Self { score: None, mate: Some(if is_win { (plies + 1) / 2 } else { -plies / 2 }), ..self }
    }

    /// As it displays, and with the figures that that form has no place for.
    pub(crate) fn in_words(&self) -> String {
        let depth = self.depth.filter(|_| self.score.or(self.mate).is_none());
        let parts = [
            Some(self.to_string()).filter(|text| !text.is_empty()),
            depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| plural(nodes, "node")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }

    /// As a record keeps it.
    pub(crate) fn clipped(mut self) -> Self {
        if let Some(comment) = &mut self.comment {
            comment.truncate(comment.chars().take(COMMENT_CHARACTERS).map(char::len_utf8).sum());
        }
        self
    }
}

impl Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let score = match (self.mate.map(i64::from), self.score) {
            (Some(moves @ 1..), _) => Some(format!("+M{}", 2 * moves - 1)),
            (Some(moves), _) => Some(format!("-M{}", -2 * moves)),
            (None, score) => score.map(|score| format!("{:+.2}", f64::from(score) / 100.0)),
        };
        let search = score.map(|score| format!("{score}/{}", self.depth.unwrap_or(0)));
        let parts = [
            self.book.then(|| "book".into()),
            search,
            self.time_ms.map(|time| format!("{}.{:03}s", time / 1_000, time % 1_000)),
            self.comment.as_deref().map(|comment| printable(comment).into()),
        ];
        out.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(" "))
    }
}

/// What `--notes` keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum NoteKind {
    /// Only what repeats.
    Plain,
    Timed,
}

impl Display for NoteKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if *self == Self::Plain { "plain" } else { "timed" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_reads_as_chess_tools_expect() {
        let searched = Note { score: Some(26), depth: Some(12), ..Note::default() };
        let notes = [
            Note::of_opening(),
            Note::of_nodes(5),
            searched.clone().with_end_in(3, true),
            searched.clone().with_end_in(4, false),
            Note {
                score: Some(-5),
                time_ms: Some(1_020),
                comment: Some("a\nb".into()),
                ..searched.clone()
            },
            searched,
        ];
        let expected = ["book", "", "+M3/12", "-M4/12", "-0.05/12 1.020s a\\nb", "+0.26/12"];
        assert_eq!(notes.map(|note| note.to_string()), expected);
    }
}
