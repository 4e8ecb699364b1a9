//! Tracks which bytes of an allocation are initialised.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub struct Written {
    /// Each flag takes a whole byte, so that threads need no atomic read-modify-write.
    flags: Box<[AtomicBool]>,
    /// All bytes below this have been written, whatever their flags say.
    front: AtomicUsize,
}

impl Written {
    pub fn new(size: usize) -> Self {
        // SAFETY: zero is a valid flag.
        Self { flags: unsafe { Box::new_zeroed_slice(size).assume_init() }, front: AtomicUsize::new(0) }
    }

    /// Bytes past the end are ignored.
    pub fn mark(&self, bytes: Range<usize>) {
        const LARGE: usize = 4096;
        let bytes = bytes.start.min(self.flags.len())..bytes.end.min(self.flags.len());
        if bytes.len() >= LARGE && bytes.start <= self.front.load(Relaxed) {
            self.front.fetch_max(bytes.end, Relaxed);
        } else {
            for flag in &self.flags[bytes] {
                flag.store(true, Relaxed);
            }
        }
    }

    pub fn has_any(&self, bytes: Range<usize>) -> bool {
        bytes.start < self.front.load(Relaxed)
            || self.flags.get(bytes).is_none_or(|it| it.iter().any(|it| it.load(Relaxed)))
    }

    pub fn is_complete(&self) -> bool {
        let front = self.front.load(Relaxed);
        let front = front + self.flags[front..].iter().take_while(|flag| flag.load(Relaxed)).count();
        self.front.fetch_max(front, Relaxed).max(front) == self.flags.len()
    }
}
