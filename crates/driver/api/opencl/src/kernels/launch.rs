//! Launching kernels and native kernels.

use std::sync::Arc;

use keel_abi::program::KernelInfo;
use keel_core::command::Command;
use keel_core::command::queue::Submission;
use keel_core::device::operation::Range;
use keel_core::device::properties::Properties;
use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::memory::Access;
use keel_core::{bail, error, require};
use keel_objects::kernel::check_group_size;
use opencl_sys::*;

use crate::common::handle::Handle;
use crate::common::pointers::{In, InList, Out};
use crate::kernels::kernel::Kernel;
use crate::memory::mem_object::{Mem, buffer_for};
use crate::queues::enqueue::{Enqueued, PendingCommand};
use crate::queues::queue::Queue;

pub fn resolve(queue: Handle<Queue>, kernel: Handle<Kernel>) -> Result<(Arc<Queue>, Arc<Kernel>)> {
    let queue = queue.get()?;
    let kernel = kernel.get()?;
    queue.context.check_same(&kernel.program.context, &"kernel")?;
    Ok((queue, kernel))
}

/// Reads a list of sizes, and fills the dimensions beyond it with `unused`.
fn read_sizes(list: In<u64>, dimensions: u32, unused: u64) -> Option<[u64; 3]> {
    // SAFETY: the list is null or has `work_dim` elements, and `d` is below that.
    let size = |d: u32| if d < dimensions { unsafe { list.at(d as usize) } } else { Some(unused) };
    Some([size(0)?, size(1)?, size(2)?])
}

/// A launch's range as the application gives it. A list that was null is `None`.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub dimensions: u32,
    pub offset: Option<[u64; 3]>,
    pub global: Option<[u64; 3]>,
    pub local: Option<[u64; 3]>,
}

impl Sizes {
    pub fn read(dimensions: u32, offset: In<u64>, global: In<u64>, local: In<u64>) -> Result<Self> {
        require!(
            (1..=3).contains(&dimensions),
            CL_INVALID_WORK_DIMENSION,
            "work_dim is {dimensions}, and must be 1, 2 or 3"
        );
        Ok(Self {
            dimensions,
            offset: read_sizes(offset, dimensions, 0),
            global: read_sizes(global, dimensions, 1),
            local: read_sizes(local, dimensions, 1),
        })
    }

    /// Takes the lists that are missing from `earlier`, without the dimensions that this range lacks.
    pub fn or(self, earlier: Self) -> Self {
        let kept = |list: Option<[u64; 3]>, unused| {
            list.map(|it| std::array::from_fn(|d| if d < self.dimensions as usize { it[d] } else { unused }))
        };
        Self {
            dimensions: self.dimensions,
            offset: self.offset.or(kept(earlier.offset, 0)),
            global: self.global.or(kept(earlier.global, 1)),
            local: self.local.or(kept(earlier.local, 1)),
        }
    }
}

/// Returns the range without its local size, or `None` if it has no work-item.
fn global_range(Sizes { dimensions, offset, global, .. }: Sizes) -> Result<Option<Range>> {
    let Some(global) = global.filter(|global| !global.contains(&0)) else { return Ok(None) };
    let offset = offset.unwrap_or([0; 3]);
    let used = dimensions as usize;
    require!(
        global
            .iter()
            .try_fold(1, |product: u64, &size| product.checked_mul(size))
            .is_some_and(|items| items < 1 << 63),
        CL_INVALID_GLOBAL_WORK_SIZE,
        "global_work_size {:?} has more than 2^63 work-items",
        &global[..used]
    );
    require!(
        (0..3).all(|d| offset[d].checked_add(global[d]).is_some()),
        CL_INVALID_GLOBAL_OFFSET,
        "global_work_offset {:?} and global_work_size {:?} overflow",
        &offset[..used],
        &global[..used]
    );
    Ok(Some(Range { dimensions, offset, global, local: None }))
}

fn check_local_size(
    device: &Properties,
    kernel: &KernelInfo,
    range: &Range,
    given: Option<[u64; 3]>,
) -> Result<Option<[u32; 3]>> {
    let required = kernel.required_group_size.map(|size| size.map(u64::from));
    let lanes = u64::from(device.sub_group_size(kernel));
    let sub_groups = kernel.required_sub_group_count.map(u64::from);
    let Some(local) = given.or(required).or(sub_groups.map(|count| [count * lanes, 1, 1])) else {
        return Ok(None);
    };
    let name = &kernel.name;
    let code = CL_INVALID_WORK_GROUP_SIZE;
    let shown = &local[..range.dimensions as usize];
    require!(
        local[shown.len()..].iter().all(|&size| size == 1),
        code,
        "work_dim is {}, but kernel {name} requires {local:?}",
        shown.len()
    );
    let checked = check_group_size(device, kernel, shown)?;
    let items: u64 = local.iter().product();
    if let Some(count) = sub_groups {
        require!(
            items.div_ceil(lanes) == count,
            code,
            "local_work_size is {shown:?}, but kernel {name} requires {count} sub-groups of {lanes}"
        );
    }
    require!(
        !kernel.uniform_groups || (0..3).all(|d| range.global[d].is_multiple_of(local[d])),
        code,
        "local_work_size {shown:?} does not divide global_work_size {:?}, as it must for kernel {name}",
        &range.global[..shown.len()]
    );
    Ok(Some(checked))
}

