//! The calls of `ZE_experimental_mutable_command_list`. An update takes effect when the list is closed again.

use std::sync::Arc;

use keel_core::command::arguments::Arguments;
use keel_core::error::Result;
use keel_core::{bail, require};
use keel_ffi::{In, Out};

use crate::Handle;
use crate::errors::{Code, check_enumeration};
use crate::event::EVENTS;
use crate::kernel::KERNELS;
use crate::launch::kernel_for;
use crate::list::LISTS;
use crate::mutable_command::{ALL, Draft, Field, Permissions};
use crate::recorded_launch::GroupCount;
use crate::structure::{self, Descriptor, Header, body_of, structure};

structure!(IdDescriptor = 0x2_0017 { flags: u32 });
structure!(UpdateDescriptor = 0x2_0018 { flags: u32 });
structure!(NewArgument = 0x2_0019 { id: u64, index: u32, size: usize, value: In<u8> });
structure!(NewGroupCount = 0x2_001A { id: u64, groups: In<GroupCount> });
structure!(NewGroupSize = 0x2_001B { id: u64, size: [u32; 3] });
structure!(NewOffset = 0x2_001C { id: u64, offset: [u32; 3] });

pub fn next_id(list: Handle, descriptor: Descriptor<IdDescriptor>, id: Out<u64>) -> Result {
    name_next(list, descriptor, &[], id)
}

pub fn next_id_with_kernels(
    list: Handle,
    descriptor: Descriptor<IdDescriptor>,
    count: u32,
    kernels: In<Handle>,
    id: Out<u64>,
) -> Result {
    // SAFETY: `phKernels` has `numKernels` elements.
    name_next(list, descriptor, unsafe { kernels.slice(count as usize, "phKernels") }?, id)
}

fn name_next(list: Handle, descriptor: Descriptor<IdDescriptor>, kernels: &[Handle], id: Out<u64>) -> Result {
    let list = LISTS.get(list)?;
    let flags = structure::read(descriptor, "desc")?.flags;
    check_enumeration(flags, 0xFF, "flags")?;
    require!(
        flags <= ALL,
        Code::UnsupportedFeature,
        "flags asks for the arguments of graphs, which Keel lacks"
    );
    let permissions = Permissions {
        fields: if flags == 0 { ALL & !(Field::Kernel as u32) } else { flags },
        kernels: kernels.iter().map(|&it| kernel_for(&list, it)).collect::<Result<_>>()?,
    };
    id.give("pCommandId", || {
        list.mutate(|commands, is_closed| {
            require!(!is_closed, Code::InvalidArgument, "the command list is closed");
            Ok(commands.name_next(permissions))
        })
    })
}

fn edit(list: Handle, edit: impl FnOnce(&mut Draft) -> Result) -> Result {
    LISTS.get(list)?.mutate(|commands, _| commands.update(edit))
}

pub fn update(list: Handle, descriptor: Descriptor<UpdateDescriptor>) -> Result {
    check_enumeration(structure::read(descriptor, "desc")?.flags, 0, "flags")?;
    edit(list, |draft| structure::chain(descriptor).try_for_each(|(kind, link)| apply(draft, kind, link)))
}

fn apply(draft: &mut Draft, kind: u32, link: In<Header>) -> Result {
    if let Some(NewArgument { id, index, size, value }) = body_of(link) {
        let launch = draft.launch(id, Field::Arguments)?;
        launch.kernel.set_argument(&mut launch.state.arguments, index, size, value)?;
    } else if let Some(NewGroupCount { id, groups }) = body_of(link) {
        draft.launch(id, Field::GroupCount)?.groups = groups.read("pGroupCount")?;
    } else if let Some(NewGroupSize { id, size }) = body_of(link) {
        draft.launch(id, Field::GroupSize)?.state.group_size = size;
    } else if let Some(NewOffset { id, offset }) = body_of(link) {
        draft.launch(id, Field::GlobalOffset)?.state.offset = offset.map(u64::from);
    } else {
        bail!(Code::InvalidArgument, "pNext has stype {kind:#x}, which is no update of a command");
    }
    Ok(())
}

pub fn update_signal(list: Handle, id: u64, event: Handle) -> Result {
    edit(list, |draft| {
        let signal = (event != 0).then(|| EVENTS.get(event)).transpose()?;
        draft.command(id, Field::SignalEvent)?.entry.signals = signal.into_iter().collect();
        Ok(())
    })
}

/// A null list or a null element removes the waits that it stands for.
pub fn update_waits(list: Handle, id: u64, count: u32, events: In<Handle>) -> Result {
    edit(list, |draft| {
        let command = draft.command(id, Field::WaitEvents)?;
        let slots = command.wait_slots;
        require!(
            events.is_null() || count as usize == slots,
            Code::InvalidSize,
            "numWaitEvents is {count}, but the command was appended with {slots}"
        );
        // SAFETY: `phWaitEvents` is null or has `numWaitEvents` elements, which is `slots`.
        let handles = (0..slots).filter_map(|index| unsafe { events.at(index) });
        command.entry.waits =
            handles.filter(|&it| it != 0).map(|it| EVENTS.get(it)).collect::<Result<_>>()?;
        Ok(())
    })
}

/// The new kernel has no arguments until they are updated.
pub fn update_kernels(list: Handle, count: u32, ids: In<u64>, kernels: In<Handle>) -> Result {
    // SAFETY: `pCommandId` has `numKernels` elements.
    let ids = unsafe { ids.slice(count as usize, "pCommandId") }?;
    // SAFETY: `phKernels` has `numKernels` elements.
    let kernels = unsafe { kernels.slice(count as usize, "phKernels") }?;
    edit(list, |draft| {
        for (&id, &kernel) in ids.iter().zip(kernels) {
            let kernel = KERNELS.get(kernel)?;
            let allowed = &draft.command(id, Field::Kernel)?.permissions.kernels;
            require!(
                allowed.iter().any(|it| Arc::ptr_eq(it, &kernel)),
                Code::InvalidKernelHandle,
                "kernel {} was not listed when the ID {id} was asked for",
                kernel.info().name
            );
            let launch = draft.launch(id, Field::Kernel)?;
            launch.state.arguments = Arguments::new(kernel.info());
            launch.kernel = kernel;
        }
        Ok(())
    })
}
