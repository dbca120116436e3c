//! The rows for `tune`.

use crate::bots::own_share;
use crate::harness::{Bench, Fallible, Measurement, Table};
use crate::scaling::tenfold;

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "`tune`, Stockfish at depth 1",
        unit: "s of CPU",
        baseline: "the engines",
        table: Table::Peers,
        measure: |bench| {
            bench.write("engine.txt", "MultiPV, 1, 1, 2\nMove Overhead, 10, 0, 100")?;
            let plan = "--each depth=1 --each option.Hash=1 --games 400 --out engine --force";
            own_share(bench, &format!("tune chess uci:stockfish --params engine.txt {plan}"))
        },
    },
    Measurement {
        name: "ten times the games of `tune`, time",
        unit: "s",
        baseline: "20,000 games",
        table: Table::Growth,
        measure: |bench| tenfold(20_000, |games| Ok(bench.replay(&tuning(bench, games)?)?.wall)),
    },
    Measurement {
        name: "ten times the games of `tune`, memory",
        unit: "MB",
        baseline: "20,000 games",
        table: Table::Growth,
        measure: |bench| tenfold(20_000, |games| bench.megabytes(&tuning(bench, games)?)),
    },
];

fn tuning(bench: &Bench, games: usize) -> Fallible<String> {
    bench.write("nodes.txt", "nodes, 2, 1, 10")?;
    let plan = "--set size=5 --set protection=0 --set max-plies=10 --out tuned --force";
    Ok(format!("tune jeson-mor mcts --params nodes.txt --games {games} {plan}"))
}
