//! The entry points of features that Keel reports as absent. Each returns the error code that the specification
//! names.
//!
//! A function that returns a status declares only the arguments that it reads, which C's calling
//! convention allows. One that makes an object needs them all, to find `errcode_ret`.

use keel_core::bail;
use keel_core::error::Result;
use keel_ffi::Text;
use opencl_sys::*;

use crate::common::handle::{Created, Handle};
use crate::common::pointers::In;
use crate::devices::context::Context;
use crate::devices::device::Device;
use crate::memory::mem_object::Mem;
use crate::programs::program::{Program, listed_devices};

type Word = usize;

pub fn create_pipe(context: Handle<Context>, _: Word, _: Word, _: Word, _: Word) -> Result<Created> {
    context.get()?;
    bail!(CL_INVALID_OPERATION, "Keel has no pipes")
}

pub fn pipe_info(pipe: Handle<Mem>) -> Result {
    bail!(CL_INVALID_MEM_OBJECT, "pipe is {:#x}, but Keel has no pipes", pipe.address())
}

pub fn set_default_queue(context: Handle<Context>) -> Result {
    context.get()?;
    bail!(CL_INVALID_OPERATION, "Keel has no queues on the device")
}

pub fn on_program_release(program: Handle<Program>) -> Result {
    program.get()?;
    bail!(CL_INVALID_OPERATION, "Keel runs no destructors of program-scope variables")
}

pub fn built_in_kernels(
    context: Handle<Context>,
    count: u32,
    devices: In<Handle<Device>>,
    names: Text,
) -> Result<Created> {
    listed_devices(&*context.get()?, count, devices)?;
    let names = String::from_utf8_lossy(names.get().unwrap_or(b"NULL"));
    bail!(CL_INVALID_VALUE, "kernel_names is {names}, but the device has no built-in kernels")
}

/// Stands in for any call of an extension that is in the loader's table, but not in Keel.
pub fn extension<T>(_: Word) -> Result<T> {
    bail!(CL_INVALID_OPERATION, "Keel does not have this call's extension")
}

pub fn create_from_2(first: Word, _: Word) -> Result<Created> {
    extension(first)
}

pub fn create_from_3(first: Word, _: Word, _: Word) -> Result<Created> {
    extension(first)
}

pub fn create_from_5(first: Word, _: Word, _: Word, _: Word, _: Word) -> Result<Created> {
    extension(first)
}
