//! A kernel that has been bound to a variant.

use keel_abi::variant::EntryKind;
use keel_llvm::{Module, Value};

use crate::vector_factor::Geometry;

/// It names things rather than hold them, so it serves any copy of its module, after any pass.
#[derive(Clone, Debug)]
pub struct Kernel {
    /// A debugger is to find the variables of the running work-item.
    pub is_debuggable: bool,
    pub(crate) name: String,
    pub(crate) entry: EntryKind,
    /// The work-items of a sub-group may pass values to each other through memory, with no barrier.
    pub(crate) is_warp_synchronous: bool,
    pub(crate) geometry: Geometry,
    pub(crate) width: Option<u32>,
    pub(crate) arguments: Vec<ArgumentSlot>,
    /// Each local variable's name, and its offset in local memory.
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
    /// The parameter points to the argument, which is a struct.
    pub is_in_place: bool,
}

impl Kernel {
    pub(crate) fn function(&self, module: &Module) -> Value {
        module.function(&self.name).expect("the kernel is in its module")
    }
}
