//! A module on a GPU: the variants of its kernels, made when a launch first needs them.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use keel_abi::image;
use keel_abi::program::{ArgumentKind, KernelInfo, Module};
use keel_abi::ptx::{
    GpuVariant, Grid, MAX_BLOCK_THREADS, OLDEST_ARCHITECTURE, SHARED_ALIGNMENT, Shape, VECTOR_BYTES, WARP,
    entry_name,
};
use keel_abi::variant::KnownArgument;
use keel_build::Builder;
use keel_core::command::arguments::{known_arguments, slot};
use keel_core::device::grouping::GroupSizeHistory;
use keel_core::device::operation::Range;
use keel_core::device::properties::Properties;
use keel_core::device::variants::VariantCache;
use keel_core::device::{self, Executable, KernelResources};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program::kernel_of;
use smallvec::SmallVec;

use crate::api::{LIMIT_STACK_SIZE, fetch};
use crate::context::Context;
use crate::function::Function;
use crate::launch::{GpuLaunch, PreparedGrid, words_of};
use crate::policy::{self, GridPlan, MAX_GRIDS, PlannedGrid};

const MAX_PRIVATE_BYTES: u32 = 511 << 10;
/// The registers of each multiprocessor, on every GPU that Keel runs on.
const REGISTERS: u32 = 64 << 10;

pub struct GpuExecutable {
    context: &'static Context,
    device: &'static Properties,
    builder: &'static Builder,
    module: Arc<Module>,
    globals: usize,
    /// The largest stack that its kernels have been given.
    stack_bytes: AtomicUsize,
    kernels: Vec<Mutex<Variants, { rank::DEVICE }>>,
}

#[derive(Default)]
struct Variants {
    history: GroupSizeHistory,
    cache: VariantCache<Assumptions, Function>,
    /// For each block size, the most blocks that were reported to be resident on one multiprocessor.
    promised_blocks: BTreeMap<u32, u32>,
}

/// The occupancy that a launch may rely on.
#[derive(Clone, Copy)]
struct RequiredResidency {
    /// The threads of one block.
    threads: u32,
    /// The blocks that each multiprocessor must hold.
    blocks: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Assumptions {
    shape: Shape,
    is_aligned: bool,
    known_arguments: Vec<KnownArgument>,
}

impl Assumptions {
    /// Returns the assumptions of the variant whose occupancy is reported. It serves any plain launch with such blocks.
    fn for_occupancy(threads: u32) -> Self {
        let shape = Shape { block: policy::bounded_block(threads), grid: Grid::Exact, dimensions: 3 };
        Self { shape, is_aligned: false, known_arguments: Vec::new() }
    }
}

impl GpuExecutable {
    pub fn new(
        context: &'static Context,
        device: &'static Properties,
        builder: &'static Builder,
        module: Arc<Module>,
        globals: usize,
    ) -> Self {
        let kernels = (0..=module.kernels.len()).map(|_| Mutex::default()).collect();
        Self { context, device, builder, module, globals, stack_bytes: AtomicUsize::new(0), kernels }
    }

    fn load(&self, kernel: &KernelInfo, assumptions: &Assumptions) -> Result<Function> {
        let name = &kernel.name;
        let Assumptions { shape, is_aligned, known_arguments } = assumptions.clone();
        let variant = GpuVariant::new(kernel, shape, is_aligned, known_arguments);
        let ptx = self.builder.ptx(&self.module, OLDEST_ARCHITECTURE, vec![variant]).map_err(|error| {
            Error::new(Cause::Resources, format!("cannot make the code of kernel {name}: {error}"))
        })?;
        let function = Function::load(self.context, &ptx, &entry_name(name)).map_err(|error| {
            Error::new(error.cause, format!("cannot load the code of kernel {name}: {error}"))
        })?;
        let bytes = function.private_bytes()?;
        if bytes > MAX_PRIVATE_BYTES {
            let needs = format!("{bytes} bytes of private memory for each work-item");
            return Err(Error::new(
                Cause::Resources,
                format!("kernel {name} needs {needs}; the limit is {MAX_PRIVATE_BYTES}"),
            ));
        }
        Ok(function)
    }

    fn function(
        &self,
        kernel: &KernelInfo,
        variants: &mut Variants,
        assumptions: &Assumptions,
    ) -> Result<Arc<Function>> {
        variants.cache.get_or_load(assumptions, || self.load(kernel, assumptions))
    }

    /// CUDA reserves a stack for every thread that the GPU can hold, so it is asked for only when a kernel recurses.
    fn reserve_stack(&self, bytes: usize) -> Result<()> {
        if bytes > self.stack_bytes.load(Relaxed) {
            // SAFETY: the first call gets a valid out-pointer, and the second takes only numbers.
            self.context.with(|cuda| unsafe {
                let is_small = fetch(|bytes| cuda.limit(bytes, LIMIT_STACK_SIZE))? < bytes;
                if is_small { cuda.set_limit(LIMIT_STACK_SIZE, bytes) } else { Ok(()) }
            })?;
            self.stack_bytes.fetch_max(bytes, Relaxed);
        }
        Ok(())
    }

