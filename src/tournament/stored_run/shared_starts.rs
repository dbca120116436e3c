//! Reading a record that stores each start of its map again for each setup, as the first release
//! did, as if it stored them once.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::record::plan::ResolvedPlan;
use crate::support::text::InputError;

/// Turns the lines of such a record into those that are written today.
pub(super) struct LineMigration {
    setups: usize,
    /// By the old index of the start.
    max_plies: Vec<Option<u32>>,
}

impl LineMigration {
    /// The plan as it is written today, and what its lines need, if anything.
    pub(super) fn of(stored: ResolvedPlan) -> Result<(ResolvedPlan, Option<Self>), InputError> {
        let setups = stored.plan.starts_per_round();
        if stored.plan.map.is_none() || setups == 1 {
            return Ok((stored, None));
        }
        let ResolvedPlan { mut header, mut plan, .. } = stored;
        let max_plies = header.starts.iter().map(|start| start.max_plies).collect();
        header.starts = header.starts.into_iter().step_by(setups).collect();
        plan.shared_starts = true;
        Ok((ResolvedPlan::new(header, plan)?, Some(Self { setups, max_plies })))
    }

    /// The new text of `line`. A damaged one has none, and is refused as it stands.
    pub(super) fn migrated(&self, line: &str) -> Option<String> {
        #[derive(Deserialize)]
        struct Line<'a> {
            #[serde(borrow)]
            start: &'a RawValue,
        }
        let number = serde_json::from_str::<Line>(line).ok()?.start.get();
        let (before, rest) = line.split_at(number.as_ptr().addr() - line.as_ptr().addr());
        let old: usize = number.parse().ok()?;
        let of_first_setup = *self.max_plies.get(old - old % self.setups)?;
        let limit = match *self.max_plies.get(old)? {
            Some(own) if Some(own) != of_first_setup => format!(",\"max_plies\":{own}"),
            _ => String::new(),
        };
        Some(format!("{before}{}{limit}{}", old / self.setups, &rest[number.len()..]))
    }
}
