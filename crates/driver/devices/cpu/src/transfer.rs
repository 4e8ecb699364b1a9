//! Copies and fills, in parts that threads can share.

use std::ops::Range;

use keel_core::device::operation::{Extent, MAX_PATTERN_BYTES, PitchedAddress, merged};
use keel_sys::races;

/// A multiple of every pattern's length, so that each part starts with a whole pattern.
const PART_BYTES: usize = 64 << 10;
/// A smaller transfer finishes before a second thread would be awake.
const SHARED_BYTES: usize = 512 << 10;

pub fn parts(extent: Extent) -> u64 {
    let bytes: usize = extent.iter().product();
    if bytes < SHARED_BYTES { 1 } else { bytes.div_ceil(PART_BYTES) as u64 }
}

/// Calls `visit` with the row, the offset in that row and the length of each contiguous span in these parts.
fn for_each_span(extent: Extent, part_range: Range<u64>, mut visit: impl FnMut(usize, usize, usize)) {
    let mut at = part_range.start as usize * PART_BYTES;
    let end = if part_range.end == parts(extent) {
        extent.iter().product()
    } else {
        part_range.end as usize * PART_BYTES
    };
    while at < end {
        let row = at / extent[0];
        let offset = at % extent[0];
        let length = (extent[0] - offset).min(end - at);
        races::checked(|| visit(row, offset, length));
        at += length;
    }
}

/// # Safety
/// Both boxes must be valid memory.
pub unsafe fn copy(from: PitchedAddress, to: PitchedAddress, extent: Extent, part_range: Range<u64>) {
    let extent = merged(extent, &[from, to]);
    for_each_span(extent, part_range, |row, offset, length| {
        let source = from.row(row, extent[1]) + offset;
        let target = to.row(row, extent[1]) + offset;
        // An application may read a buffer into the very memory that it lent to it.
        if source != target {
            // SAFETY: the span lies in both boxes.
            unsafe { std::ptr::copy(source as *const u8, target as *mut u8, length) };
        }
    });
}

/// # Safety
/// The box must be valid memory.
pub unsafe fn fill(to: PitchedAddress, extent: Extent, pattern: &[u8], part_range: Range<u64>) {
    let line: [u8; MAX_PATTERN_BYTES] = std::array::from_fn(|index| pattern[index & (pattern.len() - 1)]);
    let is_one_byte = pattern.iter().all(|&byte| byte == pattern[0]);
    let extent = merged(extent, &[to]);
    for_each_span(extent, part_range, |row, offset, length| {
        let start = to.row(row, extent[1]) + offset;
        // SAFETY: the span lies in the box.
        let span = unsafe { std::slice::from_raw_parts_mut(start as *mut u8, length) };
        if is_one_byte {
            return span.fill(pattern[0]);
        }
        let (lines, rest) = span.as_chunks_mut();
        lines.fill(line);
        rest.copy_from_slice(&line[..rest.len()]);
    });
}
