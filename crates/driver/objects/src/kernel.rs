//! A kernel on a device: whether a launch fits, and how many of its work-groups are resident at once.

use std::sync::Arc;

use keel_abi::program::KernelInfo;
use keel_core::command::Command;
use keel_core::command::arguments::Arguments;
use keel_core::device::KernelResources;
use keel_core::device::fault::StickyFault;
use keel_core::device::operation::Range;
use keel_core::device::properties::Properties;
use keel_core::error::{Cause, Result};
use keel_core::program::Program;
use keel_core::{error, require};

use crate::module::kernel_index;

/// What CUDA and HIP allow on any device.
pub const MAX_BLOCK_THREADS: u32 = 1024;
pub const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
pub const WARP: u32 = 32;

#[derive(Clone)]
pub struct Kernel {
    pub program: Arc<Program>,
    pub index: usize,
}

/// Fails unless the device and the kernel both allow work-groups of this size, which has up to three dimensions.
pub fn check_group_size(device: &Properties, kernel: &KernelInfo, given: &[u64]) -> Result<[u32; 3]> {
    let size: [u64; 3] = std::array::from_fn(|d| given.get(d).copied().unwrap_or(1));
    let name = &kernel.name;
    if let Some(required) = kernel.required_group_size {
        require!(
            size == required.map(u64::from),
            Cause::GroupSize,
            "the work-group size is {given:?}, but kernel {name} requires {required:?}"
        );
    }
    let limit = device.max_group_size;
    require!(
        (0..3).all(|d| size[d] <= limit[d].into()),
        Cause::GroupDimension,
        "the work-group size is {given:?}, and the limit is {limit:?}"
    );
    let items: u64 = size.iter().product();
    let limit = device.max_group_items;
    require!(
        (1..=limit.into()).contains(&items),
        Cause::GroupSize,
        "the work-group size is {given:?}, and must have from 1 to {limit} work-items"
    );
    if let Some(bound) = kernel.max_group_items {
        require!(
            items <= bound.into(),
            Cause::LaunchBounds,
            "the work-group size is {given:?}, but the launch bounds of kernel {name} allow {bound} work-items"
        );
    }
    Ok(size.map(|side| side as u32))
}

/// A block size, with the number of such blocks that fill the device.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockChoice {
    pub threads: u32,
    pub blocks: u32,
}

impl Kernel {
    pub fn named(program: Arc<Program>, name: &str) -> Result<Self> {
        Ok(Self { index: kernel_index(&program.module, name)?, program })
    }

    pub fn info(&self) -> &KernelInfo {
        &self.program.module.kernels[self.index]
    }

    pub fn device(&self) -> &Properties {
        self.program.device.properties()
    }

    pub fn resources(&self) -> Result<KernelResources> {
        self.program.executable.kernel_resources(self.index)
    }

    pub fn max_block_threads(&self) -> u32 {
        let limit = self.device().max_group_items.min(MAX_BLOCK_THREADS);
        self.info().max_group_items.map_or(limit, |bound| bound.min(limit))
    }

    /// What the device has beside the kernel's own variables.
    pub fn max_dynamic_local_bytes(&self) -> u64 {
        self.device().local_memory_bytes.saturating_sub(self.info().local_bytes)
    }

    /// On one compute unit. Zero if no such block can be launched.
    pub fn resident_blocks(&self, threads: u32, dynamic_local_bytes: u64) -> Result<u32> {
        if threads > self.max_block_threads() || dynamic_local_bytes > self.max_dynamic_local_bytes() {
            return Ok(0);
        }
        self.program.executable.resident_groups(
            self.index,
            threads,
            self.info().local_bytes + dynamic_local_bytes,
        )
    }

    /// The largest block of at most `limit` threads among those that keep the most threads resident.
    pub fn best_block(&self, limit: u32, dynamic_local_bytes: impl Fn(u32) -> u64) -> Result<BlockChoice> {
        let limit = limit.min(self.max_block_threads()).min(self.resources()?.efficient_group_items);
        let mut best = BlockChoice::default();
        for warps in (1..=limit.div_ceil(WARP)).rev() {
            let threads = limit.min(warps * WARP);
            let blocks = self.resident_blocks(threads, dynamic_local_bytes(threads))?;
            if blocks * threads > best.blocks * best.threads {
                best = BlockChoice { threads, blocks };
            }
            if best.blocks * best.threads >= self.device().resident_items {
                break;
            }
        }
        Ok(BlockChoice { blocks: best.blocks * self.device().compute_units, ..best })
    }
}

/// The attributes that the application has set and can read back, by their IDs. None changes a result.
pub type Hints = std::collections::BTreeMap<i32, [u8; 64]>;

/// A launch of a grid of blocks, as data that a graph's node can keep and give back.
#[derive(Clone)]
pub struct GridLaunch {
    pub kernel: Kernel,
    /// What the application calls the kernel.
    pub function_handle: usize,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub arguments: Arguments,
    pub sticky_fault: Option<Arc<StickyFault>>,
}

impl GridLaunch {
    /// The grid alone. `device_launch::command` adds the launches that it makes.
    pub(crate) fn own_command(&self) -> Result<Command> {
        let Self { kernel, grid, block, .. } = self;
        let name = || &kernel.info().name;
        let fits = |size: &[u32; 3], limit: [u32; 3]| (0..3).all(|d| (1..=limit[d]).contains(&size[d]));
        require!(
            fits(grid, MAX_GRID),
            Cause::GridSize,
            "the grid of kernel {} is {grid:?}, and must be from 1 to {MAX_GRID:?}",
            name()
        );
        require!(
            fits(block, MAX_BLOCK) && block.iter().product::<u32>() <= MAX_BLOCK_THREADS,
            Cause::GroupSize,
            "the block of kernel {} is {block:?}, and must be from 1 to {MAX_BLOCK:?}, with at most {MAX_BLOCK_THREADS} threads",
            name()
        );
        check_group_size(kernel.device(), kernel.info(), &block.map(u64::from))?;
        if self.arguments.is_cooperative {
            let blocks: u64 = grid.iter().map(|&side| u64::from(side)).product();
            let on_each =
                kernel.resident_blocks(block.iter().product(), self.arguments.dynamic_local_bytes())?;
            let resident = on_each * kernel.device().compute_units;
            require!(
                blocks <= resident.into(),
                Cause::CooperativeSize,
                "the grid has {blocks} blocks, and only {resident} of kernel {} can be resident together",
                name()
            );
        }
        let range = Range::of_groups(*grid, *block, [0; 3]);
        let range = range.ok_or_else(|| error!(Cause::GridSize, "the launch has 2^63 threads or more"))?;
        let command = self.arguments.launch(kernel.program.clone(), kernel.index, range)?;
        Ok(command.recording_faults_in(self.sticky_fault.clone()))
    }
}
