//! Programs from SPIR-V, and what a device says of the SPIR-V that it takes.

use keel_abi::language::Version;
use keel_core::error::Result;
use keel_core::{bail, error, require};
use keel_spirv_binary::{Binary, LATEST_MINOR_VERSION, support};
use opencl_sys::*;

use crate::context::Context;
use crate::handle::{Created, Handle, created};
use crate::info::Info;
use crate::pointers::In;
use crate::program::{Origin, Program};
use crate::specialisation::SpirV;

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

pub fn device_info(name: cl_device_info) -> Option<Info> {
    let minors = 0..=LATEST_MINOR_VERSION;
    let addresses = |names: &[&std::ffi::CStr]| Info::list(names.iter().map(|name| name.as_ptr() as usize));
    Some(match name {
        CL_DEVICE_IL_VERSION => {
            Info::text(minors.map(|minor| format!("SPIR-V_1.{minor}")).collect::<Vec<_>>().join(" "))
        }
        CL_DEVICE_ILS_WITH_VERSION => Info::list(minors.map(|minor| ("SPIR-V", Version::new(1, minor, 0)))),
        CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS => addresses(support::INSTRUCTION_SETS),
        CL_DEVICE_SPIRV_EXTENSIONS => addresses(support::EXTENSIONS),
        CL_DEVICE_SPIRV_CAPABILITIES => Info::list(support::CAPABILITIES.iter().map(|&it| it as u32)),
        _ => return None,
    })
}
