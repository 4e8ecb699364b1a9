//! The bytes of a buffer or an image, with a backing in each space that uses them.
//!
//! Bytes migrate when a command that needs them is about to start. Commands start in an order that their dependencies
//! allow, whereas the order of submission need not be such an order.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use crate::device::operation::{Operation, PitchedAddress};
use crate::device::properties::Space;
use crate::device::{Device, Purpose, Work};
use crate::error::Result;
use crate::locks::{Mutex, lock, rank};
use crate::memory::allocation::{Owner, Request};
use crate::memory::runtime::Runtime;
use crate::memory::validity::{Holder, Holders, Validity};
use crate::schedule::callbacks::Callback;
use crate::schedule::event::{Edge, Event, MemoryUser, Status};
use crate::schedule::tracing::Traced;

/// What a command does with some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// The command may write any of the bytes, and the others keep their values.
    Write,
    /// The command needs none of the earlier values.
    Replace,
}

/// Where the first backing lies.
#[derive(Clone)]
pub enum Home {
    On(Arc<dyn Device>),
    /// The backing is pinned host memory, from which `device` copies fastest.
    Pinned {
        host: Arc<dyn Device>,
        device: Arc<dyn Device>,
    },
    /// The backing is memory that this device shares with all others, so no further backing is needed.
    Everywhere(Arc<dyn Device>),
}

/// A whole memory object, or a view of a part of one. It is cache-line aligned for the same reason as
/// [`crate::program::Program`].
#[repr(align(64))]
pub struct Memory {
    whole: Arc<Whole>,
    offset: usize,
    size: usize,
    destructors: Mutex<Vec<Callback>>,
    /// A view's destructors run before those of what it views.
    _parent: Option<Arc<Memory>>,
}

const NEVER_WRITTEN: u32 = u32::MAX;

/// The state that a memory object shares with its views.
struct Whole {
    runtime: &'static Runtime,
    size: usize,
    home: Backing,
    /// This is `None` if the home backing serves every space.
    home_space: Option<Space>,
    /// This is false if the home backing is the application's own memory.
    owns_home: bool,
    /// Whether the application may access the bytes through a raw address, without holding a reference.
    is_exposed: AtomicBool,
    is_discarded: AtomicBool,
    /// The space of the most recently created command that writes.
    last_writer: AtomicU32,
    /// Most objects have only their home backing, and then take no lock.
    has_replicas: AtomicBool,
    replicas: OnceLock<Mutex<Replicas, { rank::MEMORY }>>,
}

struct Replicas {
    /// The first is the home backing.
    backings: Vec<Backing>,
    validity: Validity<Arc<Event>>,
}

#[derive(Clone)]
struct Backing {
    device: Arc<dyn Device>,
    address: usize,
}

impl Replicas {
    fn position(&self, space: Space) -> Option<usize> {
        self.backings.iter().position(|backing| backing.device.properties().space == space)
    }
}

fn allocate_on(runtime: &Runtime, device: &Arc<dyn Device>, size: usize, purpose: Purpose) -> Result<usize> {
    runtime.allocations.allocate(device, Request { size, alignment: 0, purpose, owner: Owner::default() })
}

impl Memory {
    pub fn allocate(runtime: &'static Runtime, home: Home, size: usize) -> Result<Arc<Self>> {
        let address = match &home {
            Home::On(device) => allocate_on(runtime, device, size, Purpose::Backing),
            Home::Pinned { device, .. } => allocate_on(runtime, device, size, Purpose::Host),
            Home::Everywhere(device) => allocate_on(runtime, device, size, Purpose::Shared),
        };
        Ok(Self::new(runtime, home, address?, size, true))
    }

    /// Makes a memory object whose home backing is the application's memory.
    ///
    /// # Safety
    /// `size` bytes at `address` must stay valid in that home until the destructors run.
    pub unsafe fn adopt(runtime: &'static Runtime, home: Home, address: usize, size: usize) -> Arc<Self> {
        Self::new(runtime, home, address, size, false)
    }

