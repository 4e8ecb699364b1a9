//! What a device must do: allocate, load, and run operations.
//!
//! A device checks nothing that a front end can know. It reports only what could not be foreseen.

pub mod capabilities;
pub mod fault;
pub mod grouping;
pub mod image;
pub mod operation;
pub mod print;
pub mod properties;
pub mod variants;

use std::any::Any;
use std::sync::Arc;

use keel_abi::image::{ImageDescriptor, ImageFormat};
use keel_abi::program::Module;
use keel_sys::races;
use smallvec::SmallVec;

use crate::device::fault::StickyFault;
use crate::device::operation::{Operation, Range};
use crate::device::properties::Properties;
use crate::error::Result;
use crate::threads::RELEASED_MEMORY;

/// Every allocation has at least the alignment of the widest type, `long16`.
pub const MIN_ALIGNMENT: usize = 128;

/// A range of a device's memory, which is freed when this is dropped.
pub trait Storage: Any + Send + Sync {
    fn address(&self) -> usize;
}

struct BorrowedStorage(usize);

impl Storage for BorrowedStorage {
    fn address(&self) -> usize {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A buffer's or an image's bytes on one device.
    Backing,
    /// A program's variables, which start as zeros.
    Globals,
    /// It lies on the host, and the device reaches it there.
    Host,
    /// The application has the pointer, and uses it on one device.
    Device,
    /// The host and every device reach it.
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

    /// The bytes that can still be allocated, if other processes share the device's memory and it can tell.
    fn free_bytes(&self) -> Result<Option<u64>> {
        Ok(None)
    }

    /// Lets the device reach a range of the host's ordinary memory at its own address, until the result is dropped.
    ///
    /// # Safety
    /// The range must stay valid for as long.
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

    /// One operation that does the first few of these in order, and their number, if that is faster.
    /// The caller keeps those alive for as long as the new one.
    fn combine(&self, _operations: &[&Operation]) -> Option<(Operation, usize)> {
        None
    }

    /// Whether the device can itself keep this operation behind its unfinished tasks: see [`Task::after`].
    fn can_chain(&self, _operation: &Operation) -> bool {
        false
    }

    /// Takes a task that may start now. It may be held for a moment, in case a thread comes to [`Device::assist`].
    /// The task does not finish inside this call.
    fn submit(&self, task: Task) -> Option<Ticket>;

    /// Asks that a task's end be noticed soon, although no thread may be waiting for it.
    fn request_completion(&self, _ticket: Ticket) {}

    /// Called with no lock held after each submission to a queue, so that the submitting thread can notice
    /// what has ended. That is cheaper than for another thread to contend with it.
    fn poll(&self) {}

    /// Starts whatever is being held, and notices what has ended.
    fn flush(&self);

    /// Has the calling thread work on a task that it waits for, for as long as that is of use.
    fn assist(&self, task: &dyn Progress, ticket: Option<Ticket>);

    /// A device that shares this one's memory, and uses so many of its compute units.
    /// `None` if [`capabilities::Capabilities::max_sub_devices`] is zero.
    fn sub_device(&self, _compute_units: u32) -> Option<Arc<dyn Device>> {
        None
    }
}

pub fn is_same(one: &Arc<dyn Device>, other: &Arc<dyn Device>) -> bool {
    std::ptr::addr_eq(Arc::as_ptr(one), Arc::as_ptr(other))
}

/// A module on one device.
pub trait Executable: Send + Sync {
    /// The size of a group that divides `global` and suits the kernel with this index.
    fn group_size(&self, kernel: usize, global: [u64; 3]) -> [u32; 3];

    fn kernel_resources(&self, kernel: usize) -> Result<KernelResources>;

    /// The most work-groups of a kernel that each compute unit holds at once. From this call on, a launch that has
    /// no more such groups than that has them all resident together.
    fn resident_groups(&self, kernel: usize, group_items: u32, local_bytes: u64) -> Result<u32>;

    /// Does all that can be done before a launch runs, such as making its code.
    fn prepare(&self, launch: LaunchRequest) -> Result<Box<dyn Any + Send + Sync>>;
}

/// What one work-item of a kernel takes.
#[derive(Clone, Copy, Debug)]
pub struct KernelResources {
    pub registers: u32,
    pub private_bytes: u64,
    /// A larger work-group leaves each work-item fewer registers than it would use.
    pub efficient_group_items: u32,
}

/// What a context promises to its kernels. A device may give them more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KernelLimits {
    /// Of each work-item, for recursive calls.
    pub stack_bytes: usize,
    /// The text that one launch can print.
    pub print_bytes: usize,
}

impl Default for KernelLimits {
    fn default() -> Self {
        Self { stack_bytes: 16 << 10, print_bytes: print::TEXT_BYTES }
    }
}

pub struct LaunchRequest<'a> {
    /// An index for [`crate::program::kernel_of`].
    pub kernel: usize,
    pub range: Range,
    /// The argument block, complete but for the images.
    pub arguments: &'a [u8],
    /// With the index of each one's argument.
    pub images: &'a [(usize, ImageDescriptor, ImageFormat)],
    /// Of each group.
    pub local_bytes: u64,
    pub limits: KernelLimits,
    /// Empty unless kernels are checked.
    pub regions: Vec<Region>,
}

/// The bytes that an argument stands for.
#[derive(Clone, Debug)]
pub struct Region {
    /// `None` for local memory that is no argument.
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

    /// Where a fault of its kernels is recorded, beside failing the task.
    fn sticky_fault(&self) -> Option<&StickyFault> {
        None
    }
}

/// Work without addresses.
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

/// Where a device reports on a task. Its address identifies the task.
pub trait Progress: Send + Sync {
    fn start(&self);
    /// When the task began and ended by the device's own measure, on [`crate::schedule::timing::now`]'s scale.
    fn measured(&self, start: u64, end: u64);
    /// May submit further tasks, so the device must hold no lock that `submit` takes.
    fn finish(&self, outcome: Result<()>);
}

/// A task's place in a device that orders tasks itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub stream: u32,
    pub number: u64,
    /// Whether others may follow it. If so, it fails only when they all do, and leaves the host nothing to do.
    pub allows_successors: bool,
}

pub type Tickets = SmallVec<[Ticket; 1]>;

/// One run of an operation.
pub struct Task {
    pub work: Arc<dyn Work>,
    pub progress: Arc<dyn Progress>,
    /// Tasks of the same device, which must run and [`Task::finish`] before this one does.
    pub after: Tickets,
    pub is_timed: bool,
}

impl Task {
    pub fn is(&self, progress: &dyn Progress) -> bool {
        std::ptr::addr_eq(Arc::as_ptr(&self.progress), progress)
    }

    /// For race detectors: this thread has done a part of the task, which another thread may carry on.
    pub fn annotate_release(&self) {
        races::release(&*self.progress);
    }

    /// For race detectors: this thread carries on from those that have submitted or left the task.
    pub fn annotate_acquire(&self) {
        races::acquire(&*self.progress);
    }

    /// Lets go of the work first, so that a thread that sees the end is the last to hold its objects.
    pub fn finish(self, outcome: Result<()>) {
        if let Err(failure) = &outcome {
            fault::handle(failure, self.work.sticky_fault());
        }
        races::release(&RELEASED_MEMORY);
        drop(self.work);
        self.progress.finish(outcome);
    }
}
