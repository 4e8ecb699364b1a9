//! The instructions of the debug information sets, which all use the same opcodes.

use keel_spirv_binary::Instruction;
use rustc_hash::FxHashMap;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use crate::operands::Id;
use crate::sections::Sections;
use crate::table::{InstructionSet, Table};

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub opcode: u32,
    operands: &'a [u32],
    /// `OpenCL.DebugInfo.100` has literals where the others have constants, and its members name their parent.
    pub is_of_opencl: bool,
}

pub fn debug_op(table: &Table, instruction: Instruction) -> Option<DebugOp> {
    Entry::of(table, instruction)?.op()
}

impl<'a> Entry<'a> {
    pub fn of(table: &Table, instruction: Instruction<'a>) -> Option<Self> {
        let (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, &[_, _, set, opcode, ref operands @ ..]) =
            (instruction.op()?, instruction.operands)
        else {
            return None;
        };
        let InstructionSet::Debug { is_of_opencl } = table.set(set).ok()? else { return None };
        Some(Self { opcode, operands, is_of_opencl })
    }

    pub fn op(self) -> Option<DebugOp> {
        DebugOp::from_u32(self.opcode)
    }

    pub fn id(self, index: usize) -> Option<Id> {
        self.operands.get(index).copied()
    }

    pub fn ids_from(self, index: usize) -> &'a [Id] {
        self.operands.get(index..).unwrap_or_default()
    }

    pub fn text<'t>(self, table: &'t Table, index: usize) -> Option<&'t str> {
        table.text(self.id(index)?).ok()
    }

    /// An operand that is a constant in every set.
    pub fn constant(self, table: &Table, index: usize) -> Option<u64> {
        table.number(self.id(index)?).ok()
    }

    pub fn number(self, table: &Table, index: usize) -> Option<u32> {
        if self.is_of_opencl { self.id(index) } else { self.constant(table, index).map(|it| it as u32) }
    }
}

/// The entries that are outside functions, by their IDs.
pub struct Entries<'a>(FxHashMap<Id, Entry<'a>>);

impl<'a> Entries<'a> {
    pub fn new(table: &Table, sections: &Sections<'a>) -> Self {
        let entry = |&it: &Instruction<'a>| Entry::of(table, it).map(|entry| (it.operands[1], entry));
        Self(sections.declarations.iter().filter_map(entry).collect())
    }

    pub fn get(&self, id: Id) -> Option<Entry<'a>> {
        self.0.get(&id).copied()
    }
}
