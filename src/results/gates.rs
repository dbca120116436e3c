//! Holding the results against what was demanded of them.

use std::fmt::{self, Display};

use super::{DISTINCT_SAMPLE, Row, SprtProgress};
use crate::plan::{MinRate, Plan, PlayerElo};
use crate::statistics::{Hypotheses, Hypothesis, Interval, elo_bounds};
use crate::text::{capitalised, list, plural};

pub(crate) const MORE_OPENINGS: &str =
    "for more openings, use a larger book with --map, or --set opening-plies=N";

/// What a gate says, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The results meet the demand.
    Passed,
    /// The games are too few, or too alike, to tell.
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
    /// The same for a report, in plain words.
    pub(crate) sentence: String,
    /// The places of the rows that have its verdict, unless that is a pass.
    pub(crate) unmet_rows: Vec<usize>,
}

pub(super) fn judge(plan: &Plan, rows: &[Row], sprt: Option<&SprtProgress>) -> Vec<Gate> {
    let gates = &plan.gates;
    let of = |name: &str| {
        let players = Vec::from_iter(plan.players.iter().filter(|player| player.answers_to(name)));
        Vec::from_iter(rows.iter().filter(|row| players.iter().any(|it| it.name == row.player)))
    };
    let win_rates = gates.min_win_rate.iter().filter_map(|gate| {
        worst_row(format!("min-win-rate {gate}"), &of(&gate.player), |row| {
            rate(gate, row, "won", row.win_rate())
        })
    });
    let scores = gates.min_score.iter().filter_map(|gate| {
        worst_row(format!("min-score {gate}"), &of(&gate.player), |row| {
            rate(gate, row, "scored", row.score())
        })
    });
    let leads = gates.min_elo.iter().filter_map(|gate| {
        worst_row(format!("min-elo {gate}"), &of(&gate.player), |row| lead(gate, row))
    });
    let forfeits = gates.max_forfeits.map(|most| forfeits(most, rows));
    let sprt = sprt.zip(rows.first()).map(|(sprt, row)| sequential(sprt, row));
    win_rates.chain(scores).chain(leads).chain(forfeits).chain(sprt).collect()
}

/// What a gate says of one row.
struct RowFinding {
    verdict: Verdict,
    /// Among rows with one verdict, the lowest is the worst.
    figure: f64,
    finding: String,
    /// For a rate, the figure beside the one that is needed.
    plain: Option<String>,
}

/// A gate that holds on each of a player's `rows`, so the worst decides.
fn worst_row(name: String, rows: &[&Row], judge: impl Fn(&Row) -> RowFinding) -> Option<Gate> {
    let judged = Vec::from_iter(rows.iter().map(|&row| (row, judge(row))));
    let (row, worst) = judged
        .iter()
        .min_by(|(_, a), (_, b)| b.verdict.cmp(&a.verdict).then(a.figure.total_cmp(&b.figure)))?;

    let is_swept = |&(key, own): &(&str, &str)| {
        rows.iter().any(|it| it.setup.settings().get(key) != Some(own))
    };
    let swept =
        row.setup.settings().iter().filter(is_swept).map(|(key, value)| format!("{key}={value}"));
    let swept = Vec::from_iter(swept);
    let unmet = Vec::from_iter(
        judged
            .iter()
            .filter(|(_, it)| it.verdict == worst.verdict && it.verdict != Verdict::Passed),
    );
    let count = match (rows.len(), worst.verdict) {
        (1, _) => String::new(),
        (all, Verdict::Passed) => format!("; that is its worst of {all} rows"),
        (all, Verdict::Undecided) => format!("; {} of {all} rows are undecided", unmet.len()),
        (all, Verdict::Failed) => format!("; {} of {all} rows fail", unmet.len()),
    };
    let (mut finding, mut place) = (worst.finding.clone(), String::new());
    if !swept.is_empty() {
        place = format!(", on {}", swept.join(" "));
    }
    let sentence = match &worst.plain {
        Some(plain) => {
            format!("In {}{}{place}, {plain}{count}", plural(row.games(), "game"), against(row))
        }
        None => format!("{finding}{place}{count}"),
    };
    if worst.plain.is_some() && rows.len() > 1 {
        finding.extend((!swept.is_empty()).then(|| format!(" on {}", row.setup)));
        finding += &format!(", its worst of {} rows", rows.len());
    } else if worst.plain.is_none() {
        finding.clone_from(&sentence);
    }
    Some(Gate {
        name,
        verdict: worst.verdict,
        finding,
        sentence,
        unmet_rows: unmet.iter().map(|(row, _)| row.place).collect(),
    })
}

fn against(row: &Row) -> String {
    row.opponent().map(|opponent| format!(" against {opponent}")).unwrap_or_default()
}

fn rate(gate: &MinRate, row: &Row, verb: &str, rate: Option<f64>) -> RowFinding {
    let figure = rate.unwrap_or(0.0);
    if row.is_repetitive {
        let finding = format!("{}; {MORE_OPENINGS}", repetition(row));
        return RowFinding { verdict: Verdict::Undecided, figure, finding, plain: None };
    }
    // As many decimals as it takes to tell the two figures apart.
    let shown = |rate: f64, decimals| format!("{:.decimals$}", rate * 100.0);
    let differ = |decimals: &usize| shown(figure, *decimals) != shown(gate.rate, *decimals);
    let (own, needed) =
        (shown(figure, (1..9).find(differ).unwrap_or(1)), (gate.rate * 1e11).round() / 1e9);
    let (count, games) =
        ((figure * row.games() as f64 * 2.0).round() / 2.0, plural(row.games(), "game"));
    RowFinding {
        verdict: if figure >= gate.rate { Verdict::Passed } else { Verdict::Failed },
        figure,
        finding: format!("{} {verb} {count} of {games}{}", row.player, against(row)),
        plain: Some(format!("{} {verb} {own}%, needs {needed}%", row.player)),
    }
}

