//! Types.

use keel_abi::image::ImageKind;
use keel_abi::program::Access;
use keel_ir::space;
use keel_llvm::Type;
use spirv::{Decoration, Dim, Op, StorageClass};

use crate::error::{Result, ensure, enumerant, invalid, unsupported};
use crate::operands::Operands;
use crate::table::{Definition, Kind, SpirvType, Table};

const MAX_INTEGER_BITS: u32 = 1024;
/// Explicit SIMD code has vectors as large as all the registers of a hardware thread.
const MAX_VECTOR_LENGTH: u32 = 1 << 14;
const MAX_DEPTH: u32 = 255;
const MAX_NODES: u32 = 1 << 20;
/// More than any machine has, and far from where LLVM's sizes in bits overflow.
const MAX_BYTES: u64 = 1 << 48;

pub fn declare(table: &mut Table, op: Op, operands: Operands) -> Result {
    let id = operands.word(0)?;
    let rest = operands.from(1);
    let data = |ty| SpirvType::leaf(ty, Kind::Data);
    let shape = match op {
        Op::TypeVoid => SpirvType::leaf(Type::void(), Kind::Void),
        Op::TypeBool => data(Type::bool()),
        Op::TypeInt => data(integer(rest.word(0)?)?),
        Op::TypeFloat => data(float(rest)?),
        Op::TypeVector => data(vector(table.shape(rest.word(0)?)?.ty, rest.word(1)?)?),
        Op::TypeArray => {
            let element = table.data_shape(rest.word(0)?)?;
            let count = table.number(rest.word(1)?)?;
            check_size(table.module.layout().size(element.ty).max(1).saturating_mul(count))?;
            composite(element.ty.array(count), Kind::Data, &[element])?
        }
        Op::TypeStruct => {
            let fields = shapes(table, rest)?;
            let sizes = fields.iter().map(|field| table.module.layout().size(field.ty));
            check_size(sizes.fold(0, u64::saturating_add))?;
            let is_packed = table.annotations.has(id, Decoration::CPacked);
            composite(Type::structure(&types(&fields), is_packed), Kind::Data, &fields)?
        }
        Op::TypeOpaque => data(Type::structure(&[], false)),
        Op::TypeFunction => {
            let result = table.shape(rest.word(0)?)?;
            let parameters = shapes(table, rest.from(1))?;
            ensure!(result.kind != Kind::Function, invalid!("a function returns a function"));
            composite(Type::function(result.ty, &types(&parameters)), Kind::Function, &parameters)?
        }
        Op::TypePointer | Op::TypeUntypedPointerKHR | Op::TypeForwardPointer => {
            let pointee = if op == Op::TypePointer { Some(rest.word(1)?) } else { None };
            let ty = Type::pointer(address_space(rest.word(0)?)?);
            // It may have been declared ahead, for a struct that points to itself.
            if table.shape(id).is_ok_and(|ahead| ahead.ty == ty && ahead.kind == Kind::Pointer(None)) {
                table.forget(id);
            }
            SpirvType::leaf(ty, Kind::Pointer(pointee))
        }
        Op::TypeImage => SpirvType::leaf(Type::i64(), image(rest)?),
        Op::TypeSampler => SpirvType::leaf(Type::i64(), Kind::Sampler),
        Op::TypeSampledImage => {
            let Kind::Image(kind, _) = table.shape(rest.word(0)?)?.kind else {
                return Err(invalid!("its operand is no image type"));
            };
            SpirvType::leaf(Type::structure(&[Type::i64(); 2], false), Kind::SampledImage(kind))
        }
        Op::TypeEvent => SpirvType::leaf(Type::i64(), Kind::Event),
        _ => return Err(unsupported!("Op{op:?}")),
    };
    table.define(id, Definition::Type(shape))
}

fn shapes(table: &Table, ids: Operands) -> Result<Vec<SpirvType>> {
    ids.0.iter().map(|&id| table.data_shape(id)).collect()
}

