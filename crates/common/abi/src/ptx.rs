//! The second stage for NVIDIA's GPUs: what the driver asks for, and how it launches what it gets.
//!
//! An entry takes the kernel's arguments one by one, each as the argument block has it, and then a
//! [`crate::frame::Frame`] by value. A block is a group, and the grid is the frame's box. All local memory
//! is dynamic shared memory.

use serde::{Deserialize, Serialize};

use crate::variant::KnownArgument;

/// Ampere, as ten times the major compute capability and the minor one. Later GPUs run its code too.
pub const OLDEST_ARCHITECTURE: u32 = 80;

/// One kernel, under assumptions that the driver guarantees at each launch.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GpuVariant {
    pub kernel: String,
    pub local_size: Option<[u32; 3]>,
    /// The grid is the whole range, the global offset is zero, and every global size is below 2^31.
    pub plain_range: bool,
    pub known_arguments: Vec<KnownArgument>,
}

/// PTX allows fewer characters in a name than the front ends do.
pub fn entry_name(kernel: &str) -> String {
    let spell = |byte: u8| match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' => char::from(byte).to_string(),
        _ => format!("${byte:02x}"),
    };
    format!("keel_{}", kernel.bytes().map(spell).collect::<String>())
}
