//! Ends the process when only Keel's idle threads are left.
//!
//! After `main` calls `pthread_exit`, a process exits with status 0 when its last thread ends, and Keel's never do.
//! Nothing needs watching while a host thread that has started one of Keel's threads is alive, which is usually `main`
//! itself. Once the last of those has ended, a monitor thread polls `/proc`.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use crate::threads::{self, is_keel_thread, start};
use crate::{PerProcess, PerThread, fork, races};

const POLL: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Counters {
    /// The number of live host threads that have started one of Keel's threads.
    known_threads: AtomicUsize,
    is_watched: AtomicBool,
    /// How often one of Keel's threads has begun a wait with no time limit, and has ended one.
    waits: AtomicU64,
    wakings: AtomicU64,
}

fn counters() -> &'static Counters {
    static COUNTERS: PerProcess<Counters> = PerProcess::new();
    COUNTERS.get(Counters::default)
}

/// Counts a host thread until it ends. The cell holds the fork generation of the process that counted it.
#[derive(Default)]
struct KnownThread(std::cell::Cell<Option<u32>>);

pub fn note_host_thread() {
    static KNOWN: PerThread<KnownThread> = PerThread::new();
    KNOWN.with(|thread| {
        let generation = Some(fork::generation());
        if thread.0.replace(generation) != generation {
            counters().known_threads.fetch_add(1, SeqCst);
        }
    });
}

impl Drop for KnownThread {
    fn drop(&mut self) {
        if self.0.get() != Some(fork::generation()) {
            return;
        }
        let counters = counters();
        if counters.known_threads.fetch_sub(1, SeqCst) == 1 && !counters.is_watched.swap(true, SeqCst) {
            // If the monitor cannot start, the process lingers. There is no caller to report that to.
            _ = start("keel-exit", watch);
        }
    }
}

/// Runs a wait that only another thread can end, and counts the calling thread as idle meanwhile.
pub fn idle<T>(wait: impl FnOnce() -> T) -> T {
    if !is_keel_thread() {
        return wait();
    }
    let counters = counters();
    counters.waits.fetch_add(1, SeqCst);
    let result = wait();
    counters.wakings.fetch_add(1, SeqCst);
    result
}

fn watch() {
    let counters = counters();
    loop {
        std::thread::sleep(POLL);
        if state_in("/proc/self/stat".as_ref()) != Some(b'Z') {
            continue;
        }
        let wakings = counters.wakings.load(SeqCst);
        let waits = counters.waits.load(SeqCst);
        // The list is read twice, since a thread may wake another and then end during one read.
        let are_all_idle = (0..2).all(|_| sleeping_threads() == Some(waits - wakings));
        if are_all_idle && counters.wakings.load(SeqCst) == wakings {
            // SAFETY: this is what the C library does when the last thread ends.
            races::checked(|| unsafe { libc::exit(0) });
        }
    }
}

/// Returns the number of other threads, if all of them are asleep.
fn sleeping_threads() -> Option<u64> {
    let own = threads::id().to_string();
    let mut sleeping = 0;
    for thread in std::fs::read_dir("/proc/self/task").ok()? {
        let thread = thread.ok()?;
        if thread.file_name() == *own {
            continue;
        }
        match state_in(&thread.path().join("stat"))? {
            b'Z' => {}
            b'S' => sleeping += 1,
            _ => return None,
        }
    }
    Some(sleeping)
}

/// Returns a thread's state letter. It follows the thread's name, which is in brackets and may contain any character.
fn state_in(stat: &std::path::Path) -> Option<u8> {
    let text = std::fs::read(stat).ok()?;
    text.get(text.iter().rposition(|&byte| byte == b')')? + 2).copied()
}
