//! Translates a flat kernel's integers to terms. These mirror the kernel's own operations, and so wrap as
//! they do.

use keel_abi::fusion::{Guard, InductionVariable, IntegerType, Limit, RangeValue, Term, TermId};
use keel_ir::access::{GepOffset, ScaledIndex, gep_offset};
use keel_ir::ops::{Op, Range};
use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use crate::flat::Flat;
use crate::guards::{self, Comparison};

pub const UNKNOWN: TermId = 0;

pub struct Terms<'a> {
    flat: &'a Flat,
    pub list: Vec<Term>,
    known: FxHashMap<Value, TermId>,
}

impl<'a> Terms<'a> {
    pub fn new(flat: &'a Flat) -> Self {
        Self { flat, list: vec![Term::Unknown], known: FxHashMap::default() }
    }

    pub fn add(&mut self, term: Term) -> TermId {
        self.list.iter().position(|&it| it == term).unwrap_or_else(|| {
            self.list.push(term);
            self.list.len() - 1
        })
    }

    pub fn number(&mut self, number: i64) -> TermId {
        self.add(Term::Number(number))
    }

    /// The bytes that a `getelementptr` adds.
    pub fn displacement(&mut self, gep: Value) -> TermId {
        let GepOffset { indices, constant } = gep_offset(gep, self.flat.module.layout());
        let start = self.number(constant);
        indices.into_iter().fold(start, |sum, ScaledIndex { index, scale }| {
            let index = if index.ty().bits() < 64 { self.extended(index, true) } else { self.of(index) };
            let scaled = Term::Multiply(index, self.number(scale));
            let scaled = self.add(scaled);
            self.add(Term::Add(sum, scaled))
        })
    }

    pub fn guard(&mut self, comparison: Comparison) -> Guard {
        Guard { lesser: self.extended(comparison.lesser, comparison.signed), limit: self.limit(comparison) }
    }

    fn limit(&mut self, Comparison { greater, or_equal, signed, .. }: Comparison) -> Limit {
        Limit { term: self.extended(greater, signed), is_inclusive: or_equal }
    }

    fn extended(&mut self, value: Value, signed: bool) -> TermId {
        let term = self.of(value);
        if term == UNKNOWN {
            term
        } else {
            self.add(Term::Extend(term, IntegerType { bits: value.ty().bits(), signed }))
        }
    }

    fn of(&mut self, value: Value) -> TermId {
        if let Some(&known) = self.known.get(&value) {
            return known;
        }
        // This entry ends the recursion for a value that depends on itself.
        self.known.insert(value, UNKNOWN);
        let term = if value.ty().is_int() && value.ty().bits() <= 64 { self.read(value) } else { None };
        let id = term.map_or(UNKNOWN, |term| self.add(term));
        self.known.insert(value, id);
        id
    }

    fn read(&mut self, value: Value) -> Option<Term> {
        use Opcode::*;
        if let Some(term) =
            value.as_i64().map(Term::Number).or_else(|| self.flat.word(value).map(Term::Argument))
        {
            return Some(term);
        }
        let operand = |index| value.operand(index);
        let shift = || operand(1).as_u64().filter(|&bits| bits < 63).map(|bits| bits as u32);
        let same = match value.opcode()? {
            LLVMAdd => return Some(Term::Add(self.of(operand(0)), self.of(operand(1)))),
            LLVMOr if value.is_disjoint() => {
                return Some(Term::Add(self.of(operand(0)), self.of(operand(1))));
            }
            LLVMSub => return Some(Term::Subtract(self.of(operand(0)), self.of(operand(1)))),
            LLVMXor if operand(1).as_i64() == Some(-1) => {
                return Some(Term::Subtract(self.number(-1), self.of(operand(0))));
            }
            LLVMMul => return Some(Term::Multiply(self.of(operand(0)), self.of(operand(1)))),
            LLVMShl => return Some(Term::Multiply(self.of(operand(0)), self.number(1 << shift()?))),
            LLVMAShr | LLVMLShr => {
                return Some(Term::ShiftRight(self.extended(operand(0), value.is(LLVMAShr)), shift()?));
            }
            LLVMSDiv | LLVMUDiv => {
                let [dividend, divisor] = [0, 1].map(|n| self.extended(operand(n), value.is(LLVMSDiv)));
                return Some(Term::Divide(dividend, divisor));
            }
            LLVMAnd => return self.masked(operand(0), operand(1).as_u64()?),
            LLVMPHI if value.operand_count() == 2 => {
                return self.induction(value, 0).or_else(|| self.induction(value, 1));
            }
            LLVMCall if let Some(Op::Range(range, dimension)) = Op::of(value) => {
                return Some(Term::Range(range_value(range), dimension));
            }
            LLVMSExt | LLVMZExt => self.extended(operand(0), value.is(LLVMSExt)),
            LLVMTrunc | LLVMFreeze => self.of(operand(0)),
            _ => return None,
        };
        Some(self.list[same])
    }

    /// A mask of the low bits is a zero extension. LLVM clears the mask's bits where it knows that the value
    /// has zeros.
    fn masked(&mut self, value: Value, mask: u64) -> Option<Term> {
        let zeros =
            if value.is(Opcode::LLVMShl) { value.operand(1).as_u64().filter(|&it| it < 63)? } else { 0 };
        let mask = mask | ((1 << zeros) - 1);
        let ty = IntegerType { bits: mask.trailing_ones(), signed: false };
        (mask != 0 && mask.count_ones() == ty.bits).then(|| Term::Extend(self.of(value), ty))
    }

    /// Matches an induction variable: a phi whose incoming value at index `back` is itself plus a step, on an
    /// edge that compares one of the two.
    fn induction(&mut self, phi: Value, back: usize) -> Option<Term> {
        let incoming = phi.incoming();
        let (next, latch) = incoming[back];
        let (start, _) = incoming[1 - back];
        if !next.is(Opcode::LLVMAdd) {
            return None;
        }
        let own = next.operands().position(|it| it == phi)?;
        let (test, tested, signed) = guards::on_edge(latch, phi.block()).into_iter().find_map(|test| {
            let (tested, signed) = match test.lesser.opcode()? {
                Opcode::LLVMSExt => (test.lesser.operand(0), true),
                Opcode::LLVMZExt => (test.lesser.operand(0), false),
                _ => (test.lesser, test.signed),
            };
            [phi, next].contains(&tested).then_some((test, tested, signed))
        })?;
        let induction = InductionVariable {
            start: self.extended(start, signed),
            step: self.extended(next.operand(1 - own as u32), true),
            limit: self.limit(test),
            tests_next: tested == next,
            ty: IntegerType { bits: phi.ty().bits(), signed },
        };
        // The term is not deduplicated, since two loops with equal bounds still count independently.
        self.list.push(Term::InductionVariable(induction));
        Some(Term::Add(self.list.len() - 1, self.number(0)))
    }
}

fn range_value(range: Range) -> RangeValue {
    match range {
        Range::GlobalId => RangeValue::GlobalId,
        Range::LocalId => RangeValue::LocalId,
        Range::GroupId => RangeValue::GroupId,
        Range::GlobalOffset => RangeValue::GlobalOffset,
        Range::GlobalSize => RangeValue::GlobalSize,
        Range::LocalSize => RangeValue::LocalSize,
        Range::EnqueuedLocalSize => RangeValue::EnqueuedLocalSize,
        Range::NumGroups => RangeValue::NumGroups,
    }
}
