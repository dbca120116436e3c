//! The rows for each game's rules and players.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use crate::baselines::{jeson_mor, ysyl_reply};
use crate::harness::{
    Bench, Fallible, Figure, Measurement, Pair, REPLAY, Table, compare, rate, typical,
};

const OPEN_SPIEL: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/baselines/open_spiel_chess.py");

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "Jeson Mor, Random against Random, one core",
        unit: "plies/s",
        baseline: "a plain board",
        table: Table::Baselines,
        measure: jeson_mor_random,
    },
    Measurement {
        name: "Jeson Mor, Random against Smart, one core",
        unit: "games/s",
        baseline: "one ply on a plain board",
        table: Table::Baselines,
        measure: jeson_mor_smart,
    },
    Measurement {
        name: "chess perft, start 6, one core",
        unit: "nodes/s",
        baseline: "cozy-chess",
        table: Table::Peers,
        measure: |bench| perft(bench, "maps/start.fen", 6),
    },
    Measurement {
        name: "chess perft, Kiwipete 5, one core",
        unit: "nodes/s",
        baseline: "cozy-chess",
        table: Table::Peers,
        measure: |bench| perft(bench, "maps/kiwipete.fen", 5),
    },
    Measurement {
        name: "random chess, one core",
        unit: "plies/s",
        baseline: "OpenSpiel",
        table: Table::Peers,
        measure: random_chess,
    },
    Measurement {
        name: "`verify` on 100,000 PGN games, one core",
        unit: "games/s",
        baseline: "pgn-extract",
        table: Table::Peers,
        measure: pgn,
    },
    Measurement {
        name: "Jeson Mor, `mcts`, one core",
        unit: "nodes/s",
        baseline: "the plies of random play",
        table: Table::Baselines,
        measure: mcts,
    },
];

pub const FIGURES: &[Figure] = &[
    Figure {
        name: "chess, 1,000 games of Smart against Random",
        unit: "s",
        measure: |bench| Ok(bench.replay("tournament chess")?.wall),
    },
    Figure { name: "YSYL, the slowest level 3 reply", unit: "ms", measure: ysyl },
    Figure {
        name: "YSYL, Random against Random, one core",
        unit: "plies/s",
        measure: |bench| typical(|| plies_per_second(bench, "ysyl random random --games 20000")),
    },
];

/// Of a tournament of one pairing, on one core.
fn plies_per_second(bench: &Bench, tournament: &str) -> Fallible<f64> {
    let usage = bench.replay_on_one_core(&format!("tournament {tournament} --format json"))?;
    let first_line = usage.output.lines().next().unwrap_or_default();
    let row: serde_json::Value = serde_json::from_str(first_line)?;
    let number = |key: &str| row[key].as_f64().ok_or("no such column");
    Ok(number("games")? * number("mean_plies")? / usage.wall)
}

fn jeson_mor_random(bench: &Bench) -> Fallible<Pair> {
    compare(
        || plies_per_second(bench, "random random --games 30000"),
        || rate(|| jeson_mor::random_against_random(1_000)),
    )
}

fn jeson_mor_smart(bench: &Bench) -> Fallible<Pair> {
    let baseline = || {
        rate(|| {
            black_box(jeson_mor::random_against_one_ply(3_000));
            3_000
        })
    };
    compare(|| Ok(20_000.0 / bench.replay_on_one_core("tournament --games 20000")?.wall), baseline)
}

/// Counts in bulk at the last ply, as the runner does.
fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
            return false;
        }
        for legal in moves {
            let mut next = board.clone();
            next.play_unchecked(legal);
            nodes += cozy_perft(&next, depth - 1);
        }
        false
    });
    nodes
}

fn perft(bench: &Bench, file: &str, depth: u32) -> Fallible<Pair> {
    let board: cozy_chess::Board =
        fs::read_to_string(bench.path(file))?.trim().parse().map_err(|_| "a bad FEN")?;
    let ours = || {
        let usage = bench.replay(&format!("perft {file} {depth} --jobs 1"))?;
        Ok(usage.output.trim().parse::<f64>()? / usage.wall)
    };
    compare(ours, || rate(|| cozy_perft(&board, depth)))
}

fn random_chess(bench: &Bench) -> Fallible<Pair> {
    let open_spiel = || Ok(bench.run(&["python3", OPEN_SPIEL], "")?.output.trim().parse()?);
    compare(|| plies_per_second(bench, "chess random random --games 30000"), open_spiel)
}

/// Games of 80 plies, about as long as people's.
fn pgn(bench: &Bench) -> Fallible<Pair> {
    bench.replay(
        "tournament chess random random --games 100000 --set max-plies=80 --out pgn --force",
    )?;
    let extract = || Ok(1e5 / bench.run(&["pgn-extract"], "-r -s pgn/games.pgn")?.wall);
    compare(|| Ok(1e5 / bench.replay_on_one_core("verify pgn/games.pgn")?.wall), extract)
}

fn mcts(bench: &Bench) -> Fallible<Pair> {
    // A decision simulates 50,000 moves, give or take one simulated game.
    let nodes = || Ok(5e4 * plies_per_second(bench, "mcts mcts --games 4 --set max-plies=50")?);
    compare(nodes, || plies_per_second(bench, "random random --games 30000"))
}

fn ysyl(bench: &Bench) -> Fallible<f64> {
    let slowest = ysyl_reply::latencies(Path::new(REPLAY), &bench.path(""))?.into_iter().max();
    Ok(slowest.ok_or("no reply")?.as_secs_f64() * 1e3)
}
