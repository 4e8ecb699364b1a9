//! Replaces each division by a value that is fixed for the launch. [`keel_abi::divisors`] has the method.

use std::mem::offset_of;

use keel_abi::choices::ArgumentField;
use keel_abi::divisors::{Divisor, Node, Operation, Operator, Reciprocal};
use keel_abi::ptx::GpuVariant;
use keel_llvm::{AttributePlace, Builder, IntPredicate, Opcode, Type, Value};
use rustc_hash::FxHashMap;

use super::launch::{frame_field, frame_type};
use super::registers;

/// These bound the driver's work for each launch.
const MOST_DIVISORS: usize = 16;
const MOST_NODES: usize = 24;

/// Returns the divisors whose reciprocals the entry now takes. `fields` are its integer arguments.
pub fn use_reciprocals(
    entry: Value,
    variant: &GpuVariant,
    fields: &[(ArgumentField, Value)],
) -> Vec<Divisor> {
    let fields = fields.iter().map(|&(field, value)| (value, field)).collect();
    let start = 8 * frame_type(variant).count() as usize;
    let (mut divisors, mut results) = (Vec::new(), Vec::new());
    for division in entry.instructions() {
        let (is_signed, is_remainder) = match division.opcode() {
            Some(Opcode::LLVMUDiv) => (false, false),
            Some(Opcode::LLVMSDiv) => (true, false),
            Some(Opcode::LLVMURem) => (false, true),
            Some(Opcode::LLVMSRem) => (true, true),
            _ => continue,
        };
        let [dividend, divisor] = [0, 1].map(|n| division.operand(n));
        let mut tree = Tree { fields: &fields, nodes: Vec::new(), indices: FxHashMap::default() };
        if divisor.is_constant()
            || ![Type::i32(), Type::i64()].contains(&divisor.ty())
            || tree.add(divisor, 0).is_none()
        {
            continue;
        }
        let described = Divisor { nodes: tree.nodes, is_signed };
        let index = divisors.iter().position(|it| *it == described).unwrap_or(divisors.len());
        if index == MOST_DIVISORS {
            continue;
        }
        divisors.extend((index == divisors.len()).then_some(described));
        let b = Builder::before(division);
        let quotient = divide(&b, dividend, start + index * size_of::<Reciprocal>(), is_signed);
        results.push((
            division,
            if is_remainder { b.sub(dividend, b.mul(quotient, divisor)) } else { quotient },
        ));
    }
    // The divisions have stayed until now, since one may be a part of another's divisor.
    for (division, result) in results {
        division.replace_uses_with(result);
        division.erase();
    }
    let words = (start + divisors.len() * size_of::<Reciprocal>()) as u64 / 8;
    let frame = AttributePlace::Parameter(variant.arguments.len() as u32);
    entry.remove_attribute(frame, "byval");
    entry.add_type_attribute(frame, "byval", Type::i64().array(words));
    divisors
}

fn divide(b: &Builder, dividend: Value, reciprocal: usize, is_signed: bool) -> Value {
    let (ty, bits) = (dividend.ty(), dividend.ty().bits());
    let multiplier = frame_field(b, reciprocal + offset_of!(Reciprocal, multiplier), ty);
    let [first, second] = [offset_of!(Reciprocal, first), offset_of!(Reciprocal, second)]
        .map(|offset| b.resize(frame_field(b, reciprocal + offset, Type::i32()), ty, true));
    let wide = Type::int(2 * bits);
    let product = b.mul(b.resize(multiplier, wide, is_signed), b.resize(dividend, wide, is_signed));
    let high = b.trunc(b.lshr(product, Value::int(wide, bits.into())), ty);
    if is_signed {
        let is_negative = b.lshr(dividend, Value::int(ty, (bits - 1).into()));
        b.mul(b.add(b.ashr(b.add(dividend, high), first), is_negative), second)
    } else {
        b.lshr(b.add(high, b.lshr(b.sub(dividend, high), first)), second)
    }
}

