//! How the reports spell numbers, names and the run itself.

use super::sweep_axes::SweepAxes;
use crate::record::plan::Pairing;
use crate::report::labels::{name, part, text};
use crate::report::numbers::{grouped, signed};
use crate::statistics::{Elo, Hypotheses, Interval, Sprt, SprtModel};
use crate::support::text::plural;
use crate::tournament::results::{Results, Row, Verdict};

/// What an SPRT risks, and what its Elo means.
pub(super) fn sprt_terms(test: &Sprt) -> String {
    let Hypotheses { elo0, elo1, alpha, beta } = test.hypotheses;
    let [alpha, beta] = [alpha, beta].map(|rate| (rate * 1e9).round() / 1e7);
    let kind = match test.model {
        SprtModel::Normalized => {
            "This is normalized Elo, which measures a lead against the spread of the results, so it is more than ordinary Elo where draws are many."
        }
        SprtModel::Logistic => {
            "This is logistic Elo, the ordinary kind, in which +100 is a score of 64%."
        }
    };
    format!(
        "The sequential test (SPRT) plays until it can tell a lead of {elo0:+} Elo (H0) from one of {elo1:+} (H1). It wrongly passes a player at {elo0:+} in {alpha}% of runs, and wrongly fails one at {elo1:+} in {beta}%. {kind}"
    )
}

/// A line at the top of a report.
pub(super) struct Headline {
    pub(super) verdict: Verdict,
    pub(super) sentence: String,
    /// The gate as its flag has it, unless the line is a warning.
    pub(super) gate: Option<String>,
}

/// The gates and the warnings, the worst first, and a note if there are over `most`.
pub(super) fn headlines(results: &Results, most: usize) -> (Vec<Headline>, Option<String>) {
    let gates = results.gates.iter().map(|gate| Headline {
        verdict: gate.verdict,
        sentence: text(&gate.finding),
        gate: Some(text(&gate.name)),
    });
    let warnings = forfeit_warnings(results)
        .into_iter()
        .chain(results.warnings())
        .chain(results.alike_notes());
    let warnings = warnings.map(|warning| Headline {
        verdict: Verdict::Undecided,
        sentence: text(&warning),
        gate: None,
    });
    let mut lines = Vec::from_iter(gates.chain(warnings));
    lines.sort_by_key(|line| std::cmp::Reverse(line.verdict));
    let note =
        part(most, lines.len() as u64, "verdicts and warnings", "The command prints them all.");
    lines.truncate(most);
    (lines, note)
}

/// One for each row with forfeits, unless a gate speaks of them.
fn forfeit_warnings(results: &Results) -> Vec<String> {
    if results.plan.gates.max_forfeits.is_some() {
        return Vec::new();
    }
    let axes = SweepAxes::new(&results.plan.setups);
    let warning = |row: &Row| {
        let player = name(&row.player);
        let matchup = axes.matchup(row);
        let against = matchup.strip_prefix(&player).unwrap_or_default();
        format!("{player} forfeited {} of {}{against}", grouped(row.forfeits), games(row.games()))
    };
    results.rows.iter().filter(|row| row.forfeits > 0).map(warning).collect()
}

pub(super) fn games(number: u64) -> String {
    plural(grouped(number), "game")
}

pub(super) fn elo(elo: Elo) -> String {
    let Interval { low, high } = elo.interval;
    format!("{} ({} to {})", signed(elo.difference), signed(low), signed(high))
}

/// `smart against random`.
pub(super) fn pairing(row: &Row) -> String {
    let opponent = row.opponent().map(|opponent| format!(" against {}", name(opponent)));
    name(&row.player) + &opponent.unwrap_or_default()
}

pub(super) fn title(results: &Results) -> String {
    format!("Tournament: {}", name(&results.game))
}

/// What was played, in short phrases.
pub(super) fn facts(results: &Results) -> Vec<String> {
    let plan = &results.plan;
    let mut facts = vec![games(results.games)];
    if let Some(shard) = plan.shard {
        facts.push(format!("shard {shard}"));
    }
    if let Some(index) = plan.only {
        facts.push(format!("only game {index}"));
    }
    if plan.pairing == Pairing::Gauntlet {
        facts.push("gauntlet".into());
    }
    if plan.pairing != Pairing::Alone {
        facts.push(if plan.swap { "colours swapped" } else { "colours not swapped" }.into());
    }
    if let Some(map) = &plan.map {
        facts.push(format!("starts from {}", name(&map.name)));
    }
    facts.extend(SweepAxes::new(&plan.setups).shared());
    facts.push(format!("seed {}", plan.seed));
    facts
}
