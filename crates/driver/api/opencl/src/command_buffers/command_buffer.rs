//! `cl_khr_command_buffer`.
//!
//! Recording makes the same command as the matching `clEnqueue*` call. Commands are replayed in the order
//! of their recording, which satisfies every sync-point, since each names an earlier command.

use std::collections::BTreeMap;
use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::Submission;
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::require;
use keel_ffi::{Address, Handles};
use keel_fuser::Recording;
use keel_platform::root;
use opencl_sys::*;

use crate::command_buffers::dispatch::{Dispatch, promises_no_more_groups};
use crate::common::errors::ErrorCallback;
use crate::common::handle::{self, Created, Handle, Id, Object, created};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, InList, Out, Properties};
use crate::kernels::kernel::Kernel;
use crate::kernels::launch::{self, Sizes};
use crate::memory::buffer_commands::{self, Triple};
use crate::memory::mem_object::Mem;
use crate::memory::{image_commands, svm};
use crate::queues::enqueue::{self, Enqueued, PendingCommand};
use crate::queues::event::Event;
use crate::queues::queue::Queue;

/// `opencl-sys` has a wrong number for `CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR`.
const ASSERTIONS: cl_command_buffer_properties_khr = 0x12B7;

/// They have no reference count, and end with their command-buffer.
pub static MUTABLE_COMMANDS: Handles<MutableCommand> = Handles::new("mutable command");

#[derive(Clone, Copy)]
pub struct MutableCommand {
    pub buffer: Handle<CommandBuffer>,
    pub position: usize,
}

pub struct CommandBuffer {
    id: Id<Self>,
    pub queue: Arc<Queue>,
    properties: Properties,
    pub is_mutable: bool,
    pub state: Mutex<State, { rank::BUILDER }>,
}

#[derive(Default)]
pub struct State {
    /// A launch whose arguments are not all set has no command yet.
    commands: Vec<Option<Arc<Command>>>,
    /// The launches that the application has a handle of, with that handle, by their position in `commands`.
    pub dispatches: BTreeMap<usize, (usize, Dispatch)>,
    sync_points: u32,
    pub is_finalized: bool,
    /// This is made when it is needed, so that a series of updates pays for it once.
    recording: Option<Recording>,
}

impl State {
    pub fn replace(&mut self, position: usize, dispatch: Dispatch, command: Option<Arc<Command>>) {
        self.dispatches.entry(position).and_modify(|it| it.1 = dispatch);
        self.commands[position] = command;
        self.recording = None;
    }

    fn code(&self) -> cl_command_buffer_state_khr {
        /// `CL_COMMAND_BUFFER_STATE_FINALIZED_KHR`, which `opencl-sys` lacks.
        const FINALIZED: cl_command_buffer_state_khr = 2;
        if !self.is_finalized {
            CL_COMMAND_BUFFER_STATE_RECORDING_KHR
        } else if self.commands.iter().any(Option::is_none) {
            FINALIZED
        } else {
            CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR
        }
    }

    fn recording(&mut self) -> Result<&Recording> {
        require!(self.is_finalized, CL_INVALID_OPERATION, "command_buffer is not finalized");
        if self.recording.is_none() {
            let incomplete =
                self.dispatches.iter().filter(|(position, _)| self.commands[**position].is_none());
            for (_, (_, Dispatch { arguments, kernel, .. })) in incomplete {
                arguments.check(kernel.info()).map_err(|why| why.with_cause(Cause::State))?;
            }
        }
        let commands = || self.commands.iter().flatten().cloned().collect::<Vec<_>>();
        Ok(self.recording.get_or_insert_with(|| Recording::new(&root().fuser, &commands())))
    }
}

impl Drop for State {
    fn drop(&mut self) {
        for (handle, _) in self.dispatches.values() {
            _ = MUTABLE_COMMANDS.remove(*handle);
        }
    }
}

impl Object for CommandBuffer {
    const INVALID: cl_int = CL_INVALID_COMMAND_BUFFER_KHR;
    const NAME: &'static str = "command_buffer";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.queue.error_callback()
    }
}

fn only_queue(count: u32, queues: In<Handle<Queue>>) -> Result<Arc<Queue>> {
    require!(count == 1, CL_INVALID_VALUE, "num_queues is {count}, and must be 1");
    Ok(handle::all(&queues.list(count, "queues")?, "queues")?.remove(0))
}

