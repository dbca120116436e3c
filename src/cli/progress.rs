//! The progress bar, and the notices that scroll by above it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::report::numbers::{fixed, grouped};
use crate::support::cancel::CancelToken;
use crate::support::text::printable;
use crate::terminal::notice;
use crate::tournament::{Activity, Observer, Progress};

/// It must not fill the line, or the echo of Ctrl-C would wrap it and leave it standing.
const TEMPLATE: &str = "{prefix} {bar:16} {human_pos}/{human_len}  {msg}{eta} left";
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);
/// A bot that always fails would otherwise bury everything else.
const INCIDENTS_SHOWN: u64 = 20;

/// Shows a run on standard error. The bar is drawn only on a terminal, and goes when dropped.
pub(crate) struct ProgressDisplay {
    bar: ProgressBar,
    stop: CancelToken,
    last_shown: Mutex<Option<(Activity, Instant)>>,
    incidents: AtomicU64,
}

impl ProgressDisplay {
    /// The run ends early when `stop` is raised.
    pub(crate) fn new(stop: CancelToken) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, stop, last_shown: Mutex::new(None), incidents: AtomicU64::new(0) }
    }
}

impl Observer for ProgressDisplay {
    fn cancel_token(&self) -> CancelToken {
        self.stop.clone()
    }

    fn progress(&self, progress: &Progress) {
        let mut last_shown = self.last_shown.lock().unwrap_or_else(PoisonError::into_inner);
        let since = last_shown.filter(|(activity, _)| *activity == progress.activity);
        if self.bar.is_hidden() || since.is_some_and(|(_, at)| at.elapsed() < REFRESH_INTERVAL) {
            return;
        }
        *last_shown = Some((progress.activity, Instant::now()));
        let standing = progress.standing.map(|results| {
            let [losses, draws, wins] = results.map(grouped);
            format!("+{wins} ={draws} -{losses}  ")
        });
        let llr = progress.llr.map(|llr| format!("LLR {}  ", fixed(llr, 2)));
        self.bar.update(|state| {
            state.set_len(progress.planned_games);
            state.set_pos(progress.games);
        });
        self.bar.set_message(standing.into_iter().chain(llr).collect::<String>());
        if since.is_none() {
            self.bar.set_prefix(match progress.activity {
                Activity::Reading => "reading",
                Activity::Playing => "playing",
            });
            // The pace of reading says nothing of the pace of play.
            self.bar.reset_eta();
            self.bar.enable_steady_tick(REFRESH_INTERVAL);
        }
    }

    fn forfeit(&self, index: u64, account: &str) {
        match self.incidents.fetch_add(1, Ordering::Relaxed) {
            ..INCIDENTS_SHOWN => {
                self.bar.suspend(|| notice(format_args!("game {index}: {account}")))
            }
            INCIDENTS_SHOWN => self.note("further forfeits are counted, but not shown"),
            _ => {}
        }
    }

    fn warning(&self, text: &str) {
        self.bar.suspend(|| notice(format_args!("warning: {}", printable(text))));
    }

    fn note(&self, text: &str) {
        self.bar.suspend(|| notice(format_args!("note: {}", printable(text))));
    }
}
