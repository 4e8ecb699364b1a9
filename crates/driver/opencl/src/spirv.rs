//! Programs from SPIR-V, and what a device says of the SPIR-V that it takes.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, OnceLock};

use keel_abi::language::Version;
use keel_build::Form;
use keel_core::threads::lock;
use keel_words::{Binary, LATEST_MINOR_VERSION, support};
use opencl_sys::*;

use crate::context::Context;
use crate::handle::{Created, Handle, created};
use crate::info::Info;
use crate::pointers::In;
use crate::program::{Origin, Program};
use crate::refusal::{Result, refusal, refuse, require};

pub struct SpirV {
    pub bytes: Vec<u8>,
    constant_sizes: OnceLock<HashMap<u32, usize>>,
    /// In the order of their IDs, so that the order of the calls makes no second cache entry.
    constants: Mutex<BTreeMap<u32, u64>>,
}

impl SpirV {
    /// With the specialisation constants as they are now.
    pub fn form(&self) -> Form {
        Form::SpirV { specialisations: lock(&self.constants).clone().into_iter().collect() }
    }

    fn constant_size(&self, id: u32) -> Option<usize> {
        let find = || Binary::parse(&self.bytes).map(|it| it.specialisation_sizes()).unwrap_or_default();
        self.constant_sizes.get_or_init(find).get(&id).copied()
    }
}

pub fn create_program(context: Handle<Context>, il: In<u8>, length: usize) -> Result<Created> {
    let context = context.get()?;
    let bytes = il.bytes(length).ok_or_else(|| refusal!(CL_INVALID_VALUE, "il is NULL"))?;
    require!(length > 0, CL_INVALID_VALUE, "length is 0");
    Binary::parse(bytes).map_err(|damage| refusal!(CL_INVALID_VALUE, "il: {damage}"))?;
    let module =
        SpirV { bytes: bytes.to_vec(), constant_sizes: OnceLock::new(), constants: Mutex::default() };
    created(Program::new(context.clone(), context.devices.clone(), Origin::SpirV(module)))
}

pub fn set_constant(program: Handle<Program>, id: u32, size: usize, value: In<u8>) -> Result {
    let program = program.get()?;
    let Origin::SpirV(module) = &program.origin else {
        refuse!(CL_INVALID_PROGRAM, "program was not made from SPIR-V")
    };
    let Some(wanted) = module.constant_size(id) else {
        refuse!(CL_INVALID_SPEC_ID, "spec_id is {id}, and the module has no such constant")
    };
    require!(size == wanted, CL_INVALID_VALUE, "spec_size is {size}, but constant {id} has {wanted} bytes");
    let bytes = value.bytes(size).ok_or_else(|| refusal!(CL_INVALID_VALUE, "spec_value is NULL"))?;
    let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    lock(&module.constants).insert(id, bits);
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
