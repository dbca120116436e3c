//! The strength of a swept player, against the setting that was swept.

use super::charts::{SWEEP_LABELS, SWEEP_SERIES};
use super::sweep_axes::axis;
use crate::record::plan::{Pairing, PlayerRecord};
use crate::report::labels::name;
use crate::report::plot::{Estimate, Plot, Scale, Series};
use crate::statistics::{Interval, wilson};
use crate::tournament::results::{Results, Row, Standing};

/// A plot for each player that was swept, with a note if some lines were left out.
pub(super) fn plots(results: &Results) -> Vec<(Plot, Option<String>)> {
    let families = results.plan.players.chunk_by(|one, other| one.swept_from == other.swept_from);
    families.filter_map(|family| plot(results, family)).collect()
}

/// The rating, or in a game for one the win rate in percent, with its interval.
fn strength(results: &Results, standing: &Standing) -> (f64, Interval) {
    if let Some(rating) = standing.rating {
        return (rating.elo, rating.interval);
    }
    let rows = results.rows.iter().filter(|row| row.player == standing.player);
    let Interval { low, high } = wilson(standing.score, rows.map(Row::effective_games).sum());
    (standing.score * 100.0, Interval { low: low * 100.0, high: high * 100.0 })
}

fn plot(results: &Results, family: &[PlayerRecord]) -> Option<(Plot, Option<String>)> {
    let swept = family[0].swept_from.as_ref()?;
    let values = |key: &str| {
        axis(family.iter().filter_map(|player| Some(player.settings.get(key)?.as_str())))
    };
    let keys = Vec::from_iter(family[0].settings.keys().filter(|key| values(key).len() > 1));
    let key = *keys.iter().rev().max_by_key(|key| values(key).len())?;
    let (values, unit) =
        (values(key), if results.plan.pairing == Pairing::Alone { "%" } else { "" });
    let strength_of = |player: &PlayerRecord| {
        Some(strength(results, results.ranking.iter().find(|it| it.player == player.name)?))
    };
    let figures =
        family.iter().filter_map(strength_of).flat_map(|(own, ends)| [own, ends.low, ends.high]);
    let ((up, ticks), across) =
        (Scale::around(figures), Scale { from: -0.5, to: values.len() as f64 - 0.5 });
    let line_name = |player: &PlayerRecord| {
        let others = player.settings.iter().filter(|(own, _)| *own != key && keys.contains(own));
        name(&Vec::from_iter(others.map(|(key, value)| format!("{key}={value}"))).join(", "))
    };
    let names = Vec::from_iter(family.iter().map(line_name));
    let lines = axis(names.iter().map(String::as_str));
    let line = |&label: &&str| {
        let marks = values.iter().enumerate().filter_map(|(place, &value)| {
            let is_there = |player: &&PlayerRecord| {
                player.settings.get(key).is_some_and(|it| it == value) && line_name(player) == label
            };
            let (own, ends) = strength_of(family.iter().find(is_there)?)?;
            let [y, top, bottom] = [own, ends.high, ends.low].map(|figure| up.place(figure));
            let tip = format!("{own:.1}{unit} ({:.1} to {:.1})", ends.low, ends.high);
            Some(Estimate { x: across.place(place as f64), y, top, bottom, tip, is_alarm: false })
        });
        Series::through(label.into(), marks.collect())
    };
    let labels = values.iter().enumerate().step_by(values.len().div_ceil(SWEEP_LABELS));
    let plot = Plot {
        description: format!(
            "{} of {} by {}",
            if unit.is_empty() { "Elo" } else { "Win rate" },
            name(swept),
            name(key)
        ),
        x_title: name(key),
        x_ticks: labels.map(|(place, value)| across.tick(place as f64, name(value))).collect(),
        y_ticks: ticks
            .into_iter()
            .map(|figure| up.tick(figure, format!("{figure}{unit}")))
            .collect(),
        series: lines.iter().take(SWEEP_SERIES).map(line).collect(),
        ..Plot::default()
    };
    let note = format!("These are {SWEEP_SERIES} of {} lines. The ranking has all.", lines.len());
    Some((plot, (lines.len() > SWEEP_SERIES).then_some(note)))
}
