//! Who acts next.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::file_id::FileSet;
use super::{FileId, Schedule};
use crate::support::rng::Rng;
use crate::support::settings::{same_name, unknown_name};
use crate::support::text::{InputError, list, plural};

/// The two ways of scheduling, as the command line names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Mode {
    RoundRobin,
    FreeRace,
}

impl Mode {
    const ALL: [Self; 2] = [Self::RoundRobin, Self::FreeRace];

    fn name(self) -> &'static str {
        match self {
            Self::RoundRobin => "ROUND_ROBIN",
            Self::FreeRace => "FREE_RACE",
        }
    }
}

impl Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Mode {
    type Err = InputError;

    fn from_str(word: &str) -> Result<Self, InputError> {
        let found = Self::ALL.into_iter().find(|mode| same_name(mode.name(), word.trim()));
        found.ok_or_else(|| unknown_name("mode", word, &Self::ALL.map(Self::name)))
    }
}

/// What decides which file acts next. In a game with turns, only the files of the side to move
/// are candidates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The files take turns, in the order given.
    RoundRobin,
    /// The operating system decides. Inline, where there is no race, this is `Seeded(0)`.
    FreeRace,
    /// Each step picks uniformly among the unfinished files, by this seed and the game's index.
    Seeded(u64),
    /// This very order.
    Fixed(Schedule),
}

impl Order {
    pub(super) fn picker(&self, game_index: u64) -> FilePicker<'_> {
        if let Some(root) = self.root_rng() {
            return FilePicker::Random(root.keyed(game_index));
        }
        match self {
            Self::Fixed(schedule) => FilePicker::Fixed(schedule.steps()),
            _ => FilePicker::InTurn,
        }
    }

    /// In a race, the stream from which each game's is keyed by its index.
    pub(super) fn root_rng(&self) -> Option<Rng> {
        match self {
            Self::FreeRace => Some(Rng::new(0)),
            Self::Seeded(seed) => Some(Rng::new(*seed)),
            Self::RoundRobin | Self::Fixed(_) => None,
        }
    }
}

/// Picks the next file of one game, as an [`Order`] prescribes.
#[derive(Clone, Debug)]
pub(crate) enum FilePicker<'a> {
    InTurn,
    Random(Rng),
    Fixed(&'a [FileId]),
}

impl FilePicker<'_> {
    /// The file that acts after the steps `so_far`. `None` if no candidate is left, or a fixed
    /// schedule names none of them.
    #[inline]
    pub(crate) fn pick(&mut self, candidates: FileSet, so_far: &[FileId]) -> Option<FileId> {
        match self {
            Self::InTurn => match so_far.last() {
                Some(&last) => candidates.next_after(last),
                None => candidates.first(),
            },
            Self::Random(rng) if candidates.has_several() => {
                candidates.iter().nth(rng.below(candidates.len()))
            }
            Self::Random(_) => candidates.first(),
            Self::Fixed(steps) => {
                steps.get(so_far.len()).copied().filter(|&file| candidates.contains(file))
            }
        }
    }
}

/// Explains why a game stopped following `schedule` after `done` steps, when the `candidates` could
/// act. `None` if the game and the schedule both end there.
pub(crate) fn schedule_mismatch(
    schedule: &Schedule,
    done: usize,
    candidates: FileSet,
) -> Option<String> {
    let is_over = candidates.is_empty();
    let able = || list(candidates.iter(), "or");
    let length = || plural(schedule.len(), "step");
    let cause = match schedule.steps().get(done) {
        None if is_over => return None,
        None => format!("the schedule ends after {}, but {} has yet to act", length(), able()),
        Some(_) if is_over => {
            format!("the schedule has {}, but the game is over after {done}", length())
        }
        Some(file) => {
            format!("step {} of the schedule is {file}, but only {} can act then", done + 1, able())
        }
    };
    Some(cause)
}
