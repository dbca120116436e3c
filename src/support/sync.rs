//! Locks behind a trait, so that tests can run the very same code under a model checker.

use std::ops::DerefMut;
use std::sync::PoisonError;
use std::time::Duration;

/// A family of locks. A poisoned lock is taken all the same: whoever joins the thread that
/// panicked reports it, and the others must still be able to wind down.
pub(crate) trait Primitives: 'static {
    type Mutex<T: Send>: Send + Sync;
    type Guard<'a, T: Send + 'a>: DerefMut<Target = T>;
    type Condvar: Default + Send + Sync;

    fn mutex<T: Send>(value: T) -> Self::Mutex<T>;
    fn lock<T: Send>(mutex: &Self::Mutex<T>) -> Self::Guard<'_, T>;
    fn wait<'a, T: Send>(on: &Self::Condvar, guard: Self::Guard<'a, T>) -> Self::Guard<'a, T>;
    /// Under the model checker this never times out, so a lost wake-up shows as a deadlock.
    fn wait_timeout<'a, T: Send>(
        on: &Self::Condvar,
        guard: Self::Guard<'a, T>,
        timeout: Duration,
    ) -> Self::Guard<'a, T>;
    fn notify_all(on: &Self::Condvar);
}

macro_rules! primitives_from {
    ($name:ident, $library:ident) => {
        impl Primitives for $name {
            type Mutex<T: Send> = $library::sync::Mutex<T>;
            type Guard<'a, T: Send + 'a> = $library::sync::MutexGuard<'a, T>;
            type Condvar = $library::sync::Condvar;

            fn mutex<T: Send>(value: T) -> Self::Mutex<T> {
                $library::sync::Mutex::new(value)
            }

            fn lock<T: Send>(mutex: &Self::Mutex<T>) -> Self::Guard<'_, T> {
                mutex.lock().unwrap_or_else(PoisonError::into_inner)
            }

            fn wait<'a, T: Send>(
                on: &Self::Condvar,
                guard: Self::Guard<'a, T>,
            ) -> Self::Guard<'a, T> {
                on.wait(guard).unwrap_or_else(PoisonError::into_inner)
            }

            fn wait_timeout<'a, T: Send>(
                on: &Self::Condvar,
                guard: Self::Guard<'a, T>,
                timeout: Duration,
            ) -> Self::Guard<'a, T> {
                on.wait_timeout(guard, timeout).unwrap_or_else(PoisonError::into_inner).0
            }

            fn notify_all(on: &Self::Condvar) {
                on.notify_all();
            }
        }
    };
}

/// The operating system's locks.
pub(crate) struct Native;
primitives_from!(Native, std);

/// The model checker's locks.
#[cfg(test)]
pub(crate) struct ModelChecked;
#[cfg(test)]
primitives_from!(ModelChecked, shuttle);

/// Calls its function if it is dropped because its thread panics.
pub(crate) struct PanicGuard<F: Fn()>(pub(crate) F);

impl<F: Fn()> Drop for PanicGuard<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

/// A value under a lock, with one condition to wait on.
pub(crate) struct Monitor<P: Primitives, T: Send> {
    value: P::Mutex<T>,
    changed: P::Condvar,
}

impl<P: Primitives, T: Send> Monitor<P, T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: P::mutex(value), changed: P::Condvar::default() }
    }

    pub(crate) fn lock(&self) -> P::Guard<'_, T> {
        P::lock(&self.value)
    }

    pub(crate) fn wait<'a>(&self, guard: P::Guard<'a, T>) -> P::Guard<'a, T> {
        P::wait(&self.changed, guard)
    }

    pub(crate) fn notify_all(&self) {
        P::notify_all(&self.changed);
    }
}
