//! `run.json`: what `history` needs to know of a run beside its win rates.

use serde::{Deserialize, Serialize};

use super::Results;
use crate::record::plan::Plan;

/// Later releases may add keys, and must read a file that lacks them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RunFacts {
    pub(crate) seed: Option<u64>,
    /// The players that a gate names.
    pub(crate) gated: Vec<String>,
    /// The players that are programs of their own.
    pub(crate) outside: Vec<String>,
    pub(crate) pairings: Vec<PairingFacts>,
}

/// How the games of one pairing hang together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PairingFacts {
    pub(crate) setup: String,
    pub(crate) player: String,
    pub(crate) opponent: String,
    /// The pairs or rotations in which the player scored 0, ½, 1 and more points.
    pub(crate) encounters: Vec<u64>,
}

impl RunFacts {
    /// As much as a record's header tells.
    pub(crate) fn of_plan(plan: &Plan) -> Self {
        let mut gated = Vec::new();
        let mut outside = Vec::new();
        for (place, player) in plan.players.iter().enumerate() {
            let is_tested = plan.gates.sprt.is_some() && place == 0;
            if is_tested || plan.gates.players().any(|name| player.answers_to(name)) {
                gated.push(player.name.clone());
            }
            if player.outside {
                outside.push(player.name.clone());
            }
        }
        Self { seed: Some(plan.seed), gated, outside, pairings: Vec::new() }
    }

    pub(crate) fn of(results: &Results) -> Self {
        let first_sides = results.rows.iter().filter(|row| row.is_first);
        let pairings = first_sides.filter_map(|row| {
            Some(PairingFacts {
                setup: row.setup().into(),
                player: row.player.clone(),
                opponent: row.opponent.clone()?,
                encounters: row.encounters()?,
            })
        });
        Self { pairings: pairings.collect(), ..Self::of_plan(&results.plan) }
    }
}
