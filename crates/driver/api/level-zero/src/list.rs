//! Command lists. An immediate list submits each entry at once, and a regular one keeps its entries for a queue.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event;
use keel_core::{error, require};
use keel_ffi::{Handles, In, Out};
use smallvec::SmallVec;

use crate::device::Device;
use crate::errors::{Code, check_enumeration};
use crate::event::EVENTS;
use crate::fence::FENCES;
use crate::list_entry::{Action, Entry, Events, optimise};
use crate::memory::required;
use crate::mutable_command::MutableCommands;
use crate::queue::{QUEUES, Queue, QueueDescriptor, check_ordinal};
use crate::recorded_launch::RecordedLaunch;
use crate::structure::{self, Descriptor, structure};
use crate::{Handle, context};

pub static LISTS: Handles<List> = Handles::new("command list");

pub struct List {
    context: Handle,
    pub device: &'static Device,
    ordinal: u32,
    /// Only an immediate list has a queue.
    queue: Option<Queue>,
    pub is_mutable: bool,
    state: Mutex<ListState, { rank::BUILDER }>,
}

#[derive(Default)]
struct ListState {
    entries: Vec<Entry>,
    is_closed: bool,
    /// The number of executions before the list is optimised, or `None` once it is. Fusion needs the compiler,
    /// which does not pay for a list that is refilled for each execution.
    runs_before_optimising: Option<u32>,
    /// This is empty unless the list is mutable.
    mutable: MutableCommands,
}

structure!(MutableDescriptor = 0x2_0016 { flags: u32 });
structure!(ListDescriptor = 0xF { ordinal: u32, flags: u32 });

/// The event to signal and the events to wait for, which are the last three arguments of most calls that append.
#[derive(Clone, Copy)]
pub struct SyncEvents {
    pub signal: Handle,
    pub count: u32,
    pub waits: In<Handle>,
}

impl SyncEvents {
    fn entry(self, action: Action) -> Result<Entry> {
        let Self { signal, count, waits } = self;
        require!(
            count == 0 || !waits.is_null(),
            Code::InvalidSize,
            "numWaitEvents is {count}, but phWaitEvents is NULL"
        );
        let mut signals = Events::new();
        if signal != 0 {
            signals.push(EVENTS.get(signal)?);
        }
        Ok(Entry { waits: events(count, waits, "phWaitEvents")?, action, signals })
    }
}

pub fn events(count: u32, handles: In<Handle>, name: &str) -> Result<Events> {
    // SAFETY: the list of events has `count` elements, as the calling entry point specifies.
    let handles = unsafe { handles.slice(count as usize, name) }?;
    handles.iter().map(|&handle| EVENTS.get(handle)).collect()
}

impl List {
    pub fn push(&self, entry: Entry) -> Result {
        self.push_with(entry, None)
    }

    fn push_with(&self, entry: Entry, launch: Option<RecordedLaunch>) -> Result {
        if let Some(queue) = &self.queue {
            entry.submit(&queue.core);
            return queue.wait_if_synchronous();
        }
        let mut state = lock(&self.state);
        require!(
            !state.is_closed,
            Code::InvalidArgument,
            "the command list is closed: reset it before appending"
        );
        if self.is_mutable {
            state.mutable.push(entry, launch);
        } else {
            state.entries.push(entry);
        }
        Ok(())
    }

    pub fn append_launch(&self, launch: RecordedLaunch, sync: SyncEvents) -> Result {
        self.push_with(sync.entry(launch.action()?)?, Some(launch))
    }

    /// Runs `work` on a mutable list's commands. It also learns whether the list is closed.
    pub fn mutate<T>(&self, work: impl FnOnce(&mut MutableCommands, bool) -> Result<T>) -> Result<T> {
        require!(self.is_mutable, Code::InvalidArgument, "the command list was not created as mutable");
        let state = &mut *lock(&self.state);
        work(&mut state.mutable, state.is_closed)
    }

    pub fn append(&self, action: Action, sync: SyncEvents) -> Result {
        self.push(sync.entry(action)?)
    }

    pub fn run(&self, command: Command, sync: SyncEvents) -> Result {
        self.append(Action::Run(Arc::new(command)), sync)
    }

    pub fn is_immediate(&self) -> bool {
        self.queue.is_some()
    }

    fn immediate(&self) -> Result<&Queue> {
        self.queue.as_ref().ok_or_else(|| error!(Code::InvalidArgument, "the command list is not immediate"))
    }

    /// Submits the list to a queue, and returns the event of its last entry.
    fn execute(&self, queue: &Queue) -> Option<Arc<event::Event>> {
        let state = &mut *lock(&self.state);
        if state.runs_before_optimising == Some(0) {
            state.entries = optimise(std::mem::take(&mut state.entries));
        }
        state.runs_before_optimising = state.runs_before_optimising.and_then(|runs| runs.checked_sub(1));
        let mut last = None;
        for entry in &state.entries {
            last = Some(entry.submit(&queue.core));
        }
        last
    }
}

