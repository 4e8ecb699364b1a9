//! A kernel that has been bound to a variant.

use keel_abi::variant::EntryKind;
use keel_llvm::{Module, Value};

use crate::vector_factor::Geometry;

/// This refers to functions and variables by name, so it is valid for any clone of the module and after any
/// pass.
#[derive(Clone, Debug)]
pub struct Kernel {
    /// Whether a debugger must be able to find the variables of the running work-item.
    pub is_debuggable: bool,
    pub(crate) name: String,
    pub(crate) entry: EntryKind,
    /// Whether the work-items of a sub-group may exchange values through memory without a barrier.
    pub(crate) is_warp_synchronous: bool,
    pub(crate) geometry: Geometry,
    pub(crate) width: Option<u32>,
    pub(crate) arguments: Vec<ArgumentSlot>,
    /// The kernel's variables in local memory.
    pub(crate) local_variables: Vec<LocalVariable>,
}

#[derive(Clone, Debug)]
pub(crate) struct LocalVariable {
    pub name: String,
    pub offset: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ArgumentSlot {
    pub offset: u32,
    /// Whether the argument is a struct, so that the parameter points into the argument block.
    pub is_in_place: bool,
}

impl Kernel {
    pub(crate) fn function(&self, module: &Module) -> Value {
        module.function(&self.name).expect("the kernel is in its module")
    }
}
