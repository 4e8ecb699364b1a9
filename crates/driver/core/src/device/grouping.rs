//! How a range is cut into groups, as far as all devices do it alike.

use std::collections::HashMap;

/// The coordinates of the cell with this number, in a box that is counted with dimension 0 fastest.
pub fn position(number: u64, [x, y, _]: [u64; 3]) -> [u64; 3] {
    [number % x, number / x % y, number / x / y]
}

/// A kernel's first group sizes get code of their own at once.
const EAGER_SIZES: usize = 4;

/// The work-items that one kernel has run in groups of each size.
#[derive(Default)]
pub struct GroupSizeHistory(HashMap<[u32; 3], u64>);

impl GroupSizeHistory {
    /// Counts a launch, and says whether its code should be made for this size alone.
    /// A later size gets its own once it has run `hot_items`.
    pub fn specialises(&mut self, size: [u32; 3], items: u64, hot_items: u64) -> bool {
        let head_start = if self.0.len() < EAGER_SIZES { hot_items } else { 0 };
        let total = self.0.entry(size).or_insert(head_start);
        *total = total.saturating_add(items);
        *total >= hot_items
    }
}

/// A size of at most `budget` work-items that divides the range, with rows of whole `lanes` if there is one.
pub fn dividing_size(global: [u64; 3], budget: u64, lanes: u64, max_depth: u64) -> [u32; 3] {
    let largest = |extent: u64, room: u64, step: u64| {
        (1..=room.min(extent) / step).rev().map(|n| n * step).find(|&size| extent.is_multiple_of(size))
    };
    let x = largest(global[0], budget, lanes).or_else(|| largest(global[0], budget, 1)).unwrap_or(1);
    let y = largest(global[1], budget / x, 1).unwrap_or(1);
    let z = largest(global[2], max_depth.min(budget / x / y), 1).unwrap_or(1);
    [x as u32, y as u32, z as u32]
}

/// Groups of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupBox {
    pub size: [u32; 3],
    pub first: [u64; 3],
    pub count: [u64; 3],
}

/// The boxes of a range, from the whole groups to the far corner.
pub fn boxes(global: [u64; 3], size: [u32; 3]) -> impl Iterator<Item = GroupBox> {
    let whole: [u64; 3] = std::array::from_fn(|d| global[d] / u64::from(size[d]));
    let rest: [u32; 3] = std::array::from_fn(|d| (global[d] - whole[d] * u64::from(size[d])) as u32);
    (0..if rest == [0; 3] { 1 } else { 8 }).filter_map(move |edges| {
        let sides = [0, 1, 2]
            .map(|d| if edges >> d & 1 == 1 { (rest[d], whole[d], 1) } else { (size[d], 0, whole[d]) });
        let exists = sides.iter().all(|&(size, _, count)| size > 0 && count > 0);
        let size = sides.map(|it| it.0);
        let first = sides.map(|it| it.1);
        let count = sides.map(|it| it.2);
        exists.then_some(GroupBox { size, first, count })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_sizes_are_specialised_once_hot() {
        let mut history = GroupSizeHistory::default();
        let answers: Vec<_> = (1..=6).map(|x| history.specialises([x, 1, 1], 1, 100)).collect();
        assert_eq!(answers, [true, true, true, true, false, false]);
        assert!(history.specialises([5, 1, 1], 100, 100) && history.specialises([1, 1, 1], 1, 100));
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
