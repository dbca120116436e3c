//! The page's charts, from the results.

use super::sweep_axes::SweepAxes;
use super::tables::chosen_rows;
use super::words;
use crate::report::labels::{self, name};
use crate::report::numbers::{grouped, percent};
use crate::report::phrases::verdict;
use crate::report::plot::{Bar, Estimate, Percent, Plot, Scale, Series, Tick};
use crate::tournament::results::{Lengths, Results, Row, SprtProgress};

/// As many as the style has colours.
pub(super) const SWEEP_SERIES: usize = 8;
const SWEEP_VALUES: usize = 64;
pub(super) const SWEEP_LABELS: usize = 8;
/// How far apart the lines' marks stand, as a share of a step, so that none hides another.
const SWEEP_STAGGER: f64 = 0.035;
const CROSS_TABLE_PLAYERS: usize = 32;

const RATES_ACROSS: Scale = Scale { from: 0.0, to: 1.0 };
const RATES_UP: Scale = Scale { from: 1.0, to: 0.0 };

/// A labelled bar that lies across the page.
pub(super) struct Gauge {
    pub(super) label: String,
    pub(super) length: Percent,
    pub(super) interval: Option<(Percent, Percent)>,
    /// What a gate asks for.
    pub(super) needed: Option<Tick>,
    pub(super) is_unmet: bool,
    pub(super) figure: String,
    pub(super) detail: String,
}

/// The highest win rate that a gate asks of the player of `row`.
fn needed_rate(results: &Results, row: &Row) -> Option<f64> {
    let player = results.plan.players.iter().find(|player| player.name == row.player)?;
    let gates =
        results.plan.gates.min_win_rate.iter().filter(|gate| player.answers_to(&gate.player));
    gates.map(|gate| gate.rate).reduce(f64::max)
}

fn needed_tick(scale: Scale, rate: f64) -> Tick {
    scale.tick(rate, format!("needs {}%", (rate * 1e11).round() / 1e9))
}

pub(super) fn win_rates(results: &Results, most: usize) -> Vec<Gauge> {
    let axes = SweepAxes::new(&results.plan.setups);
    let gauge = |row: &Row| {
        let (rate, ends) = row.win_rate().zip(row.win_rate_interval())?;
        Some(Gauge {
            label: axes.matchup(row),
            length: RATES_ACROSS.place(rate),
            interval: Some((RATES_ACROSS.place(ends.low), RATES_ACROSS.place(ends.high))),
            needed: needed_rate(results, row).map(|needed| needed_tick(RATES_ACROSS, needed)),
            is_unmet: results.is_unmet(row),
            figure: percent(rate),
            detail: labels::rate_interval(ends),
        })
    };
    chosen_rows(results, most).into_iter().filter_map(gauge).collect()
}

pub(super) fn endings(results: &Results, most: usize) -> Vec<Gauge> {
    let gauges = results.endings.iter().take(most).map(|ending| {
        let share = ending.games as f64 / results.games as f64;
        Gauge {
            label: name(&verdict(results.facts, ending.outcome, ending.reason.as_deref())),
            length: RATES_ACROSS.place(share),
            interval: None,
            needed: None,
            is_unmet: false,
            figure: percent(share),
            detail: words::games(ending.games),
        }
    });
    gauges.collect()
}

/// One player's line of the cross-table.
pub(super) struct CrossRow {
    pub(super) player: String,
    /// Against each player in turn, if they met.
    pub(super) meetings: Vec<Option<CrossCell>>,
}

pub(super) struct CrossCell {
    pub(super) score: String,
    /// Won, neither, lost.
    pub(super) games: String,
    /// From -100, all lost, to 100.
    pub(super) lead: i64,
}

/// The best players against one another, over all setups. Empty in a game for one.
pub(super) fn cross_table(results: &Results) -> Vec<CrossRow> {
    let ranked = results.ranking.iter().filter(|standing| standing.rating.is_some());
    let players: Vec<&str> =
        ranked.map(|it| it.player.as_str()).take(CROSS_TABLE_PLAYERS).collect();
    let line = |player: &&str| {
        let own: Vec<&Row> = results.rows.iter().filter(|row| row.player == *player).collect();
        let meetings = players.iter().map(|&opponent| meeting(&own, opponent)).collect();
        CrossRow { player: name(player), meetings }
    };
    players.iter().map(line).collect()
}

fn meeting(own: &[&Row], opponent: &str) -> Option<CrossCell> {
    let rows = || own.iter().filter(|row| row.opponent() == Some(opponent));
    let [games, wins, losses] = [Row::games, Row::wins, Row::losses]
        .map(|figure| rows().map(|row| figure(row)).sum::<u64>());
    let lead = (games > 0).then(|| (wins as f64 - losses as f64) / games as f64)?;
    Some(CrossCell {
        score: percent((games + wins - losses) as f64 / 2.0 / games as f64),
        games: [wins, games - wins - losses, losses].map(grouped).join(" · "),
        lead: (lead * 100.0).round() as i64,
    })
}

pub(super) fn lengths(lengths: &Lengths) -> Option<Plot> {
    let (tallest, width) = (*lengths.bins.iter().max()?, u64::from(lengths.width()));
    let across = Scale { from: 0.0, to: (lengths.bins.len() as u64 * width) as f64 };
    let up = Scale { from: tallest as f64, to: 0.0 };
    let filled = (0..).zip(&lengths.bins).filter(|&(_, &games)| games > 0);
    let bars = filled.map(|(bin, &games): (u64, _)| {
        let (least, next) = (bin * width, (bin + 1) * width);
        let span = if width == 1 { grouped(least) } else { format!("{least} to {}", next - 1) };
        Bar {
            left: across.place(least as f64),
            right: across.place(next as f64),
            top: up.place(games as f64),
            tip: format!("{span} plies: {}", words::games(games)),
        }
    });
    Some(Plot {
        description: "The number of games of each length".into(),
        x_title: "plies".into(),
        x_ticks: across.counts(),
        y_ticks: up.counts(),
        bars: bars.collect(),
        ..Plot::default()
    })
}

