//! A device's primary context, which CUDA and HIP share: its legacy stream, its pools, its limits and its faults.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use keel_core::command::queue::Submission;
use keel_core::device::fault::StickyFault;
use keel_core::device::{Device, Purpose};
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::Allocation;
use keel_core::schedule::event::{Event as CoreEvent, Status};
use keel_platform::root;

use crate::capture;
use crate::context::{Context, wait_for};
use crate::graph::memory::{ALIGNMENT, GraphAllocation};
use crate::host_function;
use crate::limits::Limits;
use crate::memory::Allocate;
use crate::pool::Pool;
use crate::stream::{Kind, Stream};

pub struct PrimaryContext {
    pub context: Arc<Context>,
    pub legacy_stream: Arc<Stream>,
    pub limits: Limits,
    pub sticky_fault: Arc<StickyFault>,
    pub default_pool: Arc<Pool>,
    /// The one that an allocation comes from if it names none.
    current_pool: Mutex<Arc<Pool>, { rank::BUILDER }>,
    pools: Mutex<Vec<Weak<Pool>>>,
    /// Spares every wait a look at the pools.
    uses_pools: AtomicBool,
    /// Destructors that run after a reset still free these.
    freed_by_reset: Mutex<BTreeSet<usize>>,
}

impl PrimaryContext {
    pub fn new(device: &Arc<dyn Device>) -> Self {
        let context = Arc::new(Context::new(vec![device.clone()]));
        let default_pool = Pool::new(&context);
        Self {
            legacy_stream: Arc::new(Stream::new(&context, Kind::Legacy)),
            limits: Limits::new(&context),
            context,
            sticky_fault: Arc::default(),
            current_pool: Mutex::new(default_pool.clone()),
            pools: Mutex::new(vec![Arc::downgrade(&default_pool)]),
            default_pool,
            uses_pools: AtomicBool::new(false),
            freed_by_reset: Mutex::default(),
        }
    }

    pub fn device(&self) -> &Arc<dyn Device> {
        &self.context.devices()[0]
    }

    /// Events that cover all of its work. Fails if some of that is being captured.
    pub fn outstanding(&self) -> Result<Vec<Arc<CoreEvent>>> {
        host_function::check_context_wait(self.context.id())?;
        capture::check_context_wait(self.context.id())?;
        Ok(self.context.outstanding())
    }

    pub fn synchronise(&self) -> Result {
        let outcome = wait_for(&self.outstanding()?);
        self.release_unused_memory();
        outcome
    }

    /// Comes after each of the application's waits.
    pub fn release_unused_memory(&self) {
        for pool in self.pools() {
            pool.trim(pool.attributes().release_threshold);
        }
    }

    fn pools(&self) -> Vec<Arc<Pool>> {
        if self.uses_pools.load(Relaxed) {
            lock(&self.pools).iter().filter_map(Weak::upgrade).collect()
        } else {
            Vec::new()
        }
    }

    pub fn new_pool(&self) -> Arc<Pool> {
        let pool = Pool::new(&self.context);
        let mut pools = lock(&self.pools);
        pools.retain(|pool| pool.strong_count() > 0);
        pools.push(Arc::downgrade(&pool));
        pool
    }

    pub fn current_pool(&self) -> Arc<Pool> {
        lock(&self.current_pool).clone()
    }

    pub fn set_current_pool(&self, pool: Arc<Pool>) {
        *lock(&self.current_pool) = pool;
    }

    /// Runs `allocate`. If the device is full, the pools give up what they can, and it runs again.
    pub fn with_room<T>(&self, allocate: impl Fn() -> Result<T>) -> Result<T> {
        match allocate() {
            Err(error) if error.cause == Cause::Memory && self.uses_pools.load(Relaxed) => {
                for pool in self.pools() {
                    pool.wait_for_frees();
                    pool.trim(0);
                }
                allocate()
            }
            outcome => outcome,
        }
    }