fn types(shapes: &[SpirvType]) -> Vec<Type> {
    shapes.iter().map(|shape| shape.ty).collect()
}

fn check_size(bytes: u64) -> Result {
    ensure!(bytes <= MAX_BYTES, unsupported!("a type of more than {MAX_BYTES} bytes"));
    Ok(())
}

fn composite(ty: Type, kind: Kind, members: &[SpirvType]) -> Result<SpirvType> {
    let depth = members.iter().map(|member| member.depth + 1).max().unwrap_or(0);
    let nodes = members.iter().map(|member| member.nodes).fold(1, u32::saturating_add);
    ensure!(depth <= MAX_DEPTH, unsupported!("types that nest more than {MAX_DEPTH} deep"));
    ensure!(nodes <= MAX_NODES, unsupported!("a type with more than {MAX_NODES} members"));
    Ok(SpirvType { ty, kind, depth, nodes })
}

fn integer(bits: u32) -> Result<Type> {
    ensure!((1..=MAX_INTEGER_BITS).contains(&bits), unsupported!("an integer of {bits} bits"));
    Ok(Type::int(bits))
}

fn float(operands: Operands) -> Result<Type> {
    match (operands.word(0)?, operands.optional(1)) {
        (_, Some(number)) => Err(unsupported!(
            "floats of the encoding {}",
            enumerant(spirv::FPEncoding::from_u32(number), number)
        )),
        (16, _) => Ok(Type::f16()),
        (32, _) => Ok(Type::f32()),
        (64, _) => Ok(Type::f64()),
        (bits, _) => Err(unsupported!("a float of {bits} bits")),
    }
}

fn vector(element: Type, length: u32) -> Result<Type> {
    ensure!(element.is_scalar(), invalid!("its element is no scalar"));
    ensure!((1..=MAX_VECTOR_LENGTH).contains(&length), unsupported!("a vector of {length} elements"));
    Ok(element.vector(length))
}

fn address_space(class: u32) -> Result<u32> {
    use StorageClass::*;
    Ok(match StorageClass::from_u32(class) {
        Some(Function | Input | CodeSectionINTEL) => space::PRIVATE,
        Some(CrossWorkgroup | DeviceOnlyALTERA | HostOnlyALTERA) => space::GLOBAL,
        Some(UniformConstant) => space::CONSTANT,
        Some(Workgroup) => space::LOCAL,
        Some(Generic) => space::GENERIC,
        other => return Err(unsupported!("the storage class {}", enumerant(other, class))),
    })
}

fn image(operands: Operands) -> Result<Kind> {
    let dimension = operands.word(1)?;
    let has_depth = operands.word(2)? == 1;
    let is_array = operands.word(3)? == 1;
    ensure!(operands.word(4)? == 0, unsupported!("multisampled images"));
    let kind = match (Dim::from_u32(dimension), has_depth, is_array) {
        (Some(Dim::Dim1D), false, false) => ImageKind::D1,
        (Some(Dim::Dim1D), false, true) => ImageKind::D1Array,
        (Some(Dim::DimBuffer), false, false) => ImageKind::D1Buffer,
        (Some(Dim::Dim2D), false, false) => ImageKind::D2,
        (Some(Dim::Dim2D), false, true) => ImageKind::D2Array,
        (Some(Dim::Dim2D), true, false) => ImageKind::D2Depth,
        (Some(Dim::Dim2D), true, true) => ImageKind::D2ArrayDepth,
        (Some(Dim::Dim3D), false, false) => ImageKind::D3,
        (other, ..) => {
            return Err(unsupported!("this kind of image of dimension {}", enumerant(other, dimension)));
        }
    };
    let access = match operands.optional(7).unwrap_or(0) {
        0 => Access::Read,
        1 => Access::Write,
        _ => Access::ReadWrite,
    };
    Ok(Kind::Image(kind, access))
}
