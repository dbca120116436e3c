//! The rows for `rate`.

use std::fmt::Write;

use replay::Rng;

use crate::harness::{Bench, Fallible, Figure, Measurement, Pair, Table, compare, typical};

const PLAYERS: usize = 200;

pub const ROWS: &[Measurement] = &[
    Measurement {
        name: "`rate`, ten times the players with 100 games each, time",
        unit: "s",
        baseline: "500 players",
        table: Table::Growth,
        measure: |bench| more_players(bench, usize::MAX, |command| Ok(bench.replay(command)?.wall)),
    },
    Measurement {
        name: "`rate`, the same on a ladder, time",
        unit: "s",
        baseline: "500 players",
        table: Table::Growth,
        measure: |bench| more_players(bench, 25, |command| Ok(bench.replay(command)?.wall)),
    },
    Measurement {
        name: "`rate`, ten times the players with 100 games each, memory",
        unit: "MB",
        baseline: "500 players",
        table: Table::Growth,
        measure: |bench| more_players(bench, usize::MAX, |command| bench.megabytes(command)),
    },
];

pub const FIGURES: &[Figure] = &[
    Figure { name: "`rate`, a million games of 200 players, PGN tags", unit: "s", measure: pgn },
    Figure { name: "`rate`, a million games of 200 players, a record", unit: "s", measure: record },
];

fn rate(bench: &Bench, source: &str) -> Fallible<f64> {
    typical(|| Ok(bench.replay(&format!("rate {source}"))?.wall))
}

fn pgn(bench: &Bench) -> Fallible<f64> {
    bench.write("league.pgn", league(PLAYERS, 1_000_000, usize::MAX)?)?;
    rate(bench, "league.pgn")
}

fn more_players(
    bench: &Bench,
    reach: usize,
    figure: impl Fn(&str) -> Fallible<f64>,
) -> Fallible<Pair> {
    bench.write("few.pgn", league(500, 25_000, reach)?)?;
    bench.write("many.pgn", league(5_000, 250_000, reach)?)?;
    compare(|| figure("rate many.pgn"), || figure("rate few.pgn"))
}

/// The tags of so many `games`. An opponent is at most `reach` places away.
fn league(players: usize, games: usize, reach: usize) -> Fallible<String> {
    let mut rng = Rng::new(0);
    let mut text = String::new();
    for round in 0..games {
        let white = rng.below(players);
        let black = (white + 1 + rng.below(reach.min(players - 1))) % players;
        let result = if rng.below(white + black + 2) <= white { "1-0" } else { "0-1" };
        let heading = "[Event \"League\"]\n[Site \"?\"]\n[Date \"????.??.??\"]";
        let players = format!("[White \"p{white}\"]\n[Black \"p{black}\"]");
        writeln!(
            text,
            "{heading}\n[Round \"{round}\"]\n{players}\n[Result \"{result}\"]\n\n{result}\n"
        )?;
    }
    Ok(text)
}

fn record(bench: &Bench) -> Fallible<f64> {
    let players = "random ".repeat(PLAYERS);
    bench.replay(&format!(
        "tournament {players} --set size=5 --set protection=0 --games 52 --out league"
    ))?;
    rate(bench, "league")
}
