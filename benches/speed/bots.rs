//! The rows for outside bots.

use crate::harness::{Bench, Fallible, Measurement, Pair, REPLAY, Table, compare, median};
use crate::scaling::tenfold;

/// Stockfish against itself. A small table is quickly cleared between games.
const ENGINES: &str =
    "tournament chess uci:stockfish uci:stockfish --each depth=1 --each option.Hash=1";
const BOT: &str = include_str!("baselines/quick_bot.py");

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "a UCI tournament, Stockfish at depth 1",
        unit: "s of CPU",
        baseline: "the engines",
        table: Table::Peers,
        measure: |bench| own_share(bench, &format!("{ENGINES} --games 200")),
    },
    Measurement {
        name: "Stockfish at depth 1, `--jobs 1`",
        unit: "s",
        baseline: "all held to one core",
        table: Table::Baselines,
        measure: |bench| beside_one_core(bench, &format!("{ENGINES} --games 200")),
    },
    Measurement {
        name: "turns of a quick bot, `--jobs 1`",
        unit: "s",
        baseline: "all held to one core",
        table: Table::Baselines,
        measure: |bench| {
            let bot = format!("cmd:{} bot jeson-mor random", shell_words::quote(REPLAY));
            let bot = shell_words::quote(&bot);
            beside_one_core(bench, &format!("tournament {bot} {bot} --games 200"))
        },
    },
    Measurement {
        name: "ten times the entries of a contest, time for a game",
        unit: "ms",
        baseline: "10 entries",
        table: Table::Growth,
        measure: |bench| {
            tenfold(10, |entries| {
                let games = entries * (entries - 1);
                Ok(1e3 * bench.replay(&contest(bench, entries)?)?.wall / games as f64)
            })
        },
    },
    Measurement {
        name: "ten times the entries of a contest, the runner's memory",
        unit: "MB",
        baseline: "10 entries",
        table: Table::Growth,
        measure: |bench| {
            let megabytes = |entries| bench.megabytes(&contest(bench, entries)?);
            Ok(Pair { ours: megabytes(100)?, baseline: megabytes(10)? })
        },
    },
];

/// The processor time of `replay`, beside that of the programs that it runs.
pub fn own_share(bench: &Bench, command: &str) -> Fallible<Pair> {
    median(|| {
        let usage = bench.replay(command)?;
        Ok(Pair { ours: usage.own_cpu, baseline: usage.children_cpu })
    })
}

fn beside_one_core(bench: &Bench, command: &str) -> Fallible<Pair> {
    let command = format!("{command} --jobs 1");
    compare(|| Ok(bench.replay(&command)?.wall), || Ok(bench.replay_on_one_core(&command)?.wall))
}

/// Writes so many submissions, and gives the command that lets each two play a pair.
fn contest(bench: &Bench, entries: usize) -> Fallible<String> {
    for entry in 0..entries {
        bench.write(&format!("entries-{entries}/student{entry}/bot.py"), BOT)?;
    }
    let plan = "--set size=5 --set max-plies=10 --games 2 --seed 0 --max-forfeits 0";
    Ok(format!("tournament --entries entries-{entries} --entry 'cmd:python3 bot.py' {plan}"))
}
