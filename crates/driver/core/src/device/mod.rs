//! The interface that every device implements: it allocates memory, loads modules and runs operations.
//!
//! A device validates nothing that a front end can check. It reports only errors that could not be foreseen.

pub mod aliasing;
pub mod capabilities;
pub mod fault;
pub mod grouping;
pub mod image;
pub mod operation;
pub mod print;
pub mod properties;
pub mod search;
pub mod variants;
pub mod virtual_memory;

use std::any::Any;
use std::sync::Arc;

use keel_abi::image::{ImageDescriptor, ImageFormat};
use keel_abi::program::Module;
use keel_sys::races;
use keel_sys::shared_memory::SharedAddress;
use smallvec::SmallVec;

use crate::device::fault::StickyFault;
use crate::device::operation::{Operation, Range};
use crate::device::properties::Properties;
use crate::device::virtual_memory::VirtualMemory;
use crate::error::{Cause, Error, Result};
use crate::threads::RELEASED_MEMORY;

/// Every allocation has at least the alignment of the widest type, `long16`.
pub const MIN_ALIGNMENT: usize = 128;

/// A range of a device's memory, which is freed when this is dropped.
pub trait Storage: Any + Send + Sync {
    fn address(&self) -> usize;

    /// Lets other processes map the memory. No work may be using it.
    fn share(&self) -> Result<SharedAddress> {
        Err(Error::new(
            Cause::Unsupported,
            "only the CPU device's own allocations can be shared between processes",
        ))
    }
}

/// Memory that something else frees.
pub struct BorrowedStorage(pub usize);

impl Storage for BorrowedStorage {
    fn address(&self) -> usize {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The memory holds a buffer's or an image's bytes on one device.
    Backing,
    /// The memory holds a program's variables, and starts as zeros.
    Globals,
    /// The memory lies on the host, and the device accesses it there.
    Host,
    /// The application has the pointer, and uses it on one device.
    Device,
    /// The host and every device can access the memory.
    Shared,
}

pub trait Device: Send + Sync {
    fn properties(&self) -> &Properties;

    /// Starts the device if this is its first use. Fails if it cannot start, or has been lost.
    fn ready(&self) -> Result<()> {
        Ok(())
    }

    /// `alignment` is a power of two, and at least [`MIN_ALIGNMENT`].
    fn allocate(&self, size: usize, alignment: usize, purpose: Purpose) -> Result<Box<dyn Storage>>;

    /// Returns the bytes that can still be allocated, if other processes share the device's memory and it can tell.
    fn free_bytes(&self) -> Result<Option<u64>> {
        Ok(None)
    }

    fn virtual_memory(&self) -> Result<&dyn VirtualMemory> {
        Err(Error::new(Cause::Unsupported, "the device has no virtual memory"))
    }

    /// Lets the device reach a range of the host's ordinary memory at its own address, until the result is dropped.
    ///
    /// # Safety
    /// The range must stay valid until the result is dropped.
    unsafe fn pin(&self, address: usize, _size: usize) -> Result<Box<dyn Storage>> {
        Ok(Box::new(BorrowedStorage(address)))
    }

    /// Copies bytes to the device before it returns.
    ///
    /// # Safety
    /// The range must lie in an allocation of this device that nothing else is using.
    unsafe fn upload(&self, address: usize, bytes: &[u8]) -> Result<()>;

    /// `globals` is the address of the module's program-scope variables.
    fn load(&self, module: Arc<Module>, globals: usize) -> Result<Box<dyn Executable>>;

    /// Combines a prefix of `operations` into one equivalent operation, if that is faster, and returns it with the
    /// prefix's length. The caller keeps the originals alive for as long as the new operation.
    fn combine(&self, _operations: &[&Operation]) -> Option<(Operation, usize)> {
        None
    }

    /// Whether the device itself can order this operation after its unfinished tasks, as a CUDA stream does. See
    /// [`Task::after`].
    fn can_chain(&self, _operation: &Operation) -> bool {
        false
    }

    /// Accepts a task that may start now. The device may defer it briefly, in case a thread calls [`Device::assist`].
    /// The task never finishes inside this call.
    fn submit(&self, task: Task) -> Option<Ticket>;

    /// Asks the device to detect a task's completion promptly, although no thread may be waiting for it.
    fn request_completion(&self, _ticket: Ticket) {}

    /// Lets the submitting thread retire finished tasks, which is cheaper than contending with another thread that
    /// does. A queue calls this after each submission, with no lock held.
    fn poll(&self) {}

    /// Starts all deferred tasks, and retires the finished ones.
    fn flush(&self);

    /// Has the calling thread work on a task that it waits for, for as long as that is of use.
    fn assist(&self, task: &dyn Progress, ticket: Option<Ticket>);

    /// Returns a device that shares this one's memory and uses this many of its compute units, or `None` if
    /// [`capabilities::Capabilities::max_sub_devices`] is zero.
    fn sub_device(&self, _compute_units: u32) -> Option<Arc<dyn Device>> {
        None
    }
}

pub fn is_same(one: &Arc<dyn Device>, other: &Arc<dyn Device>) -> bool {
    std::ptr::addr_eq(Arc::as_ptr(one), Arc::as_ptr(other))
}

/// A module on one device.
pub trait Executable: Send + Sync {
    /// Returns a work-group size that divides `global` and suits the kernel with this index.
    fn group_size(&self, kernel: usize, global: [u64; 3]) -> [u32; 3];

    fn kernel_resources(&self, kernel: usize) -> Result<KernelResources>;

