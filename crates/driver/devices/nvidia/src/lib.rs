//! The device for NVIDIA's GPUs, on CUDA's driver API.
//!
//! [`cards`] finds them. [`executable`] makes and loads code as [`policy`] says. [`streams`] orders tasks,
//! which [`issue`] turns into calls, and retires them when a waiting thread or the [`watchman`] looks.

mod api;
mod cards;
mod context;
mod executable;
mod function;
mod graph;
mod heap;
mod issue;
mod launch;
mod marks;
mod policy;
mod streams;
mod transfer;
mod watchman;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use keel_abi::program::Module;
use keel_build::Builder;
use keel_core::device::capabilities::Sharing;
use keel_core::device::operation::{Operation, PitchedAddress};
use keel_core::device::properties::Properties;
use keel_core::device::{Device, Executable, HostWork, Progress, Purpose, Storage, Task, Ticket};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::threads::spawn;

use crate::cards::Card;
pub use crate::cards::discover;
use crate::context::Context;
use crate::executable::GpuExecutable;
use crate::heap::{Heap, Kind};
use crate::issue::{Issuer, Route};
use crate::streams::Streams;
use crate::watchman::{Patience, Watchman};

/// A waiting thread keeps its processor for so long, after which a sleep costs it little in proportion.
const SPIN: Duration = Duration::from_millis(50);

/// The machine's GPUs, none of them started. `host` runs whatever would block a thread.
pub fn open(host: &Arc<dyn Device>, builder: &'static Builder) -> Vec<Arc<dyn Device>> {
    let gpu =
        |card| Gpu { card, host: host.clone(), builder, started: OnceLock::new(), starting: Mutex::new(()) };
    discover().gpus.iter().map(|card| Arc::new(gpu(card)) as Arc<dyn Device>).collect()
}

struct Gpu {
    card: &'static Card,
    host: Arc<dyn Device>,
    builder: &'static Builder,
    started: OnceLock<&'static Started>,
    starting: Mutex<(), { rank::DEVICE }>,
}

struct Started {
    streams: Streams,
    watchman: Watchman,
}

impl Gpu {
    /// A failure is not remembered: its cause, such as a lack of memory, may pass.
    fn start(&self) -> Result<&'static Started> {
        if let Some(started) = self.started.get() {
            return Ok(started);
        }
        let _starting = lock(&self.starting);
        if let Some(started) = self.started.get() {
            return Ok(started);
        }
        let Card { api, device, properties, .. } = self.card;
        self.card.check_process()?;
        let context: &Context = Box::leak(Box::new(Context::retain(api, *device, &properties.name)?));
        let heap: &Heap = Box::leak(Box::new(Heap::new(context, properties.memory_bytes as usize)));
        // The first pinned block takes a millisecond, which the first transfer should not wait for.
        heap.allocate(Kind::Pinned, 1, 1)?;
        let streams = Streams::new(Issuer::new(context, heap, *device))?;
        let started: &Started = Box::leak(Box::new(Started { streams, watchman: Watchman::default() }));
        let host = self.host.clone();
        watchman::dismiss_at_exit();
        if !spawn("keel-gpu", move || started.watchman.serve(&started.streams, &*host)) {
            return Err(Error::new(
                Cause::Resources,
                format!("cannot start a thread for {}", properties.name),
            ));
        }
        Ok(self.started.get_or_init(|| started))
    }

    fn issuer(&self) -> Result<&'static Issuer> {
        Ok(&self.start()?.streams.issuer)
    }

    fn started(&self) -> &'static Started {
        self.started.get().expect("a device is ready before it gets a command")
    }
}

impl Device for Gpu {
    fn properties(&self) -> &Properties {
        &self.card.properties
    }

    fn ready(&self) -> Result<()> {
        self.issuer()?.context.check()
    }

