use serde_json::Value;

use super::*;
use crate::support::rng::{Rng, mix};

fn cases(kind: &str) -> Vec<Value> {
    let vectors = include_str!("../../tests/data/vectors/statistics.json");
    let cases = serde_json::from_str::<Value>(vectors).unwrap()[kind].as_array().unwrap().clone();
    assert!(!cases.is_empty());
    cases
}

/// Encounters that are all independent.
fn independent(by_half_points: &[u64]) -> Sample {
    Sample { counts: Counts::of(by_half_points).unwrap(), weight: 1.0 }
}

fn sample(case: &Value) -> Sample {
    independent(&serde_json::from_value::<Vec<u64>>(case["counts"].clone()).unwrap())
}

#[track_caller]
fn agrees(case: &Value, key: &str, ours: Option<f64>, tolerance: f64) {
    let expected = case[key].as_f64().or(case[key].as_str().map(|word| word.parse().unwrap()));
    let is_close = ours.zip(expected).is_some_and(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close || ours == expected, "{key} is {ours:?} in {case}");
}

#[test]
fn wilson_intervals_are_the_reference_values() {
    for case in cases("wilson") {
        let games = case["games"].as_f64().unwrap();
        let interval =
            case["rate"].as_f64().map(|_| wilson(case["wins"].as_f64().unwrap() / games, games));
        agrees(&case, "low", interval.map(|interval| interval.low), 1e-9);
        agrees(&case, "high", interval.map(|interval| interval.high), 1e-9);
    }
}

fn check_elo(case: &Value, elo: Option<Elo>) {
    agrees(case, "elo", elo.map(|elo| elo.difference), 1e-6);
    agrees(case, "elo_low", elo.map(|elo| elo.interval.low), 1e-6);
    agrees(case, "elo_high", elo.map(|elo| elo.interval.high), 1e-6);
    agrees(case, "los", elo.map(|elo| elo.superiority), 1e-6);
}

#[test]
fn elo_figures_are_the_reference_values() {
    for case in cases("elo") {
        let elo = Elo::of(&sample(&case));
        check_elo(&case, elo);
        let normalized = elo.and_then(|elo| elo.normalized);
        agrees(&case, "nelo", normalized.map(|lead| lead.difference), 1e-6);
        agrees(&case, "nelo_error", normalized.map(|lead| lead.error), 1e-6);
    }
}

#[test]
fn whole_rows_have_the_reference_evidence_and_figures() {
    let vectors = include_str!("../../tests/data/vectors/evidence.jsonl");
    assert_eq!(vectors.lines().count(), 18);
    for line in vectors.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let encounters: Vec<(u64, u64, String)> =
            serde_json::from_value(case["encounters"].clone()).unwrap();
        let mut evidence = Evidence::new(usize::MAX);
        for (opening, moves, results) in &encounters {
            let game = |(seat, letter)| SeatedGame {
                seat,
                half_points: "LDW".find(letter).unwrap() as u8,
                moves: moves * 8 + u64::from(seat),
            };
            let games: Vec<SeatedGame> = (0..).zip(results.chars()).map(game).collect();
            evidence.add(Encounter::new(mix(*opening), &games));
        }
        let sample = evidence.sample();
        agrees(&case, "evidence", Some(sample.evidence()), 1e-8);
        check_elo(&case, Elo::of(&sample));

        let wins: usize = encounters.iter().map(|(.., results)| results.matches('W').count()).sum();
        let games = sample.counts.games() as f64;
        let interval = wilson(wins as f64 / games, games * sample.weight);
        agrees(&case, "ci_low", Some(interval.low), 1e-8);
        agrees(&case, "ci_high", Some(interval.high), 1e-8);

        let test = Sprt { hypotheses: "0,10".parse().unwrap(), model: SprtModel::Logistic };
        agrees(&case, "llr", Some(test.llr(&sample)), 1e-5);
    }
}

#[test]
fn sequential_tests_give_the_reference_ratios_and_decisions() {
    for case in cases("sprt") {
        let bounds = ["elo0", "elo1", "alpha", "beta"].map(|key| case[key].to_string()).join(",");
        let model = case["model"].as_str().unwrap().parse().unwrap();
        let test = Sprt { hypotheses: bounds.parse().unwrap(), model };
        let llr = test.llr(&sample(&case));
        agrees(&case, "llr", Some(llr), 1e-5);
        agrees(&case, "lower", Some(test.lower()), 1e-9);
        agrees(&case, "upper", Some(test.upper()), 1e-9);
        let decision = test.accepts(llr).map_or("continue".into(), |won| format!("{won:?}"));
        assert_eq!(decision, case["decision"], "{case}");
    }
}

#[test]
fn any_allowed_test_gives_a_finite_ratio_that_mirrors_the_opponents() {
    let bounds = [-400.0, -200.0, -30.0, -1.0, 0.0, 0.5, 5.0, 100.0, 300.0, 400.0];
    for seed in 0..3_000 {
        let mut rng = Rng::new(seed);
        let cells = *rng.pick(&[3, 5]).unwrap();
        let scale = *rng.pick(&[3, 100, 100_000]).unwrap();
        let counts: Vec<u64> =
            (0..cells).map(|_| (rng.below(2) * rng.below(scale)) as u64).collect();
        let counts = independent(&counts);
        let low = rng.below(bounds.len() - 1);
        let elo0 = bounds[low];
        let elo1 = *rng.pick(&bounds[low + 1..]).unwrap();
        let model = *rng.pick(&[SprtModel::Normalized, SprtModel::Logistic]).unwrap();
        let test = |a, b| Sprt { hypotheses: format!("{a},{b}").parse().unwrap(), model };
        let ours = test(elo0, elo1).llr(&counts);
        let theirs = test(-elo1, -elo0).llr(&counts.reversed());
        let is_mirrored = (ours + theirs).abs() <= 1e-3 * ours.abs().max(1.0);
        assert!(is_mirrored, "{ours} and {theirs} for {counts:?}, {model} {elo0},{elo1}");
    }
}

#[test]
fn nothing_but_wins_favours_the_higher_hypothesis_however_far_out() {
    for bounds in ["0,5", "0,400", "300,400", "-400,-300"] {
        let test = Sprt { hypotheses: bounds.parse().unwrap(), model: SprtModel::Normalized };
        let wins = independent(&[0, 0, 0, 0, 5_000]);
        assert_eq!(test.accepts(test.llr(&wins)), Some(Hypothesis::H1), "{bounds}");
        assert_eq!(test.accepts(test.llr(&wins.reversed())), Some(Hypothesis::H0), "{bounds}");
    }
}

#[test]
fn bounds_that_make_no_test_are_refused() {
    for bounds in ["", "5", "5,0", "0,0", "0,5,0.1", "0,5,0,0.1", "0,5,0.5,0.5", "nan,1", "0,inf"] {
        assert!(bounds.parse::<Hypotheses>().is_err(), "{bounds}");
    }
}