    /// Returns `None` unless the launch is small enough to rely on what [`Executable::resident_groups`] has reported.
    fn required_residency(&self, variants: &Variants, range: &Range) -> Option<RequiredResidency> {
        let threads: u32 = range.local?.iter().product();
        let promised = *variants.promised_blocks.get(&threads)?;
        let blocks = range.global.iter().product::<u64>().div_ceil(threads.into());
        let per_unit = blocks.div_ceil(self.device.compute_units.into());
        (per_unit <= promised.into()).then_some(RequiredResidency { threads, blocks: per_unit as u32 })
    }
}

fn shared_bytes(kernel: &KernelInfo, local_bytes: u64) -> u32 {
    local_bytes as u32 + kernel.local_alignment.saturating_sub(SHARED_ALIGNMENT)
}

impl Executable for GpuExecutable {
    fn group_size(&self, kernel: usize, global: [u64; 3]) -> [u32; 3] {
        policy::dividing_size(kernel_of(&self.module, kernel), global)
    }

    fn kernel_resources(&self, index: usize) -> Result<KernelResources> {
        let kernel = kernel_of(&self.module, index);
        let function =
            self.function(kernel, &mut lock(&self.kernels[index]), &Assumptions::for_occupancy(1))?;
        let registers = function.registers()?;
        // Registers are allocated in multiples of eight, separately for each of a multiprocessor's four schedulers.
        let warps = REGISTERS / 4 / (WARP * registers.max(1).next_multiple_of(8)) * 4;
        Ok(KernelResources {
            registers,
            private_bytes: function.private_bytes()?.into(),
            efficient_group_items: MAX_BLOCK_THREADS.min(warps * WARP),
        })
    }

    fn resident_groups(&self, index: usize, threads: u32, local_bytes: u64) -> Result<u32> {
        let kernel = kernel_of(&self.module, index);
        let variants = &mut *lock(&self.kernels[index]);
        let function = self.function(kernel, variants, &Assumptions::for_occupancy(threads))?;
        let blocks = function.resident_blocks(threads, shared_bytes(kernel, local_bytes))?;
        let promised = variants.promised_blocks.entry(threads).or_default();
        *promised = blocks.max(*promised);
        Ok(blocks)
    }

    fn prepare(&self, launch: device::LaunchRequest) -> Result<Box<dyn Any + Send + Sync>> {
        let kernel = kernel_of(&self.module, launch.kernel);
        let range = launch.range;
        let mut arguments: SmallVec<[u8; 128]> = SmallVec::from_slice(launch.arguments);
        for (position, &device::ImageArgument { index, format, .. }) in launch.images.iter().enumerate() {
            let handle = image::handle(std::ptr::without_provenance(position), format);
            slot(&mut arguments, &kernel.arguments[index]).copy_from_slice(&handle.to_le_bytes());
        }
        // An image's whole handle is known, and so is the place of its descriptor.
        let known = known_arguments(kernel, &arguments, u64::MAX);
        let mut pointers = kernel
            .arguments
            .iter()
            .filter(|it| matches!(it.kind, ArgumentKind::Global | ArgumentKind::Constant));
        let is_aligned =
            pointers.all(|it| u64::from(arguments[it.offset as usize]).is_multiple_of(VECTOR_BYTES));
        let shared_bytes = shared_bytes(kernel, launch.local_bytes);
        if kernel.is_recursive {
            self.reserve_stack(launch.limits.stack_bytes)?;
        }
        let variants = &mut *lock(&self.kernels[launch.kernel]);
        let residency = self.required_residency(variants, &range);
        let plan = policy::plan(kernel, &range, residency.is_some(), &mut variants.history);
        let Some(GridPlan { group_size, groups, grids: shapes }) = plan else {
            let message =
                format!("kernel {} needs more than {MAX_GRIDS} grids for {:?}", kernel.name, range.global);
            return Err(Error::new(Cause::Resources, message));
        };
        let mut grids = SmallVec::new();
        for PlannedGrid { groups, shape } in shapes {
            let assumptions = Assumptions { shape, is_aligned, known_arguments: known.clone() };
            let mut function = self.function(kernel, variants, &assumptions)?;
            // A specialised variant may take more registers than the one that was measured.
            if let Some(RequiredResidency { threads, blocks }) = residency
                && shape.grid == Grid::Exact
                && function.resident_blocks(threads, shared_bytes)? < blocks
            {
                function = self.function(kernel, variants, &Assumptions::for_occupancy(threads))?;
            }
            function.allow_shared_bytes(shared_bytes)?;
            grids.push(PreparedGrid { groups, function });
        }
        Ok(Box::new(GpuLaunch {
            module: self.module.clone(),
            kernel: launch.kernel,
            range,
            group_size,
            groups,
            grids,
            arguments,
            images: launch.images.iter().map(|image| words_of(&image.descriptor)).collect(),
            globals: self.globals,
            shared_bytes,
            dynamic_local_bytes: (launch.local_bytes - kernel.local_bytes) as u32,
            is_cooperative: launch.is_cooperative,
            print_bytes: launch.limits.print_bytes,
        }))
    }
}
