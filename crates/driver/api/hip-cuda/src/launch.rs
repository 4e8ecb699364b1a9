//! Launching kernels.

use std::cell::RefCell;

use keel_abi::program::KernelInfo;
use keel_core::command::arguments::Arguments;
use keel_core::error::{Cause, Result};
use keel_core::{error, require};
use keel_ffi::table::c::dim3;
use keel_ffi::{Address, In, Out};
use keel_objects::kernel::GridLaunch;
use keel_sys::PerThread;

use crate::caller::{Caller, no_thread_storage};
use crate::device::Device;
use crate::functions::{self, max_dynamic_shared_bytes};

#[derive(Clone, Copy)]
pub(crate) struct Configuration {
    pub grid: dim3,
    pub block: dim3,
    pub shared_bytes: usize,
    pub is_cooperative: bool,
}

impl Configuration {
    pub fn new(grid: dim3, block: dim3, shared_bytes: usize) -> Self {
        Self { grid, block, shared_bytes, is_cooperative: false }
    }
}

struct Pushed {
    configuration: Configuration,
    stream: usize,
}

/// What `<<<...>>>` said. An argument may itself launch a kernel, so it is a stack.
static PUSHED: PerThread<RefCell<Vec<Pushed>>> = PerThread::new();

pub fn push_configuration(
    _: Caller,
    grid: dim3,
    block: dim3,
    shared_bytes: usize,
    stream: Address,
) -> Result {
    let pushed =
        Pushed { configuration: Configuration::new(grid, block, shared_bytes), stream: stream.get() };
    PUSHED.with(|stack| stack.borrow_mut().push(pushed)).ok_or_else(no_thread_storage)
}

pub fn pop_configuration(
    _: Caller,
    grid: Out<dim3>,
    block: Out<dim3>,
    shared_bytes: Out<usize>,
    stream: Out<usize>,
) -> Result {
    let top = PUSHED.with(|stack| stack.borrow_mut().pop()).flatten();
    let top =
        top.ok_or_else(|| error!(Cause::LaunchConfiguration, "a kernel was called without <<<...>>>"))?;
    grid.write(top.configuration.grid);
    block.write(top.configuration.block);
    shared_bytes.write(top.configuration.shared_bytes);
    stream.write(top.stream);
    Ok(())
}

/// Where the values of a kernel's arguments are.
#[derive(Clone, Copy)]
pub(crate) enum Values {
    /// Each has a pointer of its own.
    Separate(In<In<u8>>),
    /// They lie as in a struct.
    Packed { bytes: In<u8>, size: usize },
}

impl Values {
    /// # Safety
    /// `extra` must be null, or a list of pairs that has an end.
    pub unsafe fn choose(separate: In<In<u8>>, extra: In<usize>) -> Result<Self> {
        const BUFFER: usize = 1;
        const SIZE: usize = 2;
        if extra.is_null() {
            return Ok(Self::Separate(separate));
        }
        require!(
            separate.is_null(),
            Cause::Value,
            "the kernel's arguments are given both one by one and in extra"
        );
        let mut bytes = None;
        let mut size = None;
        for pair in [0, 2] {
            // SAFETY: the caller's promise. Nothing is read past a name that is not known.
            unsafe {
                match extra.at(pair) {
                    Some(BUFFER) => bytes = extra.at(pair + 1).map(|address| In::new(address)),
                    Some(SIZE) => size = extra.at(pair + 1).and_then(|address| In::new(address).get()),
                    _ => break,
                }
            }
        }
        let (bytes, size) =
            bytes.zip(size).ok_or_else(|| error!(Cause::Value, "extra must give a buffer and its size"))?;
        Ok(Self::Packed { bytes, size })
    }

