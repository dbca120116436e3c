//! What a scenario that tunes a player has, beside the keys of a tournament.

use std::path::{Path, PathBuf};

use super::{Fields, tournament};
use crate::support::text::{InputError, Source};
use crate::tournament::TournamentSpec;
use crate::tuning::{TuningSpec, takes_option};

/// The keys that a tuning takes, beside those that every scenario does.
pub(super) fn keys() -> Vec<&'static str> {
    let mut keys = tournament::keys();
    keys.retain(|key| takes_option(key));
    keys.extend(["params", "batch", "check-games"]);
    keys
}

pub(super) struct TuningKeys {
    pub(super) parameters: PathBuf,
    batch: Option<u64>,
    check_games: Option<u64>,
}

impl TuningKeys {
    /// The file of parameters lies within the scenario's `folder`.
    pub(super) fn parse(fields: &Fields, folder: &Path) -> Result<Self, InputError> {
        let name: PathBuf = fields.value("params")?.ok_or_else(|| fields.missing("params"))?;
        Ok(Self {
            parameters: folder.join(name),
            batch: fields.value("batch")?,
            check_games: fields.value("check-games")?,
        })
    }

    pub(super) fn spec(&self, games: TournamentSpec) -> Result<TuningSpec, InputError> {
        let parameters = Source::read(&self.parameters)?;
        Ok(TuningSpec { games, parameters, batch: self.batch, check_games: self.check_games })
    }
}
