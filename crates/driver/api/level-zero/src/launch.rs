//! Kernel launches. An indirect launch reads its work-group counts only when it runs.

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
use crate::kernel::{KERNELS, Kernel, LaunchState};
use crate::list::{LISTS, List, SyncEvents};
use crate::list_entry::Action;
use crate::memory::required;
use crate::recorded_launch::{GroupCount, RecordedLaunch, range};
use crate::transfer::load;

pub fn kernel_for(list: &List, kernel: Handle) -> Result<Arc<Kernel>> {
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

fn command(kernel: &Kernel, launch_state: &LaunchState, range: Range) -> Result<Command> {
    launch_state.arguments.launch(kernel.program.clone(), kernel.index, range)
}

pub fn launch(list: Handle, kernel: Handle, groups: In<GroupCount>, sync: SyncEvents) -> Result {
    let list = LISTS.get(list)?;
    let kernel = kernel_for(&list, kernel)?;
    let groups = groups.read("pLaunchFuncArgs")?;
    if list.is_mutable {
        return list.append_launch(RecordedLaunch::new(kernel, groups, false), sync);
    }
    let mut launch_state = lock(&kernel.launch_state);
    let action = match range(&launch_state, groups)? {
        None => Action::NoOp,
        Some(range) if list.is_immediate() => {
            Action::Run(launch_state.arguments.launch_now(&kernel.program, kernel.index, range)?)
        }
        Some(range) => Action::Run(Arc::new(command(&kernel, &launch_state, range)?)),
    };
    drop(launch_state);
    list.append(action, sync)
}

pub fn launch_cooperative(list: Handle, kernel: Handle, groups: In<GroupCount>, sync: SyncEvents) -> Result {
    let list = LISTS.get(list)?;
    let kernel = kernel_for(&list, kernel)?;
    list.append_launch(RecordedLaunch::new(kernel, groups.read("pLaunchFuncArgs")?, true), sync)
}

pub fn launch_indirect(list: Handle, kernel: Handle, groups: In<u8>, sync: SyncEvents) -> Result {
    launch_deferred(list, &[kernel], None, groups, sync)
}

pub fn launch_several(
    list: Handle,
    most: u32,
    kernels: In<Handle>,
    count: In<u8>,
    groups: In<u8>,
    sync: SyncEvents,
) -> Result {
    let count = required(count, "pCountBuffer")?;
    // SAFETY: `phKernels` has `numKernels` elements.
    let kernels = unsafe { kernels.slice(most as usize, "phKernels") }?;
    launch_deferred(list, kernels, Some(count), groups, sync)
}

/// Appends indirect launches. `count` is the address of the number of kernels that run.
fn launch_deferred(
    list: Handle,
    kernels: &[Handle],
    count: Option<usize>,
    groups: In<u8>,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let groups = required(groups, "pLaunchArgumentsBuffer")?;
    let snapshot = |&kernel: &Handle| {
        let kernel = kernel_for(&list, kernel)?;
        let launch_state = lock(&kernel.launch_state).clone();
        launch_state.arguments.check(kernel.info())?;
        Ok((kernel, launch_state))
    };
    let kernels = kernels.iter().map(snapshot).collect::<Result<Vec<_>>>()?;
    let run = move |_: &Event| {
        let count = match count {
            // SAFETY: `pCountBuffer` holds a `u32` for as long as the list may run.
            Some(address) => unsafe { load::<u32>(address) }? as usize,
            None => kernels.len(),
        };
        let too_many = || error!(Code::InvalidArgument, "{count} kernels are to run, of {}", kernels.len());
        for (index, (kernel, launch_state)) in kernels.get(..count).ok_or_else(too_many)?.iter().enumerate() {
            // SAFETY: `pLaunchArgumentsBuffer` holds a group count for each kernel, for as long as the list may
            // run.
            let counts = unsafe { load(groups + index * size_of::<GroupCount>()) }?;
            if let Some(range) = range(launch_state, counts)? {
                run_now(command(kernel, launch_state, range)?)?;
            }
        }
        Ok(())
    };
    list.append(Action::Deferred(Arc::new(run)), sync)
}
