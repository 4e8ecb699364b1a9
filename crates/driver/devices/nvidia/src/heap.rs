//! A caching allocator over CUDA's. Freeing memory waits for every kernel on the GPU, so freed blocks are kept for
//! reuse.

use std::collections::HashMap;

use keel_core::device::Storage;
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::threads::RELEASED_MEMORY;
use keel_sys::races;

use crate::api::{self, Outcome, Status, fetch};
use crate::context::{Context, Current};

/// The alignment of every allocation that CUDA makes.
const ALIGNMENT: usize = 256;
/// Freed blocks keep at most this much memory, or a sixteenth of the GPU's.
const KEPT_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Device,
    Pinned,
    Managed,
}

/// Blocks of one class can replace each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Class {
    kind: Kind,
    size: usize,
}

pub struct Heap {
    context: &'static Context,
    kept_limit: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    kept: HashMap<Class, Vec<usize>>,
    kept_bytes: usize,
    /// The managed memory in all blocks, whether in use or kept.
    managed_bytes: usize,
}

pub struct Block {
    heap: &'static Heap,
    class: Class,
    start: usize,
    alignment: usize,
}

impl Heap {
    pub fn new(context: &'static Context, memory_bytes: usize) -> Self {
        Self { context, kept_limit: KEPT_BYTES.min(memory_bytes / 16), state: Mutex::default() }
    }

    pub fn allocate(&'static self, kind: Kind, size: usize, alignment: usize) -> Result<Block> {
        self.context.check()?;
        let class = Class { kind, size: self.size_class(size + alignment.saturating_sub(ALIGNMENT)) };
        let start =
            self.take_kept(class).map_or_else(|| self.take_new(class), Ok).map_err(|error| match error {
                Error { cause: Cause::Memory, message } => {
                    Error::new(Cause::Memory, format!("there is no room for {size} bytes: {message}"))
                }
                error => error,
            })?;
        Ok(Block { heap: self, class, start, alignment })
    }

    /// Returns the free device memory. That includes the kept blocks, which are released before an allocation fails.
    pub fn free_bytes(&self) -> Result<usize> {
        let mut total = 0;
        let free = self.context.with(|cuda| {
            // SAFETY: the call gets valid out-pointers.
            fetch(|free| unsafe { cuda.memory_info(free, &raw mut total) })
        })?;
        let state = lock(&self.state);
        let on_device = state.kept.iter().filter(|(class, _)| class.kind == Kind::Device);
        Ok(free + on_device.map(|(class, starts)| class.size * starts.len()).sum::<usize>())
    }

    /// Rounds a size up to its class. That wastes at most an eighth, and nothing of a block that is too large to keep.
    fn size_class(&self, size: usize) -> usize {
        let step = if size > self.kept_limit { ALIGNMENT } else { size.next_power_of_two() / 16 };
        size.max(1).next_multiple_of(step.max(ALIGNMENT))
    }

    fn take_kept(&self, class: Class) -> Option<usize> {
        let mut state = lock(&self.state);
        let start = state.kept.get_mut(&class)?.pop()?;
        state.kept_bytes -= class.size;
        races::acquire(&RELEASED_MEMORY);
        Some(start)
    }

    fn take_new(&self, class: Class) -> Result<usize> {
        self.context.with(|cuda| match self.allocate_from_cuda(cuda, class) {
            Err(Status { code: api::OUT_OF_MEMORY, .. }) => {
                self.free_kept(cuda).and_then(|()| self.allocate_from_cuda(cuda, class))
            }
            outcome => outcome,
        })
    }

    fn allocate_from_cuda(&self, cuda: &Current, Class { kind, size }: Class) -> Outcome<usize> {
        // SAFETY: each call gets valid out-pointers.
        fetch(|start| unsafe {
            match kind {
                Kind::Device => cuda.allocate(start, size),
                Kind::Pinned => cuda.allocate_pinned(start, size, api::HOST_PORTABLE_AND_MAPPED),
                Kind::Managed => {
                    // CUDA would grant more than fits, and the GPU could then stall for good.
                    let mut free = 0;
                    let mut total = 0;
                    cuda.memory_info(&raw mut free, &raw mut total)?;
                    if size > free || lock(&self.state).managed_bytes + size > total {
                        return Err(Status { code: api::OUT_OF_MEMORY, call: "cuMemAllocManaged" });
                    }
                    cuda.allocate_managed(start, size, api::MEM_ATTACH_GLOBAL)?;
                    lock(&self.state).managed_bytes += size;
                    Ok(())
                }
            }
        })
    }

    fn free(&self, cuda: &Current, Class { kind, size }: Class, start: usize) -> Outcome {
        if kind == Kind::Managed {
            lock(&self.state).managed_bytes -= size;
        }
        // SAFETY: the block is of this kind, and nothing uses it.
        unsafe { if kind == Kind::Pinned { cuda.free_pinned(start) } else { cuda.free(start) } }
    }

    fn free_kept(&self, cuda: &Current) -> Outcome {
        let mut state = lock(&self.state);
        let kept = std::mem::take(&mut state.kept);
        state.kept_bytes = 0;
        drop(state);
        for (class, starts) in kept {
            for start in starts {
                self.free(cuda, class, start)?;
            }
        }
        Ok(())
    }
}

impl Storage for Block {
    fn address(&self) -> usize {
        self.start.next_multiple_of(self.alignment)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        let heap = self.heap;
        let size = self.class.size;
        if size > heap.kept_limit {
            return heap.context.release(|cuda| heap.free(cuda, self.class, self.start));
        }
        // Freeing all kept blocks at once waits for the GPU only once, and makes room for the sizes now in use.
        if lock(&heap.state).kept_bytes + size > heap.kept_limit {
            heap.context.release(|cuda| heap.free_kept(cuda));
        }
        races::release(&RELEASED_MEMORY);
        let mut state = lock(&heap.state);
        state.kept.entry(self.class).or_default().push(self.start);
        state.kept_bytes += size;
    }
}
