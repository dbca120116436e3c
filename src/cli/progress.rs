//! The progress bar, and the notices that scroll by above it.

mod standing;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::standing::Standings;
use super::output::{note, warn};
use crate::report::numbers::{fixed, grouped};
use crate::support::cancel::CancelToken;
use crate::support::settings::Settings;
use crate::support::text::printable;
use crate::terminal::notice;
use crate::tournament::{Activity, Observer, Progress};

/// It must not fill the line, or the echo of Ctrl-C would wrap it and leave it standing.
const TEMPLATE: &str = "{prefix} {bar:16} {human_pos}/{human_len}  {msg}{eta} left";
/// The present values have a line of their own, which is cut to the terminal's width.
const TUNING_TEMPLATE: &str = "{wide_msg}\n{prefix} {bar:16} {human_pos}/{human_len}  {eta} left";
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);
/// A bot that always fails would otherwise bury everything else.
const FORFEITS_SHOWN: u64 = 20;

/// Shows a run on standard error. The bar is drawn only on a terminal, and goes when dropped.
/// Elsewhere a line tells the standing now and then.
pub(crate) struct ProgressDisplay {
    bar: ProgressBar,
    stop: CancelToken,
    last_shown: Mutex<Option<Shown>>,
    standings: Standings,
    forfeits: AtomicU64,
}

/// What the bar has shown, and when.
#[derive(Clone, Copy)]
struct Shown {
    activity: Activity,
    at: Instant,
}

impl ProgressDisplay {
    /// The run ends early when `stop` is raised.
    pub(crate) fn new(stop: CancelToken) -> Self {
        let bar = ProgressBar::no_length().with_style(style(TEMPLATE));
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            stop,
            last_shown: Mutex::new(None),
            standings: Standings::new(Instant::now()),
            forfeits: AtomicU64::new(0),
        }
    }

    fn begin(&self, activity: Activity) {
        let is_tuning = activity == Activity::Tuning;
        self.bar.set_style(style(if is_tuning { TUNING_TEMPLATE } else { TEMPLATE }));
        self.bar.set_prefix(standing::verb(activity));
        // The pace of reading says nothing of the pace of play.
        self.bar.reset_eta();
        self.bar.enable_steady_tick(REFRESH_INTERVAL);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

/// The figures beside the bar.
fn message(progress: &Progress) -> String {
    let mut message = String::new();
    if let Some(standing) = progress.standing {
        let [losses, draws, wins] = standing.map(grouped);
        message += &format!("+{wins} ={draws} -{losses}  ");
    }
    if let Some(llr) = progress.llr {
        message += &format!("LLR {}  ", fixed(llr, 2));
    }
    message
}

impl Observer for ProgressDisplay {
    fn cancel_token(&self) -> CancelToken {
        self.stop.clone()
    }

    fn progress(&self, progress: &Progress) {
        if self.bar.is_hidden() {
            if let Some(line) = self.standings.due(progress, Instant::now()) {
                notice(line);
            }
            return;
        }
        let mut last_shown = self.last_shown.lock().unwrap_or_else(PoisonError::into_inner);
        let of_same_activity = last_shown.filter(|shown| shown.activity == progress.activity);
        let is_fresh = of_same_activity.is_some_and(|shown| shown.at.elapsed() < REFRESH_INTERVAL);
        if is_fresh {
            return;
        }
        *last_shown = Some(Shown { activity: progress.activity, at: Instant::now() });
        self.bar.update(|state| {
            state.set_len(progress.planned_games);
            state.set_pos(progress.games);
        });
        if progress.activity != Activity::Tuning {
            self.bar.set_message(message(progress));
        }
        if of_same_activity.is_none() {
            self.begin(progress.activity);
        }
    }

    fn tuned_values(&self, values: &Settings) {
        let words: Vec<String> =
            values.iter().map(|(name, value)| format!("{name}={value}")).collect();
        self.bar.set_message(printable(&words.join("  ")).into_owned());
    }

    fn forfeit(&self, index: u64, account: &str) {
        match self.forfeits.fetch_add(1, Ordering::Relaxed) {
            ..FORFEITS_SHOWN => {
                self.bar.suspend(|| notice(format_args!("game {index}: {account}")))
            }
            FORFEITS_SHOWN => self.note("further forfeits are counted, but not shown"),
            _ => {}
        }
    }

    fn warning(&self, text: &str) {
        self.bar.suspend(|| warn(text));
    }

    fn note(&self, text: &str) {
        self.bar.suspend(|| note(text));
    }
}
