//! Programs from SPIR-V, and their specialisation constants.

use keel_core::error::Result;
use keel_core::{bail, error, require};
use keel_spirv_binary::Binary;
use opencl_sys::*;

use crate::common::handle::{Created, Handle, created};
use crate::common::pointers::In;
use crate::devices::context::Context;
use crate::programs::program::{Origin, Program};
use crate::programs::specialisation::SpirV;

pub fn create_program(context: Handle<Context>, il: In<u8>, length: usize) -> Result<Created> {
    let context = context.get()?;
    // SAFETY: `il` is null or points to `length` bytes.
    let bytes = unsafe { il.bytes(length) }.ok_or_else(|| error!(CL_INVALID_VALUE, "il is NULL"))?;
    require!(length > 0, CL_INVALID_VALUE, "length is 0");
    Binary::parse(bytes).map_err(|damage| error!(CL_INVALID_VALUE, "il: {damage}"))?;
    created(Program::new(context.clone(), context.devices.clone(), Origin::SpirV(SpirV::new(bytes))))
}

pub fn set_constant(program: Handle<Program>, id: u32, size: usize, value: In<u8>) -> Result {
    let program = program.get()?;
    let Origin::SpirV(module) = &program.origin else {
        bail!(CL_INVALID_PROGRAM, "program was not made from SPIR-V")
    };
    let Some(wanted) = module.constant_size(id) else {
        bail!(CL_INVALID_SPEC_ID, "spec_id is {id}, and the module has no such constant")
    };
    require!(size == wanted, CL_INVALID_VALUE, "spec_size is {size}, but constant {id} has {wanted} bytes");
    // SAFETY: `spec_value` is null or points to `spec_size` bytes.
    let bytes = unsafe { value.bytes(size) }.ok_or_else(|| error!(CL_INVALID_VALUE, "spec_value is NULL"))?;
    module.specialise(id, keel_spirv_binary::constant_bits(bytes));
    Ok(())
}
