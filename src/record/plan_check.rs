//! Holding a record's lines to what its header says of them.

use super::plan::ResolvedPlan;
use super::{Header, LineHeading};
use crate::support::text::{InputError, plural};

/// The games that a record's header announces.
pub(crate) enum PlannedGames {
    Replay(u64),
    Tournament(Box<ResolvedPlan>),
    /// A played game, or a file that is no record.
    Unknown,
}

/// How a record has fewer games than it announces.
pub(crate) enum Shortfall {
    /// A tournament is still running, or was stopped. The games that it has are worth checking.
    Unfinished {
        planned: u64,
    },
    Damaged(InputError),
}

impl PlannedGames {
    pub(super) fn of(header: Option<&Header>) -> Result<Self, InputError> {
        Ok(match header {
            Some(Header { replay: Some(plan), .. }) => Self::Replay(plan.games),
            Some(header) if header.tournament.is_some() => {
                Self::Tournament(Box::new(ResolvedPlan::read(header.clone())?))
            }
            _ => Self::Unknown,
        })
    }

    /// Refuses a `line` that is not that of the game at `position`.
    pub(super) fn check(&self, position: u64, line: &LineHeading) -> Result<(), InputError> {
        match self {
            Self::Tournament(plan) => plan.check_line(position, line).map(drop),
            Self::Replay(_) if line.index != position => {
                Err(ResolvedPlan::out_of_place(line.index, position))
            }
            Self::Replay(_) | Self::Unknown => Ok(()),
        }
    }

    /// The position that follows the game at `index`.
    pub(super) fn position_after(&self, index: u64) -> u64 {
        match self {
            Self::Tournament(plan) => plan.games_through(index),
            Self::Replay(_) | Self::Unknown => index.saturating_add(1),
        }
    }

    /// What is amiss if the record ends after `found` games.
    pub(crate) fn shortfall(&self, found: u64) -> Option<Shortfall> {
        match self {
            // An SPRT does not say beforehand where it stops.
            Self::Tournament(plan) if plan.plan.gates.sprt.is_none() && found < plan.games() => {
                Some(Shortfall::Unfinished { planned: plan.games() })
            }
            &Self::Replay(games) if found != games => {
                let games = plural(games, "game");
                let cause = format!("the record should have {games}, but has {found}");
                Some(Shortfall::Damaged(InputError::new(cause)))
            }
            _ => None,
        }
    }
}
