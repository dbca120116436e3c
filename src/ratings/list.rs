//! A rating list, with what a reader must know of it.

use std::fmt::{self, Display};

use super::cross_table::CrossTable;
use crate::record::plan::PlayerElo;
use crate::support::text::list;
use crate::tournament::Standing;
use crate::tournament::report::ranking;

/// The ratings of all the players of some sources. It displays as the table that `replay rate`
/// prints.
#[derive(Clone, Debug)]
pub struct RatingList {
    standings: Vec<Standing>,
    cross_table: CrossTable,
    pub(super) anchor: Option<PlayerElo>,
    notes: Vec<String>,
}

impl RatingList {
    pub(super) fn new(
        standings: Vec<Standing>,
        cross_table: CrossTable,
        anchor: Option<PlayerElo>,
        notes: Vec<String>,
    ) -> Self {
        Self { standings, cross_table, anchor, notes }
    }

    /// The players, best first. If some never met, they come group by group.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The losses, draws and wins of `player` against `opponent`, if they have met.
    pub fn results(&self, player: &str, opponent: &str) -> Option<[u64; 3]> {
        self.cross_table.results(player, opponent)
    }

    /// What was left out or counted only once, in sentences without a full stop.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What may make the list misleading, in sentences without a full stop.
    pub fn warnings(&self) -> Vec<String> {
        let names = |group: &[Standing]| list(group.iter().map(|it| &it.player), "and");
        let groups: Vec<String> = ranking::groups(&self.standings).map(names).collect();
        if groups.len() < 2 {
            return Vec::new();
        }
        let groups = groups.join("; ");
        vec![format!("these groups never met, so their ratings cannot be compared: {groups}")]
    }

    /// What `--format csv` prints.
    pub fn csv(&self) -> String {
        ranking::csv(&self.standings)
    }

    /// What `--format json` prints: an object for each player, one a line.
    pub fn json(&self) -> String {
        ranking::json(&self.standings)
    }
}

impl Display for RatingList {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&ranking::text(&self.standings))
    }
}
