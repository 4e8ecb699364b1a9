//! The device for NVIDIA's GPUs, on CUDA's driver API.
//!
//! [`discovery`] finds the GPUs. [`executable`] generates and loads code as [`policy`] decides. [`streams`] orders
//! tasks, which [`issue`] turns into CUDA calls, and retires them when a waiting thread or the [`completion`] thread
//! polls.

mod api;
mod backoff;
mod code;
mod completion;
mod context;
mod discovery;
mod event_pool;
mod executable;
mod exit;
mod function;
mod graph;
mod heap;
mod issue;
mod launch;
mod library;
mod measuring;
mod pin;
mod policy;
mod sampler;
mod search;
mod streams;
mod transfer;
mod virtual_memory;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use keel_abi::program::Module;
use keel_build::Builder;
use keel_core::device::capabilities::Sharing;
use keel_core::device::operation::{Operation, PitchedAddress};
use keel_core::device::properties::Properties;
use keel_core::device::virtual_memory::VirtualMemory;
use keel_core::device::{Device, Executable, HostWork, Progress, Purpose, Storage, Task, Ticket};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::Allocations;
use keel_core::threads::spawn;

use crate::backoff::Backoff;
use crate::completion::CompletionThread;
use crate::context::Context;
use crate::discovery::GpuInfo;
pub use crate::discovery::discover;
use crate::executable::GpuExecutable;
use crate::heap::{Heap, Kind};
use crate::issue::{ExecutionPath, Issuer};
use crate::streams::Streams;
use crate::virtual_memory::AddressSpace;

/// A waiting thread polls without sleeping for this long. After that, a sleep adds little to the total wait.
const SPIN: Duration = Duration::from_millis(50);

/// Returns the machine's GPUs, without starting any. `host` runs whatever would block a thread.
pub fn open(
    host: &Arc<dyn Device>,
    builder: &'static Builder,
    allocations: &'static Allocations,
) -> Vec<Arc<dyn Device>> {
    let gpu = |info| Gpu {
        info,
        host: host.clone(),
        builder,
        allocations,
        started: OnceLock::new(),
        starting: Mutex::new(()),
    };
    discover().gpus.iter().map(|info| Arc::new(gpu(info)) as Arc<dyn Device>).collect()
}

struct Gpu {
    info: &'static GpuInfo,
    host: Arc<dyn Device>,
    builder: &'static Builder,
    allocations: &'static Allocations,
    started: OnceLock<&'static Started>,
    starting: Mutex<(), { rank::DEVICE }>,
}

struct Started {
    streams: Streams,
    completion: CompletionThread,
    addresses: AddressSpace,
}

impl Gpu {
    /// Starts the GPU on first use. A failure is not remembered, since its cause, such as a lack of memory, may pass.
    fn start(&self) -> Result<&'static Started> {
        if let Some(started) = self.started.get() {
            return Ok(started);
        }
        let _starting = lock(&self.starting);
        if let Some(started) = self.started.get() {
            return Ok(started);
        }
        let GpuInfo { api, device, properties, .. } = self.info;
        self.info.check_process()?;
        let context: &Context = Box::leak(Box::new(Context::retain(api, *device, &properties.name)?));
        let heap: &Heap = Box::leak(Box::new(Heap::new(context, properties.memory_bytes as usize)));
        // The first pinned block takes a millisecond, which the first transfer should not wait for.
        heap.allocate(Kind::Pinned, 1, 1)?;
        let streams = Streams::new(Issuer::new(context, heap, *device), self.allocations)?;
        let started: &Started = Box::leak(Box::new(Started {
            streams,
            completion: CompletionThread::default(),
            addresses: AddressSpace { context, device: *device },
        }));
        let host = self.host.clone();
        exit::stop_at_exit();
        if !spawn("keel-gpu", move || started.completion.run(&started.streams, &*host)) {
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
        &self.info.properties
    }

    fn ready(&self) -> Result<()> {
        self.issuer()?.context.check()
    }

    fn allocate(&self, size: usize, alignment: usize, purpose: Purpose) -> Result<Box<dyn Storage>> {
        let kind = match purpose {
            Purpose::Backing | Purpose::Globals | Purpose::Device => Kind::Device,
            Purpose::Host => Kind::Pinned,
            Purpose::Shared if self.info.properties.capabilities.memory.shared >= Sharing::Concurrent => {
                Kind::Managed
            }
            // Without concurrent access, the host would fault on all managed memory for as long as any kernel runs.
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

    fn virtual_memory(&self) -> Result<&dyn VirtualMemory> {
        Ok(&self.start()?.addresses)
    }

    unsafe fn pin(&self, address: usize, size: usize) -> Result<Box<dyn Storage>> {
        let context = self.issuer()?.context;
        // SAFETY: the caller keeps the range valid until the result is dropped.
        let pin = unsafe { pin::Pin::new(context, address, size) }?;
        Ok(Box::new(pin))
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
            &self.info.properties,
            self.builder,
            module,
            globals,
        )))
    }

    fn combine(&self, operations: &[&Operation]) -> Option<(Operation, usize)> {
        self.started().streams.issuer.combine(operations)
    }

    fn can_chain(&self, operation: &Operation) -> bool {
        self.started().streams.issuer.choose_path(operation).has_stream()
    }

    fn submit(&self, task: Task) -> Option<Ticket> {
        let Started { streams, completion, .. } = self.started();
        match (streams.issuer.choose_path(task.work.operation()), task.work.operation()) {
            (ExecutionPath::Host, _) => self.host.submit(task),
            (ExecutionPath::BlockingCopy, &Operation::Copy { from, to, extent }) => {
                let work = task.work;
                let blocking_copy = HostWork::calling(move || {
                    let _kept = &work;
                    // SAFETY: the work keeps both boxes valid.
                    unsafe { streams.issuer.copy_now(from, to, extent) }
                });
                self.host.submit(Task { work: Arc::new(blocking_copy), ..task })
            }
            (path, _) => {
                let ticket = streams.submit(task, path);
                completion.notify();
                Some(ticket)
            }
        }
    }

    fn request_completion(&self, ticket: Ticket) {
        self.started().streams.request_completion(ticket);
        self.started().completion.expedite();
    }

    fn poll(&self) {
        let streams = &self.started().streams;
        let was_requested = streams.has_completion_request();
        if streams.is_poll_due() && streams.poll() && was_requested {
            self.host.flush();
        }
    }

    fn flush(&self) {
        if let Some(started) = self.started.get() {
            started.streams.poll();
        }
        self.host.flush();
    }

    fn assist(&self, task: &dyn Progress, ticket: Option<Ticket>) {
        let Some(ticket) = ticket else { return self.host.assist(task, None) };
        let streams = &self.started().streams;
        let backoff = Backoff::new(SPIN);
        // This thread will not assist with the CPU device's tasks for a while.
        self.host.flush();
        while !streams.is_retired(ticket) {
            if !streams.poll() {
                backoff.pause();
            }
        }
    }
}
