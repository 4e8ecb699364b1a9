//! Chooses the work-group size when the application does not, and decides which code is generated for it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use keel_abi::program::KernelInfo;
use keel_abi::variant::{CpuTarget, Isa, Tuning};
use keel_core::device::grouping;
use keel_core::device::properties::Properties;

/// A work-group size that has run this many work-items is worth specialised code.
pub const HOT_ITEMS: u64 = 1 << 24;
/// This many of the first sizes that an application gives a kernel get specialised code at once.
pub const EAGER_SIZES: usize = 3;
/// The most work-items in a work-group whose size the device chooses.
pub const GROUP_ITEMS: u64 = 256;
/// Up to this length, a work-group's rows are too short for the hardware prefetcher.
const TILE_COLUMNS: u32 = 64;
/// Rows that are a multiple of this fill whole vectors.
const LANES: u64 = 16;
/// A range with fewer work-items is not worth a second variant for its non-uniform edge groups.
const NON_UNIFORM_ITEMS: u64 = 1 << 20;
/// Shapes that many ranges can share, so that few variants are made. The first also divides most images' smaller planes.
const SHAPES: [[u32; 3]; 3] = [[64, 4, 1], [256, 1, 1], [16, 16, 1]];

pub struct GroupChoice {
    /// The size need not divide the range.
    pub size: [u32; 3],
    /// Whether other launches are likely to have this size too.
    pub recurs: bool,
}

/// `compiled` is the size of the kernel's latest specialised code.
pub fn choose_group_size(
    kernel: &KernelInfo,
    global: [u64; 3],
    threads: u32,
    compiled: Option<[u32; 3]>,
) -> GroupChoice {
    if kernel.observes_groups || kernel.required_group_size.is_some() {
        return GroupChoice { size: dividing_size(kernel, global, threads), recurs: true };
    }
    let items = global.iter().product::<u64>();
    let budget = group_budget(global, threads);
    let divides = |shape: &[u32; 3]| (0..3).all(|d| global[d].is_multiple_of(shape[d].into()));
    let mostly_fills =
        |shape: &[u32; 3]| (0..2).all(|d| shape[d] == 1 || global[d] >= 8 * u64::from(shape[d]));
    let non_uniform = || SHAPES.into_iter().find(mostly_fills).filter(|_| items >= NON_UNIFORM_ITEMS);
    if let Some(size) = compiled
        .filter(|it| SHAPES.contains(it))
        .into_iter()
        .chain(SHAPES)
        .find(divides)
        .or_else(non_uniform)
        .filter(|_| budget == GROUP_ITEMS)
    {
        return GroupChoice { size, recurs: true };
    }
    let mut room = budget;
    let size = global.map(|extent| {
        let size = extent.min(room);
        room /= size;
        size as u32
    });
    GroupChoice { size, recurs: false }
}

/// Whether work-groups are too narrow for a vector, and each thread gets enough of them along a row to fill one.
pub fn has_many_narrow_groups(global: [u64; 3], size: [u32; 3], threads: u32) -> bool {
    let enough = |items: u64| items >= LANES * u64::from(threads);
    size.iter().product::<u32>() < LANES as u32 && global[0] >= LANES && enough(global.iter().product())
}

/// Returns a work-group size that divides the range, with rows that fill whole vectors if possible.
pub fn dividing_size(kernel: &KernelInfo, global: [u64; 3], threads: u32) -> [u32; 3] {
    let chosen = || grouping::dividing_size(global, group_budget(global, threads), LANES, GROUP_ITEMS);
    kernel.required_group_size.unwrap_or_else(chosen)
}

/// Returns the most work-items that a work-group may have if every thread is to get a few groups.
fn group_budget(global: [u64; 3], threads: u32) -> u64 {
    let share = global.iter().product::<u64>() / (2 * u64::from(threads));
    1 << share.clamp(LANES, GROUP_ITEMS).ilog2()
}

/// AMD's cores fill only the cache of their own complex. Finding its size would slow the driver's start.
fn reachable_cache_bytes(device: &Properties) -> u64 {
    static FOUND: AtomicU64 = AtomicU64::new(0);
    if FOUND.load(Relaxed) == 0 {
        let in_all = |(bytes, sharers): (u64, u32)| bytes * u64::from(device.compute_units.div_ceil(sharers));
        FOUND.store(keel_sys::machine::nearest_shared_cache().map_or(u64::MAX, in_all), Relaxed);
    }
    FOUND.load(Relaxed).min(device.cache_bytes)
}

/// The size above which a launch should write its results with non-temporal stores.
pub struct CachedBytes {
    in_rows: u64,
    in_tiles: u64,
}

impl CachedBytes {
    pub fn new(target: CpuTarget, device: &Properties) -> Self {
        let alike = |bytes| Self { in_rows: bytes, in_tiles: bytes };
        if let Some(mib) = keel_base::settings::get().stream_mib {
            return alike(u64::from(mib) << 20);
        }
        // Linux gives the cache of the whole socket, of which a few cores get only a part.
        let share = u64::from(device.compute_units) << 22;
        let kept = share.max(32 << 20).min(reachable_cache_bytes(device).max(8 << 20)) / 8 * 9;
        match (target.tuning, target.isa) {
            // On these cores, non-temporal stores are no faster.
            (Tuning::EarlierIntel, _) => alike(u64::MAX),
            // A Xeon's shared cache has a high latency, and nothing prefetches in the short rows of a tile.
            (Tuning::Intel, Isa::Avx512) => Self { in_rows: kept, in_tiles: kept.min(share) },
            _ => alike(kept),
        }
    }

    pub fn for_groups_of(&self, [columns, rows, planes]: [u32; 3]) -> u64 {
        if columns <= TILE_COLUMNS && rows * planes > 1 { self.in_tiles } else { self.in_rows }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_that_sees_its_groups_gets_a_divisor() {
        let kernel = KernelInfo { observes_groups: true, ..KernelInfo::default() };
        for (global, size) in
            [([4800, 1, 1], [240, 1, 1]), ([1009, 9, 50], [1, 9, 25]), ([7, 1, 1], [7, 1, 1])]
        {
            assert_eq!(choose_group_size(&kernel, global, 2, None).size, size);
        }
    }
}
