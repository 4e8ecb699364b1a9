//! Operations that all work-items of a work-group reach together.

use keel_abi::program::{MAX_GROUP_SIZE, SUB_GROUP_SIZES};
use keel_ir::ops::{Combine, Op, Query, Range};
use keel_ir::space;
use keel_llvm::{Linkage, Type, Value};

use super::convert::limits;
use super::emitter::{Emitter, Sign};
use super::sub_group::Span;

/// A local variable with room for one scalar per sub-group.
const EXCHANGE: &str = "keel.exchange";

/// One side of an async copy.
pub struct StridedPointer {
    pub base: Value,
    /// An `i64` that counts elements.
    pub stride: Value,
}

fn identity(how: Combine, ty: Type) -> Value {
    match how {
        Combine::Add | Combine::Or | Combine::Xor | Combine::UMax | Combine::FAdd => Value::zero(ty),
        Combine::Mul => Value::int(ty, 1),
        Combine::And | Combine::UMin => Value::int(ty, -1),
        Combine::SMin => Value::int(ty, limits(ty.bits(), Sign::Signed).greatest as i64),
        Combine::SMax => Value::int(ty, limits(ty.bits(), Sign::Signed).least as i64),
        Combine::FMul => Value::float(ty, 1.0),
        Combine::FMin => Value::float(ty, f64::INFINITY),
        Combine::FMax => Value::float(ty, f64::NEG_INFINITY),
    }
}

impl Emitter<'_> {
    pub fn barrier(&self) {
        self.op(Op::Barrier, &[]);
    }

    fn exchange_slot(&self, index: Value) -> Value {
        let variable = self.module.global(EXCHANGE).unwrap_or_else(|| {
            let ty = Type::i64().array((MAX_GROUP_SIZE / SUB_GROUP_SIZES[0]).into());
            let variable = self.module.add_global(EXCHANGE, ty, space::LOCAL).set_alignment(8);
            variable.set_initializer(Value::undef(ty));
            variable.set_linkage(Linkage::LLVMInternalLinkage);
            variable
        });
        self.gep(Type::i64(), variable, &[index])
    }

    /// The value of the work-item with this `i64` local linear ID.
    pub fn work_group_broadcast(&self, value: Value, from: Value) -> Value {
        let slot = self.exchange_slot(Value::i32(0));
        self.when(self.equal(self.local_linear_id(), from), |e| {
            e.store(value, slot, 8);
        });
        self.barrier();
        let shared = self.load(value.ty(), slot, 8);
        self.barrier();
        shared
    }

    fn combine(&self, how: Combine, x: Value, y: Value) -> Value {
        match how {
            Combine::Add => self.add(x, y),
            Combine::Mul => self.mul(x, y),
            Combine::SMin => self.min(Sign::Signed, x, y),
            Combine::SMax => self.max(Sign::Signed, x, y),
            Combine::UMin => self.min(Sign::Unsigned, x, y),
            Combine::UMax => self.max(Sign::Unsigned, x, y),
            Combine::And => self.and(x, y),
            Combine::Or => self.or(x, y),
            Combine::Xor => self.xor(x, y),
            Combine::FAdd => self.fadd(x, y),
            Combine::FMul => self.fmul(x, y),
            Combine::FMin => self.elementwise("llvm.minnum", &[x, y]),
            Combine::FMax => self.elementwise("llvm.maxnum", &[x, y]),
        }
    }

    /// A reduction or a scan of scalars: within each sub-group, then over the sub-groups' totals in order.
    pub fn work_group_combine(&self, how: Combine, span: Span, value: Value) -> Value {
        let x = self.promote(value);
        let ty = x.ty();
        let sub_group = self.query(Query::SubGroupId);
        self.store(self.sub_group_combine(how, Span::All, x, 0), self.exchange_slot(sub_group), 8);
        self.barrier();
        // One work-item does this for all, or the cost would grow with the square of the work-group's size.
        self.when(self.equal(self.local_linear_id(), Value::i64(0)), |e| e.accumulate_totals(how, span, ty));
        self.barrier();
        let result = match span {
            Span::All => self.load(ty, self.exchange_slot(Value::i32(0)), 8),
            _ => {
                let before = self.load(ty, self.exchange_slot(sub_group), 8);
                self.combine(how, before, self.sub_group_combine(how, span, x, 0))
            }
        };
        // The next collective must not overwrite a total that someone has yet to read.
        self.barrier();
        self.demote(result, value.ty())
    }

    /// For a reduction, leaves the work-group's total in the first slot. For a scan, leaves in each slot the
    /// total of the earlier sub-groups.
    fn accumulate_totals(&self, how: Combine, span: Span, ty: Type) {
        let is_scan = span != Span::All;
        let first = self.exchange_slot(Value::i32(0));
        let total = self.variable(ty, 8);
        self.store(if is_scan { identity(how, ty) } else { self.load(ty, first, 8) }, total, 8);
        self.count(
            Value::i32((!is_scan).into()),
            self.sub_group_count(Range::LocalSize),
            Value::i32(1),
            |e, index| {
                let before = e.load(ty, total, 8);
                let slot = e.exchange_slot(index);
                e.store(e.combine(how, before, e.load(ty, slot, 8)), total, 8);
                if is_scan {
                    e.store(before, slot, 8);
                }
            },
        );
        if !is_scan {
            self.store(self.load(ty, total, 8), first, 8);
        }
    }

    /// Copies `count` elements of `bytes` each, divided among the work-group. A barrier completes the copy.
    pub fn work_group_copy(&self, to: StridedPointer, from: StridedPointer, count: Value, bytes: u32) {
        let word = Type::int(8 * bytes.min(8));
        let element = if bytes > 8 { word.vector(bytes / 8) } else { word };
        self.count(self.local_linear_id(), count, self.volume(Range::LocalSize), |e, index| {
            let address = |StridedPointer { base, stride }| e.gep(element, base, &[e.mul(index, stride)]);
            e.store(e.load(element, address(from), 1), address(to), 1);
        });
    }
}
