//! Atomic operations and fences, emitted as LLVM's own instructions.

use keel_llvm::Ordering::{
    self, LLVMAtomicOrderingAcquire as Acquire, LLVMAtomicOrderingAcquireRelease as AcquireRelease,
    LLVMAtomicOrderingMonotonic as Relaxed, LLVMAtomicOrderingRelease as Release,
};
use keel_llvm::{AtomicOp, Type, Value};

use super::emitter::{Emitter, integer_like};

/// The work-items that must see an operation as atomic and ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// A work-group, or any part of one.
    WorkGroup,
    Device,
    /// The host and all devices.
    System,
}

#[derive(Clone, Copy, Debug)]
pub struct Consistency {
    pub order: Ordering,
    pub scope: Scope,
}

/// The outcome of a compare-and-swap.
pub struct Exchange {
    pub old: Value,
    pub succeeded: Value,
}

impl Consistency {
    pub const RELAXED: Self = Self { order: Relaxed, scope: Scope::System };

    fn scoped(self, instruction: Value) -> Value {
        instruction.set_scope(match self.scope {
            Scope::WorkGroup => "workgroup",
            Scope::Device => "device",
            Scope::System => "",
        })
    }
}

/// The part of a memory order that applies to a load.
fn for_load(order: Ordering) -> Ordering {
    match order {
        Release => Relaxed,
        AcquireRelease => Acquire,
        other => other,
    }
}

impl Emitter<'_> {
    pub fn atomic_load(&self, ty: Type, address: Value, how: Consistency) -> Value {
        let load = self.load(integer_like(ty), address, ty.bits() / 8);
        self.bitcast(how.scoped(load.set_ordering(for_load(how.order))), ty)
    }

    pub fn atomic_store(&self, address: Value, value: Value, how: Consistency) -> Value {
        let order = match how.order {
            Acquire => Relaxed,
            AcquireRelease => Release,
            other => other,
        };
        how.scoped(self.store(self.bits_of(value), address, value.ty().bits() / 8).set_ordering(order))
    }

    /// Emits a read-modify-write, and returns the old value.
    pub fn atomic_update(&self, op: AtomicOp, address: Value, operand: Value, how: Consistency) -> Value {
        let passed = if op == AtomicOp::LLVMAtomicRMWBinOpXchg { self.bits_of(operand) } else { operand };
        self.bitcast(how.scoped(self.atomic_rmw(op, address, passed, how.order)), operand.ty())
    }

    /// Emits a compare-and-swap, which compares bit patterns.
    pub fn atomic_compare_exchange(
        &self,
        address: Value,
        expected: Value,
        desired: Value,
        how: Consistency,
        failure: Ordering,
    ) -> Exchange {
        let old = self.bits_of(expected);
        let new = self.bits_of(desired);
        let outcome = how.scoped(self.compare_exchange(address, old, new, how.order, for_load(failure)));
        Exchange {
            old: self.bitcast(self.extract_value(outcome, 0), expected.ty()),
            succeeded: self.extract_value(outcome, 1),
        }
    }

    /// Emits a barrier, with fences if its scope is wider than the work-group. The barrier itself orders all
    /// memory within the work-group.
    pub fn fenced(&self, how: Consistency, barrier: impl FnOnce()) {
        let fence = || {
            if how.scope != Scope::WorkGroup {
                self.atomic_fence(how);
            }
        };
        fence();
        barrier();
        fence();
    }

    pub fn atomic_fence(&self, how: Consistency) {
        if how.order != Relaxed {
            how.scoped(self.fence(how.order));
        }
    }
}
