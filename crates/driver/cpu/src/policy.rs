//! How a range is cut into groups when the application does not say, and which code is made for it.

use std::collections::HashMap;

use keel_abi::program::KernelInfo;

/// A kernel's first group sizes get code of their own at once.
const EAGER_SIZES: usize = 4;
/// A later size gets its own once it has run this many work-items.
const HOT_ITEMS: u64 = 1 << 24;
/// The most work-items in a group of the device's choice.
const GROUP_ITEMS: u64 = 256;
/// Rows that are a multiple of this fill whole vectors.
const LANES: u64 = 16;
/// Below this, a range with ragged edges does not repay a second variant.
const RAGGED_ITEMS: u64 = 1 << 20;
/// Shapes that many ranges can share, so that few variants are made.
const SHAPES: [[u32; 3]; 3] = [[256, 1, 1], [64, 4, 1], [16, 16, 1]];

/// The work-items that one kernel has run in groups of each size.
#[derive(Default)]
pub struct History(HashMap<[u32; 3], u64>);

impl History {
    /// Counts a launch, and says whether its code should be made for this size alone.
    pub fn specialises(&mut self, size: [u32; 3], items: u64) -> bool {
        let head_start = if self.0.len() < EAGER_SIZES { HOT_ITEMS } else { 0 };
        let total = self.0.entry(size).or_insert(head_start);
        *total = total.saturating_add(items);
        *total >= HOT_ITEMS
    }
}

pub struct Cut {
    /// It need not divide the range.
    pub size: [u32; 3],
    /// Whether other launches are likely to have this size too.
    pub recurs: bool,
}

pub fn cut(kernel: &KernelInfo, global: [u64; 3], threads: u32) -> Cut {
    if kernel.observes_groups || kernel.required_group_size.is_some() {
        return Cut { size: dividing_size(kernel, global, threads), recurs: true };
    }
    let (items, budget) = (global.iter().product::<u64>(), group_budget(global, threads));
    let divides = |shape: &[u32; 3]| (0..3).all(|d| global[d].is_multiple_of(shape[d].into()));
    let mostly_fills =
        |shape: &[u32; 3]| (0..2).all(|d| shape[d] == 1 || global[d] >= 8 * u64::from(shape[d]));
    let ragged = || SHAPES.into_iter().find(mostly_fills).filter(|_| items >= RAGGED_ITEMS);
    if let Some(size) = SHAPES.into_iter().find(divides).or_else(ragged).filter(|_| budget == GROUP_ITEMS) {
        return Cut { size, recurs: true };
    }
    let mut room = budget;
    let size = global.map(|extent| {
        let size = extent.min(room);
        room /= size;
        size as u32
    });
    Cut { size, recurs: false }
}

/// A group size that divides the range, with rows that fill vectors if there is one.
pub fn dividing_size(kernel: &KernelInfo, global: [u64; 3], threads: u32) -> [u32; 3] {
    let largest = |extent: u64, room: u64, step: u64| {
        (1..=room.min(extent) / step).rev().map(|n| n * step).find(|&size| extent.is_multiple_of(size))
    };
    kernel.required_group_size.unwrap_or_else(|| {
        let budget = group_budget(global, threads);
        let x = largest(global[0], budget, LANES).or_else(|| largest(global[0], budget, 1)).unwrap_or(1);
        let y = largest(global[1], budget / x, 1).unwrap_or(1);
        let z = largest(global[2], budget / x / y, 1).unwrap_or(1);
        [x as u32, y as u32, z as u32]
    })
}

/// The most work-items that a group may have if every thread is to get a few groups.
fn group_budget(global: [u64; 3], threads: u32) -> u64 {
    let share = global.iter().product::<u64>() / (2 * u64::from(threads));
    1 << share.clamp(LANES, GROUP_ITEMS).ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_sizes_are_specialised_once_hot() {
        let mut history = History::default();
        let answers: Vec<_> = (1..=6).map(|x| history.specialises([x, 1, 1], 1)).collect();
        assert_eq!(answers, [true, true, true, true, false, false]);
        assert!(history.specialises([5, 1, 1], HOT_ITEMS) && history.specialises([1, 1, 1], 1));
    }

    #[test]
    fn a_kernel_that_sees_its_groups_gets_a_divisor() {
        let kernel = KernelInfo { observes_groups: true, ..KernelInfo::default() };
        for (global, size) in
            [([4800, 1, 1], [240, 1, 1]), ([1009, 9, 50], [1, 9, 25]), ([7, 1, 1], [7, 1, 1])]
        {
            assert_eq!(cut(&kernel, global, 2).size, size);
        }
    }
}
