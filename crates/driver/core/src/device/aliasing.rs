//! Decides whether a launch's pointer arguments refer to distinct memory.

use std::ops::Range;

use super::Work;
use crate::memory::allocation::Allocations;

/// The addresses that a kernel may touch through a pointer argument, if they are known.
pub fn reach(pointer: usize, work: &dyn Work, allocations: &Allocations) -> Option<Range<usize>> {
    if let Some(size) = work.object_size(pointer) {
        return Some(pointer..pointer + size);
    }
    // A pointer into the middle of an allocation may be another one's base, moved for the kernel's convenience.
    let own = allocations.find(pointer).filter(|it| it.address == pointer)?;
    // And one to its start may be the end of the allocation before it.
    let before = allocations.find(pointer - 1).map_or(pointer, |it| it.address);
    Some(before..pointer + own.size)
}

/// Whether no access through one of these pointers can touch what an access through another touches.
pub fn are_distinct(
    pointers: impl Iterator<Item = usize>,
    work: &dyn Work,
    allocations: &Allocations,
) -> bool {
    let Some(mut ranges) =
        pointers.filter(|&it| it != 0).map(|it| reach(it, work, allocations)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    ranges.sort_by_key(|range| range.start);
    ranges.windows(2).all(|pair| pair[0].end <= pair[1].start)
}
