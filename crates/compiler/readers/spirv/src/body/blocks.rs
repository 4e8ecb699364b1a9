//! Blocks, branches and phis.
//!
//! A block is read once a branch to it has been. So every definition comes before its uses whatever the
//! module's order, and what a specialisation constant rules out is never read.

use std::collections::VecDeque;

use keel_builtins::emit::Emitter;
use keel_llvm::{Block, Builder, DebugLocation, Type, Value};
use keel_spirv_binary::Instruction;
use rustc_hash::FxHashMap;
use spirv::Op;

use super::instruction::{Class, Family, SpirvInstruction, Translated};
use super::{
    arithmetic, atomic, bindless, call, compare, composite, convert, extended, group, image, memory,
};
use crate::debug::DebugInfo;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::operands::{Id, Operands};
use crate::sections::Function;
use crate::table::{Definition, Table, Typed};

/// The most common families come first.
const FAMILIES: [Family; 12] = [
    memory::emit,
    memory::address,
    convert::emit,
    arithmetic::emit,
    compare::emit,
    call::emit,
    composite::emit,
    extended::emit,
    atomic::emit,
    group::emit,
    image::emit,
    bindless::emit,
];

struct Flow<'a> {
    function: Value,
    /// Each block's instructions, from its label.
    sources: FxHashMap<Id, &'a [Instruction<'a>]>,
    blocks: FxHashMap<Id, Block>,
    unread: VecDeque<Id>,
    /// The incoming edges of each block.
    edges: FxHashMap<Id, Vec<Edge>>,
    phis: Vec<OpenPhi<'a>>,
    /// The IDs that are local to the function.
    own: Vec<Id>,
}

struct Edge {
    /// The label of the predecessor.
    parent: Id,
    /// The last LLVM block that the predecessor became.
    end: Block,
}

/// A phi whose incoming values are filled in once all blocks have been read.
#[derive(Clone, Copy)]
struct OpenPhi<'a> {
    phi: Value,
    label: Id,
    source: Instruction<'a>,
}

pub fn translate(table: &mut Table, debug_info: &DebugInfo, function: Value, source: &Function) -> Result {
    let blocks = source.code.chunk_by(|_, next| next.op() != Some(Op::Label));
    let label = |block: &[Instruction]| Operands(block[0].operands).word(0).map_err(|it| it.at(block[0]));
    let sources = blocks.map(|block| Ok((label(block)?, block))).collect::<Result<_>>()?;
    let mut flow = Flow {
        function,
        sources,
        blocks: FxHashMap::default(),
        unread: VecDeque::new(),
        edges: FxHashMap::default(),
        phis: Vec::new(),
        own: Vec::new(),
    };
    let outcome = flow.read(table, debug_info, source, label(&source.code)?);
    flow.own.iter().for_each(|&id| table.forget(id));
    outcome
}

impl<'a> Flow<'a> {
    fn read(&mut self, table: &mut Table, debug_info: &DebugInfo, source: &Function, first: Id) -> Result {
        for (&parameter, value) in source.parameters.iter().zip(self.function.parameters()) {
            self.define(table, Operands(parameter.operands), value).map_err(|it| it.at(parameter))?;
        }
        // LLVM's first block can have no predecessor, and holds all the variables.
        let start = Builder::at_end(self.function.append_block());
        let nowhere = debug_info.open(table, self.function, &source.code);
        start.set_location(nowhere);
        start.jump(self.block(first)?);
        while let Some(label) = self.unread.pop_front() {
            self.read_block(table, debug_info, label, nowhere)?;
        }
        self.phis.iter().try_for_each(|&OpenPhi { phi, label, source }| {
            self.fill_phi(table, phi, label, source).map_err(|it| it.at(source))
        })
    }

    fn block(&mut self, label: Id) -> Result<Block> {
        ensure!(self.sources.contains_key(&label), invalid!("the ID {label} is no block of this function"));
        Ok(*self.blocks.entry(label).or_insert_with(|| {
            self.unread.push_back(label);
            self.function.append_block()
        }))
    }

    fn define(&mut self, table: &mut Table, operands: Operands, value: Value) -> Result {
        let shape = table.data_shape(operands.word(0)?)?;
        let id = operands.word(1)?;
        ensure!(value.ty() == shape.ty, invalid!("its operands do not give its result's type"));
        self.own.push(id);
        table.define(id, Definition::Value(Typed { value, shape }))
    }

