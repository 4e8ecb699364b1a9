//! The properties of the CPU device, from the processors and the memory that this process may use.

use keel_abi::frame::LOCAL_MEMORY_BYTES;
use keel_abi::program::MAX_GROUP_SIZE;
use keel_abi::variant::{CpuTarget, Isa, Tuning};
use keel_core::device::properties::{Properties, Space};
use keel_sys::machine::{self, Processor};
use keel_sys::{limits, pages};

/// More threads than this are a mistake in the setting.
const MAX_THREADS: u32 = 4096;

pub fn properties(target: CpuTarget) -> Properties {
    let Processor { name, clock_mhz } = machine::processor();
    let mut uuid = *b"Keel CPU device\0";
    for (index, byte) in name.bytes().enumerate() {
        uuid[4 + index % 12] = uuid[4 + index % 12].wrapping_mul(31).wrapping_add(byte);
    }
    let memory_bytes = memory_bytes();
    let page = pages::page_size() as u64;
    Properties {
        name,
        space: Space::HOST,
        uuid,
        vendor_id: match target.tuning {
            // Programs would take it for one of that maker's GPUs, and use what only those have.
            _ if keel_base::settings::get().cpu_as_gpu => 0,
            Tuning::EarlierAmd | Tuning::Amd | Tuning::LaterAmd => 0x1022,
            _ => 0x8086,
        },
        compute_units: keel_base::settings::get().threads.unwrap_or_else(available_threads).min(MAX_THREADS),
        clock_mhz,
        memory_bus_bits: 64,
        vector_bytes: match target.isa {
            Isa::Sse2 => 16,
            Isa::Avx2 => 32,
            Isa::Avx512 => 64,
        },
        warp: None,
        max_group_items: MAX_GROUP_SIZE,
        max_group_size: [MAX_GROUP_SIZE; 3],
        memory_bytes,
        max_allocation_bytes: memory_bytes / 2 / page * page,
        cache_bytes: machine::last_level_cache_bytes(),
        cache_line_bytes: 64,
        local_memory_bytes: LOCAL_MEMORY_BYTES as u64,
        corrects_errors: false,
        shares_concurrently: true,
        pci_address: None,
        nvidia: None,
    }
}

fn available_threads() -> u32 {
    /// A thread's stacks, and the arena that glibc's `malloc` reserves for it.
    const THREAD_BYTES: u64 = 96 << 20;
    // The standard library reads the affinity mask and the cgroup's quota.
    let processors = std::thread::available_parallelism().map_or(1, |count| count.get() as u64);
    let affordable = limits::mapped_bytes().map_or(u64::MAX, |limit| limit / 4 / THREAD_BYTES);
    processors.min(affordable).max(1) as u32
}

/// The least of the machine's memory, the limits on this process, and the setting.
fn memory_bytes() -> u64 {
    let limits = limits::control_group_bytes().into_iter().chain(limits::mapped_bytes());
    keel_base::settings::get().reported_memory(limits.fold(machine::memory_bytes(), u64::min))
}
