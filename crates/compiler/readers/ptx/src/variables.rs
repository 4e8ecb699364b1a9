//! Variables in memory, and their initial values.

use std::collections::HashMap;

use keel_ir::space;
use keel_llvm::{Builder, Linkage as LlvmLinkage, Module, Type, Value};

use crate::Result;
use crate::lowering::constant_bits;
use crate::syntax::{Initial, Linkage, Variable};

const MOST_INITIAL_BYTES: u64 = 1 << 30;

/// The type of a parameter or a local variable.
pub fn private_type(variable: &Variable) -> Type {
    if variable.is_aggregate { Type::i8().array(variable.bytes()) } else { variable.element.storage() }
}

pub fn set_linkage(symbol: Value, linkage: Linkage, is_relocatable: bool) {
    symbol.set_linkage(match linkage {
        Linkage::Internal => LlvmLinkage::LLVMInternalLinkage,
        Linkage::Weak if is_relocatable => LlvmLinkage::LLVMWeakAnyLinkage,
        Linkage::Common if is_relocatable => LlvmLinkage::LLVMCommonLinkage,
        Linkage::Weak | Linkage::Common => LlvmLinkage::LLVMWeakODRLinkage,
        Linkage::Visible | Linkage::Extern => LlvmLinkage::LLVMExternalLinkage,
    });
}

/// A part of an initial value.
enum Part<'a> {
    Bytes(Vec<u8>),
    Address { name: &'a str, offset: i64 },
    Zeros(u64),
}

impl Part<'_> {
    fn ty(&self) -> Type {
        match self {
            Self::Bytes(bytes) => Type::i8().array(bytes.len() as u64),
            Self::Address { .. } => Type::i64(),
            Self::Zeros(count) => Type::i8().array(*count),
        }
    }
}

fn parts_of(variable: &Variable) -> Result<Vec<Part<'_>>> {
    let size = variable.element_bytes();
    let (mut parts, mut bytes, mut end) = (Vec::new(), Vec::new(), 0);
    for (index, initial) in &variable.initial {
        let start = index * size;
        // The first byte of an address has stood for all eight.
        if matches!(initial, Initial::Address { byte: Some(1..), .. }) && start < end {
            continue;
        }
        if start > MOST_INITIAL_BYTES {
            return Err(format!("'{}' has more than 1 GiB of initial values", variable.name));
        }
        let gap = start.checked_sub(end).ok_or("a value overlaps an address")?;
        bytes.resize(bytes.len() + gap as usize, 0);
        match initial {
            Initial::Number(number) => {
                let bits =
                    constant_bits(*number, variable.element)?.as_u64().ok_or("a value has too many bits")?;
                bytes.extend(&u128::from(bits).to_le_bytes()[..size as usize]);
                end = start + size;
            }
            Initial::Address { name, offset, byte } if *byte == Some(0) || byte.is_none() && size == 8 => {
                parts.extend([
                    Part::Bytes(std::mem::take(&mut bytes)),
                    Part::Address { name, offset: *offset },
                ]);
                end = start + 8;
            }
            Initial::Address { name, .. } => return Err(format!("the address of '{name}' needs 64 bits")),
        }
    }
    let rest = variable.bytes().checked_sub(end).ok_or("an address does not fit in its variable")?;
    parts.extend([Part::Bytes(bytes), Part::Zeros(rest)]);
    Ok(parts)
}

/// For a variable in shared, global or constant memory. The host may write a constant one, so it is a global one.
pub fn declare(module: &Module, variable: &Variable, is_relocatable: bool) -> Result<Value> {
    let Variable { name, linkage, alignment, .. } = variable;
    let global = match &*variable.space {
        "shared" if *linkage == Linkage::Extern && (variable.length == 0 || !is_relocatable) => {
            let memory = keel_ir::dynamic_local_memory(module);
            return Ok(memory.set_alignment(memory.alignment().max(*alignment)));
        }
        "shared" if variable.initial.is_empty() => {
            module.add_global(name, variable.element.storage().array(variable.length), space::LOCAL)
        }
        "shared" => return Err("shared memory cannot have an initial value".into()),
        "global" | "const" => {
            let types: Vec<_> = parts_of(variable)?.iter().map(Part::ty).collect();
            module.add_global(name, Type::structure(&types, true), space::GLOBAL)
        }
        space => return Err(format!("a variable outside a function cannot be '.{space}'")),
    };
    let is_offered = *linkage == Linkage::Internal && !is_relocatable;
    let linkage = match *linkage {
        _ if is_offered => Linkage::Visible,
        // LLVM's common variables, of which the linker takes the largest, cannot have initial values.
        Linkage::Common if !variable.initial.is_empty() => Linkage::Weak,
        given => given,
    };
    set_linkage(global, linkage, is_relocatable);
    Ok(global.set_alignment(*alignment))
}

pub fn initialise(
    module: &Module,
    global: Value,
    variable: &Variable,
    symbols: &HashMap<String, Value>,
) -> Result {
    if variable.linkage == Linkage::Extern {
        return Ok(());
    }
    if variable.space == "shared" {
        global.set_initializer(Value::undef(global.value_type()));
        return Ok(());
    }
    // A builder folds constants, but needs a place.
    let scratch = module.add_function("", Type::function(Type::void(), &[]));
    let b = Builder::at_end(scratch.append_block());
    let constant = |part: &Part| match *part {
        Part::Bytes(ref bytes) => Ok(Value::bytes(bytes)),
        Part::Zeros(_) => Ok(Value::zero(part.ty())),
        Part::Address { name, offset } => {
            let symbol = symbols.get(name).filter(|it| it.ty().address_space() != space::LOCAL);
            let symbol =
                symbol.ok_or_else(|| format!("'{name}' is no function, and no variable in global memory"))?;
            Ok(b.ptrtoint(
                if offset == 0 { *symbol } else { b.offset(*symbol, Value::i64(offset)) },
                Type::i64(),
            ))
        }
    };
    let members = parts_of(variable).and_then(|parts| parts.iter().map(constant).collect::<Result<Vec<_>>>());
    scratch.erase();
    global.set_initializer(Value::composite(global.value_type(), &members?));
    Ok(())
}
