//! Which games of a plan one run plays.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::support::limits::SHARDS;
use crate::support::text::InputError;

/// `I/N`: one of `N` parts of a plan, counted from 0.
///
/// The plan's encounters are dealt out like cards, each deal beginning one shard further on, so
/// that no shard is left with all the games of a slow setup. The deal does not depend on the
/// plan's length, so a shard can be lengthened too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    const ALONE: Self = Self { index: 0, count: 1 };

    /// Which of `count` shards plays `encounter`.
    pub(crate) fn owner(encounter: u64, count: u64) -> u64 {
        (encounter + encounter / count) % count
    }

    /// The encounter that this shard gets in a deal.
    fn dealt(self, deal: u64) -> u64 {
        deal * self.count + (self.index + self.count - deal % self.count) % self.count
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = |word: &str| word.trim().parse::<u64>().ok();
        let numbers =
            text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        let (index, count) = numbers.ok_or_else(|| InputError::new("expected I/N, such as 0/4"))?;
        if !(1..=SHARDS).contains(&count) {
            return Err(InputError::new(format!("there can be 1 to {SHARDS} shards")));
        }
        if index >= count {
            let last = count - 1;
            return Err(InputError::new(format!(
                "shards count from 0, so the last is {last}/{count}"
            )));
        }
        Ok(Self { index, count })
    }
}

impl Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

/// The part of a plan that a run covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    Whole,
    Shard(Shard),
    Only(u64),
}

impl Share {
    /// The shard that it is, unless it is a single game.
    pub(crate) fn as_shard(self) -> Option<Shard> {
        match self {
            Self::Whole => Some(Shard::ALONE),
            Self::Shard(shard) => Some(shard),
            Self::Only(_) => None,
        }
    }

    /// How many of the games before `index` it covers, with `width` games to an encounter.
    pub(crate) fn count_before(self, index: u64, width: u64) -> u64 {
        match self {
            Self::Whole => index,
            Self::Only(only) => u64::from(only < index),
            Self::Shard(shard) => {
                let deal = index / width / shard.count;
                deal * width + index.saturating_sub(shard.dealt(deal) * width).min(width)
            }
        }
    }

    /// The index in the plan of the game that it plays at `position`.
    pub(crate) fn index_at(self, position: u64, width: u64) -> u64 {
        match self {
            Self::Whole => position,
            Self::Only(only) => only,
            Self::Shard(shard) => shard.dealt(position / width) * width + position % width,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_play_every_game_once_in_order_and_keep_pairs_together() {
        for (count, width, games) in [(1, 2, 10), (3, 1, 50), (7, 2, 4), (7, 2, 200), (4, 2, 66)] {
            let mut all = Vec::new();
            for index in 0..count {
                let share = Share::Shard(Shard { index, count });
                for position in 0..share.count_before(games, width) {
                    let game = share.index_at(position, width);
                    assert_eq!(Shard::owner(game / width, count), index);
                    assert_eq!(share.count_before(game, width), position);
                    all.push(game);
                }
            }
            all.sort_unstable();
            assert!(all.into_iter().eq(0..games), "{count} shards of {games} games");
        }
    }

    #[test]
    fn a_shard_meets_every_setup_of_a_sweep_with_as_many_setups_as_shards() {
        let share = Share::Shard(Shard { index: 0, count: 3 });
        assert_eq!([0, 1, 2].map(|position| share.index_at(position, 1) % 3), [0, 2, 1]);
    }
}
