//! What each kind of gate says of one row.

use super::Verdict;
use crate::record::plan::{MinRate, PlayerElo};
use crate::statistics::{Hypotheses, Hypothesis};
use crate::support::text::plural;
use crate::tournament::results::{MORE_OPENINGS, Row, SprtProgress};

/// A verdict on one row.
pub(super) struct RowFinding {
    pub(super) verdict: Verdict,
    /// Among rows with one verdict, the lowest is the worst.
    pub(super) figure: f64,
    /// The figures behind the verdict.
    pub(super) facts: String,
    /// Why it is undecided, and what to do about that.
    pub(super) advice: Option<String>,
}

pub(super) fn win_rate(gate: &MinRate, row: &Row) -> RowFinding {
    rate(gate, row, "won", row.wins as f64)
}

pub(super) fn score(gate: &MinRate, row: &Row) -> RowFinding {
    rate(gate, row, "scored", row.points())
}

fn rate(gate: &MinRate, row: &Row, verb: &str, count: f64) -> RowFinding {
    let figure = count / row.games().max(1) as f64;
    // As many decimals as it takes to tell the two figures apart.
    let shown = |rate: f64, decimals| format!("{:.decimals$}", rate * 100.0);
    let differ = |&decimals: &usize| shown(figure, decimals) != shown(gate.rate, decimals);
    let own = shown(figure, (1..9).find(differ).unwrap_or(1));
    let needed = (gate.rate * 1e11).round() / 1e9;
    let games = plural(row.games(), "game");
    RowFinding {
        verdict: if figure >= gate.rate { Verdict::Passed } else { Verdict::Failed },
        figure,
        facts: format!(
            "{} {verb} {count} of {games}{}: {own}%, needs {needed}%",
            row.player,
            against(row)
        ),
        advice: None,
    }
}

pub(super) fn lead(gate: &PlayerElo, row: &Row) -> RowFinding {
    let elo = row.elo();
    let verdict = match elo {
        Some(elo) if elo.interval.low > gate.elo => Verdict::Passed,
        Some(elo) if elo.interval.high < gate.elo => Verdict::Failed,
        _ => Verdict::Undecided,
    };
    RowFinding {
        verdict,
        figure: elo.map_or(0.0, |elo| elo.difference),
        facts: format!("{} is {}, needs over {:+}", row.player, standing(row), gate.elo),
        advice: (verdict == Verdict::Undecided).then(|| how_to_decide(row)),
    }
}

pub(super) fn sequential(sprt: &SprtProgress, row: &Row) -> RowFinding {
    let Hypotheses { elo0, elo1, .. } = sprt.test.hypotheses;
    let player = &row.player;
    let opponent = row.opponent().unwrap_or_default();
    let conclusion = match sprt.accepted {
        Some(Hypothesis::H1) if elo0 >= 0.0 => format!("{player} is better than {opponent}"),
        Some(Hypothesis::H1) => format!("{player} is not {} Elo worse than {opponent}", -elo0),
        Some(Hypothesis::H0) if elo1 <= 0.0 => format!("{player} is worse than {opponent}"),
        Some(Hypothesis::H0) => format!("{player} is not {elo1} Elo better than {opponent}"),
        None => format!("it is open whether {player} leads {opponent} by {elo0:+} or {elo1:+} Elo"),
    };
    let verdict = match sprt.accepted {
        Some(Hypothesis::H1) => Verdict::Passed,
        Some(Hypothesis::H0) => Verdict::Failed,
        None => Verdict::Undecided,
    };
    let decision = sprt.accepted.map_or("no decision".into(), |it| format!("{it:?} accepted"));
    let figures = format!(
        "after {} it is {}; {decision}, LLR {:.2} in ({:.2}, {:.2})",
        plural(sprt.latest.games, "game"),
        standing(row),
        sprt.llr(),
        sprt.lower(),
        sprt.upper(),
    );
    RowFinding {
        verdict,
        figure: sprt.llr(),
        facts: format!("{conclusion}: {figures}"),
        advice: (verdict == Verdict::Undecided).then(|| how_to_decide(row)),
    }
}

/// What an SPRT's row shows, where the test's own conclusion cannot be trusted.
pub(super) fn without_conclusion(row: &Row) -> String {
    format!("after {}, {} is {}", plural(row.games(), "game"), row.player, standing(row))
}

/// `at +35 Elo against old (95%: +12 to +58)`.
fn standing(row: &Row) -> String {
    let Some(elo) = row.elo() else { return format!("without a result{}", against(row)) };
    // Adding zero turns -0 into 0.
    let [lead, low, high] =
        [elo.difference, elo.interval.low, elo.interval.high].map(|elo| elo.round() + 0.0);
    let widened = if row.widening().is_some() { ", widened by repeats" } else { "" };
    format!("at {lead:+} Elo{} (95%: {low:+} to {high:+}{widened})", against(row))
}

fn against(row: &Row) -> String {
    row.opponent().map(|opponent| format!(" against {opponent}")).unwrap_or_default()
}

fn how_to_decide(row: &Row) -> String {
    if row.is_worth_much_less() {
        format!("{}; {MORE_OPENINGS}", row.worth_in_words())
    } else {
        "more games would narrow the interval".into()
    }
}
