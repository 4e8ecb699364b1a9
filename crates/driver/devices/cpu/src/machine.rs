//! The properties of the CPU device, from the processors and the memory that this process may use.

use keel_abi::frame::LOCAL_MEMORY_BYTES;
use keel_abi::program::MAX_GROUP_SIZE;
use keel_abi::variant::{CpuTarget, Isa, Tuning};
use keel_core::device::capabilities::{Capabilities, MemoryAccess, Sharing};
use keel_core::device::properties::{Properties, Space};
use keel_sys::machine::{self, Processor};
use keel_sys::{limits, pages};

use crate::residency::RESIDENT_GROUPS;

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
    let mut properties = Properties {
        name,
        space: Space::HOST,
        uuid,
        vendor: "Keel",
        capabilities: capabilities(),
        vendor_id: match target.tuning {
            // With a real vendor ID, programs would take the device for that vendor's GPU, and use features that it
            // lacks.
            _ if keel_base::settings::get().cpu_as_gpu => 0,
            Tuning::EarlierAmd | Tuning::Amd | Tuning::LaterAmd => 0x1022,
            _ => 0x8086,
        },
        compute_units: 0,
        resident_items: 1024,
        resident_groups: 0,
        // Only the superuser may read the real one, and programs divide by it. This is DDR4-3200.
        memory_clock_mhz: 1600,
        clock_mhz,
        memory_bus_bits: 64,
        vector_bytes: match target.isa {
            Isa::Sse2 => 16,
            Isa::Avx2 => 32,
            Isa::Avx512 => 64,
        },
        warp: None,
        max_group_items: MAX_GROUP_SIZE,
        advised_group_items: Some(crate::policy::GROUP_ITEMS as u32),
        max_group_size: [MAX_GROUP_SIZE; 3],
        memory_bytes,
        max_allocation_bytes: memory_bytes / 2 / page * page,
        cache_bytes: machine::last_level_cache_bytes(),
        cache_line_bytes: 64,
        local_memory_bytes: LOCAL_MEMORY_BYTES as u64,
        corrects_errors: false,
        local_memory_bytes_per_unit: LOCAL_MEMORY_BYTES as u64,
        pci_address: None,
        nvidia: None,
        intel_ip_version: None,
    };
    let threads = keel_base::settings::get().threads.unwrap_or_else(available_threads);
    set_compute_units(&mut properties, threads.min(MAX_THREADS));
    properties.as_presented()
}

/// Sets the number of compute units, and the properties that depend on it.
pub fn set_compute_units(properties: &mut Properties, count: u32) {
    properties.compute_units = count;
    properties.resident_groups = (RESIDENT_GROUPS as u32 / count).clamp(1, 32);
    properties.capabilities.max_sub_devices = if count > 1 { count } else { 0 };
}

fn capabilities() -> Capabilities {
    let all = Sharing::ConcurrentAtomic;
    Capabilities {
        reports_gpu: keel_base::settings::get().cpu_as_gpu,
        memory: MemoryAccess { host: all, device: all, shared: all, system: all },
        is_integrated: true,
        has_dedicated_local_memory: false,
        runs_host_functions: true,
        runs_explicit_simd: true,
        explains_code: true,
        ..Capabilities::default()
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

/// Returns the minimum of the machine's memory, the limits on this process, and the setting.
fn memory_bytes() -> u64 {
    let limits = limits::control_group_bytes().into_iter().chain(limits::mapped_bytes());
    keel_base::settings::get().reported_memory(limits.fold(machine::memory_bytes(), u64::min))
}
