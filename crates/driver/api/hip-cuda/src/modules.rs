//! What clang's constructors register, and the variables among that.

use std::ops::Range;

use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_ffi::{Address, In, Out, Text};
use keel_platform::root;
use keel_sys::races;

use crate::caller::Caller;
use crate::device;
use crate::managed::ManagedVariable;
use crate::registry;

/// What clang puts around an image.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Wrapper {
    pub magic: i32,
    pub version: i32,
    pub image: usize,
}

/// Returns the image's handle.
pub fn register_image(wrapper: In<Wrapper>) -> usize {
    keel_platform::start();
    wrapper.get().map_or(0, |wrapper| races::unchecked(|| registry::register_image(wrapper.image)))
}

pub fn unregister_image(_: Caller, image: Address) -> Result {
    registry::retire_image(image.get());
    Ok(())
}

/// Kernels and variables begin with the same arguments.
pub fn register_symbol(_: Caller, image: Address, key: Address, name: Text) -> Result {
    registry::add_symbol(key.get(), registry::image(image.get())?, name.required("name")?);
    Ok(())
}

/// The host reads the variable through `pointer` from the start, so this one starts a device.
pub unsafe fn register_managed(
    _: Caller,
    image: Address,
    pointer: Out<usize>,
    initial: In<u8>,
    name: Text,
    size: usize,
    alignment: u32,
) -> Result {
    let name = String::from_utf8_lossy(name.required("name")?).into_owned();
    // SAFETY: the caller's promise.
    let variable = allocate_managed(name, unsafe { initial.slice(size, "the first value") }?, alignment)?;
    pointer.required("pointer")?.write(variable.bytes.start);
    registry::image(image.get())?.managed.with(|managed| managed.push(variable));
    Ok(())
}

pub(crate) fn allocate_managed(name: String, initial: &[u8], alignment: u32) -> Result<ManagedVariable> {
    let device = device::all().first().map_or(&root().cpu, |device| device.primary.device());
    ManagedVariable::allocate(device, name, initial, alignment)
}

/// The bytes on the current device of the variable that has this address on the host.
pub(crate) fn symbol_range(caller: Caller, symbol: Address) -> Result<Range<usize>> {
    let device = caller.device()?;
    let address = symbol.get();
    match registry::symbol(address) {
        Some(symbol) => symbol.variable(device).map_err(|error| {
            if error.cause == Cause::NotFound { error.with_cause(Cause::Symbol) } else { error }
        }),
        None => registry::managed_variable(address)
            .ok_or_else(|| error!(Cause::Symbol, "{address:#x} is no variable of the device's")),
    }
}

pub fn symbol_address(caller: Caller, address: Out<usize>, symbol: Address) -> Result {
    address.give("address", || Ok(symbol_range(caller, symbol)?.start))
}

pub fn symbol_size(caller: Caller, size: Out<usize>, symbol: Address) -> Result {
    size.give("size", || Ok(symbol_range(caller, symbol)?.len()))
}
