//! Variables outside functions.

use keel_abi::frame::THREAD_MEMORY_ALIGNMENT;
use keel_ir::space;
use keel_llvm::{Linkage, Value};
use spirv::{Decoration, Op};

use super::built_in::BuiltIns;
use super::symbols::Symbols;
use crate::body::Variable;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::operands::Operands;
use crate::table::{Table, Typed};

/// The most bytes of a variable whose value the compiler must hold.
const MAX_INITIALISED_BYTES: u64 = 1 << 30;

pub fn declare(
    table: &Table,
    symbols: &mut Symbols,
    built_ins: &mut BuiltIns,
    op: Op,
    operands: Operands,
) -> Result<Typed> {
    let Variable { id, pointer: shape, ty, alignment, initial } = Variable::read(table, op, operands)?;
    let address_space = shape.ty.address_space();
    if let Some(number) = table.annotations.number(id, Decoration::BuiltIn) {
        return Ok(Typed { value: built_ins.declare(table.module, number, ty, address_space)?, shape });
    }
    ensure!(address_space != space::GENERIC, invalid!("it is in the generic storage class"));
    let host_name = table.annotations.host_name(id)?;
    let is_local = address_space == space::LOCAL;
    if is_local {
        ensure!(
            initial.is_none_or(|it| it.is_undefined() || it.is_zero()),
            unsupported!("local memory that has an initial value other than zero")
        );
        ensure!(
            alignment as usize <= THREAD_MEMORY_ALIGNMENT,
            unsupported!("local memory aligned to {alignment} bytes")
        );
    }
    // Compilers put the initial values of private arrays outside any function, in the private storage class.
    let is_constant = matches!(address_space, space::CONSTANT | space::PRIVATE)
        || (table.annotations.has(id, Decoration::Constant) && !is_local && host_name.is_none());
    let is_held = is_constant || initial.is_some_and(|it| !it.is_zero() && !it.is_undefined());
    let bytes = table.module.layout().size(ty);
    ensure!(!is_held || bytes <= MAX_INITIALISED_BYTES, unsupported!("an initial value of {bytes} bytes"));

    let variable = table.module.add_global("", ty, address_space).set_alignment(alignment);
    variable.set_read_only(is_constant);
    if !symbols.name(table, id, variable)? {
        variable.set_initializer(initial.unwrap_or(if is_local {
            Value::undef(ty)
        } else {
            Value::zero(ty)
        }));
    }
    if let Some(name) = host_name
        && address_space == space::GLOBAL
        && !variable.is_declaration()
    {
        keel_ir::export_to_host(variable, &name);
        // The linker would drop an internal one that no kernel uses.
        if variable.linkage() == Linkage::LLVMInternalLinkage {
            symbols.publish(variable, &name);
        }
    }
    Ok(Typed { value: variable, shape })
}
