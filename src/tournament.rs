//! Many games between players, with the same results however they are run.
//!
//! A [`TournamentSpec`] does all that `replay tournament` and `replay merge` do, and gives
//! [`Results`] with a [`Row`] for each side of each pairing. A [`Tournament`] is the short way to
//! play [`PlayerKind`](crate::game::player::PlayerKind)s of a known game against each other.

mod batch;
pub(crate) mod bot_builds;
mod bot_check;
mod builder;
mod contest;
pub(crate) mod crew;
mod entrants;
mod error;
pub(crate) mod folder;
pub(crate) mod forfeit_file;
mod lineup;
pub(crate) mod map_starts;
mod merge;
mod observer;
pub(crate) mod options;
pub(crate) mod pairs;
mod player_check;
pub(crate) mod prepared;
pub(crate) mod report;
pub(crate) mod results;
pub(crate) mod resume;
mod run;
mod setups;
mod single_match;
mod slurm;
mod spec;
mod stored_games;
mod stored_run;
mod sweep;
mod worker;
mod writer;

pub use bot_check::{BotCheck, BotReport, CheckRow};
pub use builder::Tournament;
pub use error::TournamentError;
pub use observer::{Activity, Observer, Progress};
pub use single_match::PlayedMatch;
pub use slurm::SlurmJob;
pub use spec::TournamentSpec;

pub use self::results::{Gate, Results, Row, SprtProgress, Standing, Verdict};
pub use crate::record::plan::{BookOrder, Disqualified};
pub use crate::statistics::{Elo, Hypothesis, Interval, NormalizedElo, Rating, SprtModel};
