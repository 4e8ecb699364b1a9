//! Numbers that identify objects. None is ever used again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Returns a new ID. It is above the numbers that APIs give to special objects, and below any address.
pub fn new_id() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(16);
    NEXT.fetch_add(1, Relaxed)
}
