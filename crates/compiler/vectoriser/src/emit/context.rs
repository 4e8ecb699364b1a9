//! The context that all the code of one entry function shares.

use std::cell::{Cell, OnceCell, RefCell};
use std::mem::offset_of;

use keel_abi::frame::{GROUP_STATUS_DISTANCE, GroupStatus, LOCAL_MARGIN_BYTES};
use keel_llvm::{Builder, Type, Value};
use rustc_hash::FxHashMap;

use super::general_form::GeneralForm;
use super::lanes::{Lanes, Parts};
use super::storage::Storage;
use crate::input::Input;
use crate::machine::Machine;
use crate::plan::Plan;

#[derive(Clone, Copy)]
pub struct EmitContext<'a> {
    pub b: &'a Builder,
    pub plan: &'a Plan<'a>,
    pub machine: Machine,
    pub storage: &'a Storage,
    /// This is present only in a fast form that has side exits.
    pub general: Option<&'a GeneralForm<'a>>,
    pub is_warp_synchronous: bool,
    pub frame: Value,
    pub local: Value,
    pub scratch: Value,
    pub scratch_end: Value,
    /// The end of the function's first block.
    pub prologue: Value,
    /// The size of the work-group's iteration space, as `i32`s.
    pub extents: [Value; 3],
    pub group_id: &'a Cell<[Value; 3]>,
    /// The number of the batch's first work-group, within the launch frame's box.
    pub group_number: Value,
    pub is_first_group: Value,
    /// The stack variable of [`Input::Table`].
    pub table: &'a OnceCell<Value>,
    /// The private variables that a debugger must find.
    pub debug_variables: &'a [DebugVariable],
    /// The number of neighbouring work-groups along dimension 0 that run row by row, as if they were one.
    pub batch_length: Value,
    /// The values of the scalar function's parameters.
    pub arguments: &'a FxHashMap<Value, Parts>,
    pub forms: &'a [VectorForm<'a>],
    /// In a vector form with a result, the variable in which returning lanes leave it.
    pub result: Option<Value>,
    /// A stack variable for each work-group-uniform spill, and for each private array on the stack. For a parameter
    /// that points into an interleaved array, it is that array.
    pub variables: &'a FxHashMap<Value, Value>,
    /// The instructions that were scalarised, for the remarks.
    pub scalarised: &'a RefCell<Vec<Value>>,
}

pub struct VectorForm<'a> {
    pub plan: &'a Plan<'a>,
    pub function: Value,
}

pub struct DebugVariable {
    pub variable: Value,
    /// The stack slot in which a debugger looks for the variable's address.
    pub pointer: Value,
}

impl<'a> EmitContext<'a> {
    pub fn lanes(&self) -> Lanes<'a> {
        Lanes { b: self.b, vf: self.plan.vf, masks_are_bits: self.machine.has_mask_registers() }
    }

    /// Tells the driver which work-group of the batch is running, in case it faults.
    pub fn mark_group(&self, in_batch: Value) {
        self.write_status(offset_of!(GroupStatus, group), self.b.add(self.group_number, in_batch));
    }

    /// Returns to the driver with these bits of [`GroupStatus::suspension`]. The code that follows is
    /// unreachable.
    pub fn suspend(&self, bits: Value) {
        self.write_status(offset_of!(GroupStatus, suspension), bits);
        self.b.ret(None);
        self.b.move_to_end(self.b.new_block());
    }

    /// Reads one of the `u32` fields of the [`GroupStatus`].
    pub fn read_status(&self, field: usize) -> Value {
        self.b.load(Type::i32(), self.status_field(field), 4).set_volatile(true)
    }

    pub fn write_status(&self, field: usize, value: Value) {
        self.b.store(value, self.status_field(field), value.ty().bits() / 8).set_volatile(true);
    }

    fn status_field(&self, field: usize) -> Value {
        self.b.offset(self.local, Value::i64(field as i64 - GROUP_STATUS_DISTANCE as i64))
    }

    /// Emits an input that is the same for the whole work-group.
    pub fn input(&self, input: Input, ty: Type) -> Value {
        let early = Builder::before(self.prologue);
        match input {
            Input::Coordinate(_) => unreachable!("coordinates differ within a group"),
            Input::GroupId(dimension) => self.b.trunc(self.group_id.get()[dimension], ty),
            Input::Frame(offset) => read_frame(&early, self.frame, offset, ty),
            Input::LocalMemory => early.address_space_cast(self.local, ty),
            Input::Table(bytes) => {
                let room = Type::i8().array((bytes + 2 * LOCAL_MARGIN_BYTES) as u64);
                let table = *self.table.get_or_init(|| early.variable(room, 64));
                early.address_space_cast(early.offset(table, Value::i64(LOCAL_MARGIN_BYTES as i64)), ty)
            }
            Input::IsFirstGroup => self.is_first_group,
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
