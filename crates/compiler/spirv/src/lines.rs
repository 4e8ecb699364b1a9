//! Source lines, from `OpLine` and from the non-semantic debug information.

use keel_llvm::{DebugLocation, LineTable, Value};
use keel_words::Instruction;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use crate::operands::Operands;
use crate::sections::Sections;
use crate::table::{InstructionSet, Table};

/// The module's line table, if it has any line.
pub struct Lines(Option<LineTable>);

/// The file, the line and the column that an instruction gives those after it. Lines are only a help, so
/// one that makes no sense counts as none.
fn place<'t>(table: &'t Table, instruction: Instruction) -> Option<(&'t str, u32, u32)> {
    let constant = |id| table.number(id).ok().map(|number| number as u32);
    match (instruction.op()?, instruction.operands) {
        (Op::Line, &[file, line, column]) => Some((table.text(file).ok()?, line, column)),
        (Op::ExtInst, &[_, _, _, _, source, line, _, column, ..])
            if debug_op(table, instruction) == Some(DebugOp::DebugLine) =>
        {
            Some((table.text(source).ok()?, constant(line)?, constant(column)?))
        }
        _ => None,
    }
}

pub fn debug_op(table: &Table, instruction: Instruction) -> Option<DebugOp> {
    let operands = Operands(instruction.operands);
    let is_debug = instruction.op() == Some(Op::ExtInst)
        && table.set(operands.optional(2)?).ok()? == InstructionSet::Lines;
    DebugOp::from_u32(operands.optional(3).filter(|_| is_debug)?)
}

impl Lines {
    pub fn new(table: &Table, sections: &Sections) -> Self {
        let mut code = sections.functions.iter().flat_map(|function| &function.code);
        Self(code.find_map(|&it| place(table, it)).map(|(file, ..)| LineTable::new(table.module, file)))
    }

    /// Describes a function. Returns the place of its instructions that have no line.
    pub fn open(&self, function: Value) -> Option<DebugLocation> {
        self.0.as_ref()?.describe(function);
        DebugLocation::somewhere_in(function)
    }

    /// The place from this instruction on, if it changes it.
    pub fn change(&self, table: &Table, function: Value, instruction: Instruction) -> Option<DebugLocation> {
        let lines = self.0.as_ref()?;
        if instruction.op() == Some(Op::NoLine) || debug_op(table, instruction) == Some(DebugOp::DebugNoLine)
        {
            return DebugLocation::somewhere_in(function);
        }
        place(table, instruction).map(|(file, line, column)| lines.location(function, file, line, column))
    }

    pub fn finish(self) {
        self.0.into_iter().for_each(LineTable::finish);
    }
}
