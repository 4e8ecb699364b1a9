//! The division of an ND-range into work-groups, as far as it is common to all devices.

use std::collections::HashMap;

/// Converts a linear index into coordinates in a box, with dimension 0 varying fastest.
pub fn position(number: u64, [x, y, _]: [u64; 3]) -> [u64; 3] {
    [number % x, number / x % y, number / x / y]
}

/// Counts the work-items that one kernel has run with each work-group size.
#[derive(Default)]
pub struct GroupSizeHistory(HashMap<[u32; 3], u64>);

impl GroupSizeHistory {
    /// Counts a launch, and returns whether its code should be specialised for this work-group size. A size that is not
    /// among the kernel's first `eager_sizes` is specialised once it has run `hot_items` work-items.
    pub fn specialises(&mut self, size: [u32; 3], items: u64, eager_sizes: usize, hot_items: u64) -> bool {
        let head_start = if self.0.len() < eager_sizes { hot_items } else { 0 };
        let total = self.0.entry(size).or_insert(head_start);
        *total = total.saturating_add(items);
        *total >= hot_items
    }
}

/// Returns a work-group size of at most `budget` work-items that divides the range. Dimension 0 is a multiple of
/// `lanes` if possible.
pub fn dividing_size(global: [u64; 3], budget: u64, lanes: u64, max_depth: u64) -> [u32; 3] {
    let largest = |extent: u64, room: u64, step: u64| {
        (1..=room.min(extent) / step).rev().map(|n| n * step).find(|&size| extent.is_multiple_of(size))
    };
    let x = largest(global[0], budget, lanes).or_else(|| largest(global[0], budget, 1)).unwrap_or(1);
    let y = largest(global[1], budget / x, 1).unwrap_or(1);
    let z = largest(global[2], max_depth.min(budget / x / y), 1).unwrap_or(1);
    [x as u32, y as u32, z as u32]
}

/// A box of work-groups that all have the same size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupBox {
    pub size: [u32; 3],
    pub first: [u64; 3],
    pub count: [u64; 3],
}

/// Splits a range into boxes of equally sized work-groups: the full groups first, and the far corner's remainder last.
pub fn boxes(global: [u64; 3], size: [u32; 3]) -> impl Iterator<Item = GroupBox> {
    let whole: [u64; 3] = std::array::from_fn(|d| global[d] / u64::from(size[d]));
    let rest: [u32; 3] = std::array::from_fn(|d| (global[d] - whole[d] * u64::from(size[d])) as u32);
    (0..if rest == [0; 3] { 1 } else { 8 }).filter_map(move |edges| {
        // Bit `d` of `edges` selects the remainder in dimension `d`.
        let is_edge = |d: usize| edges >> d & 1 == 1;
        let size: [u32; 3] = std::array::from_fn(|d| if is_edge(d) { rest[d] } else { size[d] });
        let first = std::array::from_fn(|d| if is_edge(d) { whole[d] } else { 0 });
        let count: [u64; 3] = std::array::from_fn(|d| if is_edge(d) { 1 } else { whole[d] });
        let exists = (0..3).all(|d| size[d] > 0 && count[d] > 0);
        exists.then_some(GroupBox { size, first, count })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_sizes_are_specialised_once_hot() {
        let mut history = GroupSizeHistory::default();
        let answers: Vec<_> = (1..=6).map(|x| history.specialises([x, 1, 1], 1, 4, 100)).collect();
        assert_eq!(answers, [true, true, true, true, false, false]);
        assert!(history.specialises([5, 1, 1], 100, 4, 100) && history.specialises([1, 1, 1], 1, 4, 100));
    }

    #[test]
    fn boxes_cover_the_range_and_end_at_its_last_group() {
        for (global, size) in [([8, 4, 2], [4, 2, 1]), ([9, 5, 3], [4, 2, 2]), ([3, 5, 1], [4, 2, 1])] {
            let boxes: Vec<_> = boxes(global, size).collect();
            let items = |it: &GroupBox| (0..3).map(|d| u64::from(it.size[d]) * it.count[d]).product::<u64>();
            assert_eq!(boxes.iter().map(items).sum::<u64>(), global.iter().product::<u64>());
            let GroupBox { first, count, .. } = boxes[boxes.len() - 1];
            assert!((0..3).all(|d| first[d] + count[d] == global[d].div_ceil(size[d].into())));
        }
    }
}
