//! The rows for the Python package, which must be installed beside its peers.

use crate::harness::{Bench, Fallible, Measurement, Pair, Table, median};

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/baselines");

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "Python, 256 Sokoban environments, one core",
        unit: "steps/s",
        baseline: "EnvPool",
        table: Table::Peers,
        measure: |bench| beside_peer(bench, "sokoban"),
    },
    Measurement {
        name: "Python, 256 PacMan environments, one core",
        unit: "steps/s",
        baseline: "EnvPool",
        table: Table::Peers,
        measure: |bench| beside_peer(bench, "pacman"),
    },
    Measurement {
        name: "Python, 256 chess environments, one core",
        unit: "steps/s",
        baseline: "EnvPool",
        table: Table::Peers,
        measure: |bench| beside_peer(bench, "chess"),
    },
    Measurement {
        name: "Python, random chess by `legal_moves` and `play`",
        unit: "plies/s",
        baseline: "OpenSpiel",
        table: Table::Peers,
        measure: |bench| beside_peer(bench, "chess_loop"),
    },
    Measurement {
        name: "Python, 256 Jeson Mor environments against `random`",
        unit: "steps/s",
        baseline: "no opponent",
        table: Table::Baselines,
        measure: |bench| from_script(bench, "python_opponents.py", "jeson_mor"),
    },
    Measurement {
        name: "Python, 256 chess environments against `random`",
        unit: "steps/s",
        baseline: "no opponent",
        table: Table::Baselines,
        measure: |bench| from_script(bench, "python_opponents.py", "chess"),
    },
    Measurement {
        name: "Python, 256 YSYL environments against `random`, sparse masks",
        unit: "steps/s",
        baseline: "no opponent",
        table: Table::Baselines,
        measure: |bench| from_script(bench, "python_opponents.py", "ysyl"),
    },
    Measurement {
        name: "Python, the same YSYL environments",
        unit: "steps/s",
        baseline: "dense masks",
        table: Table::Baselines,
        measure: |bench| from_script(bench, "python_opponents.py", "ysyl_masks"),
    },
];

fn beside_peer(bench: &Bench, work: &str) -> Fallible<Pair> {
    from_script(bench, "python_peers.py", work)
}

fn from_script(bench: &Bench, script: &str, work: &str) -> Fallible<Pair> {
    let script = format!("{SCRIPTS}/{script}");
    median(|| {
        let output = bench.run(&["taskset", "--cpu-list", "0", "python3", &script], work)?.output;
        let (ours, baseline) = output.trim().split_once(' ').ok_or("no two figures")?;
        Ok(Pair { ours: ours.parse()?, baseline: baseline.parse()? })
    })
}
