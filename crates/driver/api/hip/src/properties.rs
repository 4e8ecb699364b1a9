//! `hipGetDeviceProperties`

use keel_ffi::Out;

use crate::devices;
use crate::refusal::Result;

pub const MAX_BLOCK_THREADS: u32 = 1024;
pub const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];

/// `hipDeviceProp_t`, with its fields in runs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Properties {
    names: [[u8; 256]; 2],
    sizes: [u64; 9],
    warp_and_block: [u32; 2],
    max_block_and_grid: [[u32; 3]; 2],
    threads_and_registers: [u32; 2],
    hardware: [u32; 8],
    abilities: [u32; 8],
    textures: [u32; 7],
    unknown: [u32; 42],
}

fn terminated(text: &str) -> [u8; 256] {
    std::array::from_fn(|index| text.as_bytes().get(index).filter(|_| index < 255).copied().unwrap_or(0))
}

pub fn get(properties: Out<Properties>, ordinal: i32) -> Result {
    let device = devices::numbered(ordinal)?.core.properties();
    let (is_host, shared) = (u32::from(device.is_host()), device.local_memory_bytes);
    properties.give("properties", || {
        Ok(Properties {
            names: [&device.name, "keel"].map(terminated),
            sizes: [
                device.memory_bytes,
                shared.min(48 << 10),
                shared,
                shared,
                shared,
                64 << 10,
                i32::MAX as u64,
                128,
                1,
            ],
            warp_and_block: [32, MAX_BLOCK_THREADS],
            max_block_and_grid: [MAX_BLOCK, MAX_GRID],
            threads_and_registers: [if device.is_host() { 1024 } else { 2048 }, 65536],
            // The compute capability is that of the language, which is the same on every device.
            hardware: [
                8,
                0,
                device.compute_units,
                device.clock_mhz * 1000,
                device.cache_bytes as u32,
                device.corrects_errors.into(),
                is_host,
                is_host,
            ],
            abilities: [device.shares_concurrently.into(), 1, 1, 1, 1, 1, 1, 1],
            textures: [1 << 27, 1 << 27, 1 << 16, 1 << 16, 1 << 14, 1 << 14, 1 << 14],
            unknown: [0; 42],
        })
    })
}
