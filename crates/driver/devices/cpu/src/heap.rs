//! The device's memory: blocks in mappings of Keel's own, away from the application's heap.
//!
//! A block has padding on both sides of its allocation and then a guard gap that faults. All bookkeeping is kept
//! elsewhere. Blocks come in size classes. A freed block is cached for the next allocation of its class, until the
//! cache grows too large and is purged. Each block's gaps cost two of the process's 65,000 mappings, so beyond a
//! budget, blocks share slabs.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

use keel_core::device::{MIN_ALIGNMENT, Storage};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::threads::RELEASED_MEMORY;
use keel_sys::pages::{self, HUGE_PAGE, Reservation, page_size};
use keel_sys::shared_memory::{SharedAddress, SharedFile};
use keel_sys::{limits, races};

/// This many blocks get guard gaps of their own.
const GUARDED_BLOCKS: usize = 8192;
const SLAB_BYTES: usize = 16 << 20;
const MIN_GAP_BYTES: usize = 64 << 10;
const MAX_GAP_BYTES: usize = 64 << 20;
/// Each thread starts in its own part of a range, so with a range that is much too large it would skip a usual gap. The gap
/// after a block is therefore this many times the block, up to a limit, while the total stays within what Valgrind allows.
const WIDE_GAP_FACTOR: usize = 256;
const MAX_WIDE_GAP_BYTES: usize = 1 << 30;
const WIDE_GAPS_BYTES: usize = 32 << 30;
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
    budget: Budget,
    state: Mutex<State>,
}

/// Limits the address space that goes to guard gaps, slabs and cached blocks.
#[derive(Clone, Copy)]
struct Budget {
    guarded_blocks: usize,
    slab_bytes: usize,
    max_gap_bytes: usize,
    /// Gaps are wide until the mappings take this much address space.
    wide_gaps_bytes: usize,
    kept_bytes: usize,
    /// A block that is too large to keep is not rounded up to a class.
    max_class_bytes: usize,
}

#[derive(Default)]
struct State {
    /// The number of mappings. A slab counts as one.
    mappings: usize,
    mapped_bytes: usize,
    classes: BTreeMap<usize, Vec<Slot>>,
    /// The total size of the blocks that were freed since the last purge.
    kept_bytes: usize,
    allocations: usize,
}

/// The location of a block.
struct Slot {
    mapping: Arc<Reservation>,
    start: usize,
}

pub struct Block {
    heap: &'static Heap,
    /// This is `None` only while the block is being dropped.
    slot: Option<Slot>,
    class: usize,
    address: usize,
    /// The file that has taken the place of the block's pages, once it is shared with other processes.
    shared: Mutex<Option<SharedFile>>,
}

impl Budget {
    fn new(memory_bytes: usize, address_space: Option<u64>) -> Self {
        let kept_bytes = KEPT_BYTES.min(memory_bytes / 16);
        let Some(limit) = address_space.map(|bytes| bytes as usize) else {
            return Self {
                guarded_blocks: GUARDED_BLOCKS,
                slab_bytes: SLAB_BYTES,
                max_gap_bytes: MAX_GAP_BYTES,
                wide_gaps_bytes: WIDE_GAPS_BYTES,
                kept_bytes,
                max_class_bytes: usize::MAX,
            };
        };
        Self {
            guarded_blocks: GUARDED_BLOCKS.min(limit / 32 / (2 * MIN_GAP_BYTES)),
            slab_bytes: SLAB_BYTES.min(limit / 1024),
            max_gap_bytes: MIN_GAP_BYTES,
            wide_gaps_bytes: 0,
            kept_bytes,
            max_class_bytes: kept_bytes,
        }
    }
}

impl Heap {
    /// `address_space` is the process's limit, if it has one.
    pub fn new(memory_bytes: usize, address_space: Option<u64>) -> Self {
        Self { memory_bytes, budget: Budget::new(memory_bytes, address_space), state: Mutex::default() }
    }

