//! What came of one task for one student.

use std::fmt::{self, Display};
use std::io::Cursor;

use super::task::Task;
use crate::erased::AnyGame;
use crate::record::GameFile;
use crate::report::diagram::diagram;
use crate::report::game_cursor::GameCursor;
use crate::report::seekable::SeekableGame;
use crate::report::web::{self, Presentation, WebGame};
use crate::scenario::ScenarioError;
use crate::submissions::{FileProblem, FoundFile, HandIn};
use crate::support::limits::FEEDBACK_STEPS;
use crate::support::text::{InputError, Lines, capitalised};

/// What one game may add to a page.
const GAME_BYTES: usize = 1 << 20;

/// How an account begins each line that it quotes from a bot.
pub(super) const LAST_WORDS: &str = "  | ";

/// Why the teacher should look at an answer. A wrong answer is no such reason.
#[derive(Clone, Debug)]
pub(super) enum Problem {
    File(FileProblem),
    NoStart(FailedStart),
    /// The answer was read, and the check could not be carried through.
    Undecided(String),
    /// The answer has its mark, but the mark may not be the one that it deserves.
    Doubtful(String),
}

/// A student's bot that did not start.
#[derive(Clone, Debug)]
pub(super) struct FailedStart {
    /// What happened, and the bot's last words.
    pub(super) account: String,
    /// Tells its files from other students'.
    pub(super) checksum: u32,
}

impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(problem) => problem.fmt(out),
            Self::NoStart(FailedStart { account, .. }) => {
                let mut lines = account.lines();
                write!(out, "unreadable bot: {}", lines.next().unwrap_or_default())?;
                match lines.filter_map(|line| line.strip_prefix(LAST_WORDS)).next_back() {
                    Some(last) => write!(out, ", after `{last}`"),
                    None => Ok(()),
                }
            }
            Self::Undecided(cause) => write!(out, "undecided, since {cause}"),
            Self::Doubtful(cause) => write!(out, "doubtful, since {cause}"),
        }
    }
}

/// Whose fault it is that a check came to no verdict.
pub(super) enum NoVerdict {
    Answer(Problem),
    SetUp(ScenarioError),
}

impl NoVerdict {
    pub(super) fn undecided(cause: impl ToString) -> Self {
        Self::Answer(Problem::Undecided(cause.to_string()))
    }

    pub(super) fn set_up(cause: impl ToString) -> Self {
        Self::SetUp(ScenarioError::aborted(cause))
    }
}

impl From<FileProblem> for NoVerdict {
    fn from(problem: FileProblem) -> Self {
        Self::Answer(Problem::File(problem))
    }
}

/// What a check makes of an answer.
#[derive(Default)]
pub(super) struct Judgement {
    pub(super) is_passed: bool,
    /// How much of the expectation it meets, where 1 is all.
    pub(super) share: f64,
    pub(super) problems: Vec<Problem>,
    /// What the teacher should know of the task itself.
    pub(super) remark: Option<String>,
    /// For the student.
    pub(super) sentences: Vec<String>,
    /// Text that is set in columns, such as boards in letters or a bot's last words.
    pub(super) boards: Option<String>,
    pub(super) game: Option<ShownGame>,
}

/// A game that failed, and the step to look at.
pub(super) struct ShownGame {
    pub(super) game: SeekableGame,
    pub(super) step: usize,
}

impl Judgement {
    pub(super) fn passed(sentence: impl Into<String>) -> Self {
        Self { is_passed: true, ..Self::failed(1.0, sentence) }
    }

    pub(super) fn failed(share: f64, sentence: impl Into<String>) -> Self {
        Self { share, sentences: vec![sentence.into()], ..Self::default() }
    }

    pub(super) fn of_problem(problem: Problem, hand_in: &HandIn) -> Self {
        let mut boards = None;
        let sentences = match &problem {
            Problem::File(missing @ FileProblem::Missing(_)) => {
                let files = hand_in.listing().unwrap_or("no file at all".into());
                vec![format!("Your submission is {missing}."), format!("It holds {files}.")]
            }
            Problem::File(FileProblem::Ambiguous { wanted, candidates }) => vec![format!(
                "More than one of your files could be {wanted}, so none was taken: {}.",
                candidates.join(", ")
            )],
            Problem::File(FileProblem::Unreadable(cause)) => vec![
                "A file could not be read, so your answer was not played.".into(),
                cause.clone(),
            ],
            Problem::NoStart(failure) => {
                boards = Some(failure.account.clone());
                vec!["Your bot did not start.".into()]
            }
            Problem::Undecided(cause) | Problem::Doubtful(cause) => {
                vec!["Your answer could not be judged.".into(), capitalised(cause) + "."]
            }
        };
        Self { problems: vec![problem], sentences, boards, ..Self::default() }
    }
}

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
            boards: judgement.boards,
            position: None,
            player: None,
        };
        if let Some(ShownGame { mut game, step }) = judgement.game {
            mark.position = Some(format!("After step {step}:\n{}", diagram(&game.at(step).grid)));
            // The address of the page tells its boards apart by this.
            game.info.index = number;
            let presentation = Presentation { first_step: step, remark: None };
            let drawn = WebGame::if_light(&mut game, presentation, GAME_BYTES);
            mark.player = drawn.map(|game| web::player(&[game]));
        }
        mark
    }

    pub(super) fn of_nothing() -> Self {
        Self { sentences: vec!["Nothing was handed in.".into()], ..Self::default() }
    }
}

fn points(task: &Task, judgement: &Judgement) -> f64 {
    if judgement.is_passed {
        task.points
    } else if task.is_partial {
        // Rounding must not make a flawed answer look perfect.
        rounded((task.points * judgement.share).min(task.points - 0.01).max(0.0))
    } else {
        0.0
    }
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

/// The games of a `record` that we have written.
pub(super) fn games_of(game: &dyn AnyGame, record: &str) -> Result<GameCursor, InputError> {
    GameCursor::open(game, GameFile::open(Lines::new("record", Cursor::new(record.to_owned())))?)
}

/// The game with this `index` in a `record`, unless it is too long to show.
pub(super) fn game_to_show(game: &dyn AnyGame, record: &str, index: u64) -> Option<SeekableGame> {
    let found = games_of(game, record).ok()?.go_to(index).ok();
    found.filter(|game| game.info.steps <= FEEDBACK_STEPS)
}
