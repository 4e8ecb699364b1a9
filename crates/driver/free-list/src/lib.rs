//! The lock-free free lists under `libkeel`'s global allocator, for blocks of one size class.
//!
//! Each thread allocates from and frees into a [`ThreadCache`] of its own. Caches exchange blocks in batches through a
//! [`SharedList`]. This is a crate of its own so that its tests can replace the atomics with those of `loom`, which
//! explores the interleavings that the memory model allows.

mod sync;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::sync::{AtomicPtr, UnsafeCell};

/// A cache passes on the blocks that its thread has freed when it has this many. Tests keep it small for `loom`.
const BATCH: usize = if cfg!(test) { 2 } else { 32 };

/// The first bytes of a free block, which link it into a list. A list is a pointer to its first block, or null.
pub struct FreeBlock {
    next: UnsafeCell<*mut FreeBlock>,
}

impl FreeBlock {
    /// Makes `block` the head of a list whose tail is `next`.
    ///
    /// # Safety
    /// `block` must be unused memory with the size and alignment of a `FreeBlock`, which only the caller can access.
    #[inline]
    pub unsafe fn link(block: *mut Self, next: *mut Self) {
        // SAFETY: the caller has the block to itself.
        unsafe { block.write(Self { next: UnsafeCell::new(next) }) };
    }

    /// # Safety
    /// `block` must be in a list that the calling thread owns.
    #[inline]
    unsafe fn next(block: *mut Self) -> *mut Self {
        // SAFETY: `link` has initialised the block, and no other thread writes it.
        unsafe { (*block).next.with(|next| *next) }
    }
}

/// A lock-free stack of free blocks, which all threads share.
///
/// Lists are pushed at the front, and the stack is only ever taken whole. No thread follows a link before it owns the
/// block, so there is no ABA problem.
#[derive(Default)]
pub struct SharedList {
    head: AtomicPtr<FreeBlock>,
}

impl SharedList {
    // Loom's atomics have no constant constructor.
    #[cfg(not(test))]
    pub const fn new() -> Self {
        Self { head: AtomicPtr::new(null_mut()) }
    }

    /// Adds a list, which may be empty.
    ///
    /// # Safety
    /// The caller must own the list, and gives it up. Its blocks must be of this list's size class.
    #[inline]
    pub unsafe fn push(&self, first: *mut FreeBlock) {
        if first.is_null() {
            return;
        }
        let mut last = first;
        loop {
            // SAFETY: the caller owns the list.
            let next = unsafe { FreeBlock::next(last) };
            if next.is_null() {
                break;
            }
            last = next;
        }
        let mut head = self.head.load(Relaxed);
        loop {
            // SAFETY: no other thread can reach the block until the exchange succeeds.
            unsafe { (*last).next.with_mut(|next| *next = head) };
            // `Release` publishes the links, and orders the blocks' last use before their reuse.
            match self.head.compare_exchange_weak(head, first, Release, Relaxed) {
                Ok(_) => return,
                Err(current) => head = current,
            }
        }
    }

    #[inline]
    fn take_all(&self) -> *mut FreeBlock {
        // Every change of `head` is a read-modify-write, so this synchronises with all pushes, not only the last.
        self.head.swap(null_mut(), Acquire)
    }
}

/// One thread's free blocks of one size class.
#[derive(Default)]
pub struct ThreadCache {
    /// The blocks that this thread has freed, which are at most one batch. They are reused first.
    freed: Cell<*mut FreeBlock>,
    freed_count: Cell<usize>,
    /// What is left of the last list that came from the shared list or from a refill.
    reserve: Cell<*mut FreeBlock>,
}

impl ThreadCache {
    pub const fn new() -> Self {
        Self { freed: Cell::new(null_mut()), freed_count: Cell::new(0), reserve: Cell::new(null_mut()) }
    }

    /// Takes a block from this cache, or else from `shared`, or else from the list that `refill` returns. Returns null
    /// if all three are empty. `prefetch` is given the block that is next in the same list, if there is one.
    ///
    /// # Safety
    /// `refill` must return a list of this size class, which it gives up.
    #[inline]
    pub unsafe fn take(
        &self,
        shared: &SharedList,
        refill: impl FnOnce() -> *mut FreeBlock,
        prefetch: impl FnOnce(*mut FreeBlock),
    ) -> *mut FreeBlock {
        let list = if self.freed_count.get() > 0 { &self.freed } else { &self.reserve };
        self.freed_count.set(self.freed_count.get().saturating_sub(1));
        let mut block = list.get();
        if block.is_null() {
            std::hint::cold_path();
            block = shared.take_all();
            if block.is_null() {
                block = refill();
            }
            if block.is_null() {
                return null_mut();
            }
        }
        // SAFETY: this thread owns the list, whichever of the three it came from.
        let next = unsafe { FreeBlock::next(block) };
        if !next.is_null() {
            prefetch(next);
        }
        list.set(next);
        block
    }

    /// Frees a block into this cache. If the cache holds a full batch, that moves to `shared` first.
    ///
    /// # Safety
    /// The block must be of this size class, and the caller gives it up.
    #[inline]
    pub unsafe fn put(&self, shared: &SharedList, block: *mut FreeBlock) {
        if self.freed_count.get() == BATCH {
            self.freed_count.set(0);
            let batch = self.freed.replace(null_mut());
            // SAFETY: the cache owned the batch, and no longer refers to it.
            unsafe { shared.push(batch) };
        }
        // SAFETY: the caller has given up the block.
        unsafe { FreeBlock::link(block, self.freed.replace(block)) };
        self.freed_count.set(self.freed_count.get() + 1);
    }

    /// Moves all blocks to `shared`, for a thread that is ending.
    ///
    /// # Safety
    /// `shared` must be of this cache's size class.
    pub unsafe fn flush(&self, shared: &SharedList) {
        self.freed_count.set(0);
        for list in [self.freed.replace(null_mut()), self.reserve.replace(null_mut())] {
            // SAFETY: the cache owned the list, and no longer refers to it.
            unsafe { shared.push(list) };
        }
    }
}
