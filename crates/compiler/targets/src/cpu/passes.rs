//! LLVM's passes before and after the vectoriser.
//!
//! The standard pipelines are slower, and some of their passes harm the vectoriser: `reassociate` drops the
//! flags that prove indices linear, `indvars` doubles the width of lanes, `jump-threading` duplicates blocks
//! at which lanes would have reconverged, and sinking or partial redundancy elimination makes phis of linear
//! addresses.

use keel_abi::passes::{Pass, Passes};
use keel_llvm::{Module, TargetMachine};

use super::amx;
use super::x86::Processor;

const COMBINE: &str = "instcombine<no-verify-fixpoint>";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Full,
    Little,
    /// Variables stay in memory, and statements stay in source order.
    Debuggable,
}

/// The pipeline that lets the inliner see each function's true size.
pub const BEFORE_INLINING: &str = "function(lower-expect,sroa)";
pub const AFTER_PERMUTES: &str = "function(instcombine<no-verify-fixpoint>,early-cse,simplifycfg)";
pub const INLINE: &str = "always-inline,globaldce";

/// Programs ask to unroll for a GPU's sake. Here each instruction becomes several, and a loop with a long body would
/// only outgrow the instruction cache. These are the instructions of a body that is still unrolled, and of the result.
const SMALL_BODY: u64 = 64;
const MOST_UNROLLED: u64 = 600;
/// Only the matrix products of one block share their operands' tiles.
const MOST_UNROLLED_FOR_AMX: u64 = 10_000;
/// The instructions that a candidate may add by unrolling: to one work-item's code, and to the vectoriser's.
const FURTHER_UNROLLED: u64 = 5000;
const FURTHER_UNROLLED_VECTORS: u64 = 6000;

/// Optimises the code of one work-item.
pub fn simplify(
    module: &Module,
    effort: Effort,
    passes: Passes,
    processor: &Processor,
) -> Result<(), String> {
    let target = &processor.target;
    let run = |pipeline: &str| module.run_passes(pipeline, Some(target));
    match effort {
        Effort::Debuggable => return run("globaldce"),
        Effort::Little => return run("function(sroa,early-cse,simplifycfg)"),
        Effort::Full => {}
    }
    // The early passes fold what the variant fixes, such as an image's format, before more is spent on it.
    run(&format!("function(sroa,early-cse,simplifycfg,{COMBINE},simplifycfg)"))?;
    if module.functions().iter().filter(|it| !it.is_declaration()).count() > 1 {
        run("ipsccp,cgscc(function-attrs,argpromotion,function(sroa)),deadargelim")?;
    }
    if passes.has(Pass::KeepLoops) {
        let most = if amx::may_apply(module, processor) { MOST_UNROLLED_FOR_AMX } else { MOST_UNROLLED };
        keel_shim::limit_unrolling(module, SMALL_BODY, most, keel_vectoriser::KEPT_LOOP);
    }
    optimise_loops(module, target)
}

/// Unrolls the loops with constant trip counts that [`simplify`] has left.
pub fn unroll_further(module: &Module, target: &TargetMachine) -> Result<(), String> {
    if keel_shim::request_unrolling(module, FURTHER_UNROLLED) {
        optimise_loops(module, target)
    } else {
        Ok(())
    }
}

/// Unrolls the short loops over SIMD groups. Masks that depend on the local ID then become constants.
pub fn unroll_simd_groups(module: &Module, target: &TargetMachine) -> Result<(), String> {
    if !keel_shim::request_unrolling(module, FURTHER_UNROLLED_VECTORS) {
        return Ok(());
    }
    let pipeline = format!(
        "function(loop(loop-unroll-full),sccp,simplifycfg,{COMBINE},early-cse<memssa>,adce,simplifycfg)"
    );
    module.run_passes(&pipeline, Some(target))
}

fn optimise_loops(module: &Module, target: &TargetMachine) -> Result<(), String> {
    let loops = "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm)";
    let pipeline = format!(
        "function({loops},{COMBINE},\
         loop(loop-deletion,loop-unroll-full),sroa,gvn<no-pre>,sccp,{COMBINE},correlated-propagation,memcpyopt,dse,adce,\
         loop-mssa(licm),simplifycfg<hoist-common-insts>,{COMBINE}),globaldce"
    );
    module.run_passes(&pipeline, Some(target))
}

/// The pipeline for the entry function, whose SIMD groups have this many lanes.
pub fn vector(effort: Effort, lanes: u32) -> String {
    match effort {
        Effort::Debuggable => return "globaldce,function(mem2reg,dce)".into(),
        Effort::Little => return "always-inline,globaldce,function(sroa,adce,simplifycfg)".into(),
        Effort::Full => {}
    }
    let own_vectors =
        if lanes == 1 { format!("loop-vectorize,slp-vectorizer,{COMBINE},") } else { String::new() };
    format!(
        "always-inline,globaldce,function(sroa,early-cse,simplifycfg,{COMBINE},loop-mssa(licm),loop(indvars,loop-deletion),\
         early-cse<memssa>,adce,{own_vectors}simplifycfg,{COMBINE})"
    )
}
