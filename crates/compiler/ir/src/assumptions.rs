//! The assumptions that every target gives LLVM's optimiser about a kernel, and those that it must withhold.

use keel_abi::variant::KnownArgument;
use keel_llvm::{AttributePlace, Builder, Module, Opcode, Ordering, Value};

use crate::ops::Op;

/// Drops `restrict` from a kernel that synchronises. LLVM takes it to rule out other work-items' accesses
/// too, and would keep values in registers across a barrier.
pub fn forget_restrict_if_synchronising(module: &Module) {
    if !module.functions().into_iter().flat_map(Value::instructions).any(synchronises) {
        return;
    }
    for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
        (0..function.parameters().len() as u32)
            .for_each(|n| function.remove_attribute(AttributePlace::Parameter(n), "noalias"));
    }
}

fn synchronises(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg) => true,
        Some(Opcode::LLVMLoad | Opcode::LLVMStore) => {
            instruction.is_volatile() || instruction.ordering() != Ordering::LLVMAtomicOrderingNotAtomic
        }
        _ => Op::of(instruction).is_some_and(Op::is_convergent),
    }
}

pub fn apply_known_arguments(kernel: Value, arguments: &[KnownArgument]) {
    let b = Builder::before(kernel.entry_block().first_instruction().expect("a block is not empty"));
    for known in arguments {
        let parameter = kernel.parameters()[known.index as usize];
        let rest = b.and(parameter, Value::i64(!known.mask as i64));
        parameter.replace_uses_with(b.or(rest, Value::i64(known.bits as i64)));
        rest.set_operand(0, parameter);
    }
}
