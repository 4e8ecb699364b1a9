//! What clang's constructors register, what the application loads, and the variables of both.

use std::ops::Range;

use keel_core::device::Purpose;
use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_core::ids::new_id;
use keel_core::memory::allocation::{Owner, Request};
use keel_ffi::{Address, In, Out, Text};
use keel_platform::root;
use keel_sys::races;

use crate::caller::Caller;
use crate::device;
use crate::registry::{self, ManagedVariable, Symbol};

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
    let device = device::all().first().map_or(&root().cpu, |device| device.primary.device());
    let request =
        Request { size, alignment: alignment as usize, purpose: Purpose::Shared, owner: Owner::default() };
    let address = root().runtime.allocations.allocate(device, request)?;
    // SAFETY: the caller's promise. The allocation is new, has this size, and the host reaches it.
    unsafe { root().cpu.upload(address, initial.slice(size, "the first value")?) }?;
    let name = String::from_utf8_lossy(name.required("name")?).into_owned();
    let variable = ManagedVariable { name, bytes: address..address + size };
    registry::image(image.get())?.managed.with(|managed| managed.push(variable));
    pointer.give("pointer", || Ok(address))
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

pub fn load(_: Caller, module: Out<usize>, path: Text) -> Result {
    let path = keel_sys::files::path(path.required("path")?);
    let bytes = std::fs::read(path)
        .map_err(|cause| error!(Cause::File, "cannot read {}: {cause}", path.display()))?;
    module.give("module", || Ok(registry::add_image(0, Some(registry::decode(&bytes)?))))
}

pub unsafe fn load_data(_: Caller, module: Out<usize>, image: In<u8>) -> Result {
    // SAFETY: the caller's promise.
    module
        .give("module", || Ok(registry::add_image(image.address(), Some(unsafe { registry::read(image) }?))))
}

/// The options tune a compiler that Keel does not have.
pub unsafe fn load_data_with_options(
    caller: Caller,
    module: Out<usize>,
    image: In<u8>,
    _count: u32,
    _options: Address,
    _values: Out<usize>,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { load_data(caller, module, image) }
}

pub fn unload(_: Caller, module: usize) -> Result {
    registry::image(module)?;
    registry::remove_image(module);
    for device in device::all() {
        device.unload(module);
    }
    Ok(())
}

fn symbol_in(module: usize, name: Text) -> Result<Symbol> {
    Ok(Symbol::new(registry::image(module)?, name.required("name")?))
}

pub fn function(caller: Caller, function: Out<usize>, module: usize, name: Text) -> Result {
    let symbol = symbol_in(module, name)?;
    symbol.kernel(caller.device()?)?;
    function.give("function", || {
        let key = new_id();
        registry::add_symbol(key, symbol.image, symbol.name.as_bytes());
        Ok(key)
    })
}

pub fn global(caller: Caller, address: Out<usize>, size: Out<usize>, module: usize, name: Text) -> Result {
    let range = symbol_in(module, name)?.variable(caller.device()?)?;
    address.write(range.start);
    size.write(range.len());
    Ok(())
}
