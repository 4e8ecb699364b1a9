//! The marker calls that tell the schedule where a work-item may wait for others.

use keel_ir::ops::Op;
use keel_llvm::{Builder, Type, Value};

const YIELD: &str = "spmd.yield";
const RELEASE: &str = "spmd.release";
const ADVISORY: &str = "spmd.advisory";

/// The bits that say why a work-item yields. They have the same positions in the work-item's state word.
pub mod reason {
    /// This bit is set whenever any other is.
    pub const YIELDED: i32 = 1 << 3;
    /// Another work-group may write the polled memory.
    pub const GLOBAL: i32 = 1 << 4;
    /// The loop may end by itself. Without this bit, the work-item is certainly waiting.
    pub const BUSY: i32 = 1 << 5;
    /// The work-item tries to take a lock, which a lane that has left the same loop may hold.
    pub const LOCK: i32 = 1 << 6;
    /// The work-item has read the same values as before, from memory that the kernel itself may write.
    pub const OWN: i32 = 1 << 7;
    /// The holder of the lock may be waiting at a collective.
    pub const HELD_ACROSS_COLLECTIVE: i32 = 1 << 8;

    pub const ALL: i32 = YIELDED | GLOBAL | BUSY | LOCK | OWN | HELD_ACROSS_COLLECTIVE;
}

/// The marker at the end of each iteration of a polling loop.
pub struct Yield {
    /// Zero if the work-item has read a new value. Otherwise it holds [`reason`] bits, and the work-item lets
    /// others run.
    pub reason: Value,
    pub is_global: bool,
    /// Whether an outer loop may repeat the same iterations, so that a new value here is no sign of progress.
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

/// Emits the marker that follows a write which may end the wait of lanes that have fallen behind. It lets
/// them catch up.
pub fn emit_release(b: &Builder) {
    b.call(b.declare(RELEASE, Type::void(), &[]).0, &[]);
}

pub fn is_release(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.name() == RELEASE)
}

/// Emits a barrier that only improves locality. Work-items that wait for each other may ignore it.
pub fn emit_advisory_barrier(b: &Builder) {
    Op::Barrier.emit(b, &[]).set_metadata(ADVISORY, Some(Value::node(&[])));
}

pub fn is_advisory_barrier(barrier: Value) -> bool {
    barrier.metadata(ADVISORY).is_some()
}