    /// Returns the address.
    pub fn allocate(&self, size: usize, purpose: Purpose, flags: u32) -> Result<usize> {
        capture::check_unsafe_call()?;
        self.with_room(|| {
            self.context.allocate(Allocate {
                size,
                alignment: ALIGNMENT,
                purpose,
                device: Some(self.device()),
                may_exceed_limit: true,
                device_handle: 0,
                flags: flags.into(),
            })
        })
    }

    /// `pool` must be one of this context's. In a capture, the memory belongs to the graph.
    pub fn allocate_in_order(&self, size: usize, pool: &Arc<Pool>, stream: &Stream) -> Result<usize> {
        let Some(capture) = stream.capture() else {
            self.uses_pools.store(true, Relaxed);
            return self.with_room(|| pool.allocate(size, stream));
        };
        let allocation = match capture.reuse_freed(stream.id, size) {
            Some(allocation) => allocation,
            None => self.allocate_for_graph(size)?,
        };
        let address = allocation.address;
        capture.add_allocation(stream.id, allocation)?;
        Ok(address)
    }

    pub fn allocate_for_graph(&self, size: usize) -> Result<Arc<GraphAllocation>> {
        self.with_room(|| GraphAllocation::new(&self.context, size))
    }

    /// Fails where [`Self::free`] would leave the memory allocated.
    pub fn check_may_free(&self) -> Result {
        host_function::check_context_wait(self.context.id())?;
        capture::check_unsafe_call()
    }

    /// Waits for all work first, as programs expect. The memory is freed even if that work has failed.
    pub fn free(&self, address: usize) -> Result {
        let allocation = self.context.allocation_starting_at(address)?;
        self.check_may_free()?;
        let outcome = wait_for(&self.context.outstanding());
        match GraphAllocation::of(&allocation) {
            Some(of_graph) => of_graph.free()?,
            None => release(self.context.take(address)?),
        }
        self.release_unused_memory();
        outcome
    }

    /// The memory may be reused once the stream has come to this point.
    pub fn free_in_order(&self, address: usize, stream: &Stream) -> Result {
        let allocation = self.context.allocation_starting_at(address)?;
        if let Some(capture) = stream.capture() {
            return capture.add_free(stream.id, GraphAllocation::starting_at(address)?);
        }
        let _freeing = lock(&stream.freeing);
        let marker = stream.submit(Submission::Marker, &[])?;
        if let Some(of_graph) = GraphAllocation::of(&allocation) {
            return of_graph.free();
        }
        let allocation = self.context.take(address)?;
        match Pool::of(&allocation) {
            Some(pool) => pool.take_back(allocation, Some((stream, marker))),
            None => marker.watch(Status::Complete, &root().runtime.callbacks, move || drop(allocation)),
        }
        Ok(())
    }

    /// Whether a reset has freed this address, and the application has not freed it since. It now has.
    pub fn take_freed_by_reset(&self, address: usize) -> bool {
        lock(&self.freed_by_reset).remove(&address)
    }

    /// Ends all captures, waits for all work, frees all memory, and forgets every failure and every setting.
    pub fn reset(&self) -> Result {
        capture::abandon_all(self.context.id());
        _ = wait_for(&self.outstanding()?);
        let allocations = self.context.take_all();
        *lock(&self.freed_by_reset) = allocations.iter().map(|allocation| allocation.address).collect();
        let counted = allocations.iter().filter(|allocation| !allocation.is_pinned).count();
        keel_base::leak_counters::count("allocation", -(counted as i64));
        allocations.into_iter().for_each(release);
        self.set_current_pool(self.default_pool.clone());
        for pool in self.pools() {
            pool.trim(0);
        }
        self.limits.reset();
        self.sticky_fault.clear();
        Ok(())
    }
}

/// For an allocation that has been ended, and that no work uses.
fn release(allocation: Arc<Allocation>) {
    if let Some(pool) = Pool::of(&allocation) {
        pool.take_back(allocation, None);
    } else if let Some(of_graph) = GraphAllocation::of(&allocation) {
        of_graph.set_live(false);
    }
}
