//! Legalises half precision, leaving only what x86 can do without calling compiler-rt.
//!
//! Single precision has more than twice the bits, so computing in it and rounding again gives the correctly
//! rounded sum, difference, product and quotient.

use keel_llvm::{AtomicOp, FloatPredicate, Module, Opcode, Ordering, Type, Value};

use crate::emit::{Emitter, Rounding, integer_like};

pub fn legalise(module: &Module, has_conversions: bool) {
    let is_half = |value: Value| value.ty().element() == Type::f16();
    let all = module.functions().into_iter().flat_map(Value::instructions);
    let candidates: Vec<Value> = all
        .filter(|&instruction| {
            !instruction.is_phi() && (is_half(instruction) || instruction.operands().any(is_half))
        })
        .collect();
    for instruction in candidates {
        let rewriter = Rewriter { emitter: Emitter::before(module, instruction), has_conversions };
        if let Some(replacement) = rewriter.rewrite(instruction) {
            instruction.replace_uses_with(replacement);
            instruction.erase();
        }
    }
}

struct Rewriter<'a> {
    emitter: Emitter<'a>,
    has_conversions: bool,
}

impl Rewriter<'_> {
    fn rewrite(&self, instruction: Value) -> Option<Value> {
        use Opcode::*;
        let e = &self.emitter;
        let ty = instruction.ty();
        let opcode = instruction.opcode()?;
        let operand = |index| self.extend(instruction.operand(index));
        let single = || ty.with_element(Type::f32());
        Some(match opcode {
            LLVMFPTrunc => self.round(instruction.operand(0)),
            LLVMCall if instruction.callee()?.name().starts_with("llvm.fmuladd.") => {
                self.round(e.mad(operand(0), operand(1), operand(2)))
            }
            LLVMCall if instruction.callee()?.name().starts_with("llvm.fma.") => {
                let wide = |index| e.fpext(operand(index), ty.with_element(Type::f64()));
                self.round(e.fadd(e.fmul(wide(0), wide(1)), wide(2)))
            }
            LLVMAtomicRMW if instruction.atomic_op() != AtomicOp::LLVMAtomicRMWBinOpXchg => {
                self.update(instruction)
            }
            _ if self.has_conversions => return None,
            LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv => self.round(e.binary(opcode, operand(0), operand(1))),
            LLVMFNeg => self.round(e.fneg(operand(0))),
            LLVMFCmp => e.fcmp(instruction.float_predicate(), operand(0), operand(1)),
            LLVMFPExt | LLVMFPToSI | LLVMFPToUI => e.cast(opcode, operand(0), ty),
            LLVMSIToFP | LLVMUIToFP => self.round(e.cast(opcode, instruction.operand(0), single())),
            _ => return None,
        })
    }

    fn extend(&self, half: Value) -> Value {
        let e = &self.emitter;
        if self.has_conversions {
            return e.fpext(half, half.ty().with_element(Type::f32()));
        }
        e.per_element(&[e.bits_of(half)], |bits| e.pure_call("half.extend", Type::f32(), bits))
    }

    /// Rounds single or double precision to half precision.
    fn round(&self, value: Value) -> Value {
        let e = &self.emitter;
        let single = if value.ty().bits() == 64 { self.round_to_odd(value) } else { value };
        let half = value.ty().with_element(Type::f16());
        if self.has_conversions {
            return e.fptrunc(single, half);
        }
        e.bitcast(e.per_element(&[single], |x| e.pure_call("half.round", Type::i16(), x)), half)
    }

    /// Rounds to odd: the last bit records whether anything was lost, so that a second rounding is still
    /// correct.
    fn round_to_odd(&self, double: Value) -> Value {
        let e = &self.emitter;
        let single = double.ty().with_element(Type::f32());
        let cut = e.float_to_float(double, single, Rounding::TowardZero);
        let inexact = e.fcmp(FloatPredicate::LLVMRealONE, e.fpext(cut, double.ty()), double);
        e.bitcast(e.or(e.bits_of(cut), e.zext(inexact, integer_like(single))), single)
    }

    /// Expands an `atomicrmw` to a compare-and-swap loop.
    fn update(&self, atomic: Value) -> Value {
        let e = &self.emitter;
        let address = atomic.operand(0);
        let operand = self.extend(atomic.operand(1));
        let seen = e.variable(Type::i16(), 2);
        e.store(e.load(Type::i16(), address, 2).set_ordering(Ordering::LLVMAtomicOrderingMonotonic), seen, 2);
        e.repeat_while(|e| {
            let inner = Rewriter { emitter: e.clone(), has_conversions: self.has_conversions };
            let bits = e.load(Type::i16(), seen, 2);
            let old = inner.extend(e.bitcast(bits, Type::f16()));
            let new = match atomic.atomic_op() {
                AtomicOp::LLVMAtomicRMWBinOpFAdd => e.fadd(old, operand),
                AtomicOp::LLVMAtomicRMWBinOpFSub => e.fsub(old, operand),
                AtomicOp::LLVMAtomicRMWBinOpFMin => e.elementwise("llvm.minnum", &[old, operand]),
                _ => e.elementwise("llvm.maxnum", &[old, operand]),
            };
            let new = e.bits_of(inner.round(new));
            let relaxed = Ordering::LLVMAtomicOrderingMonotonic;
            let outcome = e.compare_exchange(address, bits, new, atomic.ordering(), relaxed);
            e.store(e.extract_value(outcome, 0), seen, 2);
            e.not(e.extract_value(outcome, 1))
        });
        e.bitcast(e.load(Type::i16(), seen, 2), Type::f16())
    }
}
