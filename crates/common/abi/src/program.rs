//! The first stage's result: a portable module and what the driver must know about it.

use serde::{Deserialize, Serialize};

/// The most work-items in one work-group.
pub const MAX_GROUP_SIZE: u32 = 4096;
/// The sub-group sizes that a kernel may require.
pub const SUB_GROUP_SIZES: [u32; 3] = [8, 16, 32];
/// The sub-group size of an ESIMD kernel, whose work-items have vectors of their own. No device lists it.
pub const EXPLICIT_SIMD: u32 = 1;
/// The alignment of an argument block, which is that of the widest type, `long16`.
pub const ARGUMENT_ALIGNMENT: usize = 128;

/// A portable module, as LLVM bitcode, with its description.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    pub kind: ModuleKind,
    #[serde(with = "serde_bytes")]
    pub bitcode: Vec<u8>,
    /// The kernels, in source order. Unless the module is executable, they have nothing but their names, or are
    /// left out.
    pub kernels: Vec<KernelInfo>,
    pub withdrawn: Vec<Withdrawn>,
    pub globals: Globals,
}

/// A variable whose name is this prefix and a function's name holds a pointer to that function.
pub const POINTER_PREFIX: &str = "keel.pointer_to.";

/// A variable named with a constant's name, this infix and the ID of its source file is the host's copy of that
/// constant.
pub const CONSTANT_COPY_INFIX: &str = ".copy.";

impl Module {
    /// The value by which kernels can call a function that the module's source offered.
    pub fn function_pointer(&self, name: &str) -> Option<u64> {
        let is_it = |it: &&Variable| it.name.strip_prefix(POINTER_PREFIX) == Some(name);
        let bytes = &self.globals.variables.iter().find(is_it)?.initial;
        Some(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }
}

/// A kernel that was left out of its module, because it needs what Keel lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withdrawn {
    pub name: String,
    /// The reason, worded to follow the kernel's name.
    pub cause: String,
}

impl std::fmt::Display for Withdrawn {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "kernel '{}' {}", self.name, self.cause)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModuleKind {
    Object,
    Library,
    Executable,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelInfo {
    pub name: String,
    pub arguments: Vec<Argument>,
    /// The size of the argument block.
    pub argument_bytes: u32,
    /// The kernel's own local variables. They lie first in a group's local memory.
    pub local_bytes: u64,
    /// The largest alignment that a local variable or argument needs.
    pub local_alignment: u32,
    /// An estimate of one work-item's private memory, before optimisation.
    pub private_bytes: u64,
    pub required_group_size: Option<[u32; 3]>,
    pub required_sub_group_size: Option<u32>,
    pub required_sub_group_count: Option<u32>,
    /// A sub-group is this many work-items that are consecutive by local linear ID. Unless a size is
    /// required, a GPU takes its warp's.
    pub sub_group_size: u32,
    /// Whether the work-group size must divide the global size.
    pub uniform_groups: bool,
    /// This is false if nothing in the kernel depends on how the range is divided into work-groups.
    pub observes_groups: bool,
    pub prints: bool,
    /// Whether it has a trap or an assertion.
    pub can_fault: bool,
    pub is_recursive: bool,
    /// The attributes as the source declared them, separated by spaces.
    pub attributes: String,
    /// The most work-items in a group, if the source states it, as `__launch_bounds__` does.
    pub max_group_items: Option<u32>,
    /// Whether it may allocate from the heap that [`HEAP_POINTER`] leads to.
    pub uses_heap: bool,
    pub features: Vec<Feature>,
    /// The compute capability that its CUDA or HIP source was compiled for, such as 80.
    pub architecture: Option<u32>,
    /// Whether it may add to the queue that [`LAUNCH_QUEUE_POINTER`] leads to.
    pub launches_kernels: bool,
}

/// The variable that the driver sets to the address of the queue of launches from kernels.
pub const LAUNCH_QUEUE_POINTER: &str = "__keel_launches";

/// The value that a pointer to a kernel has in device code: the FNV-1a hash of its name, kept apart from the numbers
/// of other functions.
pub fn kernel_number(name: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    name.bytes().fold(0xCBF2_9CE4_8422_2325, mix) >> 2 | 1 << 62
}

/// The variable that the driver sets to the address of the kernels' heap.
pub const HEAP_POINTER: &str = "__keel_heap";

/// What a kernel may need, and a device may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feature {
    Half,
    Double,
    Images,
}

impl Feature {
    /// Returns the feature's name in [`crate::language`].
    pub fn name(self) -> &'static str {
        match self {
            Self::Half => "cl_khr_fp16",
            Self::Double => "cl_khr_fp64",
            Self::Images => "__opencl_c_images",
        }
    }
}

/// One parameter, and its place in the argument block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Argument {
    pub kind: ArgumentKind,
    pub offset: u32,
    /// The size is eight for every kind but [`ArgumentKind::Value`].
    pub size: u32,
    /// This is false only if the kernel is known to store nothing through the argument.
    pub is_written: bool,
    pub name: String,
    pub type_name: String,
    pub is_const: bool,
    pub is_restrict: bool,
    pub is_volatile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArgumentKind {
    /// The bytes of a scalar, a vector or a struct.
    Value,
    /// An address.
    Global,
    /// An address.
    Constant,
    /// An offset into the group's local memory, which must be a multiple of `alignment`.
    Local { alignment: u32 },
    /// A handle: see [`crate::image::handle`].
    Image { kind: crate::image::ImageKind, access: Access },
    /// The bits of [`crate::image::Sampler`].
    Sampler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
    ReadWrite,
}

/// The program-scope variables, as one block that the driver allocates per program and device.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Globals {
    pub size: u64,
    pub alignment: u32,
    pub variables: Vec<Variable>,
    /// The kernel that runs C++ constructors. It must run once per block, with one work-item, before any other
    /// kernel.
    pub constructor: Option<KernelInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// A second name, by which the host may ask for it.
    pub host_name: Option<String>,
    pub offset: u64,
    pub size: u64,
    /// The variable's first bytes. The rest are zero.
    #[serde(with = "serde_bytes")]
    pub initial: Vec<u8>,
    /// Offsets in the variable of 64-bit words to which the block's address is added.
    pub relocations: Vec<u64>,
}