    fn new(runtime: &'static Runtime, home: Home, address: usize, size: usize, owns_home: bool) -> Arc<Self> {
        let is_everywhere = matches!(home, Home::Everywhere(_));
        let (Home::On(device) | Home::Pinned { host: device, .. } | Home::Everywhere(device)) = home;
        let space = device.properties().space;
        let whole = Arc::new(Whole {
            runtime,
            size,
            home: Backing { device, address },
            home_space: (!is_everywhere).then_some(space),
            owns_home,
            is_exposed: AtomicBool::new(!owns_home),
            is_discarded: AtomicBool::new(false),
            last_writer: AtomicU32::new(if owns_home { NEVER_WRITTEN } else { space.0 }),
            has_replicas: AtomicBool::new(false),
            replicas: OnceLock::new(),
        });
        Arc::new(Self { whole, offset: 0, size, destructors: Mutex::default(), _parent: None })
    }

    pub fn view(self: &Arc<Self>, offset: usize, size: usize) -> Arc<Self> {
        assert!(offset <= self.size && size <= self.size - offset, "a view lies inside its memory");
        let whole = self.whole.clone();
        let offset = self.offset + offset;
        Arc::new(Self { whole, offset, size, destructors: Mutex::default(), _parent: Some(self.clone()) })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The offset in the whole object.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether both are the same whole object, or views of it.
    pub fn shares_storage_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.whole, &other.whole)
    }

    /// Marks bytes as initialised that are written where the checker cannot observe it.
    pub(crate) fn note_written(&self, part: Range<usize>) {
        let start = self.home().1;
        self.whole.runtime.allocations.note_written(start + part.start..start + part.end);
    }

    pub fn expose(&self) {
        self.whole.is_exposed.store(true, SeqCst);
    }

    /// Discards the contents if the caller's `references` are the only way to reach them, and returns whether it did.
    /// The bytes may then be left unwritten, and no new command can use them.
    pub fn try_discard(self: &Arc<Self>, references: usize) -> bool {
        let is_alone = Arc::strong_count(self) == references && Arc::strong_count(&self.whole) == 1;
        let succeeds = is_alone && !self.whole.is_exposed.load(SeqCst);
        self.whole.is_discarded.fetch_or(succeeds, SeqCst);
        succeeds
    }

    pub(crate) fn is_discarded(&self) -> bool {
        self.whole.is_discarded.load(SeqCst)
    }

    /// Adds a callback for when no command needs the memory any more. The last one added runs first.
    pub fn on_destruction(&self, callback: Callback) {
        lock(&self.destructors).push(callback);
    }

    /// Returns the device of the home backing, and the address there.
    pub fn home(&self) -> (&Arc<dyn Device>, usize) {
        (&self.whole.home.device, self.whole.home.address + self.offset)
    }

    /// Returns a guess at the space in which a reader finds the bytes without a migration.
    pub fn last_writer(&self) -> Option<Space> {
        Some(self.whole.last_writer.load(SeqCst)).filter(|&it| it != NEVER_WRITTEN).map(Space)
    }

    /// Returns the address on `device`, which never changes. The first call for a space allocates a backing there.
    pub fn address(&self, device: &Arc<dyn Device>, access: Access) -> Result<usize> {
        let space = device.properties().space;
        let start = if self.whole.home_space.is_none_or(|home| home == space) {
            self.whole.home.address
        } else {
            self.whole.replica_address(device)?
        };
        if access != Access::Read && self.last_writer() != Some(space) {
            self.whole.last_writer.store(space.0, SeqCst);
        }
        Ok(start + self.offset)
    }

    /// Makes `range` valid in `space` for a command that is about to start, and adds the migrations that the command
    /// must wait for to `awaited`. The space's backing must exist.
    pub(crate) fn acquire_memory(
        self: &Arc<Self>,
        space: Space,
        range: Range<usize>,
        access: Access,
        awaited: &mut Vec<(Arc<Event>, Edge)>,
    ) {
        if !self.whole.has_replicas.load(SeqCst) {
            return;
        }
        let replicas = &mut *lock(self.whole.replicas());
        let target = replicas.position(space).expect("the command has its address there");
        replicas.validity.update(self.offset + range.start..self.offset + range.end, |part, holders| {
            let is_done = |arrival: &mut Arc<Event>| arrival.status() == Status::Complete;
            for holder in holders.iter_mut() {
                holder.arrival.take_if(is_done);
            }
            let mut own = holders.iter().find(|holder| holder.backing == target).cloned();
            if let (None, Some(source), Access::Read | Access::Write) = (&own, holders.first(), access) {
                let ends = [source.backing, target].map(|backing| &replicas.backings[backing]);
                let arrival = Some(self.migrate(ends, part, source.arrival.as_ref()));
                holders.push(own.insert(Holder { backing: target, arrival }).clone());
            }
            let mut arrival = own.and_then(|holder| holder.arrival);
            let edge = if access == Access::Replace { Edge::Timing } else { Edge::Named };
            if let Some(event) = &arrival {
                awaited.push((event.clone(), edge));
            }
            if access != Access::Read {
                if access == Access::Replace {
                    arrival = None;
                }
                *holders = Holders::from_iter([Holder { backing: target, arrival }]);
            }
        });
    }

    fn migrate(
        self: &Arc<Self>,
        ends: [&Backing; 2],
        part: Range<usize>,
        after: Option<&Arc<Event>>,
    ) -> Arc<Event> {
        let [source, target] = ends.map(|end| end.device.properties());
        keel_base::log::line(format_args!(
            "moving {} bytes from {} to {}",
            part.len(),
            source.name,
            target.name
        ));
        let [from, to] = ends.map(|end| PitchedAddress::linear(end.address + part.start));
        let operation = Operation::Copy { from, to, extent: [part.len(), 1, 1] };
        // The host cannot reach into a device, but a device reaches the host.
        let mover = ends[usize::from(target.has_own_memory())].device.clone();
        let traced = if keel_base::trace::is_on() { Traced::migration(&*mover, &operation) } else { None };
        let work = Arc::new(Migration { operation, _memory: self.clone() });
        Event::submit(Some((mover, work)), after.into_iter().map(|event| (event, Edge::Named)), None, traced)
    }
}

