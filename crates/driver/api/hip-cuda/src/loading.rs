//! The modules and the libraries that an application loads. A module belongs to a context, and a library to none.

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::{error, require};
use keel_ffi::{Address, In, Out, Text};
use keel_objects::module::kernel_index;

use crate::caller::Caller;
use crate::images::Input;
use crate::jit_options::JitOptions;
use crate::modules::allocate_managed;
use crate::registry::{self, Symbol};

/// Clang keeps the first value of a `__managed__` variable under its name and this.
const MANAGED_SUFFIX: &str = ".managed";

fn add(input: &Input, context: usize) -> Result<usize> {
    let module = Arc::new(input.read(true)?);
    let handle = registry::add_image(0, Some(module.clone()), context);
    for variable in &module.globals.variables {
        let Some(name) = variable.name.strip_suffix(MANAGED_SUFFIX) else { continue };
        let mut initial = variable.initial.clone();
        initial.resize(variable.size as usize, 0);
        let managed = allocate_managed(name.into(), &initial, module.globals.alignment);
        let managed = managed.inspect_err(|_| registry::unload(handle))?;
        registry::image(handle)?.managed.with(|all| all.push(managed));
    }
    Ok(handle)
}

pub fn load(caller: Caller, module: Out<usize>, path: Text) -> Result {
    module.give("module", || add(&Input::of_file(path)?, caller.device()?.handle()))
}

pub unsafe fn load_data(caller: Caller, module: Out<usize>, image: In<u8>) -> Result {
    // SAFETY: the caller's promise.
    module.give("module", || add(&unsafe { Input::in_memory(&image) }?, caller.device()?.handle()))
}

pub unsafe fn load_data_with_options(
    caller: Caller,
    module: Out<usize>,
    image: In<u8>,
    count: u32,
    options: Out<i32>,
    values: Out<usize>,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        JitOptions::new(count, options.as_input(), values)?.run(true, || load_data(caller, module, image))
    }
}

/// A library's own options only promise that its image stays in memory.
pub unsafe fn load_library(
    _: Caller,
    library: Out<usize>,
    image: In<u8>,
    options: Out<i32>,
    values: Out<usize>,
    count: u32,
    _: Out<i32>,
    _: Out<usize>,
    _: u32,
) -> Result {
    // SAFETY: the caller's promise.
    library.give("library", || unsafe {
        JitOptions::new(count, options.as_input(), values)?.run(true, || add(&Input::in_memory(&image)?, 0))
    })
}

pub unsafe fn load_library_file(
    _: Caller,
    library: Out<usize>,
    path: Text,
    options: Out<i32>,
    values: Out<usize>,
    count: u32,
    _: Out<i32>,
    _: Out<usize>,
    _: u32,
) -> Result {
    // SAFETY: the caller's promise.
    let options = unsafe { JitOptions::new(count, options.as_input(), values) }?;
    library.give("library", || options.run(true, || add(&Input::of_file(path)?, 0)))
}

pub fn unload(_: Caller, module: usize) -> Result {
    registry::image(module).map(|_| registry::unload(module))
}

/// A kernel of a library and a function of a module have one handle.
pub fn function(_: Caller, function: Out<usize>, module: usize, name: Text) -> Result {
    let (image, name) = (registry::image(module)?, String::from_utf8_lossy(name.required("name")?));
    kernel_index(&*image.module()?, &name)?;
    function.give("function", || Ok(image.kernel_handle(&name)))
}

pub fn function_count(_: Caller, count: Out<u32>, module: usize) -> Result {
    count.give("count", || Ok(registry::image(module)?.module()?.kernels.len() as u32))
}

pub unsafe fn functions(_: Caller, functions: Out<usize>, capacity: u32, module: usize) -> Result {
    let image = registry::image(module)?;
    let handles: Vec<_> = image
        .module()?
        .kernels
        .iter()
        .take(capacity as usize)
        .map(|it| image.kernel_handle(&it.name))
        .collect();
    // SAFETY: the caller's promise.
    unsafe { functions.required("the list")?.write_all(&handles) };
    Ok(())
}

pub fn global(caller: Caller, address: Out<usize>, size: Out<usize>, module: usize, name: Text) -> Result {
    let range = Symbol::new(registry::image(module)?, name.required("name")?).variable(caller.device()?)?;
    address.write(range.start);
    size.write(range.len());
    Ok(())
}

pub fn managed(_: Caller, address: Out<usize>, size: Out<usize>, library: usize, name: Text) -> Result {
    let name = String::from_utf8_lossy(name.required("name")?);
    let found = registry::image(library)?.managed.with(|all| all.iter().find(|it| it.name == name).cloned());
    let found = found.ok_or_else(|| error!(Cause::NotFound, "the library has no managed variable {name}"))?;
    address.write(found.bytes.start);
    size.write(found.bytes.len());
    Ok(())
}

/// A library is its own module in every context.
pub fn module_of_library(caller: Caller, module: Out<usize>, library: usize) -> Result {
    module.give("module", || registry::image(library)?.program(caller.device()?).map(|_| library))
}

fn symbol(function: Address) -> Result<Arc<Symbol>> {
    registry::symbol(function.get())
        .ok_or_else(|| error!(Cause::Handle, "{:#x} is no kernel", function.get()))
}

/// Loads a kernel in the current context. It keeps its handle.
pub fn function_of_kernel(caller: Caller, function: Out<usize>, kernel: Address) -> Result {
    function.give("function", || load_function(caller, kernel).map(|()| kernel.get()))
}

pub fn load_function(caller: Caller, function: Address) -> Result {
    symbol(function)?.function(caller.device()?).map(drop)
}

pub fn module_of(_: Caller, module: Out<usize>, function: Address) -> Result {
    module.give("module", || Ok(symbol(function)?.image.handle))
}

/// The name lasts as long as the module.
pub fn name_of(_: Caller, name: Out<usize>, function: Address) -> Result {
    name.give("name", || Ok(symbol(function)?.c_name().as_ptr() as usize))
}

pub fn parameter(_: Caller, function: Address, index: usize, offset: Out<usize>, size: Out<usize>) -> Result {
    let symbol = symbol(function)?;
    let module = symbol.image.module()?;
    let arguments = &module.kernels[kernel_index(&module, &symbol.name)?].arguments;
    require!(
        index < arguments.len(),
        Cause::Value,
        "the index is {index}, and there are {} parameters",
        arguments.len()
    );
    offset.required("the offset")?.write(arguments[index].offset as usize);
    size.write(arguments[index].size as usize);
    Ok(())
}

/// A kernel is compiled for its device when it is first used.
pub fn loading_mode(_: Caller, mode: Out<i32>) -> Result {
    const LAZY: i32 = 2;
    mode.give("mode", || Ok(LAZY))
}
