//! `mov`, which also packs and unpacks vectors, and takes a variable's address.

use keel_llvm::Type;

use crate::Result;
use crate::addresses::{Space, address_in};
use crate::lowering::Lowering;
use crate::syntax::Operand;
use crate::types::PtxType;

pub fn mov(l: &Lowering) -> Result {
    let count = l.take_vector_length();
    let ty = l.take_type("pred b16 b32 b64 b128 u16 u32 u64 s16 s32 s64 f32 f64")?;
    match (l.operand(0)?, l.operand(1)?) {
        _ if count > 1 => l.write_vector(&l.read_vector(1, ty, count)?, ty),
        (Operand::Vector(parts), _) => {
            let element = element_type(ty, parts.len())?;
            let whole = l.read(1, ty)?;
            let elements: Vec<_> =
                (0..parts.len() as u32).map(|n| l.packed_element(whole, element.bits, n)).collect();
            l.write_vector(&elements, element)
        }
        (_, Operand::Vector(parts)) => {
            l.write(l.join(&l.read_vector(1, element_type(ty, parts.len())?, parts.len())?), ty)
        }
        (_, source) if let Some(function) = l.variable_named(source).filter(|it| it.is_function()) => {
            l.write(l.ptrtoint(function, ty.storage()), ty)
        }
        (_, source) if let Some(variable) = l.variable_named(base_of(source)) => {
            let space = Space::of_variable(variable);
            if let Some(function) =
                l.environment.function.filter(|_| space == Space::Private && ty.bits == 32)
            {
                function.has_short_addresses.set(true);
            }
            l.write(l.resize(address_in(l, space, l.pointer(source, space)?), Type::int(ty.bits), false), ty)
        }
        _ => l.write(l.read(1, ty)?, ty),
    }
}

fn base_of(operand: &Operand) -> &Operand {
    if let Operand::Address(terms) = operand { &terms[0] } else { operand }
}

fn element_type(whole: PtxType, count: usize) -> Result<PtxType> {
    let bits = whole.bits / count as u32;
    if !matches!(count, 1 | 2 | 4) || bits < 8 {
        return Err(format!("{} bits do not divide into {count} registers", whole.bits));
    }
    Ok(whole.with_bits(bits))
}
