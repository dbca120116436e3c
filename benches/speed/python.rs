//! The rows for the Python package, which must be installed beside its peers.

use crate::harness::{Bench, Fallible, Measurement, Pair, Table, median};

const SCRIPT: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/baselines/python_peers.py");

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
];

fn beside_peer(bench: &Bench, work: &str) -> Fallible<Pair> {
    median(|| {
        let output = bench.run(&["taskset", "--cpu-list", "0", "python3", SCRIPT], work)?.output;
        let (ours, baseline) = output.trim().split_once(' ').ok_or("no two figures")?;
        Ok(Pair { ours: ours.parse()?, baseline: baseline.parse()? })
    })
}