    /// # Safety
    /// There must be a value for each of the kernel's arguments.
    unsafe fn set(self, kernel: &KernelInfo, arguments: &mut Arguments) -> Result {
        match self {
            Self::Separate(pointers) => {
                // SAFETY: the caller's promise.
                let pointers = unsafe { pointers.slice(kernel.arguments.len(), "the list of arguments") }?;
                for (index, (pointer, argument)) in pointers.iter().zip(&kernel.arguments).enumerate() {
                    // SAFETY: as above.
                    arguments.set_bytes(kernel, index, unsafe {
                        pointer.slice(argument.size as usize, "an argument")
                    }?);
                }
            }
            Self::Packed { bytes, size } => {
                // SAFETY: the caller's promise.
                let bytes = unsafe { bytes.slice(size, "the buffer") }?;
                for (index, argument) in kernel.arguments.iter().enumerate() {
                    let start = argument.offset as usize;
                    let end = start + argument.size as usize;
                    require!(
                        end <= size,
                        Cause::Value,
                        "the buffer has {size} bytes, but argument {index} ends at byte {end}"
                    );
                    arguments.set_bytes(kernel, index, &bytes[start..end]);
                }
            }
        }
        Ok(())
    }
}

/// # Safety
/// There must be a value for each of the kernel's arguments.
pub(crate) unsafe fn describe_launch(
    caller: Caller,
    device: &Device,
    handle: usize,
    configuration: Configuration,
    values: Values,
) -> Result<GridLaunch> {
    let function = functions::find(device, handle)?;
    let kernel = function.kernel.clone();
    let info = kernel.info();
    let wanted = configuration.shared_bytes as u64;
    let allowed = max_dynamic_shared_bytes(caller, &function);
    if wanted > allowed {
        let is_available = wanted <= kernel.max_dynamic_local_bytes();
        let advice = if is_available {
            "its attribute MaxDynamicSharedMemorySize allows"
        } else {
            "the device leaves it"
        };
        return Err(error!(
            Cause::Value,
            "kernel {} is given {wanted} bytes of dynamic shared memory, and {advice} {allowed}", info.name
        ));
    }
    let mut arguments = Arguments::with_local_bytes(info, wanted);
    arguments.limits = device.primary.limits.for_kernels();
    arguments.is_cooperative = configuration.is_cooperative;
    // SAFETY: the caller's promise.
    unsafe { values.set(info, &mut arguments) }?;
    if info.uses_heap || info.launches_kernels && kernel.program.module.kernels.iter().any(|it| it.uses_heap)
    {
        device.primary.limits.attach_heap(&kernel.program)?;
    }
    Ok(GridLaunch {
        kernel,
        function_handle: handle,
        grid: configuration.grid.0,
        block: configuration.block.0,
        arguments,
        sticky_fault: caller.dialect.has_sticky_faults.then(|| device.primary.sticky_fault.clone()),
    })
}

/// # Safety
/// As for [`describe_launch`].
pub(crate) unsafe fn submit(
    caller: Caller,
    function: usize,
    configuration: Configuration,
    values: Values,
    stream: usize,
) -> Result {
    let (stream, device) = caller.stream_and_device(stream)?;
    // SAFETY: the caller's promise.
    stream.launch(unsafe { describe_launch(caller, device, function, configuration, values) }?)
}

pub unsafe fn launch(
    caller: Caller,
    function: Address,
    grid: dim3,
    block: dim3,
    values: Out<usize>,
    shared_bytes: usize,
    stream: usize,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe {
        let values = Values::Separate(values.as_input().cast());
        submit(caller, function.get(), Configuration::new(grid, block, shared_bytes), values, stream)
    }
}

pub unsafe fn launch_cooperatively(
    caller: Caller,
    function: Address,
    grid: dim3,
    block: dim3,
    values: Out<usize>,
    shared_bytes: usize,
    stream: usize,
) -> Result {
    let configuration = Configuration { grid, block, shared_bytes, is_cooperative: true };
    // SAFETY: the caller's promise.
    unsafe {
        submit(caller, function.get(), configuration, Values::Separate(values.as_input().cast()), stream)
    }
}

pub unsafe fn launch_of_module(
    caller: Caller,
    function: Address,
    grid_x: u32,
    grid_y: u32,
    grid_z: u32,
    x: u32,
    y: u32,
    z: u32,
    shared_bytes: u32,
    stream: usize,
    values: Out<usize>,
    extra: Out<usize>,
) -> Result {
    let configuration =
        Configuration::new(dim3([grid_x, grid_y, grid_z]), dim3([x, y, z]), shared_bytes as usize);
    // SAFETY: the caller's promise.
    unsafe {
        submit(
            caller,
            function.get(),
            configuration,
            Values::choose(values.as_input().cast(), extra.as_input())?,
            stream,
        )
    }
}
