//! The results of many runs in a row, and the drops among them that chance does not explain.

mod drops;
mod folders;
#[cfg(any(feature = "_fuzzing", test))]
pub(crate) mod fuzzing;
mod gate;
mod page;
mod rate_row;
mod report;
mod run;
mod series;
mod slumps;
mod spec;
#[cfg(test)]
mod tests;

pub(crate) use self::gate::MaxDrop;
use self::run::Run;
pub use self::series::{Series, SeriesPoint};
pub use self::spec::HistorySpec;
use crate::support::text::InputError;
use crate::tournament::{Gate, Verdict};

/// The win rates of some runs in a row. It displays as the table that `replay history` prints.
/// [`HistorySpec`] has an example.
#[derive(Clone, Debug)]
pub struct History {
    /// There is at least one.
    runs: Vec<Run>,
    series: Vec<Series>,
    gate: Option<Gate>,
}

impl History {
    /// The `runs` come oldest first.
    fn new(runs: Vec<Run>, max_drop: Option<&MaxDrop>) -> Result<Self, InputError> {
        if runs.is_empty() {
            return Err(InputError::new("there is no result folder to follow"));
        }
        let player = match max_drop {
            Some(max_drop) => max_drop.player(&runs)?,
            None => None,
        };
        let mut series = series::follow(&runs, player);
        drops::mark(&mut series);
        let mut history = Self { runs, series, gate: None };
        history.gate = max_drop.map(|max_drop| max_drop.judge(&history));
        Ok(history)
    }

    /// The names of the runs, the oldest first. Each is the name of its folder, with as many
    /// parent folders as it takes to tell the runs apart.
    pub fn runs(&self) -> Vec<&str> {
        self.runs.iter().map(|run| run.name.as_str()).collect()
    }

    /// A series for each pairing and setup of each player that is followed.
    pub fn series(&self) -> &[Series] {
        &self.series
    }

    /// What [`max_drop`](HistorySpec::max_drop) says of the last run, if it was asked for.
    pub fn gate(&self) -> Option<&Gate> {
        self.gate.as_ref()
    }

    /// The verdict of the [gate](Self::gate). A history without one has passed.
    pub fn verdict(&self) -> Verdict {
        self.gate.as_ref().map_or(Verdict::Passed, |gate| gate.verdict)
    }

    /// The points of the last run.
    fn latest(&self) -> impl Iterator<Item = &SeriesPoint> {
        let lasts = self.series.iter().filter_map(|series| series.points.last());
        lasts.filter(|point| point.run + 1 == self.runs.len())
    }
}
