//! Telling from a download as a whole who has named its files.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Clues;
use super::canvas::{self, Likeness};
use super::item::Item;
use super::moodle::MoodleName;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::InputError;

/// How the submissions in a download are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// There is a folder or a zip for each student.
    Plain,
    /// They are named as in a download of Moodle.
    Moodle,
    /// They are named as in a download of Canvas.
    Canvas,
}

impl Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Plain => "plain",
            Self::Moodle => "Moodle",
            Self::Canvas => "Canvas",
        })
    }
}

impl FromStr for Layout {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        let all = [Self::Plain, Self::Moodle, Self::Canvas];
        let found = all.into_iter().find(|layout| same_name(&layout.to_string(), word));
        found.ok_or_else(|| unknown_name("layout", word, &["plain", "moodle", "canvas"]))
    }
}

impl Layout {
    /// Refuses a download that can be read in two ways.
    pub(super) fn of(items: &[Item], clues: Clues) -> Result<Self, InputError> {
        let (moodles, others): (Vec<&Item>, Vec<&Item>) =
            items.iter().partition(|item| MoodleName::parse(&item.name()).is_some());
        match (moodles.first(), canvas::likeness(&others, clues)) {
            (Some(moodle), Likeness::Certain { example }) => {
                let cause = format!(
                    "it can be read in two ways: `{}` is Moodle's name, and `{example}` is Canvas's",
                    moodle.name()
                );
                Err(InputError::new(cause).with_hint("give --layout moodle or --layout canvas"))
            }
            (Some(_), _) => Ok(Self::Moodle),
            (None, Likeness::Certain { .. }) => Ok(Self::Canvas),
            (None, Likeness::Doubtful { example }) => {
                let cause = format!(
                    "it can be read in two ways: `{example}` may be Canvas's name, or a student's"
                );
                Err(InputError::new(cause).with_hint("give --layout canvas or --layout plain"))
            }
            (None, Likeness::None) => Ok(Self::Plain),
        }
    }
}
