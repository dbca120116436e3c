//! The rows that compare the runner with itself: more output, more cores, more work.

use std::fs;

use crate::harness::{Bench, Fallible, Measurement, Pair, Table, TimesUsed, compare};
use crate::replays::{HEADLINE, alone_in_room, room};

const RANDOM: &str = "tournament random random --games 30000";

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "the default tournament with `--out`",
        unit: "s",
        baseline: "without",
        table: Table::Baselines,
        measure: |bench| with_out(bench, "tournament", |usage| usage.wall),
    },
    Measurement {
        name: "Random against Random with `--out`",
        unit: "s of CPU",
        baseline: "without",
        table: Table::Baselines,
        measure: |bench| with_out(bench, RANDOM, |usage| usage.own_cpu),
    },
    Measurement {
        name: "two cores, a tournament",
        unit: "runs/s",
        baseline: "one core",
        table: Table::Growth,
        measure: |bench| two_cores(bench, "tournament --games 50000"),
    },
    Measurement {
        name: "two cores, headless races",
        unit: "runs/s",
        baseline: "one core",
        table: Table::Growth,
        measure: |bench| two_cores(bench, &format!("4000000 {HEADLINE} --headless")),
    },
    Measurement {
        name: "ten times the games, time",
        unit: "s",
        baseline: "20,000 games",
        table: Table::Growth,
        measure: |bench| tenfold(20_000, |games| Ok(bench.replay(&stored(games))?.wall)),
    },
    Measurement {
        name: "ten times the games, memory",
        unit: "MB",
        baseline: "200,000 games",
        table: Table::Growth,
        measure: |bench| {
            tenfold(200_000, |games| {
                let plan = "tournament random random --set size=3 --set max-plies=50";
                bench.megabytes(&format!("{plan} --games {games} --out many --force"))
            })
        },
    },
    Measurement {
        name: "ten times the plies of a bot that wants only `legal`, time",
        unit: "s",
        baseline: "100,000 plies",
        table: Table::Growth,
        measure: long_bot_game,
    },
    Measurement {
        name: "ten times the races, memory",
        unit: "MB",
        baseline: "100,000 races",
        table: Table::Growth,
        measure: |bench| {
            tenfold(100_000, |games| {
                bench.megabytes(&format!("{games} {HEADLINE} --headless --format csv"))
            })
        },
    },
    Measurement {
        name: "ten times the actions, time",
        unit: "s",
        baseline: "a million",
        table: Table::Growth,
        measure: |bench| {
            tenfold(1_000_000, |actions| Ok(bench.replay(&sized(bench, 20, actions)?)?.wall))
        },
    },
    Measurement {
        name: "ten times the actions, memory",
        unit: "MB",
        baseline: "a million",
        table: Table::Growth,
        measure: |bench| tenfold(1_000_000, |actions| bench.megabytes(&sized(bench, 20, actions)?)),
    },
    Measurement {
        name: "ten times the map's area, time",
        unit: "s",
        baseline: "250,000 cells",
        table: Table::Growth,
        measure: |bench| {
            tenfold(250_000, |area| Ok(bench.replay(&sized(bench, area.isqrt(), 100_000)?)?.wall))
        },
    },
    Measurement {
        name: "ten times the map's area, memory",
        unit: "MB",
        baseline: "250,000 cells",
        table: Table::Growth,
        measure: |bench| {
            tenfold(250_000, |area| bench.megabytes(&sized(bench, area.isqrt(), 100_000)?))
        },
    },
];

fn stored(games: usize) -> String {
    format!("tournament --games {games} --out many --force")
}

fn with_out(bench: &Bench, command: &str, figure: fn(TimesUsed) -> f64) -> Fallible<Pair> {
    let stored = || {
        let usage = bench.replay(&format!("{command} --out fresh"))?;
        fs::remove_dir_all(bench.path("fresh"))?;
        Ok(figure(usage))
    };
    compare(stored, || bench.replay(command).map(figure))
}

fn two_cores(bench: &Bench, command: &str) -> Fallible<Pair> {
    let runs_per_second =
        |jobs| Ok(bench.replay(&format!("{command} --jobs {jobs}"))?.wall.recip());
    compare(|| runs_per_second(2), || runs_per_second(1))
}

pub fn tenfold(size: usize, figure: impl Fn(usize) -> Fallible<f64>) -> Fallible<Pair> {
    compare(|| figure(size * 10), || figure(size))
}

/// Writes a map and an action file, and gives the command that replays them.
fn sized(bench: &Bench, side: usize, actions: usize) -> Fallible<String> {
    Ok(format!("1 {}", alone_in_room(bench, side, actions, "HJKLU")?))
}

/// It is taken once, since a million round trips take many seconds.
fn long_bot_game(bench: &Bench) -> Fallible<Pair> {
    let script = r#"while read -r line; do
        case $line in
            *'"H"'*) echo '{"move": "H"}' ;;
            *'"L"'*) echo '{"move": "L"}' ;;
            *) echo '{"ready": true, "wants": ["legal"]}' ;;
        esac
    done"#;
    bench.write("walker.sh", script)?;
    bench.write("walk.map", room(20))?;
    let time = |plies: u32| {
        let plan = format!("--map walk.map --games 1 --set max-plies={plies} --max-forfeits 0");
        let usage = bench.replay_on_one_core(&format!("tournament 'cmd:sh walker.sh' {plan}"));
        usage.map(|usage| usage.wall)
    };
    Ok(Pair { ours: time(1_000_000)?, baseline: time(100_000)? })
}
