//! What clang's constructors register, what the application loads, and the variables of both.

use std::ops::Range;

use keel_core::device::Purpose;
use keel_core::locks::lock;
use keel_core::memory::allocation::{Owner, Request};
use keel_ffi::{In, Out, new_handle};
use keel_platform::root;
use keel_sys::races;

use crate::devices;
use crate::refusal::{Result, refusal};
use crate::registry::{self, Symbol};

/// Clang's wrapper is a magic number, a version and the image's address.
pub extern "C" fn register_image(wrapper: In<[usize; 2]>) -> usize {
    wrapper.read("").map_or(0, |[_, address]| races::unchecked(|| registry::register_image(address)))
}

pub fn unregister_image(image: usize) -> Result {
    registry::retire_image(image);
    Ok(())
}

/// Kernels and variables begin with the same arguments.
pub fn register_symbol(image: usize, key: usize, name: In<u8>) -> Result {
    registry::add_symbol(key, registry::image(image)?, name.required_text("name")?);
    Ok(())
}

/// The host reads the variable through `pointer` from the start, so this one starts the device.
pub fn register_managed(
    image: usize,
    pointer: Out<usize>,
    initial: In<u8>,
    name: In<u8>,
    size: usize,
    alignment: u32,
) -> Result {
    let request =
        Request { size, alignment: alignment as usize, purpose: Purpose::Shared, owner: Owner::default() };
    let address = root().runtime.allocations.allocate(&devices::current()?.core, request)?;
    // SAFETY: the allocation is new, has this size, and the host reaches it.
    unsafe { root().cpu.upload(address, initial.slice(size, "the first value")?) }?;
    let name = String::from_utf8_lossy(name.required_text("name")?).into_owned();
    registry::image(image)?.managed.with(|managed| managed.push((name, address)));
    pointer.give("pointer", || Ok(address))
}

fn variable(key: usize) -> Result<Range<usize>> {
    let symbol = registry::symbol(key)
        .ok_or_else(|| refusal!(InvalidSymbol, "{key:#x} is no variable of the device's"))?;
    symbol.variable(devices::current()?)
}

pub fn symbol_address(address: Out<usize>, symbol: usize) -> Result {
    address.give("address", || Ok(variable(symbol)?.start))
}

pub fn symbol_size(size: Out<usize>, symbol: usize) -> Result {
    size.give("size", || Ok(variable(symbol)?.len()))
}

pub fn load(module: Out<usize>, path: In<u8>) -> Result {
    let path = keel_sys::files::path(path.required_text("path")?);
    let bytes = std::fs::read(path)
        .map_err(|cause| refusal!(FileNotFound, "cannot read {}: {cause}", path.display()))?;
    module.give("module", || Ok(registry::add_image(0, Some(registry::decode(&bytes)?))))
}

pub fn load_data(module: Out<usize>, image: In<u8>) -> Result {
    module.give("module", || Ok(registry::add_image(image.address(), Some(registry::read(image)?))))
}

/// Launches in flight keep their program.
pub fn unload(module: usize) -> Result {
    registry::image(module)?;
    registry::remove_image(module);
    devices::all().iter().for_each(|device| _ = lock(&device.programs).remove(&module));
    Ok(())
}

fn symbol_in(module: usize, name: In<u8>) -> Result<Symbol> {
    Ok(Symbol {
        image: registry::image(module)?,
        name: String::from_utf8_lossy(name.required_text("name")?).into_owned(),
    })
}

pub fn function(function: Out<usize>, module: usize, name: In<u8>) -> Result {
    let symbol = symbol_in(module, name)?;
    symbol.kernel(devices::current()?)?;
    function.give("function", || {
        let key = new_handle();
        registry::add_symbol(key, symbol.image, symbol.name.as_bytes());
        Ok(key)
    })
}

pub fn global(address: Out<usize>, size: Out<usize>, module: usize, name: In<u8>) -> Result {
    let range = symbol_in(module, name)?.variable(devices::current()?)?;
    address.write(range.start);
    size.write(range.len());
    Ok(())
}
