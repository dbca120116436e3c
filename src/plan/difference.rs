//! Naming what sets two plans apart.

use std::fmt::Display;

use super::{Pairing, PlayerRecord};
use crate::plan::ResolvedPlan;
use crate::text::list;

/// How `theirs` differs from `ours`, each as `the seed is 1, not 2`. Shards and
/// product versions are not compared.
pub(crate) fn differences(theirs: &ResolvedPlan, ours: &ResolvedPlan) -> Vec<String> {
    if theirs.header.game != ours.header.game {
        return vec![format!("the game is {}, not {}", theirs.header.game, ours.header.game)];
    }
    let pairs = facts(theirs).into_iter().zip(facts(ours));
    let mut found: Vec<String> = pairs
        .filter(|(theirs, ours)| theirs != ours)
        .map(|((subject, theirs), (_, ours))| format!("{subject} {theirs}, not {ours}"))
        .collect();
    // A longer run may reach more of a book's starts.
    let mut starts = theirs.header.starts.iter().zip(&ours.header.starts);
    if found.is_empty()
        && let Some((start, _)) = starts.find(|(theirs, ours)| theirs != ours)
    {
        found.push(format!("the start `{}` has other contents", start.name));
    }
    found
}

fn facts(resolved: &ResolvedPlan) -> [(&'static str, String); 15] {
    let (plan, gates) = (&resolved.plan, &resolved.plan.gates);
    let pairing = match plan.pairing {
        Pairing::Alone => "each alone",
        Pairing::AllPlayAll => "all against all",
        Pairing::Gauntlet => "--gauntlet",
    };
    let map = plan.map.as_ref().map(|map| format!("{} (contents {})", map.name, map.hash));
    let sprt = gates.sprt.map(|sprt| format!("{} (--sprt-model {})", sprt.hypotheses, sprt.model));
    [
        ("the players are", list(plan.players.iter().map(describe), "and")),
        ("--games is", plan.games.to_string()),
        ("--seed is", plan.seed.to_string()),
        ("the pairing is", pairing.into()),
        ("the colours are", if plan.swap { "swapped" } else { "fixed (--no-swap)" }.into()),
        (
            "the setup (--set) is",
            or_unset(plan.setups.iter().filter(|setup| !setup.label().is_empty())),
        ),
        ("--map is", or_unset(map)),
        ("--order is", plan.order.to_string()),
        ("--notes is", or_unset(plan.notes)),
        ("--only is", or_unset(plan.only)),
        ("--sprt is", or_unset(sprt)),
        ("--min-win-rate is", or_unset(&gates.min_win_rate)),
        ("--min-score is", or_unset(&gates.min_score)),
        ("--min-elo is", or_unset(&gates.min_elo)),
        ("--max-forfeits is", or_unset(gates.max_forfeits)),
    ]
}

fn describe(player: &PlayerRecord) -> String {
    let PlayerRecord { name, kind, settings, .. } = player;
    let spec = if name == kind { name.clone() } else { format!("{name}={kind}") };
    let settings: Vec<_> = settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
    if settings.is_empty() { spec } else { format!("{spec} ({})", settings.join(", ")) }
}

fn or_unset(values: impl IntoIterator<Item = impl Display>) -> String {
    Some(list(values, "and")).filter(|text| !text.is_empty()).unwrap_or("unset".into())
}
