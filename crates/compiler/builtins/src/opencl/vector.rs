//! Conversions, vector loads and stores, selections and shuffles.

use keel_llvm::{Type, Value};

use super::call::{Call, Lowered, is_number};
use crate::emit::{Emitter, Rounding, Sign};

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    [convert, bfloat16, transfer, select].iter().find_map(|family| family(e, call)).map(Lowered::from)
}

/// Splits the rounding suffix off a name.
fn split_rounding(name: &str) -> (&str, Option<Rounding>) {
    match name.rsplit_once('_') {
        Some((rest, "rte")) => (rest, Some(Rounding::NearestEven)),
        Some((rest, "rtz")) => (rest, Some(Rounding::TowardZero)),
        Some((rest, "rtp")) => (rest, Some(Rounding::Up)),
        Some((rest, "rtn")) => (rest, Some(Rounding::Down)),
        _ => (name, None),
    }
}

/// Strips the vector length from the end of a name, if it is the length of `ty`.
fn without_length(name: &str, ty: Type) -> Option<&str> {
    if ty.is_vector() { name.strip_suffix(&ty.count().to_string()) } else { Some(name) }
}

fn convert(e: &Emitter, call: &Call) -> Option<Value> {
    let (name, rounding) = split_rounding(call.name.strip_prefix("convert_")?);
    let (name, saturate) = name.strip_suffix("_sat").map_or((name, false), |name| (name, true));
    if !call.fits("G") {
        return None;
    }
    let x = call.arguments[0];
    let element = match without_length(name, x.ty())? {
        "char" | "uchar" => Type::i8(),
        "short" | "ushort" => Type::i16(),
        "int" | "uint" => Type::i32(),
        "long" | "ulong" => Type::i64(),
        "half" => Type::f16(),
        "float" => Type::f32(),
        "double" => Type::f64(),
        _ => return None,
    };
    let to = x.ty().with_element(element);
    let to_sign = if name.starts_with('u') { Sign::Unsigned } else { Sign::Signed };
    Some(match (x.ty().element().is_float(), element.is_float()) {
        (false, false) if saturate => e.saturate_integer(x, call.sign(0), to, to_sign),
        (false, false) => e.resize(x, to, call.sign(0) == Sign::Signed),
        (false, true) => e.integer_to_float(x, call.sign(0), to, rounding.unwrap_or(Rounding::NearestEven)),
        (true, false) => {
            e.float_to_integer(x, to, to_sign, rounding.unwrap_or(Rounding::TowardZero), saturate)
        }
        (true, true) => e.float_to_float(x, to, rounding.unwrap_or(Rounding::NearestEven)),
    })
}

fn bfloat16(e: &Emitter, call: &Call) -> Option<Value> {
    let name = call.name.strip_prefix("intel_convert_")?;
    if !call.fits("G") {
        return None;
    }
    let x = call.arguments[0];
    match x.ty().element() {
        ty if name.starts_with("bfloat16") && ty == Type::f32() => Some(e.to_bfloat16(x)),
        ty if name.starts_with("as_bfloat16") && ty == Type::i16() => Some(e.widen_bfloat16(x)),
        _ => None,
    }
}

/// `vload` and `vstore` in all their forms.
fn transfer(e: &Emitter, call: &Call) -> Option<Value> {
    let (name, rounding) = split_rounding(call.name);
    let (form, ty) = match (name.strip_prefix("vload"), name.strip_prefix("vstore")) {
        (Some(form), _) if call.fits("zp") && is_number(call.result) => (form, call.result),
        (_, Some(form)) if call.fits("Gzp") => (form, call.arguments[0].ty()),
        _ => return None,
    };
    let half = ty.with_element(Type::f16());
    let (stored, stride) = match without_length(form, ty)? {
        "" => (ty, ty.count()),
        "_half" if ty.element().is_float() => (half, ty.count()),
        "a_half" if ty.element().is_float() => (half, ty.count().next_power_of_two()),
        _ => return None,
    };
    let converted = |x: Value, to| {
        if x.ty() == to { x } else { e.float_to_float(x, to, rounding.unwrap_or(Rounding::NearestEven)) }
    };
    Some(match call.arguments[..] {
        [x, index, base] => e.store_chunk(converted(x, stored), base, index, stride),
        _ => converted(e.load_chunk(stored, call.arguments[1], call.arguments[0], stride), ty),
    })
}

fn select(e: &Emitter, call: &Call) -> Option<Value> {
    Some(match (call.name, &call.arguments[..]) {
        ("any", &[x]) if call.fits("I") => e.zext(e.any(e.top_bit(x)), Type::i32()),
        ("all", &[x]) if call.fits("I") => e.zext(e.not(e.any(e.not(e.top_bit(x)))), Type::i32()),
        ("bitselect", &[x, y, mask]) if call.fits("GGG") => e.bitselect(x, y, mask),
        ("select", &[x, y, condition]) if call.fits("GGm") => e.choose(x, y, condition),
        ("shuffle" | "shuffle2", &[ref sources @ .., indices])
            if call.fits(if call.name == "shuffle" { "G*" } else { "GG*" })
                && indices.ty().element().is_int() =>
        {
            e.pick_elements(sources, indices)
        }
        _ => return None,
    })
}
