//! Locks, and the one order in which a thread may take them. Debug builds assert it.
//!
//! A lock stays usable after its holder has panicked: that call has failed, and later ones must still work.

use std::ops::{Deref, DerefMut};
use std::sync::{self, PoisonError, TryLockError};
use std::time::Duration;

/// A thread takes only locks that come later in this list than all that it holds.
pub mod rank {
    /// A front end's object that is being built up, such as a command list or a program.
    pub const BUILDER: u8 = 0;
    /// Commands that may be fused anew before a replay.
    pub const RECORDING: u8 = 1;
    /// A front end's kernel. A launch is prepared under it, which may run a program's constructors.
    pub const KERNEL: u8 = 2;
    /// A lock that serialises an activity: running a compared launch, or retiring a GPU's tasks.
    pub const EXCLUSIVE: u8 = 3;
    /// A field that owns objects, and so may destroy them.
    pub const OWNER: u8 = 4;
    pub const QUEUE: u8 = 5;
    /// Where the bytes of a memory object are, or the state of a latch.
    pub const MEMORY: u8 = 6;
    pub const EVENT: u8 = 7;
    /// A device's start, the variants of a kernel, or the right to issue into a stream.
    pub const DEVICE: u8 = 8;
    /// A list whose elements are inspected or destroyed under its lock.
    pub const LIST: u8 = 9;
    /// No other lock is taken under a leaf.
    pub const LEAF: u8 = 10;
}

#[derive(Default)]
pub struct Mutex<T, const RANK: u8 = { rank::LEAF }>(sync::Mutex<T>);

pub struct Guard<'a, T> {
    inner: sync::MutexGuard<'a, T>,
    hold: order::Hold,
}

#[cfg_attr(debug_assertions, track_caller)]
pub fn lock<T, const RANK: u8>(mutex: &Mutex<T, RANK>) -> Guard<'_, T> {
    let hold = order::Hold::new(RANK);
    Guard { inner: mutex.0.lock().unwrap_or_else(PoisonError::into_inner), hold }
}

/// Asserts that the thread holds no lock. Call this before the application's own code, which may call anything.
#[cfg_attr(debug_assertions, track_caller)]
pub fn assert_none_held() {
    let _first = order::Hold::new(0);
}

impl<T, const RANK: u8> Mutex<T, RANK> {
    pub const fn new(value: T) -> Self {
        Self(sync::Mutex::new(value))
    }

    #[cfg_attr(debug_assertions, track_caller)]
    pub fn try_lock(&self) -> Option<Guard<'_, T>> {
        let inner = match self.0.try_lock() {
            Ok(inner) => inner,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => return None,
        };
        Some(Guard { inner, hold: order::Hold::new(RANK) })
    }
}

impl<T> Guard<'_, T> {
    /// Sleeps on `condvar`, with the lock released, for as long as `must_wait` returns true.
    pub fn wait_while(self, condvar: &sync::Condvar, must_wait: impl FnMut(&mut T) -> bool) -> Self {
        let inner = keel_sys::last_thread::idle(|| condvar.wait_while(self.inner, must_wait))
            .unwrap_or_else(PoisonError::into_inner);
        Self { inner, hold: self.hold }
    }

    /// Like [`Self::wait_while`], but returns after `limit` at the latest.
    pub fn wait_timeout_while(
        self,
        condvar: &sync::Condvar,
        limit: Duration,
        must_wait: impl FnMut(&mut T) -> bool,
    ) -> Self {
        let woken = condvar.wait_timeout_while(self.inner, limit, must_wait);
        Self { inner: woken.unwrap_or_else(PoisonError::into_inner).0, hold: self.hold }
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.inner
    }
}

impl<T> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.inner
    }
}

#[cfg(not(debug_assertions))]
mod order {
    pub struct Hold;

    impl Hold {
        pub fn new(_rank: u8) -> Self {
            Self
        }
    }
}

#[cfg(debug_assertions)]
mod order {
    use std::cell::Cell;
    use std::panic::Location;

    const RANKS: usize = super::rank::LEAF as usize + 1;

    thread_local! {
        /// Where this thread took the lock that it holds of each rank.
        static HELD: [Cell<Option<&'static Location<'static>>>; RANKS] = const { [const { Cell::new(None) }; RANKS] };
    }

    pub struct Hold(usize);

    impl Hold {
        #[track_caller]
        pub fn new(rank: u8) -> Self {
            let rank = usize::from(rank);
            let here = Location::caller();
            HELD.with(|held| {
                if let Some(earlier) = held[rank..].iter().find_map(Cell::get) {
                    panic!("locks out of order: {here} comes while the lock of {earlier} is held");
                }
                held[rank].set(Some(here));
            });
            Self(rank)
        }
    }

    impl Drop for Hold {
        fn drop(&mut self) {
            HELD.with(|held| held[self.0].set(None));
        }
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;
    use crate::error::catch_panic;

    #[test]
    fn only_later_ranks_may_be_taken() {
        let queue = Mutex::<u32, { rank::QUEUE }>::new(1);
        let [event, other] = [2, 3].map(Mutex::<u32, { rank::EVENT }>::new);
        assert_eq!(*lock(&queue) + *lock(&event), 3);
        let backwards = catch_panic(|| *lock(&event) + *lock(&queue));
        let level = catch_panic(|| *lock(&event) + *lock(&other));
        let callback = catch_panic(|| (lock(&queue), assert_none_held()).1);
        for error in [backwards.unwrap_err(), level.unwrap_err(), callback.unwrap_err()] {
            assert!(error.message.contains("locks out of order"), "{error}");
        }
        assert_eq!(*lock(&queue) + *lock(&event), 3);
    }
}
