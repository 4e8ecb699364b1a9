//! A kernel's attributes, and its occupancy.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use keel_core::error::{Cause, Result};
use keel_core::{bail, error, require};
use keel_ffi::{Address, Out};

use crate::caller::{Caller, check_flags};
use crate::device::{Device, Function};
use crate::properties::USUAL_SHARED_BYTES;
use crate::registry;
use crate::structs::FunctionAttributes;

/// That of a kernel in a stored binary that does not state its own.
const ARCHITECTURE: u32 = 80;

pub(crate) fn find(device: &Device, handle: usize) -> Result<Arc<Function>> {
    registry::symbol(handle)
        .ok_or_else(|| error!(Cause::Function, "{handle:#x} is no kernel"))?
        .function(device)
}

fn on_current_device(caller: Caller, function: Address) -> Result<Arc<Function>> {
    find(caller.device()?, function.get())
}

pub(crate) fn max_dynamic_shared_bytes(caller: Caller, function: &Function) -> u64 {
    let available = function.kernel.max_dynamic_local_bytes();
    if !caller.dialect.needs_shared_memory_opt_in {
        return available;
    }
    let usual = USUAL_SHARED_BYTES.saturating_sub(function.kernel.info().local_bytes).min(available);
    u64::try_from(function.max_dynamic_shared_bytes.load(Relaxed)).unwrap_or(usual)
}

pub fn attributes<A: Copy + From<FunctionAttributes>>(
    caller: Caller,
    attributes: Out<A>,
    function: Address,
) -> Result {
    attributes.give("attributes", || describe(caller, function).map(A::from))
}

pub fn describe(caller: Caller, function: Address) -> Result<FunctionAttributes> {
    let function = on_current_device(caller, function)?;
    let kernel = &function.kernel;
    let resources = kernel.resources()?;
    let architecture = kernel.info().architecture.unwrap_or(ARCHITECTURE) as i32;
    Ok(FunctionAttributes {
        sharedSizeBytes: kernel.info().local_bytes as usize,
        localSizeBytes: resources.private_bytes as usize,
        maxThreadsPerBlock: kernel.max_block_threads() as i32,
        numRegs: resources.registers as i32,
        ptxVersion: architecture,
        binaryVersion: architecture,
        maxDynamicSharedSizeBytes: max_dynamic_shared_bytes(caller, &function) as i32,
        preferredShmemCarveout: function.shared_carveout.load(Relaxed),
        ..FunctionAttributes::default()
    })
}

pub fn set_attribute(caller: Caller, function: Address, attribute: i32, value: i32) -> Result {
    const MAX_DYNAMIC_SHARED_BYTES: i32 = 8;
    const SHARED_CARVEOUT: i32 = 9;
    let function = on_current_device(caller, function)?;
    match attribute {
        MAX_DYNAMIC_SHARED_BYTES => {
            let most = function.kernel.max_dynamic_local_bytes();
            require!(
                u64::try_from(value).is_ok_and(|bytes| bytes <= most),
                Cause::Value,
                "value is {value}, but the device leaves the kernel {most} bytes of shared memory"
            );
            function.max_dynamic_shared_bytes.store(value, Relaxed);
        }
        SHARED_CARVEOUT => {
            require!(
                (-1..=100).contains(&value),
                Cause::Value,
                "value is {value}, and must be a percentage or -1"
            );
            function.shared_carveout.store(value, Relaxed);
        }
        _ => bail!(Cause::Value, "attribute {attribute} cannot be set"),
    }
    Ok(())
}

/// For a preference about caches or banks, which changes no result and is not used.
pub fn accept_preference(caller: Caller, function: Address, _preference: i32) -> Result {
    on_current_device(caller, function).map(drop)
}

pub fn resident_blocks(
    caller: Caller,
    blocks: Out<i32>,
    function: Address,
    threads: i32,
    shared_bytes: usize,
) -> Result {
    require!(threads > 0, Cause::Value, "the block has {threads} threads");
    blocks.give("the number of blocks", || {
        let function = on_current_device(caller, function)?;
        if shared_bytes as u64 > max_dynamic_shared_bytes(caller, &function) {
            return Ok(0);
        }
        Ok(function.kernel.resident_blocks(threads as u32, shared_bytes as u64)? as i32)
    })
}

/// The one flag is about a cache, and changes no answer.
pub fn resident_blocks_with_flags(
    caller: Caller,
    blocks: Out<i32>,
    function: Address,
    threads: i32,
    shared_bytes: usize,
    flags: u32,
) -> Result {
    check_flags(flags, 0x1)?;
    resident_blocks(caller, blocks, function, threads, shared_bytes)
}

/// The most dynamic shared memory with which so many blocks are still resident on one multiprocessor.
pub fn available_shared_bytes(
    caller: Caller,
    bytes: Out<usize>,
    function: Address,
    blocks: i32,
    threads: i32,
) -> Result {
    require!(blocks > 0 && threads > 0, Cause::Value, "there are {blocks} blocks of {threads} threads");
    let function = on_current_device(caller, function)?;
    let mut fitting = 0;
    let mut too_many = max_dynamic_shared_bytes(caller, &function) + 1;
    while too_many - fitting > 1 {
        let middle = fitting.midpoint(too_many);
        let fits = function.kernel.resident_blocks(threads as u32, middle)? >= blocks as u32;
        *(if fits { &mut fitting } else { &mut too_many }) = middle;
    }
    bytes.give("the size", || Ok(fitting as usize))
}

/// The dynamic shared memory that a block of so many threads needs.
pub type SharedBytesOf = Option<extern "C" fn(threads: i32, data: usize) -> usize>;

/// Without a function, `data` is the number of bytes.
pub fn best_block_by(
    caller: Caller,
    blocks: Out<i32>,
    threads: Out<i32>,
    function: Address,
    shared_bytes: SharedBytesOf,
    data: usize,
    limit: i32,
) -> Result {
    require!(limit >= 0, Cause::Value, "the limit of a block is {limit}");
    blocks.required("the size of the grid")?;
    threads.required("the size of the block")?;
    let function = on_current_device(caller, function)?;
    let allowed = max_dynamic_shared_bytes(caller, &function);
    let bytes_of = |threads: u32| {
        let bytes =
            shared_bytes.map_or(data, |of| keel_sys::races::checked(|| of(threads as i32, data))) as u64;
        if bytes > allowed { u64::MAX } else { bytes }
    };
    let best = function.kernel.best_block(if limit == 0 { u32::MAX } else { limit as u32 }, bytes_of)?;
    blocks.write(best.blocks as i32);
    threads.write(best.threads as i32);
    Ok(())
}

pub fn best_block(
    caller: Caller,
    blocks: Out<i32>,
    threads: Out<i32>,
    function: Address,
    shared_bytes: usize,
    limit: i32,
) -> Result {
    best_block_by(caller, blocks, threads, function, None, shared_bytes, limit)
}
