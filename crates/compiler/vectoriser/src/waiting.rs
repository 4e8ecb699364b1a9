//! The calls by which a prepared kernel tells the schedule where a work-item may wait for others.

use keel_ir::ops::Op;
use keel_llvm::{Builder, Type, Value};

const YIELD: &str = "spmd.yield";
const RELEASE: &str = "spmd.release";
const ADVISORY: &str = "spmd.advisory";

/// The bits of a work-item's reason to yield. They lie where its state keeps them.
pub mod reason {
    /// Set with any other.
    pub const YIELDED: i32 = 1 << 3;
    /// What it polls may be written by another group.
    pub const GLOBAL: i32 = 1 << 4;
    /// Its loop may end by itself. Otherwise it surely waits.
    pub const BUSY: i32 = 1 << 5;
    /// It tries to take a lock, which a lane that has left the same loop may hold.
    pub const LOCK: i32 = 1 << 6;
    /// It reads what it has read before, and the kernel's own code may write there.
    pub const OWN: i32 = 1 << 7;
    /// The holder of its lock may be waiting at a collective.
    pub const HELD_ACROSS_COLLECTIVE: i32 = 1 << 8;

    pub const ALL: i32 = YIELDED | GLOBAL | BUSY | LOCK | OWN | HELD_ACROSS_COLLECTIVE;
}

/// Ends an iteration of a loop that polls.
pub struct Yield {
    /// Zero if the work-item has seen something new. Otherwise it lets others run.
    pub reason: Value,
    pub is_global: bool,
    /// Seeing something new here is no sign of progress, since an outer loop may repeat the same iterations.
    pub is_covered: bool,
}

impl Yield {
    pub fn of(instruction: Value) -> Option<Self> {
        let is_true = |n| !instruction.operand(n).is_zero();
        if instruction.callee()?.name() != YIELD {
            return None;
        }
        Some(Self { reason: instruction.operand(0), is_global: is_true(1), is_covered: is_true(2) })
    }

    pub fn emit(self, b: &Builder) {
        let arguments = [self.reason, Value::bool(self.is_global), Value::bool(self.is_covered)];
        b.call(b.declare(YIELD, Type::void(), &arguments.map(Value::ty)).0, &arguments);
    }
}

pub fn polls_global_memory(instruction: Value) -> bool {
    Yield::of(instruction).is_some_and(|it| it.is_global)
}

/// Follows a write that may end the wait of lanes which have fallen behind, so that they can catch up.
pub fn emit_release(b: &Builder) {
    b.call(b.declare(RELEASE, Type::void(), &[]).0, &[]);
}

pub fn is_release(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.name() == RELEASE)
}

/// A barrier that only improves the order of accesses. Work-items that wait for each other need not keep to it.
pub fn emit_advisory_barrier(b: &Builder) {
    Op::Barrier.emit(b, &[]).set_metadata(ADVISORY, Some(Value::node(&[])));
}

pub fn is_advisory_barrier(barrier: Value) -> bool {
    barrier.metadata(ADVISORY).is_some()
}
