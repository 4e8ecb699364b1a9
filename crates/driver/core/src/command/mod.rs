//! A command is an operation with a list of the memory that it touches. It can be submitted any number of times.

pub mod arguments;
pub mod backlog;
pub mod latch;
pub mod library_call;
pub mod queue;

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::device::capabilities::Sharing;
use crate::device::fault::StickyFault;
use crate::device::operation::{Extent, Operation, PitchedAddress};
use crate::device::{Device, Purpose, Work, is_same};
use crate::error::Result;
use crate::memory::allocation::Allocation;
use crate::memory::{Access, Memory};
use crate::program::Program;
use crate::schedule::event::{Edge, Event, MemoryUser};

pub struct Command {
    pub(crate) device: Arc<dyn Device>,
    pub(crate) operation: Operation,
    uses: SmallVec<[Use; 3]>,
    /// The commands that the operation was combined from.
    parts: Vec<Arc<Command>>,
    pub(crate) origin: Origin,
    sticky_fault: Option<Arc<StickyFault>>,
    step: Option<library_call::Step>,
}

/// What a command keeps alive, apart from the memory that it uses.
pub(crate) enum Origin {
    None,
    Variables { _of: Arc<Program> },
    Launch(Launched),
    Free(Arc<Allocation>),
}

/// The inputs from which a launch was prepared.
pub struct Launched {
    pub program: Arc<Program>,
    pub kernel: usize,
    pub range: crate::device::operation::Range,
    /// The argument block, with the device's addresses.
    pub arguments: Box<[u8]>,
}

struct Use {
    memory: Arc<Memory>,
    address: usize,
    range: Range<usize>,
    access: Access,
}

/// The source or the destination of a copy or a fill. It is a box, that is, a pitched 3D region of bytes.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    memory: Option<&'a Arc<Memory>>,
    place: PitchedAddress,
}

impl<'a> Side<'a> {
    /// Refers to a box in a memory object. `place` is relative to the object's start.
    pub fn within(memory: &'a Arc<Memory>, place: PitchedAddress) -> Self {
        Self { memory: Some(memory), place }
    }

    /// Refers to a box at a raw address.
    ///
    /// # Safety
    /// The box must be valid whenever a command made from it runs.
    pub unsafe fn at(place: PitchedAddress) -> Self {
        Self { memory: None, place }
    }

    /// The first byte's address, unless it lies in a memory object.
    pub fn address(self) -> Option<usize> {
        self.memory.is_none().then_some(self.place.start)
    }

    /// Whether a copy between the two sides would read a byte that it writes.
    pub fn overlaps(self, other: Self, extent: Extent) -> bool {
        let in_whole = |side: Self| PitchedAddress {
            start: side.place.start + side.memory.map_or(0, |memory| memory.offset()),
            ..side.place
        };
        let comparable = match (self.memory, other.memory) {
            (Some(mine), Some(theirs)) => mine.shares_storage_with(theirs),
            (mine, theirs) => mine.is_none() && theirs.is_none(),
        };
        comparable && in_whole(self).overlaps(in_whole(other), extent)
    }
}

impl Command {
    /// Makes a command that does nothing yet.
    pub fn new(device: &Arc<dyn Device>) -> Self {
        Self {
            device: device.clone(),
            operation: Operation::Nothing,
            uses: SmallVec::new(),
            parts: Vec::new(),
            origin: Origin::None,
            sticky_fault: None,
            step: None,
        }
    }

    /// Records any fault of the command's kernel in `sticky_fault`. A failed assertion then does not end the process.
    pub fn recording_faults_in(self, sticky_fault: Option<Arc<StickyFault>>) -> Self {
        Self { sticky_fault, ..self }
    }

    pub fn launched(&self) -> Option<&Launched> {
        if let Origin::Launch(launched) = &self.origin { Some(launched) } else { None }
    }

    /// Yields the memory object of each declared use, with its address on the device.
    pub fn memories(&self) -> impl Iterator<Item = (&Arc<Memory>, usize)> {
        self.uses.iter().map(|it| (&it.memory, it.address))
    }

    /// Makes the command need and keep alive all that `parts` do.
    pub fn with_parts(self, parts: Vec<Arc<Self>>) -> Self {
        Self { parts, ..self }
    }

    /// Marks the point in a recording after which the allocation's contents do not matter. Its memory stays allocated
    /// for the next replay.
    pub fn freeing(self, allocation: Arc<Allocation>) -> Self {
        Self { origin: Origin::Free(allocation), ..self }
    }

    pub fn freed(&self) -> Option<&Allocation> {
        if let Origin::Free(allocation) = &self.origin { Some(allocation) } else { None }
    }

    pub fn on_variables_of(self, program: Arc<Program>) -> Self {
        Self { origin: Origin::Variables { _of: program }, ..self }
    }

    /// Declares that the command needs `memory` on its device. Returns the address there.
    pub fn uses(&mut self, memory: Arc<Memory>, access: Access) -> Result<usize> {
        let address = memory.address(&self.device, access)?;
        self.uses.push(Use { range: 0..memory.size(), memory, address, access });
        Ok(address)
    }

    /// Repeats the bookkeeping that declaring each use did on its memory object, for a command that is reused.
    pub(crate) fn use_again(&self) -> Result<()> {
        self.uses.iter().try_for_each(|it| it.memory.address(&self.device, it.access).map(drop))
    }

