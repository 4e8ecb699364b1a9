//! Atomic additions that go to the thread's own copy of a buffer: see [`keel_abi::partial_sums`].

use std::mem::offset_of;

use keel_abi::frame::Frame;
use keel_abi::partial_sums::PartialSum;
use keel_llvm::{AtomicOp, Builder, IntPredicate, Type, Value};

use crate::emit::branches::if_likely;
use crate::emit::context::read_frame;
use crate::emit::widener::Widener;
use crate::input::Input;
use crate::instruction::partial_sum_of;

impl Widener<'_> {
    fn partial_sum_field(&self, number: usize, field: usize, ty: Type) -> Value {
        let all = self.cx.input(Input::Frame(offset_of!(Frame, partial_sums)), Type::pointer(0));
        read_frame(&Builder::before(self.cx.prologue), all, number * size_of::<PartialSum>() + field, ty)
    }

    /// Emits one work-item's addition.
    pub fn add_to_partial_sum(&self, atomic: Value, number: usize, operands: &[Value]) {
        let b = self.b;
        let field = |field, ty| self.partial_sum_field(number, field, ty);
        let offset =
            b.sub(b.ptrtoint(operands[0], Type::i64()), field(offset_of!(PartialSum, start), Type::i64()));
        let is_copied =
            b.icmp(IntPredicate::LLVMIntULT, offset, field(offset_of!(PartialSum, bytes), Type::i64()));
        if_likely(b, is_copied, |is_copied| {
            if is_copied {
                let address = b.offset(field(offset_of!(PartialSum, copy), Type::pointer(0)), offset);
                let old = b.load(atomic.ty(), address, 1);
                let subtracts = atomic.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpSub;
                b.store(
                    if subtracts { b.sub(old, operands[1]) } else { b.add(old, operands[1]) },
                    address,
                    1,
                );
            } else {
                self.copy(atomic, operands);
            }
            Vec::new()
        });
    }

    /// Emits all lanes' additions. Collisions are worth combining only in a launch that has no copy. Returns false for
    /// any other instruction.
    pub fn add_lanes_to_partial_sum(&mut self, atomic: Value) -> bool {
        let Some(number) = partial_sum_of(atomic).filter(|_| self.plan.combines_collisions(atomic)) else {
            return false;
        };
        let bytes = self.partial_sum_field(number, offset_of!(PartialSum, bytes), Type::i64());
        self.if_else(self.b.icmp(IntPredicate::LLVMIntNE, bytes, Value::i64(0)), None, |this, has_copy| {
            if has_copy {
                this.repeat_per_lane_without_remark(atomic, this.plan.vf.rows > 1);
            } else {
                this.combine_collisions(atomic);
            }
            Vec::new()
        });
        true
    }
}
