//! The record of a mapped region, which is kept until it is unmapped.

use std::ops::Range;

use keel_core::device::operation::{Extent, PitchedAddress};

pub struct MappedRegion {
    /// The handle of the object that was mapped.
    pub object: usize,
    pub pointer: usize,
    /// Where the box lies in the object.
    pub place: PitchedAddress,
    pub extent: Extent,
    /// The ranges of bytes within a row, of rows and of slices. This is `None` for a read-only map.
    pub written: Option<[Range<usize>; 3]>,
}

impl MappedRegion {
    pub fn writes_in(&self, other: &[Range<usize>; 3]) -> bool {
        let meet = |(a, b): (&Range<usize>, &Range<usize>)| a.start < b.end && b.start < a.end;
        self.written.as_ref().is_some_and(|own| own.iter().zip(other).all(meet))
    }
}
