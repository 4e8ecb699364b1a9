//! A pool of stream-ordered memory.
//!
//! The pool takes chunks from its device, and cuts allocations from them by best fit. A range that a stream has freed
//! can be allocated by that stream at once, since its work is in order. Another stream gets it when the free has been
//! reached, or is made to wait for that if the device has no other room.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use keel_core::command::queue::{Submission, join};
use keel_core::device::{Purpose, Storage};
use keel_core::error::{Cause, Result};
use keel_core::ids::new_id;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::{Allocation, Request};
use keel_core::require;
use keel_core::schedule::event::{Event as CoreEvent, Status};
use keel_platform::root;

use crate::context::{COUNTED_ELSEWHERE, Context};
use crate::graph::memory::ALIGNMENT;
use crate::memory::Gauge;
use crate::stream::Stream;

/// So many ranges that other streams still use are passed over before the pool grows.
const SEARCH_LIMIT: usize = 64;
/// A chunk is released only as a whole, so a small allocation would keep a large one from every other use. While the
/// device has room, a chunk serves allocations down to this fraction of its size.
const LEAST_FRACTION: usize = 8;
/// A chunk up to this size serves any allocation.
const SMALL_CHUNK_BYTES: usize = 2 << 20;

pub struct Pool {
    pub id: usize,
    pub context: Arc<Context>,
    state: Mutex<State, { rank::KERNEL }>,
}

/// What the application can read and set.
#[derive(Clone, Copy, Debug)]
pub struct Attributes {
    /// A wait for work gives unused chunks back to the device, as long as the pool holds more than this.
    pub release_threshold: u64,
    /// A stream may get a range whose free in another stream has been reached.
    pub reuses_opportunistically: bool,
    /// A stream may be made to wait for another one's free.
    pub inserts_dependencies: bool,
    /// It is only kept: a free that an event has ordered is reused when it has been reached.
    pub follows_event_dependencies: bool,
    pub reserved: Gauge,
    pub used: Gauge,
}

struct State {
    attributes: Attributes,
    /// By address.
    free: BTreeMap<usize, FreeRange>,
    /// The size and the address of each.
    by_size: BTreeSet<(usize, usize)>,
    /// The addresses of those that are whole chunks.
    whole: BTreeSet<usize>,
    /// The addresses of the others that have a last use.
    unsettled: BTreeSet<usize>,
}

struct Chunk {
    _storage: Box<dyn Storage>,
    size: usize,
}

#[derive(Clone)]
struct FreeRange {
    chunk: Arc<Chunk>,
    address: usize,
    size: usize,
    /// `None` if no work can be using it.
    last_use: Option<LastUse>,
}

#[derive(Clone)]
struct LastUse {
    stream: usize,
    end: Arc<CoreEvent>,
}

/// The storage of an allocation from a pool.
struct Part {
    pool: Arc<Pool>,
    chunk: Arc<Chunk>,
    address: usize,
    size: usize,
}

impl Storage for Part {
    fn address(&self) -> usize {
        self.address
    }
}

impl FreeRange {
    fn is_idle(&self) -> bool {
        self.last_use.as_ref().is_none_or(|last| last.end.is_finished())
    }

    fn was_freed_by(&self, stream: usize) -> bool {
        self.last_use.as_ref().is_none_or(|last| last.stream == stream)
    }
}

impl State {
    fn insert(&mut self, range: FreeRange) {
        self.by_size.insert((range.size, range.address));
        if range.size == range.chunk.size {
            self.whole.insert(range.address);
        } else if range.last_use.is_some() {
            self.unsettled.insert(range.address);
        }
        self.free.insert(range.address, range);
    }

    fn remove(&mut self, address: usize) -> FreeRange {
        let range = self.free.remove(&address).expect("the range is free");
        self.by_size.remove(&(range.size, address));
        self.whole.remove(&address);
        self.unsettled.remove(&address);
        range
    }