impl Whole {
    fn replicas(&self) -> &Mutex<Replicas, { rank::MEMORY }> {
        self.replicas.get_or_init(|| {
            let is_written = self.last_writer.load(SeqCst) != NEVER_WRITTEN;
            let mut holders = Holders::new();
            if is_written {
                holders.push(Holder { backing: 0, arrival: None });
            }
            Mutex::new(Replicas {
                backings: vec![self.home.clone()],
                validity: Validity::new(self.size, holders),
            })
        })
    }

    fn replica_address(&self, device: &Arc<dyn Device>) -> Result<usize> {
        // This store comes first, so that a write at home is either seen by `replicas` or acquires the memory itself.
        self.has_replicas.store(true, SeqCst);
        let mut replicas = lock(self.replicas());
        if let Some(index) = replicas.position(device.properties().space) {
            return Ok(replicas.backings[index].address);
        }
        let address = allocate_on(self.runtime, device, self.size, Purpose::Backing)?;
        replicas.backings.push(Backing { device: device.clone(), address });
        Ok(address)
    }
}

struct Migration {
    operation: Operation,
    _memory: Arc<Memory>,
}

// SAFETY: a migration keeps both of its backings alive.
unsafe impl Work for Migration {
    fn operation(&self) -> &Operation {
        &self.operation
    }
}

impl MemoryUser for Migration {}

impl Drop for Memory {
    fn drop(&mut self) {
        let destructors = std::mem::take(&mut *lock(&self.destructors));
        for destructor in destructors.into_iter().rev() {
            self.whole.runtime.callbacks.dispose(destructor);
        }
    }
}

impl Drop for Whole {
    fn drop(&mut self) {
        let allocations = &self.runtime.allocations;
        if let Some(replicas) = self.replicas.get() {
            for backing in &lock(replicas).backings[1..] {
                allocations.remove(backing.address);
            }
        }
        if self.owns_home {
            allocations.remove(self.home.address);
        }
    }
}