    pub fn allocate(&'static self, size: usize, alignment: usize, contents: Contents) -> Result<Block> {
        let to_error = |why: &dyn std::fmt::Display| {
            Error::new(Cause::Memory, format!("cannot allocate {size} bytes: {why}"))
        };
        if size.max(alignment) > self.memory_bytes {
            return Err(to_error(&format_args!("the device has {}", self.memory_bytes)));
        }
        let mut state = lock(&self.state);
        state.allocations += 1;
        let Padding { before: mut lead, total: room } = padding(size, state.allocations);
        let needed = size + room + (alignment - MIN_ALIGNMENT);
        let rounded = if needed > self.budget.max_class_bytes { needed } else { class_of(needed) };
        let mut class = rounded.next_multiple_of(page_size());
        let uses_slabs = state.mappings >= self.budget.guarded_blocks;
        if uses_slabs && size < page_size() && state.classes.get(&class).is_none_or(Vec::is_empty) {
            lead = 0;
            class = class_of(size + alignment);
        }
        let kept = state.take_kept(class);
        let is_new = kept.is_none();
        let slot = match kept {
            Some(slot) => slot,
            None => {
                self.map(&mut state, class, uses_slabs).map_err(|error| match limits::mapped_bytes() {
                    Some(limit) => {
                        to_error(&format_args!("{error}; ulimit -v or -d allows the process {limit} bytes"))
                    }
                    None => to_error(&error),
                })?
            }
        };
        drop(state);
        if !is_new {
            races::acquire(&RELEASED_MEMORY);
        }
        let address = (slot.start + lead).next_multiple_of(alignment);
        if contents == Contents::Zeros {
            // These are a program's variables, which any thread may be the one to load.
            races::hide(address..address + size);
            if !is_new {
                // SAFETY: the range lies in the block, which nothing else has.
                unsafe { std::ptr::write_bytes(address as *mut u8, 0, size) };
            }
        }
        Ok(Block { heap: self, slot: Some(slot), class, address, shared: Mutex::default() })
    }

    /// Allocates a block in a new mapping.
    fn map(&self, state: &mut State, class: usize, uses_slabs: bool) -> io::Result<Slot> {
        let blocks = if uses_slabs { (self.budget.slab_bytes / class).max(1) } else { 1 };
        let gap =
            (blocks * class).next_multiple_of(page_size()).clamp(MIN_GAP_BYTES, self.budget.max_gap_bytes);
        let is_wide = state.mapped_bytes < self.budget.wide_gaps_bytes;
        let after = if is_wide { gap.saturating_mul(WIDE_GAP_FACTOR).min(MAX_WIDE_GAP_BYTES) } else { gap };
        state.map(class, blocks, [gap, after]).or_else(|_| {
            state.purge();
            state.map(class, 1, [MIN_GAP_BYTES; 2])
        })
    }
}

struct Padding {
    /// The bytes before the allocation.
    before: usize,
    /// The most that it needs before and after together.
    total: usize,
}

/// Returns the padding of the `number`th allocation, which varies to give each a different cache colour.
///
/// Arrays that start at the same offset in their pages would map to the same cache sets, and a store to one would stall
/// loads from the next (4K aliasing). On huge pages the larger caches have such conflicts too.
fn padding(size: usize, number: usize) -> Padding {
    /// Addresses that are this far apart share a set of the first-level cache, whatever the size of a page.
    const PERIOD: usize = 4096;
    let lines = PERIOD / MIN_ALIGNMENT;
    let periods = if size >= HUGE_PAGE { 16 } else { 1 };
    let before = number * 5 % periods * PERIOD + (1 + number * 9 % lines) * MIN_ALIGNMENT;
    Padding { before, total: (periods + 1) * PERIOD }
}

/// Rounds up to one of four sizes between a power of two and the next.
fn class_of(bytes: usize) -> usize {
    bytes.next_multiple_of((bytes.next_power_of_two() / 8).max(MIN_ALIGNMENT))
}

impl State {
    fn take_kept(&mut self, class: usize) -> Option<Slot> {
        let slot = self.classes.get_mut(&class)?.pop()?;
        self.kept_bytes = self.kept_bytes.saturating_sub(class);
        Some(slot)
    }

    /// Maps some blocks with a gap before and after them. Returns the first, and keeps the others.
    fn map(&mut self, class: usize, blocks: usize, [before, after]: [usize; 2]) -> io::Result<Slot> {
        let bytes = (blocks * class).next_multiple_of(page_size());
        let alignment = if class >= HUGE_PAGE { HUGE_PAGE } else { page_size() };
        let mapping = Arc::new(Reservation::new(before + bytes + after + (alignment - page_size()))?);
        let start = (mapping.range().start + before).next_multiple_of(alignment);
        mapping.open(start, bytes)?;
        races::track(start..start + bytes);
        if class >= HUGE_PAGE {
            pages::prefer_huge(start, bytes);
        }
        self.mappings += 1;
        self.mapped_bytes += mapping.range().len();
        if blocks > 1 {
            races::release(&RELEASED_MEMORY);
            let others =
                (1..blocks).rev().map(|n| Slot { mapping: mapping.clone(), start: start + n * class });
            self.classes.entry(class).or_default().extend(others);
        }
        Ok(Slot { mapping, start })
    }

