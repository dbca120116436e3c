//! The rows for `grade`.

use std::fs;

use crate::harness::{Bench, Fallible, Measurement, Table};
use crate::scaling::tenfold;

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "ten times the students of `grade --roster --out`, time",
        unit: "s",
        baseline: "100 students",
        table: Table::Growth,
        measure: |bench| {
            tenfold(100, |students| Ok(bench.replay(&grading(bench, students)?)?.wall))
        },
    },
    Measurement {
        name: "ten times the students of `grade --roster --out`, memory",
        unit: "MB",
        baseline: "100 students",
        table: Table::Growth,
        measure: |bench| tenfold(100, |students| bench.megabytes(&grading(bench, students)?)),
    },
];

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

/// Writes a class with three tasks, of which half hands in flawed work, and gives its command.
fn grading(bench: &Bench, students: usize) -> Fallible<String> {
    let sample = |name: &str| fs::read_to_string(bench.path(&format!("scenarios/homework/{name}")));
    bench.write("scenarios/homework/three.toml", sample("assignment.toml")? + THIRD_TASK)?;
    let answers = [
        ["complete/corner.txt", "complete/a.txt", "complete/b.txt"],
        ["racy/Homework 1/CORNER.txt", "racy/Homework 1/a.txt", "racy/Homework 1/b.txt.txt"],
    ];
    let class = format!("class-{students}");
    let mut roster = String::from("Identifier,Full name,Grade,Maximum Grade\n");
    for student in 0..students {
        roster += &format!("Participant {student},Student {student},,100\n");
        for file in answers[student % 2] {
            let folder = format!("{class}/Student {student}_{student}_assignsubmission_file");
            bench.write(&format!("{folder}/{file}"), sample(&format!("submissions/{file}"))?)?;
        }
    }
    bench.write("roster.csv", roster)?;
    Ok(format!(
        "grade scenarios/homework/three.toml {class} --roster roster.csv --out {class}-marks"
    ))
}