    fn allocate(&self, size: usize, alignment: usize, purpose: Purpose) -> Result<Box<dyn Storage>> {
        let kind = match purpose {
            Purpose::Backing | Purpose::Globals | Purpose::Device => Kind::Device,
            Purpose::Host => Kind::Pinned,
            Purpose::Shared if self.card.properties.capabilities.memory.shared >= Sharing::Concurrent => {
                Kind::Managed
            }
            // There, the host faults on all managed memory for as long as any kernel runs.
            Purpose::Shared => Kind::Pinned,
        };
        let issuer = self.issuer()?;
        let block = issuer.heap.allocate(kind, size, alignment)?;
        if purpose == Purpose::Globals {
            let start = block.address();
            // SAFETY: the block is new, and has this size.
            issuer.context.synchronously(|cuda, stream| unsafe { cuda.set_bytes(start, 0, size, stream) })?;
        }
        Ok(Box::new(block))
    }

    fn free_bytes(&self) -> Result<Option<u64>> {
        Ok(Some(self.issuer()?.heap.free_bytes()? as u64))
    }

    unsafe fn pin(&self, address: usize, size: usize) -> Result<Box<dyn Storage>> {
        // SAFETY: the caller's promise.
        Ok(Box::new(unsafe { heap::Pin::new(self.issuer()?.context, address, size) }?))
    }

    unsafe fn upload(&self, address: usize, bytes: &[u8]) -> Result<()> {
        let [from, to] = [bytes.as_ptr() as usize, address].map(PitchedAddress::linear);
        if bytes.is_empty() {
            return Ok(());
        }
        // SAFETY: the caller vouches for the range.
        unsafe { self.issuer()?.copy_now(from, to, [bytes.len(), 1, 1]) }
    }

    fn load(&self, module: Arc<Module>, globals: usize) -> Result<Box<dyn Executable>> {
        Ok(Box::new(GpuExecutable::new(
            self.issuer()?.context,
            &self.card.properties,
            self.builder,
            module,
            globals,
        )))
    }

    fn combine(&self, operations: &[&Operation]) -> Option<(Operation, usize)> {
        self.started().streams.issuer.combine(operations)
    }

    fn can_follow(&self, operation: &Operation) -> bool {
        self.started().streams.issuer.route(operation).has_stream()
    }

    fn submit(&self, task: Task) -> Option<Ticket> {
        let Started { streams, watchman } = self.started();
        match (streams.issuer.route(task.work.operation()), task.work.operation()) {
            (Route::Host, _) => self.host.submit(task),
            (Route::Errand, &Operation::Copy { from, to, extent }) => {
                let work = task.work;
                let errand = HostWork::calling(move || {
                    let _kept = &work;
                    // SAFETY: the work keeps its places valid.
                    unsafe { streams.issuer.copy_now(from, to, extent) }
                });
                self.host.submit(Task { work: Arc::new(errand), ..task })
            }
            (route, _) => {
                let ticket = streams.submit(task, route);
                watchman.notify();
                Some(ticket)
            }
        }
    }

    fn request_completion(&self, ticket: Ticket) {
        self.started().streams.attend(ticket);
        self.started().watchman.hurry();
    }

    fn poll(&self) {
        let streams = &self.started().streams;
        let was_needed = streams.needs_attention();
        if streams.is_poll_due() && streams.poll() && was_needed {
            self.host.flush();
        }
    }

    fn flush(&self) {
        self.started.get().inspect(|started| _ = started.streams.poll());
        self.host.flush();
    }

    fn assist(&self, task: &dyn Progress, ticket: Option<Ticket>) {
        let Some(ticket) = ticket else { return self.host.assist(task, None) };
        let streams = &self.started().streams;
        let patience = Patience::new(SPIN);
        // This thread will be of no use to the host's tasks for a while.
        self.host.flush();
        while !streams.is_retired(ticket) {
            if !streams.poll() {
                patience.pause();
            }
        }
    }
}
