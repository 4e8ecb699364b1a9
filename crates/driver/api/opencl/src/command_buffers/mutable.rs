//! `cl_khr_command_buffer_mutable_dispatch`.
//!
//! An update makes new commands, so a replay that is in flight keeps the ones that it was enqueued with.

use std::collections::BTreeMap;

use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::{error, require};
use opencl_sys::*;

use crate::command_buffers::command_buffer::{CommandBuffer, MUTABLE_COMMANDS, MutableCommand};
use crate::command_buffers::dispatch::Dispatch;
use crate::common::handle::{Handle, Object};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, InList};
use crate::kernels::launch::Sizes;

/// `cl_mutable_dispatch_arg_khr` and `cl_mutable_dispatch_exec_info_khr`, which have the same layout.
#[repr(C)]
#[derive(Clone, Copy)]
struct Setting {
    key: u32,
    size: usize,
    value: In<u8>,
}

/// `cl_mutable_dispatch_config_khr`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Update {
    command: usize,
    argument_count: u32,
    pointer_count: u32,
    info_count: u32,
    dimensions: u32,
    arguments: In<Setting>,
    pointers: In<Setting>,
    infos: In<Setting>,
    offset: In<u64>,
    global: In<u64>,
    local: In<u64>,
}

fn named(command: usize) -> Result<MutableCommand> {
    let found = MUTABLE_COMMANDS.get(command);
    Ok(*found.map_err(|why| error!(CL_INVALID_MUTABLE_COMMAND_KHR, "{why}"))?)
}

impl Update {
    fn apply(&self, dispatch: &mut Dispatch) -> Result {
        let arguments = self.arguments.optional_list(self.argument_count, "arg_list", CL_INVALID_VALUE)?;
        let pointers = self.pointers.optional_list(self.pointer_count, "arg_svm_list", CL_INVALID_VALUE)?;
        let infos = self.infos.optional_list(self.info_count, "exec_info_list", CL_INVALID_VALUE)?;
        for (is_changed, field, name) in [
            (!arguments.is_empty() || !pointers.is_empty(), CL_MUTABLE_DISPATCH_ARGUMENTS_KHR, "arguments"),
            (!infos.is_empty(), CL_MUTABLE_DISPATCH_EXEC_INFO_KHR, "execution information"),
            (!self.offset.is_null(), CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR, "global offset"),
            (!self.global.is_null(), CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR, "global size"),
            (!self.local.is_null(), CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR, "local size"),
        ] {
            require!(
                !is_changed || dispatch.updatable_fields() & field != 0,
                CL_INVALID_OPERATION,
                "the command's updatable fields do not include its {name}"
            );
        }
        let Dispatch { kernel, arguments: target, sizes, .. } = dispatch;
        for Setting { key, size, value } in arguments {
            kernel.set_argument(target, key, size, value)?;
        }
        for Setting { key, value, .. } in pointers {
            kernel.set_address(target, key, value.address(), CL_INVALID_ARG_VALUE)?;
        }
        for Setting { key, size, value } in infos {
            kernel.check_exec_info(key, size, value)?;
        }
        let dimensions = if self.dimensions == 0 { sizes.dimensions } else { self.dimensions };
        *sizes = Sizes::read(dimensions, self.offset, self.global, self.local)?.or(*sizes);
        Ok(())
    }
}

pub fn update(buffer: Handle<CommandBuffer>, count: u32, kinds: In<u32>, updates: In<In<Update>>) -> Result {
    let buffer = buffer.get()?;
    require!(
        buffer.is_mutable,
        CL_INVALID_OPERATION,
        "command_buffer was created without CL_COMMAND_BUFFER_MUTABLE_KHR"
    );
    let state = &mut *lock(&buffer.state);
    require!(state.is_finalized, CL_INVALID_OPERATION, "command_buffer is not finalized");
    let kinds = kinds.optional_list(count, "config_types", CL_INVALID_VALUE)?;
    let updates = updates.optional_list(count, "configs", CL_INVALID_VALUE)?;
    // Only copies change until all is known to be valid.
    let mut copies = BTreeMap::new();
    for (index, (kind, update)) in kinds.into_iter().zip(updates).enumerate() {
        require!(
            kind == CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR,
            CL_INVALID_VALUE,
            "config_types[{index}] is the unknown type {kind}"
        );
        let update = update.get().ok_or_else(|| error!(CL_INVALID_VALUE, "configs[{index}] is NULL"))?;
        let MutableCommand { buffer: owner, position } = named(update.command)?;
        require!(
            owner.address() == buffer.handle().address(),
            CL_INVALID_MUTABLE_COMMAND_KHR,
            "configs[{index}] names a command of another command-buffer"
        );
        update.apply(copies.entry(position).or_insert_with(|| state.dispatches[&position].1.clone()))?;
    }
    let commands = copies.values_mut().map(|it| it.command(&buffer.queue)).collect::<Result<Vec<_>>>()?;
    for ((position, dispatch), command) in copies.into_iter().zip(commands) {
        state.replace(position, dispatch, command);
    }
    Ok(())
}

pub fn info(command: usize, name: cl_mutable_command_info_khr) -> Result<Info> {
    let MutableCommand { buffer, position } = named(command)?;
    let buffer = buffer.get()?;
    let state = lock(&buffer.state);
    let Dispatch { kernel, properties, sizes, .. } = &state.dispatches[&position].1;
    let list = |values: Option<[u64; 3]>| {
        Info::list(values.unwrap_or_default().into_iter().take(sizes.dimensions as usize))
    };
    Ok(match name {
        CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR => Info::of(buffer.queue.handle()),
        CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR => Info::of(buffer.handle()),
        CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR => Info::of(CL_COMMAND_NDRANGE_KERNEL),
        CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR => Info::list(properties.words.iter().copied()),
        CL_MUTABLE_DISPATCH_KERNEL_KHR => Info::of(kernel.handle()),
        CL_MUTABLE_DISPATCH_DIMENSIONS_KHR => Info::of(sizes.dimensions),
        CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR => list(sizes.offset),
        CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR => list(sizes.global),
        CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR => list(sizes.local),
        _ => return Err(unknown_query(name)),
    })
}