    /// Merges the range with each neighbour whose last use is covered by its own, which must be its stream's latest.
    fn insert_merged(&mut self, mut range: FreeRange) {
        let stream = range.last_use.as_ref().map_or(0, |last| last.stream);
        let chunk = range.chunk.clone();
        let can_merge =
            |it: &&FreeRange| Arc::ptr_eq(&it.chunk, &chunk) && (it.was_freed_by(stream) || it.is_idle());
        if let Some(next) = self.free.get(&(range.address + range.size)).filter(can_merge) {
            range.size += self.remove(next.address).size;
        }
        let previous = self.free.range(..range.address).next_back().map(|(_, it)| it);
        if let Some(previous) = previous.filter(can_merge).filter(|it| it.address + it.size == range.address)
        {
            range.address = previous.address;
            range.size += self.remove(range.address).size;
        }
        self.insert(range);
    }

    /// Merges the neighbours that different streams have freed, where those frees have been reached.
    fn merge_idle(&mut self) {
        let is_idle = |address: &usize| self.free[address].is_idle();
        let addresses: Vec<usize> = self.unsettled.iter().copied().filter(is_idle).collect();
        for address in addresses {
            if self.free.contains_key(&address) {
                let range = self.remove(address);
                self.insert_merged(FreeRange { last_use: None, ..range });
            }
        }
    }

    /// Cuts `size` bytes from the smallest range that fits and that `accepts` takes.
    fn take(&mut self, size: usize, accepts: impl Fn(&FreeRange) -> bool) -> Option<FreeRange> {
        let mut candidates = self.by_size.range((size, 0)..).take(SEARCH_LIMIT).map(|&(_, address)| address);
        let address = candidates.find(|address| accepts(&self.free[address]))?;
        let range = self.remove(address);
        if range.size > size {
            self.insert(FreeRange { address: address + size, size: range.size - size, ..range.clone() });
        }
        Some(FreeRange { size, ..range })
    }
}

impl Pool {
    pub fn new(context: &Arc<Context>) -> Arc<Self> {
        let attributes = Attributes {
            release_threshold: 0,
            reuses_opportunistically: true,
            inserts_dependencies: true,
            follows_event_dependencies: true,
            reserved: Gauge::default(),
            used: Gauge::default(),
        };
        let state = State {
            attributes,
            free: BTreeMap::new(),
            by_size: BTreeSet::new(),
            whole: BTreeSet::new(),
            unsettled: BTreeSet::new(),
        };
        Arc::new(Self { id: new_id(), context: context.clone(), state: Mutex::new(state) })
    }

    /// `None` for memory that is from no pool.
    pub fn of(allocation: &Allocation) -> Option<Arc<Self>> {
        Some(allocation.storage::<Part>()?.pool.clone())
    }

    pub fn attributes(&self) -> Attributes {
        lock(&self.state).attributes
    }

    pub fn change_attributes<T>(&self, change: impl FnOnce(&mut Attributes) -> T) -> T {
        change(&mut lock(&self.state).attributes)
    }

    /// Returns the address, which the stream's later work may use.
    pub fn allocate(self: &Arc<Self>, size: usize, stream: &Stream) -> Result<usize> {
        let device = &self.context.devices()[0];
        let limit = device.properties().memory_bytes;
        require!(
            (1..=limit).contains(&(size as u64)),
            Cause::Size,
            "size is {size}, and must be from 1 to {limit}"
        );
        stream.check_not_captured()?;
        let range = self.find_range(size.next_multiple_of(ALIGNMENT), stream)?;
        lock(&self.state).attributes.used.add(size);
        let part = Part { pool: self.clone(), chunk: range.chunk, address: range.address, size: range.size };
        let owner = self.context.owner(0, COUNTED_ELSEWHERE);
        let request = Request { size, alignment: ALIGNMENT, purpose: Purpose::Device, owner };
        Ok(root().runtime.allocations.adopt(device, request, Box::new(part)))
    }