    /// Unmaps every mapping whose blocks are all free, and gives back the pages of the other free blocks.
    fn purge(&mut self) {
        self.kept_bytes = 0;
        for (&class, free) in &mut self.classes {
            // Each of a mapping's blocks holds one reference to it.
            let mut in_use: HashMap<*const Reservation, usize> = HashMap::new();
            for Slot { mapping, .. } in free.iter() {
                let blocks = in_use.entry(Arc::as_ptr(mapping)).or_insert(Arc::strong_count(mapping));
                *blocks -= 1;
                if *blocks == 0 {
                    self.mappings -= 1;
                    self.mapped_bytes -= mapping.range().len();
                }
            }
            free.retain(|slot| in_use[&Arc::as_ptr(&slot.mapping)] > 0);
            if class.is_multiple_of(page_size()) {
                free.sort_unstable_by_key(|slot| std::cmp::Reverse(slot.start));
                for run in free.chunk_by(|above, below| below.start + class == above.start) {
                    // SAFETY: the blocks are free, adjacent, and whole pages.
                    unsafe { pages::discard(run[run.len() - 1].start, run.len() * class) };
                }
            }
        }
        self.classes.retain(|_, free| !free.is_empty());
    }
}

impl Storage for Block {
    fn address(&self) -> usize {
        self.address
    }

    fn share(&self) -> Result<SharedAddress> {
        let Slot { mapping, start } = self.slot.as_ref().expect("the block is not being dropped");
        let refuse = |why: &dyn std::fmt::Display| {
            Error::new(Cause::Memory, format!("cannot share the allocation with another process: {why}"))
        };
        if Arc::strong_count(mapping) > 1 {
            return Err(refuse(&format_args!(
                "only the first {} have pages of their own",
                self.heap.budget.guarded_blocks
            )));
        }
        let mut shared = lock(&self.shared);
        let file = match &*shared {
            Some(file) => file,
            // SAFETY: the pages are the block's own, and no work is using them.
            None => shared
                .insert(unsafe { SharedFile::replace_pages(*start, self.class) }.map_err(|it| refuse(&it))?),
        };
        Ok(file.address_of(self.address - start))
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let Some(slot) = self.slot.take() else { return };
        let is_shared = lock(&self.shared).is_some();
        let mut state = lock(&self.heap.state);
        // Other processes may still write to shared pages. A race detector forgets the accesses to memory only when it is mapped anew.
        let is_worth_keeping =
            !is_shared && self.class <= self.heap.budget.kept_bytes && !races::is_detector_present();
        if !is_worth_keeping && Arc::strong_count(&slot.mapping) == 1 {
            state.mappings -= 1;
            return;
        }
        state.classes.entry(self.class).or_default().push(slot);
        state.kept_bytes += self.class;
        if state.kept_bytes > self.heap.budget.kept_bytes {
            state.purge();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heap() -> &'static Heap {
        Box::leak(Box::new(Heap::new(1 << 30, None)))
    }

    impl Block {
        fn start(&self) -> usize {
            self.slot.as_ref().unwrap().start
        }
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
            assert!(block.address % alignment == 0 && block.address + size <= block.start() + block.class);
        }
        assert!(blocks.windows(2).all(|pair| pair[0].0.start() + pair[0].0.class <= pair[1].0.start()));
        assert!(lock(&heap.state).mappings < GUARDED_BLOCKS + 1000);
        drop(blocks);
        let mut state = lock(&heap.state);
        state.purge();
        assert_eq!((state.mappings, state.classes.len()), (0, 0));
    }

    #[test]
    fn a_purge_spares_the_blocks_that_are_in_use() {
        let heap: &Heap = Box::leak(Box::new(Heap::new(1 << 28, Some(1 << 28))));
        let mut blocks: Vec<_> =
            (0..3000).map(|_| heap.allocate(5000, MIN_ALIGNMENT, Contents::Any).unwrap()).collect();
        for block in &blocks {
            // SAFETY: the range lies in the block.
            unsafe { std::ptr::write_bytes(block.address as *mut u8, 7, 5000) };
        }
        blocks.retain(|block| (block.start() / block.class).is_multiple_of(5));
        lock(&heap.state).purge();
        for block in &blocks {
            // SAFETY: the range lies in the block.
            assert_eq!(unsafe { std::slice::from_raw_parts(block.address as *const u8, 5000) }, [7; 5000]);
        }
    }

    #[test]
    fn a_freed_block_is_reused_and_can_be_zeroed() {
        let heap = heap();
        for size in [1000, 3 << 20, 30 << 20] {
            let first = heap.allocate(size, MIN_ALIGNMENT, Contents::Any).unwrap();
            let start = first.start();
            // SAFETY: the range lies in the block.
            unsafe { std::ptr::write_bytes(start as *mut u8, 7, first.class.min(1 << 20)) };
            drop(first);
            let second = heap.allocate(size, MIN_ALIGNMENT, Contents::Zeros).unwrap();
            // SAFETY: the range lies in the block.
            let bytes = unsafe { std::slice::from_raw_parts(second.address as *const u8, 1000) };
            assert_eq!((second.start(), bytes), (start, &[0; 1000][..]));
        }
    }
}
