//! An SPRT for readers who do not know the test.

use super::words::{self, Headline};
use crate::report::labels::name;
use crate::statistics::{Elo, Hypotheses, Interval, Sprt, SprtModel};
use crate::tournament::results::{Row, SprtProgress, Verdict};

/// Makes the gate's `line` say whether the player of `row` is better, by how much and how surely.
pub(super) fn reword(line: &mut Headline, sprt: &SprtProgress, row: &Row) {
    let Some(elo) = row.elo() else { return };
    let Hypotheses { alpha, beta, .. } = sprt.test.hypotheses;
    let certainty = match line.verdict {
        Verdict::Passed => risk("passes", alpha),
        Verdict::Failed => risk("fails", beta),
        // The finding ends in the reason and its remedy.
        Verdict::Undecided => format!("In the test's own terms, {}", line.sentence),
    };
    line.sentence = format!(
        "{}: {} after {}",
        conclusion(line.verdict, &sprt.test, row, elo),
        size_of_lead(elo),
        words::games(row.games())
    );
    line.evidence = Some(format!("{}. {certainty}", range_of_lead(elo.interval, row)));
}

fn conclusion(verdict: Verdict, test: &Sprt, row: &Row, elo: Elo) -> String {
    let Hypotheses { elo0, elo1, .. } = test.hypotheses;
    let player = name(&row.player);
    let opponent = name(row.opponent().unwrap_or_default());
    let unit = unit(test);
    match verdict {
        Verdict::Undecided => format!("It is open whether {player} is better than {opponent}"),
        Verdict::Passed if elo0 >= 0.0 => format!("{player} is better than {opponent}"),
        Verdict::Passed => {
            format!("{player} is no worse than {opponent}, to within {} {unit}", -elo0)
        }
        Verdict::Failed if elo1 <= 0.0 || elo.interval.high < 0.0 => {
            format!("{player} is worse than {opponent}")
        }
        Verdict::Failed => {
            format!(
                "{player} is not better than {opponent} by the {elo1} {unit} that were asked for"
            )
        }
    }
}

/// A clean sweep has no estimate, only a bound.
fn size_of_lead(elo: Elo) -> String {
    let Interval { low, high } = elo.interval;
    match elo.difference.round() {
        f64::INFINITY if low >= 1.0 => format!("it leads by at least {low:.0} Elo"),
        f64::INFINITY => "it has won every game".into(),
        f64::NEG_INFINITY if high <= -1.0 => format!("it trails by at least {:.0} Elo", -high),
        f64::NEG_INFINITY => "it has lost every game".into(),
        0.0 => "the two are about level".into(),
        lead if lead > 0.0 => format!("it leads by about {lead} Elo"),
        lead => format!("it trails by about {} Elo", -lead),
    }
}

fn range_of_lead(interval: Interval, row: &Row) -> String {
    // Adding zero turns -0 into 0.
    let low = interval.low.round() + 0.0;
    let high = interval.high.round() + 0.0;
    let range = if high.is_infinite() {
        format!("{low:+} Elo or more")
    } else if low.is_infinite() {
        format!("{high:+} Elo or less")
    } else {
        format!("{low:+} to {high:+} Elo")
    };
    let widening = row.widening().map(|why| format!(" ({why})")).unwrap_or_default();
    format!("The 95% interval of its lead is {range}{widening}")
}

fn risk(verb: &str, rate: f64) -> String {
    format!("The test {verb} a player wrongly in at most {}% of runs", in_percent(rate))
}

fn in_percent(rate: f64) -> f64 {
    (rate * 1e9).round() / 1e7
}

/// The scale of the test's own bounds.
pub(super) const fn unit(test: &Sprt) -> &'static str {
    match test.model {
        SprtModel::Normalized => "normalized Elo",
        SprtModel::Logistic => "Elo",
    }
}

/// What an SPRT risks, and what its Elo means.
pub(super) fn terms(test: &Sprt) -> String {
    let Hypotheses { elo0, elo1, alpha, beta } = test.hypotheses;
    let [alpha, beta] = [alpha, beta].map(in_percent);
    let kind = match test.model {
        SprtModel::Normalized => {
            "These two bounds are in normalized Elo, which measures a lead against the spread of the results, so it is more than ordinary Elo where draws are many."
        }
        SprtModel::Logistic => {
            "This is logistic Elo, the ordinary kind, in which +100 is a score of 64%."
        }
    };
    format!(
        "The sequential test (SPRT) plays until it can tell a lead of {elo0:+} Elo (H0) from one of {elo1:+} (H1). It wrongly passes a player at {elo0:+} in {alpha}% of runs, and wrongly fails one at {elo1:+} in {beta}%. {kind}"
    )
}
