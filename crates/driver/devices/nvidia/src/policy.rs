//! Maps an ND-range and its work-groups to CUDA grids and blocks, and decides what their code may assume.

use keel_abi::program::KernelInfo;
use keel_abi::ptx::{Block, Grid, MAX_BLOCK_THREADS, Shape, WARP};
use keel_core::device::grouping::{self, GroupBox, GroupSizeHistory, boxes};
use keel_core::device::operation::Range;
use smallvec::{SmallVec, smallvec};

use crate::discovery::MAX_BLOCK;

const MAX_GRID: [u64; 3] = [i32::MAX as u64, 65535, 65535];
/// A range that needs more grids than this would not end in anyone's lifetime.
pub const MAX_GRIDS: usize = 1 << 16;
/// The work-items in a work-group whose size the device chooses.
const GROUP_ITEMS: u32 = 256;
/// A work-group size that has run this many work-items is worth specialised code.
const HOT_ITEMS: u64 = 1 << 32;

pub struct GridPlan {
    /// The work-group size and the number of work-groups, as the kernel sees them.
    pub group_size: [u32; 3],
    pub groups: [u64; 3],
    pub grids: SmallVec<[PlannedGrid; 1]>,
}

/// One CUDA launch: a box of work-groups, and what its code may assume.
#[derive(Clone, Copy)]
pub struct PlannedGrid {
    pub groups: GroupBox,
    pub shape: Shape,
}

/// Returns `None` if the range needs more than [`MAX_GRIDS`]. With `keeps_groups`, each block is one work-group of the
/// range.
pub fn plan(
    kernel: &KernelInfo,
    range: &Range,
    keeps_groups: bool,
    history: &mut GroupSizeHistory,
) -> Option<GridPlan> {
    let Range { dimensions, offset, global, local } = *range;
    // A kernel that cannot see its groups gains nothing from small ones.
    let may_regroup = !keeps_groups && !kernel.observes_groups;
    let is_free = may_regroup && local.is_none_or(|size| items(size) < 2 * WARP);
    let size =
        if is_free { covering_size(global) } else { local.unwrap_or_else(|| dividing_size(kernel, global)) };
    let groups: [u64; 3] = std::array::from_fn(|d| global[d].div_ceil(size[d].into()));
    let is_plain = offset == [0; 3] && fits_one_grid(groups, size);
    let divides = (0..3).all(|d| global[d].is_multiple_of(size[d].into()));
    let bounded = bounded_block(items(size));
    let is_specialised = !may_regroup && history.specialises(size, global.iter().product(), 4, HOT_ITEMS);
    let block = if is_specialised { Block::Exactly(size) } else { bounded };

    let mut plan = GridPlan { group_size: size, groups, grids: SmallVec::new() };
    if is_plain && (divides || !kernel.observes_groups) {
        let grid = if divides && !may_regroup { Grid::Exact } else { Grid::Overhanging };
        let groups = GroupBox { size, first: [0; 3], count: groups };
        plan.grids = smallvec![PlannedGrid { groups, shape: Shape { block, grid, dimensions } }];
        return Some(plan);
    }
    let shaped = |part: GroupBox| {
        let block = if part.size == size { block } else { bounded };
        PlannedGrid { groups: part, shape: Shape { block, grid: Grid::Part, dimensions } }
    };
    plan.grids.extend(boxes(global, size).flat_map(within_limits).take(MAX_GRIDS + 1).map(shaped));
    (plan.grids.len() <= MAX_GRIDS).then_some(plan)
}

fn fits_one_grid(groups: [u64; 3], size: [u32; 3]) -> bool {
    (0..3).all(|d| groups[d] <= MAX_GRID[d] && groups[d] * u64::from(size[d]) < 1 << 31)
}

/// Returns the block sizes that are worth a trial in place of this one. The code of the shape serves them all.
pub fn other_blocks(shape: Shape, own: [u32; 3]) -> Vec<[u32; 3]> {
    let sizes: &[_] = match shape.dimensions {
        _ if shape.grid != Grid::Overhanging || matches!(shape.block, Block::Exactly(_)) => &[],
        1 => &[[128, 1, 1], [256, 1, 1], [64, 1, 1]],
        2 => &[[32, 8, 1], [128, 1, 1], [16, 8, 1], [64, 4, 1]],
        _ => &[[32, 4, 2], [128, 1, 1], [32, 8, 1]],
    };
    sizes.iter().copied().filter(|&size| size != own).collect()
}

