//! `--max-drop`, which judges the last run.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::drops::{Fall, Measure};
use super::rate_row::RateRow;
use super::{History, Run};
use crate::record::plan::{find_player, parse_rate};
use crate::report::numbers::percent;
use crate::support::text::InputError;
use crate::tournament::{Gate, Verdict};

/// A fall of just the allowed size may look larger by this much.
const ROUNDING: f64 = 1e-9;

/// `[NAME=]R`.
#[derive(Clone, Debug)]
pub(crate) struct MaxDrop {
    pub(super) player: Option<String>,
    pub(super) rate: f64,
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
    /// A rate above 1, or one that is no number, would let every run pass.
    pub(super) fn check_rate(&self) -> Result<(), InputError> {
        if (0.0..=1.0).contains(&self.rate) {
            return Ok(());
        }
        let cause = format!("expected a rate from 0 to 1, not {}", self.rate);
        Err(InputError::new(cause).within("--max-drop"))
    }

    /// The player that it names, as the `runs` spell it.
    pub(super) fn player<'a>(&self, runs: &'a [Run]) -> Result<Option<&'a str>, InputError> {
        let Some(name) = &self.player else { return Ok(None) };
        let rows = runs.iter().flat_map(|run| &run.rows);
        let mut names: Vec<&str> = rows.map(|row| row.player.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        let place = find_player(&names, name).map_err(|error| error.within("--max-drop"))?;
        Ok(Some(names[place]))
    }

    /// What it says of the last run. The worst fall decides.
    pub(super) fn judge(&self, history: &History) -> Gate {
        let mut falls = Vec::new();
        for point in history.latest() {
            falls.extend(point.falls.iter().map(|fall| RowFall { row: &point.row, fall }));
        }
        let Some(worst) = falls.iter().min_by(|a, b| self.worse_first(a.fall, b.fall)) else {
            return self.without_comparison(history);
        };
        if self.is_broken_by(worst.fall) {
            self.gate(Verdict::Failed, format!("{worst}; chance does not explain that"))
        } else if worst.fall.size() > self.rate {
            self.gate(Verdict::Passed, format!("{worst}; chance may explain that"))
        } else {
            self.gate(Verdict::Passed, worst.to_string())
        }
    }

    /// A fall fails if it is both larger than allowed and more than chance.
    fn is_broken_by(&self, fall: &Fall) -> bool {
        fall.is_drop && fall.size() > self.rate + ROUNDING
    }

    fn worse_first(&self, one: &Fall, other: &Fall) -> Ordering {
        let failing_first = self.is_broken_by(other).cmp(&self.is_broken_by(one));
        let larger_first = other.size().total_cmp(&one.size());
        failing_first.then(larger_first)
    }

    fn without_comparison(&self, history: &History) -> Gate {
        let Some(point) = history.latest().find(|point| point.games() > 0) else {
            return self.gate(Verdict::Undecided, "the last run has no games of a followed player");
        };
        if history.runs.len() == 1 {
            return self
                .gate(Verdict::Passed, "the last run has no earlier one to be held against");
        }
        let finding = format!(
            "no earlier run has {}, so nothing was compared; a name or a setting has changed",
            point.row.subject()
        );
        self.gate(Verdict::Undecided, finding)
    }

    fn gate(&self, verdict: Verdict, finding: impl Into<String>) -> Gate {
        let name = format!("max-drop {self}");
        Gate { name, verdict, finding: finding.into(), unmet_rows: Vec::new() }
    }
}

/// A fall, and whose it is.
struct RowFall<'a> {
    row: &'a RateRow,
    fall: &'a Fall,
}

impl Display for RowFall<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let verb = match self.fall.measure {
            Measure::WinRate => "won",
            Measure::Score => "scored",
        };
        let now = percent(self.fall.now);
        let before = percent(self.fall.before);
        write!(out, "{} {verb} {now}, after {before} in the runs before", self.row.subject())
    }
}
