//! Prints the warnings that the library logs while it reads files.

use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{LevelFilter, Log, Metadata, Record};

use crate::terminal::notice;

static PRINTER: WarningPrinter = WarningPrinter { pending: Mutex::new(Vec::new()) };

/// Sends warnings to standard error, unless the program has set a logger of its own.
pub(super) fn install() {
    if log::set_logger(&PRINTER).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

struct WarningPrinter {
    /// Warnings wait here while a full-screen view is open, since it would draw over them.
    pending: Mutex<Vec<String>>,
}

impl WarningPrinter {
    fn pending(&self) -> MutexGuard<'_, Vec<String>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for WarningPrinter {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().split("::").next() == Some(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let warning = format!("warning: {}", record.args());
            self.pending().push(warning);
            self.flush();
        }
    }

    fn flush(&self) {
        let is_full_screen = crossterm::terminal::is_raw_mode_enabled().unwrap_or(false);
        if !is_full_screen {
            for warning in self.pending().drain(..) {
                notice(warning);
            }
        }
    }
}
