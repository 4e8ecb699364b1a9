//! The second stage for NVIDIA's GPUs: what the driver asks for, and how it launches what it gets.
//!
//! An entry takes the kernel's arguments one by one, each as the argument block has it. Its last parameter
//! is a [`crate::frame::Frame`] by value, followed by a descriptor for each image argument. An image's handle
//! has its descriptor's index in place of an address. A block is a group. All local memory is dynamic shared
//! memory.

use serde::{Deserialize, Serialize};

use crate::program::{ArgumentKind, KernelInfo};
use crate::variant::KnownArgument;

/// Ampere, as ten times the major compute capability and the minor one. Later GPUs run its code too.
pub const OLDEST_ARCHITECTURE: u32 = 80;
/// The first CUDA driver that reads PTX 8.1, as a thousand times its major version and ten times the minor.
pub const OLDEST_DRIVER: u32 = 12010;

/// Of the widest load or store.
pub const VECTOR_BYTES: u64 = 16;
/// Of dynamic shared memory. A kernel that needs more skips to it, and must be given that much to spare.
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
    /// The range has no more than so many.
    pub dimensions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Block {
    Exactly([u32; 3]),
    /// So many threads, which bounds the registers of each.
    AtMost(u32),
}

/// With all but the first, the global offset is zero and the grid spans less than 2^31 threads each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Grid {
    /// The frame's box.
    Part,
    /// The whole range.
    Exact,
    /// The whole range and more, for a kernel that does not observe groups. The spare threads do nothing.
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

    /// The one that serves every launch.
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
