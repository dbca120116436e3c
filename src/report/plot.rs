//! A chart's geometry. Places are percentages of its area and labels are plain text beside it,
//! so that the area stretches to any screen while the text keeps its size.

use std::fmt::{self, Display};

/// An axis has at most this many steps between its ticks, beside those that rounding adds.
const MOST_STEPS: u64 = 5;

/// A place along an axis: from the left, or from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Percent(pub(crate) f64);

impl Percent {
    /// How far it is from here to `end`.
    pub(crate) fn to(&self, end: &Self) -> Self {
        Self(end.0 - self.0)
    }
}

impl Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.2}", self.0)
    }
}

/// The values that an axis spans.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// The value at the left, or at the top.
    pub(crate) from: f64,
    pub(crate) to: f64,
}

/// A labelled place on an axis.
pub(crate) struct Tick {
    pub(crate) at: Percent,
    pub(crate) label: String,
}

impl Scale {
    /// An upright scale that spans the finite `values` between round figures, and those figures.
    pub(crate) fn around(values: impl Iterator<Item = f64>) -> (Self, Vec<f64>) {
        let finite: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        let least = finite.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let most = finite.iter().copied().reduce(f64::max).unwrap_or(1.0);
        // Steps count in tenths, so that they are whole numbers.
        let is_long_enough = |step: &f64| (most - least) * 10.0 <= MOST_STEPS as f64 * step;
        let step = round_steps().map(|step| step as f64).find(is_long_enough).unwrap_or(f64::MAX);
        let first = (least * 10.0 / step).floor() as i64;
        let last = ((most * 10.0 / step).ceil() as i64).max(first + 1);
        let figure = |multiple: i64| multiple as f64 * step / 10.0;
        let scale = Self { from: figure(last), to: figure(first) };
        (scale, (first..=last).map(figure).collect())
    }

    pub(crate) fn place(self, value: f64) -> Percent {
        let share = (value - self.from) / (self.to - self.from);
        // Without `abs`, the start of a falling scale would be spelt `-0.00`.
        Percent(share.clamp(0.0, 1.0).abs() * 100.0)
    }

    pub(crate) fn tick(self, value: f64, label: impl Into<String>) -> Tick {
        Tick { at: self.place(value), label: label.into() }
    }

    /// A handful of round counts from 0, on a scale that has 0 at one end.
    pub(crate) fn counts(self) -> Vec<Tick> {
        let most = self.from.max(self.to) as u64;
        let step = round_steps().find(|step| most / step <= MOST_STEPS).unwrap_or(most);
        let values = (0..=most / step).map(|multiple| multiple * step);
        values.map(|value| self.tick(value as f64, abbreviated(value))).collect()
    }
}

/// 1, 2, 5, 10, 20 and so on, as far as they fit.
fn round_steps() -> impl Iterator<Item = u64> {
    (0..u64::MAX.ilog10()).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)))
}

/// A round number in few characters, such as `20k`.
fn abbreviated(value: u64) -> String {
    for (size, unit) in [(1_000_000_000, "G"), (1_000_000, "M"), (1_000, "k")] {
        if value >= size {
            return format!("{}{unit}", value as f64 / size as f64);
        }
    }
    value.to_string()
}

#[derive(Default)]
pub(crate) struct Plot {
    /// What it shows, for those who cannot see it.
    pub(crate) description: String,
    pub(crate) x_title: String,
    pub(crate) x_ticks: Vec<Tick>,
    pub(crate) y_ticks: Vec<Tick>,
    /// Horizontal lines that mean something.
    pub(crate) thresholds: Vec<Tick>,
    pub(crate) bars: Vec<Bar>,
    pub(crate) series: Vec<Series>,
}

/// A column that stands on the bottom edge.
pub(crate) struct Bar {
    pub(crate) left: Percent,
    pub(crate) right: Percent,
    pub(crate) top: Percent,
    pub(crate) tip: String,
}

/// A line, with a mark at any of its points.
pub(crate) struct Series {
    /// In the legend, unless it is empty.
    pub(crate) name: String,
    pub(crate) line: Vec<(Percent, Percent)>,
    pub(crate) marks: Vec<Estimate>,
}

impl Series {
    pub(crate) fn through(name: String, marks: Vec<Estimate>) -> Self {
        Self { name, line: marks.iter().map(|mark| (mark.x, mark.y)).collect(), marks }
    }
}

/// An estimate with its interval.
pub(crate) struct Estimate {
    pub(crate) x: Percent,
    pub(crate) y: Percent,
    pub(crate) top: Percent,
    pub(crate) bottom: Percent,
    pub(crate) tip: String,
    /// Whether it is to catch the eye.
    pub(crate) is_alarm: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_gets_a_few_round_counts() {
        let labels = |to| {
            let ticks = Scale { from: 0.0, to }.counts();
            ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
        };
        assert_eq!([1.0, 47.0, 1_600.0].map(labels), ["0 1", "0 10 20 30 40", "0 500 1k 1.5k"]);
    }
}
