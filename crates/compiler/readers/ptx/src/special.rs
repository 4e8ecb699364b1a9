//! The special registers.

use keel_builtins::emit::{Emitter, Span};
use keel_ir::ops::{Op, Query, Range};
use keel_llvm::{Type, Value};

use crate::syntax::Name;

/// The most warps that a multiprocessor of compute capability 8.0 holds.
const MOST_WARPS: i32 = 64;

/// Whether a GPU's own register says something other than the portable module does.
pub fn is_of_hardware(name: &Name) -> bool {
    matches!(&*name.identifier, "%warpid" | "%nwarpid" | "%clock" | "%clock_hi")
}

/// Reads a special register, if the name is one.
pub fn read(e: &Emitter, name: &Name) -> Option<Value> {
    let identifier = name.identifier.strip_prefix('%')?;
    let word = |value, shift| e.trunc(e.lshr(value, Value::i64(shift)), Type::i32());
    if let Some(selector) = &name.selector {
        let range = match identifier {
            "tid" => Range::LocalId,
            "ntid" => Range::LocalSize,
            "ctaid" => Range::GroupId,
            "nctaid" => Range::NumGroups,
            _ => return None,
        };
        let dimension = ["x", "y", "z"].iter().position(|axis| axis == selector)?;
        return Some(word(e.op(Op::Range(range, dimension), &[]), 0));
    }
    let cycles = || e.intrinsic("llvm.readcyclecounter", &[], &[]);
    let nanoseconds = || e.intrinsic("llvm.readsteadycounter", &[], &[]);
    Some(match identifier {
        "laneid" => e.lane(),
        "warpid" => e.query(Query::SubGroupId),
        "nwarpid" => Value::i32(MOST_WARPS),
        "smid" => e.query(Query::ComputeUnit),
        "nsmid" => e.query(Query::ComputeUnits),
        "dynamic_smem_size" => e.query(Query::DynamicLocalBytes),
        "lanemask_eq" => e.shl(Value::i32(1), e.lane()),
        "lanemask_le" => e.span_mask(Span::Inclusive),
        "lanemask_lt" => e.span_mask(Span::Exclusive),
        "lanemask_ge" => e.mask_beyond(Span::Exclusive),
        "lanemask_gt" => e.mask_beyond(Span::Inclusive),
        "clock" => word(cycles(), 0),
        "clock_hi" => word(cycles(), 32),
        "clock64" => cycles(),
        "globaltimer" => nanoseconds(),
        "globaltimer_lo" => word(nanoseconds(), 0),
        "globaltimer_hi" => word(nanoseconds(), 32),
        _ => return None,
    })
}
