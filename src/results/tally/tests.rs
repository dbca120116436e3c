use serde_json::json;

use super::*;
use crate::game::{Game, StateHash};
use crate::games::chess::Chess;
use crate::record_format::{Header, StartText};
use crate::results::{Results, Verdict};
use crate::rng::Rng;
use crate::settings::Settings;

const BOOK_STARTS: u64 = 16;
const TESTS: u64 = 1_000;

fn plan_of_two_bots(bounds: &str, model: &str) -> ResolvedPlan {
    let bot = |name| json!({"name": name, "kind": "uci:engine", "outside": true});
    let plan = json!({
        "games": 100_000, "seed": 0, "players": [bot("new"), bot("old")],
        "pairing": "all-play-all", "swap": true, "setups": [""],
        "map": {"name": "book.epd", "starts": BOOK_STARTS, "hash": "0000000000000000"},
        "gates": {"sprt": {"hypotheses": bounds, "model": model}},
    });
    let start = |n: u64| StartText { name: n.to_string(), text: n.to_string(), max_plies: None };
    let header = Header::new(Chess::NAME, (0..BOOK_STARTS).map(start).collect());
    ResolvedPlan::new(header, serde_json::from_value(plan).unwrap()).unwrap()
}

/// An SPRT between equal bots, whose every game is decided by `seed`, its start and its colours.
fn simulate(plan: &ResolvedPlan, seed: u64) -> Results {
    let hash = StateHash::of(&Chess::standard(&Settings::new()).unwrap());
    let mut tally = Tally::new(plan, false);
    while !tally.has_stopped() && tally.games < plan.games() {
        let slot = plan.slot_at(tally.games);
        let mut draws = Rng::new(seed).keyed(slot.start as u64).keyed(slot.is_swapped.into());
        tally.add(&GameResult {
            slot,
            outcome: *draws.pick(&[Outcome::White, Outcome::Draw, Outcome::Black]).unwrap(),
            reason: None,
            is_forfeit: false,
            plies: 80,
            fingerprint: draws.next_u64(),
            opening_fingerprint: 0,
            hash,
            progress: None,
            incident: None,
        });
    }
    Results::new(tally, crate::erased::of::<crate::games::chess::Chess>().facts(), false)
}

#[test]
fn equal_deterministic_bots_on_a_small_book_pass_at_most_one_sprt_in_twenty() {
    // The wide bounds are those that sixteen pairs can decide.
    for (bounds, model) in [("0,20", "normalized"), ("0,200", "normalized"), ("0,150", "logistic")]
    {
        let plan = plan_of_two_bots(bounds, model);
        let passes = (0..TESTS).filter(|&seed| simulate(&plan, seed).verdict() == Verdict::Passed);
        let passes = passes.count() as u64;
        assert!(passes * 20 <= TESTS, "{passes} passed with {bounds} ({model})");
    }
}

#[test]
fn an_sprt_gives_up_when_only_repeats_are_left() {
    let results = simulate(&plan_of_two_bots("0,5", "normalized"), 0);
    assert_eq!(results.games(), 2 * (BOOK_STARTS + REPEATS_BEFORE_GIVING_UP));
    assert_eq!(results.rows()[0].pentanomial().unwrap().iter().sum::<u64>(), BOOK_STARTS);
    assert_eq!(results.verdict(), Verdict::Undecided);
    assert!(results.gates()[0].finding.contains("opening-plies"), "{:?}", results.gates());
}
