//! Commands: data that can be submitted any number of times, and that declares what it touches.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::device::{Device, Work};
use crate::error::Result;
use crate::memory::Memory;
use crate::operation::{Extent, Operation, Place};
use crate::program::Program;

pub struct Command {
    pub(crate) device: Arc<dyn Device>,
    /// `None` if the command only brings its memory to the device.
    pub(crate) operation: Option<Operation>,
    pub(crate) uses: SmallVec<[Use; 3]>,
    /// It keeps the program's variables alive.
    pub program: Option<Arc<Program>>,
}

pub(crate) struct Use {
    pub memory: Arc<Memory>,
    pub writes: bool,
}

/// One side of a copy or a fill.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    memory: Option<&'a Arc<Memory>>,
    place: Place,
}

impl<'a> Side<'a> {
    /// A box in a memory object, counted from the object's start.
    pub fn within(memory: &'a Arc<Memory>, place: Place) -> Self {
        Self { memory: Some(memory), place }
    }

    /// A box at an address.
    ///
    /// # Safety
    /// The box must be valid whenever a command made from it runs.
    pub unsafe fn at(place: Place) -> Self {
        Self { memory: None, place }
    }

    /// Whether a copy between the two sides would read a byte that it writes.
    pub fn overlaps(self, other: Self, extent: Extent) -> bool {
        let in_whole = |side: Self| Place {
            start: side.place.start + side.memory.map_or(0, |memory| memory.offset()),
            ..side.place
        };
        let comparable = match (self.memory, other.memory) {
            (Some(mine), Some(theirs)) => mine.is_kin(theirs),
            (mine, theirs) => mine.is_none() && theirs.is_none(),
        };
        comparable && in_whole(self).overlaps(in_whole(other), extent)
    }
}

impl Command {
    /// A command that does nothing yet.
    pub fn new(device: &Arc<dyn Device>) -> Self {
        Self { device: device.clone(), operation: None, uses: SmallVec::new(), program: None }
    }

    /// Declares that the command reads `memory`, and perhaps writes it. Returns its address on the device.
    pub fn uses(&mut self, memory: Arc<Memory>, writes: bool) -> Result<usize> {
        let address = memory.address(&self.device)?;
        self.uses.push(Use { memory, writes });
        Ok(address)
    }

    pub fn copy(device: &Arc<dyn Device>, from: Side, to: Side, extent: Extent) -> Result<Self> {
        let mut command = Self::new(device);
        let (from, to) = (command.resolve(from, extent, false)?, command.resolve(to, extent, true)?);
        Ok(Self { operation: Some(Operation::Copy { from, to, extent }), ..command })
    }

    pub fn fill(device: &Arc<dyn Device>, to: Side, extent: Extent, pattern: Box<[u8]>) -> Result<Self> {
        let mut command = Self::new(device);
        let to = command.resolve(to, extent, true)?;
        Ok(Self { operation: Some(Operation::Fill { to, extent, pattern }), ..command })
    }

    /// Makes the command run `function` on the host.
    pub fn calling(self, function: impl Fn() + Send + Sync + 'static) -> Self {
        Self { operation: Some(Operation::Call(Box::new(function))), ..self }
    }

    fn resolve(&mut self, Side { memory, place }: Side, extent: Extent, writes: bool) -> Result<Place> {
        let Some(memory) = memory else { return Ok(place) };
        assert!(place.end(extent).is_some_and(|end| end <= memory.size()), "a box lies inside its memory");
        Ok(Place { start: self.uses(memory.clone(), writes)? + place.start, ..place })
    }
}

impl Work for Command {
    fn operation(&self) -> &Operation {
        self.operation.as_ref().expect("only a command with an operation reaches a device")
    }
}
