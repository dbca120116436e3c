//! PacMan through the command line.

use serde_json::Value;

use crate::support::{Sandbox, vectors};

fn check_vectors(mode_and_fps: &str) {
    let sandbox = Sandbox::new();
    for case in vectors("pacman.jsonl") {
        sandbox.write("case.maze", case["maze"].as_str().unwrap());
        sandbox.write("case.txt", case["actions"].as_str().unwrap());
        let run = sandbox.run(&format!("1 case.maze {mode_and_fps} case.txt --format json"));
        let game = &run.succeeds().json()[0];
        let mut found: Value = game["state"].clone();
        for key in ["outcome", "actions"] {
            found[key] = game[key].clone();
        }
        assert_eq!(found, case["expect"], "{}", case["name"]);
    }
}

#[test]
fn every_vector_passes_headless() {
    check_vectors("ROUND_ROBIN 0");
}

#[test]
fn every_vector_passes_live() {
    check_vectors("FREE_RACE 60");
}
