//! Removes hints and memory orderings that have no meaning once one thread runs a whole work-group.

use keel_ir::space;
use keel_llvm::{Builder, Opcode, Ordering, Value};

use crate::instruction::{accessed_address, intrinsic_name};

/// Removes hints for the scalar optimiser, and fences whose scope is at most the work-group.
pub fn drop_hints(function: Value) {
    const HINTS: [&str; 7] = [
        "assume",
        "lifetime.start",
        "lifetime.end",
        "experimental.noalias.scope.decl",
        "prefetch",
        "sideeffect",
        "donothing",
    ];
    for instruction in function.instructions() {
        let is_narrow_fence = instruction.is(Opcode::LLVMFence)
            && ["workgroup", "subgroup", "singlethread"].iter().any(|scope| instruction.has_scope(scope));
        if is_narrow_fence || intrinsic_name(instruction).is_some_and(|name| HINTS.contains(&name.as_str())) {
            instruction.erase();
        } else if accessed_address(instruction).is_some() || instruction.is_call() {
            // These alias scopes hold within one work-item, but would now be applied across work-items.
            instruction.set_metadata("noalias", None);
            instruction.set_metadata("alias.scope", None);
        }
    }
}

/// Turns volatile and atomic loads and stores into plain ones, in an address space that no other thread can
/// see.
pub fn relax_accesses(function: Value, space: u32) {
    for access in
        function.instructions().into_iter().filter(|it| it.is(Opcode::LLVMLoad) || it.is(Opcode::LLVMStore))
    {
        if accessed_address(access).is_some_and(|address| address.ty().address_space() == space) {
            // Programs use `volatile` to force a rounding that fast maths would fold away.
            if space == space::PRIVATE
                && access.is_volatile()
                && access.ty().element().is_float()
                && access.is_used()
            {
                let b = Builder::before(access.next().expect("a load ends no block"));
                let plain = b.load(access.ty(), access.operand(0), access.alignment());
                let fence = |it: Value| b.intrinsic("llvm.arithmetic.fence", &[it.ty()], &[it]);
                // LLVM's scalariser would not split a fence on a vector.
                let element = |n| fence(b.extract_element(plain, Value::i64(n)));
                access.replace_uses_with(if plain.ty().is_vector() {
                    b.pack(&(0..plain.ty().count() as i64).map(element).collect::<Vec<_>>())
                } else {
                    fence(plain)
                });
            }
            access.set_volatile(false).set_scope("").set_ordering(Ordering::LLVMAtomicOrderingNotAtomic);
        }
    }
}
