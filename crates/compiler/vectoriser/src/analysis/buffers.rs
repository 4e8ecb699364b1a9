//! Finds the pointer parameters through which a kernel reaches global memory.

use keel_ir::access::roots;
use keel_llvm::{Opcode, Ordering, Value};
use rustc_hash::FxHashMap;

use super::objects::is_global;
use crate::instruction::{Call, Effect, accessed_address, is_plain_access};

/// Returns `None` if the kernel may reach global memory in another way, or may tell anyone that its earlier writes have
/// happened.
pub fn accesses_by_parameter(function: Value) -> Option<FxHashMap<Value, Vec<Value>>> {
    let mut accesses = FxHashMap::<_, Vec<_>>::default();
    for instruction in function.instructions() {
        let Some(address) = accessed_address(instruction) else {
            is_internal(instruction).then_some(())?;
            continue;
        };
        for root in global_roots(address) {
            let is_relaxed_update = instruction.is(Opcode::LLVMAtomicRMW)
                && instruction.ordering() == Ordering::LLVMAtomicOrderingMonotonic;
            (root.is_argument() && (is_plain_access(instruction) || is_relaxed_update)).then_some(())?;
            accesses.entry(root).or_default().push(instruction);
        }
    }
    Some(accesses)
}

fn global_roots(address: Value) -> impl Iterator<Item = Value> {
    let is_table = |root: Value| root.is_global_variable() && root.is_read_only();
    roots(address).into_iter().filter(move |&root| is_global(address) && is_global(root) && !is_table(root))
}

/// Whether an instruction that is no access has no effect beyond the work-group.
fn is_internal(instruction: Value) -> bool {
    match Call::of(instruction) {
        None => !instruction.is(Opcode::LLVMFence) || instruction.has_scope("block"),
        Some(Call::Other) if instruction.callee().is_some_and(Value::is_intrinsic) => {
            let mut pointers = instruction.arguments().into_iter().filter(|it| it.ty().is_pointer());
            pointers.all(|it| global_roots(it).next().is_none())
        }
        Some(Call::Other | Call::Function | Call::Update) => Effect::of(instruction) == Effect::None,
        Some(_) => true,
    }
}
