//! The page's charts, from the results.

use std::collections::HashMap;

use super::measure::{Measure, MeasuredRate};
use super::sweep_axes::SweepAxes;
use super::tables::chosen_rows;
use super::{sprt_words, words};
use crate::report::cross_table::{CrossRow, cross_rows};
use crate::report::labels::name;
use crate::report::numbers::{grouped, percent};
use crate::report::phrases::verdict;
use crate::report::plot::{Bar, Percent, Plot, Scale, Series, Tick};
use crate::tournament::results::{Lengths, Results, Row, SprtProgress};

const RATES_ACROSS: Scale = Scale { from: 0.0, to: 1.0 };

const CROSS_TABLE_PLAYERS: usize = 32;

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

pub(super) fn needed_tick(scale: Scale, rate: f64) -> Tick {
    scale.tick(rate, format!("needs {}%", (rate * 1e11).round() / 1e9))
}

pub(super) fn rates(results: &Results, measure: Measure, most: usize) -> Vec<Gauge> {
    let axes = SweepAxes::new(&results.plan.setups);
    let gauge = |row: &Row| {
        let MeasuredRate { rate, interval, interval_words } = measure.of(row)?;
        let needed = measure.needed(results, row);
        Some(Gauge {
            label: axes.matchup(row),
            length: RATES_ACROSS.place(rate),
            interval: Some((RATES_ACROSS.place(interval.low), RATES_ACROSS.place(interval.high))),
            needed: needed.map(|needed| needed_tick(RATES_ACROSS, needed)),
            is_unmet: results.is_unmet(row) && needed.is_some_and(|needed| rate < needed),
            figure: percent(rate),
            detail: interval_words,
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

/// The best players against one another, over all setups. Empty in a game for one.
pub(super) fn cross_table(results: &Results) -> Vec<CrossRow> {
    let ranked = results.ranking.iter().filter(|standing| standing.rating.is_some());
    let players: Vec<&str> =
        ranked.map(|it| it.player.as_str()).take(CROSS_TABLE_PLAYERS).collect();
    let mut totals = HashMap::<_, [u64; 3]>::new();
    for row in results.rows.iter().filter(|row| players.contains(&row.player())) {
        let [losses, level, wins] = totals.entry((row.player(), row.opponent())).or_default();
        *losses += row.losses;
        *level += row.draws + row.unfinished;
        *wins += row.wins;
    }
    cross_rows(&players, |player, opponent| totals.get(&(player, Some(opponent))).copied())
}

pub(super) fn lengths(lengths: &Lengths) -> Option<Plot> {
    let tallest = *lengths.bins.iter().max()?;
    let width = u64::from(lengths.width());
    let across = Scale { from: 0.0, to: (lengths.bins.len() as u64 * width) as f64 };
    let up = Scale { from: tallest as f64, to: 0.0 };
    let filled = (0..).zip(&lengths.bins).filter(|&(_, &games)| games > 0);
    let bars = filled.map(|(bin, &games): (u64, _)| {
        let least = bin * width;
        let next = least + width;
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
    let lower = sprt.lower();
    let upper = sprt.upper();
    let hypotheses = sprt.test.hypotheses;
    let unit = sprt_words::unit(&sprt.test);
    let ratios = || sprt.path().map(|point| point.llr);
    let least = ratios().fold(lower, f64::min);
    let most = ratios().fold(upper, f64::max);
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
            up.tick(upper, format!("passes here, as {:+} {unit}", hypotheses.elo1)),
            up.tick(lower, format!("fails here, as {:+} {unit}", hypotheses.elo0)),
        ],
        series: vec![Series { name: String::new(), line: line.collect(), marks: Vec::new() }],
        ..Plot::default()
    }
}
