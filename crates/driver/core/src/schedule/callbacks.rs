//! The threads that run the application's callbacks.
//!
//! One thread runs them in the order in which they were posted. When a callback blocks in one of Keel's calls, another
//! thread takes over the rest, because the callback may be waiting for one of them.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Condvar;

use keel_sys::races;

use crate::error::catch_panic;
use crate::locks::{Mutex, assert_none_held, lock};
use crate::threads::RELEASED_MEMORY;
use crate::threads::spawn;

pub type Callback = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Callbacks {
    state: Mutex<State>,
    posted: Condvar,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Callback>,
    /// The number of threads that are not blocked inside a callback.
    active_threads: usize,
}

thread_local! {
    static CURRENT: Cell<Option<&'static Callbacks>> = const { Cell::new(None) };
    static RELEASING: Cell<bool> = const { Cell::new(false) };
}

impl Callbacks {
    pub fn post(&'static self, callback: Callback) {
        races::release(self);
        let mut state = lock(&self.state);
        state.waiting.push_back(callback);
        self.wake_or_spawn(&mut state);
    }

    /// Runs a function that may block for any time. The callbacks after it go on in another thread.
    pub fn post_blocking(&'static self, function: impl FnOnce() + Send + 'static) {
        self.post(Box::new(move || {
            run_blocking(|| {
                CURRENT.set(None);
                function();
                CURRENT.set(Some(self));
            });
        }));
    }

    /// Runs a destructor callback: at once inside [`releasing`], as applications expect, or else later.
    pub fn dispose(&'static self, callback: Callback) {
        races::acquire(&RELEASED_MEMORY);
        if RELEASING.replace(false) {
            assert_none_held();
            races::checked(callback);
            RELEASING.set(true);
        } else {
            self.post(callback);
        }
    }

    fn wake_or_spawn(&'static self, state: &mut State) {
        if state.active_threads > 0 {
            self.posted.notify_one();
        } else if !state.waiting.is_empty() && spawn("keel-callbacks", || self.serve()) {
            state.active_threads = 1;
        }
    }

    fn serve(&'static self) {
        CURRENT.set(Some(self));
        let mut state = lock(&self.state);
        while state.active_threads == 1 {
            if let Some(callback) = state.waiting.pop_front() {
                drop(state);
                races::acquire(self);
                if let Err(error) = catch_panic(|| races::checked(callback)) {
                    keel_base::log::line(error);
                }
                state = lock(&self.state);
            } else {
                state = state.wait_while(&self.posted, |it| it.waiting.is_empty() && it.active_threads == 1);
            }
        }
        state.active_threads -= 1;
        self.posted.notify_one();
    }
}

/// Drops the application's reference to an object, in a call that holds no lock.
pub fn releasing<T>(reference: T) {
    races::release(&RELEASED_MEMORY);
    let before = RELEASING.replace(true);
    drop(reference);
    RELEASING.set(before);
}

/// Runs `sleep`, which blocks. If this thread is inside a callback, another thread runs the other callbacks meanwhile.
pub(crate) fn run_blocking(sleep: impl FnOnce()) {
    let Some(callbacks) = CURRENT.get() else { return sleep() };
    {
        let mut state = lock(&callbacks.state);
        state.active_threads -= 1;
        callbacks.wake_or_spawn(&mut state);
    }
    sleep();
    lock(&callbacks.state).active_threads += 1;
}
