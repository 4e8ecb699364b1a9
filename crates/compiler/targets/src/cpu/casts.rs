//! Expands saturating casts to comparisons and a plain cast. LLVM would convert a vector one element at a
//! time.

use keel_builtins::emit::{Emitter, Rounding, Sign};
use keel_ir::casts::SaturatingCast;
use keel_llvm::Module;

pub fn expand(module: &Module) {
    for cast in SaturatingCast::all(module) {
        let e = Emitter::before(module, cast.call);
        let to = cast.call.ty();
        let sign = if cast.is_signed { Sign::Signed } else { Sign::Unsigned };
        if cast.is_signed && cast.nan_select.is_some() {
            cast.replace_whole(e.clamp_to_integer(cast.operand(), to, sign));
        } else {
            cast.replace_call(e.float_to_integer(cast.operand(), to, sign, Rounding::TowardZero, true));
        }
    }
}
