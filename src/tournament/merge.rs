//! Joining shards into the run that one machine would have made.

mod shard_set;

use std::path::{Path, PathBuf};

use self::shard_set::ShardSet;
use super::bot_builds::BotBuilds;
use super::error::TournamentError;
use super::folder::{Existing, Folder, OutputFolder, ResultFiles};
use super::observer::Observer;
use super::results::Results;
use super::spec::TournamentSpec;
use super::stored_run::{GameLines, StoredRun};
use super::writer::ResultWriter;
use crate::erased::AnyGame;
use crate::record::plan::{Gates, ResolvedPlan, Shard};
use crate::record::{Header, RECORD_FILE};
use crate::support::text::{InputError, Source, list};
use crate::support::write_guard::is_same_file;

/// All the shards of one plan, each finished.
pub(crate) struct ShardRecords {
    /// Of the whole run.
    resolved: ResolvedPlan,
    /// By shard.
    records: Vec<ShardRecord>,
    /// The games that they hold.
    games: u64,
}

struct ShardRecord {
    /// As it was given.
    folder: PathBuf,
    record: PathBuf,
    games: u64,
    lines: GameLines,
}

impl ShardRecords {
    /// Opens `folders`, in any order. A gate that is set in `gates` replaces the shards' own.
    pub(crate) fn open(folders: &[PathBuf], gates: &Gates) -> Result<Self, TournamentError> {
        let mut found = ShardSet::default();
        for folder in folders {
            let record = if folder.is_file() { folder.clone() } else { folder.join(RECORD_FILE) };
            match StoredRun::open(&record)? {
                Some(mut stored) => {
                    stored.resolved =
                        stored.resolved.amended(|plan| plan.gates.replace_with(gates))?;
                    found.add(folder, record, stored);
                }
                None if folder.exists() => found.fault(folder, format!("has no {RECORD_FILE}")),
                None => found.fault(folder, "does not exist".into()),
            }
        }
        Ok(found.close()?)
    }

    /// That of the whole run.
    pub(crate) fn header(&self) -> &Header {
        &self.resolved.header
    }

    /// Writes the whole run into a folder of its own.
    pub(crate) fn merge(
        self,
        out: &OutputFolder,
        game: &dyn AnyGame,
        spec: &TournamentSpec,
        observer: &dyn Observer,
    ) -> Result<Results, TournamentError> {
        let folder = Folder::claim(out)?;
        if self.records.iter().any(|shard| is_same_file(&shard.record, &folder.record())) {
            let error =
                InputError::new("--out is one of the shards").with_hint("name a new folder");
            return Err(error.in_file(folder.path.display().to_string()).into());
        }
        if out.existing != Existing::Replace {
            folder.check_unused(&self.resolved, "add --force to replace it")?;
        }
        self.merge_into(&folder, game, spec, observer)
    }

    pub(super) fn merge_into(
        self,
        folder: &Folder,
        game: &dyn AnyGame,
        spec: &TournamentSpec,
        observer: &dyn Observer,
    ) -> Result<Results, TournamentError> {
        let Self { resolved, mut records, games } = self;
        let mut builds = BotBuilds::default();
        let mut files = ResultFiles::begin(folder, &resolved, None)?;
        for shard in &records {
            let shard_folder = shard.record.parent().unwrap_or(Path::new(""));
            builds.join(BotBuilds::read(shard_folder)?);
            files.stored_forfeits.add_folder(shard_folder, &shard.lines.secrets);
        }
        if !spec.options.allow_rebuilt {
            builds.check_one_build_each()?;
        }
        let width = resolved.plan.encounter_games();
        let mut lines = (0..).map_while(|index| {
            if index < games {
                return Some(line_of(index, width, &mut records));
            }
            // Whatever a shard holds beyond its share is refused like any line out of place.
            records.iter_mut().find_map(|shard| shard.lines.next())
        });
        let mut writer = ResultWriter::new(game, &resolved, Some(files), observer, spec.jobs);
        writer.read(&mut lines)?;
        writer.take_over(&builds)?;
        writer.close()
    }
}

/// The next line of the shard that has the game at `index`, with `width` games to an encounter.
fn line_of(index: u64, width: u64, records: &mut [ShardRecord]) -> Result<Source, InputError> {
    let owner = Shard::owner(index / width, records.len() as u64);
    let lines = &mut records[owner as usize].lines;
    match lines.next() {
        Some(line) => line,
        None => Err(InputError::new(format!("game {index} is missing")).in_file(lines.name())),
    }
}

/// `shard 1/4`, or `shards 1/4 and 3/4`.
pub(super) fn name_shards(shards: &[Shard]) -> String {
    format!("shard{} {}", if shards.len() == 1 { "" } else { "s" }, list(shards, "and"))
}
