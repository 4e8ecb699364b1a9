//! Images. There is one level of detail, so the image operands are ignored.

use keel_abi::image::{ImageKind, Sampler};
use keel_llvm::{Type, Value};
use spirv::Op;

use super::bindless;
use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid};
use crate::table::Kind;

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    Ok(Translated::Value(match s.op {
        Op::SampledImage => {
            let empty = Value::undef(Type::structure(&[Type::i64(); 2], false));
            e.insert_value(e.insert_value(empty, image(s, 2)?.value, 0), s.of_type(3, Type::i64())?, 1)
        }
        Op::Image => e.extract_value(sampled(s, 2)?.value, 0),
        Op::ImageSampleExplicitLod => {
            let ImageOperand { kind, value: both } = sampled(s, 2)?;
            let at = coordinates(s, 3, kind, true)?;
            read(s, kind, e.extract_value(both, 0), e.extract_value(both, 1), at)?
        }
        Op::ImageRead | Op::ImageFetch => {
            let ImageOperand { kind, value: image } = image(s, 2)?;
            read(s, kind, image, Value::i64(Sampler::NONE.bits() as i64), coordinates(s, 3, kind, false)?)?
        }
        Op::ImageWrite => {
            let ImageOperand { kind, value: image } = image(s, 0)?;
            let colour = bindless::widen(e, image, s.value(2)?);
            check_colour(colour.ty())?;
            e.write_image(kind, image, coordinates(s, 1, kind, false)?, colour);
            return Ok(Translated::Statement);
        }
        Op::ImageQueryFormat => property(s, "channel_type")?,
        Op::ImageQueryOrder => property(s, "channel_order")?,
        Op::ImageQuerySize | Op::ImageQuerySizeLod => {
            let names = extents(image(s, 2)?.kind);
            e.gather(&names.iter().map(|name| property(s, name)).collect::<Result<Vec<_>>>()?)
        }
        Op::SubgroupImageBlockReadINTEL => {
            let rows = s.result_of(Class::Integer)?.count();
            e.read_image_block(image(s, 2)?.value, s.of_type(3, Type::i32().vector(2))?, rows)
        }
        Op::SubgroupImageBlockWriteINTEL => {
            let words = s.of_type(2, s.of_class(2, Class::Integer)?.ty().with_element(Type::i32()))?;
            e.write_image_block(image(s, 0)?.value, s.of_type(1, Type::i32().vector(2))?, words);
            return Ok(Translated::Statement);
        }
        _ => return Ok(Translated::Declined),
    }))
}

struct ImageOperand {
    kind: ImageKind,
    value: Value,
}

fn image(s: &SpirvInstruction, index: usize) -> Result<ImageOperand> {
    let typed = s.typed(index)?;
    let Kind::Image(kind, _) = typed.shape.kind else { return Err(invalid!("operand {index} is no image")) };
    Ok(ImageOperand { kind, value: typed.value })
}

fn sampled(s: &SpirvInstruction, index: usize) -> Result<ImageOperand> {
    let typed = s.typed(index)?;
    let Kind::SampledImage(kind) = typed.shape.kind else {
        return Err(invalid!("operand {index} is no sampled image"));
    };
    Ok(ImageOperand { kind, value: typed.value })
}

/// The properties that give an image's size, one for each of its coordinates.
fn extents(kind: ImageKind) -> &'static [&'static str] {
    match kind {
        ImageKind::D1 | ImageKind::D1Buffer => &["width"],
        ImageKind::D1Array => &["width", "layers"],
        ImageKind::D2 | ImageKind::D2Depth => &["width", "height"],
        ImageKind::D2Array | ImageKind::D2ArrayDepth => &["width", "height", "layers"],
        ImageKind::D3 => &["width", "height", "depth"],
    }
}

fn property(s: &SpirvInstruction, name: &str) -> Result<Value> {
    Ok(s.e.resize(
        s.e.image_property(name, image(s, 2)?.value),
        s.result_of(Class::Integer)?.element(),
        false,
    ))
}

/// Reads as many coordinates as the image has dimensions. Any further ones are ignored.
fn coordinates(s: &SpirvInstruction, index: usize, kind: ImageKind, may_be_floats: bool) -> Result<Value> {
    let at = s.of_class(index, Class::Number)?;
    let count = extents(kind).len();
    let element = at.ty().element();
    let fits = (element == Type::i32() || (may_be_floats && element == Type::f32()))
        && at.ty().count() >= count as u64;
    ensure!(fits, invalid!("its coordinates do not suit its image"));
    Ok(s.e.gather(&s.e.elements(at)[..count]))
}

fn check_colour(ty: Type) -> Result {
    let fits = !ty.is_array()
        && [Type::f16(), Type::f32(), Type::i32()].contains(&ty.element())
        && matches!(ty.count(), 1 | 4);
    ensure!(fits, invalid!("its texel has a wrong type"));
    Ok(())
}

fn read(s: &SpirvInstruction, kind: ImageKind, image: Value, sampler: Value, at: Value) -> Result<Value> {
    let colour = bindless::wide_texel(s.result()?);
    check_colour(colour)?;
    Ok(bindless::narrow(s.e, s.e.read_image(kind, image, sampler, at, colour), s.result()?))
}
