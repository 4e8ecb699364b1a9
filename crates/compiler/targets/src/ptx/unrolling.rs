//! Decides how far loops are unrolled. A GPU executes in order, so it gains more from that than a CPU. It gains most if
//! a private array then has only constant indices, and can live in registers.

use keel_llvm::{Module, Opcode, TargetMachine, Value, set_options};

/// The instructions of a fully unrolled loop: in general, in a kernel with private arrays, and where that is known to
/// free the kernel of them.
const WHOLE: u32 = 1000;
const WHOLE_WITH_ARRAYS: u32 = 4000;
const WHOLE_FOR_REGISTERS: u32 = 16_000;
const PARTIAL: u32 = 300;
/// About what the registers of a thread hold.
const REGISTER_BYTES: u64 = 1024;

fn private_bytes(module: &Module, entry: Value) -> u64 {
    let variables = entry.entry_block().instructions().into_iter().filter(|it| it.is(Opcode::LLVMAlloca));
    variables.map(|it| module.layout().size(it.allocated_type())).fold(0, u64::saturating_add)
}

/// Sets LLVM's limits, times `scale`.
pub fn set_limits(module: &Module, entry: Value, scale: u32) {
    let has_arrays = private_bytes(module, entry) > 0;
    set_whole_limit(scale * if has_arrays { WHOLE_WITH_ARRAYS } else { WHOLE });
    // Unrolled code has long runs of accesses to the arrays, among which LLVM must find the redundant ones.
    let scanned = if has_arrays { 1000 } else { 150 };
    let scans = ["dse-memoryssa-scanlimit", "dse-memoryssa-walklimit", "memdep-block-scan-limit"];
    scans.into_iter().for_each(|limit| set_options(&[&format!("-{limit}={scanned}")]));
    // A division that is not wanted is often one by zero, which takes a slow path.
    set_options(&[
        &format!("-unroll-partial-threshold={}", scale * PARTIAL),
        "-speculate-one-expensive-inst=false",
    ]);
}

fn set_whole_limit(instructions: u32) {
    set_options(&[&format!("-unroll-threshold-aggressive={instructions}")]);
}

/// Unrolls much longer loops, if a trial on a copy shows that no private array then remains.
pub fn free_private_arrays(module: &Module, entry: &str, machine: &TargetMachine) -> Result<(), String> {
    const UNROLL: &str = "function(loop-unroll<O3;no-partial;no-runtime;no-peeling>,instsimplify,sroa)";
    let bytes =
        |module: &Module| private_bytes(module, module.function(entry).expect("no pass removes the entry"));
    if !(1..=REGISTER_BYTES).contains(&bytes(module)) {
        return Ok(());
    }
    set_whole_limit(WHOLE_FOR_REGISTERS);
    let copy = Module::from_bitcode(&module.to_bitcode())?;
    copy.run_passes(UNROLL, Some(machine))?;
    if bytes(&copy) == 0 {
        module.run_passes(UNROLL, Some(machine))?;
        set_whole_limit(WHOLE);
        module.run_passes("default<O3>", Some(machine))?;
    }
    Ok(())
}
