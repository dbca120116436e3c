//! Joining shards into the run that one machine would have made.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::bot_builds::BotBuilds;
use super::error::TournamentError;
use super::folder::{Existing, Folder, OutputFolder, RECORD_FILE, ResultFiles};
use super::observer::Observer;
use super::results::Results;
use super::spec::TournamentSpec;
use super::stored_run::{GameLines, StoredRun};
use super::writer::ResultWriter;
use crate::erased::AnyGame;
use crate::record::plan::{Gates, ResolvedPlan, Shard, differences};
use crate::support::text::{InputError, list, plural};

/// Faults that one message lists.
const LISTED_FAULTS: usize = 4;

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

    /// The name of their game.
    pub(crate) fn game(&self) -> &str {
        &self.resolved.header.game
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
        let own = folder.record().canonicalize().ok();
        if own.is_some() && self.records.iter().any(|shard| shard.record.canonicalize().ok() == own)
        {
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
        let (width, count) = (resolved.plan.encounter_games(), records.len() as u64);
        let mut lines = (0..).map_while(|index| {
            if index >= games {
                // Whatever a shard holds beyond its share is refused like any line out of place.
                return records.iter_mut().find_map(|shard| shard.lines.next());
            }
            let lines = &mut records[Shard::owner(index / width, count) as usize].lines;
            let lack =
                |name: &str| InputError::new(format!("game {index} is missing")).in_file(name);
            Some(lines.next().unwrap_or_else(|| Err(lack(lines.name()))))
        });

        let mut writer = ResultWriter::new(game, &resolved, Some(files), observer, spec.jobs);
        writer.read(&mut lines, game)?;
        writer.take_over(&builds)?;
        writer.close(game)
    }
}

/// The shards that have been opened so far, and all that is wrong with them.
#[derive(Default)]
struct ShardSet {
    /// The first shard, to which the others are held, and its number of shards.
    reference: Option<(PathBuf, ResolvedPlan, u64)>,
    present: BTreeMap<u64, (PathBuf, ShardRecord)>,
    faults: Vec<String>,
}

impl ShardSet {
    fn fault(&mut self, folder: &Path, complaint: String) {
        self.faults.push(format!("{} {complaint}", folder.display()));
    }

    fn add(&mut self, folder: &Path, record: PathBuf, run: StoredRun) {
        let (stored, StoredRun { resolved, lines, .. }) = (run.games(), run);
        let Some(shard) = resolved.plan.share().as_shard() else {
            return self.fault(folder, "holds a single game (--only), not a shard".into());
        };
        let (first, reference, count) =
            self.reference.get_or_insert_with(|| (folder.into(), resolved.clone(), shard.count));
        let mut found = differences(&resolved, reference);
        let (theirs, ours) = (&resolved.header.product, &reference.header.product);
        if theirs != ours {
            found.push(format!("the product version is {theirs}, not {ours}"));
        }
        if shard.count != *count {
            found.push(format!("the number of shards is {}, not {count}", shard.count));
        }
        if !found.is_empty() {
            let complaint =
                format!("is from another plan than {}: {}", first.display(), found.join(", and "));
            return self.fault(folder, complaint);
        }
        if let Some((twin, _)) = self.present.get(&shard.index) {
            let both = list([twin.display(), folder.display()], "and");
            return self.faults.push(format!("shard {shard} is repeated, in {both}"));
        }
        // A whole run ends where its SPRT stopped. If that was too soon, the test is undecided.
        let may_have_stopped = resolved.plan.gates.sprt.is_some() && resolved.plan.shard.is_none();
        if stored < resolved.games() && !may_have_stopped {
            let games = plural(resolved.games(), "game");
            self.fault(folder, format!("is unfinished: shard {shard} has {stored} of its {games}"));
        }
        self.present
            .insert(shard.index, (folder.into(), ShardRecord { record, games: stored, lines }));
    }

    fn close(mut self) -> Result<ShardRecords, InputError> {
        let count = self.reference.as_ref().map_or(0, |(.., count)| *count);
        let absent = (0..count).filter(|index| !self.present.contains_key(index));
        let absent: Vec<Shard> = absent.map(|index| Shard { index, count }).collect();
        if self.faults.len() > LISTED_FAULTS {
            let rest = self.faults.split_off(LISTED_FAULTS).len();
            self.faults.push(format!("so it is with {rest} more"));
        }
        if !absent.is_empty() {
            let verb = if absent.len() == 1 { "is" } else { "are" };
            self.faults.push(format!("{} {verb} missing", name_shards(&absent)));
        }
        match self.reference {
            Some((_, reference, _)) if self.faults.is_empty() => Ok(ShardRecords {
                resolved: reference.amended(|plan| plan.shard = None)?,
                games: self.present.values().map(|(_, record)| record.games).sum(),
                records: self.present.into_values().map(|(_, record)| record).collect(),
            }),
            _ => Err(InputError::new(format!("cannot merge: {}", self.faults.join("; ")))),
        }
    }
}

/// `shard 1/4`, or `shards 1/4 and 3/4`.
pub(super) fn name_shards(shards: &[Shard]) -> String {
    format!("shard{} {}", if shards.len() == 1 { "" } else { "s" }, list(shards, "and"))
}
