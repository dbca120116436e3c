//! The latest steps of a game: a lane for each file, and a list of the rejections.

use super::layout::{REJECTION_LINES, TileLayout};
use crate::replay::{FileId, ShownStep};

/// What a lane shows for one step of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LaneMark {
    /// The step was another file's.
    Idle,
    Taken(char),
    Rejected,
}

impl LaneMark {
    /// What `step` looks like in the lane of `file`, or in the lane that all files share.
    fn of(step: &ShownStep, file: Option<FileId>) -> Self {
        if file.is_some_and(|file| file != step.file) {
            Self::Idle
        } else if step.rejection.is_some() {
            Self::Rejected
        } else if file.is_none() {
            Self::Taken(step.file.letter())
        } else if let &[letter] = step.action.as_bytes() {
            Self::Taken(letter.into())
        } else {
            Self::Taken('o')
        }
    }

    pub(super) fn letter(self) -> char {
        match self {
            Self::Idle => '.',
            Self::Taken(letter) => letter,
            Self::Rejected => 'x',
        }
    }
}

pub(super) struct Lane {
    /// `None` for a lane that all files share.
    pub(super) file: Option<FileId>,
    pub(super) marks: Vec<LaneMark>,
}

/// The lanes of as many of the latest `steps` as fit in `columns`.
pub(super) fn lanes(steps: &[ShownStep], layout: &TileLayout, columns: usize) -> Vec<Lane> {
    let steps = &steps[steps.len().saturating_sub(columns)..];
    let lane = |file: Option<FileId>| Lane {
        file,
        marks: steps.iter().map(|step| LaneMark::of(step, file)).collect(),
    };
    if layout.lanes < layout.files {
        return vec![lane(None)];
    }
    (0..layout.files).map(|place| lane(Some(FileId::new(place)))).collect()
}

/// Who was rejected at which step and why, for the latest rejections that fit. The last of `steps`
/// is step `count` of the game.
pub(super) fn rejection_lines(steps: &[ShownStep], count: usize, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (step, number) in steps.iter().rev().zip((1..=count).rev()) {
        let Some(why) = &step.rejection else { continue };
        let entry = format!("{} at {number}: {why}", step.file);
        let wrapped = textwrap::wrap(&entry, width.max(1));
        if !lines.is_empty() && lines.len() + wrapped.len() > REJECTION_LINES {
            break;
        }
        lines.splice(..0, wrapped.into_iter().map(String::from));
    }
    lines
}
