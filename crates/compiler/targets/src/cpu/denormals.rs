//! Flushing single-precision denormals on x86.
//!
//! The processor's flush mode costs nothing, but flushes doubles too. So a kernel uses it only if denormal
//! doubles cannot affect it, and otherwise flushes its floats in software.

use keel_ir::denormals::{assume_flushing, flush_bit_operations, flush_in_software};
use keel_ir::inline_by_cost;
use keel_ir::kernel::FLUSHES_DENORMALS;
use keel_llvm::{Builder, Module, Type, Value};

use super::doubles::{is_double, may_meet_denormals};
use super::passes::Effort;

/// The driver's default MXCSR, plus "flush to zero" and "denormals are zero". The driver restores the host's
/// value.
const FLUSHING_MXCSR: i32 = 0x9FC0;

/// Chooses how the kernel flushes, and returns whether it needs [`set_mode`]. This must run before the
/// library is linked.
pub fn prepare(module: &Module, kernel: Value, effort: Effort) -> Result<bool, String> {
    if kernel.text_attribute(FLUSHES_DENORMALS).is_none() {
        return Ok(false);
    }
    if effort != Effort::Debuggable {
        module.run_passes("function(sroa)", None)?;
    }
    if doubles_need_denormals(module, kernel)? {
        module.functions().into_iter().filter(|it| !it.is_declaration()).for_each(flush_in_software);
        return Ok(false);
    }
    flush_bit_operations(module, false);
    Ok(true)
}

fn doubles_need_denormals(module: &Module, kernel: Value) -> Result<bool, String> {
    let mut instructions = module.functions().into_iter().flat_map(Value::instructions);
    if !instructions.any(|it| is_double(it) || it.operands().any(is_double)) {
        return Ok(false);
    }
    let copy = module.clone();
    inline_by_cost(&copy, copy.function(&kernel.name()).expect("the copy has the kernel"));
    copy.run_passes("always-inline,globaldce,function(sroa,early-cse,adce)", None)?;
    Ok(copy.functions().into_iter().any(may_meet_denormals))
}

/// Sets the flush mode at the start of the vectoriser's entry function.
pub fn set_mode(module: &Module, entry: Value) {
    assume_flushing(module);
    let b = Builder::before(entry.entry_block().first_instruction().expect("a block is not empty"));
    let mode = b.variable(Type::i32(), 4);
    b.store(Value::i32(FLUSHING_MXCSR), mode, 4);
    b.intrinsic("llvm.x86.sse.ldmxcsr", &[], &[mode]);
}
