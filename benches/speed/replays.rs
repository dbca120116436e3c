//! The rows for replays, explorations and grading.

use std::fs;

use replay::Rng;

use crate::baselines::loops;
use crate::harness::{Bench, Fallible, Figure, Measurement, Pair, Table, compare, rate, typical};

pub const HEADLINE: &str = "map02.map FREE_RACE 60 a0.txt a1.txt";
const TURNS: u64 = 200_000;

/// The goals are walled off, so that no game ends before its files do.
pub fn room(side: usize) -> String {
    let row = |inside: &str| format!("#{inside:.^0$}#\n", side - 2);
    let wall = "#".repeat(side) + "\n";
    let half = row("").repeat(side / 2 - 4);
    let middle = row("a.a") + &row("a.A.a");
    let goals = row("@@@@");
    format!("2\n{wall}{half}{middle}{half}{wall}{goals}{wall}")
}

fn random_actions(player: usize, length: usize, letters: &str, seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let mut text = format!("{player}\n");
    for _ in 0..length {
        text.push(letters.as_bytes()[rng.below(letters.len())].into());
        text.push('\n');
    }
    text
}

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "headless Sokoban, a million moves, one core",
        unit: "steps/s",
        baseline: "a bare loop",
        table: Table::Baselines,
        measure: long_file,
    },
    Measurement {
        name: "headless races of the example, one core",
        unit: "games/s",
        baseline: "live",
        table: Table::Baselines,
        measure: races,
    },
    Measurement {
        name: "live, 1,000 repeats of the example",
        unit: "s",
        baseline: "three empty threads a game",
        table: Table::Baselines,
        measure: live_repeats,
    },
    Measurement {
        name: "2,000 live games at `--jobs 1024`",
        unit: "s",
        baseline: "the default",
        table: Table::Baselines,
        measure: |bench| {
            let time = |flags| Ok(bench.replay(&format!("2000 {HEADLINE} {flags}"))?.wall);
            compare(|| time("--jobs 1024"), || time(""))
        },
    },
    Measurement {
        name: "live ROUND_ROBIN, idle cores",
        unit: "turns/s",
        baseline: "a condition variable",
        table: Table::Baselines,
        measure: |bench| hand_offs(bench, 2),
    },
    Measurement {
        name: "live ROUND_ROBIN, loaded cores",
        unit: "turns/s",
        baseline: "a condition variable",
        table: Table::Baselines,
        measure: |bench| loops::under_load(|| hand_offs(bench, 2)),
    },
    Measurement {
        name: "live ROUND_ROBIN, loaded cores, 26 files",
        unit: "turns/s",
        baseline: "a condition variable",
        table: Table::Baselines,
        measure: |bench| loops::under_load(|| hand_offs(bench, 26)),
    },
    Measurement {
        name: "live under `--pace 500`",
        unit: "s of CPU",
        baseline: "its duration",
        table: Table::Baselines,
        measure: paced,
    },
    Measurement {
        name: "a paced game of 2 s at 30 fps",
        unit: "frames",
        baseline: "2 × FPS",
        table: Table::Baselines,
        measure: |bench| frames(bench, 30),
    },
    Measurement {
        name: "a paced game of 2 s at 60 fps",
        unit: "frames",
        baseline: "2 × FPS",
        table: Table::Baselines,
        measure: |bench| frames(bench, 60),
    },
    Measurement {
        name: "a paced game of 2 s at 240 fps",
        unit: "frames",
        baseline: "2 × FPS",
        table: Table::Baselines,
        measure: |bench| frames(bench, 240),
    },
    Measurement {
        name: "`explore`, two files of 2,000 actions in separate lanes",
        unit: "s",
        baseline: "in one room",
        table: Table::Baselines,
        measure: pacing,
    },
];

