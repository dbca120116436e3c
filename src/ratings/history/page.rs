//! The page of `replay history`.

use askama::Template;

use super::{History, Series, SeriesPoint, slumps};
use crate::report::labels;
use crate::report::numbers::percent;
use crate::report::plot::{self, Estimate, Plot, Scale};
use crate::report::table::{ColumnKind, Table};
use crate::support::text::plural;
use crate::tournament::report::pages::Headline;
use crate::tournament::{Gate, Verdict};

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
    headlines: Vec<Headline>,
    plots: Vec<SeriesPlot>,
    plots_note: Option<String>,
    runs: Table,
}

struct SeriesPlot {
    plot: Plot,
    /// Where its drops began, and why its intervals are wide.
    notes: Vec<String>,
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
        series.truncate(MOST_PLOTS);
        let page = HistoryPage {
            title: "Win rates over time",
            facts: [
                plural(self.runs.len(), "run"),
                plural(drops, "drop") + " that chance does not explain",
            ],
            gate: self.gate(),
            headlines: self.headlines(&series),
            plots: series.iter().map(|series| self.series_plot(series)).collect(),
            plots_note,
            runs: self.table(MOST_ROWS),
        };
        page.to_string() + "\n"
    }

    /// The gate, and then each drop that still lasts.
    fn headlines(&self, series: &[&Series]) -> Vec<Headline> {
        let mut lines = Vec::from_iter(self.gate().map(Headline::of_gate));
        let tone =
            if self.verdict() == Verdict::Failed { Verdict::Failed } else { Verdict::Undecided };
        for series in series {
            let Some(slump) = slumps::of(series).pop().filter(|it| it.after.is_none()) else {
                continue;
            };
            let subject = series.first_row().subject();
            let sentence = format!("The drop of {subject} began at {}", slump.first_run(self));
            let evidence = Some(slump.course(self));
            lines.push(Headline { evidence, ..Headline::new(tone, &sentence) });
        }
        lines
    }

    fn series_plot(&self, series: &Series) -> SeriesPlot {
        let mut notes = Vec::new();
        for slump in slumps::of(series) {
            notes.push(format!(
                "A drop began at {}. {}.",
                slump.first_run(self),
                slump.course(self)
            ));
        }
        if series.points.iter().any(|point| point.row.widening().is_some()) {
            notes.push("Some intervals are widened by repeats, as the table says.".into());
        }
        SeriesPlot { plot: self.plot(series), notes }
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
        let interval_words = labels::explained_interval(interval, point.row.widening());
        Some(Estimate {
            x: across.place(point.run as f64),
            y: up.place(rate * 100.0),
            top: up.place(interval.high * 100.0),
            bottom: up.place(interval.low * 100.0),
            tip: format!("{run}: {} ({})", percent(rate), interval_words),
            is_alarm: point.is_drop(),
        })
    }
}