/// Covers a range with blocks of this size, unless they are too large for it or too many for one grid.
pub fn covering_grid(global: [u64; 3], size: [u32; 3]) -> Option<GroupBox> {
    let count: [u64; 3] = std::array::from_fn(|d| global[d].div_ceil(size[d].into()));
    let suits = (0..3).all(|d| global[d] >= size[d].into()) && fits_one_grid(count, size);
    suits.then_some(GroupBox { size, first: [0; 3], count })
}

/// Returns the launch bound of a variant that serves many block sizes, including this one.
pub fn bounded_block(threads: u32) -> Block {
    Block::AtMost(threads.next_power_of_two().clamp(GROUP_ITEMS, MAX_BLOCK_THREADS))
}

fn items(size: [u32; 3]) -> u32 {
    size.iter().product()
}

pub fn dividing_size(kernel: &KernelInfo, global: [u64; 3]) -> [u32; 3] {
    let chosen = || grouping::dividing_size(global, GROUP_ITEMS.into(), WARP.into(), MAX_BLOCK[2].into());
    kernel.required_group_size.unwrap_or_else(chosen)
}

/// Returns a block size that need not divide the range. In two or more dimensions a block spans several rows, since
/// they often share data.
fn covering_size(global: [u64; 3]) -> [u32; 3] {
    let limits = [GROUP_ITEMS / global[1].clamp(1, 4).next_power_of_two() as u32, MAX_BLOCK[1], MAX_BLOCK[2]];
    let mut room = GROUP_ITEMS;
    std::array::from_fn(|d| {
        let size = global[d].min(room.min(limits[d]).into()).next_power_of_two() as u32;
        room /= size;
        size
    })
}

fn within_limits(whole: GroupBox) -> impl Iterator<Item = GroupBox> {
    let starts = move |d: usize| (0..whole.count[d]).step_by(MAX_GRID[d] as usize);
    let corners = starts(2).flat_map(move |z| starts(1).flat_map(move |y| starts(0).map(move |x| [x, y, z])));
    corners.map(move |corner| GroupBox {
        first: std::array::from_fn(|d| whole.first[d] + corner[d]),
        count: std::array::from_fn(|d| MAX_GRID[d].min(whole.count[d] - corner[d])),
        ..whole
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planned(observes_groups: bool, global: [u64; 3], local: Option<[u32; 3]>) -> Option<GridPlan> {
        let kernel = KernelInfo { observes_groups, ..KernelInfo::default() };
        plan(
            &kernel,
            &Range { dimensions: 3, offset: [0; 3], global, local },
            false,
            &mut GroupSizeHistory::default(),
        )
    }

    #[test]
    fn grids_keep_within_the_limits_and_hold_every_work_item_once() {
        for (global, local) in [
            ([1 << 33, 1, 1], Some([1, 1, 1])),
            ([5, 70_001, 3], Some([2, 1, 2])),
            ([1, 3, 1 << 23], None),
            ([1009, 1, 1], None),
        ] {
            let grids = planned(true, global, local).unwrap().grids;
            let fits =
                |it: &GroupBox| (0..3).all(|d| it.count[d] <= MAX_GRID[d] && it.size[d] <= MAX_BLOCK[d]);
            assert!(grids.iter().all(|grid| fits(&grid.groups)));
            let threads = |it: &GroupBox| u64::from(items(it.size)) * it.count.iter().product::<u64>();
            assert_eq!(
                grids.iter().map(|grid| threads(&grid.groups)).sum::<u64>(),
                global.iter().product::<u64>()
            );
        }
        assert!(planned(true, [1 << 60, 1, 1], None).is_none());
    }

    #[test]
    fn a_kernel_that_does_not_see_its_groups_gets_full_blocks_in_one_grid() {
        for local in [None, Some([1, 1, 1])] {
            let grids = planned(false, [1009, 1, 1], local).unwrap().grids;
            let [PlannedGrid { groups: GroupBox { size, count, .. }, shape }] = grids[..] else {
                panic!("not one grid")
            };
            assert_eq!((size, count, shape.grid), ([256, 1, 1], [4, 1, 1], Grid::Overhanging));
        }
    }
}
