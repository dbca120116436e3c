//! The page of `replay history`.

use askama::Template;

use super::report::table;
use super::{History, Point, Series};
use crate::report::labels;
use crate::report::numbers::percent;
use crate::report::plot::{Estimate, Plot, Scale, Series as Line};
use crate::report::table::{ColumnKind, Table};
use crate::support::text::plural;
use crate::tournament::results::Gate;

const PLOTS: usize = 100;
const ROWS: usize = 2_000;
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

/// One page that needs no other file.
pub(crate) fn history_page(history: &History, gate: Option<&Gate>) -> String {
    let drops =
        |series: &Series| series.points.iter().filter(|point| point.drop().is_some()).count();
    let mut series = Vec::from_iter(&history.series);
    series.sort_by_key(|series| drops(series) == 0);
    let all_drops: usize = history.series.iter().map(drops).sum();
    let page = HistoryPage {
        title: "Win rates over time",
        facts: [
            plural(history.runs.len(), "run"),
            plural(all_drops, "drop") + " that chance does not explain",
        ],
        gate,
        plots: series.iter().take(PLOTS).map(|series| plot(history, series)).collect(),
        plots_note: (series.len() > PLOTS).then(|| {
            format!("These are {PLOTS} of {} pairings, those with a drop first.", series.len())
        }),
        runs: table(history, ROWS),
    };
    page.to_string() + "\n"
}

fn plot(history: &History, series: &Series) -> Plot {
    let ends = series
        .points
        .iter()
        .filter_map(|point| point.row.interval())
        .flat_map(|it| [it.low, it.high]);
    let (up, ticks) = Scale::around(ends.map(|rate| rate.clamp(0.0, 1.0) * 100.0));
    let across = Scale { from: -0.5, to: history.runs.len() as f64 - 0.5 };
    let mark = |point: &Point| {
        let (rate, ends) = (point.row.win_rate(), point.row.interval()?);
        let [y, top, bottom] = [rate, ends.high, ends.low].map(|rate| up.place(rate * 100.0));
        let run = labels::name(&history.runs[point.run].name);
        let tip = format!("{run}: {} ({})", percent(rate), labels::rate_interval(ends));
        Some(Estimate {
            x: across.place(point.run as f64),
            y,
            top,
            bottom,
            tip,
            is_alarm: point.drop().is_some(),
        })
    };
    let labels =
        history.runs.iter().enumerate().rev().step_by(history.runs.len().div_ceil(RUN_LABELS));
    let row = series.points[0].row;
    Plot {
        description: labels::text(&format!("{}: {}", row.game, row.subject())),
        x_title: "run".into(),
        x_ticks: labels
            .map(|(place, run)| across.tick(place as f64, labels::name(&run.name)))
            .collect(),
        y_ticks: ticks.into_iter().map(|rate| up.tick(rate, format!("{rate}%"))).collect(),
        series: vec![Line::through(String::new(), series.points.iter().filter_map(mark).collect())],
        ..Plot::default()
    }
}
