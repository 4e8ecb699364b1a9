//! Copies to, from and between images.

use keel_abi::image::ImageKind;
use keel_core::command::Side;
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::error::Result;
use keel_core::{error, require};
use keel_ffi::In;
use keel_objects::transfer::Span;

use crate::Handle;
use crate::errors::Code;
use crate::image::{IMAGES, Image};
use crate::list::{LISTS, SyncEvents};
use crate::list_entry::Action;
use crate::memory::required;
use crate::transfer::{Region, append_copy};

impl Image {
    /// The layers of a 1D array are its rows.
    fn in_core_order(&self, [x, y, z]: [u32; 3]) -> [usize; 3] {
        if self.kind == ImageKind::D1Array { [x, z, y] } else { [x, y, z] }.map(|it| it as usize)
    }

    fn is_empty(&self, region: Option<Region>) -> bool {
        let dimensions = match self.kind {
            ImageKind::D1 | ImageKind::D1Buffer => 1,
            ImageKind::D1Array | ImageKind::D2 | ImageKind::D2Depth => 2,
            ImageKind::D2Array | ImageKind::D2ArrayDepth | ImageKind::D3 => 3,
        };
        region.is_some_and(|it| self.in_core_order(it.size)[..dimensions].contains(&0))
    }

    /// Returns the bytes of a region, or of the whole image if there is none. A size of zero in a dimension that
    /// the image lacks counts as 1.
    fn span_of(&self, region: Option<Region>) -> Result<(Span<'_>, Extent)> {
        let (origin, size) = region.map_or(([0; 3], self.layout.size), |Region { origin, size }| {
            (self.in_core_order(origin), self.in_core_order(size).map(|it| it.max(1)))
        });
        let (place, extent) =
            self.layout.locate(origin, size).filter(|_| !self.is_empty(region)).ok_or_else(|| {
                error!(
                    Code::InvalidArgument,
                    "{size:?} pixels at {origin:?} are no part of an image of {:?}", self.layout.size
                )
            })?;
        Ok((Side::within(&self.memory, place).into(), extent))
    }

    /// Returns the span that the same pixels take up in the application's memory. A pitch of zero means that they
    /// are packed.
    ///
    /// # Safety
    /// The memory must be valid, as for [`Span::at`].
    unsafe fn memory_span(
        &self,
        start: usize,
        pitches: [u32; 2],
        extent: Extent,
        name: &str,
    ) -> Result<Span<'static>> {
        let row_pitch = if pitches[0] == 0 { extent[0] } else { pitches[0] as usize };
        let is_packed = pitches[1] == 0 || self.kind == ImageKind::D1Array || extent[2] == 1;
        let slice_pitch = if is_packed { row_pitch * extent[1] } else { pitches[1] as usize };
        let fits = row_pitch >= extent[0] && slice_pitch >= row_pitch * extent[1];
        require!(
            fits,
            Code::InvalidArgument,
            "{name}'s pitches {pitches:?} are too small for {extent:?} bytes"
        );
        // SAFETY: the caller's promise.
        unsafe { Span::at(Some(PitchedAddress { start, row_pitch, slice_pitch }), extent, name) }
    }
}

fn copy_parts(
    list: Handle,
    to: Handle,
    from: Handle,
    regions: [Option<Region>; 2],
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let to = IMAGES.get(to)?;
    let from = IMAGES.get(from)?;
    if to.is_empty(regions[0]) && from.is_empty(regions[1]) {
        return list.append(Action::NoOp, sync);
    }
    let (to, room) = to.span_of(regions[0])?;
    let (from, extent) = from.span_of(regions[1])?;
    require!(
        room == extent,
        Code::InvalidArgument,
        "the source has {extent:?} bytes, but the destination has {room:?}"
    );
    append_copy(&list, from, to, extent, sync)
}

pub fn copy(list: Handle, to: Handle, from: Handle, sync: SyncEvents) -> Result {
    copy_parts(list, to, from, [None; 2], sync)
}

pub fn copy_region(
    list: Handle,
    to: Handle,
    from: Handle,
    to_region: In<Region>,
    from_region: In<Region>,
    sync: SyncEvents,
) -> Result {
    copy_parts(list, to, from, [to_region.get(), from_region.get()], sync)
}

pub fn read(list: Handle, to: In<u8>, image: Handle, region: In<Region>, sync: SyncEvents) -> Result {
    read_pitched(list, to, image, region, 0, 0, sync)
}

pub fn read_pitched(
    list: Handle,
    to: In<u8>,
    image: Handle,
    region: In<Region>,
    row: u32,
    slice: u32,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let image = IMAGES.get(image)?;
    let to = required(to, "dstptr")?;
    if image.is_empty(region.get()) {
        return list.append(Action::NoOp, sync);
    }
    let (from, extent) = image.span_of(region.get())?;
    // SAFETY: the application keeps `dstptr` valid for as long as the list may run.
    let to = unsafe { image.memory_span(to, [row, slice], extent, "the destination") }?;
    append_copy(&list, from, to, extent, sync)
}

pub fn write(list: Handle, image: Handle, from: In<u8>, region: In<Region>, sync: SyncEvents) -> Result {
    write_pitched(list, image, from, region, 0, 0, sync)
}

pub fn write_pitched(
    list: Handle,
    image: Handle,
    from: In<u8>,
    region: In<Region>,
    row: u32,
    slice: u32,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let image = IMAGES.get(image)?;
    let from = required(from, "srcptr")?;
    if image.is_empty(region.get()) {
        return list.append(Action::NoOp, sync);
    }
    let (to, extent) = image.span_of(region.get())?;
    // SAFETY: the application keeps `srcptr` valid for as long as the list may run.
    let from = unsafe { image.memory_span(from, [row, slice], extent, "the source") }?;
    append_copy(&list, from, to, extent, sync)
}
