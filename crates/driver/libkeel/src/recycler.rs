//! The global allocator. It recycles small blocks, so that a launch does not call `malloc`.
//!
//! One thread makes a command and another drops it. With `malloc`, both would contend for the same arena's lock. Here
//! each thread has a cache for each size class, and passes blocks on in batches: see [`keel_free_list`]. There is no
//! lock, so a fork is harmless.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use keel_free_list::{FreeBlock, SharedList, ThreadCache};
use keel_sys::races;

/// Sizes are rounded up to whole cache lines, so that the blocks of two threads never share one.
const LINE: usize = 64;
const CLASSES: usize = 16;
const SLAB_BYTES: usize = 4096;
/// The size of the static arena. Once it is used up, blocks come from `malloc` and go back there.
const ARENA_BYTES: usize = 16 << 20;

#[repr(align(4096))]
struct Arena(UnsafeCell<MaybeUninit<[u8; ARENA_BYTES]>>);

// SAFETY: each slab is handed out once.
unsafe impl Sync for Arena {}

static ARENA: Arena = Arena(UnsafeCell::new(MaybeUninit::uninit()));
static ARENA_USED: AtomicUsize = AtomicUsize::new(0);
static SHARED: [SharedList; CLASSES] = [const { SharedList::new() }; CLASSES];

struct Caches([ThreadCache; CLASSES]);

thread_local! {
    static CACHES: Caches = const { Caches([const { ThreadCache::new() }; CLASSES]) };
}

impl Drop for Caches {
    fn drop(&mut self) {
        for (cache, shared) in self.0.iter().zip(&SHARED) {
            // SAFETY: both arrays are indexed by size class.
            unsafe { cache.flush(shared) };
        }
    }
}

/// Divides a new slab into a list of blocks. The list is empty once the arena is used up.
fn new_slab(class: usize) -> *mut FreeBlock {
    // A race detector must see a block's life end, or it would join the histories of all objects at that address.
    if races::is_detector_present() {
        return null_mut();
    }
    let advance = |used| (used < ARENA_BYTES).then_some(used + SLAB_BYTES);
    let Ok(start) = ARENA_USED.try_update(Relaxed, Relaxed, advance) else { return null_mut() };
    let size = (class + 1) * LINE;
    let mut list = null_mut();
    for index in (0..SLAB_BYTES / size).rev() {
        let block = ARENA.0.get().wrapping_byte_add(start + index * size).cast::<FreeBlock>();
        // SAFETY: the block lies in a slab that no other thread has.
        unsafe { FreeBlock::link(block, list) };
        list = block;
    }
    list
}

/// Prefetches a block for writing, since it is often in the CPU cache of the thread that freed it.
fn prefetch(block: *mut FreeBlock, class: usize) {
    // On an inclusive range, `for_each` compiles to a tighter loop than `for` does.
    (0..=class).for_each(|line| keel_sys::prefetch_for_write(block.wrapping_byte_add(line * LINE).addr()));
}

/// Returns a layout's size class. A slab's blocks lie at multiples of their size, which is a multiple of the alignment.
fn class_of(layout: Layout) -> usize {
    (layout.pad_to_align().size() - 1) / LINE
}

fn is_in_arena(block: *mut u8) -> bool {
    block.addr().wrapping_sub(ARENA.0.get().addr()) < ARENA_BYTES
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
        // SAFETY: the cache, the shared list and the new slab are all of this class.
        let take = |caches: &Caches| unsafe {
            caches.0[class].take(&SHARED[class], || new_slab(class), |next| prefetch(next, class))
        };
        if class < CLASSES
            && let Ok(block) = CACHES.try_with(take)
            && !block.is_null()
        {
            return block.cast();
        }
        // SAFETY: the caller guarantees that the size is not zero.
        from_system(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller guarantees that the size is not zero, and a new block has the layout's size.
        unsafe {
            if class_of(layout) >= CLASSES {
                return from_system(layout.size(), || System.alloc_zeroed(layout));
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller guarantees the block, its layout and the new size. Both blocks have the copied bytes.
        unsafe {
            if !is_in_arena(block) {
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
        let free = block.cast::<FreeBlock>();
        // SAFETY: the caller gives up a block that `alloc` made for this layout.
        unsafe {
            if !is_in_arena(block) {
                races::unchecked(|| System.dealloc(block, layout));
            } else if CACHES.try_with(|caches| caches.0[class].put(&SHARED[class], free)).is_err() {
                // The thread is ending, and its caches are gone.
                FreeBlock::link(free, null_mut());
                SHARED[class].push(free);
            }
        }
    }
}
