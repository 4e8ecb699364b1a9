//! Lowers a list of statements: scopes, labels, branches and guards.

use std::collections::HashMap;

use keel_builtins::emit::Emitter;
use keel_llvm::{Block, Builder, Value};

use crate::lowering::{Environment, Lowering};
use crate::registers::Registers;
use crate::syntax::{Instruction, Operand, Statement, StatementKind, Variable};
use crate::types::PREDICATE;
use crate::{Error, Result, instructions, outlining, variables};

/// Emits the statements before `anchor`. The code is valid even after an error.
pub fn lower(
    environment: Environment,
    registers: &mut Registers,
    anchor: Value,
    statements: &[Statement],
) -> std::result::Result<(), Error> {
    let labels = Labels::declare(anchor.block().function(), statements);
    let mut body = Body { environment, registers, anchor, labels, place: None };
    let outcome = statements.iter().enumerate().try_for_each(|(position, statement)| {
        if let Some(context) = environment.function {
            anchor.set_location(Some(context.lines.location(
                anchor.block().function(),
                statement,
                body.place,
            )));
        }
        body.statement(position, &statement.kind).map_err(|message| Error { line: statement.line, message })
    });
    for &block in body.labels.blocks.iter().filter(|block| block.terminator().is_none()) {
        Builder::at_end(block).unreachable();
    }
    outcome
}

/// A label is visible throughout its scope, before its definition too.
#[derive(Default)]
struct Labels<'a> {
    /// The scope of each statement.
    scopes: Vec<usize>,
    /// The scope that encloses each scope. Scope 0 is the outermost.
    parents: Vec<usize>,
    /// Indices into `blocks`, by scope and name.
    indices: HashMap<(usize, &'a str), usize>,
    blocks: Vec<Block>,
    /// The lists of `.branchtargets`, by their names.
    lists: HashMap<&'a str, &'a [String]>,
}

impl<'a> Labels<'a> {
    fn declare(function: Value, statements: &'a [Statement]) -> Self {
        let mut labels = Self { parents: vec![0], ..Self::default() };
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
                StatementKind::Targets(name, targets) => _ = labels.lists.insert(name, targets),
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
        index.map(|index| self.blocks[index]).ok_or_else(|| format!("there is no label '{name}' here"))
    }
}

struct Body<'a> {
    environment: Environment<'a>,
    registers: &'a mut Registers,
    anchor: Value,
    labels: Labels<'a>,
    /// The file, the line and the column of the last `.loc`.
    place: Option<[u32; 3]>,
}

impl Body<'_> {
    fn statement(&mut self, position: usize, kind: &StatementKind) -> Result {
        match kind {
            StatementKind::OpenScope => self.registers.open_scope(),
            StatementKind::CloseScope => self.registers.close_scope()?,
            StatementKind::Registers(all) => all.iter().try_for_each(|it| self.registers.declare(it))?,
            StatementKind::Variables(all) => all.iter().try_for_each(|it| self.declare(it))?,
            &StatementKind::Place { file, line, column } => self.place = Some([file, line, column]),
            StatementKind::Targets(..) => {}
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

    fn declare(&mut self, variable: &Variable) -> Result {
        let module = self.environment.module;
        let address = if matches!(&*variable.space, "local" | "param") {
            if !variable.initial.is_empty() {
                return Err("a local variable cannot have an initial value".into());
            }
            Builder::before(self.anchor).variable(variables::private_type(variable), variable.alignment)
        } else {
            let none = HashMap::new();
            let global = variables::declare(module, variable, true)?;
            variables::initialise(
                module,
                global,
                variable,
                self.environment.function.map_or(&none, |it| it.symbols),
            )?;
            global
        };
        self.registers.declare_variable(&variable.name, address);
        Ok(())
    }

    /// `brx.idx`
    fn branch_by_index(&self, position: usize, l: Lowering, guard: Option<Value>) -> Result {
        l.take_one_of("idx")?;
        l.take("uni");
        let (index, name) = (l.read_u32(0)?, l.operand(1)?.to_string());
        let list =
            self.labels.lists.get(&*name).ok_or_else(|| format!("there is no list of targets '{name}'"))?;
        let targets =
            list.iter().map(|label| self.labels.find(position, label)).collect::<Result<Vec<_>>>()?;
        let index = guard.map_or(index, |guard| l.select(guard, index, Value::i32(-1)));
        l.finish()?;
        let (b, rest) = self.split();
        let choice = b.switch(index, rest);
        (0..).zip(targets).for_each(|(number, target)| choice.add_case(Value::i32(number), target));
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
        let target = match (instruction.opcode(), self.environment.function) {
            ("brx", _) => return self.branch_by_index(position, l, guard),
            ("bra", _) => Some(self.labels.find(position, &l.operand(0)?.to_string())?),
            ("ret", Some(function)) => Some(function.end),
            _ => None,
        };
        if let Some(target) = target {
            l.take("uni");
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
        // In a function of its own, an access would keep its address from becoming a pointer again.
        let stays = self.environment.function.is_some() && instructions::is_access(instruction);
        match instructions::native_effects(instruction) {
            Some(effects) if !stays && outlining::is_possible(&l) => outlining::call(&l, effects),
            _ => instructions::lower(l),
        }
    }
}
