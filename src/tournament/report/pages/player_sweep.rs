//! The strength of a swept player, against the setting that was swept.

use super::sweep_axes::axis;
use super::sweep_plot::{MOST_LINES, SweepPlot, scale_of, ticks_of};
use crate::record::plan::{Pairing, PlayerRecord};
use crate::report::labels::name;
use crate::report::plot::{Estimate, Percent, Plot, Scale, Series};
use crate::statistics::{Interval, wilson};
use crate::tournament::results::{Results, Row};

/// A plot for each player that was swept.
pub(super) fn plots(results: &Results) -> Vec<SweepPlot> {
    let families = results.plan.players.chunk_by(|one, other| one.swept_from == other.swept_from);
    families.filter_map(|players| Family::new(results, players)?.plot()).collect()
}

/// The players that were swept from one.
struct Family<'a> {
    results: &'a Results,
    players: &'a [PlayerRecord],
    /// The swept setting with the most values, which runs across the plot.
    key: &'a str,
    /// The other swept settings, which tell the lines apart.
    other_keys: Vec<&'a str>,
}

/// A rating, or in a game for one a win rate in percent.
struct Strength {
    figure: f64,
    interval: Interval,
}

fn values<'a>(players: &'a [PlayerRecord], key: &str) -> Vec<&'a str> {
    axis(players.iter().filter_map(|player| Some(player.settings.get(key)?.as_str())))
}

impl<'a> Family<'a> {
    fn new(results: &'a Results, players: &'a [PlayerRecord]) -> Option<Self> {
        let mut keys: Vec<&str> = players[0].settings.keys().map(String::as_str).collect();
        keys.retain(|key| values(players, key).len() > 1);
        let key = *keys.iter().rev().max_by_key(|key| values(players, key).len())?;
        keys.retain(|&other| other != key);
        Some(Self { results, players, key, other_keys: keys })
    }

    fn plot(&self) -> Option<SweepPlot> {
        let swept = self.players[0].swept_from.as_ref()?;
        let strengths = self.players.iter().filter_map(|player| self.strength(player));
        let figures = strengths.flat_map(|it| [it.figure, it.interval.low, it.interval.high]);
        let (up, ticks) = Scale::around(figures);
        let names: Vec<String> = self.players.iter().map(|player| self.line_name(player)).collect();
        let lines = axis(names.iter().map(String::as_str));
        let measure = if self.is_for_one() { "Win rate" } else { "Rating" };
        let plot = Plot {
            description: format!("{measure} of {} by {}", name(swept), name(self.key)),
            x_title: name(self.key),
            x_ticks: ticks_of(&values(self.players, self.key)),
            y_ticks: ticks
                .iter()
                .map(|&figure| up.tick(figure, format!("{figure}{}", self.unit())))
                .collect(),
            series: lines.iter().take(MOST_LINES).map(|line| self.series(line, up)).collect(),
            ..Plot::default()
        };
        let note = format!("These are {MOST_LINES} of {} lines. The ranking has all.", lines.len());
        Some(SweepPlot::new(plot, (lines.len() > MOST_LINES).then_some(note), &self.results.rows))
    }

    fn is_for_one(&self) -> bool {
        self.results.plan.pairing == Pairing::Alone
    }

    fn unit(&self) -> &'static str {
        if self.is_for_one() { "%" } else { "" }
    }

    fn line_name(&self, player: &PlayerRecord) -> String {
        let own = player.settings.iter().filter(|(key, _)| self.other_keys.contains(&key.as_str()));
        name(&Vec::from_iter(own.map(|(key, value)| format!("{key}={value}"))).join(", "))
    }

    fn series(&self, line_name: &str, up: Scale) -> Series {
        let values = values(self.players, self.key);
        let mut marks = Vec::new();
        for (place, &value) in values.iter().enumerate() {
            let is_there = |player: &&PlayerRecord| {
                player.settings.get(self.key).is_some_and(|own| own == value)
                    && self.line_name(player) == line_name
            };
            if let Some(strength) =
                self.players.iter().find(is_there).and_then(|it| self.strength(it))
            {
                marks.push(self.mark(&strength, scale_of(&values).place(place as f64), up));
            }
        }
        Series::through(line_name.into(), marks)
    }

    fn mark(&self, strength: &Strength, x: Percent, up: Scale) -> Estimate {
        let Strength { figure, interval: Interval { low, high } } = *strength;
        Estimate {
            x,
            y: up.place(figure),
            top: up.place(high),
            bottom: up.place(low),
            tip: format!("{figure:.1}{} ({low:.1} to {high:.1})", self.unit()),
            is_alarm: false,
        }
    }

    fn strength(&self, player: &PlayerRecord) -> Option<Strength> {
        let standing = self.results.ranking.iter().find(|it| it.player == player.name)?;
        if let Some(rating) = standing.rating {
            return Some(Strength { figure: rating.elo, interval: rating.interval });
        }
        let rows = self.results.rows.iter().filter(|row| row.player == player.name);
        let Interval { low, high } = wilson(standing.score, rows.map(Row::effective_games).sum());
        let interval = Interval { low: low * 100.0, high: high * 100.0 };
        Some(Strength { figure: standing.score * 100.0, interval })
    }
}
