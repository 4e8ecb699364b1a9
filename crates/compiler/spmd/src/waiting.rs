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
    /// Its loop may end by itself, or changes what others see. Otherwise it surely waits.
    pub const BUSY: i32 = 1 << 5;
    /// It tries to take a lock, which a lane that has left the same loop may hold.
    pub const LOCK: i32 = 1 << 6;
}

/// Ends an iteration of a loop that polls. `reason` is zero if the work-item has seen something new, and else it
/// lets others run.
pub fn emit_yield(b: &Builder, reason: Value, is_global: bool) {
    let arguments = [reason, Value::bool(is_global)];
    b.call(b.declare(YIELD, Type::void(), &arguments.map(Value::ty)).0, &arguments);
}

pub fn is_yield(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.name() == YIELD)
}

pub fn polls_global_memory(instruction: Value) -> bool {
    is_yield(instruction) && !instruction.operand(1).is_zero()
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