pub const FIGURES: &[Figure] = &[
    Figure {
        name: "the headline command, time",
        unit: "ms",
        measure: |bench| typical(|| Ok(bench.replay(&format!("3 {HEADLINE}"))?.wall * 1e3)),
    },
    Figure {
        name: "the headline command, memory",
        unit: "MB",
        measure: |bench| typical(|| bench.megabytes(&format!("3 {HEADLINE}"))),
    },
    Figure {
        name: "`explore`, two files of 50 actions, the slowest of ten",
        unit: "s",
        measure: explore,
    },
    Figure {
        name: "`explore`, 26 files of `alphabet.map`, time",
        unit: "s",
        measure: |bench| typical(|| Ok(bench.replay(&alphabet(bench)?)?.wall)),
    },
    Figure {
        name: "`explore`, 26 files of `alphabet.map`, memory",
        unit: "MB",
        measure: |bench| typical(|| bench.megabytes(&alphabet(bench)?)),
    },
    Figure {
        name: "`explore`, twelve lanes of five pushes, time",
        unit: "s",
        measure: |bench| typical(|| Ok(bench.replay(&lanes(bench)?)?.wall)),
    },
    Figure {
        name: "`explore`, twelve lanes of five pushes, memory",
        unit: "MB",
        measure: |bench| typical(|| bench.megabytes(&lanes(bench)?)),
    },
    Figure {
        name: "`watch --html`, 10,000 steps on a million cells",
        unit: "s",
        measure: |bench| {
            write_record(bench, 1_000, 10_000)?;
            typical(|| Ok(bench.replay("watch long.jsonl --html long.html")?.wall))
        },
    },
    Figure {
        name: "`verify`, one game of 33 million moves, memory",
        unit: "MB",
        measure: |bench| {
            write_record(bench, 20, 33_000_000)?;
            bench.megabytes("verify long.jsonl")
        },
    },
    Figure { name: "grading 1,000 submissions", unit: "s", measure: grading },
];

/// How often a million moves are replayed.
const LONG_REPEAT: u64 = 100;

/// Writes a room and `alone.txt`, and gives the arguments after the count that replay them.
pub fn alone_in_room(
    bench: &Bench,
    side: usize,
    actions: usize,
    letters: &str,
) -> Fallible<&'static str> {
    bench.write("alone.map", room(side))?;
    bench.write("alone.txt", random_actions(0, actions, letters, 0))?;
    Ok("alone.map ROUND_ROBIN 0 alone.txt")
}

fn long_file(bench: &Bench) -> Fallible<Pair> {
    let command = format!("{LONG_REPEAT} {}", alone_in_room(bench, 20, 1_000_000, "HJKL")?);
    let moves = fs::read_to_string(bench.path("alone.txt"))?;
    compare(
        || Ok(LONG_REPEAT as f64 * 1e6 / bench.replay_on_one_core(&command)?.wall),
        || rate(|| loops::bare_sokoban(&room(20), &moves, LONG_REPEAT)),
    )
}

fn races(bench: &Bench) -> Fallible<Pair> {
    let games_per_second = |games: u32, flags| {
        let usage = bench.replay_on_one_core(&format!("{games} {HEADLINE} --seed 1 {flags}"))?;
        Ok(f64::from(games) / usage.wall)
    };
    compare(|| games_per_second(2_000_000, "--headless"), || games_per_second(2_000, ""))
}

fn live_repeats(bench: &Bench) -> Fallible<Pair> {
    compare(
        || Ok(bench.replay(&format!("1000 {HEADLINE}"))?.wall),
        || Ok(1e3 / rate(|| loops::empty_threads(1_000))?),
    )
}

fn hand_offs(bench: &Bench, files: usize) -> Fallible<Pair> {
    compare(|| turns_per_second(bench, files), || rate(|| loops::condition_variable(TURNS)))
}

/// Of a live ROUND_ROBIN game with so many `files`.
fn turns_per_second(bench: &Bench, files: usize) -> Fallible<f64> {
    let each = TURNS as usize / files;
    let map = if files == 2 { "map02.map" } else { "alphabet.map" };
    let mut command = format!("1 {map} ROUND_ROBIN 60");
    for player in 0..files {
        let file = format!("turns/{player}.txt");
        bench.write(&file, random_actions(player, each, "HL", player as u64))?;
        command += &format!(" {file}");
    }
    let usage = bench.replay(&format!("{command} --format json"))?;
    let turns = serde_json::from_str::<serde_json::Value>(&usage.output)?["actions"].as_f64();
    Ok(turns.ok_or("no count of actions")? / usage.wall)
}

