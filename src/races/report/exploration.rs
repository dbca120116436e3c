//! The endings of a race.

use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigUint;
use num_rational::Ratio;
use serde::Serialize;

use super::columns::side_by_side;
use super::{Invocation, turning_points};
use crate::game::{Figures, Outcome, StateHash};
use crate::replay::{AnyRaceEnding, AnyReplay};
use crate::support::text::{list, plural};

/// A count of schedules with more digits than this is also given as a power of ten.
const SHORT_DIGITS: usize = 12;
const PIPE_WIDTH: usize = 100;
const COLUMNS: &str =
    "outcome,reason,schedules,probability,hash,schedule,switches,turning_schedule,turning_step";

#[derive(Serialize)]
struct EndingRow {
    outcome: Outcome,
    reason: Option<&'static str>,
    board: Vec<String>,
    state: Figures,
    schedules: String,
    probability: String,
    schedule: String,
    hash: StateHash,
    switches: usize,
    turning_point: Option<TurningPointCells>,
}

#[derive(Serialize)]
struct TurningPointCells {
    schedule: String,
    step: usize,
}

impl EndingRow {
    fn new(ending: &AnyRaceEnding) -> Self {
        let witness = &ending.witness;
        Self {
            outcome: witness.ending().outcome(),
            reason: witness.ending().reason(),
            board: witness.position().board(),
            state: witness.position().figures(),
            schedules: ending.schedules.to_string(),
            probability: fraction(&ending.probability),
            schedule: witness.schedule().to_string(),
            hash: witness.hash(),
            switches: witness.schedule().switches(),
            turning_point: ending.turning_point.as_ref().map(|point| TurningPointCells {
                schedule: point.schedule().to_string(),
                step: point.step(),
            }),
        }
    }
}

pub(crate) fn write_json(endings: &[AnyRaceEnding], out: &mut dyn Write) -> io::Result<()> {
    for ending in endings {
        serde_json::to_writer(&mut *out, &EndingRow::new(ending))?;
        writeln!(out)?;
    }
    Ok(())
}

pub(crate) fn write_csv(endings: &[AnyRaceEnding], out: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(format!("{COLUMNS}\n").into_bytes());
    for row in endings.iter().map(EndingRow::new) {
        table.serialize((
            row.outcome,
            row.reason,
            row.schedules,
            row.probability,
            row.hash,
            row.schedule,
            row.switches,
            row.turning_point.as_ref().map(|point| &point.schedule),
            row.turning_point.as_ref().map(|point| point.step),
        ))?;
    }
    table.flush()?;
    out.write_all(table.get_ref())
}

/// `window` is the terminal's width, if that is where the text goes.
pub(crate) fn write_text(
    endings: &[AnyRaceEnding],
    replay: &dyn AnyReplay,
    invocation: &Invocation,
    window: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = window.unwrap_or(PIPE_WIDTH);
    let blocks: Vec<_> = (1..).zip(endings).map(|(number, ending)| block(number, ending)).collect();
    write!(out, "{}", side_by_side(&blocks, width))?;
    for (number, ending) in (1..).zip(endings) {
        let schedules = plural(&ending.schedules, "schedule");
        let probability = fraction(&ending.probability);
        let example = ending.witness.schedule();
        writeln!(out, "{number}. {schedules}, probability {probability}, such as {example}")?;
    }
    let command = invocation.command(&["--pace", "4", "--schedule", "LETTERS"]);
    write!(out, "\n{}", turning_points::text(endings, replay, width))?;
    writeln!(out, "{}\n\n{}", command.after("To watch one: ", window), verdict(endings))
}

fn block(number: usize, ending: &AnyRaceEnding) -> Vec<String> {
    let game = ending.witness.position();
    let outcome = ending.witness.ending().outcome();
    let mut lines = vec![format!("{number}. {outcome}, {}", percent(&ending.probability))];
    lines.extend(game.board());
    lines.extend(game.grid().status);
    lines
}

/// Says plainly whether the order matters.
fn verdict(endings: &[AnyRaceEnding]) -> String {
    let mut chances: BTreeMap<Outcome, Ratio<BigUint>> = BTreeMap::new();
    for ending in endings {
        *chances.entry(ending.witness.ending().outcome()).or_default() += &ending.probability;
    }
    let total: BigUint = endings.iter().map(|ending| &ending.schedules).sum();
    let schedules = schedule_count(&total);
    let ways = endings.len();
    if chances.len() > 1 {
        let shares =
            chances.iter().map(|(outcome, chance)| format!("{} {outcome}", percent(chance)));
        return format!(
            "The order matters: {schedules} end in {ways} ways, {}.",
            list(shares, "and")
        );
    }
    let outcome = endings[0].witness.ending().outcome();
    if total == BigUint::from(1u8) {
        format!("The order does not matter: there is only one schedule, and it ends {outcome}.")
    } else if ways == 1 {
        format!("The order does not matter: all {schedules} end alike, {outcome}.")
    } else {
        format!(
            "The order matters: {schedules} end in {ways} ways, though all of them are {outcome}."
        )
    }
}

fn schedule_count(count: &BigUint) -> String {
    let digits = count.to_string();
    let exact = plural(&digits, "schedule");
    if digits.len() > SHORT_DIGITS {
        format!("{exact} (about 10^{})", digits.len() - 1)
    } else {
        exact
    }
}

/// It has a denominator even if that is 1.
fn fraction(chance: &Ratio<BigUint>) -> String {
    format!("{}/{}", chance.numer(), chance.denom())
}

/// Never rounds a chance to none or to all.
fn percent(chance: &Ratio<BigUint>) -> String {
    if chance.is_integer() {
        return "100%".into();
    }
    // Tenths of a per cent, rounded to the nearest.
    let tenths = (chance.numer() * 2_000u32 + chance.denom()) / (chance.denom() * 2u32);
    match u32::try_from(tenths).unwrap_or(u32::MAX) {
        0 => "under 0.1%".into(),
        1_000.. => "over 99.9%".into(),
        tenths => format!("{}.{}%", tenths / 10, tenths % 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_is_never_rounded_to_none_or_to_all() {
        let shown = [(1u32, 1u32), (2, 3), (1, 9_000), (8_999, 9_000)]
            .map(|(p, q)| percent(&Ratio::new(p.into(), q.into())));
        assert_eq!(shown, ["100%", "66.7%", "under 0.1%", "over 99.9%"]);
    }
}
