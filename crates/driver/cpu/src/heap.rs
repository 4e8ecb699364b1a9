//! The device's memory: blocks in ranges that Keel reserves, away from the application's heap.
//!
//! A block has slack on both sides of its allocation and then a gap that faults, and all bookkeeping is
//! elsewhere. Blocks come in size classes, and a freed one waits for the next allocation of its class.
//! Each gap costs two of the process's 65,000 mappings, so past a budget blocks share slabs.

use std::collections::BTreeMap;
use std::io;

use keel_core::device::{MIN_ALIGNMENT, Storage};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};

use crate::pages::{self, HUGE_PAGE, PAGE, Reservation};

const RESERVATION_BYTES: usize = 64 << 30;
/// So many blocks get gaps of their own.
const GUARDED_BLOCKS: usize = 8192;
const SLAB_BYTES: usize = 16 << 20;
const GAP_BYTES: std::ops::RangeInclusive<usize> = 64 << 10..=64 << 20;
/// Freed blocks keep at most this much memory, or a sixteenth of the machine's.
const KEPT_BYTES: usize = 512 << 20;

/// What a new allocation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Any,
    Zeros,
}

pub struct Heap {
    memory_bytes: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    reservations: Vec<Reservation>,
    /// The first address that is neither in a block nor in a gap, in the last reservation.
    next: usize,
    gaps: usize,
    classes: BTreeMap<usize, FreeBlocks>,
    /// In the used blocks of whole pages.
    kept_bytes: usize,
    allocations: usize,
}

#[derive(Default)]
struct FreeBlocks {
    used: Vec<usize>,
    zeroed: Vec<usize>,
}

pub struct Block {
    heap: &'static Heap,
    start: usize,
    class: usize,
    address: usize,
}

impl Heap {
    pub fn new(memory_bytes: usize) -> Self {
        Self { memory_bytes, state: Mutex::default() }
    }

    pub fn allocate(&'static self, size: usize, alignment: usize, contents: Contents) -> Result<Block> {
        let refuse = |why: &dyn std::fmt::Display| {
            Error::new(Cause::Memory, format!("cannot allocate {size} bytes: {why}"))
        };
        if size.max(alignment) > self.memory_bytes {
            return Err(refuse(&format_args!("the device has {}", self.memory_bytes)));
        }
        let mut state = lock(&self.state);
        state.allocations += 1;
        let (lead, room) = margins(size, state.allocations);
        let mut class = class_of(size + room + (alignment - MIN_ALIGNMENT)).next_multiple_of(PAGE);
        let (mut lead, is_crowded) = (lead, state.gaps >= GUARDED_BLOCKS);
        if is_crowded && size < PAGE && state.classes.get(&class).is_none_or(|free| free.used.is_empty()) {
            (lead, class) = (0, class_of(size + alignment));
        }
        let (start, is_zeroed) = state.take(class, is_crowded).map_err(|error| refuse(&error))?;
        drop(state);
        let address = (start + lead).next_multiple_of(alignment);
        if contents == Contents::Zeros && !is_zeroed {
            // SAFETY: the range lies in the block, which nothing else has.
            unsafe { std::ptr::write_bytes(address as *mut u8, 0, size) };
        }
        Ok(Block { heap: self, start, class, address })
    }
}

/// The bytes before the `number`th allocation, and the most that it needs before and after together.
///
/// Arrays that start at one offset in their pages would meet in the same cache sets, and a store to one
/// would stall loads from the next. On huge pages that holds for the larger caches too.
fn margins(size: usize, number: usize) -> (usize, usize) {
    let lines = PAGE / MIN_ALIGNMENT;
    let pages = if size >= HUGE_PAGE { 16 } else { 1 };
    let lead = number * 5 % pages * PAGE + (1 + number * 9 % lines) * MIN_ALIGNMENT;
    (lead, (pages + 1) * PAGE)
}

/// Rounds up to one of four sizes between a power of two and the next.
fn class_of(bytes: usize) -> usize {
    bytes.next_multiple_of((bytes.next_power_of_two() / 8).max(MIN_ALIGNMENT))
}

