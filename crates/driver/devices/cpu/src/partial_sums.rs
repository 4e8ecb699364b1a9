//! A thread's own copies of the buffers that a kernel only adds to: see [`keel_abi::partial_sums`].

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use keel_abi::choices::ArgumentField;
use keel_abi::partial_sums::{NO_PARTIAL_SUMS, PartialSum, PartialSums, SumBuffer, Sums};
use keel_core::device::{Work, aliasing};
use keel_core::memory::allocation::Allocations;

/// The most that one thread's copies take together.
const MOST_BYTES: usize = 1 << 20;
/// A thread gets a byte of copies for this much of its expected run time, which keeps the search for the non-zero sums
/// to a few percent.
const NANOS_PER_BYTE: f32 = 1.0;
/// In a shorter run, it is not worth finding the buffers' sizes.
const LEAST_NANOS: f32 = 2_000.0;

/// Chooses the buffers that get copies in one execution. Each `copy` is an offset in a thread's [`Copies`].
/// `nanos` is one thread's expected run time.
pub fn choose(
    sums: &Sums,
    arguments: &[u8],
    nanos: f32,
    work: &dyn Work,
    allocations: &Allocations,
) -> PartialSums {
    let Sums { buffers, accessed } = sums;
    let room = if nanos < LEAST_NANOS { 0 } else { MOST_BYTES.min((nanos / NANOS_PER_BYTE) as usize) };
    let pointer = |field: ArgumentField| field.read(arguments) as usize;
    let (mut chosen, mut used) = (PartialSums::default(), 0);
    for (sum, buffer) in chosen.iter_mut().zip(buffers).filter(|_| room > 0) {
        let (start, element) = (pointer(buffer.pointer), buffer.element_bytes as usize);
        let Some(reach) = (start != 0).then(|| aliasing::reach(start, work, allocations)).flatten() else {
            continue;
        };
        let bytes = (reach.end - start) / element * element;
        let is_apart = |&other: &ArgumentField| {
            other == buffer.pointer
                || aliasing::are_distinct([start, pointer(other)].into_iter(), work, allocations)
        };
        if used + bytes <= room && start.is_multiple_of(element) && accessed.iter().all(is_apart) {
            *sum = PartialSum { start, bytes, copy: used };
            used += bytes.next_multiple_of(8);
        }
    }
    chosen
}

/// The memory is all zero between launches.
#[derive(Default)]
pub struct Copies {
    words: Vec<u64>,
    /// A frame points to these while the workspace is in use.
    sums: Option<Box<PartialSums>>,
}

impl Copies {
    /// What generated code is given. Nothing has a copy outside of [`Self::open`] and [`Self::merge`].
    pub fn sums(&self) -> &PartialSums {
        self.sums.as_deref().unwrap_or(&NO_PARTIAL_SUMS)
    }

    pub fn open(&mut self, chosen: &PartialSums) {
        let bytes = chosen.iter().map(|it| it.copy + it.bytes).max().unwrap_or(0);
        // A misaligned addition may run past the end.
        self.words.resize(self.words.len().max(bytes / 8 + 2), 0);
        let base = self.words.as_mut_ptr() as usize;
        self.sums = Some(Box::new(chosen.map(|it| PartialSum { copy: base + it.copy, ..it })));
    }

    /// Adds the copies to their buffers, and clears them.
    ///
    /// # Safety
    /// The buffers must still be valid.
    pub unsafe fn merge(&mut self, buffers: &[SumBuffer]) {
        let Some(sums) = self.sums.take() else { return };
        let base = self.words.as_ptr() as usize;
        for (sum, buffer) in sums.into_iter().zip(buffers).filter(|it| it.0.bytes > 0) {
            let words = &mut self.words[(sum.copy - base) / 8..][..sum.bytes.div_ceil(8)];
            for (address, word) in (sum.start..).step_by(8).zip(words).filter(|it| *it.1 != 0) {
                let word = std::mem::take(word);
                if buffer.element_bytes == 8 {
                    // SAFETY: the element is aligned, and lies in the buffer.
                    unsafe { AtomicU64::from_ptr(address as *mut u64) }.fetch_add(word, Relaxed);
                    continue;
                }
                let halves = [(address, word as u32), (address + 4, (word >> 32) as u32)];
                for (address, half) in
                    halves.into_iter().filter(|it| it.1 != 0 && it.0 < sum.start + sum.bytes)
                {
                    // SAFETY: the same.
                    unsafe { AtomicU32::from_ptr(address as *mut u32) }.fetch_add(half, Relaxed);
                }
            }
        }
    }
}
