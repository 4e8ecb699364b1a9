//! Copies and fills, and the classification of the memory that they touch.

use std::ffi::c_void;
use std::sync::OnceLock;

use keel_core::device::operation::{Extent, MAX_PATTERN_BYTES, PitchedAddress, merged};
use keel_core::error::Result;

use crate::api::{self, BoxCopy, CopySide, Handle, Outcome};
use crate::context::{Context, Current};
use crate::function::{Function, Image};

/// CUDA takes no longer pitch.
const MAX_PITCH: usize = i32::MAX as usize;
/// The limit on a grid's second and third dimensions.
const MAX_GRID_SIDE: usize = 65535;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryType {
    /// The process's ordinary memory, with which CUDA's copies block.
    Pageable,
    Pinned,
    /// This includes managed memory.
    Device,
}

/// Classifies an address. That also works for memory that the application got from CUDA itself.
pub fn memory_type(cuda: &Current, address: usize) -> MemoryType {
    let names = [api::POINTER_MEMORY_TYPE, api::POINTER_IS_MANAGED];
    let mut kind = 0;
    let mut is_managed = 0;
    // SAFETY: both attributes fit their variables. An address that CUDA does not know leaves them zero.
    _ = unsafe {
        cuda.pointer_attributes(2, names.as_ptr(), [&raw mut kind, &raw mut is_managed].as_ptr(), address)
    };
    match (kind, is_managed) {
        (0, _) => MemoryType::Pageable,
        (api::MEMORY_HOST, 0) => MemoryType::Pinned,
        _ => MemoryType::Device,
    }
}

/// # Safety
/// Both boxes must stay valid until the stream has executed the copy.
pub unsafe fn copy(
    cuda: &Current,
    stream: Handle,
    from: PitchedAddress,
    to: PitchedAddress,
    extent: Extent,
) -> Outcome {
    let extent @ [bytes, rows, slices] = merged(extent, &[from, to]);
    let ends = [from, to];
    let is_regular = |place: PitchedAddress| {
        (bytes..=MAX_PITCH).contains(&place.row_pitch)
            && (slices == 1 || place.slice_pitch.is_multiple_of(place.row_pitch))
    };
    let part = |origin, extent| {
        let [from, to] = ends.map(|end| end.at(origin).expect("the box was checked"));
        // SAFETY: the part lies in the boxes, which the caller keeps valid.
        unsafe { copy(cuda, stream, from, to, extent) }
    };
    // SAFETY: every copy stays inside the boxes, which the caller keeps valid.
    unsafe {
        if rows * slices == 1 {
            cuda.copy(to.start, from.start, bytes, stream)
        } else if rows == 1 {
            let [from, to] = ends.map(|end| PitchedAddress { row_pitch: end.slice_pitch, ..end });
            copy(cuda, stream, from, to, [bytes, slices, 1])
        } else if ends.into_iter().all(is_regular) {
            let [from, to] = ends.map(|end| CopySide {
                memory_type: api::MEMORY_UNIFIED,
                address: end.start,
                pitch: end.row_pitch,
                rows: if slices == 1 { rows } else { end.slice_pitch / end.row_pitch },
                ..CopySide::default()
            });
            cuda.copy_box(&BoxCopy { from, to, extent }, stream)
        } else if slices > 1 {
            (0..slices).try_for_each(|slice| part([0, 0, slice], [bytes, rows, 1]))
        } else {
            (0..rows).try_for_each(|row| part([0, row, 0], [bytes, 1, 1]))
        }
    }
}

/// # Safety
/// Both boxes must be valid on the host, and must not overlap.
pub unsafe fn copy_on_host(from: PitchedAddress, to: PitchedAddress, [bytes, rows, slices]: Extent) {
    for row in 0..rows * slices {
        // SAFETY: the caller's promise.
        unsafe {
            std::ptr::copy_nonoverlapping(
                from.row(row, rows) as *const u8,
                to.row(row, rows) as *mut u8,
                bytes,
            )
        };
    }
}

/// Fills with a kernel, which is loaded on first use. CUDA's own fills take no pattern longer than four bytes, and no
/// slices.
#[derive(Default)]
pub struct Filler(OnceLock<Function>);

impl Filler {
    /// # Safety
    /// The box must stay valid until the stream has executed the fill.
    pub unsafe fn fill(
        &self,
        context: &'static Context,
        stream: Handle,
        to: PitchedAddress,
        extent: Extent,
        pattern: &[u8],
    ) -> Result<()> {
        const THREADS: usize = 256;
        let [bytes, rows, slices] = merged(extent, &[to]);
        if rows * slices == 1 && pattern.iter().all(|&byte| byte == pattern[0]) {
            // SAFETY: the caller's promise.
            return context.with(|cuda| unsafe { cuda.set_bytes(to.start, pattern[0], bytes, stream) });
        }
        if self.0.get().is_none() {
            _ = self.0.set(Function::load(context, &Image::of_ptx(include_str!("fill.ptx")), "fill")?);
        }
        let line: [u8; MAX_PATTERN_BYTES] = std::array::from_fn(|index| pattern[index % pattern.len()]);
        let unit: u32 = 1 << (to.start | to.row_pitch | to.slice_pitch | bytes | 16).trailing_zeros();
        let columns = bytes.div_ceil(4 * THREADS * unit as usize).min(1 << 20);
        let function = self.0.get().expect("it was loaded above");
        for first_slice in (0..slices).step_by(MAX_GRID_SIDE) {
            for first_row in (0..rows).step_by(MAX_GRID_SIDE) {
                let start = to.at([0, first_row, first_slice]).expect("the box was checked").start;
                let grid =
                    [columns, MAX_GRID_SIDE.min(rows - first_row), MAX_GRID_SIDE.min(slices - first_slice)];
                let parameters: [*const c_void; 6] = [
                    (&raw const line).cast(),
                    (&raw const start).cast(),
                    (&raw const to.row_pitch).cast(),
                    (&raw const to.slice_pitch).cast(),
                    (&raw const bytes).cast(),
                    (&raw const unit).cast(),
                ];
                let grid = grid.map(|side| side as u32);
                let block = [THREADS as u32, 1, 1];
                // SAFETY: the parameters are the entry's, and the caller vouches for the box.
                context.with(|cuda| unsafe { function.launch(cuda, stream, grid, block, 0, &parameters) })?;
            }
        }
        Ok(())
    }
}
