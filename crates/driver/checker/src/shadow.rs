//! Shadow memory, which records the last accesses to each word, or to each byte of a word that is accessed in
//! parts.
//!
//! Threads update cells with no lock. They may lose a record that way, but never see one that is not true.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use memmap2::{Advice, MmapOptions, MmapRaw};

const WORD: usize = 4;

/// The last accesses to a word or a byte. A record of zero is empty.
#[repr(C, align(32))]
pub struct Cell {
    pub write: AtomicU64,
    /// Two reads are kept, so that a writer which has also read still finds another reader.
    pub reads: [AtomicU64; 2],
    /// A hash of what was written.
    pub value: AtomicU32,
    is_split: AtomicBool,
}

pub struct Shadow {
    start: usize,
    words: MmapRaw,
    bytes: MmapRaw,
}

fn cells(map: &MmapRaw) -> &[Cell] {
    // SAFETY: zeros are a valid cell, the mapping starts a page, and a cell has only atomics.
    unsafe { std::slice::from_raw_parts(map.as_ptr().cast(), map.len() / size_of::<Cell>()) }
}

impl Shadow {
    /// Only the pages that are used cost memory. Returns `None` if even the address space cannot be reserved.
    pub fn new(of: Range<usize>) -> Option<Self> {
        let start = of.start / WORD * WORD;
        let end = of.end.next_multiple_of(WORD);
        let map = |count: usize| {
            MmapOptions::new().len(count * size_of::<Cell>()).no_reserve_swap().map_anon().ok()
        };
        let words = map((end - start) / WORD)?;
        let bytes = map(end - start)?;
        if of.len() >= 1 << 20 {
            _ = words.advise(Advice::HugePage);
        }
        Some(Self { start, words: words.into(), bytes: bytes.into() })
    }

    /// Bytes outside the memory have no cells.
    #[inline(always)]
    pub fn visit(&self, address: usize, size: usize, mut visit: impl FnMut(&Cell)) {
        let mut at = address.wrapping_sub(self.start);
        let words = cells(&self.words);
        let end = at.saturating_add(size);
        while at < end
            && let Some(word) = words.get(at / WORD)
        {
            if at.is_multiple_of(WORD) && at + WORD <= end && !word.is_split.load(Relaxed) {
                visit(word);
                at += WORD;
            } else {
                visit(self.byte(word, at));
                at += 1;
            }
        }
    }

    fn byte(&self, word: &Cell, at: usize) -> &Cell {
        let bytes = cells(&self.bytes);
        if !word.is_split.load(Relaxed) {
            word.is_split.store(true, Relaxed);
            for byte in &bytes[at / WORD * WORD..][..WORD] {
                let pairs = [
                    (&word.write, &byte.write),
                    (&word.reads[0], &byte.reads[0]),
                    (&word.reads[1], &byte.reads[1]),
                ];
                for (from, to) in pairs {
                    let record = from.load(Relaxed);
                    if record != 0 {
                        to.store(record, Relaxed);
                    }
                }
            }
        }
        &bytes[at]
    }
}
