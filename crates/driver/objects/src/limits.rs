//! What a context gives its kernels: their stacks, their `printf` buffer, and the heap of their `malloc`.

use std::sync::{Arc, Weak};

use keel_abi::program::HEAP_POINTER;
use keel_core::device::{KernelLimits, Purpose};
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::{Owner, Request};
use keel_core::program::Program;
use keel_core::require;
use keel_platform::root;

use crate::context::Context;

const DEFAULT_HEAP_BYTES: usize = 64 << 20;
const MAX_STACK_BYTES: usize = 512 << 10;
const MAX_PRINT_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Stack,
    Print,
    Heap,
}

pub struct Limits {
    context: Arc<Context>,
    kernels: Mutex<KernelLimits>,
    heap: Mutex<Heap, { rank::KERNEL }>,
}

/// It is allocated when the first kernel that may use it is launched.
struct Heap {
    bytes: usize,
    address: Option<usize>,
    /// Those that have been told its address.
    programs: Vec<Weak<Program>>,
}

impl Default for Heap {
    fn default() -> Self {
        Self { bytes: DEFAULT_HEAP_BYTES, address: None, programs: Vec::new() }
    }
}

impl Limits {
    pub(crate) fn new(context: &Arc<Context>) -> Self {
        Self { context: context.clone(), kernels: Mutex::default(), heap: Mutex::default() }
    }

    pub fn for_kernels(&self) -> KernelLimits {
        *lock(&self.kernels)
    }

    pub fn get(&self, limit: Limit) -> usize {
        match limit {
            Limit::Stack => self.for_kernels().stack_bytes,
            Limit::Print => self.for_kernels().print_bytes,
            Limit::Heap => lock(&self.heap).bytes,
        }
    }

    pub fn set(&self, limit: Limit, bytes: usize, device_bytes: u64) -> Result {
        let most = match limit {
            Limit::Stack => MAX_STACK_BYTES,
            Limit::Print => MAX_PRINT_BYTES,
            Limit::Heap => device_bytes as usize,
        };
        let cause = if limit == Limit::Heap { Cause::Memory } else { Cause::Value };
        require!(bytes <= most, cause, "value is {bytes}, and must be at most {most}");
        match limit {
            Limit::Stack => lock(&self.kernels).stack_bytes = bytes,
            Limit::Print => lock(&self.kernels).print_bytes = bytes,
            Limit::Heap => {
                let mut heap = lock(&self.heap);
                require!(
                    heap.address.is_none() || bytes == heap.bytes,
                    Cause::Value,
                    "the heap's size cannot change after a kernel that allocates has been launched"
                );
                heap.bytes = bytes;
            }
        }
        Ok(())
    }

    /// Must come before any launch of a kernel that uses the heap.
    pub fn attach_heap(&self, program: &Arc<Program>) -> Result {
        let mut heap = lock(&self.heap);
        if heap.programs.iter().any(|attached| attached.as_ptr() == Arc::as_ptr(program)) {
            return Ok(());
        }
        let Some(pointer) = program.variable(HEAP_POINTER).filter(|it| it.len() == size_of::<usize>()) else {
            return Ok(());
        };
        let address = match heap.address {
            Some(address) => address,
            None => {
                let address = allocate_heap(program, heap.bytes)?;
                self.context.count(&program.device, heap.bytes);
                address
            }
        };
        heap.address = Some(address);
        // SAFETY: the variable has this size, and no kernel that reads it has been launched.
        unsafe { program.device.upload(pointer.start, &address.to_le_bytes()) }?;
        heap.programs.retain(|attached| attached.strong_count() > 0);
        heap.programs.push(Arc::downgrade(program));
        Ok(())
    }

    /// No kernel may be running.
    pub fn reset(&self) {
        *lock(&self.kernels) = KernelLimits::default();
        let heap = std::mem::take(&mut *lock(&self.heap));
        if let Some(address) = heap.address {
            root().runtime.allocations.remove(address);
            self.context.unreserve(&self.context.devices()[0], heap.bytes);
        }
    }
}

/// As `include/keel/device/heap.h` expects it: its size in the first word, and zeros after that.
fn allocate_heap(program: &Program, usable_bytes: usize) -> Result<usize> {
    // The rest is for the bitmap and the counters.
    let size = (usable_bytes + usable_bytes / 128).next_multiple_of(4096) + 4096;
    let allocations = &root().runtime.allocations;
    let request = Request { size, alignment: 0, purpose: Purpose::Globals, owner: Owner::default() };
    let address = allocations.allocate(&program.device, request)?;
    // SAFETY: the allocation is new, and larger than this.
    let uploaded = unsafe { program.device.upload(address, &size.to_le_bytes()) };
    uploaded.map(|()| address).inspect_err(|_| _ = allocations.remove(address))
}
