//! LLVM's passes before and after the vectoriser.
//!
//! The standard pipelines are slower, and some of their passes harm the vectoriser: `reassociate` drops the
//! flags that prove indices linear, `indvars` doubles the width of lanes, `jump-threading` duplicates blocks
//! at which lanes would have reconverged, and sinking or partial redundancy elimination makes phis of linear
//! addresses.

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
pub const INLINE: &str = "always-inline,globaldce";

/// The pipeline for the code of one work-item. `has_calls` says that functions remain apart from the kernel.
pub fn scalar(effort: Effort, has_calls: bool) -> String {
    match effort {
        Effort::Debuggable => return "globaldce".into(),
        Effort::Little => return "function(sroa,early-cse,simplifycfg)".into(),
        Effort::Full => {}
    }
    // The early passes fold what the variant fixes, such as an image's format, before more is spent on it.
    let early = format!("function(sroa,early-cse,simplifycfg,{COMBINE},simplifycfg)");
    let across_calls =
        if has_calls { "ipsccp,cgscc(function-attrs,argpromotion,function(sroa)),deadargelim," } else { "" };
    let loops = "loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm)";
    format!(
        "{early},{across_calls}function({loops},{COMBINE},\
         loop(loop-deletion,loop-unroll-full),sroa,gvn<no-pre>,sccp,{COMBINE},correlated-propagation,memcpyopt,dse,adce,\
         loop-mssa(licm),simplifycfg<hoist-common-insts>,{COMBINE}),globaldce"
    )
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
