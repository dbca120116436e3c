//! What came of one task for one student.

use super::judgement::{Judgement, Problem};
use super::task::Task;
use crate::submissions::FoundFile;

/// The step to which points are rounded.
const HUNDREDTH: f64 = 0.01;

/// A [`Judgement`] in points, with its game drawn.
#[derive(Clone, Default)]
pub(super) struct Mark {
    pub(super) points: f64,
    pub(super) is_passed: bool,
    pub(super) problems: Vec<Problem>,
    pub(super) remark: Option<String>,
    /// Says which file was taken for each name.
    pub(super) files: Vec<String>,
    pub(super) sentences: Vec<String>,
    pub(super) advice: Option<String>,
    pub(super) boards: Option<String>,
    /// The board of the game that failed, in letters.
    pub(super) position: Option<String>,
    /// That game in HTML, unless it is too large.
    pub(super) player: Option<String>,
}

impl Mark {
    /// `number` tells the `task` from the others.
    pub(super) fn new(task: &Task, number: u64, judgement: Judgement, found: &[FoundFile]) -> Self {
        let mut mark = Self {
            points: points(task, &judgement),
            is_passed: judgement.is_passed,
            problems: judgement.problems,
            remark: judgement.remark,
            files: found.iter().map(taken_as).collect(),
            sentences: judgement.sentences,
            advice: judgement.advice,
            boards: judgement.boards,
            position: None,
            player: None,
        };
        if let Some(mut game) = judgement.game {
            mark.position = Some(game.position());
            mark.player = game.web_player(number);
        }
        mark
    }

    pub(super) fn of_nothing() -> Self {
        Self {
            sentences: vec!["Nothing was handed in.".into()],
            advice: Some("If you did hand something in, tell your teacher.".into()),
            ..Self::default()
        }
    }
}

fn points(task: &Task, judgement: &Judgement) -> f64 {
    if judgement.is_passed {
        return task.points;
    }
    if !task.is_partial {
        return 0.0;
    }
    // Rounding must not make a flawed answer look perfect.
    let most = task.points - HUNDREDTH;
    rounded((task.points * judgement.share).min(most).max(0.0))
}

fn taken_as(file: &FoundFile) -> String {
    let name = file.name();
    let wanted = file.wanted.display().to_string();
    if name == wanted { name } else { format!("{name} (as {wanted})") }
}

/// To hundredths of a point.
pub(super) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