    fn read_block(
        &mut self,
        table: &mut Table,
        debug_info: &DebugInfo,
        label: Id,
        nowhere: Option<DebugLocation>,
    ) -> Result {
        // Everything is emitted before the anchor, which stays last even where a built-in splits the block.
        let source = self.sources[&label];
        let anchor = Builder::at_end(self.blocks[&label]).unreachable();
        anchor.set_location(nowhere);
        debug_info.enter_block();
        for &instruction in &source[1..] {
            debug_info.declare(table, self.function, instruction, anchor);
            if let Some(location) = debug_info.change(table, self.function, instruction) {
                anchor.set_location(Some(location));
            } else if self
                .read_instruction(table, label, anchor, instruction)
                .map_err(|it| it.at(instruction))?
            {
                anchor.erase();
                return Ok(());
            }
        }
        Err(invalid!("its block has no end").at(source[0]))
    }

    /// Returns whether the instruction ends its block.
    fn read_instruction(
        &mut self,
        table: &mut Table,
        label: Id,
        anchor: Value,
        source: Instruction<'a>,
    ) -> Result<bool> {
        let op = source.op().ok_or_else(|| unsupported!("{}", source.name()))?;
        let e = &Emitter::before(table.module, anchor);
        let operands = Operands(source.operands);
        let current = SpirvInstruction { e, table, op, operands };
        let done = match op {
            Op::Phi => {
                let first = self.blocks[&label].first_instruction().expect("the block has its anchor");
                let phi = Builder::before(first).phi(current.result()?);
                self.phis.push(OpenPhi { phi, label, source });
                Translated::Value(phi)
            }
            Op::Nop | Op::Line | Op::NoLine | Op::SelectionMerge | Op::LoopMerge | Op::LoopControlINTEL => {
                Translated::Statement
            }
            _ if self.end_block(&current, label)? => return Ok(true),
            _ => current.dispatch(&FAMILIES)?,
        };
        match done {
            Translated::Declined => Err(unsupported!("{}", source.name())),
            Translated::Statement => Ok(false),
            Translated::Value(value) => self.define(table, operands, value).map(|()| false),
        }
    }

    /// Returns whether the instruction is one that ends a block.
    fn end_block(&mut self, s: &SpirvInstruction, label: Id) -> Result<bool> {
        let e = s.e;
        let result = self.function.value_type().result();
        let mut edge = |to: Id| {
            self.edges.entry(to).or_default().push(Edge { parent: label, end: e.block() });
            self.block(to)
        };
        match s.op {
            Op::Branch => e.jump(edge(s.word(0)?)?),
            Op::BranchConditional => match (s.of_type(0, Type::bool())?, s.word(1)?, s.word(2)?) {
                (known, yes, no) if let Some(truth) = known.as_u64() => {
                    e.jump(edge(if truth == 0 { no } else { yes })?)
                }
                (condition, yes, no) => e.branch(condition, edge(yes)?, edge(no)?),
            },
            Op::Switch => {
                let selector = s.scalar(0, Class::Integer)?;
                let ty = selector.ty();
                let cases = s.operands.from(2).0;
                let width = ty.bits().div_ceil(32) as usize + 1;
                ensure!(cases.len().is_multiple_of(width), invalid!("its last case is not whole"));
                let switch = e.switch(selector, edge(s.word(1)?)?);
                for case in cases.chunks(width) {
                    switch.add_case(Value::from_words(ty, &case[..width - 1]), edge(case[width - 1])?);
                }
                switch
            }
            Op::Return if result.is_void() => e.ret(None),
            Op::Return => return Err(invalid!("its function must return a value")),
            Op::ReturnValue => e.ret(Some(s.of_type(0, result)?)),
            Op::Unreachable => e.unreachable(),
            _ => return Ok(false),
        };
        Ok(true)
    }

    fn fill_phi(&self, table: &Table, phi: Value, label: Id, source: Instruction) -> Result {
        let (pairs, _) = source.operands[2..].as_chunks();
        let values: FxHashMap<Id, Id> = pairs.iter().map(|&[value, parent]| (parent, value)).collect();
        for Edge { parent, end } in self.edges.get(&label).into_iter().flatten() {
            let value =
                values.get(parent).ok_or_else(|| invalid!("it has no value for the block {parent}"))?;
            phi.add_incoming(table.value_of_type(*value, phi.ty())?, *end);
        }
        Ok(())
    }
}
