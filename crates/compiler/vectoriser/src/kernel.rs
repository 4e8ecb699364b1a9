//! A kernel that has been bound to a variant.

use keel_abi::passes::Passes;
use keel_abi::variant::EntryKind;
use keel_abi::vector_factor::VectorFactor;
use keel_llvm::{Module, Value};

use crate::analysis::exchanges::exchanges_without_barrier;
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
    /// The factor that measurement has chosen.
    pub(crate) factor: Option<VectorFactor>,
    pub(crate) passes: Passes,
    /// The bytes between the local memories of merged work-groups.
    pub(crate) local_pitch: u64,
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
    pub bytes: u32,
    /// Whether it is an image or a sampler.
    pub is_handle: bool,
    /// Whether the argument is a struct, so that the parameter points into the argument block.
    pub is_in_place: bool,
}

impl Kernel {
    pub fn merges_groups(&self) -> bool {
        self.geometry.merged_groups > 1
    }

    /// Leaves the vectoriser one cheap choice: scalar code, or else the factor that the sub-groups need.
    pub fn prefer_quick_code(&mut self, module: &Module) {
        if self.geometry.sub_group.is_none() && !self.may_rely_on_running_in_step(module) {
            self.width.get_or_insert(1);
        }
    }

    pub(crate) fn may_rely_on_running_in_step(&self, module: &Module) -> bool {
        self.geometry.local_size != Some([1; 3]) && exchanges_without_barrier(self.function(module))
    }

    pub(crate) fn function(&self, module: &Module) -> Value {
        module.function(&self.name).expect("the kernel is in its module")
    }
}
