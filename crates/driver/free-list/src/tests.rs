//! Model checks with `loom`. It fails a test if two accesses to a block's link or payload are not ordered.

use std::mem::MaybeUninit;
use std::ptr::null_mut;

use loom::cell::UnsafeCell;
use loom::sync::Arc;
use loom::thread;

use crate::{BATCH, FreeBlock, SharedList, ThreadCache};

#[repr(C)]
struct Block {
    header: MaybeUninit<FreeBlock>,
    /// This stands for the bytes that the block's user writes.
    payload: UnsafeCell<()>,
}

/// The memory of one execution of a model.
struct Arena(Vec<*mut FreeBlock>);

impl Arena {
    fn new(count: usize) -> Self {
        let new_block = || Box::new(Block { header: MaybeUninit::uninit(), payload: UnsafeCell::new(()) });
        Self((0..count).map(|_| Box::into_raw(new_block()).cast()).collect())
    }

    /// Asserts that each block is either in use or in the shared list, exactly once.
    fn assert_accounted_for(&self, mut in_use: Vec<*mut FreeBlock>, shared: &SharedList) {
        // The limit ends the test even if a list has a cycle.
        in_use.extend(allocate(&ThreadCache::new(), shared, self.0.len() + 1));
        in_use.sort();
        let mut all = self.0.clone();
        all.sort();
        assert_eq!(in_use, all);
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // After a failure, other threads of the model may still refer to the blocks.
        if std::thread::panicking() {
            return;
        }
        for &block in &self.0 {
            // SAFETY: the block came from a box, and all threads have been joined.
            drop(unsafe { Box::from_raw(block.cast::<Block>()) });
        }
    }
}

fn write_payload(block: *mut FreeBlock) {
    // SAFETY: the block is in an arena, which outlives the threads.
    unsafe { (*block.cast::<Block>()).payload.with_mut(|_| {}) };
}

/// Takes up to `limit` blocks, and writes to each.
fn allocate(cache: &ThreadCache, shared: &SharedList, limit: usize) -> Vec<*mut FreeBlock> {
    let mut blocks = Vec::new();
    while blocks.len() < limit {
        // SAFETY: the refill is an empty list.
        let block = unsafe { cache.take(shared, null_mut, |_| {}) };
        if block.is_null() {
            break;
        }
        write_payload(block);
        blocks.push(block);
    }
    blocks
}

/// Writes to each block and frees it.
fn free(cache: &ThreadCache, shared: &SharedList, blocks: &[*mut FreeBlock]) {
    for &block in blocks {
        write_payload(block);
        // SAFETY: each test gives a block to one thread, and all blocks have one size.
        unsafe { cache.put(shared, block) };
    }
}

/// Starts a thread that has a cache, and flushes it at the end as the allocator does.
fn spawn<T: 'static>(
    shared: &Arc<SharedList>,
    body: impl FnOnce(&ThreadCache, &SharedList) -> T + 'static,
) -> thread::JoinHandle<T> {
    let shared = shared.clone();
    thread::spawn(move || {
        let cache = ThreadCache::new();
        let result = body(&cache, &shared);
        // SAFETY: all blocks have one size.
        unsafe { cache.flush(&shared) };
        result
    })
}

/// Checks a model of three threads, with few preemptions. An exhaustive search would take half a minute.
fn check_bounded(model: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    // `LOOM_MAX_PREEMPTIONS` overrides this.
    builder.preemption_bound.get_or_insert(2);
    builder.check(model);
}

#[test]
fn a_full_batch_passes_safely_from_the_thread_that_frees_to_one_that_allocates() {
    loom::model(|| {
        let arena = Arena::new(BATCH + 1);
        let shared = Arc::new(SharedList::default());
        let blocks = arena.0.clone();
        let freer = spawn(&shared, move |cache, shared| free(cache, shared, &blocks));
        let allocator = spawn(&shared, |cache, shared| allocate(cache, shared, BATCH + 1));
        freer.join().unwrap();
        arena.assert_accounted_for(allocator.join().unwrap(), &shared);
    });
}

#[test]
fn racing_pushes_lose_no_block_and_are_all_visible_to_the_taker() {
    check_bounded(|| {
        let arena = Arena::new(2);
        let shared = Arc::new(SharedList::default());
        let freers = [arena.0[0], arena.0[1]]
            .map(|block| spawn(&shared, move |cache, shared| free(cache, shared, &[block])));
        let allocator = spawn(&shared, |cache, shared| allocate(cache, shared, 2));
        for freer in freers {
            freer.join().unwrap();
        }
        arena.assert_accounted_for(allocator.join().unwrap(), &shared);
    });
}

/// The head can return to an earlier address here, between another thread's load and its exchange.
#[test]
fn a_block_that_is_taken_and_pushed_again_is_never_handed_out_twice() {
    check_bounded(|| {
        let arena = Arena::new(3);
        let shared = Arc::new(SharedList::default());
        let first_blocks = arena.0[..2].to_vec();
        spawn(&shared, move |cache, shared| free(cache, shared, &first_blocks)).join().unwrap();

        let last_block = arena.0[2];
        let freer = spawn(&shared, move |cache, shared| free(cache, shared, &[last_block]));
        let recycler = spawn(&shared, |cache, shared| free(cache, shared, &allocate(cache, shared, 1)));
        let in_use = allocate_and_flush(&shared);
        freer.join().unwrap();
        recycler.join().unwrap();
        arena.assert_accounted_for(in_use, &shared);
    });
}

/// Takes one block, and returns the rest of what the cache has taken.
fn allocate_and_flush(shared: &SharedList) -> Vec<*mut FreeBlock> {
    let cache = ThreadCache::new();
    let blocks = allocate(&cache, shared, 1);
    // SAFETY: all blocks have one size.
    unsafe { cache.flush(shared) };
    blocks
}

#[test]
fn a_cache_refills_only_when_empty_and_shares_only_a_full_batch() {
    loom::model(|| {
        let arena = Arena::new(BATCH + 1);
        let shared = SharedList::default();
        let cache = ThreadCache::new();
        let mut list = null_mut();
        for &block in arena.0.iter().rev() {
            // SAFETY: the block is new.
            unsafe { FreeBlock::link(block, list) };
            list = block;
        }
        // SAFETY: the list is not used again.
        let first = unsafe { cache.take(&shared, || list, |next| assert_eq!(next, arena.0[1])) };
        assert_eq!(first, arena.0[0]);
        for &expected in &arena.0[1..] {
            // SAFETY: the refill returns no list.
            let block = unsafe { cache.take(&shared, || unreachable!("the cache has blocks"), |_| {}) };
            assert_eq!(block, expected);
        }

        free(&cache, &shared, &arena.0[..BATCH]);
        assert!(shared.take_all().is_null());
        free(&cache, &shared, &arena.0[BATCH..]);
        let kept = allocate(&cache, &shared, 1);
        assert_eq!(kept, arena.0[BATCH..]);
        arena.assert_accounted_for(kept, &shared);
    });
}
