//! Launching kernels.

use std::cell::RefCell;
use std::sync::Arc;

use keel_abi::program::KernelInfo;
use keel_core::command::arguments::Arguments;
use keel_core::device::operation::Range;
use keel_core::program::Program;
use keel_ffi::{In, Out};
use keel_sys::PerThread;

use crate::devices::{self, Device};
use crate::properties::{MAX_BLOCK, MAX_BLOCK_THREADS, MAX_GRID};
use crate::refusal::{Result, no_thread_storage, refusal, require};
use crate::registry;
use crate::streams::Stream;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Dim3([u32; 3]);

#[derive(Clone, Copy)]
struct Configuration {
    grid: Dim3,
    block: Dim3,
    shared_bytes: usize,
    stream: usize,
}

/// What `<<<...>>>` said. An argument may itself launch a kernel, so it is a stack.
static CONFIGURATIONS: PerThread<RefCell<Vec<Configuration>>> = PerThread::new();

pub fn push_configuration(grid: Dim3, block: Dim3, shared_bytes: usize, stream: usize) -> Result {
    let configuration = Configuration { grid, block, shared_bytes, stream };
    CONFIGURATIONS.with(|stack| stack.borrow_mut().push(configuration)).ok_or_else(no_thread_storage)
}

pub fn pop_configuration(
    grid: Out<Dim3>,
    block: Out<Dim3>,
    shared_bytes: Out<usize>,
    stream: Out<usize>,
) -> Result {
    let top = CONFIGURATIONS.with(|stack| stack.borrow_mut().pop()).flatten();
    let top = top.ok_or_else(|| refusal!(MissingConfiguration, "a kernel was called without <<<...>>>"))?;
    grid.write(top.grid);
    block.write(top.block);
    shared_bytes.write(top.shared_bytes);
    stream.write(top.stream);
    Ok(())
}

fn kernel(key: usize, device: &Device) -> Result<(Arc<Program>, usize)> {
    registry::symbol(key)
        .ok_or_else(|| refusal!(InvalidDeviceFunction, "{key:#x} is no kernel"))?
        .kernel(device)
}

/// Each argument has a pointer of its own.
pub fn launch(
    key: usize,
    grid: Dim3,
    block: Dim3,
    values: In<In<u8>>,
    shared_bytes: usize,
    stream: usize,
) -> Result {
    launch_with(key, grid, block, shared_bytes, stream, |info, arguments| {
        for (position, value) in values.slice(info.arguments.len(), "arguments")?.iter().enumerate() {
            arguments.set_bytes(
                info,
                position,
                value.slice(info.arguments[position].size as usize, "an argument")?,
            );
        }
        Ok(())
    })
}

/// The arguments lie as in a struct.
pub fn launch_packed(
    key: usize,
    grid: Dim3,
    block: Dim3,
    values: In<u8>,
    size: usize,
    shared_bytes: usize,
    stream: usize,
) -> Result {
    launch_with(key, grid, block, shared_bytes, stream, |info, arguments| {
        for (position, argument) in info.arguments.iter().enumerate() {
            let (start, end) = (argument.offset as usize, (argument.offset + argument.size) as usize);
            require!(
                end <= size,
                InvalidValue,
                "the buffer has {size} bytes, but argument {position} ends at byte {end}"
            );
            arguments.set_bytes(info, position, &values.slice(size, "the buffer")?[start..end]);
        }
        Ok(())
    })
}

fn launch_with(
    key: usize,
    Dim3(grid): Dim3,
    Dim3(block): Dim3,
    shared_bytes: usize,
    stream: usize,
    set_arguments: impl FnOnce(&KernelInfo, &mut Arguments) -> Result,
) -> Result {
    let stream = Stream::named(stream)?;
    let (program, index) = kernel(key, stream.device)?;
    let fits = |size: [u32; 3], most: [u32; 3]| (0..3).all(|d| (1..=most[d]).contains(&size[d]));
    require!(
        fits(grid, MAX_GRID),
        InvalidConfiguration,
        "the grid is {grid:?}, and must be from 1 to {MAX_GRID:?}"
    );
    require!(
        fits(block, MAX_BLOCK) && block.iter().product::<u32>() <= MAX_BLOCK_THREADS,
        InvalidConfiguration,
        "the block is {block:?}, and must be from 1 to {MAX_BLOCK:?}, with at most {MAX_BLOCK_THREADS} threads"
    );
    let range = Range::of_groups(grid, block, [0; 3])
        .ok_or_else(|| refusal!(InvalidConfiguration, "the launch has 2^63 threads or more"))?;

    let info = &program.module.kernels[index];
    let mut arguments = Arguments::with_local_bytes(info, shared_bytes as u64);
    let (wanted, most) = (
        info.local_bytes.saturating_add(shared_bytes as u64),
        stream.device.core.properties().local_memory_bytes,
    );
    require!(
        wanted <= most,
        InvalidValue,
        "a block asks for {wanted} bytes of shared memory, and the device has {most}"
    );
    set_arguments(info, &mut arguments)?;
    stream.run(&[Arc::new(arguments.launch(program.clone(), index, range)?)]).map(drop)
}

/// `hipFuncAttributes`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Attributes {
    shared_private_and_constant_bytes: [u64; 3],
    max_threads: u32,
    max_dynamic_shared_bytes: u32,
    unknown: [u32; 12],
}

pub fn attributes(attributes: Out<Attributes>, key: usize) -> Result {
    let device = devices::current()?;
    let (program, index) = kernel(key, device)?;
    let info = &program.module.kernels[index];
    let known = Attributes {
        shared_private_and_constant_bytes: [info.local_bytes, info.private_bytes, 0],
        max_threads: MAX_BLOCK_THREADS,
        max_dynamic_shared_bytes: device.core.properties().local_memory_bytes.saturating_sub(info.local_bytes)
            as u32,
        unknown: [0; 12],
    };
    attributes.give("attributes", || Ok(known))
}
