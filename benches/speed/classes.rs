//! The row for `grade`.

use std::fs;

use crate::harness::{Bench, Fallible, Figure, typical};

pub const FIGURES: &[Figure] = &[Figure {
    name: "`grade --roster --out`, 1,000 students with three tasks, half of them flawed",
    unit: "s",
    measure: grade,
}];

const THIRD_TASK: &str = r#"
[[task]]
name = "free-race"
points = 5
partial = true
map = "crossing.map"
actions = ["a.txt", "b.txt"]
mode = "FREE_RACE"
expect = "won"
"#;

fn grade(bench: &Bench) -> Fallible<f64> {
    let sample = |name: &str| fs::read_to_string(bench.path(&format!("scenarios/homework/{name}")));
    bench.write("scenarios/homework/three.toml", sample("assignment.toml")? + THIRD_TASK)?;
    let answers = [
        ["complete/corner.txt", "complete/a.txt", "complete/b.txt"],
        ["racy/Homework 1/CORNER.txt", "racy/Homework 1/a.txt", "racy/Homework 1/b.txt.txt"],
    ];
    let mut roster = String::from("Identifier,Full name,Grade,Maximum Grade\n");
    for student in 0..1_000 {
        roster += &format!("Participant {student},Student {student},,100\n");
        for file in answers[student % 2] {
            let folder = format!("moodle/Student {student}_{student}_assignsubmission_file");
            bench.write(&format!("{folder}/{file}"), sample(&format!("submissions/{file}"))?)?;
        }
    }
    bench.write("roster.csv", roster)?;
    let command = "grade scenarios/homework/three.toml moodle --roster roster.csv --out marks";
    typical(|| Ok(bench.replay(command)?.wall))
}
