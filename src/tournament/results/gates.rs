//! Holding the results against what was demanded of them.

mod doubts;
mod findings;

use std::fmt::{self, Display};

use self::doubts::{Doubts, Measure};
use self::findings::RowFinding;
use super::{Row, SprtProgress};
use crate::game::GameFacts;
use crate::record::plan::Plan;
use crate::support::text::{list, plural};

/// What a gate says, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The results meet the demand.
    Passed,
    /// The games are too few or too alike to tell, or they do not measure what was asked.
    Undecided,
    /// The results do not meet it.
    Failed,
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Passed => "passed",
            Self::Undecided => "undecided",
            Self::Failed => "failed",
        })
    }
}

/// One demand, judged.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gate {
    /// As its flag has it, such as `min-win-rate smart=0.99`.
    pub name: String,
    /// What it says.
    pub verdict: Verdict,
    /// The figures that it rests on, in a sentence without a full stop.
    pub finding: String,
    /// The places of the rows that have its verdict, unless that is a pass.
    pub(crate) unmet_rows: Vec<usize>,
}

pub(super) fn judge(
    plan: &Plan,
    game: &GameFacts,
    rows: &[Row],
    all_forfeits: u64,
    sprt: Option<&SprtProgress>,
) -> Vec<Gate> {
    let judge = Judge { plan, rows, doubts: Doubts::new(plan, game, all_forfeits) };
    let mut gates = Vec::new();
    for gate in &plan.gates.min_win_rate {
        let judged =
            judge.rows(&gate.player, Measure::WinRate, |row| findings::win_rate(gate, row));
        gates.push(worst_row(format!("min-win-rate {gate}"), &judged));
    }
    for gate in &plan.gates.min_score {
        let judged = judge.rows(&gate.player, Measure::Score, |row| findings::score(gate, row));
        gates.push(worst_row(format!("min-score {gate}"), &judged));
    }
    for gate in &plan.gates.min_elo {
        let judged = judge.rows(&gate.player, Measure::Lead, |row| findings::lead(gate, row));
        gates.push(worst_row(format!("min-elo {gate}"), &judged));
    }
    if let Some(most) = plan.gates.max_forfeits {
        gates.push(forfeits(most, all_forfeits, rows));
    }
    if let Some(sprt) = sprt {
        gates.push(judge.sequential(sprt));
    }
    gates
}

struct Judge<'a> {
    plan: &'a Plan,
    rows: &'a [Row],
    doubts: Doubts<'a>,
}

struct JudgedRow<'a> {
    row: &'a Row,
    finding: RowFinding,
}

impl<'a> Judge<'a> {
    /// Each row of the players that answer to `name`. Every player has at least one.
    fn rows(
        &self,
        name: &str,
        measure: Measure,
        find: impl Fn(&Row) -> RowFinding,
    ) -> Vec<JudgedRow<'a>> {
        let players: Vec<_> = self.plan.players.iter().filter(|it| it.answers_to(name)).collect();
        let own = self.rows.iter().filter(|row| players.iter().any(|it| it.name == row.player));
        own.map(|row| self.row(row, measure, find(row))).collect()
    }

    fn row(&self, row: &'a Row, measure: Measure, mut finding: RowFinding) -> JudgedRow<'a> {
        if let Some(doubt) = self.doubts.about(row, measure) {
            finding.verdict = Verdict::Undecided;
            finding.advice = Some(doubt);
        }
        JudgedRow { row, finding }
    }

    fn sequential(&self, sprt: &SprtProgress) -> Gate {
        let row = &self.rows[0];
        let mut judged = self.row(row, Measure::Lead, findings::sequential(sprt, row));
        if judged.finding.verdict == Verdict::Undecided && sprt.accepted.is_some() {
            judged.finding.facts = findings::without_conclusion(row);
        }
        worst_row(format!("sprt {} ({})", sprt.test.hypotheses, sprt.test.model), &[judged])
    }
}

/// A gate that must hold on each of the `judged` rows, so the worst decides.
fn worst_row(name: String, judged: &[JudgedRow]) -> Gate {
    let worst_first = |a: &&JudgedRow, b: &&JudgedRow| {
        let by_verdict = b.finding.verdict.cmp(&a.finding.verdict);
        by_verdict.then(a.finding.figure.total_cmp(&b.finding.figure))
    };
    let worst = judged.iter().min_by(worst_first).expect("every player has a row");
    let verdict = worst.finding.verdict;
    let is_unmet = |it: &&JudgedRow| verdict != Verdict::Passed && it.finding.verdict == verdict;
    let unmet_rows: Vec<usize> = judged.iter().filter(is_unmet).map(|it| it.row.place).collect();

    let mut finding = worst.finding.facts.clone();
    let swept = swept_settings(worst.row, judged);
    if !swept.is_empty() {
        finding += &format!(", on {}", swept.join(" "));
    }
    if let Some(advice) = &worst.finding.advice {
        finding += &format!("; {advice}");
    }
    let all = judged.len();
    if all > 1 {
        finding += &match verdict {
            Verdict::Passed => format!("; that is its worst of {all} rows"),
            Verdict::Undecided => format!("; {} of {all} rows are undecided", unmet_rows.len()),
            Verdict::Failed => format!("; {} of {all} rows fail", unmet_rows.len()),
        };
    }
    Gate { name, verdict, finding, unmet_rows }
}

/// The `KEY=V`s that tell the setup of `row` from those of the `others`.
fn swept_settings(row: &Row, others: &[JudgedRow]) -> Vec<String> {
    let is_swept = |&(key, own): &(&str, &str)| {
        others.iter().any(|other| other.row.setup.settings().get(key) != Some(own))
    };
    let swept = row.setup.settings().iter().filter(is_swept);
    swept.map(|(key, value)| format!("{key}={value}")).collect()
}

fn forfeits(most: u64, total: u64, rows: &[Row]) -> Gate {
    let at_fault: Vec<&Row> = rows.iter().filter(|row| row.forfeits > 0).collect();
    let mut culprits: Vec<&str> = at_fault.iter().map(|row| row.player()).collect();
    culprits.sort_unstable();
    culprits.dedup();
    let forfeited = format!("{} forfeited {}", list(culprits, "and"), plural(total, "game"));
    let finding = if total == 0 {
        "no game was forfeited".into()
    } else if most == 0 {
        format!("{forfeited}, and none is allowed")
    } else {
        format!("{forfeited}, of at most {most}")
    };
    let holds = total <= most;
    Gate {
        name: format!("max-forfeits {most}"),
        verdict: if holds { Verdict::Passed } else { Verdict::Failed },
        finding,
        unmet_rows: if holds { Vec::new() } else { at_fault.iter().map(|row| row.place).collect() },
    }
}
