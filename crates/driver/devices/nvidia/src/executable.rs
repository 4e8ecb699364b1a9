//! A module on a GPU: the variants of its kernels, made when a launch first needs them.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use keel_abi::choices::ArgumentField;
use keel_abi::image;
use keel_abi::program::{Argument, ArgumentKind, KernelInfo, Module};
use keel_abi::ptx::{
    Assumptions, GpuVariant, Grid, MAX_BLOCK_THREADS, REGISTERS, SHARED_ALIGNMENT, Shape, VECTOR_BYTES, WARP,
};
use keel_base::settings::{self, When};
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
use crate::code::{Code, CodeSource};
use crate::context::Context;
use crate::function::Image;
use crate::launch::{GpuLaunch, PreparedGrid, words_of};
use crate::policy::{self, GridPlan, MAX_GRIDS, PlannedGrid};
use crate::search::{Candidates, Search};

pub struct GpuExecutable {
    source: CodeSource,
    device: &'static Properties,
    globals: usize,
    /// The largest stack that its kernels have been given.
    stack_bytes: AtomicUsize,
    kernels: Vec<Mutex<Variants, { rank::DEVICE }>>,
}

#[derive(Default)]
struct Variants {
    history: GroupSizeHistory,
    cache: VariantCache<Assumptions, Variant>,
    /// For each block size, the most blocks that were reported to be resident on one multiprocessor.
    promised_blocks: BTreeMap<u32, u32>,
}

struct Variant {
    code: Arc<Code>,
    search: Option<Arc<Search>>,
}

/// The occupancy that a launch may rely on.
#[derive(Clone, Copy)]
struct RequiredResidency {
    /// The threads of one block.
    threads: u32,
    /// The blocks that each multiprocessor must hold.
    blocks: u32,
}

/// Returns the assumptions of the variant whose occupancy is reported. It serves any plain launch with such blocks.
fn for_occupancy(threads: u32) -> Assumptions {
    Assumptions::only(Shape { block: policy::bounded_block(threads), grid: Grid::Exact, dimensions: 3 })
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
        let source = CodeSource { context, builder, module };
        Self { source, device, globals, stack_bytes: AtomicUsize::new(0), kernels }
    }

    /// `block` is the size of the first launch's blocks, if there is a launch.
    fn variant(
        &self,
        kernel: &KernelInfo,
        variants: &mut Variants,
        assumptions: &Assumptions,
        block: Option<[u32; 3]>,
    ) -> Result<Arc<Variant>> {
        variants.cache.get_or_load(assumptions, || {
            let variant = GpuVariant::new(kernel, assumptions.clone());
            let ptx = self.source.generate(&variant)?;
            let code = Arc::new(self.source.load(&variant, &ptx, &Image::of_ptx(&ptx.text))?);
            let blocks = block.map_or_else(Vec::new, |size| policy::other_blocks(assumptions.shape, size));
            let search = Candidates::search(&self.source, variant, (&ptx, &code), blocks)?;
            Ok(Variant { code, search })
        })
    }

    /// CUDA reserves a stack for every thread that the GPU can hold, so it is asked for only when a kernel recurses.
    fn reserve_stack(&self, bytes: usize) -> Result<()> {
        if bytes > self.stack_bytes.load(Relaxed) {
            // SAFETY: the first call gets a valid out-pointer, and the second takes only numbers.
            self.source.context.with(|cuda| unsafe {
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

/// Returns [`Assumptions::is_aligned`] and [`Assumptions::keeps_restrict`].
fn facts_of_pointers(kernel: &KernelInfo, arguments: &[u8]) -> (bool, bool) {
    let pointers =
        kernel.arguments.iter().filter(|it| matches!(it.kind, ArgumentKind::Global | ArgumentKind::Constant));
    let address = |it: &Argument| ArgumentField { offset: it.offset, bytes: 8 }.read(arguments);
    let is_written =
        |read: &Argument| pointers.clone().any(|it| it.is_written && address(it) == address(read));
    let is_aligned = pointers.clone().all(|it| address(it).is_multiple_of(VECTOR_BYTES));
    let is_read_only =
        |it: &Argument| (it.is_restrict || it.kind == ArgumentKind::Constant) && !it.is_written;
    (is_aligned, !pointers.clone().any(|it| is_read_only(it) && is_written(it)))
}

impl Executable for GpuExecutable {
    fn group_size(&self, kernel: usize, global: [u64; 3]) -> [u32; 3] {
        policy::dividing_size(kernel_of(&self.source.module, kernel), global)
    }

    fn kernel_resources(&self, index: usize) -> Result<KernelResources> {
        let kernel = kernel_of(&self.source.module, index);
        let variant = self.variant(kernel, &mut lock(&self.kernels[index]), &for_occupancy(1), None)?;
        let function = &variant.code.function;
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
        let kernel = kernel_of(&self.source.module, index);
        let variants = &mut *lock(&self.kernels[index]);
        let variant = self.variant(kernel, variants, &for_occupancy(threads), None)?;
        let blocks = variant.code.function.resident_blocks(threads, shared_bytes(kernel, local_bytes))?;
        let promised = variants.promised_blocks.entry(threads).or_default();
        *promised = blocks.max(*promised);
        Ok(blocks)
    }

    fn prepare(&self, launch: device::LaunchRequest) -> Result<Box<dyn Any + Send + Sync>> {
        let kernel = kernel_of(&self.source.module, launch.kernel);
        let range = launch.range;
        let mut arguments: SmallVec<[u8; 128]> = SmallVec::from_slice(launch.arguments);
        for (position, &device::ImageArgument { index, format, .. }) in launch.images.iter().enumerate() {
            let handle = image::handle(std::ptr::without_provenance(position), format);
            slot(&mut arguments, &kernel.arguments[index]).copy_from_slice(&handle.to_le_bytes());
        }
        // An image's whole handle is known, and so is the place of its descriptor.
        let known = known_arguments(kernel, &arguments, u64::MAX);
        let (is_aligned, keeps_restrict) = facts_of_pointers(kernel, &arguments);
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
        let (mut grids, mut search) = (SmallVec::<[_; 1]>::new(), None);
        for PlannedGrid { groups, shape } in shapes {
            let assumptions =
                Assumptions { shape, is_aligned, keeps_restrict, known_arguments: known.clone() };
            let mut variant = self.variant(kernel, variants, &assumptions, Some(groups.size))?;
            // A specialised variant may take more registers than the one that was measured.
            if let Some(RequiredResidency { threads, blocks }) = residency
                && shape.grid == Grid::Exact
                && variant.code.function.resident_blocks(threads, shared_bytes)? < blocks
            {
                variant = self.variant(kernel, variants, &for_occupancy(threads), None)?;
            }
            variant.code.function.allow_shared_bytes(shared_bytes)?;
            search = variant.search.clone().filter(|_| grids.is_empty() && !launch.is_cooperative);
            grids.push(PreparedGrid { groups, code: variant.code.clone() });
        }
        if let Some(search) = search.as_ref().filter(|_| settings::get().search == When::Always) {
            search.force_next(&arguments);
        }
        let may_wait = grids.iter().any(|grid| grid.code.may_wait);
        Ok(Box::new(GpuLaunch {
            module: self.source.module.clone(),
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
            search,
            _waiting: may_wait.then(|| self.source.context.note_waiting()),
        }))
    }
}
