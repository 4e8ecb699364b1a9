//! Linking device code while the program runs.

use std::sync::Arc;

use keel_abi::program::ModuleKind;
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::require;
use keel_ffi::{Address, Handles, In, Out, Text};

use crate::caller::Caller;
use crate::images::{self, Input};
use crate::jit_options::JitOptions;

static LINKS: Handles<Mutex<Link, { rank::BUILDER }>> = Handles::new("link");

/// The numbers of a cubin, PTX and a fat binary. An input's own bytes say which it is.
const DEVICE_CODE: std::ops::RangeInclusive<i32> = 0..=2;
/// Those of the host's object files and their archives.
const HOST_CODE: std::ops::RangeInclusive<i32> = 3..=4;

struct Link {
    options: JitOptions,
    inputs: Vec<(Input<'static>, keel_abi::program::Module)>,
    image: Vec<u8>,
}

pub unsafe fn create(
    _: Caller,
    count: u32,
    options: Out<i32>,
    values: Out<usize>,
    link: Out<usize>,
) -> Result {
    // SAFETY: the caller's promise.
    let options = unsafe { JitOptions::new(count, options.as_input(), values) }?;
    link.give("the link", || {
        Ok(LINKS.add(Arc::new(Mutex::new(Link { options, inputs: Vec::new(), image: Vec::new() }))))
    })
}

fn add(link: usize, kind: i32, input: impl FnOnce() -> Result<Input<'static>>) -> Result {
    let link = LINKS.get(link)?;
    let link = &mut *lock(&link);
    link.options.run(false, || {
        require!(
            DEVICE_CODE.contains(&kind) || HOST_CODE.contains(&kind),
            Cause::Unsupported,
            "Keel links PTX, cubins, fat binaries, objects and libraries, and no input of type {kind}"
        );
        let input = input()?;
        for input in if HOST_CODE.contains(&kind) { input.embedded()? } else { vec![input] } {
            let module = input.read(false)?;
            link.inputs.push((input, module));
        }
        Ok(())
    })
}

pub unsafe fn add_data(
    _: Caller,
    link: usize,
    kind: i32,
    data: Address,
    size: usize,
    name: Text,
    _count: u32,
    _options: Out<i32>,
    _values: Out<usize>,
) -> Result {
    add(link, kind, || {
        // SAFETY: the caller's promise.
        let bytes = unsafe { In::<u8>::new(data.get()).slice(size, "data")?.to_vec() };
        Ok(Input { bytes: bytes.into(), name: name.get().unwrap_or(b"module.ptx").into() })
    })
}

pub fn add_file(
    _: Caller,
    link: usize,
    kind: i32,
    path: Text,
    _count: u32,
    _options: Out<i32>,
    _values: Out<usize>,
) -> Result {
    add(link, kind, || Input::of_file(path))
}

/// The image lasts as long as the link.
pub fn complete(_: Caller, link: usize, image: Out<usize>, size: Out<usize>) -> Result {
    let link = LINKS.get(link)?;
    let link = &mut *lock(&link);
    let linked = link.options.run(true, || match &link.inputs[..] {
        [(only, _)] => only.read(true),
        inputs => {
            let modules: Vec<_> = inputs.iter().map(|it| &it.1).collect();
            let is_relocatable = modules.iter().all(|it| it.kind != ModuleKind::Executable);
            require!(
                is_relocatable,
                Cause::Image,
                "a cubin that is linked with other code must be compiled with -rdc=true"
            );
            images::link(&modules)
        }
    })?;
    link.image = keel_formats::binary::encode(&linked);
    size.write(link.image.len());
    image.give("the image", || Ok(link.image.as_ptr() as usize))
}

pub fn destroy(_: Caller, link: usize) -> Result {
    LINKS.remove(link).map(drop)
}
