//! How the reports spell numbers, names and the run itself.

use super::sprt_words;
use super::sweep_axes::SweepAxes;
use crate::record::plan::Pairing;
use crate::report::labels::{name, part, text};
use crate::report::numbers::{grouped, signed};
use crate::statistics::{Elo, Interval};
use crate::support::text::plural;
use crate::tournament::results::{Gate, Results, Row, Standing, Verdict};

/// A line at the top of a page. `parts.html` draws it.
pub(crate) struct Headline {
    pub(crate) verdict: Verdict,
    /// Without a full stop, as is `evidence`.
    pub(crate) sentence: String,
    /// How sure that is, where the sentence does not say.
    pub(crate) evidence: Option<String>,
    /// The gate as its flag has it, unless the line is a warning.
    pub(crate) gate: Option<String>,
}

impl Headline {
    pub(crate) fn of_gate(gate: &Gate) -> Self {
        Self { gate: Some(text(&gate.name)), ..Self::new(gate.verdict, &gate.finding) }
    }

    pub(crate) fn new(verdict: Verdict, sentence: &str) -> Self {
        Self { verdict, sentence: text(sentence), evidence: None, gate: None }
    }
}

/// The gates and the warnings, the worst first, and a note if there are over `most`.
pub(crate) fn headlines(results: &Results, most: usize) -> (Vec<Headline>, Option<String>) {
    let mut lines = Vec::from_iter(results.gates.iter().map(Headline::of_gate));
    // An SPRT is the last gate, and tests the first row.
    if let Some(sprt) = &results.sprt
        && let Some(line) = lines.last_mut()
    {
        sprt_words::reword(line, sprt, &results.rows[0]);
    }
    let warnings = forfeit_warnings(results)
        .into_iter()
        .chain(results.warnings())
        .chain(results.alike_notes());
    lines.extend(warnings.map(|warning| Headline::new(Verdict::Undecided, &warning)));
    lines.sort_by_key(|line| std::cmp::Reverse(line.verdict));
    let note =
        part(most, lines.len() as u64, "verdicts and warnings", "The command prints them all.");
    lines.truncate(most);
    (lines, note)
}

/// One for each row with forfeits, or where rows are many for each player, unless a gate speaks of them.
fn forfeit_warnings(results: &Results) -> Vec<String> {
    if results.plan.gates.max_forfeits.is_some() {
        return Vec::new();
    }
    let is_contest = results.plan.players.iter().any(|player| player.entry);
    if is_contest || results.plan.seats.is_some() {
        let warning = |it: &Standing| {
            format!(
                "{} forfeited {} of {}",
                name(&it.player),
                grouped(it.forfeits),
                games(it.games)
            )
        };
        return results.ranking.iter().filter(|it| it.forfeits > 0).map(warning).collect();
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
    if let Some(seats) = plan.seats {
        facts.push(format!("{seats} seats, which every player takes in turn"));
    } else if plan.pairing != Pairing::Alone {
        facts.push(if plan.swap { "colours swapped" } else { "colours not swapped" }.into());
    }
    if let Some(map) = &plan.map {
        facts.push(format!("starts from {}", name(&map.name)));
    }
    facts.extend(SweepAxes::new(&plan.setups).shared());
    facts.push(format!("seed {}", plan.seed));
    facts
}
