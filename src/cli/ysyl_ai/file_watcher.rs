//! Sleeping until the input file may have changed.

use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::files::folder_of;
use super::server::Waiter;

/// Network drives and shared folders accept a watch but may deliver no events.
const POLL_BESIDE_EVENTS: Duration = Duration::from_millis(100);
const POLL_WITHOUT_EVENTS: Duration = Duration::from_millis(10);

pub(super) struct FileWatcher {
    watcher: Option<RecommendedWatcher>,
    wake: SyncSender<()>,
    woken: Receiver<()>,
}

impl FileWatcher {
    /// Watches the folder of `file`, so that it is also seen to appear or to be replaced.
    pub(super) fn new(file: &Path) -> Self {
        let (wake, woken) = mpsc::sync_channel(1);
        let mut watch = Self { watcher: None, wake, woken };
        watch.watcher = start_watcher(file, watch.waker()).ok();
        watch
    }

    /// A function that ends the current or the next [`wait`](Waiter::wait), from any thread.
    pub(super) fn waker(&self) -> impl Fn() + Send + 'static {
        let wake = self.wake.clone();
        // A full channel means that a wake-up is pending already.
        move || _ = wake.try_send(())
    }
}

impl Waiter for FileWatcher {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn wait(&mut self, at_most: Duration) {
        let poll = if self.watcher.is_some() { POLL_BESIDE_EVENTS } else { POLL_WITHOUT_EVENTS };
        _ = self.woken.recv_timeout(poll.min(at_most));
    }
}

fn start_watcher(
    file: &Path,
    wake: impl Fn() + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let name = file.file_name().map(ToOwned::to_owned);
    let on_event = move |event: notify::Result<Event>| {
        let Ok(event) = event else { return };
        if event.paths.iter().any(|path| path.file_name() == name.as_deref()) {
            wake();
        }
    };
    // Access events are left out, or each read of the file would ask for another.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(on_event, config)?;
    watcher.watch(folder_of(file), RecursiveMode::NonRecursive)?;
    Ok(watcher)
}
