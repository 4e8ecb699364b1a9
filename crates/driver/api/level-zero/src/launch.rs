//! Launches, whose numbers of groups are known now or only when their turn comes.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::run_now;
use keel_core::device::is_same;
use keel_core::device::operation::Range;
use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::schedule::event::Event;
use keel_core::{error, require};
use keel_ffi::In;

use crate::Handle;
use crate::errors::Code;
use crate::kernel::{COOPERATIVE_GROUPS, KERNELS, Kernel, Settings};
use crate::list::{LISTS, List, Order};
use crate::memory::required;
use crate::script::Action;
use crate::transfer::load;

/// `ze_group_count_t`
pub type Groups = [u32; 3];

fn kernel_for(list: &List, kernel: Handle) -> Result<Arc<Kernel>> {
    let kernel = KERNELS.get(kernel)?;
    let is_own = is_same(&kernel.program.device, &list.device.core);
    require!(
        is_own,
        Code::InvalidArgument,
        "kernel {} was built for another device than the list's",
        kernel.info().name
    );
    Ok(kernel)
}

/// `None` if there are no groups.
fn range(settings: &Settings, groups: Groups) -> Result<Option<Range>> {
    if groups.contains(&0) {
        return Ok(None);
    }
    let size = settings.group_size;
    let too_many =
        || error!(Code::InvalidArgument, "{groups:?} groups of {size:?} are 2^63 work-items or more");
    Range::of_groups(groups, size, settings.offset).ok_or_else(too_many).map(Some)
}

fn command(kernel: &Kernel, settings: &Settings, range: Range) -> Result<Command> {
    settings.arguments.launch(kernel.program.clone(), kernel.index, range)
}

pub fn launch(list: Handle, kernel: Handle, groups: In<Groups>, order: Order) -> Result {
    let list = LISTS.get(list)?;
    let kernel = kernel_for(&list, kernel)?;
    let groups = groups.read("pLaunchFuncArgs")?;
    let mut settings = lock(&kernel.settings);
    let action = match range(&settings, groups)? {
        None => Action::Nothing,
        Some(range) if list.is_immediate() => {
            Action::Run(settings.arguments.launch_now(&kernel.program, kernel.index, range)?)
        }
        Some(range) => Action::Run(Arc::new(command(&kernel, &settings, range)?)),
    };
    drop(settings);
    list.append(action, order)
}

pub fn launch_cooperative(list: Handle, kernel: Handle, groups: In<Groups>, order: Order) -> Result {
    let counts = groups.read("pLaunchFuncArgs")?;
    require!(
        counts.iter().fold(1, |total: u32, &count| total.saturating_mul(count)) <= COOPERATIVE_GROUPS,
        Code::InvalidArgument,
        "{counts:?} groups are to cooperate, and the limit is {COOPERATIVE_GROUPS}"
    );
    launch(list, kernel, groups, order)
}

pub fn launch_indirect(list: Handle, kernel: Handle, groups: In<u8>, order: Order) -> Result {
    launch_late(list, &[kernel], None, groups, order)
}

pub fn launch_several(
    list: Handle,
    most: u32,
    kernels: In<Handle>,
    count: In<u8>,
    groups: In<u8>,
    order: Order,
) -> Result {
    let count = required(count, "pCountBuffer")?;
    // SAFETY: the application promises the length that the call's other arguments give.
    launch_late(list, unsafe { kernels.slice(most as usize, "phKernels") }?, Some(count), groups, order)
}

/// `count` is the address of the number of kernels that run.
fn launch_late(
    list: Handle,
    kernels: &[Handle],
    count: Option<usize>,
    groups: In<u8>,
    order: Order,
) -> Result {
    let list = LISTS.get(list)?;
    let groups = required(groups, "pLaunchArgumentsBuffer")?;
    let as_it_is = |&kernel: &Handle| {
        let kernel = kernel_for(&list, kernel)?;
        let settings = lock(&kernel.settings).clone();
        settings.arguments.check(kernel.info())?;
        Ok((kernel, settings))
    };
    let kernels = kernels.iter().map(as_it_is).collect::<Result<Vec<_>>>()?;
    let run = move |_: &Event| {
        // SAFETY: the application lends its memory for as long as the list may run.
        let count = count.map_or(Ok(kernels.len() as u32), |count| unsafe { load(count) })? as usize;
        let too_many = || error!(Code::InvalidArgument, "{count} kernels are to run, of {}", kernels.len());
        for (index, (kernel, settings)) in kernels.get(..count).ok_or_else(too_many)?.iter().enumerate() {
            // SAFETY: as above.
            let counts = unsafe { load(groups + index * size_of::<Groups>()) }?;
            if let Some(range) = range(settings, counts)? {
                run_now(command(kernel, settings, range)?)?;
            }
        }
        Ok(())
    };
    list.append(Action::Late(Arc::new(run)), order)
}
