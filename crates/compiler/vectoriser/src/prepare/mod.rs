//! Transformations of the scalar kernel, which leave it in the form that the analyses expect.

mod address_spaces;
pub mod bind;
pub mod callees;
mod cleanup;
mod components;
mod guarded_phis;
mod reconvergence;
pub mod recursion;
mod sinking;
pub mod specialise;
mod strip_mining;
pub mod sums;
mod suspension;
mod tabulation;
mod unrolling;
mod updates;
mod yields;

use keel_abi::passes::Pass;
use keel_ir::space;
use keel_llvm::{Module, Type, Value};

pub use self::components::are_reordered;
pub use self::guarded_phis::is_pruned;
pub use self::sinking::is_merged_store;
pub use self::tabulation::is_tabulated;
use crate::analysis::divergence::{Divergence, Scope};
use crate::analysis::graph::{Graph, is_reducible};
use crate::analysis::polling::Polling;
use crate::analysis::regions::SuspensionPoints;
use crate::analysis::structure::{Structure, vectorised_functions};
use crate::input::Input;
use crate::kernel::Kernel;
use crate::plan::locality;
use crate::printer::Printer;
use crate::vector_factor::MAX_LANES;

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
    "function(scalarizer<load-store>,adce,instcombine<no-verify-fixpoint>,early-cse<memssa>,adce)";

/// After this, the kernel learns about its launch only through [`Input`]s, and ends only by returning.
pub fn detach_from_launch(module: &Module, kernel: &Kernel) -> Result<(), String> {
    let variables =
        kernel.local_variables.iter().filter_map(|it| Some((module.global(&it.name)?, it.offset)));
    let (variables, offsets): (Vec<_>, Vec<_>) = variables.unzip();
    keel_ir::replace_variables(module, &variables, |b, n| {
        let mut start = Input::LocalMemory.emit(b, Type::pointer(space::LOCAL));
        if kernel.geometry.merged_groups > 1 {
            // Only work-groups of one work-item are merged if they have local memory.
            let group = b.zext(Input::Coordinate(0).emit(b, Type::i32()), Type::i64());
            start = b.gep(Type::i8().array(kernel.local_pitch), start, &[group]);
        }
        b.offset(start, Value::i64(offsets[n] as i64))
    });
    variables.into_iter().for_each(Value::internalize);
    module.functions().into_iter().for_each(cleanup::drop_hints);
    if !kernel.is_debuggable {
        module.run_passes("function(unreachableblockelim)", None)?;
        module.functions().into_iter().for_each(address_spaces::infer);
        module.run_passes("function(adce)", None)?;
    }
    callees::pass_inputs(module, kernel.function(module))
}

fn polls(function: Value, is_unoptimised: bool) -> bool {
    let graph = Graph::new(function);
    graph.loops().into_iter().any(|the_loop| Polling::of(&graph, the_loop, is_unoptimised).is_some())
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

/// Transforms the module for scalar code or for SIMD code, and analyses the result.
pub fn structure(
    module: &Module,
    kernel: &Kernel,
    is_scalar: bool,
    printer: &Printer,
) -> Result<Structure, String> {
    let function = kernel.function(module);
    let functions = vectorised_functions(module, function);
    let analyse = |points| Structure::new(module, function, kernel.passes, points, is_scalar);
    let runs = |pass| !is_scalar && kernel.passes.has(pass);
    if !is_scalar {
        let has_vectors = |it: Value| it.ty().is_vector() || it.operands().any(|it| it.ty().is_vector());
        if functions.iter().flat_map(|it| it.instructions()).any(has_vectors) {
            if runs(Pass::ReorderComponents) {
                functions.iter().copied().for_each(components::reorder);
            }
            module.run_passes(SPLIT_VECTORS, None)?;
        }
        functions.iter().copied().for_each(keel_ir::expand_block_moves);
    }
    printer.after(Pass::ReorderComponents, module);
    if runs(Pass::MergeStores) && functions.iter().filter(|&&it| sinking::merge_stores(it)).count() > 0 {
        module.run_passes("function(early-cse,adce)", None)?;
    }
    printer.after(Pass::MergeStores, module);
    functions.iter().try_for_each(|&it| make_reducible(module, it))?;
    module.run_passes(CANONICAL_FLOW, None)?;
    if runs(Pass::PrunePhis) && guarded_phis::prune(function) {
        module.run_passes("function(adce)", None)?;
    }
    printer.after(Pass::PrunePhis, module);
    if runs(Pass::Unroll) && Graph::new(function).loops().iter().any(|it| it.header == it.latch) {
        let structure = analyse(SuspensionPoints::None)?;
        let loops = locality::loops_to_unroll(&structure);
        if !loops.is_empty() {
            unrolling::mark_for_unrolling(&structure.graph, &loops);
            module.run_passes(&format!("{UNROLL},{CANONICAL_FLOW}"), None)?;
        }
    }
    printer.after(Pass::Unroll, module);
    functions.iter().copied().for_each(cleanup::drop_hints);

    let has_yields = yields::insert(function, kernel);
    // Variables must stay in memory for a debugger.
    if has_yields && !kernel.is_debuggable {
        module.run_passes(&format!("function(mem2reg),{CANONICAL_FLOW}"), None)?;
    }
    // An update has no scalar form, which a recursive function would call.
    let is_recursive = module.functions().iter().filter(|it| !it.is_declaration()).count() > functions.len();
    let outlines = runs(Pass::CombineAtomics) && !has_yields && !is_recursive;
    if outlines && functions.iter().filter(|&&it| updates::outline(module, it)).count() > 0 {
        module.run_passes(&format!("function(instsimplify,simplifycfg,adce),{CANONICAL_FLOW}"), None)?;
    }
    printer.after(Pass::CombineAtomics, module);
    let may_tabulate = kernel.passes.has(Pass::Tabulate) && !has_yields && !kernel.is_debuggable;
    if may_tabulate && tabulation::tabulate(function, kernel) {
        module.run_passes(&format!("function(instsimplify,early-cse,adce),{CANONICAL_FLOW}"), None)?;
    }
    printer.after(Pass::Tabulate, module);
    let is_narrow =
        kernel.geometry.sub_group.is_some_and(|size| kernel.width.is_some_and(|width| width < size));
    let suspension_points = if is_narrow { SuspensionPoints::All } else { SuspensionPoints::Barriers };
    suspension::split_blocks(function, is_narrow);
    let mut structure = analyse(suspension_points)?;
    // A work-group whose rows fit in one SIMD group gains nothing from strip-mining.
    let has_many_simd_groups =
        kernel.geometry.local_size.is_none_or(|[x, ..]| x > if is_scalar { 1 } else { MAX_LANES });
    for _ in 0..if has_many_simd_groups { MAX_STRIP_MINED_LOOPS } else { 0 } {
        if !locality::may_strip_mine(&structure) {
            break;
        }
        let group =
            Divergence::new(&structure.graph, &structure.regions, structure.layout, Scope::Group).shapes;
        let Some((grid_loop, length)) = locality::loop_to_strip_mine(&structure, &group) else { break };
        strip_mining::strip_mine(&structure.graph, &group, &grid_loop, length);
        module.run_passes(&format!("function(mem2reg),{CANONICAL_FLOW}"), None)?;
        suspension::split_blocks(function, false);
        structure = analyse(suspension_points)?;
    }
    printer.after(Pass::StripMine, module);
    // This must follow the analysis, which has to see that such a load can give different values within a
    // work-group.
    functions.into_iter().for_each(|it| cleanup::relax_accesses(it, space::LOCAL));
    Ok(structure)
}
