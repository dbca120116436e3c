//! The two rates by which a row can be shown and gated.

use crate::record::plan::{MinRate, Plan};
use crate::report::labels;
use crate::statistics::{Interval, score_of_lead};
use crate::tournament::results::{Results, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    WinRate,
    Score,
}

/// A row's rate by one measure.
pub(super) struct MeasuredRate {
    pub(super) rate: f64,
    pub(super) interval: Interval,
    /// The interval, and why it is wide.
    pub(super) interval_words: String,
}

impl Measure {
    /// Those that the gates of `plan` ask about, or else the win rate.
    pub(super) fn shown(plan: &Plan) -> Vec<Self> {
        let mut measures = vec![Self::WinRate, Self::Score];
        measures.retain(|measure| !measure.gates(plan).is_empty());
        if measures.is_empty() { vec![Self::WinRate] } else { measures }
    }

    /// The id of its section.
    pub(super) const fn id(self) -> &'static str {
        match self {
            Self::WinRate => "win-rates",
            Self::Score => "scores",
        }
    }

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::WinRate => "Win rate",
            Self::Score => "Score",
        }
    }

    pub(super) const fn meaning(self) -> &'static str {
        match self {
            Self::WinRate => "A draw is a game that was not won.",
            Self::Score => "A win scores 1, and a draw against an opponent scores ½.",
        }
    }

    fn gates(self, plan: &Plan) -> &[MinRate] {
        match self {
            Self::WinRate => &plan.gates.min_win_rate,
            Self::Score => &plan.gates.min_score,
        }
    }

    pub(super) fn of(self, row: &Row) -> Option<MeasuredRate> {
        // In a game for one, the score is the win rate.
        let lead = if self == Self::Score { row.elo() } else { None };
        let (rate, interval) = match lead {
            Some(lead) => {
                let low = score_of_lead(lead.interval.low);
                let high = score_of_lead(lead.interval.high);
                (row.score()?, Interval { low, high })
            }
            None => (row.win_rate()?, row.win_rate_interval()?),
        };
        let interval_words = labels::explained_interval(interval, row.widening());
        Some(MeasuredRate { rate, interval, interval_words })
    }

    /// The highest rate that a gate asks of the player of `row`.
    pub(super) fn needed(self, results: &Results, row: &Row) -> Option<f64> {
        let player = results.plan.players.iter().find(|player| player.name == row.player)?;
        let own = self.gates(&results.plan).iter().filter(|gate| player.answers_to(&gate.player));
        own.map(|gate| gate.rate).reduce(f64::max)
    }
}
