//! What all the code of one entry function shares.

use std::cell::RefCell;

use keel_llvm::{Builder, Type, Value};
use rustc_hash::FxHashMap;

use super::lanes::Lanes;
use super::storage::Storage;
use crate::analysis::plan::Plan;
use crate::input::Input;
use crate::machine::Machine;

pub struct Surroundings<'a> {
    pub b: &'a Builder,
    pub plan: &'a Plan<'a>,
    pub machine: Machine,
    pub storage: Storage,
    pub frame: Value,
    pub local: Value,
    pub scratch: Value,
    pub scratch_end: Value,
    /// The end of the function's first block.
    pub prologue: Value,
    /// The grid's size, as `i32`.
    pub extents: [Value; 3],
    pub group_id: [Value; 3],
    /// The values of the scalar kernel's parameters.
    pub arguments: FxHashMap<Value, Value>,
    /// A stack variable for each value that the group shares, and each private array on the stack.
    pub variables: FxHashMap<Value, Value>,
    /// The instructions that run once for each lane.
    pub repeated: RefCell<Vec<Value>>,
}

impl<'a> Surroundings<'a> {
    pub fn lanes(&self) -> Lanes<'a> {
        Lanes { b: self.b, step: self.plan.step, masks_are_bits: self.machine.has_mask_registers() }
    }

    /// An input that is the same for the whole group.
    pub fn input(&self, input: Input, ty: Type) -> Value {
        let early = Builder::before(self.prologue);
        match input {
            Input::Coordinate(_) => unreachable!("coordinates differ within a group"),
            Input::GroupId(dimension) => self.b.trunc(self.group_id[dimension], ty),
            Input::Frame(offset) => read_frame(&early, self.frame, offset, ty),
            Input::LocalMemory => early.address_space_cast(self.local, ty),
            Input::ScratchStart => early.ptrtoint(self.scratch, ty),
            Input::ScratchEnd => self.scratch_end,
            Input::StackTop => {
                early.ptrtoint(early.intrinsic("llvm.addressofreturnaddress", &[Type::pointer(0)], &[]), ty)
            }
        }
    }
}

/// Reads a 64-bit field, or the low half of one.
pub fn read_frame(b: &Builder, frame: Value, offset: usize, ty: Type) -> Value {
    let field = b.offset(frame, Value::i64(offset as i64));
    if ty.is_int() { b.trunc(b.load(Type::i64(), field, 8), ty) } else { b.load(ty, field, 8) }
}
