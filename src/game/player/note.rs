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
    /// The player's own moves until mate. It is positive if the player wins, and otherwise the
    /// player loses.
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

    /// For a search that sees a win in `plies`.
    pub(crate) fn with_win_in(self, plies: i32) -> Self {
        Self { score: None, mate: Some((plies + 1) / 2), ..self }
    }

    /// For a search that sees a loss in `plies`.
    pub(crate) fn with_loss_in(self, plies: i32) -> Self {
        Self { score: None, mate: Some(-plies / 2), ..self }
    }

    /// All that it says but its comment, such as `+0.26/12, 50 nodes`.
    pub(crate) fn figures(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if self.book {
            parts.push("book".to_owned());
        }
        match (self.score_text(), self.depth) {
            (Some(score), Some(depth)) => parts.push(format!("{score}/{depth}")),
            (Some(score), None) => parts.push(score),
            (None, Some(depth)) => parts.push(format!("depth {depth}")),
            (None, None) => {}
        }
        if let Some(time) = self.time_ms {
            parts.push(seconds(time));
        }
        if let Some(nodes) = self.nodes {
            parts.push(plural(nodes, "node"));
        }
        parts
    }

    /// Its figures, and then its comment.
    pub(crate) fn in_words(&self) -> String {
        let mut parts = self.figures();
        if let Some(comment) = &self.comment {
            parts.push(printable(comment).into());
        }
        parts.join(", ")
    }

    /// Cuts the comment to the length that a record keeps.
    pub(crate) fn clipped(mut self) -> Self {
        if let Some(comment) = &mut self.comment
            && let Some((end, _)) = comment.char_indices().nth(COMMENT_CHARACTERS)
        {
            comment.truncate(end);
        }
        self
    }

    /// The mate in plies, or else the score in pawns.
    fn score_text(&self) -> Option<String> {
        match self.mate.map(i64::from) {
            Some(moves @ 1..) => Some(format!("+M{}", 2 * moves - 1)),
            Some(moves) => Some(format!("-M{}", -2 * moves)),
            None => self.score.map(|score| format!("{:+.2}", f64::from(score) / 100.0)),
        }
    }
}

fn seconds(time_ms: u64) -> String {
    format!("{}.{:03}s", time_ms / 1_000, time_ms % 1_000)
}

impl Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = Vec::new();
        if self.book {
            parts.push("book".to_owned());
        }
        if let Some(score) = self.score_text() {
            parts.push(format!("{score}/{}", self.depth.unwrap_or(0)));
        }
        if let Some(time) = self.time_ms {
            parts.push(seconds(time));
        }
        if let Some(comment) = &self.comment {
            parts.push(printable(comment).into());
        }
        out.write_str(&parts.join(" "))
    }
}

/// What `--notes` keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum NoteKind {
    /// Only what is the same in every run.
    Plain,
    /// Also the time that each move took.
    Timed,
}

impl Display for NoteKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Plain => "plain",
            Self::Timed => "timed",
        })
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
            searched.clone().with_win_in(3),
            searched.clone().with_loss_in(4),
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
