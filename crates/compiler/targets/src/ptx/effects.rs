//! What optimised code does to memory, and to other threads.

use std::mem::offset_of;

use keel_abi::frame::Frame;
use keel_ir::access::{accessed_address, gep_offset, intrinsic_name, is_plain_access, roots};
use keel_ir::has_loop;
use keel_llvm::{AttributePlace, DataLayout, Module, Opcode, Value};
use rustc_hash::FxHashSet;

use super::memory::SHARED;

fn is_shared(address: Value) -> bool {
    address.ty().is_pointer() && address.ty().address_space() == SHARED
}

/// The offset in the frame from which the entry has loaded a value.
pub fn frame_offset(value: Value, layout: DataLayout) -> Option<usize> {
    let address = (value.is_instruction() && value.is(Opcode::LLVMLoad)).then(|| value.operand(0))?;
    let offset =
        Some(address).filter(|it| it.is(Opcode::LLVMGetElementPtr)).map(|it| gep_offset(it, layout))?;
    let is_in_frame = value.block().function().parameters().last() == Some(&address.operand(0));
    (is_in_frame && offset.indices.is_empty()).then_some(offset.constant as usize)
}

/// The roots of an address, apart from the block's own memory and Keel's reports.
fn outside_roots(address: Value, layout: DataLayout) -> Vec<Value> {
    let reports = [offset_of!(Frame, fault), offset_of!(Frame, print)];
    let is_own = |root: Value| {
        is_shared(root)
            || root.is(Opcode::LLVMAlloca)
            || frame_offset(root, layout).is_some_and(|offset| reports.contains(&offset))
    };
    roots(address).into_iter().filter(|&root| !is_shared(address) && !is_own(root)).collect()
}

/// The parameters through which the entry writes. `None` if it may write the application's memory in another way.
pub fn written_parameters(entry: Value, layout: DataLayout) -> Option<FxHashSet<Value>> {
    let mut addresses = Vec::new();
    for instruction in entry.instructions().into_iter().filter(|it| !it.is(Opcode::LLVMLoad)) {
        if !instruction.is_call() {
            addresses.extend(accessed_address(instruction));
        } else if let Some(assembly) = instruction.called_value().as_inline_assembly() {
            (!assembly.has_side_effects || assembly.text == "exit;").then_some(())?;
        } else {
            instruction.callee().filter(|it| it.is_declaration())?;
            let is_copy = intrinsic_name(instruction).is_some_and(|name| name.contains("mem"));
            let pointers = instruction.arguments().into_iter().filter(|it| it.ty().element().is_pointer());
            addresses.extend(pointers.take(if is_copy { 1 } else { usize::MAX }));
        }
    }
    let all = addresses.into_iter().flat_map(|address| outside_roots(address, layout));
    all.map(|root| root.is_argument().then_some(root)).collect()
}

/// Whether the code may learn of what another block, another kernel or the host has written meanwhile.
pub fn may_synchronise(module: &Module) -> bool {
    module
        .functions()
        .into_iter()
        .flat_map(Value::instructions)
        .any(|it| is_synchronising_read(it, module.layout()))
}

/// Whether it may do so in a loop.
pub fn may_wait(module: &Module) -> bool {
    let defined: Vec<_> = module.functions().into_iter().filter(|it| !it.is_declaration()).collect();
    may_synchronise(module) && (defined.len() > 1 || defined.into_iter().any(has_loop))
}

fn is_synchronising_read(instruction: Value, layout: DataLayout) -> bool {
    let is_outside = || !outside_roots(instruction.operand(0), layout).is_empty();
    match instruction.opcode() {
        Some(Opcode::LLVMLoad) => !is_plain_access(instruction) && is_outside(),
        Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg) => instruction.is_used() && is_outside(),
        Some(Opcode::LLVMFence) => !instruction.has_scope("block"),
        Some(Opcode::LLVMCall) => instruction.called_value().as_inline_assembly().is_some_and(|assembly| {
            let words = ["atom.", ".volatile", ".acquire", ".relaxed", ".cv", ".cg", "fence", "membar"];
            words.iter().any(|word| assembly.text.contains(word))
        }),
        _ => false,
    }
}

/// Whether a function's result depends on its arguments alone.
pub fn is_pure(function: Value) -> bool {
    function.attribute(AttributePlace::Function, "memory") == Some(0)
}

/// Whether the entry's threads have nothing to do with each other, apart from atomics.
pub fn has_independent_threads(entry: Value) -> bool {
    entry.instructions().into_iter().all(|instruction| {
        let is_plain_call = || match instruction.called_value().as_inline_assembly() {
            Some(assembly) => !assembly.has_side_effects,
            None => instruction.callee().is_some_and(|callee| {
                (callee.is_intrinsic() || is_pure(callee))
                    && !callee.has_attribute(AttributePlace::Function, "convergent")
            }),
        };
        !instruction.operands().any(is_shared) && (!instruction.is_call() || is_plain_call())
    })
}
