//! What Linux says about the processors and the memory that this process may use.

use std::fs::File;
use std::io::Read;

use keel_abi::frame::LOCAL_MEMORY_BYTES;
use keel_abi::program::MAX_GROUP_SIZE;
use keel_abi::variant::{CpuTarget, Isa, Tuning};
use keel_core::device::properties::{Properties, Space};

use crate::limits;

/// More threads than this are a mistake in the setting.
const MAX_THREADS: u32 = 4096;

pub fn properties(target: CpuTarget) -> Properties {
    let processor = first_processor();
    let field = |name: &str| {
        let line = processor.lines().find(|line| line.starts_with(name))?;
        Some(line.split_once(':')?.1.trim())
    };
    let name = field("model name").unwrap_or("x86-64 processor").to_owned();
    let mut uuid = *b"Keel CPU device\0";
    for (index, byte) in name.bytes().enumerate() {
        uuid[4 + index % 12] = uuid[4 + index % 12].wrapping_mul(31).wrapping_add(byte);
    }
    let memory_bytes = memory_bytes();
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
        clock_mhz: field("cpu MHz").and_then(|text| text.parse::<f32>().ok()).unwrap_or(0.0).round() as u32,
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
        max_allocation_bytes: memory_bytes / 2 / 4096 * 4096,
        cache_bytes: configured(libc::_SC_LEVEL3_CACHE_SIZE).max(configured(libc::_SC_LEVEL2_CACHE_SIZE)),
        cache_line_bytes: 64,
        local_memory_bytes: LOCAL_MEMORY_BYTES as u64,
        corrects_errors: false,
        shares_concurrently: true,
        pci_address: None,
        nvidia: None,
    }
}

/// The start of `/proc/cpuinfo`. All of it takes milliseconds on a large machine.
fn first_processor() -> String {
    let mut start = [0; 512];
    let length = File::open("/proc/cpuinfo").and_then(|mut file| file.read(&mut start)).unwrap_or(0);
    String::from_utf8_lossy(&start[..length]).into_owned()
}

fn configured(name: libc::c_int) -> u64 {
    // SAFETY: `sysconf` takes any name.
    unsafe { libc::sysconf(name) }.max(0) as u64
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
    let machine = configured(libc::_SC_PHYS_PAGES) * configured(libc::_SC_PAGESIZE);
    let limits = limits::control_group_bytes().into_iter().chain(limits::mapped_bytes());
    keel_base::settings::get().reported_memory(limits.fold(machine, u64::min))
}

/// The processors that a thread may run on.
#[derive(Clone, Copy)]
pub struct Affinity(libc::cpu_set_t);

impl Affinity {
    pub fn of_this_thread() -> Option<Self> {
        // SAFETY: a set of zeros is the empty set, and the call is given its size.
        unsafe {
            let mut set = std::mem::zeroed();
            (libc::sched_getaffinity(0, size_of::<libc::cpu_set_t>(), &mut set) == 0).then_some(Self(set))
        }
    }

    /// If the system refuses, the thread keeps the affinity that it was born with.
    pub fn adopt(&self) {
        // SAFETY: the call is given the set's size.
        unsafe { libc::sched_setaffinity(0, size_of::<libc::cpu_set_t>(), &self.0) };
    }
}

/// Whether a debugger is attached.
pub fn is_traced() -> bool {
    let status = std::fs::read_to_string("/proc/thread-self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("TracerPid:")).is_some_and(|tracer| tracer.trim() != "0")
}
