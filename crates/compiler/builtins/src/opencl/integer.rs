//! Integer functions, extended bit operations and integer dot products.

use keel_llvm::{Type, Value};

use super::call::{Call, Lowered};
use crate::emit::{Emitter, Sign};

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    arithmetic(e, call).or_else(|| dot(e, call)).map(Lowered::from)
}

fn arithmetic(e: &Emitter, call: &Call) -> Option<Value> {
    let sign = call.sign(0);
    let spread = |value| e.spread(value, call.arguments[0].ty());
    Some(match call.arguments[..] {
        [x] if call.fits("I") => match call.name {
            "abs" => e.abs(sign, x),
            "clz" => e.leading_zeros(x),
            "ctz" => e.trailing_zeros(x),
            "popcount" => e.elementwise("llvm.ctpop", &[x]),
            "bit_reverse" => e.elementwise("llvm.bitreverse", &[x]),
            _ => return None,
        },
        [x, y] if call.name == "max" && call.fits("Is") => e.max(sign, x, spread(y)),
        [x, y] if call.name == "min" && call.fits("Is") => e.min(sign, x, spread(y)),
        [x, y] if call.fits("II") => match call.name {
            "abs_diff" => e.abs_diff(sign, x, y),
            "add_sat" => e.add_sat(sign, x, y),
            "sub_sat" => e.sub_sat(sign, x, y),
            "hadd" => e.average(sign, x, y, false),
            "rhadd" => e.average(sign, x, y, true),
            "mul_hi" => e.mul_hi(sign, x, y),
            // Past 24 bits the result is the implementation's choice.
            "mul24" => e.mul(x, y),
            "rotate" => e.elementwise("llvm.fshl", &[x, x, y]),
            "upsample" if x.ty().bits() < 64 => e.upsample(x, y),
            _ => return None,
        },
        [x, y, z] => match call.name {
            "clamp" if call.fits("Iss") => e.min(sign, e.max(sign, x, spread(y)), spread(z)),
            "mad24" if call.fits("III") => e.add(e.mul(x, y), z),
            "mad_hi" if call.fits("III") => e.add(e.mul_hi(sign, x, y), z),
            "mad_sat" if call.fits("III") => e.mad_sat(sign, x, y, z),
            "bitfield_extract_signed" if call.fits("Iuu") => e.bitfield_extract(Sign::Signed, x, y, z),
            "bitfield_extract_unsigned" if call.fits("Iuu") => e.bitfield_extract(Sign::Unsigned, x, y, z),
            _ => return None,
        },
        [base, field, offset, count] if call.name == "bitfield_insert" && call.fits("IIuu") => {
            e.bitfield_insert(base, field, offset, count)
        }
        _ => return None,
    })
}

fn dot(e: &Emitter, call: &Call) -> Option<Value> {
    use Sign::{Signed, Unsigned};
    let rest = call.name.strip_prefix("dot")?;
    let (rest, pattern) = rest.strip_prefix("_acc_sat").map_or((rest, "II"), |rest| (rest, "IIu"));
    let (operand, x_sign, y_sign) = match rest {
        "" => (Type::i8().vector(4), call.sign(0), call.sign(1)),
        "_4x8packed_uu_uint" => (Type::i32(), Unsigned, Unsigned),
        "_4x8packed_ss_int" => (Type::i32(), Signed, Signed),
        "_4x8packed_us_int" => (Type::i32(), Unsigned, Signed),
        "_4x8packed_su_int" => (Type::i32(), Signed, Unsigned),
        _ => return None,
    };
    if !call.fits(pattern) || call.arguments[0].ty() != operand {
        return None;
    }
    let product = e.byte_dot((call.arguments[0], x_sign), (call.arguments[1], y_sign));
    Some(call.arguments.get(2).map_or(product, |&sum| e.add_sat(call.sign(2), product, sum)))
}