    /// Declares the use of a box, and returns its address on the device. A box with gaps is never [`Access::Replace`]d,
    /// since the gaps must keep their values.
    pub fn uses_box(
        &mut self,
        Side { memory, place }: Side,
        extent: Extent,
        access: Access,
    ) -> Result<PitchedAddress> {
        let Some(memory) = memory else { return Ok(place) };
        let end =
            place.end(extent).filter(|&end| end <= memory.size()).expect("a box lies inside its memory");
        let access =
            if access == Access::Replace && !place.is_packed(extent) { Access::Write } else { access };
        let address = memory.address(&self.device, access)?;
        self.uses.push(Use { memory: memory.clone(), address, range: place.start..end, access });
        Ok(PitchedAddress { start: address + place.start, ..place })
    }

    pub fn copy(device: &Arc<dyn Device>, from: Side, to: Side, extent: Extent) -> Result<Self> {
        let mut command = Self::new(device);
        let from = command.uses_box(from, extent, Access::Read)?;
        let to = command.uses_box(to, extent, Access::Replace)?;
        Ok(Self { operation: Operation::Copy { from, to, extent }, ..command })
    }

    pub fn fill(device: &Arc<dyn Device>, to: Side, extent: Extent, pattern: Box<[u8]>) -> Result<Self> {
        let mut command = Self::new(device);
        let to = command.uses_box(to, extent, Access::Replace)?;
        Ok(Self { operation: Operation::Fill { to, extent, pattern }, ..command })
    }

    /// Does nothing unless the bytes lie in a shared allocation of a device that has memory of its own.
    pub fn prefetch(
        device: &Arc<dyn Device>,
        within: Option<&Allocation>,
        range: Range<usize>,
        to_host: bool,
    ) -> Self {
        let can_move = |it: &Allocation| {
            it.purpose == Purpose::Shared
                && is_same(&it.device, device)
                && it.contains(range.start, range.len())
        };
        let properties = device.properties();
        let migrates =
            properties.has_own_memory() && properties.capabilities.memory.shared >= Sharing::Concurrent;
        if migrates && !range.is_empty() && within.is_some_and(can_move) {
            Self { operation: Operation::Prefetch { range, to_host }, ..Self::new(device) }
        } else {
            Self::new(device)
        }
    }

    /// Makes the command, which must be for a device in the host's space, run `function`.
    pub fn calling(self, function: impl Fn() + Send + Sync + 'static) -> Self {
        let call = move || {
            keel_sys::races::checked(&function);
            Ok(())
        };
        Self { operation: Operation::Call(Box::new(call)), ..self }
    }

    /// The same for a function of Keel's that may wait.
    pub fn blocking_on(self, function: impl Fn() -> Result + Send + Sync + 'static) -> Self {
        Self { operation: Operation::BlockingCall(Box::new(function)), ..self }
    }

    /// Makes a command for the CPU device share the parts of some work among its threads.
    pub fn in_parallel(self, parts: u64, run: impl Fn(u64) -> Result + Send + Sync + 'static) -> Self {
        Self { operation: Operation::Parallel { parts, run: Box::new(run) }, ..self }
    }
}

/// Returns an equivalent sequence of commands, in which consecutive ones are combined where their device can do so.
pub fn coalesce(commands: &[Arc<Command>]) -> Vec<Arc<Command>> {
    // A trace needs the times of each command.
    if keel_base::trace::is_on() {
        return commands.to_vec();
    }
    let mut coalesced = Vec::new();
    for run in commands.chunk_by(|one, next| is_same(&one.device, &next.device)) {
        let operations: Vec<_> = run.iter().map(|it| &it.operation).collect();
        let mut at = 0;
        while let Some(first) = run.get(at) {
            let combined = first.device.combine(&operations[at..]).map(|(operation, count)| {
                let parts = run[at..at + count].to_vec();
                Arc::new(Command { operation, parts, ..Command::new(&first.device) })
            });
            at += combined.as_ref().map_or(1, |it| it.parts.len());
            coalesced.push(combined.unwrap_or_else(|| first.clone()));
        }
    }
    coalesced
}

// SAFETY: a command keeps its memory objects alive, and the caller of `Side::at` guarantees a raw address.
unsafe impl Work for Command {
    fn operation(&self) -> &Operation {
        &self.operation
    }

    fn object_size(&self, address: usize) -> Option<usize> {
        self.uses.iter().filter(|it| it.address == address).map(|it| it.memory.size()).max()
    }

    fn sticky_fault(&self) -> Option<&StickyFault> {
        self.sticky_fault.as_deref().or_else(|| self.parts.iter().find_map(|part| part.sticky_fault()))
    }
}

impl MemoryUser for Command {
    fn acquire_memory(&self, awaited: &mut Vec<(Arc<Event>, Edge)>) {
        let space = self.device.properties().space;
        for used in &self.uses {
            used.memory.acquire_memory(space, used.range.clone(), used.access, awaited);
        }
        if matches!(self.operation, Operation::Nothing | Operation::Call(_)) {
            for used in self.uses.iter().filter(|it| it.access != Access::Read) {
                used.memory.note_written(used.range.clone());
            }
        }
        for part in &self.parts {
            part.acquire_memory(awaited);
        }
    }
}
