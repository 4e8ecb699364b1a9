//! Translates a function's body. `blocks` follows the control flow, and `instruction` gives checked access to
//! operands. Each other file handles a family of instructions.
//!
//! A family looks at an instruction and either emits it or declines without emitting anything.

mod arithmetic;
mod atomic;
mod bindless;
mod blocks;
mod call;
mod compare;
mod composite;
mod convert;
mod extended;
mod group;
mod image;
mod instruction;
mod memory;

use keel_builtins::emit::Emitter;
use keel_llvm::Value;
use spirv::Op;

pub use self::blocks::translate;
use self::instruction::{SpirvInstruction, Translated};
pub use self::memory::Variable;
use crate::error::{Result, invalid, unsupported};
use crate::operands::Operands;
use crate::table::Table;

/// The operation of an `OpSpecConstantOp`, emitted before `anchor`.
pub fn evaluate(table: &Table, anchor: Value, opcode: u32, operands: Operands) -> Result<Value> {
    let op = Op::from_u32(opcode).ok_or_else(|| unsupported!("opcode {opcode}"))?;
    let current = SpirvInstruction { e: &Emitter::before(table.module, anchor), table, op, operands };
    let families = [arithmetic::emit, compare::emit, composite::emit, convert::emit, memory::address];
    match current.dispatch(&families)? {
        Translated::Value(value) => Ok(value),
        _ => Err(invalid!("Op{op:?} cannot make a constant")),
    }
}
