//! What stands outside the functions' code: types, constants, variables and the functions' signatures.

mod built_in;
mod constants;
mod functions;
mod symbols;
mod types;
mod variables;

use std::collections::BTreeMap;

use keel_llvm::{Builder, Type, Value};
use keel_spirv_binary::Instruction;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use self::built_in::BuiltIns;
use self::symbols::Symbols;
use crate::debug::debug_op;
use crate::error::{ErrorKind, ReadError, Result, unsupported};
use crate::operands::{Id, Operands};
use crate::sections::{Function, Sections};
use crate::table::{Definition, InstructionSet, Table, Typed};

pub struct Declarations<'s> {
    pub functions: Vec<DeclaredFunction<'s>>,
    symbols: Symbols,
    built_ins: BuiltIns,
    /// Constants take the addresses of functions before those are declared. Each has a placeholder until
    /// then.
    addresses: BTreeMap<Id, ForwardAddress<'s>>,
}

pub struct DeclaredFunction<'s> {
    pub function: Value,
    pub source: &'s Function<'s>,
}

struct ForwardAddress<'s> {
    placeholder: Value,
    /// The first instruction that took the address.
    instruction: Instruction<'s>,
}

impl<'s> Declarations<'s> {
    pub fn read(table: &mut Table, sections: &'s Sections<'s>) -> Result<Self> {
        let symbols = Symbols::new(sections)?;
        let built_ins = BuiltIns::default();
        let mut this = Self { functions: Vec::new(), symbols, built_ins, addresses: BTreeMap::new() };
        // Operations on specialisation constants are emitted as any others are, and must fold.
        let scratch = table.module.add_function("", Type::function(Type::void(), &[]));
        let anchor = Builder::at_end(scratch.append_block()).unreachable();
        for pieces in sections.declarations.chunk_by(|_, next| is_continuation(next)) {
            let operands: Vec<u32> = pieces.iter().flat_map(|piece| piece.operands).copied().collect();
            let whole = Instruction { operands: &operands, ..pieces[0] };
            let outcome = this.declare(table, whole, pieces[0], anchor);
            defer_unsupported(table, whole, outcome)?;
        }
        scratch.erase();

        for source in &sections.functions {
            let outcome = functions::declare(table, &mut this.symbols, source);
            if let Ok(function) = outcome {
                this.functions.push(DeclaredFunction { function, source });
            }
            defer_unsupported(table, source.header, outcome.map(drop))?;
        }
        Ok(this)
    }

    /// Call this once all code has been translated. The table's constants are stale afterwards.
    pub fn finish(&mut self, table: &Table) -> Result {
        for (id, ForwardAddress { placeholder, instruction }) in std::mem::take(&mut self.addresses) {
            placeholder.replace_uses_with(functions::address(table, id).map_err(|it| it.at(instruction))?);
            placeholder.erase();
        }
        self.built_ins.replace(table.module);
        self.symbols.name_the_private_ones();
        Ok(())
    }

    fn declare(
        &mut self,
        table: &mut Table,
        whole: Instruction,
        first: Instruction<'s>,
        anchor: Value,
    ) -> Result {
        let operands = Operands(whole.operands);
        let op = whole.op().ok_or_else(|| unsupported!("{}", whole.name()))?;
        let (id, definition) = match op {
            Op::Nop
            | Op::Capability
            | Op::Extension
            | Op::Source
            | Op::SourceContinued
            | Op::SourceExtension => {
                return Ok(());
            }
            Op::ModuleProcessed | Op::Line | Op::NoLine => return Ok(()),
            Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => return Ok(()),
            Op::String => (operands.word(0)?, Definition::Text(operands.text(1)?.0)),
            Op::ExtInstImport => (operands.word(0)?, Definition::Set(instruction_set(&operands.text(1)?.0)?)),
            Op::ExtInst if debug_op(table, whole) == Some(DebugOp::DebugSource) => (
                operands.word(1)?,
                Definition::Text(table.text(operands.word(4)?).unwrap_or_default().into()),
            ),
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => return table.set(operands.word(2)?).map(drop),
            Op::Variable | Op::UntypedVariableKHR => {
                let typed = variables::declare(table, &mut self.symbols, &mut self.built_ins, op, operands)?;
                (operands.word(1)?, Definition::Value(typed))
            }
            Op::ConstantFunctionPointerINTEL => {
                let shape = table.shape(operands.word(0)?)?;
                let new = || ForwardAddress {
                    placeholder: table.module.add_global("", Type::i8(), 0),
                    instruction: first,
                };
                let placeholder = self.addresses.entry(operands.word(2)?).or_insert_with(new).placeholder;
                let value = constants::as_pointer(&Builder::before(anchor), placeholder, shape)?;
                (operands.word(1)?, Definition::Value(Typed { value, shape }))
            }
            _ if op.is_type() => return types::declare(table, op, operands),
            _ => {
                let typed = constants::declare(table, op, operands, anchor)?;
                (operands.word(1)?, Definition::Value(typed))
            }
        };
        table.define(id, definition)
    }
}

/// Whether an instruction continues a struct or a constant that is too long for one instruction.
fn is_continuation(instruction: &Instruction) -> bool {
    use Op::*;
    matches!(
        instruction.op(),
        Some(
            TypeStructContinuedINTEL | ConstantCompositeContinuedINTEL | SpecConstantCompositeContinuedINTEL
        )
    )
}

fn instruction_set(name: &str) -> Result<InstructionSet> {
    Ok(match name {
        "OpenCL.std" => InstructionSet::OpenCl,
        _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => {
            InstructionSet::Debug { is_of_opencl: false }
        }
        "OpenCL.DebugInfo.100" => InstructionSet::Debug { is_of_opencl: true },
        "DebugInfo" | "SPIRV.debug" => InstructionSet::Ignored,
        _ if name.starts_with("NonSemantic.") => InstructionSet::Ignored,
        _ => return Err(unsupported!("the instruction set {name}")),
    })
}

/// Defers an unsupported feature until the instruction's result is used. The result is taken to be the first
/// of its first two operands that is not yet defined, which also works for an unknown instruction that has a
/// result.
fn defer_unsupported(table: &mut Table, instruction: Instruction, outcome: Result) -> Result {
    match outcome.map_err(|error: ReadError| error.at(instruction)) {
        Err(error) if error.kind == ErrorKind::Unsupported => {
            if let Some(&id) = instruction.operands.iter().take(2).find(|&&id| !table.is_defined(id)) {
                // This fails if the word is outside the bound, and so was no ID after all.
                let _ = table.define(id, Definition::Unsupported(error.into()));
            }
            Ok(())
        }
        outcome => outcome,
    }
}
