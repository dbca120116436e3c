//! Finding out whether some folders are all the shards of one plan.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{ShardRecord, ShardRecords, name_shards};
use crate::record::plan::{ResolvedPlan, Shard, differences};
use crate::support::text::{InputError, list, plural};
use crate::tournament::stored_run::StoredRun;

/// Faults that one message lists.
const LISTED_FAULTS: usize = 4;

/// The shards that have been opened so far, and all that is wrong with them.
#[derive(Default)]
pub(super) struct ShardSet {
    first: Option<FirstShard>,
    /// By the index of the shard.
    present: BTreeMap<u64, ShardRecord>,
    faults: Vec<String>,
}

/// The shard to which the others are held.
struct FirstShard {
    folder: PathBuf,
    resolved: ResolvedPlan,
    shards: u64,
}

impl FirstShard {
    /// What sets the plan of another `shard` apart, if anything does.
    fn complaint(&self, resolved: &ResolvedPlan, shard: Shard) -> Option<String> {
        let mut found = differences(resolved, &self.resolved);
        let theirs = &resolved.header.product;
        let ours = &self.resolved.header.product;
        if theirs != ours {
            found.push(format!("the product version is {theirs}, not {ours}"));
        }
        if shard.count != self.shards {
            found.push(format!("the number of shards is {}, not {}", shard.count, self.shards));
        }
        if found.is_empty() {
            return None;
        }
        Some(format!(
            "is from another plan than {}: {}",
            self.folder.display(),
            found.join(", and ")
        ))
    }
}

impl ShardSet {
    pub(super) fn fault(&mut self, folder: &Path, complaint: String) {
        self.faults.push(format!("{} {complaint}", folder.display()));
    }

    pub(super) fn add(&mut self, folder: &Path, record: PathBuf, run: StoredRun) {
        let games = run.games();
        let StoredRun { resolved, lines, .. } = run;
        let Some(shard) = resolved.plan.share().as_shard() else {
            return self.fault(folder, "holds a single game (--only), not a shard".into());
        };
        let first = self.first.get_or_insert_with(|| FirstShard {
            folder: folder.into(),
            resolved: resolved.clone(),
            shards: shard.count,
        });
        if let Some(complaint) = first.complaint(&resolved, shard) {
            return self.fault(folder, complaint);
        }
        if let Some(twin) = self.present.get(&shard.index) {
            let both = list([twin.folder.display(), folder.display()], "and");
            return self.faults.push(format!("shard {shard} is repeated, in {both}"));
        }
        // A whole run ends where its SPRT stopped. If that was too soon, the test is undecided.
        let may_have_stopped = resolved.plan.gates.sprt.is_some() && resolved.plan.shard.is_none();
        if games < resolved.games() && !may_have_stopped {
            let planned = plural(resolved.games(), "game");
            self.fault(
                folder,
                format!("is unfinished: shard {shard} has {games} of its {planned}"),
            );
        }
        self.present
            .insert(shard.index, ShardRecord { folder: folder.into(), record, games, lines });
    }

    pub(super) fn close(mut self) -> Result<ShardRecords, InputError> {
        if self.faults.len() > LISTED_FAULTS {
            let rest = self.faults.split_off(LISTED_FAULTS).len();
            self.faults.push(format!("so it is with {rest} more"));
        }
        let absent = self.absent();
        if !absent.is_empty() {
            let verb = if absent.len() == 1 { "is" } else { "are" };
            self.faults.push(format!("{} {verb} missing", name_shards(&absent)));
        }
        match self.first {
            Some(first) if self.faults.is_empty() => Ok(ShardRecords {
                resolved: first.resolved.amended(|plan| plan.shard = None)?,
                games: self.present.values().map(|record| record.games).sum(),
                records: self.present.into_values().collect(),
            }),
            _ => Err(InputError::new(format!("cannot merge: {}", self.faults.join("; ")))),
        }
    }

    fn absent(&self) -> Vec<Shard> {
        let count = self.first.as_ref().map_or(0, |first| first.shards);
        let indexes = (0..count).filter(|index| !self.present.contains_key(index));
        indexes.map(|index| Shard { index, count }).collect()
    }
}
