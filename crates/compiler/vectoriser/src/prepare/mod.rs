//! Transformations of the scalar kernel, which leave it in the form that the analyses expect.

pub mod bind;
mod callees;
mod cleanup;
mod reconvergence;
pub mod recursion;
mod sinking;
mod strip_mining;
mod suspension;
mod unrolling;
mod yields;

use keel_ir::space;
use keel_llvm::{Module, Type, Value};

use crate::analysis::graph::is_reducible;
use crate::analysis::regions::SuspensionPoints;
use crate::analysis::structure::Structure;
use crate::input::Input;
use crate::kernel::Kernel;

/// A work-group whose rows are no longer than this fits in one SIMD group, and gains nothing from
/// strip-mining.
const MAX_LANES: u32 = 64;
/// This bounds compile time, since the whole kernel is analysed again after each loop.
const MAX_STRIP_MINED_LOOPS: usize = 4;
/// These passes leave only two-way branches, in loop-simplify and LCSSA form: each loop has one preheader,
/// one latch and dedicated exits.
const CANONICAL_FLOW: &str = "function(lower-switch,unreachableblockelim,loop-simplify,lcssa)";
/// Critical edges are split first, because LLVM otherwise drops a phi's value where one block branches to two
/// entries of a loop.
const MAKE_REDUCIBLE: &str = "function(lower-switch,unreachableblockelim,break-crit-edges,fix-irreducible)";
const UNROLL: &str = "function(loop-unroll<O1;no-partial;no-peeling;no-upperbound;no-runtime>,\
    instcombine<no-verify-fixpoint>,early-cse,simplifycfg)";
const SPLIT_VECTORS: &str =
    "function(scalarizer<load-store>,instcombine<no-verify-fixpoint>,early-cse<memssa>,adce)";

/// After this, the kernel learns about its launch only through [`Input`]s, and ends only by returning.
pub fn detach_from_launch(module: &Module, kernel: &Kernel) {
    let variables =
        kernel.local_variables.iter().filter_map(|it| Some((module.global(&it.name)?, it.offset)));
    let (variables, offsets): (Vec<_>, Vec<_>) = variables.unzip();
    keel_ir::replace_variables(module, &variables, |b, n| {
        b.offset(Input::LocalMemory.emit(b, Type::pointer(space::LOCAL)), Value::i64(offsets[n] as i64))
    });
    variables.into_iter().for_each(Value::internalize);
    cleanup::drop_hints(kernel.function(module));
    callees::pass_context(module, kernel.function(module));
}

/// Gives each loop one entry.
pub fn make_reducible(module: &Module, function: Value) -> Result<(), String> {
    if is_reducible(function) { Ok(()) } else { module.run_passes(MAKE_REDUCIBLE, None) }
}

/// Reconverges the lanes of a sub-group after polling loops, for targets whose hardware schedules the lanes
/// and may leave them diverged.
pub fn reconverge_after_polling(module: &Module, function: Value) -> Result<(), String> {
    make_reducible(module, function)?;
    module.run_passes(CANONICAL_FLOW, None)?;
    reconvergence::insert_barrier(function);
    Ok(())
}

pub fn structure(module: &Module, kernel: &Kernel, is_scalar: bool) -> Result<Structure, String> {
    if !is_scalar {
        if kernel
            .function(module)
            .instructions()
            .iter()
            .any(|it| it.ty().is_vector() || it.operands().any(|it| it.ty().is_vector()))
        {
            module.run_passes(SPLIT_VECTORS, None)?;
        }
        keel_ir::expand_block_moves(kernel.function(module));
        if sinking::merge_stores(kernel.function(module)) {
            module.run_passes("function(early-cse,adce)", None)?;
        }
    }
    let function = kernel.function(module);
    make_reducible(module, function)?;
    module.run_passes(CANONICAL_FLOW, None)?;
    if !is_scalar && unrolling::mark_for_unrolling(function) {
        module.run_passes(&format!("{UNROLL},{CANONICAL_FLOW}"), None)?;
    }
    cleanup::drop_hints(function);

    // Variables must stay in memory for a debugger.
    if yields::insert(function, kernel) && !kernel.is_debuggable {
        module.run_passes(&format!("function(mem2reg),{CANONICAL_FLOW}"), None)?;
    }
    let is_narrow =
        kernel.geometry.sub_group.is_some_and(|size| kernel.width.is_some_and(|width| width < size));
    let suspension_points = if is_narrow { SuspensionPoints::All } else { SuspensionPoints::Barriers };
    suspension::split_blocks(function, is_narrow);
    let analyse = || Structure::new(function, module.layout(), suspension_points, is_scalar);
    let mut structure = analyse()?;
    let has_many_simd_groups =
        kernel.geometry.local_size.is_none_or(|[x, ..]| x > if is_scalar { 1 } else { MAX_LANES });
    if has_many_simd_groups {
        for _ in 0..MAX_STRIP_MINED_LOOPS {
            if !strip_mining::strip_mine_first_loop(&structure) {
                break;
            }
            module.run_passes(&format!("function(mem2reg),{CANONICAL_FLOW}"), None)?;
            suspension::split_blocks(function, false);
            structure = analyse()?;
        }
    }
    // This must follow the analysis, which has to see that such a load can give different values within a
    // work-group.
    cleanup::relax_accesses(function, space::LOCAL);
    Ok(structure)
}