/// Returns `None` if the range has no work-item.
pub fn checked_range(device: &Properties, kernel: &KernelInfo, sizes: Sizes) -> Result<Option<Range>> {
    let Some(range) = global_range(sizes)? else { return Ok(None) };
    Ok(Some(Range { local: check_local_size(device, kernel, &range, sizes.local)?, ..range }))
}

fn launch(queue: Arc<Queue>, kernel: &Kernel, kind: cl_command_type, sizes: Sizes) -> Enqueued {
    let (program, index) = kernel.instance(&queue.device)?;
    let info = &program.module.kernels[index];
    let range = checked_range(queue.device.properties(), info, sizes)?;
    let mut arguments = lock(&kernel.arguments);
    let Some(range) = range else {
        arguments.check(info)?;
        return Ok(PendingCommand::no_op(queue, kind));
    };
    Ok(PendingCommand::new(queue, kind, Submission::Run(arguments.launch_now(program, index, range)?)))
}

pub fn nd_range(
    queue: Handle<Queue>,
    kernel: Handle<Kernel>,
    dimensions: u32,
    offset: In<u64>,
    global: In<u64>,
    local: In<u64>,
) -> Enqueued {
    let (queue, kernel) = resolve(queue, kernel)?;
    launch(queue, &kernel, CL_COMMAND_NDRANGE_KERNEL, Sizes::read(dimensions, offset, global, local)?)
}

pub fn task(queue: Handle<Queue>, kernel: Handle<Kernel>) -> Enqueued {
    let (queue, kernel) = resolve(queue, kernel)?;
    let sizes = Sizes { dimensions: 1, offset: None, global: Some([1; 3]), local: Some([1; 3]) };
    launch(queue, &kernel, CL_COMMAND_TASK, sizes)
}

pub fn suggest_local_size(
    queue: Handle<Queue>,
    kernel: Handle<Kernel>,
    dimensions: u32,
    offset: In<u64>,
    global: In<u64>,
    suggested: Out<usize>,
) -> Result {
    let (queue, kernel) = resolve(queue, kernel)?;
    let (program, index) = kernel.instance(&queue.device)?;
    let Some(range) = global_range(Sizes::read(dimensions, offset, global, Out::NULL.as_input())?)? else {
        bail!(CL_INVALID_GLOBAL_WORK_SIZE, "global_work_size is NULL, or has a 0")
    };
    let suggested = suggested.required("suggested_local_work_size")?;
    lock(&kernel.arguments).check(kernel.info())?;
    let required = check_local_size(queue.device.properties(), kernel.info(), &range, None).ok().flatten();
    let sizes = required.unwrap_or_else(|| program.executable.group_size(index, range.global));
    let sizes = sizes.map(|size| size as usize);
    // SAFETY: `suggested_local_work_size` has room for `work_dim` sizes.
    unsafe { suggested.write_all(&sizes[..dimensions as usize]) };
    Ok(())
}

/// A piece of a native kernel's arguments, aligned for any type that they may hold.
#[repr(C, align(128))]
#[derive(Clone, Copy)]
struct AlignedChunk([u8; 128]);

pub fn native(
    queue: Handle<Queue>,
    function: Option<extern "C" fn(*mut u8)>,
    arguments: In<u8>,
    size: usize,
    count: u32,
    buffers: In<Handle<Mem>>,
    places: In<usize>,
) -> Enqueued {
    let queue = queue.get()?;
    require!(
        queue.device.properties().capabilities.runs_host_functions,
        CL_INVALID_OPERATION,
        "the device of command_queue runs no native kernel"
    );
    let function = function.ok_or_else(|| error!(CL_INVALID_VALUE, "user_func is NULL"))?;
    require!(
        arguments.is_null() == (size == 0),
        CL_INVALID_VALUE,
        "args is {:#x}, but cb_args is {size}",
        arguments.address()
    );
    let buffers = buffers.optional_list(count, "mem_list", CL_INVALID_VALUE)?;
    let places = places.optional_list(count, "args_mem_loc", CL_INVALID_VALUE)?;
    // SAFETY: `args` is null or points to `cb_args` bytes.
    let given = unsafe { arguments.bytes(size) };
    let mut block = given.unwrap_or_default().to_vec();
    let mut command = Command::new(queue.target());
    for (index, (buffer, place)) in buffers.into_iter().zip(places).enumerate() {
        let slot =
            block.get_mut(place.wrapping_sub(arguments.address())..).and_then(|rest| rest.first_chunk_mut());
        let slot = slot.ok_or_else(|| {
            error!(CL_INVALID_VALUE, "args_mem_loc[{index}] is {place:#x}, which is outside args")
        })?;
        let address = if buffer.is_null() {
            0
        } else {
            let buffer = buffer_for(&queue, buffer, &format!("mem_list[{index}]"))?;
            command.uses(buffer.core.clone(), Access::Write)?
        };
        *slot = address.to_ne_bytes();
    }
    let command = command.calling(move || {
        let mut chunks = vec![AlignedChunk([0; 128]); block.len().div_ceil(128)];
        for (chunk, bytes) in chunks.iter_mut().zip(block.chunks(128)) {
            chunk.0[..bytes.len()].copy_from_slice(bytes);
        }
        function(if chunks.is_empty() { std::ptr::null_mut() } else { chunks.as_mut_ptr().cast() });
    });
    Ok(PendingCommand::run(queue, CL_COMMAND_NATIVE_KERNEL, command))
}
