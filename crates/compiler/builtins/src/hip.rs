//! The functions that HIP's headers call, and the intrinsics that clang makes of C's maths.
//!
//! Each is a function of OpenCL C under another name: `__keel.NAME.TAG` or `llvm.NAME.f32`.

use keel_ir::casts::SaturatingCast;
use keel_llvm::FloatPredicate::LLVMRealOEQ;
use keel_llvm::{Module, Opcode, Value};

use crate::emit::{Accuracy, Assertion, Emitter, Sign, TwoResults};
use crate::opencl::{Lowered, Named, emit_named};

/// The intrinsics that a back end would turn into calls of a C library.
const INTRINSICS: &str =
    "acos asin atan atan2 cos cosh exp exp10 exp2 ldexp log log10 log2 pow round sin sinh tan tanh";

/// Clang compiles its built-in functions of these names to calls of C's library.
const LIBRARY: &str = "acosh asinh atanh cbrt erf erfc expm1 fdim hypot ilogb lgamma log1p logb nextafter remainder scalbn tgamma";

pub fn lower_hip(module: &Module) {
    for function in module.functions().into_iter().filter(|function| function.is_declaration()) {
        let symbol = function.name();
        for call in function.users().into_iter().filter(|user| user.callee() == Some(function)) {
            if let Some(Lowered(result)) = emit(&Emitter::before(module, call), &symbol, call) {
                if let Some(result) = result {
                    call.replace_uses_with(result);
                }
                call.erase();
            }
        }
    }
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    for remainder in instructions.filter(|it| it.is(Opcode::LLVMFRem)).collect::<Vec<_>>() {
        let operands: Vec<_> = remainder.operands().collect();
        remainder.replace_uses_with(Emitter::before(module, remainder).math(
            "fmod",
            Accuracy::Full,
            &operands,
        ));
        remainder.erase();
    }
}

/// Emits the replacement of a call. For any other function, emits nothing and returns `None`.
fn emit(e: &Emitter, symbol: &str, call: Value) -> Option<Lowered> {
    let arguments = &call.arguments()[..];
    let result = call.ty();
    let intrinsic = symbol.strip_prefix("llvm.").and_then(|rest| rest.split('.').next());
    let (name, tag) = match (symbol, intrinsic, arguments) {
        // The second is the system call of PTX's interoperability guide, which libraries declare themselves.
        ("__assert_fail" | "__assertfail", _, &[expression, file, line, function, ..]) => {
            e.fail_assertion(Assertion { expression, file, line, function });
            return Some(Lowered(None));
        }
        (_, Some("frexp"), _) => {
            let TwoResults { returned: fraction, stored: exponent } =
                e.math_pair("frexp", Accuracy::Full, arguments);
            let with_fraction = e.insert_value(Value::poison(result), fraction, 0);
            return Some(e.insert_value(with_fraction, exponent, 1).into());
        }
        (_, Some("modf"), &[x]) => {
            let whole = e.elementwise("llvm.trunc", &[x]);
            let rest = e.select(e.fcmp(LLVMRealOEQ, x, whole), Value::zero(x.ty()), e.fsub(x, whole));
            let fraction = e.elementwise("llvm.copysign", &[rest, x]);
            return Some(e.insert_value(e.insert_value(Value::poison(result), fraction, 0), whole, 1).into());
        }
        (_, Some(name @ ("lrint" | "llrint" | "lround" | "llround")), &[x]) => {
            let name = name.trim_start_matches('l');
            let whole =
                emit_named(e, Named { name, sign: Sign::Signed, arguments, result: x.ty(), fast_math: 0 })?
                    .0?;
            return Some(SaturatingCast::emit(e, whole, result, true).into());
        }
        (_, Some("nearbyint"), _) => ("rint", ""),
        (_, Some("powi"), _) => ("pown", ""),
        (_, Some(name), _) => (INTRINSICS.split(' ').find(|&known| known == name)?, ""),
        _ if let Some(name) =
            LIBRARY.split(' ').find(|&it| it == symbol || Some(it) == symbol.strip_suffix('f')) =>
        {
            (if name == "scalbn" { "ldexp" } else { name }, "")
        }
        _ => symbol.strip_prefix("__keel.")?.split_once('.')?,
    };
    let sign = if matches!(tag, "int" | "long" | "ll") { Sign::Signed } else { Sign::Unsigned };
    let fast_math = if result.element().is_float() { call.fast_math() } else { 0 };
    let lowered = emit_named(e, Named { name, sign, arguments, result, fast_math })?;
    Some(if result.is_void() { Lowered(None) } else { lowered })
}
