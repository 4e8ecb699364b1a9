//! What the system says about the machine and about this process.

use std::fs::File;
use std::io::Read;

use crate::pages::page_size;

pub struct Processor {
    pub name: String,
    /// This is zero if the clock rate is not known.
    pub clock_mhz: u32,
}

pub fn processor() -> Processor {
    let text = first_processor();
    let field = |name: &str| {
        let line = text.lines().find(|line| line.starts_with(name))?;
        Some(line.split_once(':')?.1.trim())
    };
    Processor {
        name: field("model name").unwrap_or("x86-64 processor").to_owned(),
        clock_mhz: field("cpu MHz").and_then(|text| text.parse::<f32>().ok()).unwrap_or(0.0).round() as u32,
    }
}

/// The last-level cache that one core can fill, and the number of processors that share it. A socket may have several.
pub fn nearest_shared_cache() -> Option<(u64, u32)> {
    let read =
        |name| std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index3/{name}")).ok();
    let kib: u64 = read("size")?.trim().strip_suffix('K')?.parse().ok()?;
    let sharers = read("shared_cpu_map")?.chars().filter_map(|it| it.to_digit(16)).map(u32::count_ones).sum();
    (sharers > 0).then_some((kib << 10, sharers))
}

/// That of a whole socket.
pub fn last_level_cache_bytes() -> u64 {
    configured(libc::_SC_LEVEL3_CACHE_SIZE).max(configured(libc::_SC_LEVEL2_CACHE_SIZE))
}

/// Returns whether the PCI bus has a GPU of this vendor, with or without a driver for it.
pub fn has_pci_display_controller(vendor_id: u16) -> bool {
    let vendor = format!("{vendor_id:#06x}");
    let is_match = |device: std::fs::DirEntry| {
        let read = |name| std::fs::read_to_string(device.path().join(name)).unwrap_or_default();
        read("vendor").starts_with(&vendor) && read("class").starts_with("0x03")
    };
    std::fs::read_dir("/sys/bus/pci/devices").into_iter().flatten().flatten().any(is_match)
}

pub fn memory_bytes() -> u64 {
    configured(libc::_SC_PHYS_PAGES) * page_size() as u64
}

/// Whether a debugger is attached.
pub fn is_traced() -> bool {
    let status = std::fs::read_to_string("/proc/thread-self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("TracerPid:")).is_some_and(|tracer| tracer.trim() != "0")
}

/// Reads the start of `/proc/cpuinfo`. Reading all of it takes milliseconds on a large machine.
fn first_processor() -> String {
    let mut start = [0; 512];
    let length = File::open("/proc/cpuinfo").and_then(|mut file| file.read(&mut start)).unwrap_or(0);
    String::from_utf8_lossy(&start[..length]).into_owned()
}

fn configured(name: libc::c_int) -> u64 {
    // SAFETY: `sysconf` takes any name.
    unsafe { libc::sysconf(name) }.max(0) as u64
}
