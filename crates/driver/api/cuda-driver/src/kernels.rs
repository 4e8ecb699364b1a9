//! The driver's forms of launches, attributes and occupancy.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::bail;
use keel_core::error::{Cause, Result};
use keel_ffi::table::c::dim3;
use keel_ffi::{Address, In, Out};
use keel_hip_cuda::attributes::{self, LaunchConfiguration};
use keel_hip_cuda::contexts::on_device;
use keel_hip_cuda::{Caller, check_flags, functions, launch};

use crate::types::*;

pub unsafe fn launch(
    caller: Caller,
    given: In<CUlaunchConfig>,
    function: Address,
    values: Out<usize>,
    extra: Out<usize>,
) -> Result {
    let given = given.read("the configuration")?;
    let configuration = LaunchConfiguration {
        gridDim: dim3([given.gridDimX, given.gridDimY, given.gridDimZ]),
        blockDim: dim3([given.blockDimX, given.blockDimY, given.blockDimZ]),
        dynamicSmemBytes: given.sharedMemBytes as usize,
        stream: given.hStream,
        attrs: given.attrs.address(),
        numAttrs: given.numAttrs,
    };
    attributes::launch_with(caller, configuration, function, values, extra)
}

pub unsafe fn launch_cooperatively(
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
) -> Result {
    let (grid, block) = (dim3([grid_x, grid_y, grid_z]), dim3([x, y, z]));
    launch::launch_cooperatively(caller, function, grid, block, values, shared_bytes as usize, stream)
}

pub fn attribute(caller: Caller, value: Out<i32>, attribute: i32, function: Address) -> Result {
    let known = functions::describe(caller, function)?;
    value.give("value", || {
        Ok(match attribute {
            CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK => known.maxThreadsPerBlock,
            CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES => known.sharedSizeBytes as i32,
            CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES => known.constSizeBytes as i32,
            CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES => known.localSizeBytes as i32,
            CU_FUNC_ATTRIBUTE_NUM_REGS => known.numRegs,
            CU_FUNC_ATTRIBUTE_PTX_VERSION => known.ptxVersion,
            CU_FUNC_ATTRIBUTE_BINARY_VERSION => known.binaryVersion,
            CU_FUNC_ATTRIBUTE_CACHE_MODE_CA => known.cacheModeCA,
            CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => known.maxDynamicSharedSizeBytes,
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => known.preferredShmemCarveout,
            // No kernel has clusters.
            CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET..CU_FUNC_ATTRIBUTE_MAX => 0,
            _ => bail!(Cause::Value, "attribute {attribute} is unknown"),
        })
    })
}

pub fn attribute_on(caller: Caller, value: Out<i32>, name: i32, kernel: Address, device: i32) -> Result {
    on_device(caller, device, || attribute(caller, value, name, kernel))
}

pub fn set_attribute_on(caller: Caller, name: i32, value: i32, kernel: Address, device: i32) -> Result {
    on_device(caller, device, || functions::set_attribute(caller, kernel, name, value))
}

pub fn accept_preference_on(caller: Caller, kernel: Address, preference: i32, device: i32) -> Result {
    on_device(caller, device, || functions::accept_preference(caller, kernel, preference))
}

pub fn best_block(
    caller: Caller,
    blocks: Out<i32>,
    threads: Out<i32>,
    function: Address,
    bytes_of: SharedBytesOfBlock,
    shared_bytes: usize,
    limit: i32,
) -> Result {
    extern "C" fn ask(threads: i32, function: usize) -> usize {
        // SAFETY: the data is the function from below.
        unsafe { std::mem::transmute::<usize, extern "C" fn(i32) -> usize>(function)(threads) }
    }
    match bytes_of {
        Some(bytes_of) => {
            functions::best_block_by(caller, blocks, threads, function, Some(ask), bytes_of as usize, limit)
        }
        None => functions::best_block(caller, blocks, threads, function, shared_bytes, limit),
    }
}

/// The one flag is about a cache, and changes no answer.
pub fn best_block_with_flags(
    caller: Caller,
    blocks: Out<i32>,
    threads: Out<i32>,
    function: Address,
    bytes_of: SharedBytesOfBlock,
    shared_bytes: usize,
    limit: i32,
    flags: u32,
) -> Result {
    check_flags(flags, 0x1)?;
    best_block(caller, blocks, threads, function, bytes_of, shared_bytes, limit)
}
