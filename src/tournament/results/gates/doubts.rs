//! Why a row may not measure what a gate asks about. The gate is then undecided, whatever the figure.

use std::collections::HashSet;

use crate::game::GameFacts;
use crate::record::plan::Plan;
use crate::support::text::plural;
use crate::tournament::results::{Row, remedy_for_repeats};

/// An opponent may forfeit one game in so many.
const GAMES_FOR_A_FORFEIT: u64 = 20;
/// A rate needs this much evidence, or else one part in [`ENCOUNTERS_FOR_ONE`] of its encounters.
const ENOUGH_EVIDENCE: f64 = 30.0;
const ENCOUNTERS_FOR_ONE: f64 = 10.0;

/// What a gate looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    WinRate,
    Score,
    /// The lead in Elo, by its interval or by an SPRT.
    Lead,
}

/// What decides whether the rows of one run can be trusted.
pub(super) struct Doubts<'a> {
    is_swapped: bool,
    are_forfeits_allowed: bool,
    /// The entries of a contest. Nobody can mend them, and their forfeits are how well they play.
    entries: HashSet<&'a str>,
    remedy_for_repeats: &'static str,
}

impl<'a> Doubts<'a> {
    pub(super) fn new(plan: &'a Plan, game: &GameFacts, forfeits: u64) -> Self {
        let entries = plan.players.iter().filter(|player| player.entry);
        Self {
            is_swapped: plan.swap,
            are_forfeits_allowed: plan.gates.max_forfeits.is_some_and(|most| forfeits <= most),
            entries: entries.map(|player| player.name.as_str()).collect(),
            remedy_for_repeats: remedy_for_repeats(plan, game),
        }
    }

    /// The first reason not to judge `row` by this `measure`, with its remedy.
    pub(super) fn about(&self, row: &Row, measure: Measure) -> Option<String> {
        let opponent = row.opponent()?;
        let games = plural(row.games(), "game");
        let may_forfeit = self.are_forfeits_allowed || self.entries.contains(opponent);
        if !may_forfeit && row.opponents_forfeits * GAMES_FOR_A_FORFEIT > row.games() {
            let forfeits = row.opponents_forfeits;
            Some(format!(
                "{opponent} forfeited {forfeits} of the {games}; mend it, or allow that with --max-forfeits"
            ))
        } else if measure != Measure::WinRate && 2 * row.cut_short > row.games() {
            let cut = row.cut_short;
            Some(format!(
                "{cut} of the {games} were unfinished or cut off early; raise --set max-plies"
            ))
        } else if measure == Measure::Lead && !self.is_swapped {
            Some(
                "colours were not swapped, so a lead may be White's; play without --no-swap".into(),
            )
        } else if measure != Measure::Lead && is_too_repetitive(row) {
            Some(format!("{}; {}", row.worth_in_words(), self.remedy_for_repeats))
        } else {
            None
        }
    }
}

/// A rate is judged without its interval, so nothing else would notice that it rests on a few games.
fn is_too_repetitive(row: &Row) -> bool {
    row.sample.evidence() < ENOUGH_EVIDENCE && row.sample.weight * ENCOUNTERS_FOR_ONE < 1.0
}
