//! Privatisation of integer sums on the CPU: each thread adds to its own copy of a buffer, without locks, and adds
//! that copy to the buffer when its part of the launch ends.

use serde::{Deserialize, Serialize};

use crate::choices::ArgumentField;

pub const MOST_SUMS: usize = 4;

/// The buffers that a kernel only adds to. Nothing in the kernel can tell when those additions happen, as long as it
/// reaches the buffer through no other argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sums {
    pub buffers: Vec<SumBuffer>,
    /// All the pointer arguments through which the kernel reaches memory.
    pub accessed: Vec<ArgumentField>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SumBuffer {
    pub pointer: ArgumentField,
    /// 4 or 8.
    pub element_bytes: u32,
}

/// An addition at one of the `bytes` addresses from `start` on goes to `copy`. Any other is a true atomic.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PartialSum {
    pub start: usize,
    pub bytes: usize,
    pub copy: usize,
}

/// In the order of [`Sums::buffers`].
pub type PartialSums = [PartialSum; MOST_SUMS];

pub static NO_PARTIAL_SUMS: PartialSums = [PartialSum { start: 0, bytes: 0, copy: 0 }; MOST_SUMS];
