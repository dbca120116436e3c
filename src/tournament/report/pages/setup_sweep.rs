//! Win rates or scores along the swept setting of the game that has the most values.

use super::charts::needed_tick;
use super::measure::{Measure, MeasuredRate};
use super::sweep_axes::SweepAxes;
use super::sweep_plot::{MOST_LINES, SweepPlot, scale_of, ticks_of};
use crate::report::labels::{self, name};
use crate::report::numbers::percent;
use crate::report::plot::{Estimate, Percent, Plot, Scale, Series, Tick};
use crate::tournament::results::{Results, Row};

const MOST_VALUES: usize = 64;
/// How far apart the lines' marks stand, as a share of a step, so that none hides another.
const STAGGER: f64 = 0.035;
const RATES_UP: Scale = Scale { from: 1.0, to: 0.0 };

/// The rows of one side, under one choice of the other settings.
struct Line<'a> {
    name: String,
    rows: Vec<&'a Row>,
}

pub(super) fn plot(results: &Results, measure: Measure) -> Option<SweepPlot> {
    let axes = SweepAxes::new(&results.plan.setups);
    let (key, all_values) = axes.widest()?;
    let values = &all_values[..all_values.len().min(MOST_VALUES)];
    let mut lines = lines(results, &axes.without(key));
    let rest = "win_rates.csv has all.";
    let more_lines = (lines.len() > MOST_LINES)
        .then(|| format!("Only {MOST_LINES} of the lines are drawn. {rest}"));
    let note = labels::part(values.len(), all_values.len() as u64, "values", rest).or(more_lines);
    lines.truncate(MOST_LINES);
    let middle = (lines.len() as f64 - 1.0) / 2.0;
    let series = lines.iter().enumerate().map(|(number, line)| {
        line.series(measure, key, values, (number as f64 - middle) * STAGGER)
    });
    let y_tick = |share: u8| RATES_UP.tick(f64::from(share) / 100.0, format!("{share}%"));
    let plot = Plot {
        description: format!("{}s by {}", measure.name(), name(key)),
        x_title: name(key),
        x_ticks: ticks_of(values),
        y_ticks: [0, 25, 50, 75, 100].map(y_tick).into(),
        series: series.collect(),
        thresholds: thresholds(results, measure, &lines),
        ..Plot::default()
    };
    Some(SweepPlot::new(plot, note, &results.rows))
}

/// Those that miss a gate come first, and the stronger side of a pairing before any weaker one.
/// There is at most one more than can be drawn.
fn lines<'a>(results: &'a Results, axes: &SweepAxes) -> Vec<Line<'a>> {
    let rank = |player: &str| results.ranking.iter().position(|it| it.player == player);
    let is_weaker =
        |row: &&Row| row.opponent().is_some_and(|other| rank(other) < rank(&row.player));
    let (unmet, met): (Vec<_>, Vec<_>) = results.rows.iter().partition(|row| results.is_unmet(row));
    let (weaker, stronger): (Vec<_>, Vec<_>) = met.into_iter().partition(is_weaker);
    let mut lines: Vec<Line> = Vec::new();
    for row in unmet.into_iter().chain(stronger).chain(weaker) {
        let name = axes.matchup(row);
        match lines.iter().position(|line| line.name == name) {
            Some(place) => lines[place].rows.push(row),
            None if lines.len() <= MOST_LINES => lines.push(Line { name, rows: vec![row] }),
            None => {}
        }
    }
    lines
}

/// A level for each rate that a gate asks of a line's player.
fn thresholds(results: &Results, measure: Measure, lines: &[Line]) -> Vec<Tick> {
    let mut thresholds: Vec<Tick> = Vec::new();
    for row in lines.iter().map(|line| line.rows[0]) {
        let Some(needed) = measure.needed(results, row) else { continue };
        let tick = needed_tick(RATES_UP, needed);
        if thresholds.iter().all(|known| known.at != tick.at) {
            thresholds
                .push(Tick { label: format!("{} {}", name(&row.player), tick.label), ..tick });
        }
    }
    thresholds
}

impl Line<'_> {
    /// Its marks stand `offset` steps to the right of their values.
    fn series(&self, measure: Measure, key: &str, values: &[&str], offset: f64) -> Series {
        let mark_of = |row: &&Row| {
            let own = row.setup.settings().get(key)?;
            let place = values.iter().position(|&value| value == own)?;
            Some(mark(measure.of(row)?, scale_of(values).place(place as f64 + offset)))
        };
        let mut marks: Vec<Estimate> = self.rows.iter().filter_map(mark_of).collect();
        marks.sort_by(|a, b| a.x.0.total_cmp(&b.x.0));
        Series::through(self.name.clone(), marks)
    }
}

fn mark(measured: MeasuredRate, x: Percent) -> Estimate {
    Estimate {
        x,
        y: RATES_UP.place(measured.rate),
        top: RATES_UP.place(measured.interval.high),
        bottom: RATES_UP.place(measured.interval.low),
        tip: format!("{} ({})", percent(measured.rate), measured.interval_words),
        is_alarm: false,
    }
}
