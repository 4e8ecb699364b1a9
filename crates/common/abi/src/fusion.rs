//! Making one kernel of several. The compiler says which bytes a work-item may touch, as formulas in the
//! kernel's arguments. The driver has the arguments' values, and decides.

use serde::{Deserialize, Serialize};

/// All that a kernel does to global memory. It has no other effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footprint {
    /// Each refers only to earlier ones.
    pub terms: Vec<Term>,
    pub accesses: Vec<MemoryAccess>,
    pub instructions: usize,
}

/// An index into [`Footprint::terms`].
pub type TermId = usize;

/// Up to eight bytes of an argument block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Word {
    pub offset: u32,
    pub bytes: u32,
}

/// An integer. It wraps, and only its low bits count, until it is extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    Unknown,
    Number(i64),
    Argument(Word),
    /// In a dimension below 3.
    Range(RangeValue, usize),
    Add(TermId, TermId),
    Subtract(TermId, TermId),
    Multiply(TermId, TermId),
    /// Of extended terms.
    Divide(TermId, TermId),
    Extend(TermId, IntegerType),
    /// Of an extended term, by so many bits.
    ShiftRight(TermId, u32),
    InductionVariable(InductionVariable),
}

/// A loop's variable: `start`, and then each further `step` while the loop's test holds. Both are extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InductionVariable {
    pub start: TermId,
    pub step: TermId,
    pub limit: Limit,
    /// Whether the test is of the next value. Otherwise the first value that fails it is still used.
    pub tests_next: bool,
    pub ty: IntegerType,
}

/// The greater side of a comparison, as it is written: moving it by one or by a step could wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limit {
    /// It is extended.
    pub term: TermId,
    pub is_inclusive: bool,
}

/// An extended term is within a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guard {
    pub lesser: TermId,
    pub limit: Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IntegerType {
    pub bits: u32,
    pub signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RangeValue {
    GlobalId,
    LocalId,
    GroupId,
    GlobalOffset,
    GlobalSize,
    LocalSize,
    EnqueuedLocalSize,
    NumGroups,
}

/// One load or store.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryAccess {
    /// The offset in the argument block of the pointer that it starts from.
    pub pointer: u32,
    /// In bytes from there.
    pub offset: TermId,
    pub bytes: u64,
    pub kind: AccessKind,
    /// It happens only where all of these hold.
    pub guards: Vec<Guard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AccessKind {
    Read,
    Write,
    /// A read that takes the memory not to change while the kernel runs.
    Constant,
}

/// A kernel in which each work-item runs the parts in turn. It takes the parameters, and then one value that
/// holds the parts' argument blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fusion {
    pub parts: Vec<Part>,
    pub parameters: Vec<Parameter>,
    pub block_bytes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// An index into the modules of the request.
    pub module: usize,
    pub kernel: String,
    pub block_offset: u32,
    /// Words that come from the parameter with this index, so that the compiler sees which are equal.
    pub links: Vec<(Word, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parameter {
    Integer { bytes: u32 },
    Pointer(Sharing),
}

/// Who else sees the bytes that a pointer reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sharing {
    /// Another pointer of the kernel may.
    Aliased,
    /// Whatever comes after the kernel.
    Exclusive,
    /// Only later runs of the same kernel.
    Unobserved,
}
