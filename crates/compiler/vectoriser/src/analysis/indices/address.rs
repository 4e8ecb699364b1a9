//! Decomposes addresses into exact sums of values that generated code has at hand.

use keel_ir::access::{GepOffset, ScaledIndex, gep_offset};
use keel_llvm::{DataLayout, Opcode, Value};

use crate::analysis::shape::Shapes;

/// `value`, extended to 64 bits, times `scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub value: Value,
    pub signed: bool,
    pub scale: i64,
}

/// `base` plus the terms plus a constant, in bytes. It wraps at 64 bits, as addresses do.
#[derive(Clone, Debug)]
pub struct Address {
    pub base: Value,
    pub terms: Vec<Term>,
    pub constant: i64,
}

/// Decomposes addresses. Two addresses with the same base and terms are a constant apart.
pub struct AddressSplitter<'a> {
    pub shapes: &'a Shapes,
    pub layout: DataLayout,
    /// Whether an instruction's operands are available where the address is used.
    pub is_available: &'a dyn Fn(Value) -> bool,
}

/// The depth to which expressions are followed.
const DEPTH: u32 = 10;

impl AddressSplitter<'_> {
    pub fn split(&self, pointer: Value) -> Address {
        let mut address = Address { base: pointer, terms: Vec::new(), constant: 0 };
        for _ in 0..DEPTH {
            let base = address.base;
            if !base.is_instruction() || !base.is(Opcode::LLVMGetElementPtr) || !(self.is_available)(base) {
                break;
            }
            let GepOffset { indices, constant } = gep_offset(base, self.layout);
            address.constant = address.constant.wrapping_add(constant);
            for ScaledIndex { index: value, scale } in indices {
                self.add(&mut address, Term { value, signed: true, scale }, DEPTH);
            }
            address.base = base.operand(0);
        }
        address
    }

    fn add(&self, address: &mut Address, term: Term, depth: u32) {
        use Opcode::*;
        let Term { value, signed, scale } = term;
        if let Some(number) = if signed { value.as_i64() } else { value.as_u64().map(|number| number as i64) }
        {
            address.constant = address.constant.wrapping_add(number.wrapping_mul(scale));
            return;
        }
        let is_wide = value.ty().bits() == 64;
        let is_followed = depth > 0 && value.is_instruction() && (self.is_available)(value);
        let opcode = if is_followed { value.opcode() } else { None };
        let never_wraps = || is_wide || if signed { value.has_nsw() } else { value.has_nuw() };
        // A sum of two varying operands is not split, because one 32-bit index lets a gather load twice as
        // many lanes.
        let is_separable = || value.operands().any(|operand| !self.shapes.of(operand).is_varying());
        let factor = || value.operand(1).as_i64().filter(|&number| number >= 0);
        let mut part = |index: u32, signed: bool, factor: i64| {
            let term = Term { value: value.operand(index), signed, scale: scale.wrapping_mul(factor) };
            self.add(address, term, depth - 1);
        };
        match opcode {
            Some(LLVMSExt) if signed || is_wide => part(0, true, 1),
            Some(LLVMZExt) => part(0, value.is_non_negative(), 1),
            Some(opcode @ (LLVMAdd | LLVMSub)) if never_wraps() && is_separable() => {
                part(0, signed, 1);
                part(1, signed, if opcode == LLVMSub { -1 } else { 1 });
            }
            Some(LLVMOr) if value.is_disjoint() && is_separable() => {
                part(0, signed, 1);
                part(1, signed, 1);
            }
            Some(LLVMMul)
                if never_wraps()
                    && let Some(factor) = factor() =>
            {
                part(0, signed, factor)
            }
            Some(LLVMShl)
                if never_wraps()
                    && let Some(bits) = factor().filter(|&bits| bits < 40) =>
            {
                part(0, signed, 1 << bits);
            }
            _ => address.terms.push(Term { signed: signed || is_wide, ..term }),
        }
    }
}