    fn find_range(&self, size: usize, stream: &Stream) -> Result<FreeRange> {
        let attributes = self.attributes();
        let is_usable = |it: &FreeRange| {
            let is_proportionate =
                it.chunk.size <= SMALL_CHUNK_BYTES.max(size.saturating_mul(LEAST_FRACTION));
            let is_available =
                it.was_freed_by(stream.id) || (attributes.reuses_opportunistically && it.is_idle());
            is_proportionate && is_available
        };
        if let Some(range) = lock(&self.state).take(size, is_usable) {
            return Ok(range);
        }
        // Otherwise sizes that keep growing would leave every earlier chunk behind.
        self.release_whole_chunks(attributes.release_threshold);
        match self.grow(size) {
            Err(error) if error.cause == Cause::Memory => {}
            outcome => return outcome,
        }
        let mut state = lock(&self.state);
        state.merge_idle();
        let taken = state
            .take(size, |it| attributes.inserts_dependencies || it.was_freed_by(stream.id) || it.is_idle());
        drop(state);
        if let Some(range) = taken {
            if let Some(last) = &range.last_use {
                stream.submit(Submission::Marker, &[join(std::slice::from_ref(&last.end))])?;
            }
            return Ok(range);
        }
        self.wait_for_frees();
        self.trim(0);
        let reused = lock(&self.state).take(size, FreeRange::is_idle);
        reused.map_or_else(|| self.grow(size), Ok)
    }

    fn grow(&self, size: usize) -> Result<FreeRange> {
        let device = &self.context.devices()[0];
        self.context.reserve(device, size)?;
        let storage = device
            .allocate(size, ALIGNMENT, Purpose::Device)
            .inspect_err(|_| self.context.unreserve(device, size))?;
        lock(&self.state).attributes.reserved.add(size);
        Ok(FreeRange {
            address: storage.address(),
            size,
            chunk: Arc::new(Chunk { _storage: storage, size }),
            last_use: None,
        })
    }

    /// Takes back an allocation of this pool that its context has ended. `last_use` is the stream that frees it, with
    /// its marker, which must be later than that of the stream's earlier frees. Without one, no work may be using the memory.
    pub(crate) fn take_back(&self, allocation: Arc<Allocation>, last_use: Option<(&Stream, Arc<CoreEvent>)>) {
        let part = allocation.storage::<Part>().expect("the allocation is from a pool");
        let last_use = last_use.map(|(stream, end)| LastUse { stream: stream.id, end });
        let mut state = lock(&self.state);
        state.attributes.used.current -= allocation.size as u64;
        if keel_base::settings::get().check.is_none() {
            let range =
                FreeRange { chunk: part.chunk.clone(), address: part.address, size: part.size, last_use };
            return state.insert_merged(range);
        }
        // A check must see a use after the free, so nothing is reused, and each allocation is a whole chunk.
        self.uncount(&mut state, part.size);
        drop(state);
        if let Some(last) = last_use {
            last.end.watch(Status::Complete, &root().runtime.callbacks, move || drop(allocation));
        }
    }

    fn uncount(&self, state: &mut State, bytes: usize) {
        state.attributes.reserved.current -= bytes as u64;
        self.context.unreserve(&self.context.devices()[0], bytes);
    }

    pub(crate) fn wait_for_frees(&self) {
        let ends: Vec<_> = lock(&self.state).free.values().filter_map(|it| it.last_use.clone()).collect();
        for last in ends {
            last.end.wait();
        }
    }

    /// Gives unused chunks back to the device while the pool holds more than `kept_bytes`.
    pub fn trim(&self, kept_bytes: u64) {
        let mut state = lock(&self.state);
        if state.attributes.reserved.current > kept_bytes && !state.free.is_empty() {
            state.merge_idle();
            drop(state);
            self.release_whole_chunks(kept_bytes);
        }
    }

    fn release_whole_chunks(&self, kept_bytes: u64) {
        let mut released = Vec::new();
        let mut state = lock(&self.state);
        let mut busy_count = 0;
        let mut next = 0;
        while let Some(&address) = state.whole.range(next..).next() {
            if state.attributes.reserved.current <= kept_bytes || busy_count > SEARCH_LIMIT {
                break;
            }
            if state.free[&address].is_idle() {
                let range = state.remove(address);
                self.uncount(&mut state, range.size);
                released.push(range.chunk);
            } else {
                busy_count += 1;
            }
            next = address + 1;
        }
        // A device may take long to free them, which is no reason to hold the lock.
        drop(state);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let mut state = lock(&self.state);
        let reserved = state.attributes.reserved.current as usize;
        self.uncount(&mut state, reserved);
        let chunks: Vec<_> = state.free.values().map(|range| range.chunk.clone()).collect();
        drop(state);
        self.context.when_idle(move || drop(chunks));
    }
}