pub(super) fn sprt(sprt: &SprtProgress) -> Plot {
    let (lower, upper, hypotheses) = (sprt.test.lower(), sprt.test.upper(), sprt.test.hypotheses);
    let ratios = || sprt.path().map(|point| point.llr);
    let (least, most) = (ratios().fold(lower, f64::min), ratios().fold(upper, f64::max));
    let margin = (most - least) / 8.0;
    let across = Scale { from: 0.0, to: sprt.latest.games.max(1) as f64 };
    let up = Scale { from: most + margin, to: least - margin };
    let line = sprt.path().map(|point| (across.place(point.games as f64), up.place(point.llr)));
    Plot {
        description: "The log-likelihood ratio after each game, between its two bounds".into(),
        x_title: "games".into(),
        x_ticks: across.counts(),
        y_ticks: [lower, 0.0, upper].map(|ratio| up.tick(ratio, format!("{ratio:.2}"))).into(),
        thresholds: vec![
            up.tick(upper, format!("passes here, as {:+} Elo", hypotheses.elo1)),
            up.tick(lower, format!("fails here, as {:+} Elo", hypotheses.elo0)),
        ],
        series: vec![Series { name: String::new(), line: line.collect(), marks: Vec::new() }],
        ..Plot::default()
    }
}

/// Win rates along the swept setting that has the most values, with a line for each side and each
/// choice of the other settings. It comes with a note if some were left out.
pub(super) fn sweep(results: &Results) -> Option<(Plot, Option<String>)> {
    let axes = SweepAxes::new(&results.plan.setups);
    let (key, all_values) = axes.widest()?;
    let values = &all_values[..all_values.len().min(SWEEP_VALUES)];
    let mut lines = lines(results, &axes.without(key));
    let rest = "win_rates.csv has all.";
    let more_lines = (lines.len() > SWEEP_SERIES)
        .then(|| format!("Only {SWEEP_SERIES} of the lines are drawn. {rest}"));
    let note = labels::part(values.len(), all_values.len() as u64, "values", rest).or(more_lines);
    lines.truncate(SWEEP_SERIES);
    let mut thresholds: Vec<Tick> = Vec::new();
    for (row, needed) in
        lines.iter().filter_map(|(_, rows)| Some((rows[0], needed_rate(results, rows[0])?)))
    {
        let tick = needed_tick(RATES_UP, needed);
        if thresholds.iter().all(|known| known.at != tick.at) {
            thresholds
                .push(Tick { label: format!("{} {}", name(&row.player), tick.label), ..tick });
        }
    }
    let across = Scale { from: -0.5, to: values.len() as f64 - 0.5 };
    let middle = (lines.len() as f64 - 1.0) / 2.0;
    let series = (0..).zip(lines).map(|(number, (name, rows)): (u8, _)| {
        let mark_of = |row: &Row| {
            let place = values.iter().position(|&it| Some(it) == row.setup.settings().get(key))?;
            mark(row, across.place(place as f64 + (f64::from(number) - middle) * SWEEP_STAGGER))
        };
        let mut marks: Vec<Estimate> = rows.into_iter().filter_map(mark_of).collect();
        marks.sort_by(|a, b| a.x.0.total_cmp(&b.x.0));
        Series::through(name, marks)
    });
    let labels = values.iter().enumerate().step_by(values.len().div_ceil(SWEEP_LABELS));
    let plot = Plot {
        description: format!("Win rates by {}", name(key)),
        x_title: name(key),
        x_ticks: labels.map(|(place, value)| across.tick(place as f64, name(value))).collect(),
        y_ticks: [0, 25, 50, 75, 100]
            .map(|share| RATES_UP.tick(f64::from(share) / 100.0, format!("{share}%")))
            .into(),
        series: series.collect(),
        thresholds,
        ..Plot::default()
    };
    Some((plot, note))
}

/// The rows under each name that `axes` gives them. Those that miss a gate come first, and the stronger
/// side of a pairing before any weaker one. There is at most one name more than can be drawn.
fn lines<'a>(results: &'a Results, axes: &SweepAxes) -> Vec<(String, Vec<&'a Row>)> {
    let rank = |player: &str| results.ranking.iter().position(|it| it.player == player);
    let is_weaker =
        |row: &&Row| row.opponent().is_some_and(|other| rank(other) < rank(&row.player));
    let (unmet, met): (Vec<_>, Vec<_>) = results.rows.iter().partition(|row| results.is_unmet(row));
    let (weaker, stronger): (Vec<_>, Vec<_>) = met.into_iter().partition(is_weaker);
    let mut lines: Vec<(String, Vec<&Row>)> = Vec::new();
    for row in unmet.into_iter().chain(stronger).chain(weaker) {
        let name = axes.matchup(row);
        match lines.iter().position(|(known, _)| *known == name) {
            Some(place) => lines[place].1.push(row),
            None if lines.len() <= SWEEP_SERIES => lines.push((name, vec![row])),
            None => {}
        }
    }
    lines
}

fn mark(row: &Row, x: Percent) -> Option<Estimate> {
    let (rate, ends) = row.win_rate().zip(row.win_rate_interval())?;
    let [y, top, bottom] = [rate, ends.high, ends.low].map(|rate| RATES_UP.place(rate));
    let tip = format!("{} ({})", percent(rate), labels::rate_interval(ends));
    Some(Estimate { x, y, top, bottom, tip, is_alarm: false })
}
