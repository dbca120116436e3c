//! What `history` reads of a result folder: `win_rates.csv` and `run.json`.

use std::path::{Path, PathBuf};

use super::folders;
use super::rate_row::{self, RateRow};
use crate::record::plan::ResolvedPlan;
use crate::record::{GameFile, RECORD_FILE};
use crate::report::cells::text_cell;
use crate::support::text::{InputError, Lines, Source};
use crate::tournament::report::{FACTS_FILE, RATES_FILE, SUMMARY_FILE};
use crate::tournament::results::RunFacts;

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) name: String,
    pub(super) facts: RunFacts,
    pub(super) rows: Vec<RateRow>,
}

impl Run {
    /// The runs in `folders`, the oldest first.
    pub(super) fn read_all(folders: &[PathBuf]) -> Result<Vec<Self>, InputError> {
        let folders = folders::in_order(folders);
        let names = folders::names(&folders);
        folders.into_iter().zip(names).map(|(folder, name)| Self::read(folder, name)).collect()
    }

    fn read(folder: &Path, name: String) -> Result<Self, InputError> {
        let rates = folder.join(RATES_FILE);
        if !rates.exists() {
            let cause = if folder.is_dir() {
                format!("this folder has no {RATES_FILE}, so it holds no finished run")
            } else {
                "no such folder".into()
            };
            return Err(InputError::new(cause).in_file(folder.display().to_string()));
        }
        let facts = facts(folder)?;
        let rows = rate_row::read(&Source::read(rates)?, &facts)?;
        Ok(Self { name, facts, rows })
    }

    /// Those that a gate names, or else the outside bots, as `win_rates.csv` spells them.
    pub(super) fn players_under_test(&self) -> Option<Vec<String>> {
        let RunFacts { gated, outside, .. } = &self.facts;
        let names = [gated, outside].into_iter().find(|names| !names.is_empty())?;
        Some(names.iter().map(|name| text_cell(name).into_owned()).collect())
    }
}

fn facts(folder: &Path) -> Result<RunFacts, InputError> {
    let path = folder.join(FACTS_FILE);
    if !path.exists() {
        return Ok(facts_of_older_folder(folder));
    }
    let source = Source::read(path)?;
    serde_json::from_str(source.text()).map_err(|error| {
        source.error(format!("this does not describe a run: {error}")).on_line(error.line())
    })
}

/// A folder without `run.json` has the plan in its record, and the seed at the end of its summary.
fn facts_of_older_folder(folder: &Path) -> RunFacts {
    facts_of_record(folder)
        .unwrap_or_else(|| RunFacts { seed: seed_of_summary(folder), ..RunFacts::default() })
}

fn facts_of_record(folder: &Path) -> Option<RunFacts> {
    let lines = Lines::open(folder.join(RECORD_FILE)).ok()?;
    let header = GameFile::open(lines).ok()?.header()?.clone();
    let resolved = ResolvedPlan::read(header).ok()?;
    Some(RunFacts::of_plan(&resolved.plan))
}

fn seed_of_summary(folder: &Path) -> Option<u64> {
    let summary = Source::read(folder.join(SUMMARY_FILE)).ok()?;
    summary.text().lines().find_map(|line| {
        let (_, seed) = line.rsplit_once("· seed ")?;
        seed.trim().parse().ok()
    })
}
