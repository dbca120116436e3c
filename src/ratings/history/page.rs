//! The page of `replay history`.

use askama::Template;

use super::{History, Series, SeriesPoint};
use crate::report::labels;
use crate::report::numbers::percent;
use crate::report::plot::{self, Estimate, Plot, Scale};
use crate::report::table::{ColumnKind, Table};
use crate::support::text::plural;
use crate::tournament::Gate;

const MOST_PLOTS: usize = 100;
const MOST_ROWS: usize = 2_000;
/// How many runs are named below a plot.
const RUN_LABELS: usize = 3;

#[derive(Template)]
#[template(path = "ratings/history/page.html")]
struct HistoryPage<'a> {
    title: &'static str,
    facts: [String; 2],
    gate: Option<&'a Gate>,
    plots: Vec<Plot>,
    plots_note: Option<String>,
    runs: Table,
}

impl History {
    /// What `--html` writes: a page that plots each win rate, and needs no other file.
    pub fn html(&self) -> String {
        let mut series = Vec::from_iter(&self.series);
        series.sort_by_key(|series| series.drops() == 0);
        let drops: usize = self.series.iter().map(Series::drops).sum();
        let plots_note = (series.len() > MOST_PLOTS).then(|| {
            format!("These are {MOST_PLOTS} of {} pairings, those with a drop first.", series.len())
        });
        let page = HistoryPage {
            title: "Win rates over time",
            facts: [
                plural(self.runs.len(), "run"),
                plural(drops, "drop") + " that chance does not explain",
            ],
            gate: self.gate(),
            plots: series.iter().take(MOST_PLOTS).map(|series| self.plot(series)).collect(),
            plots_note,
            runs: self.table(MOST_ROWS),
        };
        page.to_string() + "\n"
    }

    fn plot(&self, series: &Series) -> Plot {
        let intervals = series.points.iter().filter_map(SeriesPoint::win_rate_interval);
        let ends = intervals.flat_map(|interval| [interval.low, interval.high]);
        let (up, ticks) = Scale::around(ends.map(|rate| rate.clamp(0.0, 1.0) * 100.0));
        let across = Scale { from: -0.5, to: self.runs.len() as f64 - 0.5 };
        let mut x_ticks = Vec::new();
        for place in (0..self.runs.len()).rev().step_by(self.runs.len().div_ceil(RUN_LABELS)) {
            x_ticks.push(across.tick(place as f64, labels::name(&self.runs[place].name)));
        }
        let estimates = series.points.iter().filter_map(|point| self.estimate(point, &across, &up));
        let row = series.first_row();
        Plot {
            description: labels::text(&format!("{}: {}", row.game, row.subject())),
            x_title: "run".into(),
            x_ticks,
            y_ticks: ticks.into_iter().map(|rate| up.tick(rate, format!("{rate}%"))).collect(),
            series: vec![plot::Series::through(String::new(), estimates.collect())],
            ..Plot::default()
        }
    }

    /// Where `point` is drawn, unless it has no games.
    fn estimate(&self, point: &SeriesPoint, across: &Scale, up: &Scale) -> Option<Estimate> {
        let interval = point.win_rate_interval()?;
        let rate = point.win_rate();
        let run = labels::name(&self.runs[point.run].name);
        Some(Estimate {
            x: across.place(point.run as f64),
            y: up.place(rate * 100.0),
            top: up.place(interval.high * 100.0),
            bottom: up.place(interval.low * 100.0),
            tip: format!("{run}: {} ({})", percent(rate), labels::rate_interval(interval)),
            is_alarm: point.is_drop(),
        })
    }
}
