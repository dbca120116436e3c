//! A chart's geometry. Places are percentages of its area and labels are plain text beside it,
//! so that the area stretches to any screen while the text keeps its size.

use std::fmt::{self, Display};

/// A place along an axis: from the left, or from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Percent(pub(super) f64);

impl Percent {
    /// How far it is from here to `end`.
    pub(super) fn to(&self, end: &Self) -> Self {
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
pub(super) struct Scale {
    /// The value at the left, or at the top.
    pub(super) from: f64,
    pub(super) to: f64,
}

/// A labelled place on an axis.
pub(super) struct Tick {
    pub(super) at: Percent,
    pub(super) label: String,
}

impl Scale {
    /// An upright scale that spans the finite `values` between round figures, and those figures.
    pub(super) fn around(values: impl Iterator<Item = f64>) -> (Self, Vec<f64>) {
        let span = values.filter(|value| value.is_finite()).map(|value| (value, value));
        let (least, most) = span.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
        let mut steps = (0..19)
            .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)))
            .map(|tenths| tenths as f64);
        let step = steps.find(|tenths| (most - least) * 10.0 <= 5.0 * tenths).unwrap_or(f64::MAX);
        let first = (least * 10.0 / step).floor() as i64;
        let last = ((most * 10.0 / step).ceil() as i64).max(first + 1);
        let figure = |multiple: i64| multiple as f64 * step / 10.0;
        (Self { from: figure(last), to: figure(first) }, (first..=last).map(figure).collect())
    }

    pub(super) fn place(self, value: f64) -> Percent {
        Percent(((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0).abs() * 100.0)
    }

    pub(super) fn tick(self, value: f64, label: impl Into<String>) -> Tick {
        Tick { at: self.place(value), label: label.into() }
    }

    /// A handful of round counts from 0, on a scale that has 0 at one end.
    pub(super) fn counts(self) -> Vec<Tick> {
        let most = self.from.max(self.to) as u64;
        let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.into_iter().find(|step| most / step <= 5).unwrap_or(most);
        let values = (0..=most / step).map(|multiple| multiple * step);
        values.map(|value| self.tick(value as f64, abbreviated(value))).collect()
    }
}

/// A round number in few characters, such as `20k`.
fn abbreviated(value: u64) -> String {
    let units = [(1_000_000_000, "G"), (1_000_000, "M"), (1_000, "k")];
    let unit = units.into_iter().find(|(size, _)| value >= *size);
    unit.map_or(value.to_string(), |(size, unit)| format!("{}{unit}", value as f64 / size as f64))
}

#[derive(Default)]
pub(super) struct Plot {
    /// What it shows, for those who cannot see it.
    pub(super) description: String,
    pub(super) x_title: String,
    pub(super) x_ticks: Vec<Tick>,
    pub(super) y_ticks: Vec<Tick>,
    /// Horizontal lines that mean something.
    pub(super) thresholds: Vec<Tick>,
    pub(super) bars: Vec<Bar>,
    pub(super) series: Vec<Series>,
}

/// A column that stands on the bottom edge.
pub(super) struct Bar {
    pub(super) left: Percent,
    pub(super) right: Percent,
    pub(super) top: Percent,
    pub(super) tip: String,
}

/// A line, with a mark at any of its points.
pub(super) struct Series {
    /// In the legend, unless it is empty.
    pub(super) name: String,
    pub(super) line: Vec<(Percent, Percent)>,
    pub(super) marks: Vec<Estimate>,
}

impl Series {
    pub(super) fn through(name: String, marks: Vec<Estimate>) -> Self {
        Self { name, line: marks.iter().map(|mark| (mark.x, mark.y)).collect(), marks }
    }
}

/// An estimate with its interval.
pub(super) struct Estimate {
    pub(super) x: Percent,
    pub(super) y: Percent,
    pub(super) top: Percent,
    pub(super) bottom: Percent,
    pub(super) tip: String,
    /// Whether it is to catch the eye.
    pub(super) is_alarm: bool,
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