    /// Returns the most work-groups of a kernel that each compute unit holds at once. After this call, the device
    /// guarantees that all work-groups of a launch within that limit are resident together.
    fn resident_groups(&self, kernel: usize, group_items: u32, local_bytes: u64) -> Result<u32>;

    /// How many work-groups of a launch can wait for each other by being suspended, although they are not resident.
    fn suspendable_groups(&self) -> u32 {
        0
    }

    /// Does all that can be done before a launch runs, such as making its code.
    fn prepare(&self, launch: LaunchRequest) -> Result<Box<dyn Any + Send + Sync>>;
}

/// The resources that one work-item of a kernel needs.
#[derive(Clone, Copy, Debug)]
pub struct KernelResources {
    pub registers: u32,
    pub private_bytes: u64,
    /// A larger work-group leaves each work-item fewer registers than it would use.
    pub efficient_group_items: u32,
}

/// The resources that a context guarantees to its kernels. A device may give them more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelLimits {
    /// The stack of each work-item, for recursive calls.
    pub stack_bytes: usize,
    /// The most text that one launch can print.
    pub print_bytes: usize,
}

impl Default for KernelLimits {
    fn default() -> Self {
        Self { stack_bytes: 16 << 10, print_bytes: print::TEXT_BYTES }
    }
}

/// The input of [`Executable::prepare`].
pub struct LaunchRequest<'a> {
    /// An index for [`crate::program::kernel_of`].
    pub kernel: usize,
    pub range: Range,
    /// The argument block, which is complete except for the images' handles.
    pub arguments: &'a [u8],
    pub images: &'a [ImageArgument],
    /// The local memory of each work-group.
    pub local_bytes: u64,
    pub limits: KernelLimits,
    /// All work-groups must be resident together. [`Executable::resident_groups`] has said that they can be.
    pub is_cooperative: bool,
    /// This is empty unless kernels are checked.
    pub regions: Vec<Region>,
}

pub struct ImageArgument {
    /// The argument's position in the kernel's signature.
    pub index: usize,
    pub descriptor: ImageDescriptor,
    pub format: ImageFormat,
}

/// The memory that a kernel argument refers to.
#[derive(Clone, Debug)]
pub struct Region {
    /// This is `None` for dynamic local memory, which belongs to no argument.
    pub argument: Option<usize>,
    pub size: usize,
    pub kind: RegionKind,
}

#[derive(Clone, Copy, Debug)]
pub enum RegionKind {
    Local,
    Buffer { address: usize, is_read_only: bool },
    Image { address: usize, is_written: bool, layout: crate::device::image::Layout },
}

/// An operation, with whatever keeps its addresses valid.
///
/// # Safety
/// Every address in the operation must be valid, on the device that gets it, for as long as this value lives.
pub unsafe trait Work: Send + Sync {
    fn operation(&self) -> &Operation;

    /// Returns where a fault of the work's kernels is recorded, in addition to failing the task.
    fn sticky_fault(&self) -> Option<&StickyFault> {
        None
    }

    /// Returns the size of the memory object that the work uses at this address, if there is one.
    fn object_size(&self, _address: usize) -> Option<usize> {
        None
    }
}

/// Work that has no device addresses: a host function, or nothing.
pub struct HostWork(Operation);

impl HostWork {
    pub fn nothing() -> Self {
        Self(Operation::Nothing)
    }

    pub fn calling(function: impl Fn() -> Result + Send + Sync + 'static) -> Self {
        Self(Operation::Call(Box::new(function)))
    }
}

// SAFETY: neither operation has an address.
unsafe impl Work for HostWork {
    fn operation(&self) -> &Operation {
        &self.0
    }
}

/// A device reports a task's progress through this. The object's address identifies the task.
pub trait Progress: Send + Sync {
    fn start(&self);
    /// Reports when the task began and ended by the device's own timer, converted to [`crate::schedule::timing::now`]'s
    /// scale.
    fn measured(&self, start: u64, end: u64);
    /// Reports the task's end. This may submit further tasks, so the device must hold no lock that `submit` takes.
    fn finish(&self, outcome: Result<()>);
}

/// A task's position in a device that orders tasks itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub stream: u32,
    pub number: u64,
    /// Whether other tasks may be chained after this one on the device. If so, it fails only when they all do, and it
    /// leaves the host nothing to do at its end.
    pub allows_successors: bool,
}

pub type Tickets = SmallVec<[Ticket; 1]>;

/// One execution of an operation.
pub struct Task {
    pub work: Arc<dyn Work>,
    pub progress: Arc<dyn Progress>,
    /// The predecessors on the same device, which must run and [`Task::finish`] before this task does.
    pub after: Tickets,
    pub is_timed: bool,
}

impl Task {
    pub fn is(&self, progress: &dyn Progress) -> bool {
        std::ptr::addr_eq(Arc::as_ptr(&self.progress), progress)
    }

    /// Tells race detectors that this thread has done a part of the task, which another thread may continue.
    pub fn annotate_release(&self) {
        races::release(&*self.progress);
    }

    /// Tells race detectors that this thread continues after those that submitted the task or did a part of it.
    pub fn annotate_acquire(&self) {
        races::acquire(&*self.progress);
    }

    /// Ends the task. The work is dropped first, so that a thread that sees the end is the last to hold its objects.
    pub fn finish(self, outcome: Result<()>) {
        // The commands that a blocking function has run have handled their own faults.
        if let Err(failure) = &outcome
            && !matches!(self.work.operation(), Operation::BlockingCall(_))
        {
            fault::handle(failure, self.work.sticky_fault());
        }
        races::release(&RELEASED_MEMORY);
        drop(self.work);
        self.progress.finish(outcome);
    }
}