fn executable(queue: &Queue, count: u32, handles: In<Handle>) -> Result<SmallVec<[Arc<List>; 1]>> {
    required(handles, "phCommandLists")?;
    require!(count > 0, Code::InvalidSize, "numCommandLists is 0");
    let checked = |(index, &handle): (usize, &Handle)| {
        let list = LISTS.get(handle)?;
        require!(list.queue.is_none(), Code::InvalidCommandListType, "command list {index} is immediate");
        require!(lock(&list.state).is_closed, Code::InvalidArgument, "command list {index} is not closed");
        require!(
            !list.is_mutable || !lock(&list.state).mutable.has_changed(),
            Code::InvalidArgument,
            "command list {index} has been updated, and must be closed again"
        );
        require!(
            list.device.handle == queue.device.handle,
            Code::InvalidArgument,
            "command list {index} is another device's"
        );
        Ok(list)
    };
    // SAFETY: `phCommandLists` has `numCommandLists` elements.
    let handles = unsafe { handles.slice(count as usize, "phCommandLists") }?;
    handles.iter().enumerate().map(checked).collect()
}

pub fn execute(handle: Handle, count: u32, lists: In<Handle>, fence: Handle) -> Result {
    let queue = QUEUES.get(handle)?;
    let lists = executable(&queue, count, lists)?;
    let fence = if fence == 0 { None } else { Some(FENCES.get(fence)?) };
    let is_own = fence.as_ref().is_none_or(|fence| fence.queue == handle);
    require!(is_own, Code::InvalidSynchronizationObject, "the fence was made for another command queue");
    let mut last = None;
    for list in &lists {
        last = list.execute(&queue).or(last);
    }
    if let Some(fence) = fence {
        fence.latch.change_after(last.unwrap_or_else(|| queue.marker()), true);
    }
    queue.wait_if_synchronous()
}

pub fn append_lists(list: Handle, count: u32, lists: In<Handle>, sync: SyncEvents) -> Result {
    let list = LISTS.get(list)?;
    let queue = list.immediate()?;
    let Entry { waits, signals, .. } = sync.entry(Action::NoOp)?;
    let lists = executable(queue, count, lists)?;
    Entry { waits, ..Entry::of(Action::NoOp) }.submit(&queue.core);
    for appended in &lists {
        appended.execute(queue);
    }
    list.push(Entry { signals, ..Entry::of(Action::NoOp) })
}

pub fn create(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<ListDescriptor>,
    list: Out<Handle>,
) -> Result {
    let (_, device) = context::with_device(context, device)?;
    let mutable = structure::extension::<MutableDescriptor, _>(descriptor);
    let descriptor = structure::read(descriptor, "desc")?;
    check_enumeration(descriptor.flags, 0x3F, "flags")?;
    check_enumeration(mutable.map_or(0, |it| it.flags), 0x1, "the flags of a mutable list")?;
    check_ordinal(descriptor.ordinal)?;
    let state = Mutex::new(ListState { runs_before_optimising: Some(0), ..ListState::default() });
    let new = List {
        context,
        device,
        ordinal: descriptor.ordinal,
        queue: None,
        is_mutable: mutable.is_some(),
        state,
    };
    list.give("phCommandList", || Ok(LISTS.add(Arc::new(new))))
}

pub fn create_immediate(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<QueueDescriptor>,
    list: Out<Handle>,
) -> Result {
    let queue = Queue::new(context, device, descriptor)?;
    let new = List {
        context,
        device: queue.device,
        ordinal: queue.descriptor.ordinal,
        queue: Some(queue),
        is_mutable: false,
        state: Mutex::default(),
    };
    list.give("phCommandList", || Ok(LISTS.add(Arc::new(new))))
}

pub fn destroy(list: Handle) -> Result {
    LISTS.remove(list).map(drop)
}

pub fn close(list: Handle) -> Result {
    let list = LISTS.get(list)?;
    let state = &mut *lock(&list.state);
    if state.mutable.has_changed() {
        state.entries = state.mutable.entries()?;
        state.runs_before_optimising = Some(1);
    }
    state.is_closed = true;
    Ok(())
}

/// Entries that were already submitted to a queue still run.
pub fn reset(list: Handle) -> Result {
    let list = LISTS.get(list)?;
    let state = &mut *lock(&list.state);
    state.entries.clear();
    state.mutable = MutableCommands::default();
    state.is_closed = false;
    state.runs_before_optimising = Some(1);
    Ok(())
}

pub fn synchronise(list: Handle, timeout: u64) -> Result {
    LISTS.get(list)?.immediate()?.synchronise(timeout)
}

pub fn device(list: Handle, device: Out<Handle>) -> Result {
    device.give("phDevice", || Ok(LISTS.get(list)?.device.handle))
}

pub fn context(list: Handle, context: Out<Handle>) -> Result {
    context.give("phContext", || Ok(LISTS.get(list)?.context))
}

pub fn ordinal(list: Handle, ordinal: Out<u32>) -> Result {
    ordinal.give("pOrdinal", || Ok(LISTS.get(list)?.ordinal))
}

pub fn index(list: Handle, index: Out<u32>) -> Result {
    index.give("pIndex", || Ok(LISTS.get(list)?.immediate()?.descriptor.index))
}

pub fn is_immediate(list: Handle, answer: Out<u8>) -> Result {
    answer.give("pIsImmediate", || Ok(LISTS.get(list)?.is_immediate().into()))
}
