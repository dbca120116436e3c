//! The settings that tell a run's setups apart, which label its rows.

use std::collections::HashSet;

use super::words;
use crate::record::plan::Setup;
use crate::report::labels;
use crate::tournament::results::Row;

/// The keys that are needed to name a setup. A default that follows another key is not.
pub(super) struct SweepAxes<'a> {
    setups: &'a [Setup],
    keys: Vec<&'a str>,
}

impl<'a> SweepAxes<'a> {
    pub(super) fn new(setups: &'a [Setup]) -> Self {
        let mut keys = Vec::new();
        let mut told_apart = 1;
        for (key, _) in setups.first().into_iter().flat_map(|setup| setup.settings().iter()) {
            keys.push(key);
            let values = |setup: &'a Setup| {
                keys.iter().map(|key| setup.settings().get(key)).collect::<Vec<_>>()
            };
            let distinct: HashSet<_> = setups.iter().map(values).collect();
            if distinct.len() == told_apart {
                keys.pop();
            }
            told_apart = distinct.len();
        }
        Self { setups, keys }
    }

    /// The `KEY=VALUE`s that all setups have.
    pub(super) fn shared(&self) -> impl Iterator<Item = String> {
        let first = self.setups.first().into_iter().flat_map(|setup| setup.settings().iter());
        let is_shared = |&(key, own): &(&str, &str)| {
            self.setups.iter().all(|setup| setup.settings().get(key) == Some(own))
        };
        first.filter(is_shared).map(|(key, value)| labels::name(&format!("{key}={value}")))
    }

    /// The first of the keys with the most values, and those in the order of an axis.
    pub(super) fn widest(&self) -> Option<(&'a str, Vec<&'a str>)> {
        let values = |key| axis(self.setups.iter().filter_map(|setup| setup.settings().get(key)));
        let axes = self.keys.iter().rev().map(|&key| (key, values(key)));
        axes.max_by_key(|(_, values): &(_, Vec<_>)| values.len())
    }

    /// The row's own settings, such as `size=9, protection=0`, if the run has several setups.
    pub(super) fn label(&self, row: &Row) -> Option<String> {
        let own = row.setup.settings().iter().filter(|(key, _)| self.keys.contains(key));
        let own: Vec<String> = own.map(|(key, value)| format!("{key}={value}")).collect();
        (!own.is_empty()).then(|| labels::text(&own.join(", ")))
    }

    /// The row's pairing, and its label.
    pub(super) fn matchup(&self, row: &Row) -> String {
        words::pairing(row) + &self.label(row).map(|label| format!(", {label}")).unwrap_or_default()
    }

    /// The same, with `key` left out of its labels.
    pub(super) fn without(mut self, key: &str) -> Self {
        self.keys.retain(|&own| own != key);
        self
    }
}

/// The distinct `values`: rising if all are numbers, and otherwise as they come.
pub(super) fn axis<'a>(values: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    let mut values = Vec::from_iter(values.filter(|&value| seen.insert(value)));
    let number = |value: &str| {
        value
            .parse::<f64>()
            .ok()
            .or_else(|| Some(humantime::parse_duration(value).ok()?.as_secs_f64()))
    };
    if values.iter().all(|value| number(value).is_some()) {
        values.sort_by(|a, b| number(a).unwrap_or(0.0).total_cmp(&number(b).unwrap_or(0.0)));
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_that_follows_a_swept_key_is_neither_swept_nor_shared() {
        let setups = [(5, 0, 3), (5, 1, 3), (5, 2, 3), (9, 0, 5), (9, 1, 5), (9, 2, 5)].map(
            |(size, moves, region)| {
                format!("size={size};moves={moves};region={region};cap=2").parse().unwrap()
            },
        );
        let axes = SweepAxes::new(&setups);
        assert_eq!(axes.keys, ["size", "moves"]);
        assert_eq!(axes.shared().collect::<Vec<_>>(), ["cap=2"]);
        assert_eq!(axes.widest(), Some(("moves", vec!["0", "1", "2"])));
    }
}