fn paced(bench: &Bench) -> Fallible<Pair> {
    for player in 0..2 {
        bench.write(&format!("paced/{player}.txt"), random_actions(player, 1_000, "HL", 0))?;
    }
    let usage = bench.replay("1 map02.map ROUND_ROBIN 60 paced/0.txt paced/1.txt --pace 500")?;
    Ok(Pair { ours: usage.own_cpu, baseline: usage.wall })
}

fn frames(bench: &Bench, fps: u32) -> Fallible<Pair> {
    // The longer file has ten actions. In a race it might be held back, and take longer.
    let output =
        bench.replay(&format!("1 map02.map ROUND_ROBIN {fps} a0.txt a1.txt --pace 5"))?.output;
    Ok(Pair {
        ours: output.matches("-- game 0, frame").count() as f64,
        baseline: f64::from(2 * fps),
    })
}

fn explore(bench: &Bench) -> Fallible<f64> {
    let mut slowest = 0.0f64;
    for seed in 0..10 {
        bench.write("fifty-a.txt", random_actions(0, 50, "HJKLU", 2 * seed))?;
        bench.write("fifty-b.txt", random_actions(1, 50, "HJKLU", 2 * seed + 1))?;
        slowest = slowest.max(bench.replay("explore map02.map fifty-a.txt fifty-b.txt")?.wall);
    }
    Ok(slowest)
}

/// Writes a file of random `letters` for each player, and gives the command that explores them.
fn exploration(
    bench: &Bench,
    map: &str,
    players: usize,
    length: usize,
    letters: &str,
    first_seed: u64,
) -> Fallible<String> {
    let mut command = format!("explore {map}");
    for player in 0..players {
        let file = format!("explored/{player}.txt");
        bench.write(&file, random_actions(player, length, letters, first_seed + player as u64))?;
        command += &format!(" {file}");
    }
    Ok(command)
}

fn alphabet(bench: &Bench) -> Fallible<String> {
    exploration(bench, "alphabet.map", 26, 4, "J", 0)
}

fn lanes(bench: &Bench) -> Fallible<String> {
    let lane =
        |player: char| format!("#{player}{}....@#\n#########\n", player.to_ascii_lowercase());
    bench.write(
        "lanes.map",
        format!("0\n#########\n{}", String::from_iter(('A'..='L').map(lane))),
    )?;
    exploration(bench, "lanes.map", 12, 5, "L", 0)
}

/// Both players pace to and fro, and then win. In the room, one of them first touches the other's lane.
fn pacing(bench: &Bench) -> Fallible<Pair> {
    bench.write("apart.map", "0\n#######\n#.Aa@.#\n#######\n#.Bb@.#\n#######\n")?;
    bench.write("together.map", "0\n#######\n#.Aa@.#\n#.Bb@.#\n#######\n")?;
    let paces = "H\nL\n".repeat(999);
    bench.write("pace-a.txt", format!("0\nK\n{paces}L\n"))?;
    bench.write("pace-b.txt", format!("1\nK\n{paces}L\n"))?;
    let seconds = |map: &str| {
        Ok(bench
            .replay(&format!("explore {map} pace-a.txt pace-b.txt --max-states 50000000"))?
            .wall)
    };
    compare(|| seconds("apart.map"), || seconds("together.map"))
}

fn grading(bench: &Bench) -> Fallible<f64> {
    for student in 0..1_000 {
        bench.write(&format!("class/{student}/a.txt"), random_actions(0, 200, "HJKLU", student))?;
        bench
            .write(&format!("class/{student}/b.txt"), random_actions(1, 200, "HJKLU", !student))?;
    }
    bench.write(
        "class.toml",
        "map = 'maps/map02.map'\neach = 'class/*'\nactions = ['a.txt', 'b.txt']",
    )?;
    typical(|| Ok(bench.replay("run class.toml --format csv")?.wall))
}

/// Writes `long.jsonl`: one game of so many `moves`, in a room with this `side`.
fn write_record(bench: &Bench, side: usize, moves: usize) -> Fallible<()> {
    let game = alone_in_room(bench, side, moves, "HJKL")?;
    bench.replay(&format!("1 {game} --record long.jsonl"))?;
    Ok(())
}
