//! Finds the buffers that a kernel only adds integers to: see [`keel_abi::partial_sums`].

use keel_abi::choices::ArgumentField;
use keel_abi::partial_sums::{MOST_SUMS, SumBuffer, Sums};
use keel_abi::passes::Pass;
use keel_ir::access::roots;
use keel_llvm::{AtomicOp, Module, Opcode, Ordering, Value};
use rustc_hash::FxHashMap;

use crate::analysis::objects::is_global;
use crate::instruction::{Call, Effect, PARTIAL_SUM, accessed_address, is_plain_access};
use crate::kernel::Kernel;

/// Marks each addition with the number of its buffer. This comes before specialisation, so that all candidates agree on
/// the numbers. An addition that loses its mark stays an atomic, which commutes with the rest.
pub fn mark_sums(module: &Module, kernel: &Kernel) -> Sums {
    let function = kernel.function(module);
    let mut sums = Sums::default();
    let Some(accesses) = accesses_by_parameter(function).filter(|_| kernel.passes.has(Pass::PrivatiseSums))
    else {
        return sums;
    };
    for (parameter, slot) in function.parameters().into_iter().zip(&kernel.arguments) {
        let Some(accesses) = accesses.get(&parameter).filter(|_| !slot.is_in_place) else { continue };
        let pointer = ArgumentField { offset: slot.offset, bytes: 8 };
        sums.accessed.push(pointer);
        let ty = accesses[0].ty();
        if sums.buffers.len() < MOST_SUMS && accesses.iter().all(|&it| is_addition(it) && it.ty() == ty) {
            // LLVM would unwrap a node of one constant.
            let number = Value::node(&[Value::i32(sums.buffers.len() as i32); 2]);
            accesses.iter().for_each(|it| it.set_metadata(PARTIAL_SUM, Some(number)));
            sums.buffers.push(SumBuffer { pointer, element_bytes: ty.bits() / 8 });
        }
    }
    sums
}

fn is_addition(access: Value) -> bool {
    access.is(Opcode::LLVMAtomicRMW)
        && matches!(access.atomic_op(), AtomicOp::LLVMAtomicRMWBinOpAdd | AtomicOp::LLVMAtomicRMWBinOpSub)
        && access.ty().is_int()
        && matches!(access.ty().bits(), 32 | 64)
        && !access.is_used()
}

/// Returns `None` if the kernel may reach global memory in another way, or may tell anyone that its earlier writes have
/// happened.
fn accesses_by_parameter(function: Value) -> Option<FxHashMap<Value, Vec<Value>>> {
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