fn lead(gate: &PlayerElo, row: &Row) -> RowFinding {
    let (figure, bounds) = match row.elo().zip(elo_bounds(&row.counts)) {
        Some((elo, bounds)) if !row.plays_alike => (elo.difference, bounds),
        Some(_) => (0.0, Interval { low: 0.0, high: 0.0 }),
        None => (0.0, Interval { low: f64::NEG_INFINITY, high: f64::INFINITY }),
    };
    let verdict = match gate.elo {
        least if bounds.low > least => Verdict::Passed,
        least if bounds.high < least => Verdict::Failed,
        _ => Verdict::Undecided,
    };
    let (Interval { low, high }, least) = (bounds, gate.elo);
    let [lead, low, high] = [figure, low, high].map(|elo| elo.round() + 0.0);
    let mut finding = match row.plays_alike {
        true => format!("{}; needs over {least:+} Elo", likeness(row)),
        false => format!(
            "{} is at {lead:+} Elo{} (95%: {low:+} to {high:+}), needs over {least:+}",
            row.player,
            against(row)
        ),
    };
    if verdict == Verdict::Undecided && !row.plays_alike {
        finding += &match row.repeated() {
            0 => "; more games would narrow the interval".into(),
            _ => format!("; {}; {MORE_OPENINGS}", repetition(row)),
        };
    }
    RowFinding { verdict, figure, finding, plain: None }
}

pub(super) fn likeness(row: &Row) -> String {
    let (player, opponent) = (row.player(), row.opponent().unwrap_or_default());
    format!("{player} and {opponent} play alike: both games of every pair are the same moves")
}

fn forfeits(most: u64, rows: &[Row]) -> Gate {
    let total: u64 = rows.iter().map(|row| row.forfeits).sum();
    let mut culprits: Vec<&str> =
        rows.iter().filter(|row| row.forfeits > 0).map(Row::player).collect();
    culprits.sort_unstable();
    culprits.dedup();
    let finding = match total {
        0 => "no game was forfeited".into(),
        _ => format!("{} forfeited {}", list(culprits, "and"), plural(total, "game")),
    };
    let verdict = if total <= most { Verdict::Passed } else { Verdict::Failed };
    let unmet_rows =
        rows.iter().filter(|row| row.forfeits > 0 && total > most).map(|row| row.place).collect();
    let sentence = match (total, most) {
        (0, _) => capitalised(&finding),
        (_, 0) => format!("{finding}, and none is allowed"),
        _ => format!("{finding}, of at most {most}"),
    };
    Gate { name: format!("max-forfeits {most}"), verdict, finding, sentence, unmet_rows }
}

fn sequential(sprt: &SprtProgress, row: &Row) -> Gate {
    let Hypotheses { elo0, elo1, .. } = sprt.test.hypotheses;
    let player = &row.player;
    let (verdict, conclusion) = match sprt.accepted {
        Some(Hypothesis::H1) => {
            (Verdict::Passed, format!("H1 ({player} at {elo1:+} Elo) accepted"))
        }
        Some(Hypothesis::H0) => {
            (Verdict::Failed, format!("H0 ({player} at {elo0:+} Elo) accepted"))
        }
        None => (Verdict::Undecided, "no decision".into()),
    };
    let (games, llr) = (plural(sprt.latest.games, "game"), sprt.latest.llr);
    let (lower, upper) = (sprt.test.lower(), sprt.test.upper());
    let mut finding =
        format!("{conclusion} after {games}, LLR {llr:.2} in ({lower:.2}, {upper:.2})");
    let (opponent, won, lost) = (row.opponent().unwrap_or_default(), row.wins, row.losses);
    let mut sentence = match verdict {
        Verdict::Passed => {
            format!("{player} has shown a lead of more than {elo0:+} Elo over {opponent}")
        }
        Verdict::Failed => {
            format!("{player} falls short of a lead of {elo1:+} Elo over {opponent}")
        }
        Verdict::Undecided => format!(
            "It is still open whether {player} leads {opponent} by {elo0:+} or by {elo1:+} Elo"
        ),
    } + &format!(": it won {won} and lost {lost} of {games}");
    if verdict == Verdict::Undecided && row.repeated() > 0 {
        let advice = format!("; {}; {MORE_OPENINGS}", repetition(row));
        finding += &advice;
        sentence += &advice;
    }
    Gate {
        name: format!("sprt {} ({})", sprt.test.hypotheses, sprt.test.model),
        verdict,
        finding,
        sentence,
        unmet_rows: Vec::from_iter((verdict != Verdict::Passed).then_some(row.place)),
    }
}

/// Says how many of a row's games are no evidence.
pub(super) fn repetition(row: &Row) -> String {
    let (player, opponent) = (row.player(), row.opponent().unwrap_or_default());
    if row.is_repetitive {
        let (distinct, games) =
            (plural(row.distinct, "distinct game"), row.games().min(DISTINCT_SAMPLE));
        format!("{player} and {opponent} play too alike: {distinct} in {games}")
    } else {
        let (repeated, games) = (row.repeated(), plural(row.games(), "game"));
        format!(
            "{repeated} of the {games} between {player} and {opponent} repeat earlier ones, and are no new evidence"
        )
    }
}
