//! Finds the buffers that a kernel only adds integers to: see [`keel_abi::partial_sums`].

use keel_abi::choices::ArgumentField;
use keel_abi::partial_sums::{MOST_SUMS, SumBuffer, Sums};
use keel_abi::passes::Pass;
use keel_llvm::{AtomicOp, Module, Opcode, Value};

use crate::analysis::buffers::accesses_by_parameter;
use crate::instruction::PARTIAL_SUM;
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
