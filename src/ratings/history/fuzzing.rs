//! The way in for a fuzzer to the reader of `win_rates.csv`.

use super::{History, Run, rate_row};
use crate::support::text::{InputError, Source};
use crate::tournament::results::RunFacts;

/// The history of two runs that both have this `table`.
pub(crate) fn history_of_table(table: &Source) -> Result<History, InputError> {
    let facts = RunFacts::default();
    let rows = rate_row::read(table, &facts)?;
    let run = Run { name: String::new(), facts, rows };
    History::new(vec![run.clone(), run], None)
}
