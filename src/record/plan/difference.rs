//! Naming what sets two plans apart.

use std::fmt::Display;

use super::{Pairing, Plan, PlayerRecord, ResolvedPlan};
use crate::support::text::list;

/// How `theirs` differs from `ours`, each as `the seed is 1, not 2`. Shards and
/// product versions are not compared.
pub(crate) fn differences(theirs: &ResolvedPlan, ours: &ResolvedPlan) -> Vec<String> {
    if theirs.header.game != ours.header.game {
        return vec![format!("the game is {}, not {}", theirs.header.game, ours.header.game)];
    }
    let mut found = Vec::new();
    if !have_same_players(&theirs.plan, &ours.plan) {
        found.push(format!("the players are {}, not {}", players(theirs), players(ours)));
    }
    for ((subject, theirs), (_, ours)) in facts(theirs).into_iter().zip(facts(ours)) {
        if theirs != ours {
            found.push(format!("{subject} {theirs}, not {ours}"));
        }
    }
    // A longer run may reach more of a book's starts.
    let mut starts = theirs.header.starts.iter().zip(&ours.header.starts);
    if found.is_empty()
        && let Some((start, _)) = starts.find(|(theirs, ours)| theirs != ours)
    {
        found.push(format!("the start `{}` has other contents", start.name));
    }
    found
}

fn facts(resolved: &ResolvedPlan) -> [(&'static str, String); 16] {
    let plan = &resolved.plan;
    let gates = &plan.gates;
    let pairing = match plan.pairing {
        Pairing::Alone => "each alone",
        Pairing::AllPlayAll => "all against all",
        Pairing::Gauntlet => "--gauntlet",
    };
    let map = plan.map.as_ref().map(|map| format!("{} (contents {})", map.name, map.hash));
    let sprt = gates.sprt.map(|sprt| format!("{} (--sprt-model {})", sprt.hypotheses, sprt.model));
    [
        (
            "the game is",
            resolved.header.outside.as_ref().map(|it| it.command.clone()).unwrap_or_default(),
        ),
        ("--seats is", plan.seats_of_a_game().to_string()),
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

fn players(resolved: &ResolvedPlan) -> String {
    let describe = |player: &PlayerRecord| {
        if player.name == player.kind {
            player.to_string()
        } else {
            format!("{}={player}", player.name)
        }
    };
    list(resolved.plan.players.iter().map(describe), "and")
}

fn have_same_players(one: &Plan, other: &Plan) -> bool {
    let is_same = |(a, b): (&PlayerRecord, &PlayerRecord)| a.name == b.name && a.plays_as(b);
    one.players.len() == other.players.len() && one.players.iter().zip(&other.players).all(is_same)
}

fn or_unset(values: impl IntoIterator<Item = impl Display>) -> String {
    let text = list(values, "and");
    if text.is_empty() { "unset".into() } else { text }
}
