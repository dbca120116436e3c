//! What the plots of swept settings share.

use crate::report::labels::name;
use crate::report::plot::{Plot, Scale, Tick};
use crate::tournament::results::Row;

/// As many as the style has colours.
pub(super) const MOST_LINES: usize = 8;
const MOST_LABELS: usize = 8;

pub(super) struct SweepPlot {
    pub(super) plot: Plot,
    /// Says what was left out.
    pub(super) note: String,
}

/// An axis on which each of the `values` stands at its place, from 0.
pub(super) fn scale_of(values: &[&str]) -> Scale {
    Scale { from: -0.5, to: values.len() as f64 - 0.5 }
}

pub(super) fn ticks_of(values: &[&str]) -> Vec<Tick> {
    let labelled = values.iter().enumerate().step_by(values.len().div_ceil(MOST_LABELS));
    labelled.map(|(place, value)| scale_of(values).tick(place as f64, name(value))).collect()
}

impl SweepPlot {
    /// `cut` says what the `plot` leaves out of the `rows`.
    pub(super) fn new(plot: Plot, cut: Option<String>, rows: &[Row]) -> Self {
        let mut note = "The whiskers are 95% intervals.".to_owned();
        if rows.iter().any(|row| row.widening().is_some()) {
            note += " Some are widened by repeats, as the tables say.";
        }
        if let Some(cut) = cut {
            note.extend([" ", &cut]);
        }
        Self { plot, note }
    }
}
