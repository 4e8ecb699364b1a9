//! The interface between instrumented code and the driver's checker.
//!
//! Each pointer is tracked from the **object** that it first pointed into, so an access is out of bounds even if it
//! lands in another object. Instrumented code tests bounds itself, and calls [`Hooks`] for everything else.

mod quoting;

pub use quoting::quote;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Checks {
    /// Checks bounds, lifetimes, alignment and writes to read-only buffers.
    Bounds,
    /// Also checks for uninitialised memory, data races and divergent barriers.
    All,
}

/// The frame's `checker` points to these hooks. That pointer is each hook's first argument.
#[repr(C)]
pub struct Hooks {
    /// Returns the object of a kernel argument, of [`DYNAMIC_LOCAL`] or of [`ANYWHERE`]. It has no effect on the
    /// kernel.
    pub find: unsafe extern "C" fn(*mut Hooks, root: u64, address: u64) -> *const ObjectBounds,
    /// Reports an invalid access, which the kernel then skips. For a barrier, `offset` is a work-item that did not
    /// arrive.
    pub report_violation:
        unsafe extern "C" fn(*mut Hooks, site: u64, item: u64, object: u64, offset: u64, bytes: u64),
    /// Records an access to a watched object, or an arrival at a sub-group's or the grid's barrier. `value` is a hash of the stored value.
    pub record_access: unsafe extern "C" fn(
        *mut Hooks,
        site: u64,
        item: u64,
        object: u64,
        address: u64,
        bytes: u64,
        value: u64,
    ),
    /// Points to two rows of [`crate::program::MAX_GROUP_SIZE`] tokens, for odd and even barriers. They are zero
    /// when a work-group starts.
    pub arrivals: *mut u64,
}

/// A work-item's token holds the barrier's site in this many low bits, and its count of barriers above them.
pub const SITE_BITS: u32 = 13;

/// The root of a pointer that was loaded or made from an integer.
pub const ANYWHERE: u64 = u64::MAX;
/// The root of the local memory that a launch asks for beyond the kernel's own.
pub const DYNAMIC_LOCAL: u64 = u64::MAX - 1;
/// An object below this is an index into [`CheckMetadata::arrays`]. Any other is the address of an [`ObjectBounds`].
pub const MAX_ARRAYS: u64 = 4096;

/// The bounds of an object that the driver knows.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ObjectBounds {
    pub start: u64,
    pub readable: u64,
    pub writable: u64,
    /// This is 1 if accesses to the object must be passed to [`Hooks::record_access`].
    pub is_watched: u64,
}

/// The tables that give meaning to the site and object numbers in an instrumented variant.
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
    GridBarrier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Access {
    /// Whether it uses the bytes that it reads, and does not merely write them back.
    pub reads: bool,
    pub writes: bool,
    pub is_atomic: bool,
    /// Whether the code is warp-synchronous, so that this access is ordered with the others of its sub-group.
    pub is_warp_synchronous: bool,
    /// Whether [`Hooks::record_access`] gets a `value`.
    pub has_value: bool,
    pub alignment: u32,
}

/// An object whose size the compiler knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Array {
    pub space: ArraySpace,
    /// The variable's name, which may be empty.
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
