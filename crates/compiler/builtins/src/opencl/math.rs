//! Maths, common, geometric and relational functions of floats.

use keel_llvm::FloatPredicate::*;
use keel_llvm::{Type, Value, sys};

use super::call::{Call, Lowered};
use crate::emit::{Accuracy, Emitter, TwoResults, integer_like};

/// The functions that [`Emitter::math`] knows by the same name, with the pattern of their parameters.
const LIBRARY: [(&str, &str); 4] = [
    (
        "F",
        "acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf erfc exp exp10 exp2 \
         expm1 fabs floor lgamma log log10 log1p log2 logb rint rsqrt sin sinh sinpi sqrt tan tanh tanpi tgamma \
         trunc",
    ),
    ("FF", "atan2 atan2pi copysign fmod hypot pow powr remainder"),
    ("Fs", "fmax fmin"),
    ("Fn", "ldexp pown rootn"),
];

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    let families = [for_cuda, library, elementary, two_results, geometric, relational];
    families.iter().find_map(|family| family(e, call)).map(Lowered::from)
}

/// Lowers what the headers of HIP and CUDA call. No function in a program's source can have such a name.
fn for_cuda(e: &Emitter, call: &Call) -> Option<Value> {
    e.cuda_math(call.name.strip_prefix("cuda-")?, call.accuracy(), call.result, &call.arguments)
}

fn library(e: &Emitter, call: &Call) -> Option<Value> {
    let (name, accuracy) = match call.name.split_once('_') {
        Some(("native", name)) => (name, Accuracy::Native),
        Some(("half", name)) => (name, Accuracy::Coarse),
        _ => (call.name, call.accuracy()),
    };
    let quotient = |x: Value, y| {
        let quotient = e.fdiv(x, y);
        if quotient.is_instruction() && x.ty().element() == Type::f32() {
            quotient.set_metadata("fpmath", Some(Value::node(&[Value::float(Type::f32(), 2.5)])));
        }
        quotient.add_fast_math(sys::LLVMFastMathAllowReciprocal * u32::from(accuracy == Accuracy::Native))
    };
    match (name, &call.arguments[..]) {
        ("recip", &[x]) if name != call.name && call.fits("F") => {
            Some(quotient(Value::float(x.ty(), 1.0), x))
        }
        ("divide", &[x, y]) if name != call.name && call.fits("FF") => Some(quotient(x, y)),
        _ => {
            let (pattern, _) =
                LIBRARY.iter().find(|(_, names)| names.split(' ').any(|known| known == name))?;
            call.fits(pattern).then(|| e.math(name, accuracy, &call.arguments))
        }
    }
}

fn elementary(e: &Emitter, call: &Call) -> Option<Value> {
    Some(match (call.name, &call.arguments[..]) {
        ("round", &[x]) if call.fits("F") => e.round(x),
        ("ilogb", &[x]) if call.fits("F") => e.ilogb(x),
        ("sign", &[x]) if call.fits("F") => e.sign(x),
        ("degrees", &[x]) if call.fits("F") => e.scaled(x, 1f64.to_degrees()),
        ("radians", &[x]) if call.fits("F") => e.scaled(x, 1f64.to_radians()),
        ("nan", &[payload]) if call.fits("I") && payload.ty().bits() > 8 => e.nan(payload),
        ("fdim", &[x, y]) if call.fits("FF") => e.fdim(x, y),
        ("maxmag" | "minmag", &[x, y]) if call.fits("FF") => e.by_magnitude(x, y, call.name == "maxmag"),
        ("nextafter", &[x, y]) if call.fits("FF") => e.nextafter(x, y),
        ("max" | "min", &[x, y]) if call.fits("Fs") => {
            let y = e.spread(y, x.ty());
            e.select(e.fcmp(if call.name == "max" { LLVMRealOGT } else { LLVMRealOLT }, y, x), y, x)
        }
        ("step", &[edge, x]) if call.fits("sF") => e.step(edge, x),
        ("fma", &[x, y, z]) if call.fits("FFF") => e.fma(x, y, z),
        ("mad", &[x, y, z]) if call.fits("FFF") => e.mad(x, y, z).add_fast_math(call.fast_math),
        ("clamp", &[x, low, high]) if call.fits("Fss") => e.clamp(x, low, high),
        ("mix", &[x, y, share]) if call.fits("FFs") => e.mix(x, y, share),
        ("smoothstep", &[start, end, x]) if call.fits("ssF") => e.smoothstep(start, end, x),
        _ => return None,
    })
}

/// Lowers the functions that store a second result through their last argument.
fn two_results(e: &Emitter, call: &Call) -> Option<Value> {
    let (&address, operands) = call.arguments.split_last()?;
    let TwoResults { returned, stored } = match call.name {
        "fract" if call.fits("Fp") => e.fract(operands[0]),
        "modf" if call.fits("Fp") => e.modf(operands[0]),
        "frexp" | "lgamma_r" | "sincos" if call.fits("Fp") => {
            e.math_pair(call.name, call.accuracy(), operands)
        }
        "remquo" if call.fits("FFp") => e.math_pair(call.name, call.accuracy(), operands),
        _ => return None,
    };
    e.store(stored, address, stored.ty().bits() / 8);
    Some(returned)
}

fn geometric(e: &Emitter, call: &Call) -> Option<Value> {
    let (name, accuracy) =
        call.name.strip_prefix("fast_").map_or((call.name, Accuracy::Full), |name| (name, Accuracy::Coarse));
    let count = call.arguments.first()?.ty().count();
    Some(match (name, &call.arguments[..]) {
        _ if count > 4 => return None,
        ("dot", &[x, y]) if call.fits("FF") => e.dot(x, y),
        ("cross", &[x, y]) if call.fits("FF") && count >= 3 => e.cross(x, y),
        ("length", &[x]) if call.fits("F") => e.length(accuracy, x),
        ("distance", &[x, y]) if call.fits("FF") => e.distance(accuracy, x, y),
        ("normalize", &[x]) if call.fits("F") => e.normalize(accuracy, x),
        _ => return None,
    })
}

fn relational(e: &Emitter, call: &Call) -> Option<Value> {
    let truth = match call.arguments[..] {
        [x] if call.fits("F") => match call.name {
            "isfinite" => e.is_finite(x),
            "isinf" => e.is_infinite(x),
            "isnan" => e.fcmp(LLVMRealUNO, x, x),
            "isnormal" => e.is_normal(x),
            "signbit" => e.top_bit(x),
            _ => return None,
        },
        [x, y] if call.fits("FF") => {
            let predicate = match call.name {
                "isequal" => LLVMRealOEQ,
                "isnotequal" => LLVMRealUNE,
                "isgreater" => LLVMRealOGT,
                "isgreaterequal" => LLVMRealOGE,
                "isless" => LLVMRealOLT,
                "islessequal" => LLVMRealOLE,
                "islessgreater" => LLVMRealONE,
                "isordered" => LLVMRealORD,
                "isunordered" => LLVMRealUNO,
                _ => return None,
            };
            e.fcmp(predicate, x, y)
        }
        _ => return None,
    };
    // True is one in a scalar, and all ones in a vector.
    let ty = call.arguments[0].ty();
    Some(if ty.is_vector() { e.sext(truth, integer_like(ty)) } else { e.zext(truth, Type::i32()) })
}
