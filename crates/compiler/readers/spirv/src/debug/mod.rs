//! Debug information: lines for messages, and scopes and variables for a debugger.
//!
//! It is optional, so anything malformed is treated as absent.

mod entries;
mod types;

use std::cell::{Cell, RefCell};

use keel_llvm::{DebugInfoBuilder, DebugLocation, Opcode, Scope, Value};
use keel_spirv_binary::Instruction;
use rustc_hash::FxHashMap;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

use self::entries::{Entries, Entry};
use self::types::Types;
use crate::operands::Id;
use crate::sections::Sections;
use crate::table::Table;

pub use self::entries::debug_op;

/// No real source nests its blocks or its types deeper than this. The limit also stops cycles.
const MAX_DEPTH: u32 = 64;
/// The expression `Constu`, `Swap`, `Xderef`, which only names an address space. It leaves an address
/// unchanged, since all spaces are one here.
const NAME_ADDRESS_SPACE: [u32; 3] = [8, 5, 6];

pub struct DebugInfo<'a> {
    /// This is `None` if the module has no line information.
    debug_builder: Option<DebugInfoBuilder>,
    entries: Entries<'a>,
    types: Types,
    /// The lexical blocks of the function that is being read.
    blocks: RefCell<FxHashMap<Id, Scope>>,
    /// This is `None` where the code was inlined, and so has no scope of its own.
    scope: Cell<Option<Id>>,
    position: Cell<Option<SourcePosition>>,
}

#[derive(Clone, Copy)]
struct SourcePosition {
    file: Id,
    line: u32,
    column: u32,
}

/// The source position that an instruction sets for those after it, if any.
fn position(table: &Table, instruction: Instruction) -> Option<SourcePosition> {
    let position = match (instruction.op()?, instruction.operands) {
        (Op::Line, &[file, line, column]) => SourcePosition { file, line, column },
        _ => {
            let entry = Entry::of(table, instruction).filter(|it| it.op() == Some(DebugOp::DebugLine))?;
            SourcePosition {
                file: entry.id(0)?,
                line: entry.number(table, 1)?,
                column: entry.number(table, 3)?,
            }
        }
    };
    table.text(position.file).is_ok().then_some(position)
}

impl<'a> DebugInfo<'a> {
    pub fn new(table: &Table, sections: &Sections<'a>) -> Self {
        let code = || sections.functions.iter().flat_map(|function| &function.code);
        let debug_builder = code().find_map(|&it| table.text(position(table, it)?.file).ok()).map(|file| {
            let has_variables = code().any(|&it| debug_op(table, it) == Some(DebugOp::DebugDeclare));
            DebugInfoBuilder::new(table.module, file, has_variables)
        });
        Self {
            debug_builder,
            entries: Entries::new(table, sections),
            types: Types::default(),
            blocks: RefCell::default(),
            scope: Cell::default(),
            position: Cell::default(),
        }
    }

    /// Starts a function's debug information. Returns the location for its instructions that have no line.
    pub fn open(&self, table: &Table, function: Value, code: &[Instruction]) -> Option<DebugLocation> {
        let debug_builder = self.debug_builder.as_ref()?;
        let own = function.name();
        // gdb does not look into an inlined function that has no name.
        let name = self.name_in_source(table, code).or(Some(&*own).filter(|it| !it.is_empty()));
        debug_builder.describe(function, name.unwrap_or("function"));
        self.blocks.borrow_mut().clear();
        self.enter_block();
        DebugLocation::somewhere_in(function)
    }

    fn name_in_source<'t>(&self, table: &'t Table, code: &[Instruction]) -> Option<&'t str> {
        let scopes = code
            .iter()
            .filter_map(|&it| Entry::of(table, it))
            .filter(|it| it.op() == Some(DebugOp::DebugScope));
        let mut own = scopes.filter(|it| it.id(1).is_none()).filter_map(|it| self.entries.get(it.id(0)?));
        own.find(|it| it.op() == Some(DebugOp::DebugFunction))?.text(table, 0)
    }

    /// Neither a line nor a scope outlasts its block.
    pub fn enter_block(&self) {
        self.scope.set(None);
        self.position.set(None);
    }

    /// The new location, if this instruction changes it.
    pub fn change(&self, table: &Table, function: Value, instruction: Instruction) -> Option<DebugLocation> {
        let debug_builder = self.debug_builder.as_ref()?;
        match (instruction.op(), debug_op(table, instruction)) {
            (Some(Op::NoLine), _) | (_, Some(DebugOp::DebugNoLine)) => self.position.set(None),
            (_, Some(DebugOp::DebugScope | DebugOp::DebugNoScope)) => {
                let entry = Entry::of(table, instruction)?;
                let is_inlined = entry.id(1).is_some();
                self.scope.set(if is_inlined { None } else { entry.id(0) });
            }
            _ => self.position.set(Some(position(table, instruction)?)),
        }
        let Some(SourcePosition { file, line, column }) = self.position.get() else {
            return DebugLocation::somewhere_in(function);
        };
        let scope =
            self.scope.get().map_or(Scope::of(function), |id| self.scope_of(debug_builder, function, id, 0));
        Some(debug_builder.location(scope, table.text(file).ok()?, line, column))
    }

    /// Tells the debugger of a variable, if the instruction declares one.
    pub fn declare(
        &self,
        table: &Table,
        function: Value,
        instruction: Instruction,
        before: Value,
    ) -> Option<()> {
        let (Some(debug_builder), Some(_)) = (&self.debug_builder, self.scope.get()) else { return None };
        let entry = Entry::of(table, instruction).filter(|it| it.op() == Some(DebugOp::DebugDeclare))?;
        let variable =
            self.entries.get(entry.id(0)?).filter(|it| it.op() == Some(DebugOp::DebugLocalVariable))?;
        let address = table.typed(entry.id(1)?).ok()?.value;
        let address = if address.is(Opcode::LLVMAddrSpaceCast) { address.operand(0) } else { address };
        let operations = self
            .entries
            .get(entry.id(2)?)?
            .ids_from(0)
            .iter()
            .map(|&id| self.entries.get(id)?.number(table, 0));
        let operations: Vec<_> = operations.collect::<Option<_>>()?;
        let is_plain =
            address.is(Opcode::LLVMAlloca) && (operations.is_empty() || operations == NAME_ADDRESS_SPACE);
        let ty = self.types.of(
            &types::Context { table, debug_builder, entries: &self.entries },
            variable.id(1)?,
            0,
        )?;
        let scope = self.scope_of(debug_builder, function, variable.id(5)?, 0);
        let name = variable.text(table, 0)?;
        if !is_plain {
            return None;
        }
        debug_builder.declare(scope, name, ty, address, before);
        Some(())
    }

    fn scope_of(&self, debug_builder: &DebugInfoBuilder, function: Value, id: Id, depth: u32) -> Scope {
        if let Some(&known) = self.blocks.borrow().get(&id) {
            return known;
        }
        let entry = if depth < MAX_DEPTH { self.entries.get(id) } else { None };
        let parent = |index| Some(self.scope_of(debug_builder, function, entry?.id(index)?, depth + 1));
        let scope = match entry.and_then(Entry::op) {
            Some(DebugOp::DebugLexicalBlock) => parent(3).map(|parent| debug_builder.block(parent)),
            Some(DebugOp::DebugLexicalBlockDiscriminator) => parent(2),
            _ => None,
        };
        *self.blocks.borrow_mut().entry(id).or_insert(scope.unwrap_or(Scope::of(function)))
    }

    pub fn finish(self) {
        if let Some(debug_builder) = self.debug_builder {
            debug_builder.finish();
        }
    }
}
