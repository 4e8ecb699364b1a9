//! Keeps small blocks for use again, so that a launch calls no `malloc`.
//!
//! One thread makes a command and another drops it. With `malloc`, both would wait for the same arena's lock.
//! Here each has lists of its own, and passes blocks on in batches. There is no lock, so a fork is harmless.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::{Cell, UnsafeCell};
use std::mem::MaybeUninit;
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};

use keel_sys::races;

/// Sizes are rounded up to whole cache lines, so that no two threads' blocks share one.
const LINE: usize = 64;
const CLASSES: usize = 16;
const SLAB_BYTES: usize = 4096;
/// The most that is ever kept. Beyond it, blocks come from `malloc` and go back there.
const POOL_BYTES: usize = 16 << 20;
const BATCH: usize = 32;

#[repr(align(4096))]
struct Pool(UnsafeCell<MaybeUninit<[u8; POOL_BYTES]>>);

// SAFETY: each slab is handed out once.
unsafe impl Sync for Pool {}

static POOL: Pool = Pool(UnsafeCell::new(MaybeUninit::uninit()));
static CARVED: AtomicUsize = AtomicUsize::new(0);
/// Lists are added at the front and taken whole, which needs no guard against a reused address.
static SHARED: [AtomicPtr<Free>; CLASSES] = [const { AtomicPtr::new(null_mut()) }; CLASSES];

struct Free {
    next: *mut Free,
}

/// One thread's blocks of one size.
struct Shelf {
    /// Those that it freed, which are fewer than a batch.
    freed: Cell<*mut Free>,
    count: Cell<usize>,
    taken: Cell<*mut Free>,
}

struct Shelves([Shelf; CLASSES]);

thread_local! {
    static SHELVES: Shelves = const {
        Shelves([const { Shelf { freed: Cell::new(null_mut()), count: Cell::new(0), taken: Cell::new(null_mut()) } }; CLASSES])
    };
}

impl Drop for Shelves {
    fn drop(&mut self) {
        for (class, shelf) in self.0.iter().enumerate() {
            // SAFETY: the lists are this thread's, and end with it.
            [shelf.freed.get(), shelf.taken.get()].into_iter().for_each(|list| unsafe { share(class, list) });
        }
    }
}

/// # Safety
/// The list must be of free blocks of the class, and the caller's alone.
unsafe fn share(class: usize, first: *mut Free) {
    // SAFETY: the caller's promise.
    let blocks = std::iter::successors(Some(first), |&block| unsafe { block.as_ref() }.map(|it| it.next));
    let Some(last) = blocks.take_while(|block| !block.is_null()).last() else { return };
    SHARED[class].update(Release, Relaxed, |earlier| {
        // SAFETY: no other thread has the block until the exchange succeeds.
        unsafe { (*last).next = earlier };
        first
    });
}

/// A list of new blocks, which is empty once the pool is used up.
fn carve(class: usize) -> *mut Free {
    // A race detector must see a block's life end, or it would join the histories of all objects at that address.
    if races::is_detector_present() {
        return null_mut();
    }
    let Ok(start) =
        CARVED.try_update(Relaxed, Relaxed, |used| (used < POOL_BYTES).then_some(used + SLAB_BYTES))
    else {
        return null_mut();
    };
    let size = (class + 1) * LINE;
    (0..SLAB_BYTES / size).rfold(null_mut(), |next, index| {
        let block = POOL.0.get().wrapping_byte_add(start + index * size).cast::<Free>();
        // SAFETY: the block lies in a slab that nobody else has.
        unsafe { block.write(Free { next }) };
        block
    })
}

/// A free block is often in the cache of the thread that freed it.
fn fetch_to_write(line: *mut Free) {
    keel_sys::prefetch_for_write(line.addr());
}

impl Shelf {
    fn take(&self, class: usize) -> *mut Free {
        let list = if self.count.get() > 0 { &self.freed } else { &self.taken };
        self.count.set(self.count.get().saturating_sub(1));
        if list.get().is_null() {
            let shared = SHARED[class].swap(null_mut(), Acquire);
            list.set(if shared.is_null() { carve(class) } else { shared });
        }
        // SAFETY: a list holds free blocks.
        let next = unsafe { list.get().as_ref() }.map_or(null_mut(), |block| block.next);
        if !next.is_null() {
            (0..=class).for_each(|line| fetch_to_write(next.wrapping_byte_add(line * LINE)));
        }
        list.replace(next)
    }

    /// # Safety
    /// The block must be of the class, and free from now on.
    unsafe fn put(&self, class: usize, block: *mut Free) {
        if self.count.get() == BATCH {
            self.count.set(0);
            // SAFETY: the list is no longer the shelf's.
            unsafe { share(class, self.freed.replace(null_mut())) };
        }
        // SAFETY: the caller's promise.
        unsafe { block.write(Free { next: self.freed.replace(block) }) };
        self.count.set(self.count.get() + 1);
    }
}

/// A slab's blocks lie at multiples of their size, which is a multiple of the alignment.
fn class_of(layout: Layout) -> usize {
    (layout.pad_to_align().size() - 1) / LINE
}

fn is_pooled(block: *mut u8) -> bool {
    block.addr().wrapping_sub(POOL.0.get().addr()) < POOL_BYTES
}

/// Hides a new block from race detectors, which cannot see how Keel's threads share it.
fn from_system(size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let block = races::unchecked(allocate);
    if !block.is_null() {
        races::hide(block.addr()..block.addr() + size);
    }
    block
}

pub struct Recycler;

// SAFETY: a block is in at most one list, leaves it when it is handed out, and fits its layout.
unsafe impl GlobalAlloc for Recycler {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let class = class_of(layout);
        let kept = (class < CLASSES).then(|| SHELVES.try_with(|shelves| shelves.0[class].take(class)).ok());
        // SAFETY: the caller's promise.
        kept.flatten()
            .filter(|it| !it.is_null())
            .map_or_else(|| from_system(layout.size(), || unsafe { System.alloc(layout) }), <*mut Free>::cast)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise, and a block has the layout's size.
        unsafe {
            if class_of(layout) >= CLASSES {
                return from_system(layout.size(), || System.alloc_zeroed(layout));
            }
            let block = self.alloc(layout);
            NonNull::new(block).inspect(|block| block.write_bytes(0, layout.size()));
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise, and both blocks have the bytes that are copied.
        unsafe {
            if !is_pooled(block) {
                return from_system(size, || System.realloc(block, layout, size));
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let class = class_of(layout);
        let free = block.cast::<Free>();
        // SAFETY: the caller gives up a block that `alloc` made for this layout.
        unsafe {
            if !is_pooled(block) {
                races::unchecked(|| System.dealloc(block, layout));
            } else if SHELVES.try_with(|shelves| shelves.0[class].put(class, free)).is_err() {
                free.write(Free { next: null_mut() });
                share(class, free);
            }
        }
    }
}
