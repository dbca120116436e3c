//! A rating list as it is asked for.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::RatingList;
use super::league::{League, LeagueOptions};
use crate::games::Registry;
use crate::record::plan::PlayerElo;
use crate::record::{GameFile, record_in};
use crate::support::limits::ELO;
use crate::support::parallel;
use crate::support::text::{InputError, Lines, has_extension, name_when_open};
use crate::support::write_guard::is_same_file;

/// All that `replay rate` can be asked for.
///
/// ```
/// use replay::Registry;
/// use replay::ratings::RatingSpec;
///
/// let spec = RatingSpec::new(["results/sample"]).anchor("random", 0.0);
/// let list = spec.run(&Registry::built_in())?;
///
/// let best = &list.standings()[0];
/// assert_eq!(best.player, "reference-smart");
/// assert!(best.rating.is_some_and(|rating| rating.elo > 0.0));
/// print!("{list}");
/// # Ok::<(), replay::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RatingSpec {
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) anchor: Option<PlayerElo>,
    pub(crate) excluded: Vec<String>,
    pub(crate) trusts_names: bool,
    pub(crate) jobs: Option<NonZeroUsize>,
}

impl RatingSpec {
    /// Each of the `sources` is a result folder, a record or a PGN file. Players are known by their
    /// names, and a game that is given twice counts once.
    pub fn new(sources: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let sources = sources.into_iter().map(Into::into).collect();
        Self { sources, anchor: None, excluded: Vec::new(), trusts_names: false, jobs: None }
    }

    /// Fixes the rating of one player. By default, the mean of all ratings is 0.
    pub fn anchor(self, player: &str, elo: f64) -> Self {
        Self { anchor: Some(PlayerElo { player: player.into(), elo }), ..self }
    }

    /// Ranks without this player, as if its games had not been played. At a table of three or more,
    /// the results among the others still count.
    pub fn exclude(mut self, player: impl Into<String>) -> Self {
        self.excluded.push(player.into());
        self
    }

    /// Rates players of one name as one, even if the records give them different commands or
    /// settings. By default, such records are refused.
    pub fn trust_names(self) -> Self {
        Self { trusts_names: true, ..self }
    }

    /// Sets the number of threads, by default the cores. It never changes the ratings.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Reads the sources and fits the ratings. No game is played again.
    ///
    /// # Errors
    /// If there is no source, one cannot be read or has no finished game between two players, two
    /// players have one name, or the anchor names no player.
    pub fn run(&self, registry: &Registry) -> Result<RatingList, InputError> {
        self.run_opening(registry, &|path| Lines::open(path))
    }

    /// As [`run`](Self::run), while `open` finds each file.
    pub(crate) fn run_opening(
        &self,
        registry: &Registry,
        open: &dyn Fn(&Path) -> Result<Lines, InputError>,
    ) -> Result<RatingList, InputError> {
        self.check()?;
        let mut notes = Vec::new();
        let files = self.files(&mut notes);
        let options = LeagueOptions {
            has_records: files.len() > 1 && !files.iter().all(|file| is_pgn(file)),
            trusts_names: self.trusts_names,
            jobs: self.jobs.unwrap_or_else(parallel::cores),
        };
        let mut league = League::new(options, &self.excluded);
        for file in &files {
            league.add(GameFile::open(open(file)?)?, registry)?;
        }
        notes.extend(league.notes());
        Ok(RatingList::new(
            league.ranking(self.anchor.as_ref())?,
            league.cross_table(),
            self.anchor.clone(),
            notes,
        ))
    }

    fn check(&self) -> Result<(), InputError> {
        if self.sources.is_empty() {
            return Err(InputError::new("there is no source to rate"));
        }
        if let Some(anchor) = &self.anchor
            && !(-ELO..=ELO).contains(&anchor.elo)
        {
            let cause = format!("expected a number from -{ELO} to {ELO}, not {}", anchor.elo);
            return Err(InputError::new(cause).within("--anchor"));
        }
        Ok(())
    }

    /// The files to read. It adds to the `notes` each one that it leaves out.
    fn files(&self, notes: &mut Vec<String>) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = Vec::new();
        for source in &self.sources {
            let file = record_in(source);
            // Games without moves cannot be known again, but their file can.
            if is_pgn(&file) && files.iter().any(|earlier| is_same_file(earlier, &file)) {
                notes.push(format!("{} is given twice, and read once", file.display()));
            } else {
                files.push(file);
            }
        }
        files
    }
}

fn is_pgn(file: &Path) -> bool {
    has_extension(&name_when_open(file), "pgn")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_anchor_out_of_range_is_refused_and_so_is_a_list_of_nothing() {
        let registry = Registry::built_in();
        for elo in [f64::NAN, f64::INFINITY, -2.0 * ELO] {
            let spec = RatingSpec::new(["results/sample"]).anchor("random", elo);
            assert!(spec.run(&registry).unwrap_err().cause().contains("--anchor"));
        }
        assert!(RatingSpec::new([""; 0]).run(&registry).is_err());
    }
}
