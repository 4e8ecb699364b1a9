//! What a device is asked to do, in its own addresses.

use std::any::Any;

use crate::error::Result;

/// The size of a box (a pitched 3D region of bytes): the bytes in a row, the rows in a slice, and the slices.
pub type Extent = [usize; 3];

/// The start and the pitches of a box of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PitchedAddress {
    /// The address of its first byte, or that byte's offset in a memory object.
    pub start: usize,
    pub row_pitch: usize,
    pub slice_pitch: usize,
}

impl PitchedAddress {
    /// Describes a single row.
    pub fn linear(start: usize) -> Self {
        Self { start, row_pitch: 0, slice_pitch: 0 }
    }

    /// Describes a box with no gaps.
    pub fn packed(start: usize, [bytes, rows, _]: Extent) -> Self {
        Self { start, row_pitch: bytes, slice_pitch: bytes * rows }
    }

    /// Returns the address of the box that begins at this byte, row and slice of this one, unless that overflows.
    pub fn at(self, [byte, row, slice]: [usize; 3]) -> Option<Self> {
        let skipped = row.checked_mul(self.row_pitch)?.checked_add(slice.checked_mul(self.slice_pitch)?)?;
        Some(Self { start: self.start.checked_add(skipped)?.checked_add(byte)?, ..self })
    }

    /// Returns the address just past the last byte of a box with at least one row, unless that overflows.
    pub fn end(self, [bytes, rows, slices]: Extent) -> Option<usize> {
        Some(self.at([bytes, rows - 1, slices - 1])?.start)
    }

    /// Whether a box of this extent has no gaps.
    pub fn is_packed(self, [bytes, rows, slices]: Extent) -> bool {
        (rows == 1 || self.row_pitch == bytes) && (slices == 1 || self.slice_pitch == bytes * rows)
    }

    /// Returns the start of a row. `index` counts through all slices of a box that has `rows` rows in each.
    pub fn row(self, index: usize, rows: usize) -> usize {
        self.start + index % rows * self.row_pitch + index / rows * self.slice_pitch
    }

    /// Whether two boxes of the same extent share a byte. The rows of each must be in ascending order.
    pub fn overlaps(self, other: Self, extent: Extent) -> bool {
        let [bytes, rows, slices] = extent;
        if self.end(extent) <= Some(other.start) || other.end(extent) <= Some(self.start) {
            return false;
        }
        let mut mine = 0;
        let mut theirs = 0;
        while mine.max(theirs) < rows * slices {
            let a = self.row(mine, rows);
            let b = other.row(theirs, rows);
            if a.abs_diff(b) < bytes {
                return true;
            }
            if a < b {
                mine += 1;
            } else {
                theirs += 1;
            }
        }
        false
    }
}

/// Flattens the extent into one long row if none of the boxes has gaps.
pub fn merged(extent: Extent, places: &[PitchedAddress]) -> Extent {
    if places.iter().all(|place| place.is_packed(extent)) { [extent.iter().product(), 1, 1] } else { extent }
}

/// The longest pattern of a fill. Every pattern's length is a power of two.
pub const MAX_PATTERN_BYTES: usize = 128;

pub enum Operation {
    /// A no-op that only keeps its position among other tasks. See [`super::Device::can_chain`]: other devices never
    /// get one.
    Nothing,
    Copy {
        from: PitchedAddress,
        to: PitchedAddress,
        extent: Extent,
    },
    /// The length of a row is a multiple of the pattern's.
    Fill {
        to: PitchedAddress,
        extent: Extent,
        pattern: Box<[u8]>,
    },
    /// Moves the pages of a shared allocation ahead of their use. It changes no value.
    Prefetch {
        range: std::ops::Range<usize>,
        to_host: bool,
    },
    /// A launch that the same device prepared, or operations that it combined.
    Launch(Box<dyn Any + Send + Sync>),
    /// A function that runs on the host.
    Call(Box<dyn Fn() -> Result<()> + Send + Sync>),
    /// A function of Keel's for each of some parts, which the host's threads share. Only the CPU device gets one.
    Parallel {
        parts: u64,
        run: Box<dyn Fn(u64) -> Result<()> + Send + Sync>,
    },
    /// The same as a call, for a function that waits, for other commands or another process. It gets a thread of its own.
    BlockingCall(Box<dyn Fn() -> Result<()> + Send + Sync>),
}

/// The ND-range of a launch. Unused dimensions have size 1 and offset 0, and no size is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub dimensions: u32,
    pub offset: [u64; 3],
    /// The product fits in 63 bits.
    pub global: [u64; 3],
    /// `None` leaves the work-group size to the device.
    pub local: Option<[u32; 3]>,
}

impl Range {
    /// Makes a range of `count` work-groups of `size`, where no element is zero. Returns `None` for 2^63 work-items or
    /// more.
    pub fn of_groups(count: [u32; 3], size: [u32; 3], offset: [u64; 3]) -> Option<Self> {
        let global: [u64; 3] = std::array::from_fn(|d| u64::from(count[d]) * u64::from(size[d]));
        global.iter().try_fold(1u64, |items, &size| items.checked_mul(size)).filter(|&it| it < 1 << 63)?;
        let dimensions = (0..3).rfind(|&d| global[d] > 1 || offset[d] > 0).unwrap_or(0) as u32 + 1;
        Some(Self { dimensions, offset, global, local: Some(size) })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn overlap_agrees_with_a_comparison_of_every_byte() {
        let extent = [2, 3, 2];
        let bytes = |place: PitchedAddress| -> HashSet<usize> {
            (0..12).map(|n| place.at([n % 2, n / 2 % 3, n / 6]).unwrap().start).collect()
        };
        let first = PitchedAddress { start: 40, row_pitch: 5, slice_pitch: 20 };
        for start in 0..80 {
            for (row_pitch, slice_pitch) in [(5, 20), (2, 6), (4, 12), (7, 28)] {
                let second = PitchedAddress { start, row_pitch, slice_pitch };
                let shared = !bytes(first).is_disjoint(&bytes(second));
                assert_eq!(first.overlaps(second, extent), shared, "{second:?}");
            }
        }
    }
}
