//! Scalarisation, the last resort: an instruction is repeated for each active lane, in order.

use keel_llvm::{Builder, IntPredicate, Opcode, Type, Value};

use super::branches::{counted_loop, if_else};
use super::lanes::{Lanes, is_full, lane_count};
use super::widener::Widener;
use crate::analysis::objects::is_local;
use crate::analysis::transfer::value_operands;
use crate::instruction::{accessed_address, partial_sum_of};

const UNROLLED_LANES: u32 = 8;

/// A widened value on the stack, where a lane can be selected by a run-time index.
pub enum StackVector {
    Scalars { variable: Value, ty: Type, stored: Type },
    Members { members: Vec<StackVector>, ty: Type },
}

impl StackVector {
    pub fn new(b: &Builder, ty: Type, lanes: u32) -> Self {
        if !ty.is_scalar() {
            return Self::Members {
                members: (0..ty.count() as u32).map(|n| Self::new(b, ty.member(n), lanes)).collect(),
                ty,
            };
        }
        // Vectors of odd-sized integers are packed, unlike arrays of them.
        let stored = if ty.is_int() { Type::int(ty.bits().next_power_of_two().max(8)) } else { ty };
        Self::Scalars { variable: b.variable(stored.vector(lanes), 64), ty, stored }
    }

    /// A copy of a vector of scalars.
    pub fn holding(lanes: Lanes, vector: Value) -> Self {
        let on_stack = Self::new(lanes.b, vector.ty().element(), lane_count(vector));
        on_stack.write(lanes, vector, None);
        on_stack
    }

    /// Writes one lane, or all of them if `lane` is `None`.
    pub fn write(&self, lanes: Lanes, value: Value, lane: Option<Value>) {
        match self {
            Self::Members { members, .. } => {
                (0..).zip(members).for_each(|(n, member)| member.write(lanes, lanes.member(value, n), lane));
            }
            &Self::Scalars { variable, stored, .. } => {
                let value = lanes.b.zext(value, value.ty().with_element(stored));
                lanes.b.store(value, lane.map_or(variable, |lane| lanes.b.gep(stored, variable, &[lane])), 1);
            }
        }
    }

    pub fn read(&self, lanes: Lanes, lane: Option<Value>) -> Value {
        let b = lanes.b;
        match (self, lane) {
            (&Self::Scalars { variable, ty, stored }, Some(lane)) => {
                b.trunc(b.load(stored, b.gep(stored, variable, &[lane]), 1), ty)
            }
            (&Self::Scalars { variable, ty, .. }, None) => {
                let all = variable.allocated_type();
                b.trunc(b.load(all, variable, 1), all.with_element(ty))
            }
            (Self::Members { members, ty }, _) => {
                let members: Vec<_> = members.iter().map(|member| member.read(lanes, lane)).collect();
                match lane {
                    None => lanes.assemble(*ty, &members),
                    Some(_) if ty.is_vector() => b.pack(&members),
                    Some(_) => {
                        (0..).zip(members).fold(Value::poison(*ty), |all, (n, it)| b.insert_value(all, it, n))
                    }
                }
            }
        }
    }
}

pub enum LaneOperand {
    Uniform(Value),
    Varying(StackVector),
    /// The address `base + index * scale`.
    Indexed {
        base: Value,
        index: StackVector,
        signed: bool,
        scale: i64,
    },
}

/// `base + index * scale`, for one index or a vector of them.
pub fn indexed(b: &Builder, base: Value, index: Value, signed: bool, scale: i64) -> Value {
    let wide = b.resize(index, index.ty().with_element(Type::i64()), signed);
    match u64::try_from(scale) {
        Ok(size) => b.gep(Type::i8().array(size), base, &[wide]),
        Err(_) => b.offset(base, b.mul(wide, Value::int(wide.ty(), scale))),
    }
}

impl LaneOperand {
    pub fn read(&self, lanes: Lanes, lane: Value) -> Value {
        match self {
            Self::Uniform(value) => *value,
            Self::Varying(on_stack) => on_stack.read(lanes, Some(lane)),
            Self::Indexed { base, index, signed, scale } => {
                indexed(lanes.b, *base, index.read(lanes, Some(lane)), *signed, *scale)
            }
        }
    }
}

