//! Transformations of the scalar kernel, which leave it in the form that the analyses expect.

pub mod bind;
mod callees;
mod polling;
mod suspension;
mod trimming;
mod walks;

use keel_ir::space;
use keel_llvm::{Module, Type, Value};

use crate::analysis::plan::Structure;
use crate::input::Input;
use crate::kernel::Kernel;

/// Reducible control flow of two-way branches. Each loop has one preheader and one latch, and values
/// leave it through phis in exits of its own.
const CANONICAL_FLOW: &str =
    "function(lower-switch,unreachableblockelim,fix-irreducible,loop-simplify,lcssa)";
const UNROLL: &str = "function(loop-unroll<O1;no-partial;no-peeling;no-upperbound;no-runtime>,\
    instcombine<no-verify-fixpoint>,early-cse,simplifycfg)";
const SPLIT_VECTORS: &str =
    "function(scalarizer<load-store>,instcombine<no-verify-fixpoint>,early-cse<memssa>,adce)";

/// Leaves a kernel that knows its launch through [`Input`]s alone, and ends by returning.
pub fn detach_from_launch(module: &Module, kernel: &Kernel) {
    let variables =
        kernel.local_variables.iter().filter_map(|(name, offset)| Some((module.global(name)?, *offset)));
    let (variables, offsets): (Vec<_>, Vec<_>) = variables.unzip();
    keel_ir::replace_variables(module, &variables, |b, n| {
        b.offset(Input::LocalMemory.emit(b, Type::pointer(space::LOCAL)), Value::i64(offsets[n] as i64))
    });
    variables.into_iter().for_each(Value::internalize);
    trimming::drop_hints(kernel.function(module));
    callees::pass_context(module, kernel.function(module));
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
    }
    module.run_passes(CANONICAL_FLOW, None)?;
    let function = kernel.function(module);
    if !is_scalar && walks::mark_for_unrolling(function) {
        module.run_passes(&format!("{UNROLL},{CANONICAL_FLOW}"), None)?;
    }
    trimming::drop_hints(function);

    let polls = polling::insert_yields(function);
    let is_narrow =
        kernel.geometry.sub_group.is_some_and(|size| kernel.width.is_some_and(|width| width < size));
    let collectives_suspend = is_narrow || polls;
    suspension::split_blocks(function, collectives_suspend);
    let structure = Structure::new(function, module.layout(), collectives_suspend, is_scalar)?;
    // Only now: across a group such a load can give different values, which the analysis had to see.
    trimming::relax_accesses(function, space::LOCAL);
    Ok(structure)
}
