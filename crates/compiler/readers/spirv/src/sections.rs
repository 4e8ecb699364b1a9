//! Sorts a module's instructions by what they are for.

use keel_spirv_binary::{Binary, Instruction};
use spirv::{AddressingModel, MemoryModel, Op};

use crate::annotations::Annotations;
use crate::error::{Result, ensure, enumerant, unsupported};
use crate::operands::Operands;

#[derive(Default)]
pub struct Sections<'a> {
    pub entry_points: Vec<Instruction<'a>>,
    pub modes: Vec<Instruction<'a>>,
    /// Strings, types, constants and variables, wherever they stand outside a function.
    pub declarations: Vec<Instruction<'a>>,
    pub functions: Vec<Function<'a>>,
}

pub struct Function<'a> {
    pub header: Instruction<'a>,
    pub parameters: Vec<Instruction<'a>>,
    /// The instructions from the first label on. An imported function has none.
    pub code: Vec<Instruction<'a>>,
}

pub fn sort(binary: &Binary) -> Result<(Sections<'_>, Annotations<'_>)> {
    let mut sections = Sections::default();
    let mut annotations = Annotations::default();
    let mut instructions = binary.instructions();
    while let Some(instruction) = instructions.next() {
        match instruction.op() {
            Some(Op::Function) => {
                let inside = instructions.by_ref().take_while(|it| it.op() != Some(Op::FunctionEnd));
                sections.functions.push(function(instruction, inside));
            }
            Some(Op::MemoryModel) => {
                check_model(Operands(instruction.operands)).map_err(|it| it.at(instruction))?
            }
            Some(Op::EntryPoint) => sections.entry_points.push(instruction),
            Some(Op::ExecutionMode | Op::ExecutionModeId) => sections.modes.push(instruction),
            _ if annotations.take(instruction).map_err(|it| it.at(instruction))? => {}
            _ => sections.declarations.push(instruction),
        }
    }
    Ok((sections, annotations))
}

fn function<'a>(header: Instruction<'a>, inside: impl Iterator<Item = Instruction<'a>>) -> Function<'a> {
    let mut parameters: Vec<_> = inside.collect();
    let first_label = parameters.iter().position(|it| it.op() == Some(Op::Label));
    let code = parameters.split_off(first_label.unwrap_or(parameters.len()));
    parameters.retain(|it| it.op() == Some(Op::FunctionParameter));
    Function { header, parameters, code }
}

fn check_model(operands: Operands) -> Result {
    let addressing = operands.word(0)?;
    let memory = operands.word(1)?;
    ensure!(
        addressing == AddressingModel::Physical64 as u32,
        unsupported!("the addressing model {}", enumerant(AddressingModel::from_u32(addressing), addressing))
    );
    ensure!(
        memory == MemoryModel::OpenCL as u32,
        unsupported!("the memory model {}", enumerant(MemoryModel::from_u32(memory), memory))
    );
    Ok(())
}