pub fn create(count: u32, queues: In<Handle<Queue>>, properties: In<u64>) -> Result<Created> {
    let queue = only_queue(count, queues)?;
    let properties =
        Properties::read(properties, &[CL_COMMAND_BUFFER_FLAGS_KHR, ASSERTIONS], CL_INVALID_VALUE)?;
    promises_no_more_groups(properties.get(ASSERTIONS))?;
    let flags = properties.get(CL_COMMAND_BUFFER_FLAGS_KHR).unwrap_or(0);
    // Any command-buffer may be in flight several times, so the flag for that changes nothing.
    let others = flags & !(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR | CL_COMMAND_BUFFER_MUTABLE_KHR);
    let code =
        if others == CL_COMMAND_BUFFER_DEVICE_SIDE_SYNC_KHR { CL_INVALID_PROPERTY } else { CL_INVALID_VALUE };
    require!(others == 0, code, "CL_COMMAND_BUFFER_FLAGS_KHR has the unsupported bits {others:#x}");
    let is_mutable = flags & CL_COMMAND_BUFFER_MUTABLE_KHR != 0;
    created(CommandBuffer { id: Id::new(), queue, properties, is_mutable, state: Mutex::default() })
}

pub fn finalize(buffer: Handle<CommandBuffer>) -> Result {
    let buffer = buffer.get()?;
    let mut state = lock(&buffer.state);
    require!(!state.is_finalized, CL_INVALID_OPERATION, "command_buffer is finalized already");
    state.is_finalized = true;
    if !buffer.is_mutable {
        state.recording()?;
        // The recording can then drop the commands that fusion has replaced.
        state.commands = Vec::new();
    }
    Ok(())
}

pub fn enqueue(
    queue_count: u32,
    queues: In<Handle<Queue>>,
    buffer: Handle<CommandBuffer>,
    count: u32,
    list: In<Handle<Event>>,
    event: Out<Handle<Event>>,
) -> Result {
    let buffer = buffer.get()?;
    let commands = lock(&buffer.state).recording()?.commands();
    let queue = if queue_count == 0 && queues.is_null() {
        buffer.queue.clone()
    } else {
        only_queue(queue_count, queues)?
    };
    buffer.queue.context.check_same(&queue.context, &"queues[0]")?;
    require!(
        queue.device.is(&buffer.queue.device),
        CL_INVALID_DEVICE,
        "queues[0] has another device than command_buffer"
    );
    PendingCommand::new(queue, CL_COMMAND_COMMAND_BUFFER_KHR, Submission::Replay(&commands))
        .submit(count, list, event)
}

pub fn info(buffer: Handle<CommandBuffer>, name: cl_command_buffer_info_khr) -> Result<Info> {
    let buffer = buffer.get()?;
    Ok(match name {
        CL_COMMAND_BUFFER_QUEUES_KHR => Info::of(buffer.queue.handle()),
        CL_COMMAND_BUFFER_NUM_QUEUES_KHR => Info::of(1u32),
        CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR => Info::of(buffer.id.references()),
        CL_COMMAND_BUFFER_STATE_KHR => Info::of(lock(&buffer.state).code()),
        CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR => Info::list(buffer.properties.words.iter().copied()),
        CL_COMMAND_BUFFER_CONTEXT_KHR => Info::of(buffer.queue.context.handle()),
        _ => return Err(unknown_query(name)),
    })
}

/// A validated command. The stub of a call that returns one takes the sync-point arguments, and records it.
pub struct CommandToRecord {
    buffer: Arc<CommandBuffer>,
    /// A barrier has none, and nor has a launch whose arguments are not all set.
    command: Option<Arc<Command>>,
    dispatch: Option<Dispatch>,
}

fn recorded_to(buffer: Handle<CommandBuffer>, queue: Handle<Queue>) -> Result<Arc<CommandBuffer>> {
    let buffer = buffer.get()?;
    require!(
        queue.is_null(),
        CL_INVALID_COMMAND_QUEUE,
        "command_queue is {:#x}, and must be NULL",
        queue.address()
    );
    Ok(buffer)
}

impl CommandToRecord {
    fn new(
        buffer: Handle<CommandBuffer>,
        queue: Handle<Queue>,
        properties: In<u64>,
        make: impl FnOnce(Handle<Queue>) -> Enqueued,
    ) -> Result<Self> {
        let buffer = recorded_to(buffer, queue)?;
        Properties::read(properties, &[], CL_INVALID_VALUE)?;
        Ok(Self { command: make(buffer.queue.handle())?.into_command(), buffer, dispatch: None })
    }

