//! Widens the instructions that have no side effects.

use keel_llvm::{Opcode, Type, Value};

use crate::analysis::shape::Shape;
use crate::analysis::transfer::{Rule, Transfer, value_operands};
use crate::emit::lanes::{Parts, in_row, widened};
use crate::emit::widener::Widener;
use crate::input::Input;
use crate::instruction::{intrinsic_name, is_division, is_speculable};
use keel_ir::access::{GepOffset, ScaledIndex, gep_offset};
use keel_ir::dots::Dot;

impl Widener<'_> {
    /// Emits an instruction, and returns its result with the shape in which that was computed.
    pub fn compute(&mut self, instruction: Value) -> (Parts, Shape) {
        let declared = self.shape(instruction);
        if instruction.is(Opcode::LLVMAlloca) {
            return (self.private_array(instruction), declared);
        }
        if let Some(input) = Input::of(instruction) {
            return (self.input(input, instruction.ty(), declared), declared);
        }
        let shapes = &self.plan.divergence.shapes;
        let layout = self.plan.structure.layout;
        let (rule, shape) = Transfer { shapes, layout, columns: self.plan.vf.columns }.apply(instruction);
        let rows = 0..self.lanes.rows(shape.by_row);
        let parts = match rule {
            Rule::Scalar => {
                rows.map(|row| self.row_uniform(instruction, shape.by_row.then_some(row))).collect()
            }
            Rule::Affine => rows.map(|row| self.affine(instruction, shape, row)).collect(),
            Rule::FirstLane => rows.map(|row| self.first_lane(instruction, shape, row)).collect(),
            Rule::Vector => vec![self.widen(instruction, shape.by_row).unwrap_or_else(|| {
                self.repeat_per_lane(instruction, shape.by_row).expect("a computation has a result")
            })],
        };
        (parts, shape)
    }

    /// Emits a copy of the instruction with other operands.
    pub fn copy(&self, instruction: Value, operands: &[Value]) -> Value {
        let copy = instruction.clone_instruction();
        (0..).zip(operands).for_each(|(n, &operand)| copy.set_operand(n, operand));
        self.b.insert(copy)
    }

    pub fn row_operands(&mut self, instruction: Value, row: u32) -> Vec<Value> {
        value_operands(instruction).into_iter().map(|operand| in_row(&self.parts(operand), row)).collect()
    }

    fn input(&self, input: Input, ty: Type, shape: Shape) -> Parts {
        let Input::Coordinate(axis) = input else { return vec![self.cx.input(input, ty)] };
        let first = self.position.coordinates[axis];
        if !shape.is_row_uniform() {
            return vec![self.b.zext(first, Type::i64())];
        }
        let in_row = |row| self.b.add(first, Value::i32(row as i32)).set_wrap_flags(true, true);
        (0..self.lanes.rows(shape.by_row)).map(in_row).collect()
    }

    /// The address of a SIMD group's copies of a private array, which may have been passed as a parameter.
    pub fn array_start(&self, root: Value) -> Value {
        match self.cx.storage.slot(root) {
            Some(slot) => self.cx.slot_address(self.position, slot),
            None => self.cx.variables[&root],
        }
    }

    pub fn private_array(&self, variable: Value) -> Parts {
        let shape = self.shape(variable);
        let array = self.plan.structure.private.array(variable);
        let start = self.array_start(variable);
        let row_bytes = array.size as i64 * i64::from(self.plan.vf.columns);
        (0..self.lanes.rows(shape.by_row))
            .map(|row| self.b.offset(start, Value::i64(i64::from(row) * row_bytes)))
            .collect()
    }

    fn row_uniform(&mut self, instruction: Value, row: Option<u32>) -> Value {
        let mut operands = self.row_operands(instruction, row.unwrap_or(0));
        if let Some(row) = row
            && !is_speculable(instruction)
        {
            // An inactive row's divisor can be anything.
            let one = Value::int(operands[1].ty(), 1);
            operands[1] = self.b.select(self.lanes.row_is_active(self.mask, row), operands[1], one);
        }
        self.copy(instruction, &operands)
    }

    /// This and `first_lane` drop the no-wrap flags, because the first lane may be inactive and may overflow.
    fn affine(&mut self, instruction: Value, shape: Shape, row: u32) -> Value {
        use Opcode::*;
        let b = self.b;
        let mut first = |operand: Value, signed: bool| {
            let part = in_row(&self.parts(operand), row);
            if part.ty().is_int() { b.resize(part, Type::i64(), signed) } else { part }
        };
        let signed = shape.signed || !shape.unsigned;
        let operand = |n: u32| instruction.operand(n);
        let result = match instruction.opcode().expect("an instruction has an opcode") {
            LLVMTrunc | LLVMSExt | LLVMZExt => first(operand(0), signed),
            LLVMFreeze => b.freeze(first(operand(0), signed)),
            LLVMOr => b.add(first(operand(0), signed), first(operand(1), signed)),
            LLVMSelect => {
                let yes = first(operand(1), signed);
                let no = first(operand(2), signed);
                b.select(in_row(&self.parts(operand(0)), row), yes, no)
            }
            LLVMGetElementPtr => {
                let index = |it: Value| if it.is_constant() { it } else { first(it, true) };
                let indices: Vec<_> = instruction.operands().skip(1).map(index).collect();
                b.gep(instruction.indexed_type(), in_row(&self.parts(operand(0)), row), &indices)
            }
            opcode => b.binary(opcode, first(operand(0), signed), first(operand(1), signed)),
        };
        if shape.is_row_uniform() && result.ty().is_int() {
            b.trunc(result, instruction.ty())
        } else {
            result
        }
    }

    fn first_lane(&mut self, instruction: Value, shape: Shape, row: u32) -> Value {
        let b = self.b;
        let narrow = |(part, operand): (Value, Value)| {
            if part.ty().is_int() { b.trunc(part, operand.ty()) } else { part }
        };
        let operands: Vec<_> =
            self.row_operands(instruction, row).into_iter().zip(instruction.operands()).map(narrow).collect();
        let opcode = instruction.opcode().expect("an instruction has an opcode");
        let result = match operands[..] {
            [only] => b.cast(opcode, only, instruction.ty()),
            [left, right] if opcode == Opcode::LLVMICmp => b.icmp(instruction.int_predicate(), left, right),
            _ => b.binary(opcode, operands[0], operands[1]),
        };
        if !shape.is_row_uniform() && result.ty().is_int() { b.sext(result, Type::i64()) } else { result }
    }

    /// Returns `None` if the instruction has no vector form.
    fn widen(&mut self, instruction: Value, by_row: bool) -> Option<Value> {
        use Opcode::*;
        let b = self.b;
        let opcode = instruction.opcode()?;
        let ty = instruction.ty();
        let count = self.plan.vf.columns * self.lanes.rows(by_row);
        let operands = value_operands(instruction);
        if operands.iter().any(|operand| !operand.ty().is_scalar()) || (!ty.is_scalar() && opcode != LLVMCall)
        {
            return self.widen_composite(instruction, by_row);
        }
        if opcode == LLVMICmp
            && let Some(mask) = self.active_lane_mask(instruction)
        {
            return Some(mask);
        }
        let mut vector = |n: usize| self.vector(operands[n], by_row);
        let result = match opcode {
            _ if is_division(instruction) => self.divide(instruction, by_row),
            LLVMAdd | LLVMSub | LLVMMul | LLVMShl => b
                .binary(opcode, vector(0), vector(1))
                .set_wrap_flags(instruction.has_nsw(), instruction.has_nuw()),
            LLVMLShr | LLVMAShr | LLVMAnd | LLVMOr | LLVMXor | LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv
            | LLVMFRem => b.binary(opcode, vector(0), vector(1)),
            LLVMZExt if instruction.is_non_negative() && operands[0].ty().bits() == 32 => {
                b.sext(vector(0), ty.vector(count))
            }
            LLVMUIToFP if instruction.is_non_negative() => b.sitofp(vector(0), ty.vector(count)),
            LLVMTrunc | LLVMZExt | LLVMSExt | LLVMFPToUI | LLVMFPToSI | LLVMUIToFP | LLVMSIToFP
            | LLVMFPTrunc | LLVMFPExt | LLVMPtrToInt | LLVMIntToPtr | LLVMBitCast | LLVMAddrSpaceCast => {
                b.cast(opcode, vector(0), ty.vector(count))
            }
            LLVMFNeg => b.fneg(vector(0)),
            LLVMFreeze => b.freeze(vector(0)),
            LLVMICmp => b.icmp(instruction.int_predicate(), vector(0), vector(1)),
            LLVMFCmp => b.fcmp(instruction.float_predicate(), vector(0), vector(1)),
            LLVMSelect => {
                let yes = vector(1);
                let no = vector(2);
                b.select(self.scalar_or_vector(operands[0], by_row), yes, no)
            }
            LLVMGetElementPtr => {
                let GepOffset { indices, constant } = gep_offset(instruction, self.plan.structure.layout);
                let mut pointer = self.scalar_or_vector(operands[0], by_row);
                for ScaledIndex { index, scale: size } in indices {
                    pointer = b.gep(
                        Type::i8().array(size as u64),
                        pointer,
                        &[self.scalar_or_vector(index, by_row)],
                    );
                }
                b.offset(pointer, Value::i64(constant))
            }
            LLVMCall => self.widen_intrinsic(instruction, by_row, count)?,
            _ => return None,
        };
        Some(result.add_fast_math(instruction.fast_math()))
    }

    fn scalar_or_vector(&mut self, value: Value, by_row: bool) -> Value {
        if self.shape(value).is_uniform() { self.scalar(value) } else { self.vector(value, by_row) }
    }

    fn widen_intrinsic(&mut self, call: Value, by_row: bool, count: u32) -> Option<Value> {
        if let Some(dot) = Dot::of(call) {
            return Some(dot.emit(self.b, [0, 1, 2].map(|n| self.vector(call.operand(n), by_row))));
        }
        let name = intrinsic_name(call)?;
        let arguments = call.arguments();
        let result = widened(call.ty(), count);
        let first = arguments.first()?.ty().vector(count);
        // `vectors` counts the leading arguments that become vectors. `overloads` are the types in the
        // intrinsic's name.
        let (vectors, overloads) = match name.as_str() {
            "sqrt" | "fabs" | "fma" | "fmuladd" | "copysign" | "floor" | "ceil" | "trunc" | "rint"
            | "nearbyint" | "round" | "roundeven" | "minnum" | "maxnum" | "minimum" | "maximum"
            | "minimumnum" | "maximumnum" | "canonicalize" | "arithmetic.fence" | "smin" | "smax"
            | "umin" | "umax" | "ctpop" | "bswap" | "bitreverse" | "fshl" | "fshr" | "sadd.sat"
            | "uadd.sat" | "ssub.sat" | "usub.sat" | "sadd.with.overflow" | "uadd.with.overflow"
            | "ssub.with.overflow" | "usub.with.overflow" | "smul.with.overflow" | "umul.with.overflow" => {
                (arguments.len(), vec![first])
            }
            "abs" | "ctlz" | "cttz" | "is.fpclass" => (1, vec![first]),
            "fptosi.sat" | "fptoui.sat" | "scmp" | "ucmp" | "lrint" | "llrint" => {
                (arguments.len(), vec![result, first])
            }
            "ldexp" => (2, vec![first, arguments[1].ty().vector(count)]),
            _ => return None,
        };
        let widen = |(n, &argument)| if n < vectors { self.vector(argument, by_row) } else { argument };
        let arguments: Vec<_> = arguments.iter().enumerate().map(widen).collect();
        Some(self.b.intrinsic(&format!("llvm.{name}"), &overloads, &arguments))
    }

    /// Widens the operations on vectors and structs that the scalariser has left.
    fn widen_composite(&mut self, instruction: Value, by_row: bool) -> Option<Value> {
        use Opcode::*;
        let b = self.b;
        let lanes = self.lanes;
        let ty = instruction.ty();
        let mut operand = |n: u32| self.vector(instruction.operand(n), by_row);
        let index = |n: u32| {
            let whole = instruction.operand(0).ty().count();
            instruction.operand(n).as_u64().filter(|&index| index < whole).map(|index| index as u32)
        };
        Some(match instruction.opcode()? {
            LLVMExtractValue => {
                instruction.member_path().into_iter().fold(operand(0), |all, n| b.extract_value(all, n))
            }
            LLVMInsertValue if let [n] = instruction.member_path()[..] => {
                b.insert_value(operand(0), operand(1), n)
            }
            LLVMExtractElement => b.extract_value(operand(0), index(1)?),
            LLVMInsertElement => b.insert_value(operand(0), operand(1), index(2)?),
            LLVMFreeze => b.freeze(operand(0)),
            LLVMSelect if !instruction.operand(0).ty().is_vector() => {
                lanes.blend(operand(0), operand(1), operand(2), ty)
            }
            LLVMBitCast => {
                let source = operand(0);
                self.regroup_bits(source, instruction.operand(0).ty(), ty)?
            }
            _ => return None,
        })
    }

    /// Widens a `bitcast` between types with different numbers of elements, using shifts.
    fn regroup_bits(&self, source: Value, from: Type, to: Type) -> Option<Value> {
        let b = self.b;
        let lanes = self.lanes;
        let from_bits = from.bits();
        let to_bits = to.bits();
        if !from_bits.is_multiple_of(to_bits) && !to_bits.is_multiple_of(from_bits) {
            return None;
        }
        let piece = |n: u32| {
            let member = if from.is_vector() { b.extract_value(source, n) } else { source };
            lanes.retype(member, Type::int(from_bits))
        };
        let shift = |value: Value, bits: u32| Value::int(value.ty(), bits.into());
        let member = |n: u32| {
            let resized = |value: Value| b.resize(value, value.ty().with_element(Type::int(to_bits)), false);
            let bits = if from_bits >= to_bits {
                let whole = piece(n * to_bits / from_bits);
                resized(b.lshr(whole, shift(whole, n * to_bits % from_bits)))
            } else {
                let each = to_bits / from_bits;
                let placed = (0..each)
                    .map(|k| resized(piece(n * each + k)))
                    .zip(0..)
                    .map(|(it, k)| b.shl(it, shift(it, k * from_bits)));
                placed.reduce(|low, high| b.or(low, high)).expect("an element has a piece")
            };
            lanes.retype(bits, to.element())
        };
        let members: Vec<_> = (0..to.count() as u32).map(member).collect();
        Some(if to.is_vector() { lanes.assemble(to, &members) } else { members[0] })
    }
}
