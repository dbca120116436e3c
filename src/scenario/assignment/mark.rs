//! What came of one task for one student.

use std::fmt::{self, Display};
use std::io::Cursor;

use crate::class::{FileProblem, FoundFile, HandIn};
use crate::erased::AnyGame;
use crate::limits::FEEDBACK_STEPS;
use crate::record_format::GameFile;
use crate::report::seekable::SeekableGame;
use crate::text::{InputError, Lines, capitalised};
use crate::view::GameCursor;

/// Why a task has no verdict, which is not the same as a wrong answer.
#[derive(Clone, Debug)]
pub(crate) enum Problem {
    File(FileProblem),
    /// The answer was read, and the check could not be carried through.
    Undecided(String),
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(problem) => problem.fmt(out),
            Self::Undecided(cause) => write!(out, "undecided, since {cause}"),
        }
    }
}

impl From<FileProblem> for Problem {
    fn from(problem: FileProblem) -> Self {
        Self::File(problem)
    }
}

impl From<InputError> for Problem {
    fn from(error: InputError) -> Self {
        Self::File(FileProblem::Unreadable(error.summary()))
    }
}

/// What a check makes of an answer.
#[derive(Default)]
pub(crate) struct Judgement {
    pub(crate) is_passed: bool,
    /// How much of it meets the expectation, from 0 to 1.
    pub(super) share: f64,
    pub(crate) problem: Option<Problem>,
    /// For the student.
    pub(crate) sentences: Vec<String>,
    /// Boards in letters, where there is no game to show.
    pub(crate) boards: Option<String>,
    /// A game that failed, and the step to look at.
    pub(crate) game: Option<(SeekableGame, usize)>,
}

impl Judgement {
    pub(super) fn passed(sentence: String) -> Self {
        Self { is_passed: true, share: 1.0, sentences: vec![sentence], ..Self::default() }
    }
}

pub(crate) struct Mark {
    pub(crate) points: f64,
    /// Says which file was taken for each name.
    pub(crate) files: Vec<String>,
    pub(crate) judgement: Judgement,
}

impl Mark {
    pub(super) fn new(judgement: Judgement, most: f64, is_partial: bool) -> Self {
        let points = match (judgement.is_passed, is_partial) {
            (true, _) => most,
            // Rounding must not make a flawed answer look perfect.
            (false, true) => rounded((most * judgement.share).min(most - 0.01).max(0.0)),
            (false, false) => 0.0,
        };
        Self { points, files: Vec::new(), judgement }
    }

    pub(super) fn of_problem(problem: Problem, hand_in: &HandIn) -> Self {
        let sentences = match &problem {
            Problem::File(missing @ FileProblem::Missing(_)) => vec![
                format!("Your submission is {missing}."),
                hand_in.listing().map_or("It holds no file at all.".into(), |files| {
                    format!("It holds {files}.")
                }),
            ],
            Problem::File(FileProblem::Ambiguous { wanted, candidates }) => vec![format!(
                "More than one of your files could be {wanted}, so none was taken: {}.",
                candidates.join(", ")
            )],
            Problem::File(FileProblem::Unreadable(cause)) => vec![
                "A file could not be read, so your answer was not played.".into(),
                cause.clone(),
            ],
            Problem::Undecided(cause) => {
                vec!["Your answer could not be judged.".into(), capitalised(cause)]
            }
        };
        Self::new(
            Judgement { problem: Some(problem), sentences, ..Judgement::default() },
            0.0,
            false,
        )
    }

    pub(super) fn with_files(mut self, found: &[FoundFile]) -> Self {
        for file in found {
            let (name, wanted) = (file.name(), file.wanted.display().to_string());
            self.files.push(if name == wanted { name } else { format!("{name} (as {wanted})") });
        }
        self
    }
}

/// To hundredths of a point.
pub(super) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

/// The game with this `index` in a `record`, unless it is too long to show.
pub(super) fn game_to_show(
    game: &dyn AnyGame,
    record: Vec<u8>,
    index: u64,
) -> Option<SeekableGame> {
    let file = GameFile::open(Lines::new("record", Cursor::new(record))).ok()?;
    GameCursor::open(game, file)
        .ok()?
        .go_to(index)
        .ok()
        .filter(|game| game.info.steps <= FEEDBACK_STEPS)
}
