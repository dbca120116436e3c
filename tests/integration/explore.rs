//! `replay explore`

mod brute_force;

use std::collections::{BTreeSet, HashMap};

use num_bigint::BigUint;
use replay::Rng;
use serde_json::{Value, json};

use crate::support::{
    Sandbox, alphabet_files, assert_lacks, assert_mentions, random_sokoban_actions, vectors,
};

const CORRIDOR: &str = "corridor.map corridor-a.txt corridor-b.txt";

const RARE: &str = "rare.map rare-a.txt rare-b.txt";

fn text<'a>(row: &'a Value, key: &str) -> &'a str {
    row[key].as_str().unwrap()
}

pub fn probability(ending: &Value) -> f64 {
    // Both parts may be too large for a float, so the quotient is taken in whole numbers.
    const BITS: u8 = 52;
    let (numerator, denominator) = text(ending, "probability").split_once('/').unwrap();
    let numerator: BigUint = numerator.parse().unwrap();
    let denominator: BigUint = denominator.parse().unwrap();
    let scaled = u64::try_from((numerator << BITS) / denominator).unwrap();
    scaled as f64 / (1u64 << BITS) as f64
}

/// An ending as the vectors spell it.
fn as_vector(ending: &Value) -> String {
    let outcome = json!({
        "won": ending["outcome"] == "won",
        "board": ending["board"],
        "undo_quota": ending["state"]["undo_quota"],
        "schedules": ending["schedules"],
        "probability": ending["probability"],
    });
    outcome.to_string()
}

#[test]
fn every_race_vector_passes_and_every_witness_replays_to_its_ending() {
    let sandbox = Sandbox::new();
    for case in vectors("sokoban-races.jsonl") {
        let files = sandbox.write_sokoban_case(&case);
        let endings =
            sandbox.run(&format!("explore case.map {files} --format json")).succeeds().json();
        let expected: BTreeSet<_> =
            case["outcomes"].as_array().unwrap().iter().map(Value::to_string).collect();
        let found: BTreeSet<_> = endings.iter().map(as_vector).collect();
        assert_eq!(found, expected, "{}", case["name"]);
        assert_eq!(endings.len(), expected.len());
        for ending in endings {
            let schedule = text(&ending, "schedule");
            let run = sandbox.run(&format!(
                "1 case.map FREE_RACE 0 {files} --schedule {schedule} --format json"
            ));
            let game = &run.succeeds().json()[0];
            for key in ["outcome", "board", "state", "hash"] {
                assert_eq!(game[key], ending[key], "{} {schedule}", case["name"]);
            }
        }
    }
}

#[test]
fn seeded_races_land_on_each_ending_as_often_as_it_says() {
    const RACES: f64 = 40_000.0;
    let sandbox = Sandbox::new();
    let games = sandbox.run(&format!(
        "{RACES} corridor.map FREE_RACE 0 corridor-a.txt corridor-b.txt --format csv"
    ));
    let mut counts = HashMap::new();
    for row in games.stdout.lines().skip(1) {
        let hash = row.split(',').nth(5).unwrap();
        *counts.entry(hash).or_insert(0.0) += 1.0;
    }
    let endings = sandbox.run(&format!("explore {CORRIDOR} --format json")).json();
    assert_eq!(counts.len(), endings.len());
    for ending in endings {
        let chance = probability(&ending);
        let seen = counts[text(&ending, "hash")];
        let deviation = (RACES * chance * (1.0 - chance)).sqrt();
        assert!((seen - RACES * chance).abs() < 4.0 * deviation, "{seen} games of {ending}");
    }
}

#[test]
fn two_files_of_fifty_actions_with_undos_are_counted_whole() {
    let sandbox = Sandbox::new();
    let mut rng = Rng::new(1);
    sandbox.write("a.txt", random_sokoban_actions(0, 50, &mut rng));
    sandbox.write("b.txt", random_sokoban_actions(1, 50, &mut rng));
    let endings = sandbox.run("explore map02.map a.txt b.txt --format json").succeeds().json();
    let schedules: u128 =
        endings.iter().map(|ending| text(ending, "schedules").parse::<u128>().unwrap()).sum();
    let ways_to_merge_51_with_51 = (1..=51).fold(1, |ways: u128, step| ways * (51 + step) / step);
    assert_eq!(schedules, ways_to_merge_51_with_51);
    assert!((endings.iter().map(probability).sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn the_text_says_plainly_whether_the_order_matters() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("explore {CORRIDOR} --expect won")).exits(1).prints("order matters");
    let run = sandbox.run("explore together.map together-a.txt together-b.txt --expect won");
    run.succeeds().prints("not matter");
    let run = sandbox.run("explore map02.map a0.txt a1.txt").succeeds();
    assert!(run.stdout.lines().any(|line| line.matches("#..@..@#").count() == 3), "{}", run.stdout);
}

#[test]
fn a_game_with_turns_has_one_schedule() {
    let run = Sandbox::new().run("explore start.fen chess-white.txt chess-black.txt --format json");
    let endings = run.succeeds().json();
    assert_eq!(endings.len(), 1);
    assert_eq!(text(&endings[0], "probability"), "1/1");
}

#[test]
fn chess_positions_with_different_histories_are_not_merged() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "0\na3\n").write("b", "0\nNf3\nNg1\nNf3\nNg1\n");
    sandbox.write("c", "1\nNf6\nNg8\nNf6\nNg8\nNf6\n");
    let endings = sandbox.run("explore start.fen a b c --format json").succeeds().json();
    let draws = endings.iter().filter(|ending| ending["outcome"] == "draw");
    assert_eq!(draws.map(probability).sum::<f64>(), 3.0 / 32.0);
}

