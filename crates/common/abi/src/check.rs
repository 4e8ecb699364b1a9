//! What checked code and the driver's checker agree on.
//!
//! Each pointer is followed from the **object** that it first pointed into, so an access is out of bounds
//! even if it lands in another. Checked code tests bounds itself, and calls [`Hooks`] for all else.

mod quoting;

pub use quoting::quote;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Checks {
    /// Bounds, lifetimes, alignment and read-only buffers.
    Bounds,
    /// Also uninitialised memory, races and barriers.
    All,
}

/// The start of what the frame's `checker` points to. That pointer is each hook's first argument.
#[repr(C)]
pub struct Hooks {
    /// The object of a kernel's argument, of [`DYNAMIC_LOCAL`] or of [`ANYWHERE`]. It has no effect on the kernel.
    pub find: unsafe extern "C" fn(*mut Hooks, root: u64, address: u64) -> *const ObjectBounds,
    /// Reports an access that is then left out. For a barrier, `offset` is a work-item that is not there.
    pub report_violation:
        unsafe extern "C" fn(*mut Hooks, site: u64, item: u64, object: u64, offset: u64, bytes: u64),
    /// Announces an access to a watched object, or a sub-group's barrier. `value` is a hash of what is stored.
    pub record_access: unsafe extern "C" fn(
        *mut Hooks,
        site: u64,
        item: u64,
        object: u64,
        address: u64,
        bytes: u64,
        value: u64,
    ),
    /// Two rows of [`crate::program::MAX_GROUP_SIZE`] tokens, for odd and even barriers. Zero at a group's start.
    pub arrivals: *mut u64,
}

/// A work-item's token is its count of barriers, above so many bits for the barrier's site.
pub const SITE_BITS: u32 = 13;

/// The root of a pointer that was loaded or made from an integer.
pub const ANYWHERE: u64 = u64::MAX;
/// The root of the local memory that a launch asks for beyond the kernel's own.
pub const DYNAMIC_LOCAL: u64 = u64::MAX - 1;
/// An object below this is an index into [`CheckMetadata::arrays`]. Any other is the address of an [`ObjectBounds`].
pub const MAX_ARRAYS: u64 = 4096;

/// An object that the driver knows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ObjectBounds {
    pub start: u64,
    pub readable: u64,
    pub writable: u64,
    /// 1 if [`Hooks::record_access`] wants to hear of it.
    pub is_watched: u64,
}

/// What the numbers in a checked variant stand for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckMetadata {
    /// The kernel's name as its source spells it.
    pub kernel: String,
    pub sites: Vec<Site>,
    pub arrays: Vec<Array>,
    /// The roots that are stored through.
    pub written: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub action: Action,
    pub place: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    pub text: LineText,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LineText {
    /// The module holds the source, in which the line may not have been found.
    Embedded(Option<String>),
    OnDisk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Access(Access),
    Barrier,
    SubGroupBarrier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Access {
    /// It reads, and not only to put the bytes back.
    pub reads: bool,
    pub writes: bool,
    pub is_atomic: bool,
    /// It is ordered with the accesses of its sub-group, which runs in step.
    pub is_warp_synchronous: bool,
    /// Whether [`Hooks::record_access`] gets a `value`.
    pub has_value: bool,
    pub alignment: u32,
}

/// An object whose size the compiler knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Array {
    pub space: ArraySpace,
    /// It may be empty.
    pub name: String,
    pub bytes: u64,
}

impl Array {
    pub fn writable_bytes(&self) -> u64 {
        if self.space == ArraySpace::Constant { 0 } else { self.bytes }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArraySpace {
    Private,
    Local,
    Constant,
}
