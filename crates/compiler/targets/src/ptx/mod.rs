//! The target of NVIDIA's GPUs. [`keel_abi::ptx`] says how its code is launched.

mod arithmetic;
mod collectives;
mod entry;
mod launch;
mod llvm_workarounds;
mod masked;
mod masks;
mod memory;
mod ptxas_workarounds;
mod registers;
mod saturation;
mod wide_strides;

use keel_abi::ptx::GpuVariant;
use keel_ir::kernel::NO_OPTIMISATION;
use keel_ir::ops::{Op, Query};

use keel_llvm::{FileKind, Module, Opcode, TargetMachine, Value};

use keel_ir::{denormals, inline_all_but_recursion};

/// Generates one PTX module with an entry for each variant. The variants must be of different kernels.
pub fn generate(bitcode: &[u8], architecture: u32, variants: &[GpuVariant]) -> Result<String, String> {
    let machine = TargetMachine::new("nvptx64-nvidia-cuda", &format!("sm_{architecture}"), "+ptx81")?;
    crate::expand_wide_integers();
    let whole = Module::new("keel");
    machine.adopt(&whole);
    for variant in variants {
        whole.link(lower(bitcode, variant, &machine)?)?;
    }
    Ok(ptxas_workarounds::rewrite(&String::from_utf8_lossy(&machine.emit(&whole, FileKind::Assembly)?)))
}

fn lower(bitcode: &[u8], variant: &GpuVariant, machine: &TargetMachine) -> Result<Module, String> {
    let (module, kernel) = keel_ir::load_kernel(bitcode, &variant.kernel)?;
    let level = if kernel.text_attribute(NO_OPTIMISATION).is_some() { "O1" } else { "O3" };

    module.strip_debug_info();
    // A grid barrier is safe only in a cooperative launch, so the kernel must test for one.
    if module.functions().iter().any(|it| Op::parse(&it.name()) == Some(Op::Query(Query::IsCooperative))) {
        keel_ir::expand_grid_barriers(&module);
    }
    let flushes = denormals::is_flushing(&module);
    if flushes {
        denormals::flush_bit_operations(&module, true);
    }
    keel_builtins::link(
        &module,
        keel_builtins::Features { fma: true, has_slow_divider: false, is_gpu: true },
    )?;
    if keel_ir::warp_sync::is_observable(&module, kernel) {
        keel_ir::warp_sync::mark_volatile_accesses(&module);
    }
    keel_ir::forget_restrict_if_synchronising(&module);
    keel_ir::apply_known_arguments(kernel, &variant.known_arguments);
    memory::adopt(&module, kernel, variant.local_alignment);
    keel_ir::native::select_instructions(&module);
    machine.adopt(&module);
    saturation::select_casts(&module);

    let name = entry::add(&module, variant);
    let entry = || module.function(&name).expect("no pass removes the entry");
    if variant.is_aligned {
        memory::assume_aligned(entry());
    }
    inline_all_but_recursion(&module, entry());
    module.run_passes("function(lower-expect,sroa),always-inline,globaldce", Some(machine))?;
    launch::lower_operations(&module, entry(), variant);
    module.run_passes("function(sroa,infer-address-spaces)", Some(machine))?;
    choose_unrolling(entry());
    module.run_passes(&format!("default<{level}>"), Some(machine))?;
    module.run_passes("function(infer-address-spaces)", Some(machine))?;
    if entry().instructions().into_iter().any(|it| Op::of(it) == Some(Op::GridBarrier)) {
        return Err("it has a barrier over all work-groups, which Keel supports only on the CPU".into());
    }
    if flushes {
        denormals::drop_repeated_flushes(&module);
    }
    memory::keep_null(&module);
    if arithmetic::approximate_divisions(&module) {
        module.run_passes(
            "function(early-cse,instcombine<no-verify-fixpoint>,loop-mssa(licm))",
            Some(machine),
        )?;
    }

    if entry().instructions().into_iter().any(keel_ir::warp_sync::is_marker) {
        keel_vectoriser::reconverge_after_polling(&module, entry())?;
    }
    if entry().instructions().into_iter().any(masks::is_collective) {
        masks::make_exits_return(entry());
        keel_vectoriser::make_reducible(&module, entry())?;
        module.run_passes(masks::STRUCTURE, Some(machine))?;
        collectives::lower_all(entry(), variant.sub_group_size);
        module.run_passes(
            "function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg)",
            Some(machine),
        )?;
    }
    // ptxas gives wrong values in a loop that has two entries.
    module.run_passes("function(lower-switch)", Some(machine))?;
    keel_vectoriser::make_reducible(&module, entry())?;
    saturation::select_shifts(&module);
    keel_ir::warp_sync::remove_markers(&module);
    llvm_workarounds::hide_wrapping_sums(&module);
    wide_strides::keep_loops_rolled(&module);
    module.verify().map_err(|fault| format!("internal error: the PTX target wrote invalid code: {fault}"))?;
    Ok(module)
}

/// Sets the unrolling thresholds. A GPU executes in order, so it gains more from unrolling than a CPU. It
/// gains most if a private array then has only constant indices, and can live in registers.
fn choose_unrolling(entry: Value) {
    let has_array = entry.entry_block().instructions().into_iter().any(|it| it.is(Opcode::LLVMAlloca));
    let whole = format!("-unroll-threshold-aggressive={}", if has_array { 4000 } else { 600 });
    keel_llvm::set_options(&[&whole, "-unroll-partial-threshold=300"]);
}