impl State {
    /// Returns a block's start, and whether it holds zeros.
    fn take(&mut self, class: usize, is_crowded: bool) -> io::Result<(usize, bool)> {
        let free = self.classes.entry(class).or_default();
        if let Some(start) = free.used.pop() {
            self.kept_bytes -= if class.is_multiple_of(PAGE) { class } else { 0 };
            return Ok((start, false));
        }
        // In a slab, a neighbour's overrun may have reached a block that was never handed out.
        if let Some(start) = free.zeroed.pop() {
            return Ok((start, !is_crowded));
        }
        let blocks = if is_crowded { (SLAB_BYTES / class).max(1) } else { 1 };
        let start = self.carve((blocks * class).next_multiple_of(PAGE), class >= HUGE_PAGE)?;
        self.classes.entry(class).or_default().zeroed.extend((1..blocks).rev().map(|n| start + n * class));
        Ok((start, true))
    }

    /// Opens new pages, with a gap before and after them.
    fn carve(&mut self, bytes: usize, is_huge: bool) -> io::Result<usize> {
        let alignment = if is_huge { HUGE_PAGE } else { PAGE };
        let gap = bytes.clamp(*GAP_BYTES.start(), *GAP_BYTES.end());
        let needed = alignment + bytes + gap;
        if self.reservations.last().is_none_or(|last| last.range().end - self.next < needed) {
            // A limit on the address space may refuse the usual size.
            let least = GAP_BYTES.start() + needed;
            let reservation =
                Reservation::new(least.max(RESERVATION_BYTES)).or_else(|_| Reservation::new(least))?;
            self.next = reservation.range().start + GAP_BYTES.start();
            self.reservations.push(reservation);
        }
        let start = self.next.next_multiple_of(alignment);
        self.reservations.last().expect("there is one by now").open(start, bytes)?;
        if is_huge {
            pages::prefer_huge(start, bytes);
        }
        self.next = start + bytes + gap;
        self.gaps += 1;
        Ok(start)
    }

    /// Gives the memory of all freed blocks back to the system.
    fn purge(&mut self) {
        self.kept_bytes = 0;
        for (&class, free) in self.classes.iter_mut().filter(|(class, _)| class.is_multiple_of(PAGE)) {
            // SAFETY: the blocks are free, and are whole pages.
            free.zeroed.extend(free.used.extract_if(.., |start| unsafe { pages::discard(*start, class) }));
            self.kept_bytes += free.used.len() * class;
        }
    }
}

impl Storage for Block {
    fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let mut state = lock(&self.heap.state);
        state.classes.entry(self.class).or_default().used.push(self.start);
        if self.class.is_multiple_of(PAGE) {
            state.kept_bytes += self.class;
            if state.kept_bytes > KEPT_BYTES.min(self.heap.memory_bytes / 16) {
                state.purge();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heap() -> &'static Heap {
        Box::leak(Box::new(Heap::new(1 << 30)))
    }

    #[test]
    fn a_million_allocations_are_aligned_apart_and_in_few_mappings() {
        let heap = heap();
        let sizes = [1, 100, 129, 700, 16, 4000, 64, 5000];
        let request = |n: usize| (sizes[n % 8], if n.is_multiple_of(1001) { 8192 } else { MIN_ALIGNMENT });
        let mut blocks: Vec<_> = (0..1_000_000)
            .map(request)
            .map(|(size, alignment)| {
                (heap.allocate(size, alignment, Contents::Any).unwrap(), size, alignment)
            })
            .collect();
        blocks.sort_by_key(|(block, ..)| block.address);
        for (block, size, alignment) in &blocks {
            assert!(block.address % alignment == 0 && block.address + size <= block.start + block.class);
        }
        assert!(blocks.windows(2).all(|pair| pair[0].0.start + pair[0].0.class <= pair[1].0.start));
        assert!(lock(&heap.state).gaps < GUARDED_BLOCKS + 1000);
    }

    #[test]
    fn a_freed_block_is_reused_and_can_be_zeroed() {
        let heap = heap();
        for size in [1000, 3 << 20, 100 << 20] {
            let first = heap.allocate(size, MIN_ALIGNMENT, Contents::Any).unwrap();
            let start = first.start;
            // SAFETY: the range lies in the block.
            unsafe { std::ptr::write_bytes(start as *mut u8, 7, first.class.min(1 << 20)) };
            drop(first);
            let second = heap.allocate(size, MIN_ALIGNMENT, Contents::Zeros).unwrap();
            // SAFETY: the range lies in the block.
            let bytes = unsafe { std::slice::from_raw_parts(second.address as *const u8, 1000) };
            assert_eq!((second.start, bytes), (start, &[0; 1000][..]));
        }
    }
}
