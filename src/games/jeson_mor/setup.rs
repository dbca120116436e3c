//! The four numbers that configure a game.

use std::ops::{Range, RangeInclusive};

use super::board::{Kind, Placement};
use super::square::Square;
use crate::game::Seat;
use crate::support::limits::{JESON_MOR_PLIES, JESON_MOR_SIZE};
use crate::support::settings::Settings;
use crate::support::text::InputError;

/// A checked configuration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BoardSetup {
    /// The side of the board.
    pub(super) size: usize,
    /// The plies before anything can be captured or won.
    pub(super) protection: u64,
    /// The number of middle ranks that make up the critical region.
    pub(super) region: usize,
    /// How many knights of one side close the region to the others.
    pub(super) capacity: usize,
}

/// A value that is not allowed, with its key, by which a file finds the line.
pub(super) struct BadSetting {
    pub(super) key: &'static str,
    pub(super) error: InputError,
}

impl BoardSetup {
    pub(super) const KEYS: [&'static str; 4] = ["size", "protection", "region", "capacity"];
    pub(super) const FOR_PEOPLE: Self = Self { size: 5, protection: 1, region: 1, capacity: 1 };
    const DEFAULT: Self = Self { size: 15, protection: 20, region: 5, capacity: 2 };

    pub(super) fn read(settings: &Settings) -> Result<Self, BadSetting> {
        let number =
            |key, allowed| settings.number(key, allowed).map_err(|error| BadSetting { key, error });
        let size = odd(settings, "size", 3..=JESON_MOR_SIZE)?.unwrap_or(Self::DEFAULT.size);
        let protection = number("protection", 0..=JESON_MOR_PLIES)?;
        let at_size = |bad: BadSetting| BadSetting {
            error: InputError::new(format!("at size {size}, {}", bad.error.cause())),
            ..bad
        };
        let region = odd(settings, "region", 1..=size - 2).map_err(at_size)?;
        let capacity = number("capacity", 1..=size as u64).map_err(at_size)?;
        Ok(Self {
            size,
            protection: protection.unwrap_or(Self::DEFAULT.protection),
            region: region.unwrap_or(Self::DEFAULT.region.min(size - 2)),
            capacity: capacity.map_or(Self::DEFAULT.capacity, |capacity| capacity as usize),
        })
    }

    /// In the order of the [`KEYS`](Self::KEYS).
    pub(super) const fn values(self) -> [u64; 4] {
        [self.size as u64, self.protection, self.region as u64, self.capacity as u64]
    }

    pub(super) fn settings(self) -> Settings {
        let mut settings = Settings::new();
        for (key, value) in Self::KEYS.into_iter().zip(self.values()) {
            settings = settings.with(key, value);
        }
        settings
    }

    pub(super) const fn centre(self) -> Square {
        Square::new(self.size / 2, self.size / 2)
    }

    /// The ranks of the critical region.
    pub(super) const fn region_ranks(self) -> Range<usize> {
        (self.size - self.region) / 2..(self.size + self.region) / 2
    }

    pub(super) const fn contains(self, square: Square) -> bool {
        square.file() < self.size && square.rank() < self.size
    }

    /// The corner that is furthest from `a1`.
    pub(super) const fn last_square(self) -> Square {
        Square::new(self.size - 1, self.size - 1)
    }

    /// Each side's own rank, filled with knights and archers in turn.
    pub(super) fn standard_pieces(self) -> impl Iterator<Item = Placement> {
        let rank_of = |side, rank| {
            (0..self.size).map(move |file| Placement {
                side,
                kind: if file % 2 == 0 { Kind::Knight } else { Kind::Archer },
                square: Square::new(file, rank),
            })
        };
        rank_of(Seat::WHITE, 0).chain(rank_of(Seat::BLACK, self.size - 1))
    }
}

fn odd(
    settings: &Settings,
    key: &'static str,
    allowed: RangeInclusive<usize>,
) -> Result<Option<usize>, BadSetting> {
    let Some(value) = settings.get(key) else { return Ok(None) };
    match value.trim().parse() {
        Ok(number) if number % 2 == 1 && allowed.contains(&number) => Ok(Some(number)),
        _ => {
            let (least, most) = allowed.into_inner();
            let cause =
                format!("{key} must be an odd number from {least} to {most}, not `{value}`");
            Err(BadSetting { key, error: InputError::new(cause) })
        }
    }
}
