//! Lowers a list of statements: scopes, labels, branches and guards.

use std::collections::HashMap;

use keel_builtins::emit::Emitter;
use keel_llvm::{Block, Builder, Value};

use crate::lowering::{Environment, Lowering};
use crate::registers::Registers;
use crate::syntax::{Instruction, Operand, Statement, StatementKind};
use crate::types::PREDICATE;
use crate::{Error, Result, instructions, outlining};

/// Emits the statements before `anchor`. The code is valid even after an error.
pub fn lower(
    environment: Environment,
    registers: &mut Registers,
    anchor: Value,
    statements: &[Statement],
) -> std::result::Result<(), Error> {
    let labels = Labels::declare(anchor.block().function(), statements);
    let mut body = Body { environment, registers, anchor, labels };
    let outcome = statements.iter().enumerate().try_for_each(|(position, Statement { line, kind })| {
        body.statement(position, kind).map_err(|message| Error { line: *line, message })
    });
    for &block in body.labels.blocks.iter().filter(|block| block.terminator().is_none()) {
        Builder::at_end(block).unreachable();
    }
    outcome
}

/// A label is visible throughout its scope, before its definition too.
struct Labels<'a> {
    /// The scope of each statement.
    scopes: Vec<usize>,
    /// The scope that encloses each scope. Scope 0 is the outermost.
    parents: Vec<usize>,
    /// Indices into `blocks`, by scope and name.
    indices: HashMap<(usize, &'a str), usize>,
    blocks: Vec<Block>,
}

impl<'a> Labels<'a> {
    fn declare(function: Value, statements: &'a [Statement]) -> Self {
        let mut labels =
            Self { scopes: Vec::new(), parents: vec![0], indices: HashMap::new(), blocks: Vec::new() };
        let mut scope = 0;
        for statement in statements {
            match &statement.kind {
                StatementKind::OpenScope => {
                    labels.parents.push(scope);
                    scope = labels.parents.len() - 1;
                }
                StatementKind::CloseScope => scope = labels.parents[scope],
                StatementKind::Label(name) => {
                    labels.indices.insert((scope, name), labels.blocks.len());
                    labels.blocks.push(function.append_block());
                }
                _ => {}
            }
            labels.scopes.push(scope);
        }
        labels
    }

    fn find(&self, position: usize, name: &str) -> Result<Block> {
        let enclosing = |&scope: &usize| (scope != 0).then(|| self.parents[scope]);
        let mut scopes = std::iter::successors(Some(self.scopes[position]), enclosing);
        let index = scopes.find_map(|scope| self.indices.get(&(scope, name)).copied());
        index
            .map(|index| self.blocks[index])
            .ok_or_else(|| format!("this asm statement has no label '{name}'"))
    }
}

struct Body<'a> {
    environment: Environment<'a>,
    registers: &'a mut Registers,
    anchor: Value,
    labels: Labels<'a>,
}

impl Body<'_> {
    fn statement(&mut self, position: usize, kind: &StatementKind) -> Result {
        match kind {
            StatementKind::OpenScope => self.registers.open_scope(),
            StatementKind::CloseScope => self.registers.close_scope()?,
            StatementKind::Registers(all) => all.iter().try_for_each(|it| self.registers.declare(it))?,
            StatementKind::Label(name) => {
                let label = self.labels.find(position, name)?;
                if label.terminator().is_some() {
                    return Err(format!("the label '{name}' is defined twice"));
                }
                let (b, rest) = self.split();
                b.jump(label);
                b.move_to_end(label);
                b.jump(rest);
            }
            StatementKind::Instruction(instruction) => {
                let name = &instruction.name;
                self.instruction(position, instruction).map_err(|cause| format!("'{name}': {cause}"))?;
            }
        }
        Ok(())
    }

    /// Ends the current block. Returns a builder for its terminator, and the block that the anchor now starts.
    fn split(&self) -> (Builder, Block) {
        let head = self.anchor.block();
        let rest = Block::split_before(self.anchor);
        head.terminator().expect("splitting adds a jump").erase();
        let b = Builder::at_end(head);
        b.set_location(self.anchor.location());
        (b, rest)
    }

    fn instruction(&self, position: usize, written: &Instruction) -> Result {
        let expand = |operand: &Operand| operand.with_names(&mut |name| self.registers.expand_vector(name));
        let instruction =
            &Instruction { operands: written.operands.iter().map(expand).collect(), ..written.clone() };
        let e = Emitter::before(self.environment.module, self.anchor);
        let l = Lowering::new(&e, self.environment, self.registers, instruction);
        let guard = instruction.guard.as_ref().map(|guard| l.value_of(guard, PREDICATE)).transpose()?;
        if instruction.opcode() == "bra" {
            l.take("uni");
            let target = self.labels.find(position, &l.operand(0)?.to_string())?;
            l.finish()?;
            let (b, rest) = self.split();
            match guard {
                Some(guard) => b.branch(guard, target, rest),
                None => b.jump(target),
            };
            return Ok(());
        }
        let Some(guard) = guard else { return self.unguarded(&e, instruction) };
        let mut outcome = Ok(());
        e.when(guard, |e| outcome = self.unguarded(e, instruction));
        outcome
    }

    fn unguarded(&self, e: &Emitter, instruction: &Instruction) -> Result {
        let l = Lowering::new(e, self.environment, self.registers, instruction);
        match instructions::native_effects(instruction) {
            Some(effects) if outlining::is_possible(&l) => outlining::call(&l, effects),
            _ => instructions::lower(l),
        }
    }
}
