//! Memory and events that processes share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use keel_core::device::{Purpose, Storage};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::Request;
use keel_core::schedule::event::Event;
use keel_core::{error, require};
use keel_platform::root;
use keel_sys::shared_memory::{Mapping, SharedAddress, SharedFile, is_running};

use crate::context::{COUNTED_ELSEWHERE, Context};

/// What the application copies to the other process.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Handle {
    kind: [u8; 8],
    address: SharedAddress,
    size: usize,
    reserved: [u8; 24],
}

const MEMORY: [u8; 8] = *b"KeelMem1";
const EVENT: [u8; 8] = *b"KeelEvt1";

impl Handle {
    fn map(self, kind: [u8; 8]) -> Result<Mapping> {
        require!(self.kind == kind, Cause::Value, "the handle is not one of Keel's, or is of another kind");
        let process = self.address.process;
        Mapping::open(self.address, self.size).map_err(|cause| {
            error!(
                Cause::Handle,
                "process {process} has ended, has freed the object, or may not be read: {cause}"
            )
        })
    }
}

struct Imported(Mapping);

impl Storage for Imported {
    fn address(&self) -> usize {
        self.0.address()
    }
}

/// The first call for an allocation waits for the context's work, since it moves the memory's pages.
pub fn export_memory(context: &Context, address: usize) -> Result<Handle> {
    let allocation = context.allocation_starting_at(address)?;
    require!(allocation.purpose == Purpose::Device, Cause::Value, "{address:#x} is {}", allocation.name());
    context.wait_until_idle();
    Ok(Handle { kind: MEMORY, address: allocation.share()?, size: allocation.size, reserved: [0; 24] })
}

pub fn import_memory(context: &Context, handle: Handle) -> Result<usize> {
    let device = &context.devices()[0];
    require!(
        !device.properties().has_own_memory(),
        Cause::Unsupported,
        "only the CPU device shares memory between processes"
    );
    let storage = Box::new(Imported(handle.map(MEMORY)?));
    let owner = context.owner(0, COUNTED_ELSEWHERE);
    let request = Request { size: handle.size, alignment: 0, purpose: Purpose::Device, owner };
    let address = root().runtime.allocations.adopt(device, request, storage);
    root().runtime.allocations.note_written(address..address + handle.size);
    Ok(address)
}

pub fn close_memory(context: &Context, address: usize) -> Result {
    let is_imported = context.allocation_starting_at(address)?.storage::<Imported>().is_some();
    require!(is_imported, Cause::Value, "{address:#x} is not another process's memory");
    context.free(address)
}

/// The state of an event, in shared memory. Its records are numbered from 1.
#[repr(C)]
struct Counters {
    last_record: AtomicU64,
    /// Records may complete in any order, so each has its own slot, by its number modulo their count.
    slots: [Slot; 255],
}

#[repr(C)]
struct Slot {
    completed: AtomicU64,
    recorder: AtomicU32,
}

pub struct SharedEvent {
    pub handle: Handle,
    /// In the process that made the event.
    _file: Option<SharedFile>,
    mapping: Mapping,
    /// The record that a thread is polling for, and the event that it finishes.
    awaited: Mutex<Option<(u64, Arc<Event>)>>,
}

impl SharedEvent {
    pub fn new() -> Result<Arc<Self>> {
        let size = size_of::<Counters>();
        let file = SharedFile::new(&vec![0; size])
            .map_err(|cause| error!(Cause::Memory, "cannot make an event's shared memory: {cause}"))?;
        let handle = Handle { kind: EVENT, address: file.address_of(0), size, reserved: [0; 24] };
        Ok(Arc::new(Self {
            handle,
            mapping: handle.map(EVENT)?,
            _file: Some(file),
            awaited: Mutex::default(),
        }))
    }

    pub fn open(handle: Handle) -> Result<Arc<Self>> {
        let mapping = Handle { size: size_of::<Counters>(), ..handle }.map(EVENT)?;
        require!(
            mapping.address().is_multiple_of(align_of::<Counters>()),
            Cause::Value,
            "the handle is damaged"
        );
        Ok(Arc::new(Self { handle, mapping, _file: None, awaited: Mutex::default() }))
    }

    fn counters(&self) -> &Counters {
        // SAFETY: the mapping has this size and alignment, and any bits are valid.
        unsafe { &*(self.mapping.address() as *const Counters) }
    }

    fn slot(&self, record: u64) -> &Slot {
        let slots = &self.counters().slots;
        &slots[record as usize % slots.len()]
    }

    fn has_completed(&self, record: u64) -> bool {
        self.slot(record).completed.load(SeqCst) >= record
    }

    /// Begins a record. The result completes it.
    pub(crate) fn record(self: &Arc<Self>) -> impl FnOnce() + Send + 'static {
        let record = self.counters().last_record.fetch_add(1, SeqCst) + 1;
        self.slot(record).recorder.store(std::process::id(), SeqCst);
        let event = self.clone();
        move || _ = event.slot(record).completed.fetch_max(record, SeqCst)
    }

    /// An event that finishes with the last record of any process. `None` if that has completed.
    pub(crate) fn pending(self: &Arc<Self>) -> Option<Arc<Event>> {
        let record = self.counters().last_record.load(SeqCst);
        if self.has_completed(record) {
            return None;
        }
        if let Some((_, gate)) = lock(&self.awaited).as_ref().filter(|it| it.0 == record) {
            return Some(gate.clone());
        }
        let gate = Event::gate();
        let _earlier = lock(&self.awaited).replace((record, gate.clone()));
        let (event, finished) = (self.clone(), gate.clone());
        root().runtime.callbacks.post_blocking(move || _ = finished.open(event.wait_for(record)));
        Some(gate)
    }

    fn wait_for(&self, record: u64) -> Result {
        let mut pause = Duration::from_micros(10);
        while !self.has_completed(record) {
            std::thread::sleep(pause);
            pause = (2 * pause).min(Duration::from_millis(1));
            let recorder = self.slot(record).recorder.load(SeqCst);
            if recorder != 0 && !is_running(recorder) && !self.has_completed(record) {
                return Err(Error::new(
                    Cause::State,
                    format!("process {recorder} recorded the event, and ended before it completed"),
                ));
            }
        }
        Ok(())
    }
}
