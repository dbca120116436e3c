//! The order in which files acted, as data.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use super::FileId;
use crate::support::limits::SCHEDULE_STEPS;
use crate::support::text::NotationError;

/// One letter for each step of a game, `A` for the first file given.
///
/// When it is read, letter case and white space do not matter, and a number repeats the letter
/// before it.
///
/// ```
/// let schedule: replay::replay::Schedule = "ab B3".parse()?;
/// assert_eq!(schedule.to_string(), "ABBBB");
/// # Ok::<(), replay::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule(pub(super) Vec<FileId>);

impl Schedule {
    /// The number of steps.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has no steps.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How often a step is another file's than the one before.
    pub fn switches(&self) -> usize {
        self.0.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    pub(crate) fn steps(&self) -> &[FileId] {
        &self.0
    }

    pub(crate) fn into_first_steps(mut self, count: usize) -> Vec<FileId> {
        self.0.truncate(count);
        self.0
    }

    /// Its spelling for people, which has counts if it is long.
    pub(crate) fn readable(&self) -> String {
        const LONGEST_PLAIN: usize = 120;
        if self.len() > LONGEST_PLAIN { self.counted() } else { self.to_string() }
    }

    /// The shorter spelling, with a count after each letter that repeats.
    pub(crate) fn counted(&self) -> String {
        let spell = |run: &[FileId]| match run.len() {
            1 | 2 => run.iter().map(|file| file.letter()).collect(),
            length => format!("{}{length}", run[0]),
        };
        self.0.chunk_by(PartialEq::eq).map(spell).collect()
    }
}

impl FromIterator<FileId> for Schedule {
    fn from_iter<I: IntoIterator<Item = FileId>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

impl Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for file in &self.0 {
            out.write_char(file.letter())?;
        }
        Ok(())
    }
}

impl FromStr for Schedule {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let mut steps = Vec::new();
        let mut rest = text.trim_start();
        while let Some(letter) = rest.chars().next() {
            let refuse = |cause: String| NotationError::new(cause).at(text.len() - rest.len());
            let file = FileId::from_letter(letter).ok_or_else(|| {
                refuse(format!("a schedule is made of the letters A to Z, not `{letter}`"))
            })?;
            let after_letter = &rest[letter.len_utf8()..];
            let digit_count = after_letter.bytes().take_while(u8::is_ascii_digit).count();
            let (digits, after) = after_letter.split_at(digit_count);
            let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
            if count > SCHEDULE_STEPS - steps.len() {
                return Err(refuse(format!("a schedule has at most {SCHEDULE_STEPS} steps")));
            }
            steps.resize(steps.len() + count, file);
            rest = after.trim_start();
        }
        Ok(Self(steps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn both_spellings_read_back() {
        for seed in 0..200 {
            let mut rng = Rng::new(seed);
            let schedule: Schedule = (0..seed).map(|_| FileId::new(rng.below(2) * 25)).collect();
            assert_eq!(schedule.to_string().parse().as_ref(), Ok(&schedule));
            assert_eq!(schedule.counted().parse(), Ok(schedule));
        }
    }

    #[test]
    fn a_stray_character_or_a_huge_count_is_refused_at_its_place() {
        assert_eq!("AB é".parse::<Schedule>().unwrap_err().offset(), 3);
        assert_eq!("7A".parse::<Schedule>().unwrap_err().offset(), 0);
        assert_eq!("AB99999999999999999999999".parse::<Schedule>().unwrap_err().offset(), 1);
    }
}
