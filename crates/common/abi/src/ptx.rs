//! The second stage for NVIDIA's GPUs: what the driver asks for, and how it launches what it gets.
//!
//! An entry takes the kernel's arguments one by one, each as the argument block has it. Its last parameter
//! is a [`crate::frame::Frame`] by value, followed by a descriptor for each image argument and a
//! [`crate::divisors::Reciprocal`] for each of [`Entry::divisors`]. An image's handle has its descriptor's index in
//! place of an address. A thread block is a work-group, unless the variant's choices say otherwise. All local memory
//! is dynamic shared memory.

use serde::{Deserialize, Serialize};

use crate::choices::{Alternatives, ArgumentField, Choices};
use crate::divisors::Divisor;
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
/// The registers of each multiprocessor, on every GPU that Keel runs on.
pub const REGISTERS: u32 = 64 << 10;
/// The constant variable that holds the copies of [`crate::choices::GpuChoices::tables`].
pub const CONSTANT_BANK: &str = "keel_constant_bank";
pub const CONSTANT_BANK_BYTES: usize = 48 << 10;

/// The part of the constant bank that each of this many tables gets.
pub fn table_bytes(tables: usize) -> usize {
    CONSTANT_BANK_BYTES / tables / 256 * 256
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ptx {
    pub text: String,
    /// There is one for each variant.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub divisors: Vec<Divisor>,
    /// Whether it may wait for another block, another kernel or the host.
    pub may_wait: bool,
    /// `None` if it must have no candidates.
    pub alternatives: Option<Alternatives>,
}

/// One kernel, under assumptions that the driver guarantees at each launch.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GpuVariant {
    pub kernel: String,
    pub sub_group_size: u32,
    pub images: u32,
    pub local_alignment: u32,
    pub arguments: Vec<ArgumentField>,
    pub assumptions: Assumptions,
    pub choices: Choices,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Assumptions {
    pub shape: Shape,
    /// Every pointer argument is a multiple of [`VECTOR_BYTES`].
    pub is_aligned: bool,
    /// No constant or `restrict` argument that is only read equals one that is written, as it does if a program uses such a kernel in place.
    pub keeps_restrict: bool,
    pub known_arguments: Vec<KnownArgument>,
}

impl Assumptions {
    pub fn only(shape: Shape) -> Self {
        Self { shape, is_aligned: false, keeps_restrict: false, known_arguments: Vec::new() }
    }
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

impl Block {
    pub fn most_threads(self) -> u32 {
        match self {
            Self::Exactly(size) => size.iter().product(),
            Self::AtMost(threads) => threads,
        }
    }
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
    pub fn new(kernel: &KernelInfo, assumptions: Assumptions) -> Self {
        let images = kernel.arguments.iter().filter(|it| matches!(it.kind, ArgumentKind::Image { .. }));
        let fields = kernel.arguments.iter().map(|it| ArgumentField { offset: it.offset, bytes: it.size });
        Self {
            kernel: kernel.name.clone(),
            sub_group_size: kernel.required_sub_group_size.unwrap_or(WARP),
            images: images.count() as u32,
            local_alignment: kernel.local_alignment,
            arguments: fields.collect(),
            assumptions,
            choices: Choices::default(),
        }
    }

    /// Returns the variant that is valid for every launch.
    pub fn general(kernel: &KernelInfo) -> Self {
        let required = kernel.required_group_size.filter(|_| kernel.uniform_groups);
        let block = required.map_or(Block::AtMost(MAX_BLOCK_THREADS), Block::Exactly);
        Self::new(kernel, Assumptions::only(Shape { block, grid: Grid::Part, dimensions: 3 }))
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
