//! All that decides a tuning's path, beside the plan of its games.

use serde::{Deserialize, Serialize};

use super::parameters::Parameter;
use super::spec::TuningSpec;
use super::spsa::USUAL_GAMES;
use crate::support::limits::{TOURNAMENT_GAMES, TUNING_BATCH};
use crate::support::text::InputError;

const DEFAULT_BATCH: u64 = 16;
/// By default the check has one game for so many of the tuning.
const GAMES_PER_CHECK_GAME: u64 = 10;
const LEAST_CHECK_GAMES: u64 = 200;
/// The tuning and its check must fit into one tournament.
const MOST_GAMES: u64 = TOURNAMENT_GAMES / 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TuningPlan {
    pub(super) games: u64,
    /// In pairs.
    pub(super) batch: u64,
    /// So many of the first starts are left to the check.
    pub(super) spared_starts: u64,
    pub(super) parameters: Vec<Parameter>,
}

/// How many games a tuning and its check have.
#[derive(Clone, Copy)]
pub(super) struct Lengths {
    games: u64,
    batch: u64,
    pub(super) check_games: u64,
    /// It is at least the default check, so that a shorter one leaves the path as it is.
    room_for_check: u64,
}

impl Lengths {
    pub(super) fn of(spec: &TuningSpec) -> Result<Self, InputError> {
        let games = in_pairs("--games", spec.games.options.games.unwrap_or(USUAL_GAMES))?;
        let usual_check = (games / GAMES_PER_CHECK_GAME).next_multiple_of(2).max(LEAST_CHECK_GAMES);
        let check_games = in_pairs("--check-games", spec.check_games.unwrap_or(usual_check))?;
        let batch = spec.batch.unwrap_or(DEFAULT_BATCH);
        if !(1..=TUNING_BATCH).contains(&batch) {
            return Err(InputError::new(format!(
                "--batch must be from 1 to {TUNING_BATCH}, not {batch}"
            )));
        }
        Ok(Self { games, batch, check_games, room_for_check: check_games.max(usual_check) })
    }

    /// Those of a tournament that reaches as many starts as the tuning and its check can use.
    pub(super) fn all_games(self) -> u64 {
        self.games + self.room_for_check
    }
}

fn in_pairs(flag: &str, games: u64) -> Result<u64, InputError> {
    if (2..=MOST_GAMES).contains(&games) && games.is_multiple_of(2) {
        return Ok(games);
    }
    Err(InputError::new(format!(
        "{flag} must be an even number from 2 to {MOST_GAMES}, not {games}"
    )))
}

impl TuningPlan {
    /// The check gets starts of its own if that leaves the tuning at least as many of the `starts`, or
    /// one for each pair.
    pub(super) fn new(lengths: Lengths, parameters: Vec<Parameter>, starts: u64) -> Self {
        let Lengths { games, batch, room_for_check, .. } = lengths;
        let wanted = room_for_check / 2;
        let has_enough = starts >= wanted + wanted.min(games / 2);
        Self { games, batch, spared_starts: if has_enough { wanted } else { 0 }, parameters }
    }

    pub(super) fn pairs(&self) -> u64 {
        self.games / 2
    }

    /// Which of so many `starts` a `pair` is played from.
    pub(super) fn start_of(&self, pair: u64, starts: u64) -> usize {
        (self.spared_starts + pair % (starts - self.spared_starts)) as usize
    }

    /// How it differs from the `wanted` one, each as `--games is 100, not 200`.
    pub(super) fn differences(&self, wanted: &Self) -> Vec<String> {
        let mut found = Vec::new();
        for (flag, own, other) in
            [("--games", self.games, wanted.games), ("--batch", self.batch, wanted.batch)]
        {
            if own != other {
                found.push(format!("{flag} is {own}, not {other}"));
            }
        }
        let mut both = self.parameters.iter().zip(&wanted.parameters);
        if self.parameters.len() != wanted.parameters.len() {
            let [own, other] = [self, wanted].map(|plan| plan.parameters.len());
            found.push(format!("the number of parameters is {own}, not {other}"));
        } else if let Some((own, _)) = both.find(|(own, other)| own != other) {
            found.push(format!("the parameter `{}` has another line", own.name));
        }
        if found.is_empty() && self.spared_starts != wanted.spared_starts {
            let [own, other] = [self, wanted].map(|plan| plan.spared_starts);
            found.push(format!("{own} starts are left to the check (--check-games), not {other}"));
        }
        found
    }
}
