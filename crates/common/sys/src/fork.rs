//! A forked child has its parent's memory but only one of its threads, so it must inherit no lock that is held.
//!
//! Most state is [`crate::PerProcess`], and the child makes it anew. State that the child needs is [`Inherited`],
//! or is initialised by [`once`]. A fork waits until no thread is inside either.

use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

static GENERATION: AtomicU32 = AtomicU32::new(0);
/// The number of threads inside [`postpone`], or [`FORKING`].
static POSTPONING: AtomicU32 = AtomicU32::new(0);
const FORKING: u32 = u32::MAX;
/// Guards every [`Inherited`] value. With one lock, a fork needs no list of them.
static INHERITED: Mutex<()> = Mutex::new(());
const RETRY: Duration = Duration::from_micros(50);

thread_local! {
    static IS_POSTPONING: Cell<bool> = const { Cell::new(false) };
    /// This has no destructor, so a thread can still fork while it exits.
    static HELD_ACROSS_FORK: std::mem::ManuallyDrop<Cell<Option<MutexGuard<'static, ()>>>> =
        const { std::mem::ManuallyDrop::new(Cell::new(None)) };
}

/// Returns a number that differs between a process and its forked child.
#[inline]
pub fn generation() -> u32 {
    GENERATION.load(Relaxed)
}

/// Runs `action` while other threads' forks wait. It should be short, and must not wait for another thread.
pub fn postpone<T>(action: impl FnOnce() -> T) -> T {
    struct Leave;
    impl Drop for Leave {
        fn drop(&mut self) {
            IS_POSTPONING.set(false);
            POSTPONING.fetch_sub(1, Release);
        }
    }
    if IS_POSTPONING.get() {
        return action();
    }
    while POSTPONING.try_update(Acquire, Relaxed, |threads| threads.checked_add(1)).is_err() {
        std::thread::sleep(RETRY);
    }
    IS_POSTPONING.set(true);
    let _leave = Leave;
    action()
}

/// Initialises a cell so that no child inherits it half done.
#[inline]
pub fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| postpone(|| cell.get_or_init(make)))
}

/// A value behind a lock, of which a forked child gets a consistent copy.
#[derive(Default)]
pub struct Inherited<T>(UnsafeCell<T>);

// SAFETY: the value is reached only under `INHERITED`.
unsafe impl<T: Send> Sync for Inherited<T> {}

impl<T> Inherited<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// `action` must take no other lock, and that includes any other `Inherited` value's.
    pub fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        let _held = INHERITED.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the lock is held.
        action(unsafe { &mut *self.0.get() })
    }
}

pub(crate) fn install_handlers() {
    // SAFETY: the handlers take no arguments, and the library is never unloaded.
    unsafe { libc::pthread_atfork(Some(before), Some(after), Some(after_in_child)) };
}

/// Returns the value of [`POSTPONING`] when no other thread is inside [`postpone`].
fn own_share() -> u32 {
    IS_POSTPONING.get().into()
}

extern "C" fn before() {
    while POSTPONING.compare_exchange(own_share(), FORKING, Acquire, Relaxed).is_err() {
        std::thread::sleep(RETRY);
    }
    let guard = INHERITED.lock().unwrap_or_else(PoisonError::into_inner);
    HELD_ACROSS_FORK.with(|held| held.set(Some(guard)));
}

extern "C" fn after() {
    HELD_ACROSS_FORK.with(|held| held.set(None));
    POSTPONING.store(own_share(), Release);
}

extern "C" fn after_in_child() {
    GENERATION.fetch_add(1, Relaxed);
    after();
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use super::*;

    /// Forks once another thread has called `begun`, and returns what `check` gives in the child.
    fn holds_in_child(other_thread: fn(Sender<()>), check: fn() -> bool) -> bool {
        let (begun, has_begun) = channel();
        let thread = std::thread::spawn(move || other_thread(begun));
        has_begun.recv().unwrap();
        let mut status = -1;
        // SAFETY: the child only checks and exits, and the alarm ends it if it hangs.
        unsafe {
            let child = libc::fork();
            if child == 0 {
                libc::alarm(10);
                libc::_exit(i32::from(!check()));
            }
            libc::waitpid(child, &mut status, 0);
        }
        thread.join().unwrap();
        status == 0
    }

    fn signal_then_sleep(begun: Sender<()>) -> u32 {
        begun.send(()).unwrap();
        std::thread::sleep(Duration::from_millis(50));
        7
    }

    #[test]
    fn a_child_inherits_a_finished_initialisation() {
        static CELL: OnceLock<u32> = OnceLock::new();
        assert!(holds_in_child(
            |begun| _ = once(&CELL, || signal_then_sleep(begun)),
            || *once(&CELL, || 8) == 7
        ));
    }

    #[test]
    fn a_child_inherits_a_finished_update_and_a_free_lock() {
        static VALUE: Inherited<u32> = Inherited::new(0);
        let update = |begun| VALUE.with(|value| *value = signal_then_sleep(begun));
        assert!(holds_in_child(update, || VALUE.with(|value| *value == 7) && generation() == 1));
    }
}
