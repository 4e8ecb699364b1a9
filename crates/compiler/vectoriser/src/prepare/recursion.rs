//! Moves recursive functions that may wait for another work-item into the kernel, with an explicit stack.
//!
//! A real call runs for one lane until it returns, so it cannot be suspended. Here calls and returns become
//! jumps. Values live in variables of the kernel, and a caller saves those that are live across a call in its
//! frame.

use std::mem::offset_of;

use keel_abi::frame::{FaultRecord, Frame, WAITING_STACK_BYTES};
use keel_ir::space;
use keel_llvm::{AttributePlace, Block, Builder, DataLayout, IntPredicate, Module, Opcode, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{CANONICAL_FLOW, MAKE_REDUCIBLE, polls};
use crate::input::Input;
use crate::kernel::Kernel;

/// A frame begins with its return address, which is the number of the call site.
const RETURN_ADDRESS_BYTES: u64 = 4;

pub fn flatten_if_polling(module: &Module, kernel: &Kernel) -> Result<(), String> {
    let entry = kernel.function(module);
    let callees: Vec<_> =
        module.functions().into_iter().filter(|&it| it != entry && !it.is_declaration()).collect();
    if callees.is_empty() {
        return Ok(());
    }
    module.run_passes(&format!("{MAKE_REDUCIBLE},{CANONICAL_FLOW}"), None)?;
    let polling = callees.into_iter().filter(|&it| polls(it, kernel.is_debuggable));
    let mut functions = keel_ir::Graph::new(module).reaching(polling);
    functions.retain(|&it| it != entry);
    if functions.is_empty() {
        return Ok(());
    }

    // The moved instructions' debug locations would refer to another function than the one that contains
    // them.
    module.strip_debug_info();
    // After the split, `reg2mem` demotes every value that is live across a call, and stores the call's result
    // before the jump.
    for call in functions.iter().flat_map(|function| function.users()) {
        Block::split_before(call.next().expect("a call ends no block"));
    }
    let mut layout = FrameLayout { data: module.layout(), alignment: 4, largest: 0 };
    let mut callees: Vec<_> = functions.iter().map(|&it| Callee::new(it, &mut layout)).collect();
    module.run_passes("function(reg2mem)", None)?;
    callees.iter_mut().for_each(|callee| callee.allocate_saved_values(&mut layout));

    let stack = Stack::new(entry, &layout);
    let live: FxHashMap<_, _> = callees.iter().flat_map(Callee::live_variables).collect();
    callees.iter().for_each(|callee| callee.move_into(entry, &stack));
    for callee in &callees {
        callee.connect(&stack, &live);
    }
    functions.into_iter().for_each(Value::erase);
    module.run_passes("function(mem2reg,adce)", None)
}

/// Every frame has the size of the largest.
struct FrameLayout {
    data: DataLayout,
    alignment: u32,
    largest: u64,
}

impl FrameLayout {
    /// Allocates a variable in a frame that so far ends at `end`.
    fn allocate(&mut self, variable: Value, end: &mut u64) -> FrameSlot {
        let count = variable.operand(0).as_u64().unwrap_or(u64::MAX);
        let bytes = self.data.size(variable.allocated_type()).saturating_mul(count);
        let offset = end.next_multiple_of(variable.alignment().into());
        *end = offset + bytes.min(WAITING_STACK_BYTES);
        self.alignment = self.alignment.max(variable.alignment());
        self.largest = self.largest.max(*end);
        FrameSlot { variable, offset }
    }
}

#[derive(Clone, Copy)]
struct FrameSlot {
    variable: Value,
    offset: u64,
}

struct Callee {
    function: Value,
    blocks: Vec<Block>,
    returns: Vec<Value>,
    /// For each parameter, the variable that a call sets.
    parameters: Vec<Value>,
    /// Variables whose addresses may be taken, and so live in the frame.
    in_frame: Vec<FrameSlot>,
    /// The other variables, with the offsets in the frame at which they are saved during a call.
    saved: Vec<FrameSlot>,
    frame_end: u64,
}

impl Callee {
    fn new(function: Value, layout: &mut FrameLayout) -> Self {
        let b = Builder::before(first_after_variables(function));
        let mut frame_end = RETURN_ADDRESS_BYTES;
        let mut in_frame: Vec<_> =
            variables(function).map(|it| layout.allocate(it, &mut frame_end)).collect();
        let mut parameters = Vec::new();
        for (n, parameter) in (0..).zip(function.parameters()) {
            let variable = b.variable(parameter.ty(), layout.data.alignment(parameter.ty()));
            let mut value = b.load(parameter.ty(), variable, variable.alignment());
            if let Some(ty) = function.type_attribute(AttributePlace::Parameter(n), "byval") {
                let stated = function.attribute(AttributePlace::Parameter(n), "align").unwrap_or(1);
                let copy = b.variable(ty, layout.data.alignment(ty).max(stated as u32));
                b.memcpy(copy, value, Value::i64(layout.data.size(ty) as i64), 1);
                in_frame.push(layout.allocate(copy, &mut frame_end));
                value = b.address_space_cast(copy, parameter.ty());
            }
            parameter.replace_uses_with(value);
            parameters.push(variable);
        }
        let returns = function.instructions().into_iter().filter(|it| it.is(Opcode::LLVMRet)).collect();
        Self { function, blocks: Vec::new(), returns, parameters, in_frame, saved: Vec::new(), frame_end }
    }

    /// This must follow `reg2mem`, which makes a variable of each value that is used outside its block.
    fn allocate_saved_values(&mut self, layout: &mut FrameLayout) {
        let others =
            variables(self.function).filter(|&it| self.in_frame.iter().all(|own| own.variable != it));
        self.saved = others.map(|it| layout.allocate(it, &mut self.frame_end)).collect();
        self.blocks = self.function.blocks();
    }

    /// The variables that are live on entry to each block.
    fn live_variables(&self) -> FxHashMap<Block, Vec<FrameSlot>> {
        let mut predecessors: FxHashMap<Block, Vec<Block>> = FxHashMap::default();
        for &block in &self.blocks {
            block.successors().into_iter().for_each(|to| predecessors.entry(to).or_default().push(block));
        }
        let mut live: FxHashMap<Block, Vec<FrameSlot>> = FxHashMap::default();
        for &saved in &self.saved {
            let (stores, loads): (Vec<_>, Vec<_>) =
                saved.variable.users().into_iter().partition(|it| it.is(Opcode::LLVMStore));
            let is_set_in = |block: Block| stores.iter().any(|store| store.block() == block);
            let mut unvisited: Vec<_> = loads.into_iter().map(Value::block).collect();
            let mut seen = FxHashSet::default();
            while let Some(block) = unvisited.pop() {
                if seen.insert(block) {
                    live.entry(block).or_default().push(saved);
                    let before = predecessors.get(&block).into_iter().flatten().copied();
                    unvisited.extend(before.filter(|&it| !is_set_in(it)));
                }
            }
        }
        live
    }

    fn move_into(&self, kernel: Value, stack: &Stack) {
        for &FrameSlot { variable, offset } in &self.in_frame {
            for user in variable.users() {
                let address = stack.field(&Builder::before(user), offset);
                (0..user.operand_count())
                    .filter(|&n| user.operand(n) == variable)
                    .for_each(|n| user.set_operand(n, address));
            }
            variable.erase();
        }
        let start = Builder::before(first_after_variables(kernel));
        for saved in &self.saved {
            start.insert(saved.variable.detach());
        }
        self.blocks.iter().for_each(|block| block.move_to(kernel));
    }

    /// Replaces the function's returns, and all calls of it, by jumps.
    fn connect(&self, stack: &Stack, live: &FxHashMap<Block, Vec<FrameSlot>>) {
        let b = Builder::at_end(stack.overflow.function().append_block());
        let exit = b.block();
        let ty = self.function.value_type().result();
        let result = (!ty.is_void()).then(|| b.variable(ty, 8));
        let return_address = b.load(Type::i32(), stack.field(&b, 0), 4);
        stack.advance(&b, -1);
        let choice = b.switch(return_address, stack.overflow);
        for &end in &self.returns {
            b.move_before(end);
            if let Some(variable) = result {
                b.store(end.operand(0), variable, 8);
            }
            b.jump(exit);
            end.erase();
        }

        for (number, call) in (0..).zip(self.function.users()) {
            let head = call.block();
            let saved = live.get(&head.successors()[0]).map_or(&[][..], Vec::as_slice);
            let rest = Block::split_before(call);
            head.terminator().expect("the split leaves a jump").erase();
            b.move_to_end(head);
            saved.iter().for_each(|it| copy(&b, it.variable, it.variable, stack.field(&b, it.offset)));
            for (argument, &variable) in call.arguments().into_iter().zip(&self.parameters) {
                b.store(argument, variable, variable.alignment());
            }
            stack.push(&b, Value::i32(number));
            b.jump(self.blocks[0]);

            choice.add_case(Value::i32(number), rest);
            b.move_before(call);
            saved.iter().for_each(|it| copy(&b, it.variable, stack.field(&b, it.offset), it.variable));
            if let Some(variable) = result {
                call.replace_uses_with(b.load(ty, variable, 8));
            }
            call.erase();
        }
    }
}

struct Stack {
    memory: Value,
    /// A variable that holds the offset of the current frame.
    pointer: Value,
    frame_bytes: u64,
    /// The block that reports a stack overflow and ends the work-item.
    overflow: Block,
}

impl Stack {
    fn new(kernel: Value, layout: &FrameLayout) -> Self {
        let frame_bytes = layout.largest.max(RETURN_ADDRESS_BYTES).next_multiple_of(layout.alignment.into());
        let b = Builder::before(first_after_variables(kernel));
        let memory = b.variable(Type::i8().array(WAITING_STACK_BYTES), layout.alignment);
        let pointer = b.variable(Type::i64(), 8);
        b.store(Value::i64(-(frame_bytes as i64)), pointer, 8);

        b.move_to_end(kernel.append_block());
        let record = Input::Frame(offset_of!(Frame, fault)).emit(&b, Type::pointer(space::GLOBAL));
        let kind = b.offset(record, Value::i64(offset_of!(FaultRecord, kind) as i64));
        b.store(Value::i32(FaultRecord::STACK_OVERFLOW as i32), kind, 4);
        b.ret(None);
        Self { memory, pointer, frame_bytes, overflow: b.block() }
    }

    fn field(&self, b: &Builder, offset: u64) -> Value {
        b.offset(self.memory, b.add(b.load(Type::i64(), self.pointer, 8), Value::i64(offset as i64)))
    }

    fn advance(&self, b: &Builder, frames: i64) -> Value {
        let moved = b.add(b.load(Type::i64(), self.pointer, 8), Value::i64(frames * self.frame_bytes as i64));
        b.store(moved, self.pointer, 8);
        moved
    }

    fn push(&self, b: &Builder, return_address: Value) {
        let last_start = Value::i64(WAITING_STACK_BYTES as i64 - self.frame_bytes as i64);
        let fits = b.new_block();
        b.branch(b.icmp(IntPredicate::LLVMIntSLE, self.advance(b, 1), last_start), fits, self.overflow);
        b.move_to_end(fits);
        b.store(return_address, self.field(b, 0), 4);
    }
}

/// Copies a value of the type and the alignment of `variable`.
fn copy(b: &Builder, variable: Value, from: Value, to: Value) {
    b.store(b.load(variable.allocated_type(), from, variable.alignment()), to, variable.alignment());
}

fn variables(function: Value) -> impl Iterator<Item = Value> {
    function.instructions().into_iter().filter(|it| it.is(Opcode::LLVMAlloca))
}

fn first_after_variables(function: Value) -> Value {
    function
        .instructions()
        .into_iter()
        .find(|it| !it.is(Opcode::LLVMAlloca))
        .expect("a block has a terminator")
}
