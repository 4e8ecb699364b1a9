//! `cl_khr_command_buffer`.
//!
//! Recording makes the same command as the matching `clEnqueue*` call. Commands are replayed in the order
//! of their recording, which satisfies every sync-point, since each names an earlier command.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::Submission;
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::{bail, require};
use keel_ffi::Address;
use keel_fuser::Recording;
use keel_platform::root;
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::handle::{self, Created, Handle, Id, Object, created};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, InList, Out, Properties};
use crate::kernels::kernel::Kernel;
use crate::kernels::launch;
use crate::memory::buffer_commands::{self, Triple};
use crate::memory::mem_object::Mem;
use crate::memory::{image_commands, svm};
use crate::queues::enqueue::{self, Enqueued, PendingCommand};
use crate::queues::event::Event;
use crate::queues::queue::Queue;

pub struct CommandBuffer {
    id: Id<Self>,
    queue: Arc<Queue>,
    properties: Properties,
    state: Mutex<State, { rank::BUILDER }>,
}

enum State {
    Recording { commands: Vec<Arc<Command>>, sync_points: u32 },
    Executable(Recording),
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
    let properties = Properties::read(properties, &[CL_COMMAND_BUFFER_FLAGS_KHR], CL_INVALID_VALUE)?;
    // Any command-buffer may be in flight several times, so that flag of earlier versions is harmless.
    let flags =
        properties.get(CL_COMMAND_BUFFER_FLAGS_KHR).unwrap_or(0) & !CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR;
    let of_others = CL_COMMAND_BUFFER_MUTABLE_KHR | CL_COMMAND_BUFFER_DEVICE_SIDE_SYNC_KHR;
    let code = if flags & !of_others == 0 { CL_INVALID_PROPERTY } else { CL_INVALID_VALUE };
    require!(flags == 0, code, "CL_COMMAND_BUFFER_FLAGS_KHR has the unsupported bits {flags:#x}");
    let state = Mutex::new(State::Recording { commands: Vec::new(), sync_points: 0 });
    created(CommandBuffer { id: Id::new(), queue, properties, state })
}

pub fn finalize(buffer: Handle<CommandBuffer>) -> Result {
    let buffer = buffer.get()?;
    let mut state = lock(&buffer.state);
    let State::Recording { commands, .. } = &mut *state else {
        bail!(CL_INVALID_OPERATION, "command_buffer is finalized already")
    };
    *state = State::Executable(Recording::new(&root().fuser, commands));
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
    let commands = match &*lock(&buffer.state) {
        State::Executable(recording) => recording.commands(),
        State::Recording { .. } => bail!(CL_INVALID_OPERATION, "command_buffer is not finalized"),
    };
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
        CL_COMMAND_BUFFER_STATE_KHR => Info::of(match *lock(&buffer.state) {
            State::Recording { .. } => CL_COMMAND_BUFFER_STATE_RECORDING_KHR,
            State::Executable(_) => CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR,
        }),
        CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR => Info::list(buffer.properties.words.iter().copied()),
        CL_COMMAND_BUFFER_CONTEXT_KHR => Info::of(buffer.queue.context.handle()),
        _ => return Err(unknown_query(name)),
    })
}

/// A validated command. The stub of a call that returns one takes the sync-point arguments, and records it.
pub struct CommandToRecord {
    buffer: Arc<CommandBuffer>,
    command: Option<Arc<Command>>,
}

impl CommandToRecord {
    fn new(
        buffer: Handle<CommandBuffer>,
        queue: Handle<Queue>,
        properties: In<u64>,
        make: impl FnOnce(Handle<Queue>) -> Enqueued,
    ) -> Result<Self> {
        let buffer = buffer.get()?;
        require!(
            queue.is_null(),
            CL_INVALID_COMMAND_QUEUE,
            "command_queue is {:#x}, and must be NULL",
            queue.address()
        );
        Properties::read(properties, &[], CL_INVALID_VALUE)?;
        Ok(Self { command: make(buffer.queue.handle())?.into_command(), buffer })
    }

    pub fn append(self, count: u32, list: In<u32>, sync_point: Out<u32>, mutable: Out<usize>) -> Result {
        require!(
            mutable.is_null(),
            CL_INVALID_VALUE,
            "mutable_handle is {:#x}, and must be NULL",
            mutable.address()
        );
        let name = "sync_point_wait_list";
        let code = CL_INVALID_SYNC_POINT_WAIT_LIST_KHR;
        let State::Recording { commands, sync_points } = &mut *lock(&self.buffer.state) else {
            bail!(CL_INVALID_OPERATION, "command_buffer is finalized")
        };
        for point in list.optional_list(count, name, code)? {
            require!(
                (1..=*sync_points).contains(&point),
                code,
                "{name} has {point}, which no command has returned"
            );
        }
        commands.extend(self.command);
        *sync_points += 1;
        sync_point.write(*sync_points);
        Ok(())
    }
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
    nd_range(kernel: Handle<Kernel>, dimensions: u32, offset: In<u64>, global: In<u64>, local: In<u64>)
        => launch::nd_range::<true>;
    svm_copy(target: Address, source: Address, size: usize) => copy_without_blocking;
    svm_fill(target: Address, pattern: In<u8>, pattern_size: usize, size: usize)
        => svm::fill::<CL_COMMAND_SVM_MEMFILL>;
}
