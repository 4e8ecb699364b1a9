//! An interop queue, through which another API runs an OpenCL library such as CLBlast on its own memory.
//!
//! The queue records the library's commands, and the caller submits them where it likes. So the library must not
//! wait for a result, or pass its own host memory to a command.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use keel_core::command::Command;
use keel_core::device::{self, is_same};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::{Home, Memory};
use keel_platform::{PerProcess, root};
use opencl_sys::{CL_DEVICE_TYPE_ALL, CL_MEM_READ_WRITE};

use crate::common::handle::{Handle, Object, publish, release};
use crate::common::pointers::Properties;
use crate::devices::context::Context;
use crate::memory::mem_object::Mem;
use crate::queues::queue::Queue;

pub struct InteropQueue {
    queue: Arc<Queue>,
    buffers: Vec<Handle<Mem>>,
}

/// Returns the device's context. It is never released, since libraries cache their programs by context.
fn context_of(core: &Arc<dyn device::Device>) -> Arc<Context> {
    static CONTEXTS: PerProcess<Mutex<BTreeMap<usize, Arc<Context>>, { rank::OWNER }>> = PerProcess::new();
    let new = || {
        crate::table::fill_dispatch_table_for_any_loader();
        let mut devices = crate::devices::device::of_type(CL_DEVICE_TYPE_ALL).unwrap_or_default();
        devices.retain(|device| is_same(device.core(), core));
        shared(Context::of(devices, Properties::default(), None))
    };
    lock(CONTEXTS.get(Mutex::default)).entry(Arc::as_ptr(core).addr()).or_insert_with(new).clone()
}

fn shared<T: Object>(object: T) -> Arc<T> {
    publish(object).get().expect("it was published just now")
}

impl InteropQueue {
    /// `device` must be one that the platform offers.
    pub fn new(device: &Arc<dyn device::Device>) -> Self {
        Self { queue: shared(Queue::new_recording(context_of(device))), buffers: Vec::new() }
    }

    /// Returns the `cl_command_queue` to pass to the library.
    pub fn queue(&self) -> usize {
        self.queue.handle().address()
    }

    /// Returns a `cl_mem` that aliases these bytes, without a copy.
    ///
    /// # Safety
    /// The device must be able to access them whenever a recorded command runs.
    pub unsafe fn buffer(&mut self, bytes: Range<usize>) -> usize {
        let home = Home::Everywhere(self.queue.target().clone());
        // SAFETY: the caller keeps the bytes accessible to the device whenever a recorded command runs.
        let memory = unsafe { Memory::adopt(root().runtime, home, bytes.start, bytes.len()) };
        let buffer = publish(Mem::new(self.queue.context.clone(), memory, CL_MEM_READ_WRITE));
        self.buffers.push(buffer);
        buffer.address()
    }

    pub fn take_commands(&self) -> Vec<Arc<Command>> {
        self.queue.recording.iter().flat_map(|recording| std::mem::take(&mut *lock(recording))).collect()
    }
}

impl Drop for InteropQueue {
    fn drop(&mut self) {
        for &buffer in &self.buffers {
            _ = release(buffer);
        }
        _ = release(self.queue.handle());
    }
}