struct Tree<'a> {
    fields: &'a FxHashMap<Value, ArgumentField>,
    nodes: Vec<Node>,
    indices: FxHashMap<Value, usize>,
}

impl Tree<'_> {
    /// Returns the index of the value's node, or `None` if the driver cannot compute it.
    fn add(&mut self, value: Value, depth: usize) -> Option<usize> {
        if let Some(&index) = self.indices.get(&value) {
            return Some(index);
        }
        if !value.ty().is_int() || value.ty().bits() > 64 || depth.max(self.nodes.len()) > MOST_NODES {
            return None;
        }
        let operation = self.operation(value, depth)?;
        self.indices.insert(value, self.nodes.len());
        self.nodes.push(Node { bits: value.ty().bits(), operation });
        Some(self.nodes.len() - 1)
    }

    fn operation(&mut self, value: Value, depth: usize) -> Option<Operation> {
        if let Some(&field) = self.fields.get(&value) {
            return Some(Operation::Argument(field));
        }
        if !value.is_instruction() {
            return value.as_u64().map(Operation::Constant);
        }
        let mut operand = |n| self.add(value.operand(n), depth + 1);
        Some(match (value.opcode()?, registers::read_by(value)) {
            (_, Some((name, dimension))) if name == "ntid" => Operation::BlockSize(dimension),
            (_, Some((name, dimension))) if name == "nctaid" => Operation::BlockCount(dimension),
            (opcode @ (Opcode::LLVMTrunc | Opcode::LLVMZExt | Opcode::LLVMSExt | Opcode::LLVMFreeze), _) => {
                Operation::Resize { from: operand(0)?, is_signed: opcode == Opcode::LLVMSExt }
            }
            (Opcode::LLVMSelect, _) => Operation::Select([operand(0)?, operand(1)?, operand(2)?]),
            _ => {
                let (operator, is_signed, order) = binary_operator(value)?;
                Operation::Binary { operator, operands: [operand(order[0])?, operand(order[1])?], is_signed }
            }
        })
    }
}

/// The operator, whether it is signed, and the order of its operands.
fn binary_operator(value: Value) -> Option<(Operator, bool, [u32; 2])> {
    use IntPredicate::*;
    use Opcode::*;
    let (operator, is_signed) = match value.opcode()? {
        LLVMAdd => (Operator::Add, false),
        LLVMSub => (Operator::Subtract, false),
        LLVMMul => (Operator::Multiply, false),
        LLVMAnd => (Operator::And, false),
        LLVMOr => (Operator::Or, false),
        LLVMXor => (Operator::Xor, false),
        LLVMShl => (Operator::ShiftLeft, false),
        opcode @ (LLVMUDiv | LLVMSDiv) => (Operator::Divide, opcode == LLVMSDiv),
        opcode @ (LLVMLShr | LLVMAShr) => (Operator::ShiftRight, opcode == LLVMAShr),
        LLVMCall => match value.callee()?.name().strip_prefix("llvm.")?.split('.').next()? {
            name @ ("umin" | "smin") => (Operator::Minimum, name == "smin"),
            name @ ("umax" | "smax") => (Operator::Maximum, name == "smax"),
            _ => return None,
        },
        LLVMICmp => {
            let predicate = value.int_predicate();
            let operator = match predicate {
                LLVMIntEQ => Operator::Equal,
                LLVMIntNE => Operator::NotEqual,
                LLVMIntULT | LLVMIntSLT | LLVMIntUGT | LLVMIntSGT => Operator::Less,
                _ => Operator::LessOrEqual,
            };
            let is_signed = matches!(predicate, LLVMIntSLT | LLVMIntSLE | LLVMIntSGT | LLVMIntSGE);
            let is_swapped = matches!(predicate, LLVMIntUGT | LLVMIntUGE | LLVMIntSGT | LLVMIntSGE);
            return Some((operator, is_signed, if is_swapped { [1, 0] } else { [0, 1] }));
        }
        _ => return None,
    };
    Some((operator, is_signed, [0, 1]))
}
