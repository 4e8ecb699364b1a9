//! The CPU device.
//!
//! [`heap`] holds the device's memory. [`executable`] generates code as [`policy`] decides. [`thread_pool`] distributes
//! a task's parts among threads, each of which runs kernels in a [`workspace`] of its own.

mod code;
mod entries;
mod executable;
mod group_memory;
mod heap;
mod job;
mod launch;
mod launch_check;
mod machine;
mod measuring;
mod partial_sums;
mod policy;
mod print_buffer;
mod residency;
mod search;
mod source;
mod thread_pool;
mod transfer;
mod virtual_memory;
mod workspace;

use std::sync::Arc;

use keel_abi::program::Module;
use keel_abi::variant::CpuTarget;
use keel_build::Builder;
use keel_core::device::operation::Operation;
use keel_core::device::properties::Properties;
use keel_core::device::virtual_memory::VirtualMemory;
use keel_core::device::{Device, Executable, Progress, Purpose, Storage, Task, Ticket};
use keel_core::error::{Result, catch_panic};
use keel_core::memory::runtime::Runtime;

use crate::executable::CpuExecutable;
use crate::heap::{Contents, Heap};
use crate::source::CodeSource;
use crate::thread_pool::ThreadPool;

/// The CPU device. It is cache-line aligned for the same reason as [`keel_core::program::Program`].
#[derive(Clone)]
#[repr(align(64))]
pub struct Cpu {
    properties: Properties,
    target: CpuTarget,
    runtime: &'static Runtime,
    builder: &'static Builder,
    heap: &'static Heap,
    pool: &'static ThreadPool,
}

impl Cpu {
    /// Opens the processors that this process may use. This starts no thread and reserves no memory yet.
    pub fn open(runtime: &'static Runtime, builder: &'static Builder) -> Self {
        let target = keel_build::host_target();
        let properties = machine::properties(target);
        let heap = Box::leak(Box::new(Heap::new(
            properties.memory_bytes as usize,
            keel_sys::limits::mapped_bytes(),
        )));
        let pool = Box::leak(Box::new(ThreadPool::new(properties.compute_units, &runtime.allocations)));
        Self { properties, target, runtime, builder, heap, pool }
    }
}

fn run_blocking_call(task: Task) {
    let Operation::BlockingCall(function) = task.work.operation() else { unreachable!("it was matched") };
    task.progress.start();
    task.annotate_acquire();
    let outcome = catch_panic(function).flatten();
    task.annotate_release();
    task.finish(outcome);
}

impl Device for Cpu {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn allocate(&self, size: usize, alignment: usize, purpose: Purpose) -> Result<Box<dyn Storage>> {
        let contents = if purpose == Purpose::Globals { Contents::Zeros } else { Contents::Any };
        Ok(Box::new(self.heap.allocate(size, alignment, contents)?))
    }

    fn virtual_memory(&self) -> Result<&dyn VirtualMemory> {
        Ok(&virtual_memory::Pages)
    }

    unsafe fn upload(&self, address: usize, bytes: &[u8]) -> Result<()> {
        // SAFETY: the caller vouches for the range.
        unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), address as *mut u8, bytes.len()) };
        Ok(())
    }

    fn load(&self, module: Arc<Module>, globals: usize) -> Result<Box<dyn Executable>> {
        let source = CodeSource { builder: self.builder, target: self.target, module };
        Ok(Box::new(CpuExecutable::new(source, globals, &self.properties)))
    }

    fn submit(&self, task: Task) -> Option<Ticket> {
        if matches!(task.work.operation(), Operation::BlockingCall(_)) {
            self.runtime.callbacks.post_blocking(|| run_blocking_call(task));
        } else {
            self.pool.submit(task, self.properties.compute_units);
        }
        None
    }

    fn flush(&self) {
        self.pool.flush();
    }

    fn assist(&self, task: &dyn Progress, _: Option<Ticket>) {
        if keel_sys::kernels::may_run_on_host_thread() {
            self.pool.assist(task);
        } else {
            self.pool.flush();
        }
    }

    fn sub_device(&self, compute_units: u32) -> Option<Arc<dyn Device>> {
        let mut properties = self.properties.clone();
        machine::set_compute_units(&mut properties, compute_units);
        Some(Arc::new(Self { properties, ..*self }))
    }
}
