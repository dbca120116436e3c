//! Following scenarios as they run.

use std::io;

use super::ScenarioRow;
use crate::tournament::Observer;

/// Follows scenarios as they run. By default it lets them run in silence.
pub trait ScenarioObserver: Send {
    /// A row is ready. The rows come in order, whatever the number of threads.
    ///
    /// # Errors
    /// An error ends the whole run, which then has no results.
    fn row(&mut self, _row: &ScenarioRow) -> io::Result<()> {
        Ok(())
    }

    /// A tournament begins. The observer that this gives follows it, and is dropped before its row
    /// comes. If that observer cancels the tournament, the row is undecided.
    fn tournament(&mut self) -> Box<dyn Observer> {
        Box::new(())
    }
}

impl ScenarioObserver for () {}
