//! `--max-drop`, which judges the last run.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::rate_row::RateRow;
use super::{Fall, History, Measure, Run};
use crate::record::plan::{find_player, parse_rate};
use crate::report::numbers::percent;
use crate::support::text::InputError;
use crate::tournament::results::{Gate, Verdict};

/// A fall of just the allowed size may look larger by this much.
const ROUNDING: f64 = 1e-9;

/// `[NAME=]R`.
#[derive(Clone, Debug)]
pub(crate) struct MaxDrop {
    player: Option<String>,
    rate: f64,
}

impl FromStr for MaxDrop {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (player, rate) = match text.rsplit_once('=') {
            Some((name, rate)) => (Some(name.trim().into()), rate),
            None => (None, text),
        };
        let expected = || InputError::new("expected a rate from 0 to 1, such as 0.05 or smart=5%");
        Ok(Self { player, rate: parse_rate(rate.trim()).ok_or_else(expected)? })
    }
}

impl Display for MaxDrop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.player {
            Some(name) => write!(out, "{name}={}", self.rate),
            None => write!(out, "{}", self.rate),
        }
    }
}

impl MaxDrop {
    /// The player that it names, as the `runs` spell it.
    pub(crate) fn player<'a>(&self, runs: &'a [Run]) -> Result<Option<&'a str>, InputError> {
        let Some(name) = &self.player else { return Ok(None) };
        let rows = runs.iter().flat_map(|run| &run.rows);
        let mut names: Vec<&str> = rows.map(|row| row.player.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let place = find_player(&names, name).map_err(|error| error.within("--max-drop"))?;
        Ok(Some(names[place]))
    }

    /// What it says of the last run. The largest fall decides.
    pub(crate) fn judge(&self, history: &History) -> Gate {
        let falls = history.latest().flat_map(|it| it.falls.iter().map(move |fall| (it.row, fall)));
        let worst_first = |(_, a): &(_, &Fall), (_, b): &(_, &Fall)| {
            self.is_broken_by(b).cmp(&self.is_broken_by(a)).then(b.size().total_cmp(&a.size()))
        };
        let (verdict, finding) = match falls.min_by(worst_first) {
            Some((row, fall)) if self.is_broken_by(fall) => {
                (Verdict::Failed, in_words(row, fall) + "; chance does not explain that")
            }
            Some((row, fall)) if fall.size() > self.rate => {
                (Verdict::Passed, in_words(row, fall) + "; chance may explain that")
            }
            Some((row, fall)) => (Verdict::Passed, in_words(row, fall)),
            None => without_comparison(history),
        };
        Gate { name: format!("max-drop {self}"), verdict, finding, unmet_rows: Vec::new() }
    }

    /// A fall fails if it is both larger than allowed and more than chance.
    fn is_broken_by(&self, fall: &Fall) -> bool {
        fall.is_drop && fall.size() > self.rate + ROUNDING
    }
}

fn in_words(row: &RateRow, fall: &Fall) -> String {
    let verb = match fall.measure {
        Measure::WinRate => "won",
        Measure::Score => "scored",
    };
    let [now, before] = [fall.now, fall.before].map(percent);
    format!("{} {verb} {now}, after {before} in the runs before", row.subject())
}

fn without_comparison(history: &History) -> (Verdict, String) {
    match history.latest().find(|point| point.row.games > 0) {
        None => (Verdict::Undecided, "the last run has no games of a followed player".into()),
        Some(_) if history.runs.len() == 1 => {
            (Verdict::Passed, "the last run has no earlier one to be held against".into())
        }
        Some(point) => {
            let subject = point.row.subject();
            let finding = format!(
                "no earlier run has {subject}, so nothing was compared; a name or a setting has changed"
            );
            (Verdict::Undecided, finding)
        }
    }
}
