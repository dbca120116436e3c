//! Keeping a worker and its programs on the same cores.
//!
//! They take turns, so they need only one core. Yet the system wakes each of them on an idle one, which
//! takes longer than a quick bot's whole turn. A core is claimed for the whole machine, so that two
//! runs never choose the same one.

mod core_list;
#[cfg_attr(not(unix), allow(dead_code, reason = "bots run only on Unix"))]
mod placement;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "affinity/unsupported.rs"
)]
mod system;

use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use self::core_list::CoreList;
#[cfg(unix)]
pub(super) use self::placement::Placement;
use self::system::Claim;
use crate::support::text::InputError;

/// After every core was found taken, so many exchanges pass before they are tried again.
const EXCHANGES_BETWEEN_CLAIMS: u32 = 1_000;

/// Where the workers of a run are held.
pub(crate) enum Affinity {
    Free,
    /// A worker shares one core with those of its programs that answer quickly on one thread.
    WhileQuick,
    /// Each worker has one of these shares for all its programs.
    Fixed(Mutex<Vec<Share>>),
}

/// Cores that no other worker on this machine has.
pub(crate) struct Share {
    cores: Arc<[usize]>,
    _claims: Vec<Claim>,
}

/// Makes the thread that has it a worker, until it is dropped.
pub(crate) struct Lease<'a> {
    affinity: &'a Affinity,
    of_this_thread: PhantomData<*const ()>,
}

/// What a worker's thread knows of its cores.
struct Home {
    /// Those that it had at first.
    allowed: Vec<usize>,
    share: Option<Share>,
    is_fixed: bool,
    exchanges_until_claim: u32,
}

thread_local! {
    static HOME: RefCell<Option<Home>> = const { RefCell::new(None) };
}

impl Affinity {
    /// Claims so many cores for `each` of the `workers`, among the `listed` ones, or for as many
    /// workers as it can. If that is none, they are all free.
    pub(crate) fn fixed(
        listed: &CoreList,
        workers: usize,
        each: usize,
    ) -> Result<Self, InputError> {
        let allowed = system::cores_of(None).ok_or_else(|| InputError::new("it needs Linux"))?;
        let mut free = listed
            .among(&allowed)?
            .into_iter()
            .filter_map(|core| Some((core, system::claim(core)?)));
        let mut shares = Vec::new();
        while shares.len() < workers {
            let (cores, claims): (Vec<_>, Vec<_>) = free.by_ref().take(each).unzip();
            if cores.len() < each {
                break;
            }
            shares.push(Share { cores: cores.into(), _claims: claims });
        }
        Ok(if shares.is_empty() { Self::Free } else { Self::Fixed(Mutex::new(shares)) })
    }

    /// How many workers it has cores for, if that is limited.
    pub(crate) fn workers(&self) -> Option<usize> {
        self.shares().map(|shares| shares.len())
    }

    pub(crate) fn lease(&self) -> Lease<'_> {
        if !matches!(self, Self::Free)
            && let Some(allowed) = system::cores_of(None)
        {
            let share = self.shares().and_then(|mut shares| shares.pop());
            if let Some(share) = &share {
                system::hold(None, &share.cores);
            }
            HOME.set(Some(Home {
                allowed,
                is_fixed: share.is_some(),
                share,
                exchanges_until_claim: 0,
            }));
        }
        Lease { affinity: self, of_this_thread: PhantomData }
    }

    fn shares(&self) -> Option<MutexGuard<'_, Vec<Share>>> {
        let Self::Fixed(shares) = self else { return None };
        Some(shares.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let share = HOME.take().and_then(|mut home| home.leave());
        if let Some(mut shares) = self.affinity.shares() {
            shares.extend(share);
        }
    }
}

impl Home {
    /// Its cores, after it has claimed one if it had none.
    fn settle(&mut self) -> Option<&Arc<[usize]>> {
        if self.share.is_none() && self.allowed.len() > 1 {
            match self.exchanges_until_claim.checked_sub(1) {
                Some(left) => self.exchanges_until_claim = left,
                None => self.claim(),
            }
        }
        Some(&self.share.as_ref()?.cores)
    }

    /// The core that the system has chosen for it is likely to be free of other work too.
    fn claim(&mut self) {
        let current = system::current_core();
        let later = self.allowed.iter().filter(|&&core| core >= current);
        let earlier = self.allowed.iter().filter(|&&core| core < current);
        match later.chain(earlier).find_map(|&core| Some((core, system::claim(core)?))) {
            Some((core, claim)) => {
                system::hold(None, &[core]);
                self.share = Some(Share { cores: [core].into(), _claims: vec![claim] });
            }
            None => self.exchanges_until_claim = EXCHANGES_BETWEEN_CLAIMS,
        }
    }

    fn leave(&mut self) -> Option<Share> {
        let share = self.share.take()?;
        system::hold(None, &self.allowed);
        Some(share)
    }
}

/// Lets this thread use all its cores for now, unless they are fixed. Whatever it starts inherits them.
#[cfg_attr(not(unix), allow(dead_code, reason = "bots run only on Unix"))]
pub(super) fn leave_core() {
    HOME.with_borrow_mut(|home| {
        if let Some(home) = home.as_mut().filter(|home| !home.is_fixed) {
            home.leave();
        }
    });
}

/// The same for the rest of its lease. It is for a worker whose bots think at the same time.
pub(crate) fn stop_sharing_core() {
    leave_core();
    HOME.with_borrow_mut(|home| home.take_if(|home| !home.is_fixed));
}
