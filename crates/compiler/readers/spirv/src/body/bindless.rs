//! Images from their handles, and the texel types that only bindless images are accessed with.

use keel_abi::image::ChannelType;
use keel_builtins::emit::Emitter;
use keel_llvm::{IntPredicate, Type, Value};
use spirv::Op;

use super::instruction::{SpirvInstruction, Translated};
use crate::error::Result;

/// A handle is an image argument, with a sampler in the bits that its descriptor's alignment leaves free.
const SAMPLER_MASK: u64 = 0x3F;

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let part =
        |mask: u64| -> Result<Value> { Ok(e.and(s.of_type(2, Type::i64())?, Value::i64(mask as i64))) };
    Ok(Translated::Value(match s.op {
        Op::ConvertHandleToImageINTEL => part(!SAMPLER_MASK)?,
        Op::ConvertHandleToSamplerINTEL => part(SAMPLER_MASK)?,
        Op::ConvertHandleToSampledImageINTEL => {
            let empty = Value::undef(Type::structure(&[Type::i64(); 2], false));
            e.insert_value(e.insert_value(empty, part(!SAMPLER_MASK)?, 0), part(SAMPLER_MASK)?, 1)
        }
        _ => return Ok(Translated::Declined),
    }))
}

/// The type in which the built-ins take a texel that has narrow integers or two channels. Any other stays as it is.
pub fn wide_texel(texel: Type) -> Type {
    if texel.is_array() {
        return texel;
    }
    let is_narrow = [Type::i8(), Type::i16()].contains(&texel.element());
    let element = if is_narrow { Type::i32() } else { texel.element() };
    if texel.count() == 2 { element.vector(4) } else { texel.with_element(element) }
}

pub fn narrow(e: &Emitter, wide: Value, texel: Type) -> Value {
    if wide.ty() == texel {
        return wide;
    }
    let channel =
        |&it: &Value| if it.ty() == texel.element() { it } else { e.resize(it, texel.element(), false) };
    e.gather(&e.elements(wide)[..texel.count() as usize].iter().map(channel).collect::<Vec<_>>())
}

/// SPIR-V's integers have no sign, so the image's format decides how they are extended.
pub fn widen(e: &Emitter, image: Value, texel: Value) -> Value {
    let wide = wide_texel(texel.ty());
    if wide == texel.ty() {
        return texel;
    }
    let first_unsigned = Value::i32(ChannelType::Unsigned8 as i32);
    let is_signed = e.icmp(IntPredicate::LLVMIntULT, e.image_property("channel_type", image), first_unsigned);
    let extend = |it: Value| {
        if it.ty() == wide.element() {
            return it;
        }
        e.select(is_signed, e.resize(it, wide.element(), true), e.resize(it, wide.element(), false))
    };
    let channels = e.elements(texel).into_iter().map(extend).cycle();
    e.gather(&channels.take(wide.count() as usize).collect::<Vec<_>>())
}