impl Widener<'_> {
    pub fn lane_operand(&mut self, operand: Value, by_row: bool) -> LaneOperand {
        if self.shape(operand).is_uniform() {
            return LaneOperand::Uniform(self.scalar(operand));
        }
        let on_stack = StackVector::new(self.b, operand.ty(), self.plan.vf.columns * self.lanes.rows(by_row));
        on_stack.write(self.lanes, self.vector(operand, by_row), None);
        LaneOperand::Varying(on_stack)
    }

    /// The same for an operand of this instruction, which may be the address that it accesses.
    pub fn lane_operand_of(&mut self, instruction: Value, operand: Value, by_row: bool) -> LaneOperand {
        let plan = self.plan;
        let accesses = &plan.accesses[plan.structure.graph.block_of(instruction)];
        match accesses.atomic_addresses.get(&instruction) {
            Some(address) if accessed_address(instruction) == Some(operand) => {
                let mask = self.lanes.mask_for(self.mask, by_row);
                let addresses = self.addresses(operand, address, by_row, mask);
                self.lane_addresses(&addresses, mask)
            }
            _ => self.lane_operand(operand, by_row),
        }
    }

    /// Scalarises an instruction, and returns its widened result if it has one.
    pub fn repeat_per_lane(&mut self, instruction: Value, by_row: bool) -> Option<Value> {
        self.cx.scalarised.borrow_mut().push(instruction);
        self.repeat_per_lane_without_remark(instruction, by_row)
    }

    /// Scalarises without a remark, for paths that are rarely taken.
    pub fn repeat_per_lane_without_remark(&mut self, instruction: Value, by_row: bool) -> Option<Value> {
        let b = self.b;
        let lanes = self.lanes;
        let mask = self.lanes.mask_for(self.mask, by_row);
        let operands: Vec<_> = value_operands(instruction)
            .into_iter()
            .map(|it| self.lane_operand_of(instruction, it, by_row))
            .collect();
        let result =
            (!instruction.ty().is_void()).then(|| StackVector::new(b, instruction.ty(), lane_count(mask)));
        let run = |lane| {
            let value = self
                .run_scalar(instruction, &operands.iter().map(|it| it.read(lanes, lane)).collect::<Vec<_>>());
            if let Some(result) = &result {
                result.write(lanes, value, Some(lane));
            }
        };
        // An atomic that takes no lock costs less than a step of the loop over a mask.
        let is_cheap = instruction.is(Opcode::LLVMAtomicRMW)
            && (is_local(instruction.operand(0)) || partial_sum_of(instruction).is_some());
        if_else(b, if is_cheap { lanes.all(mask) } else { Value::bool(false) }, None, |is_full| {
            if is_full {
                let length = UNROLLED_LANES.min(lane_count(mask)) as i32;
                counted_loop(b, Value::i32(lane_count(mask) as i32 / length), |step| {
                    (0..length).for_each(|n| run(b.add(b.mul(step, Value::i32(length)), Value::i32(n))));
                });
            } else {
                for_each_active(lanes, mask, run);
            }
            Vec::new()
        });
        result.map(|result| result.read(lanes, None))
    }
}

pub fn for_each_active(lanes: Lanes, mask: Value, body: impl FnOnce(Value)) {
    let b = lanes.b;
    if is_full(mask) {
        return counted_loop(b, Value::i32(lane_count(mask) as i32), body);
    }
    let bits = b.zext(lanes.bits(mask), Type::i64());
    let before = b.block();
    let loop_body = b.new_block();
    let after = b.new_block();
    b.branch(lanes.any(mask), loop_body, after);
    b.move_to_end(loop_body);
    let remaining = b.phi(bits.ty());
    body(lanes.lowest(remaining));
    let rest = b.and(remaining, b.sub(remaining, Value::i64(1)));
    remaining.add_incoming(bits, before);
    remaining.add_incoming(rest, b.block());
    b.branch(b.icmp(IntPredicate::LLVMIntNE, rest, Value::i64(0)), loop_body, after);
    b.move_to_end(after);
}
