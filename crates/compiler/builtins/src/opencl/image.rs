//! Image functions.

use keel_abi::image::{ImageKind, Sampler};
use keel_llvm::{Type, Value};

use super::call::{Call, Lowered};
use crate::emit::Emitter;

/// `CLK_R` and `CLK_SNORM_INT8`, from which the other orders and types count.
const FIRST_ORDER: i32 = 0x10B0;
const FIRST_TYPE: i32 = 0x10D0;

/// The kind of an image type such as `ocl_image2d_ro`, and the length of its coordinates.
fn kind_of(type_name: &str) -> Option<(ImageKind, u64)> {
    Some(match type_name.strip_prefix("ocl_image")?.rsplit_once('_')?.0 {
        "1d" => (ImageKind::D1, 1),
        "1d_buffer" => (ImageKind::D1Buffer, 1),
        "1d_array" => (ImageKind::D1Array, 2),
        "2d" => (ImageKind::D2, 2),
        "2d_depth" => (ImageKind::D2Depth, 2),
        "2d_array" => (ImageKind::D2Array, 4),
        "2d_array_depth" => (ImageKind::D2ArrayDepth, 4),
        "3d" => (ImageKind::D3, 4),
        _ => return None,
    })
}

fn is_colour(ty: Type) -> bool {
    ty == Type::f32() || [Type::f16(), Type::f32(), Type::i32()].iter().any(|element| element.vector(4) == ty)
}

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    let (kind, length) = kind_of(call.parameters.first()?.name)?;
    if !call.fits("z|**") {
        return None;
    }
    let (&image, rest) = call.arguments.split_first()?;
    let is_position = |at: Value| at.ty().count() == length && at.ty().bits() == 32;
    let is_index = |at: Value| is_position(at) && at.ty().element().is_int();
    let reads = matches!(call.name, "read_imagef" | "read_imageh" | "read_imagei" | "read_imageui")
        && is_colour(call.result);
    let writes = matches!(call.name, "write_imagef" | "write_imageh" | "write_imagei" | "write_imageui");
    let block = if kind == ImageKind::D2 {
        call.name.strip_prefix("intel_sub_group_block_").unwrap_or("")
    } else {
        ""
    };
    Some(match *rest {
        [] => query(e, call.name, kind, image)?.into(),
        [at] if reads && is_index(at) => {
            e.read_image(kind, image, Value::i64(Sampler::NONE.bits() as i64), at, call.result).into()
        }
        [sampler, at] if reads && call.fits("zz*") && is_position(at) => {
            e.read_image(kind, image, sampler, at, call.result).into()
        }
        [at, colour] if writes && is_index(at) && is_colour(colour.ty()) => {
            e.write_image(kind, image, at, colour);
            Lowered(None)
        }
        [at] if block.starts_with("read") && is_index(at) && call.result.element() == Type::i32() => {
            e.read_image_block(image, at, call.result.count()).into()
        }
        [at, words] if block.starts_with("write") && is_index(at) && words.ty().element() == Type::i32() => {
            e.write_image_block(image, at, words);
            Lowered(None)
        }
        _ => return None,
    })
}

fn query(e: &Emitter, name: &str, kind: ImageKind, image: Value) -> Option<Value> {
    let property = |name| e.image_property(name, image);
    Some(match name.strip_prefix("get_image_")? {
        name @ ("width" | "height" | "depth") => property(name),
        "array_size" => e.zext(property("layers"), Type::i64()),
        "dim" if kind == ImageKind::D3 => {
            e.pack(&[property("width"), property("height"), property("depth"), Value::i32(0)])
        }
        "dim" => e.pack(&[property("width"), property("height")]),
        "channel_order" => e.add(property("channel_order"), Value::i32(FIRST_ORDER)),
        "channel_data_type" => e.add(property("channel_type"), Value::i32(FIRST_TYPE)),
        _ => return None,
    })
}
