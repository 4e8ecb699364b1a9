//! What a device must do: allocate, load, and run operations.
//!
//! A device checks nothing that a front end can know. It reports only what could not be foreseen.

use std::any::Any;
use std::sync::Arc;

use keel_abi::image::{ImageDescriptor, ImageFormat};
use keel_abi::program::Module;

use crate::error::Result;
use crate::operation::{Operation, Range};

/// Every allocation has at least the alignment of the widest type, `long16`.
pub const MIN_ALIGNMENT: usize = 128;

/// Devices of one space share their memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Space(pub u32);

impl Space {
    pub const HOST: Self = Self(0);
}

#[derive(Clone, Debug, Default)]
pub struct Properties {
    pub name: String,
    pub space: Space,
    pub uuid: [u8; 16],
    pub vendor_id: u32,
    pub compute_units: u32,
    pub clock_mhz: u32,
    pub vector_bytes: u32,
    pub memory_bytes: u64,
    pub max_allocation_bytes: u64,
    pub cache_bytes: u64,
    pub cache_line_bytes: u32,
    pub local_memory_bytes: u64,
    pub print_buffer_bytes: usize,
}

impl Properties {
    /// Groups whose rows are a multiple of this fill the vector units.
    pub fn preferred_group_multiple(&self) -> usize {
        (self.vector_bytes as usize / 4).max(8)
    }
}

/// A range of a device's memory, which is freed when this is dropped.
pub trait Storage: Send + Sync {
    fn address(&self) -> usize;
}

/// What a new allocation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Any,
    Zeros,
}

pub trait Device: Send + Sync {
    fn properties(&self) -> &Properties;

    /// `alignment` is a power of two, and at least [`MIN_ALIGNMENT`].
    fn allocate(&self, size: usize, alignment: usize, contents: Contents) -> Result<Box<dyn Storage>>;

    /// Copies bytes to the device before it returns.
    ///
    /// # Safety
    /// The range must lie in an allocation of this device that nothing else is using.
    unsafe fn upload(&self, address: usize, bytes: &[u8]);

    /// `globals` is the address of the module's program-scope variables.
    fn load(&self, module: Arc<Module>, globals: usize) -> Box<dyn Executable>;

    /// Takes a task that may start now. It may be held for a moment, in case a thread comes to `help`.
    fn submit(&self, task: Task);

    /// Starts whatever is being held.
    fn flush(&self);

    /// Lends the calling thread to a task that it awaits, for as long as it is of use.
    fn help(&self, task: &dyn Progress);

    /// A device that shares this one's memory, and uses so many of its compute units.
    fn part(&self, compute_units: u32) -> Arc<dyn Device>;
}

/// A module on one device.
pub trait Executable: Send + Sync {
    /// The size of a group that divides `global` and suits the kernel with this index.
    fn group_size(&self, kernel: usize, global: [u64; 3]) -> [u32; 3];

    /// Does all that can be done before a launch runs, such as making its code.
    fn prepare(&self, launch: Launch) -> Result<Box<dyn Any + Send + Sync>>;
}

pub struct Launch<'a> {
    /// An index for [`crate::program::kernel_of`].
    pub kernel: usize,
    pub range: Range,
    /// The argument block, complete but for the images.
    pub arguments: &'a [u8],
    /// With the index of each one's argument.
    pub images: &'a [(usize, ImageDescriptor, ImageFormat)],
}

/// An operation, with whatever keeps its addresses valid.
pub trait Work: Send + Sync {
    fn operation(&self) -> &Operation;
}

/// Where a device reports on a task. Its address identifies the task.
pub trait Progress: Send + Sync {
    fn start(&self);
    /// May submit further tasks, so the device must hold no lock.
    fn finish(&self, outcome: Result<()>);
}

/// One run of an operation.
pub struct Task {
    pub work: Arc<dyn Work>,
    pub progress: Arc<dyn Progress>,
}

impl Task {
    pub fn is(&self, progress: &dyn Progress) -> bool {
        std::ptr::addr_eq(Arc::as_ptr(&self.progress), progress)
    }

    /// Lets go of the work first, so that a thread that sees the end is the last to hold its objects.
    pub fn finish(self, outcome: Result<()>) {
        drop(self.work);
        self.progress.finish(outcome);
    }
}
