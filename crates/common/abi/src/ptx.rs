//! The second stage for NVIDIA's GPUs: what the driver asks for, and how it launches what it gets.
//!
//! An entry takes the kernel's arguments one by one, each as the argument block has it. Its last parameter
//! is a [`crate::frame::Frame`] by value, followed by a descriptor for each image argument. An image's handle
//! has its descriptor's index in place of an address. A thread block is a work-group. All local memory is
//! dynamic shared memory.

use serde::{Deserialize, Serialize};

use crate::program::{ArgumentKind, KernelInfo};
use crate::variant::KnownArgument;

/// Ampere, as ten times the major compute capability and the minor one. Later GPUs run its code too.
pub const OLDEST_ARCHITECTURE: u32 = 80;
/// The first CUDA driver that reads PTX 8.1, as a thousand times its major version and ten times the minor.
pub const OLDEST_DRIVER: u32 = 12010;

/// The size of the widest load or store.
pub const VECTOR_BYTES: u64 = 16;
/// The alignment of dynamic shared memory. A kernel that needs more rounds the address up, and must be given that
/// much extra.
pub const SHARED_ALIGNMENT: u32 = 128;
pub const WARP: u32 = 32;
pub const MAX_BLOCK_THREADS: u32 = 1024;

/// One kernel, under assumptions that the driver guarantees at each launch.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GpuVariant {
    pub kernel: String,
    pub sub_group_size: u32,
    pub images: u32,
    pub local_alignment: u32,
    pub shape: Shape,
    /// Every pointer argument is a multiple of [`VECTOR_BYTES`].
    pub is_aligned: bool,
    pub known_arguments: Vec<KnownArgument>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape {
    pub block: Block,
    pub grid: Grid,
    /// An upper bound on the range's number of dimensions.
    pub dimensions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Block {
    Exactly([u32; 3]),
    /// The block has at most this many threads, which bounds the registers of each.
    AtMost(u32),
}

/// What the CUDA grid covers. Except with `Part`, the global offset is zero and the grid spans less than 2^31
/// threads in each dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Grid {
    /// The grid covers the frame's box.
    Part,
    /// The grid covers exactly the whole range.
    Exact,
    /// The grid is larger than the range, for a kernel that does not observe work-groups. The spare threads do
    /// nothing.
    Overhanging,
}

impl GpuVariant {
    pub fn new(
        kernel: &KernelInfo,
        shape: Shape,
        is_aligned: bool,
        known_arguments: Vec<KnownArgument>,
    ) -> Self {
        let images = kernel.arguments.iter().filter(|it| matches!(it.kind, ArgumentKind::Image { .. }));
        let images = images.count() as u32;
        let sub_group_size = kernel.required_sub_group_size.unwrap_or(WARP);
        let local_alignment = kernel.local_alignment;
        let kernel = kernel.name.clone();
        Self { kernel, sub_group_size, images, local_alignment, shape, is_aligned, known_arguments }
    }

    /// Returns the variant that is valid for every launch.
    pub fn general(kernel: &KernelInfo) -> Self {
        let required = kernel.required_group_size.filter(|_| kernel.uniform_groups);
        let block = required.map_or(Block::AtMost(MAX_BLOCK_THREADS), Block::Exactly);
        Self::new(kernel, Shape { block, grid: Grid::Part, dimensions: 3 }, false, Vec::new())
    }
}

/// PTX allows fewer characters in a name than the front ends do.
pub fn entry_name(kernel: &str) -> String {
    let spell = |byte: u8| match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' => char::from(byte).to_string(),
        _ => format!("${byte:02x}"),
    };
    format!("keel_{}", kernel.bytes().map(spell).collect::<String>())
}
