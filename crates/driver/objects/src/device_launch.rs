//! Launches from kernels.
//!
//! A kernel only writes its launches to a queue, which `include/keel/cuda/launch_queue.h` defines. They run one by one
//! when it has ended, each with its own descendants before the next. That satisfies every order that streams and events
//! can ask for. CUDA does not promise that a child runs beside its parent.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError};

use keel_abi::program::{LAUNCH_QUEUE_POINTER, kernel_number};
use keel_core::command::Command;
use keel_core::command::arguments::Arguments;
use keel_core::command::queue::run_now;
use keel_core::device::Purpose;
use keel_core::error::{Cause, Fault, Result};
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::{Owner, Request};
use keel_core::{error, require};
use keel_platform::{PerProcess, root};

use crate::kernel::{GridLaunch, Kernel};
use crate::transfer::copy_now;

const QUEUE_BYTES: usize = 32 << 20;
/// The counters, and the errors that threads have yet to read. The records follow.
const HEADER_BYTES: usize = 4096;
const RECORD_BYTES: usize = 64;
/// `cudaStreamTailLaunch`
const TAIL_STREAM: u64 = 3;

/// The address of each device's queue, by the device's space. One grid uses a queue at a time. Its lock is held while
/// kernels run, and so has no rank.
static QUEUES: PerProcess<Mutex<BTreeMap<u32, Arc<Queue>>>> = PerProcess::new();

type Queue = std::sync::Mutex<Option<usize>>;

/// The first words of the queue.
#[repr(C)]
#[derive(Default)]
struct Counters {
    capacity: usize,
    used_bytes: usize,
    launches: u32,
    errors: u32,
    /// A call has failed, and its error found no room.
    has_lost_errors: usize,
}

/// A launch, whose arguments follow it.
struct Record<'a> {
    kernel: u64,
    grid: [u32; 3],
    block: [u32; 3],
    shared_bytes: u32,
    /// Its place among the grid's launches, from 1. It is 0 in a parameter buffer that was never launched.
    ticket: u32,
    stream: u64,
    arguments: &'a [u8],
}

impl<'a> Record<'a> {
    /// Takes the first record off `bytes`.
    fn take(bytes: &mut &'a [u8]) -> Option<Self> {
        let header = bytes.first_chunk::<RECORD_BYTES>()?;
        let long = |index: usize| u64::from_le_bytes(header.as_chunks().0[index]);
        let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[index]);
        let arguments = bytes.split_off(..long(0) as usize)?.get(RECORD_BYTES..)?;
        let [grid, block] = [[4, 5, 6], [7, 8, 9]].map(|indices| indices.map(word));
        Some(Self {
            kernel: long(1),
            grid,
            block,
            shared_bytes: word(10),
            ticket: word(11),
            stream: long(6),
            arguments,
        })
    }

    fn launch(&self, parent: &GridLaunch) -> Result<GridLaunch> {
        let program = &parent.kernel.program;
        let index = program.module.kernels.iter().position(|it| kernel_number(&it.name) == self.kernel);
        let name = &parent.kernel.info().name;
        let index =
            index.ok_or_else(|| error!(Cause::Function, "kernel {name} launched a pointer to no kernel"))?;
        let kernel = Kernel { program: program.clone(), index };
        let info = kernel.info();
        let mut arguments = Arguments::with_local_bytes(info, self.shared_bytes.into());
        arguments.limits = parent.arguments.limits;
        for (position, argument) in info.arguments.iter().enumerate() {
            let bytes =
                self.arguments.get(argument.offset as usize..(argument.offset + argument.size) as usize);
            let bytes = bytes.ok_or_else(|| {
                error!(Cause::Value, "kernel {name} gave kernel {} too few arguments", info.name)
            })?;
            arguments.set_bytes(info, position, bytes);
        }
        Ok(GridLaunch { kernel, grid: self.grid, block: self.block, arguments, ..parent.clone() })
    }
}

/// A command that runs the launch with all its descendants.
pub(crate) fn command(launch: &GridLaunch) -> Result<Command> {
    let own = launch.own_command()?;
    if !launch.kernel.info().launches_kernels {
        return Ok(own);
    }
    let launch = launch.clone();
    Ok(Command::new(&root().cpu).blocking_on(move || run_tree(launch.clone())))
}

fn run_tree(first: GridLaunch) -> Result {
    let program = first.kernel.program.clone();
    let queue = lock(QUEUES.get(Mutex::default)).entry(first.kernel.device().space.0).or_default().clone();
    let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
    let address = match *queue {
        Some(address) => address,
        None => {
            let request = Request {
                size: QUEUE_BYTES,
                alignment: 0,
                purpose: Purpose::Globals,
                owner: Owner::default(),
            };
            *queue.insert(root().runtime.allocations.allocate(&program.device, request)?)
        }
    };
    let pointer = program.variable(LAUNCH_QUEUE_POINTER).filter(|it| it.len() == size_of::<usize>());
    let pointer = pointer.ok_or_else(|| error!(Cause::Image, "the module lacks its queue of launches"))?;
    // SAFETY: the variable has this size, and only the lock's holder runs kernels that read it.
    unsafe { program.device.upload(pointer.start, &address.to_le_bytes()) }?;

    let mut pending = vec![first];
    while let Some(launch) = pending.pop() {
        if launch.kernel.info().launches_kernels {
            pending.extend(run_parent(&launch, address)?.into_iter().rev());
        } else {
            run_now(launch.own_command()?)?;
        }
    }
    Ok(())
}

/// Runs one grid, and returns its launches in the order in which they must run.
fn run_parent(launch: &GridLaunch, queue: usize) -> Result<Vec<GridLaunch>> {
    let mut header = [0; HEADER_BYTES / 8];
    header[0] = QUEUE_BYTES - HEADER_BYTES;
    let mut counters = Counters::default();
    // SAFETY: the queue begins with the counters, and no kernel uses it during either copy.
    unsafe {
        copy_now(header.as_ptr() as usize, queue, HEADER_BYTES)?;
        run_now(launch.own_command()?)?;
        copy_now(queue, &raw mut counters as usize, size_of::<Counters>())?;
    }
    let name = &launch.kernel.info().name;
    require!(
        counters.used_bytes <= QUEUE_BYTES - HEADER_BYTES,
        Cause::Resources,
        "the launches of kernel {name} and their arguments need more than {} MiB",
        QUEUE_BYTES >> 20
    );
    require!(
        counters.has_lost_errors == 0,
        Cause::Value,
        "hundreds of the calls that kernel {name} made to the runtime have failed"
    );
    let mut bytes = vec![0u8; counters.used_bytes];
    if !bytes.is_empty() {
        // SAFETY: the length was checked above.
        unsafe { copy_now(queue + HEADER_BYTES, bytes.as_mut_ptr() as usize, bytes.len()) }?;
    }
    let mut rest = &bytes[..];
    let mut records: Vec<_> =
        std::iter::from_fn(|| Record::take(&mut rest)).filter(|it| it.ticket != 0).collect();
    require!(
        records.len() == counters.launches as usize,
        Fault::IllegalAddress,
        "kernel {name} wrote beyond a parameter buffer, or launched one twice"
    );
    records.sort_by_key(|record| (record.stream == TAIL_STREAM, record.ticket));
    records.iter().map(|record| record.launch(launch)).collect()
}
