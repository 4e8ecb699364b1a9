//! The queries on a kernel.

use std::sync::Arc;

use keel_abi::program::{Access, ArgumentKind, KernelInfo};
use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::{bail, require};
use opencl_sys::*;

use crate::common::handle::{Handle, Object};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, InList, Out};
use crate::devices::device::{Device, position};
use crate::kernels::kernel::Kernel;

pub fn info(kernel: Handle<Kernel>, name: cl_kernel_info) -> Result<Info> {
    let kernel = kernel.get()?;
    Ok(match name {
        CL_KERNEL_FUNCTION_NAME => Info::text(&kernel.info().name),
        CL_KERNEL_NUM_ARGS => Info::of(kernel.info().arguments.len() as u32),
        CL_KERNEL_REFERENCE_COUNT => Info::of(kernel.id().references()),
        CL_KERNEL_CONTEXT => Info::of(kernel.program.context.handle()),
        CL_KERNEL_PROGRAM => Info::of(kernel.program.handle()),
        CL_KERNEL_ATTRIBUTES => Info::text(&kernel.info().attributes),
        _ => return Err(unknown_query(name)),
    })
}

pub fn argument_info(kernel: Handle<Kernel>, index: u32, name: cl_kernel_arg_info) -> Result<Info> {
    let kernel = kernel.get()?;
    let argument = kernel.argument(index)?;
    let bit = |is_set: bool, bit: u32| if is_set { u64::from(bit) } else { 0 };
    Ok(match name {
        CL_KERNEL_ARG_ADDRESS_QUALIFIER => Info::of(match argument.kind {
            ArgumentKind::Global | ArgumentKind::Image { .. } => CL_KERNEL_ARG_ADDRESS_GLOBAL,
            ArgumentKind::Constant => CL_KERNEL_ARG_ADDRESS_CONSTANT,
            ArgumentKind::Local { .. } => CL_KERNEL_ARG_ADDRESS_LOCAL,
            ArgumentKind::Value | ArgumentKind::Sampler => CL_KERNEL_ARG_ADDRESS_PRIVATE,
        }),
        CL_KERNEL_ARG_ACCESS_QUALIFIER => Info::of(match argument.kind {
            ArgumentKind::Image { access: Access::Read, .. } => CL_KERNEL_ARG_ACCESS_READ_ONLY,
            ArgumentKind::Image { access: Access::Write, .. } => CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
            ArgumentKind::Image { access: Access::ReadWrite, .. } => CL_KERNEL_ARG_ACCESS_READ_WRITE,
            _ => CL_KERNEL_ARG_ACCESS_NONE,
        }),
        CL_KERNEL_ARG_TYPE_NAME => Info::text(&argument.type_name),
        CL_KERNEL_ARG_TYPE_QUALIFIER => Info::of(
            bit(argument.is_const || argument.kind == ArgumentKind::Constant, CL_KERNEL_ARG_TYPE_CONST)
                | bit(argument.is_restrict, CL_KERNEL_ARG_TYPE_RESTRICT)
                | bit(argument.is_volatile, CL_KERNEL_ARG_TYPE_VOLATILE),
        ),
        CL_KERNEL_ARG_NAME => Info::text(&argument.name),
        _ => return Err(unknown_query(name)),
    })
}

/// Returns the device that a query refers to, and the kernel as it was built for that device.
fn on_device(kernel: &Kernel, device: Handle<Device>) -> Result<(&Arc<Device>, &KernelInfo)> {
    let device = match &kernel.program.devices[..] {
        [only] if device.is_null() => only,
        devices => &devices[position(devices, &*device.get()?, "kernel")?],
    };
    Ok((
        device,
        kernel.instance(device).map_or(kernel.info(), |(loaded, index)| &loaded.module.kernels[index]),
    ))
}

fn max_group_size(device: &Device, kernel: &KernelInfo) -> usize {
    let limit = device.properties().max_group_items;
    let required = kernel
        .required_group_size
        .map(|size| size.iter().fold(1u32, |product, &it| product.saturating_mul(it)));
    required.unwrap_or(limit).min(limit) as usize
}

pub fn group_info(
    kernel: Handle<Kernel>,
    device: Handle<Device>,
    name: cl_kernel_work_group_info,
) -> Result<Info> {
    let kernel = kernel.get()?;
    let (device, info) = on_device(&kernel, device)?;
    Ok(match name {
        CL_KERNEL_WORK_GROUP_SIZE => {
            let advised =
                device.properties().advised_group_items.filter(|_| info.required_group_size.is_none());
            Info::of(advised.map_or(max_group_size(device, info), |items| items as usize))
        }
        CL_KERNEL_COMPILE_WORK_GROUP_SIZE => {
            Info::list(info.required_group_size.unwrap_or([0; 3]).map(|it| it as usize))
        }
        CL_KERNEL_LOCAL_MEM_SIZE => Info::of(lock(&kernel.arguments).local_bytes(info)),
        CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE => {
            Info::of(device.properties().preferred_group_multiple())
        }
        CL_KERNEL_PRIVATE_MEM_SIZE => Info::of(info.private_bytes),
        CL_KERNEL_SPILL_MEM_SIZE_INTEL => Info::of(0u64),
        CL_KERNEL_GLOBAL_WORK_SIZE => {
            bail!(CL_INVALID_VALUE, "only a built-in kernel has CL_KERNEL_GLOBAL_WORK_SIZE")
        }
        _ => return Err(unknown_query(name)),
    })
}

pub fn sub_group_info(
    kernel: Handle<Kernel>,
    device: Handle<Device>,
    name: cl_kernel_sub_group_info,
    input_size: usize,
    input: In<usize>,
    size: usize,
    value: Out<u8>,
    size_ret: Out<usize>,
) -> Result {
    const WORD: usize = size_of::<usize>();
    let kernel = kernel.get()?;
    let (device, info) = on_device(&kernel, device)?;
    let lanes = device.properties().sub_group_size(info) as usize;
    let limit = max_group_size(device, info);
    // Returns the product of the input's sizes, of which there may be up to `most`.
    let input = |most: usize| {
        let is_valid = input_size.is_multiple_of(WORD) && (1..=most).contains(&(input_size / WORD));
        require!(
            is_valid,
            CL_INVALID_VALUE,
            "input_value_size is {input_size}, and must be that of 1 to {most} sizes"
        );
        Ok(input.list((input_size / WORD) as u32, "input_value")?.into_iter().fold(1, usize::saturating_mul))
    };
    let answer = match name {
        CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE => input(3).map(|_| Info::of(lanes))?,
        CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE => Info::of(input(3)?.div_ceil(lanes)),
        CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT => {
            let count = input(1)?;
            let local = match info.required_group_size {
                Some(required) if limit.div_ceil(lanes) == count => required.map(|it| it as usize),
                None if (1..=limit / lanes).contains(&count) => [count * lanes, 1, 1],
                _ => [0; 3],
            };
            // The size of the output buffer says how many dimensions are wanted.
            Info::list(local.into_iter().take(if size == 0 { 3 } else { (size / WORD).max(1) }))
        }
        CL_KERNEL_MAX_NUM_SUB_GROUPS => Info::of(limit.div_ceil(lanes)),
        CL_KERNEL_COMPILE_NUM_SUB_GROUPS => Info::of(info.required_sub_group_count.unwrap_or(0) as usize),
        CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL => {
            Info::of(info.required_sub_group_size.unwrap_or(0) as usize)
        }
        _ => return Err(unknown_query(name)),
    };
    answer.send(size, value, size_ret)
}
