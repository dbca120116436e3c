//! What a check makes of one answer, and whose fault it is if it comes to no verdict.

use std::fmt::{self, Display};

use super::shown_game::ShownGame;
use crate::submissions::{FileProblem, HandIn};
use crate::support::text::capitalised;

/// How an account begins each line that it quotes from a bot.
const QUOTE_MARK: &str = "  | ";

/// What a check makes of an answer.
#[derive(Default)]
pub(super) struct Judgement {
    pub(super) is_passed: bool,
    /// How much of the expectation it meets, where 1 is all.
    pub(super) share: f64,
    pub(super) problems: Vec<Problem>,
    /// What the teacher should know of the task itself.
    pub(super) remark: Option<String>,
    /// What happened, for the student.
    pub(super) sentences: Vec<String>,
    /// What the student could try next.
    pub(super) advice: Option<String>,
    /// Text that is set in columns, such as boards in letters or a bot's last words.
    pub(super) boards: Option<String>,
    pub(super) game: Option<ShownGame>,
}

impl Judgement {
    pub(super) fn passed(sentence: impl Into<String>) -> Self {
        Self { is_passed: true, share: 1.0, ..Self::failed(sentence) }
    }

    /// It earns no part of the points.
    pub(super) fn failed(sentence: impl Into<String>) -> Self {
        Self { sentences: vec![sentence.into()], ..Self::default() }
    }

    pub(super) fn advising(self, advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..self }
    }

    /// A failure that the teacher should look at, for this `doubt`.
    pub(super) fn doubtful(sentence: impl Into<String>, doubt: impl Into<String>) -> Self {
        Self { problems: vec![Problem::Doubtful(doubt.into())], ..Self::failed(sentence) }
    }

    pub(super) fn of_problem(problem: Problem, hand_in: &HandIn) -> Self {
        let boards = match &problem {
            Problem::NoStart(failure) => Some(failure.account.clone()),
            _ => None,
        };
        let sentences = problem.sentences(hand_in);
        let advice = problem.advice();
        Self { problems: vec![problem], sentences, boards, ..Self::default() }.advising(advice)
    }
}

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

impl Problem {
    fn advice(&self) -> String {
        match self {
            Self::File(FileProblem::Missing(_)) => {
                "Hand in every file of the task, under exactly the name that the task gives it.".into()
            }
            Self::File(FileProblem::Ambiguous { wanted, .. }) => {
                format!("Hand in just one file called {wanted}, and leave out the other versions.")
            }
            Self::File(FileProblem::Unreadable(_)) => {
                "Mend the file where the message points, and save it as plain text.".into()
            }
            Self::NoStart(_) => {
                "Start your bot in an empty folder that holds only the files that you handed in, and mend what it reports.".into()
            }
            Self::Undecided(_) | Self::Doubtful(_) => "Ask your teacher to look at it.".into(),
        }
    }

    /// What the student is told.
    fn sentences(&self, hand_in: &HandIn) -> Vec<String> {
        match self {
            Self::File(missing @ FileProblem::Missing(_)) => {
                let files = hand_in.listing().unwrap_or("no file at all".into());
                vec![format!("Your submission is {missing}."), format!("It holds {files}.")]
            }
            Self::File(FileProblem::Ambiguous { wanted, candidates }) => vec![format!(
                "More than one of your files could be {wanted}, so none was taken: {}.",
                candidates.join(", ")
            )],
            Self::File(FileProblem::Unreadable(cause)) => vec![
                "A file could not be read, so your answer was not played.".into(),
                cause.clone(),
            ],
            Self::NoStart(_) => vec!["Your bot did not start.".into()],
            Self::Undecided(cause) | Self::Doubtful(cause) => {
                vec!["Your answer could not be judged.".into(), capitalised(cause) + "."]
            }
        }
    }
}

/// What the teacher is told.
impl Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(problem) => problem.fmt(out),
            Self::NoStart(failure) => {
                let first_line = failure.account.lines().next().unwrap_or_default();
                write!(out, "unreadable bot: {first_line}")?;
                if let Some(words) = failure.last_words() {
                    write!(out, ", after `{words}`")?;
                }
                Ok(())
            }
            Self::Undecided(cause) => write!(out, "undecided, since {cause}"),
            Self::Doubtful(cause) => write!(out, "doubtful, since {cause}"),
        }
    }
}

/// A student's bot that did not start.
#[derive(Clone, Debug)]
pub(super) struct FailedStart {
    /// What happened, and the last lines that the bot wrote.
    pub(super) account: String,
    /// Tells its files from other students'.
    pub(super) checksum: u32,
}

impl FailedStart {
    /// The last line that the bot wrote, if it wrote any.
    pub(super) fn last_words(&self) -> Option<&str> {
        self.account.lines().rev().find_map(|line| line.strip_prefix(QUOTE_MARK))
    }
}

/// Whose fault it is that a check came to no verdict.
pub(super) enum NoVerdict {
    Answer(Problem),
    SetUp(String),
}

impl NoVerdict {
    pub(super) fn undecided(cause: impl ToString) -> Self {
        Self::Answer(Problem::Undecided(cause.to_string()))
    }

    pub(super) fn set_up(cause: impl ToString) -> Self {
        Self::SetUp(cause.to_string())
    }
}

impl From<FileProblem> for NoVerdict {
    fn from(problem: FileProblem) -> Self {
        Self::Answer(Problem::File(problem))
    }
}
