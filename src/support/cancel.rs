//! Asking long work to end early.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request to stop, which every clone of the token sees. It cannot be taken back.
#[derive(Clone, Default)]
pub struct CancelToken(Arc<Request>);

#[derive(Default)]
struct Request {
    is_made: AtomicBool,
    /// Whether it is made or must be asked for. A match looks at every ply, so that is one flag.
    needs_look: AtomicBool,
    wants_to_stop: Option<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that also cancels itself once `wants_to_stop` returns `true`. The work calls that
    /// function whenever it looks at the token, so it must be quick. This suits a caller that does
    /// the work on its own thread and has no other to watch from.
    pub fn polling(wants_to_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(Request {
            is_made: AtomicBool::new(false),
            needs_look: AtomicBool::new(true),
            wants_to_stop: Some(Box::new(wants_to_stop)),
        }))
    }

    /// Asks the work that holds a clone of this token to stop. Any thread may call it.
    pub fn cancel(&self) {
        self.0.is_made.store(true, Ordering::SeqCst);
        self.0.needs_look.store(true, Ordering::SeqCst);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.needs_look.load(Ordering::SeqCst) && self.look()
    }

    #[cold]
    fn look(&self) -> bool {
        if self.0.wants_to_stop.as_ref().is_some_and(|wants_to_stop| wants_to_stop()) {
            self.cancel();
        }
        self.0.is_made.load(Ordering::SeqCst)
    }
}

impl Debug for CancelToken {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("CancelToken").field(&self.0.is_made).finish()
    }
}
