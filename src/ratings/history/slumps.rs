//! Drops that follow one another, told by the run at which they began.

use super::drops::Measure;
use super::{History, Series, SeriesPoint};
use crate::report::labels::name;
use crate::report::numbers::percent;
use crate::support::text::plural;

/// Runs of one series that have a drop each, with none between them that has not.
pub(super) struct Slump<'a> {
    /// There is at least one.
    points: &'a [SeriesPoint],
    /// The run before the first, which had no drop.
    before: &'a SeriesPoint,
    /// The run after the last, unless the slump lasts.
    pub(super) after: Option<&'a SeriesPoint>,
}

/// The oldest comes first. The first run of a series is never a drop.
pub(super) fn of(series: &Series) -> Vec<Slump<'_>> {
    let mut slumps = Vec::new();
    let mut start = 0;
    for points in series.points.chunk_by(|one, next| one.is_drop() == next.is_drop()) {
        let end = start + points.len();
        if points[0].is_drop() {
            let before = &series.points[start - 1];
            slumps.push(Slump { points, before, after: series.points.get(end) });
        }
        start = end;
    }
    slumps
}

impl Slump<'_> {
    /// The name of the run at which it began.
    pub(super) fn first_run(&self, history: &History) -> String {
        run_name(history, &self.points[0])
    }

    /// How deep it was at first, what to compare, and whether it is over.
    pub(super) fn course(&self, history: &History) -> String {
        let first = &self.points[0];
        let fall = first.first_drop().expect("every point of a slump has a drop");
        let measure = match fall.measure {
            Measure::WinRate => "win rate",
            Measure::Score => "score",
        };
        let runs = plural(self.points.len(), "run");
        let end = match self.after {
            Some(after) => {
                format!("It lasted {runs}, and was over at {}", run_name(history, after))
            }
            None => format!("It has lasted {runs} so far"),
        };
        format!(
            "The {measure} fell from {} to {}, so look at what changed after {}. {end}",
            percent(fall.before),
            percent(fall.now),
            run_name(history, self.before)
        )
    }
}

fn run_name(history: &History, point: &SeriesPoint) -> String {
    name(&history.runs[point.run].name)
}
