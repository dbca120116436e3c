//! The rows for a book as large as that of Stockfish's test farm.

use replay::games::chess::Chess;
use replay::prelude::*;

use crate::harness::{Bench, Fallible, Figure, typical};

const POSITIONS: usize = 2_600_000;
const PLAN: &str = "tournament random random --map big.epd --order random --games 1000";

pub const FIGURES: &[Figure] = &[
    Figure {
        name: "a book of 2,600,000 positions, time to the end of the first game",
        unit: "s",
        measure: |bench| {
            write_book(bench)?;
            typical(|| Ok(bench.replay(&format!("{PLAN} --only 0"))?.wall))
        },
    },
    Figure {
        name: "a book of 2,600,000 positions, memory for 1,000 games",
        unit: "MB",
        measure: |bench| {
            write_book(bench)?;
            bench.megabytes(&format!("{PLAN} --out book --force"))
        },
    },
];

/// Positions after 8 to 15 random plies.
fn write_book(bench: &Bench) -> Fallible<()> {
    if bench.path("big.epd").exists() {
        return Ok(());
    }
    let mut rng = Rng::new(0);
    let mut book = String::new();
    let mut moves = Vec::new();
    let mut count = 0;
    while count < POSITIONS {
        let mut game = Chess::new();
        for ply in 1..16 {
            moves.clear();
            game.legal_moves(game.to_move(), &mut moves);
            let Some(&chosen) = rng.pick(&moves) else { break };
            game.play_unchecked(game.to_move(), chosen);
            if ply >= 8 && count < POSITIONS {
                book += &(game.start_text() + "\n");
                count += 1;
            }
        }
    }
    bench.write("big.epd", book)
}
