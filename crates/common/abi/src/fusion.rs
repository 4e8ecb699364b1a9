//! The interface for kernel fusion. The compiler describes the bytes that a work-item may access, as formulas in
//! the kernel's arguments. The driver has the arguments' values, and decides what to fuse.

use serde::{Deserialize, Serialize};

/// All of a kernel's accesses to global memory. A kernel that has a footprint has no other side effect.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footprint {
    /// Each term refers only to earlier ones.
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

/// An integer expression. It wraps, and only its low bits are significant until it is extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    Unknown,
    Number(i64),
    Argument(Word),
    /// A work-item function of a dimension below 3.
    Range(RangeValue, usize),
    Add(TermId, TermId),
    Subtract(TermId, TermId),
    Multiply(TermId, TermId),
    /// The quotient of two extended terms.
    Divide(TermId, TermId),
    Extend(TermId, IntegerType),
    /// An extended term, shifted by this many bits.
    ShiftRight(TermId, u32),
    InductionVariable(InductionVariable),
}

/// A loop's induction variable. It begins at `start`, and grows by `step` while the loop's test holds. Both terms
/// are extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InductionVariable {
    pub start: TermId,
    pub step: TermId,
    pub limit: Limit,
    /// Whether the loop tests the next value. Otherwise the first value that fails the test is still used.
    pub tests_next: bool,
    pub ty: IntegerType,
}

/// The greater side of a comparison. It is kept as written, since adjusting it by one or by a step could wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limit {
    /// This term is extended.
    pub term: TermId,
    pub is_inclusive: bool,
}

/// The condition that an extended term is within a limit.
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
    /// The offset in bytes from that pointer.
    pub offset: TermId,
    pub bytes: u64,
    pub kind: AccessKind,
    /// The access happens only where all of these conditions hold.
    pub guards: Vec<Guard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AccessKind {
    Read,
    Write,
    /// A read that assumes that the memory does not change while the kernel runs.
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
    /// Each of these words takes its value from the parameter with the given index, so that the compiler sees which
    /// are equal.
    pub links: Vec<(Word, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parameter {
    Integer { bytes: u32 },
    Pointer(Sharing),
}

/// Says who else can observe the bytes behind a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sharing {
    /// Another pointer of the kernel may access them.
    Aliased,
    /// No other pointer of the kernel accesses them, but later commands may.
    Exclusive,
    /// Only later runs of the same kernel can observe them.
    Unobserved,
}
