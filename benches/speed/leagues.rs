//! The rows for `rate`.

use std::fmt::Write;

use replay::Rng;

use crate::harness::{Bench, Fallible, Figure, typical};

const PLAYERS: usize = 200;

pub const FIGURES: &[Figure] = &[
    Figure { name: "`rate`, a million games of 200 players, PGN tags", unit: "s", measure: pgn },
    Figure { name: "`rate`, a million games of 200 players, a record", unit: "s", measure: record },
];

fn rate(bench: &Bench, source: &str) -> Fallible<f64> {
    typical(|| Ok(bench.replay(&format!("rate {source}"))?.wall))
}

fn pgn(bench: &Bench) -> Fallible<f64> {
    let mut rng = Rng::new(0);
    let mut text = String::new();
    for round in 0..1_000_000 {
        let white = rng.below(PLAYERS);
        let black = (white + 1 + rng.below(PLAYERS - 1)) % PLAYERS;
        let result = if rng.below(white + black + 2) <= white { "1-0" } else { "0-1" };
        let heading = "[Event \"League\"]\n[Site \"?\"]\n[Date \"????.??.??\"]";
        let players = format!("[White \"p{white}\"]\n[Black \"p{black}\"]");
        writeln!(
            text,
            "{heading}\n[Round \"{round}\"]\n{players}\n[Result \"{result}\"]\n\n{result}\n"
        )?;
    }
    bench.write("league.pgn", text)?;
    rate(bench, "league.pgn")
}

fn record(bench: &Bench) -> Fallible<f64> {
    let players = "random ".repeat(PLAYERS);
    bench.replay(&format!(
        "tournament {players} --set size=5 --set protection=0 --games 52 --out league"
    ))?;
    rate(bench, "league")
}
