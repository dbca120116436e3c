//! `cargo bench [-- WORD...]`: the release binary beside its baselines, in one run.
//!
//! It prints the tables of `docs/performance.md`. Words pick the rows whose names hold them. It
//! needs Linux with `taskset`; a row that needs another program says so if that is missing.

mod books;
mod bots;
mod classes;
mod games;
mod harness;
mod leagues;
mod outside;
mod python;
mod replays;
mod scaling;
mod tuning;

mod baselines {
    pub mod jeson_mor;
    pub mod loops;
    pub mod relay;
    pub mod ysyl_reply;
}

use harness::{Bench, Table};

fn main() -> harness::Fallible<()> {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let bench = Bench::new()?;
    let rows = [
        replays::ROWS,
        games::ROWS,
        bots::ROWS,
        outside::ROWS,
        python::ROWS,
        scaling::ROWS,
        leagues::ROWS,
        tuning::ROWS,
        classes::ROWS,
    ];
    for table in Table::ALL {
        println!("\n| work | measured | against | ratio |\n|---|---|---|---|");
        for row in rows.into_iter().flatten() {
            if row.table == table && is_wanted(row.name) {
                println!("{}", row.report(&bench));
            }
        }
    }
    let figures = [replays::FIGURES, games::FIGURES, books::FIGURES, leagues::FIGURES];
    println!("\n| work | measured |\n|---|---|");
    for figure in figures.into_iter().flatten() {
        if is_wanted(figure.name) {
            println!("{}", figure.report(&bench));
        }
    }
    Ok(())
}