#[test]
fn past_its_budget_it_gives_no_part_as_the_whole() {
    let run = Sandbox::new().run(&format!("explore {CORRIDOR} --max-states 10"));
    assert_eq!(run.exits(3).warns("10 states").warns("--headless").stdout, "");
}

#[test]
fn the_rare_race_is_explained_by_the_step_at_which_it_turns() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&format!("explore {RARE} --record w.jsonl")).succeeds();
    let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_mentions(&words, "B's action 1 (J) … before A's action 5 (L)");
    assert_mentions(&words, "A's L … blocked until B's J");
    sandbox.run("verify w.jsonl").succeeds().prints("3 ok");
    for ending in sandbox.run(&format!("explore {RARE} --format json")).json() {
        let point = &ending["turning_point"];
        let step = point["step"].as_u64().unwrap() as usize;
        let mut letters = text(point, "schedule").as_bytes().to_vec();
        for is_same in [true, false] {
            let schedule = str::from_utf8(&letters).unwrap();
            let again =
                sandbox.run(&format!("explore {RARE} --schedule {schedule}... --format json"));
            assert_eq!(again.succeeds().json()[0]["hash"] == ending["hash"], is_same);
            letters.swap(step - 1, step);
        }
    }
}

#[test]
fn a_beginning_gives_the_odds_from_there() {
    let run = Sandbox::new().run(&format!("explore {RARE} --schedule AAAA... --format json"));
    let endings = run.succeeds().json();
    let odds: Vec<_> = endings.iter().map(|ending| text(ending, "probability")).collect();
    assert_eq!(odds, ["1/2", "1/4", "1/4"]);
    assert!(endings.iter().all(|ending| text(ending, "schedule").starts_with("AAAA")));
}

#[test]
fn twenty_six_players_are_explored_apart() {
    let sandbox = Sandbox::new();
    let files = alphabet_files();
    let explore =
        || sandbox.run(&format!("explore alphabet.map {files} --format json")).succeeds().json();
    let endings = explore();
    assert_eq!(endings.len(), 1);
    assert_eq!(text(&endings[0], "probability"), "1/1");
    assert_eq!(endings[0]["outcome"], "won");
    assert_eq!(endings[0]["switches"], 25);

    // Z walks back after its last push, unless the game is won first, as it is whenever Z is the
    // last.
    sandbox.run("samples .").succeeds();
    sandbox.write("actions/alphabet/z.txt", "25\nJ\nJ\nJ\nJ\nK\n");
    let stays =
        explore().into_iter().find(|ending| ending["board"][5].as_str().unwrap().contains('Z'));
    assert!(probability(&stays.unwrap()) > 1.0 / 26.0);
    assert!((explore().iter().map(probability).sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn a_race_that_no_budget_would_cover_gets_hints_that_help() {
    let sandbox = Sandbox::new();
    sandbox.run("samples .").succeeds();
    sandbox.write("actions/alphabet/c.txt", "2\nJ\nU\n");
    let run = sandbox.run(&format!("explore alphabet.map {} --max-states 1000", alphabet_files()));
    let run = run.exits(3).warns("C's `U` … others").warns("--headless");
    assert_lacks(&run.stderr, "raise --max-states");
}

#[test]
fn an_order_is_called_necessary_only_if_every_schedule_of_the_ending_has_it() {
    let sandbox = Sandbox::new();
    let corridor = sandbox.run("explore corridor.map corridor-a.txt corridor-b.txt").succeeds();
    assert_lacks(&corridor.prints("decides … schedule").stdout, "For ending 1");
    // Whoever steps first takes the one free cell.
    sandbox.write("gap.map", "0\n#######\n#A.B.b#\n#a@@..#\n#######\n");
    sandbox.write("a.txt", "0\nL\nE\n").write("b.txt", "1\nH\nE\n");
    sandbox.run("explore gap.map a.txt b.txt").succeeds().prints("has to … before");
}

#[test]
fn long_files_in_separate_lanes_are_explored_within_the_budget_at_any_jobs() {
    let sandbox = Sandbox::new();
    sandbox.write("lanes.map", "0\n#######\n#.Aa@.#\n#######\n#.Bb@.#\n#######\n");
    let paces = "H\nL\n".repeat(300);
    sandbox.write("a.txt", format!("0\n{paces}L\n")).write("b.txt", format!("1\n{paces}L\n"));
    let explore = "explore lanes.map a.txt b.txt --max-states 60000 --expect won --format json";
    let [one, three] =
        [1, 3].map(|jobs| sandbox.run(&format!("{explore} --jobs {jobs}")).succeeds());
    assert_eq!(one.json().len(), 1);
    assert_eq!(one.stdout, three.stdout);
}
