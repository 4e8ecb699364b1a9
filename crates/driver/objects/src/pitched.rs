//! Copies and fills of pitched memory and arrays, as data that a graph's node can keep and give back.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::device::Device;
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::error::{Cause, Result};
use keel_core::require;

use crate::array::Array;
use crate::transfer::{self, Span};

/// A box of rows in linear memory.
#[derive(Clone, Copy, Debug)]
pub struct Pitched {
    pub address: usize,
    pub pitch: usize,
    /// Of a row's values. It is only kept.
    pub width: usize,
    /// In each slice.
    pub rows: usize,
}

#[derive(Clone)]
pub enum Base {
    Linear(Pitched),
    Array(Arc<Array>),
}

#[derive(Clone)]
pub struct Region {
    pub base: Base,
    /// A byte, a row and a slice.
    pub origin: [usize; 3],
}

/// Where the application says that the two sides lie. Pointers tell that too, so it is only checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    HostToHost,
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    Inferred,
}

#[derive(Clone)]
pub struct Copy {
    pub from: Region,
    pub to: Region,
    pub extent: Extent,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub to: Pitched,
    pub extent: Extent,
    pub value: u32,
    /// Of the value: 1, 2 or 4.
    pub element_bytes: u32,
}

/// A copy that can be submitted.
pub struct PreparedCopy {
    pub command: Command,
    /// Such memory may be gone once the call has returned.
    pub touches_pageable: bool,
    /// The IDs of the contexts whose device memory it touches.
    pub contexts: [Option<usize>; 2],
}

impl Pitched {
    pub fn rows(address: usize, pitch: usize, width: usize, rows: usize) -> Self {
        Self { address, pitch, width, rows }
    }

    pub fn row(address: usize, bytes: usize) -> Self {
        Self::rows(address, bytes, bytes, 1)
    }
}

impl From<Pitched> for Region {
    fn from(pitched: Pitched) -> Self {
        Self { base: Base::Linear(pitched), origin: [0; 3] }
    }
}

impl Region {
    /// # Safety
    /// As for [`Span::at`].
    unsafe fn span(&self, extent: Extent, name: &str) -> Result<Span<'static>> {
        let end: [usize; 3] = std::array::from_fn(|d| self.origin[d].saturating_add(extent[d]));
        let Pitched { address, pitch, rows, .. } = match &self.base {
            Base::Linear(pitched) => *pitched,
            Base::Array(array) => {
                let [_, rows, slices] = array.size();
                let limit = [array.row_pitch(), rows, slices];
                require!(
                    (0..3).all(|d| end[d] <= limit[d]),
                    Cause::Value,
                    "{name} ends at {end:?}, outside an array of {limit:?} bytes, rows and slices"
                );
                Pitched::rows(array.address, array.row_pitch(), array.row_pitch(), rows)
            }
        };
        require!(address != 0, Cause::Value, "{name} is NULL");
        require!(
            end[0] <= pitch,
            Cause::Pitch,
            "{name} has a pitch of {pitch}, but a row ends at byte {}",
            end[0]
        );
        require!(extent[2] == 1 || end[1] <= rows, Cause::Value, "{name} has only {rows} rows in a slice");
        let place =
            PitchedAddress { start: address, row_pitch: pitch, slice_pitch: pitch.saturating_mul(rows) };
        // SAFETY: the caller's promise.
        unsafe { Span::at(place.at(self.origin), extent, name) }
    }
}

impl Copy {
    pub fn linear(from: usize, to: usize, bytes: usize, direction: Direction) -> Self {
        Self {
            from: Pitched::row(from, bytes).into(),
            to: Pitched::row(to, bytes).into(),
            extent: [bytes, 1, 1],
            direction,
        }
    }

    /// # Safety
    /// Both sides must be valid whenever the command runs.
    pub unsafe fn prepare(&self, device: &Arc<dyn Device>) -> Result<PreparedCopy> {
        use Direction::*;
        if self.extent.contains(&0) {
            return Ok(PreparedCopy {
                command: Command::new(device),
                touches_pageable: false,
                contexts: [None; 2],
            });
        }
        // SAFETY: the caller's promise.
        let from = unsafe { self.from.span(self.extent, "the source") }?;
        // SAFETY: as above.
        let to = unsafe { self.to.span(self.extent, "the destination") }?;
        require!(
            !(from.is_pageable() && matches!(self.direction, DeviceToHost | DeviceToDevice)),
            Cause::Value,
            "the source should be on the device, but is in no allocation"
        );
        require!(
            !(to.is_pageable() && matches!(self.direction, HostToDevice | DeviceToDevice)),
            Cause::Value,
            "the destination should be on the device, but is in no allocation"
        );
        Ok(PreparedCopy {
            command: transfer::copy(device, &from, &to, self.extent)?,
            touches_pageable: from.is_pageable() || to.is_pageable(),
            contexts: [from.context(), to.context()],
        })
    }
}

impl Fill {
    /// # Safety
    /// The destination must be valid whenever the command runs.
    pub unsafe fn command(&self, device: &Arc<dyn Device>) -> Result<Command> {
        let Self { to, extent, value, element_bytes } = *self;
        require!(
            matches!(element_bytes, 1 | 2 | 4),
            Cause::Value,
            "an element has {element_bytes} bytes, and must have 1, 2 or 4"
        );
        if extent.contains(&0) {
            return Ok(Command::new(device));
        }
        // SAFETY: the caller's promise.
        let span = unsafe { Region::from(to).span(extent, "the destination") }?;
        require!(!span.is_pageable(), Cause::Value, "the destination {:#x} is in no allocation", to.address);
        transfer::fill(device, &span, extent, value.to_le_bytes()[..element_bytes as usize].into())
    }
}