    pub fn append(self, count: u32, list: In<u32>, sync_point: Out<u32>, mutable: Out<usize>) -> Result {
        let Self { buffer, command, dispatch } = self;
        if let Some(dispatch) = &dispatch {
            let updates_arguments = dispatch.updatable_fields() & CL_MUTABLE_DISPATCH_ARGUMENTS_KHR != 0;
            if !(buffer.is_mutable && updates_arguments) || mutable.is_null() {
                dispatch.arguments.check(dispatch.kernel.info())?;
            }
        } else {
            require!(
                mutable.is_null(),
                CL_INVALID_VALUE,
                "mutable_handle is {:#x}, and must be NULL for any command but a launch",
                mutable.address()
            );
        }
        let name = "sync_point_wait_list";
        let code = CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
        let state = &mut *lock(&buffer.state);
        require!(!state.is_finalized, CL_INVALID_OPERATION, "command_buffer is finalized");
        for point in list.optional_list(count, name, code)? {
            require!(
                (1..=state.sync_points).contains(&point),
                code,
                "{name} has {point}, which no command has returned"
            );
        }
        if let Some(dispatch) = dispatch.filter(|_| !mutable.is_null()) {
            let position = state.commands.len();
            let handle = MUTABLE_COMMANDS.add(Arc::new(MutableCommand { buffer: buffer.handle(), position }));
            state.dispatches.insert(position, (handle, dispatch));
            state.commands.push(command);
            mutable.write(handle);
        } else if command.is_some() {
            state.commands.push(command);
        }
        state.sync_points += 1;
        sync_point.write(state.sync_points);
        Ok(())
    }
}

pub fn nd_range(
    buffer: Handle<CommandBuffer>,
    queue: Handle<Queue>,
    properties: In<u64>,
    kernel: Handle<Kernel>,
    dimensions: u32,
    offset: In<u64>,
    global: In<u64>,
    local: In<u64>,
) -> Result<CommandToRecord> {
    let buffer = recorded_to(buffer, queue)?;
    let (queue, kernel) = launch::resolve(buffer.queue.handle(), kernel)?;
    let sizes = Sizes::read(dimensions, offset, global, local)?;
    let is_promised = promises_no_more_groups(buffer.properties.get(ASSERTIONS))?;
    let mut dispatch = Dispatch::new(kernel, properties, sizes, is_promised)?;
    Ok(CommandToRecord { buffer, command: dispatch.command(&queue)?, dispatch: Some(dispatch) })
}

/// Defines calls that record what a `clEnqueue*` function makes of the same arguments.
macro_rules! recorders {
    ($($name:ident($($argument:ident: $type:ty),*) => $make:expr;)*) => {$(
        pub fn $name(
            buffer: Handle<CommandBuffer>,
            queue: Handle<Queue>,
            properties: In<u64>,
            $($argument: $type),*
        ) -> Result<CommandToRecord> {
            CommandToRecord::new(buffer, queue, properties, |queue| $make(queue, $($argument),*))
        }
    )*};
}

fn copy_without_blocking(queue: Handle<Queue>, target: Address, source: Address, size: usize) -> Enqueued {
    svm::copy::<CL_COMMAND_SVM_MEMCPY>(queue, CL_FALSE, target, source, size)
}

recorders! {
    barrier() => enqueue::barrier;
    copy_buffer(source: Handle<Mem>, target: Handle<Mem>, from: usize, to: usize, size: usize)
        => buffer_commands::copy;
    copy_buffer_rect(
        source: Handle<Mem>, target: Handle<Mem>, from: Triple, to: Triple, region: Triple,
        source_row_pitch: usize, source_slice_pitch: usize, target_row_pitch: usize, target_slice_pitch: usize
    ) => buffer_commands::copy_rect;
    copy_buffer_to_image(source: Handle<Mem>, target: Handle<Mem>, from: usize, to: Triple, region: Triple)
        => image_commands::copy_from_buffer;
    copy_image(source: Handle<Mem>, target: Handle<Mem>, from: Triple, to: Triple, region: Triple)
        => image_commands::copy;
    copy_image_to_buffer(source: Handle<Mem>, target: Handle<Mem>, from: Triple, region: Triple, to: usize)
        => image_commands::copy_to_buffer;
    fill_buffer(target: Handle<Mem>, pattern: In<u8>, pattern_size: usize, offset: usize, size: usize)
        => buffer_commands::fill;
    fill_image(target: Handle<Mem>, colour: In<u32>, origin: Triple, region: Triple) => image_commands::fill;
    svm_copy(target: Address, source: Address, size: usize) => copy_without_blocking;
    svm_fill(target: Address, pattern: In<u8>, pattern_size: usize, size: usize)
        => svm::fill::<CL_COMMAND_SVM_MEMFILL>;
}
