//! The rows that compare the runner with release 1, which is built from the repository's history.

use std::path::Path;

use crate::games::{plies_per_second, plies_played};
use crate::harness::{Bench, Fallible, Measurement, Pair, REPLAY, Table, compare};
use crate::replays::{HEADLINE, LONG_REPEAT, exploration, long_run, turns_per_second};

const COMMIT: &str = "97c1a6d";
const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/release-1");
const FIRST_RELEASE: &str =
    concat!(env!("CARGO_TARGET_TMPDIR"), "/release-1/target/release/replay");

const CROWDED_MAP: &str = "\
0
########
#A.Ee.B#
#.a..b.#
#..@@@.#
#..@@..#
#.c..d.#
#C....D#
########
";

const fn row(
    name: &'static str,
    unit: &'static str,
    measure: fn(&Bench) -> Fallible<Pair>,
) -> Measurement {
    Measurement { name, unit, baseline: "release 1", table: Table::FirstRelease, measure }
}

pub const ROWS: &[Measurement] = &[
    row("headless races of the example, one core", "games/s", |bench| {
        per_second(bench, 4e6, &format!("4000000 {HEADLINE} --headless"))
    }),
    row("headless Sokoban, a million moves, one core", "steps/s", |bench| {
        per_second(bench, LONG_REPEAT as f64 * 1e6, &long_run(bench)?)
    }),
    row("YSYL, Random against Random, one core", "plies/s", |bench| {
        plies(bench, "ysyl random random --games 20000")
    }),
    row("chess, Random against Smart, one core", "games/s", |bench| {
        per_second(bench, 400.0, "tournament chess --games 400")
    }),
    row("a turn of `replay bot jeson-mor random`, both sides", "µs of user time", bot_turn),
    row("`explore`, five files in one room, time", "s", |bench| {
        let command = crowded_race(bench)?;
        both(bench, |program| Ok(bench.run(&[program], &command)?.wall))
    }),
    row("`explore`, five files in one room, memory", "MB", |bench| {
        let command = crowded_race(bench)?;
        build(bench)?;
        Ok(Pair {
            ours: bench.megabytes(&command)?,
            baseline: bench.megabytes_of(FIRST_RELEASE, &command)?,
        })
    }),
    row("Jeson Mor, Random against Random, one core", "plies/s", |bench| {
        plies(bench, "random random --games 30000")
    }),
    row("Jeson Mor, Random against Smart, one core", "games/s", |bench| {
        per_second(bench, 2e4, "tournament --games 20000")
    }),
    row("random chess, one core", "plies/s", |bench| {
        plies(bench, "chess random random --games 30000")
    }),
    row("chess perft, start 6, one core", "nodes/s", |bench| {
        per_second(bench, 119_060_324.0, "perft maps/start.fen 6")
    }),
    row("live, 1,000 repeats of the example", "s", |bench| {
        both(bench, |program| Ok(bench.run(&[program], &format!("1000 {HEADLINE}"))?.wall))
    }),
    row("live ROUND_ROBIN, idle cores", "turns/s", |bench| {
        both(bench, |program| turns_per_second(bench, program, 2))
    }),
];

fn build(bench: &Bench) -> Fallible<()> {
    if !Path::new(FIRST_RELEASE).exists() {
        // An earlier build may have been cut short.
        let _ = std::fs::remove_dir_all(FOLDER);
        bench.run(&["git", "clone", "--no-checkout", env!("CARGO_MANIFEST_DIR"), FOLDER], "")?;
        bench.run(&["git", "-C", FOLDER, "checkout", COMMIT], "")?;
        let (manifest, target) = (format!("{FOLDER}/Cargo.toml"), format!("{FOLDER}/target"));
        // Or Cargo would take it for a stray member of the workspace that it lies in.
        std::fs::write(&manifest, std::fs::read_to_string(&manifest)? + "[workspace]\n")?;
        bench.run(
            &[env!("CARGO"), "build", "--manifest-path", &manifest, "--target-dir", &target],
            "--release --locked",
        )?;
    }
    Ok(())
}

/// Takes a figure of each release's program.
fn both(bench: &Bench, figure: impl Fn(&str) -> Fallible<f64>) -> Fallible<Pair> {
    build(bench)?;
    compare(|| figure(REPLAY), || figure(FIRST_RELEASE))
}

fn per_second(bench: &Bench, count: f64, command: &str) -> Fallible<Pair> {
    both(bench, |program| Ok(count / bench.on_one_core(program, command)?.wall))
}

fn plies(bench: &Bench, tournament: &str) -> Fallible<Pair> {
    both(bench, |program| plies_per_second(bench, program, tournament))
}

fn bot_turn(bench: &Bench) -> Fallible<Pair> {
    both(bench, |program| {
        let bot = format!("bot=cmd:{} bot jeson-mor random", shell_words::quote(program));
        let usage = bench
            .run(&[program, "tournament", "random", &bot], "--games 300 --jobs 1 --format json")?;
        Ok(usage.user_cpu * 1e6 / (plies_played(&usage)? / 2.0))
    })
}

/// Writes a race of four to five million states, and gives the command that explores it.
fn crowded_race(bench: &Bench) -> Fallible<String> {
    bench.write("crowded.map", CROWDED_MAP)?;
    exploration(bench, "crowded.map", 5, 10, "HJKL", 65)
}
