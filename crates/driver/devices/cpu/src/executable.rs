//! A module on the CPU: the variants of its kernels, made when a launch first needs them.

use std::any::Any;
use std::sync::Arc;

use keel_abi::check::Checks;
use keel_abi::frame::LOCAL_MEMORY_BYTES;
use keel_abi::image::{self, FORMAT_MASK, ImageDescriptor};
use keel_abi::program::{ARGUMENT_ALIGNMENT, KernelInfo};
use keel_abi::variant::{Isa, Mode};
use keel_base::settings::{self, Check, When};
use keel_checker::CheckedLaunch;
use keel_core::command::arguments::{known_arguments, slot};
use keel_core::device::grouping::{GroupBox, GroupSizeHistory, boxes};
use keel_core::device::properties::Properties;
use keel_core::device::variants::VariantCache;
use keel_core::device::{self, Executable, KernelResources};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program::kernel_of;
use smallvec::SmallVec;

use crate::code::{Assumptions, Code};
use crate::launch::{CpuLaunch, LaunchCheck, SubGrid};
use crate::policy::{self, GroupChoice};
use crate::residency::RESIDENT_GROUPS;
use crate::source::CodeSource;

pub struct CpuExecutable {
    source: CodeSource,
    globals: usize,
    threads: u32,
    resident_items: u32,
    resident_groups: u32,
    /// The most scratch memory that all threads of a launch may have together.
    scratch_limit: u64,
    cached_bytes: policy::CachedBytes,
    kernels: Vec<Mutex<Variants, { rank::DEVICE }>>,
}

#[derive(Default)]
struct Variants {
    history: GroupSizeHistory,
    cache: VariantCache<Assumptions, Code>,
}

impl Variants {
    fn last_size(&self) -> Option<[u32; 3]> {
        self.cache.last_key()?.local_size
    }

    /// A size that the device has chosen changes with the range, so only the first gets code before it is hot.
    fn specialises(&mut self, size: [u32; 3], items: u64, is_given: bool) -> bool {
        let eager_sizes = if is_given { policy::EAGER_SIZES } else { 1 };
        self.last_size() == Some(size)
            || self.history.specialises(size, items, eager_sizes, policy::HOT_ITEMS)
    }
}

impl CpuExecutable {
    pub fn new(source: CodeSource, globals: usize, device: &Properties) -> Self {
        let kernels = (0..=source.module.kernels.len()).map(|_| Mutex::default()).collect();
        Self {
            cached_bytes: policy::CachedBytes::new(source.target, device),
            source,
            globals,
            threads: device.compute_units,
            resident_items: device.resident_items,
            resident_groups: device.resident_groups,
            scratch_limit: device.memory_bytes / 2,
            kernels,
        }
    }
}

impl Executable for CpuExecutable {
    fn group_size(&self, kernel: usize, global: [u64; 3]) -> [u32; 3] {
        policy::dividing_size(kernel_of(&self.source.module, kernel), global, self.threads)
    }

    fn kernel_resources(&self, kernel: usize) -> Result<KernelResources> {
        Ok(KernelResources {
            // Work-items are the lanes of vector registers, so each has one lane of all of them.
            registers: if self.source.target.isa == Isa::Avx512 { 32 } else { 16 },
            private_bytes: kernel_of(&self.source.module, kernel).private_bytes,
            efficient_group_items: policy::GROUP_ITEMS as u32,
        })
    }

    /// A thread can keep more work-groups waiting than this. The answer is kept close to a GPU's, since programs size
    /// their grids by it.
    fn resident_groups(&self, _kernel: usize, group_items: u32, local_bytes: u64) -> Result<u32> {
        let by_items = (self.resident_items / group_items.next_multiple_of(32)).max(1);
        let by_memory = LOCAL_MEMORY_BYTES as u64 / local_bytes.max(1);
        Ok(by_items.min(by_memory as u32).min(self.resident_groups))
    }

    fn suspendable_groups(&self) -> u32 {
        RESIDENT_GROUPS as u32
    }

    fn prepare(&self, launch: device::LaunchRequest) -> Result<Box<dyn Any + Send + Sync>> {
        let Some(check) = settings::get().check else {
            return Ok(Box::new(self.launch(&launch, Mode::Plain)?));
        };
        let mut prepared = self.launch(
            &launch,
            match check {
                Check::Bounds => Mode::Checked(Checks::Bounds),
                Check::All => Mode::Checked(Checks::All),
                Check::Compare | Check::Capture => Mode::Plain,
            },
        )?;
        let mut check_metadata = prepared.sub_grids[0].code.check_metadata.clone();
        prepared.launch_check = match check {
            Check::Bounds | Check::All => None,
            Check::Capture if !keel_checker::capture::is_wanted(&prepared.sub_grids[0].code.name) => {
                return Ok(Box::new(prepared));
            }
            Check::Capture => {
                Some(Box::new(LaunchCheck::Capture(self.source.builder.origin(&self.source.module))))
            }
            Check::Compare => {
                let reference = self.launch(&launch, Mode::Reference)?;
                check_metadata = reference.sub_grids[0].code.check_metadata.clone();
                Some(Box::new(LaunchCheck::Compare { reference: Box::new(reference) }))
            }
        };
        prepared.checked = Some(Arc::new(CheckedLaunch {
            check,
            module: self.source.module.clone(),
            kernel: launch.kernel,
            check_metadata,
            globals: self.globals,
            arguments: launch.arguments.into(),
            regions: launch.regions,
            range: launch.range,
            group_size: prepared.group_size,
        }));
        Ok(Box::new(prepared))
    }
}

impl CpuExecutable {
    fn launch(&self, launch: &device::LaunchRequest, mode: Mode) -> Result<CpuLaunch> {
        let kernel = kernel_of(&self.source.module, launch.kernel);
        let range = launch.range;
        let (bytes, arguments_at) = lay_out_arguments(kernel, launch);
        let mut variants = lock(&self.kernels[launch.kernel]);
        let GroupChoice { size: group_size, recurs } = match range.local {
            Some(size) => GroupChoice { size, recurs: true },
            None => policy::choose_group_size(kernel, range.global, self.threads, variants.last_size()),
        };
        let mut assumptions = Assumptions {
            local_size: None,
            plain_range: range.offset == [0; 3] && range.global.iter().all(|&size| size < 1 << 31),
            has_many_groups: policy::has_many_narrow_groups(range.global, group_size, self.threads),
            known_arguments: known_arguments(kernel, &bytes[arguments_at..], FORMAT_MASK),
            mode,
        };
        let mut sub_grids = SmallVec::new();
        let mut max_threads = u32::MAX;
        let mut max_resident = RESIDENT_GROUPS.max(self.threads.into());
        for GroupBox { size, first: first_group, count: group_count } in boxes(range.global, group_size) {
            let items = range.global.iter().product();
            let is_specialised =
                recurs && size == group_size && variants.specialises(size, items, range.local.is_some());
            assumptions.local_size = is_specialised.then_some(size);
            let code = variants
                .cache
                .get_or_load(&assumptions, || Code::load(&self.source, kernel, assumptions.clone()))?;
            let scratch_bytes = code.entries.scratch.bytes(size.map(u64::from));
            if scratch_bytes > self.scratch_limit {
                let name = &kernel.name;
                let limit = self.scratch_limit;
                let needs = format!("{scratch_bytes} bytes of private memory for a group of {size:?}");
                return Err(Error::new(
                    Cause::Resources,
                    format!("kernel {name} needs {needs}; the limit is {limit}"),
                ));
            }
            if scratch_bytes.saturating_mul(self.threads.into()) > self.scratch_limit {
                max_threads = max_threads.min((self.scratch_limit / scratch_bytes) as u32);
            }
            if code.waits_for_groups {
                max_resident = max_resident.min(self.scratch_limit / scratch_bytes.max(1));
            }
            sub_grids.push(SubGrid {
                code,
                size,
                first_group,
                group_count,
                scratch_bytes: scratch_bytes as usize,
            });
        }
        drop(variants);
        if let Some(search) = sub_grids.first().and_then(|it: &SubGrid| it.code.search.as_ref())
            && settings::get().search == When::Always
        {
            search.force_next(&bytes[arguments_at..]);
        }
        let cached_bytes = self.cached_bytes.for_groups_of(group_size);

        Ok(CpuLaunch {
            range,
            group_size,
            sub_grids,
            bytes,
            arguments_at,
            globals: self.globals,
            dynamic_local_bytes: (launch.local_bytes - kernel.local_bytes) as u32,
            compute_units: self.threads as u16,
            is_cooperative: launch.is_cooperative,
            print_bytes: kernel.prints.then_some(launch.limits.print_bytes),
            max_threads,
            max_resident,
            max_scratch_bytes: self.scratch_limit / u64::from(self.threads),
            cached_bytes,
            checked: None,
            launch_check: None,
        })
    }
}

/// Copies the argument block to an aligned address, followed by the images' descriptors. Returns the buffer, and the
/// block's offset in it.
fn lay_out_arguments(kernel: &KernelInfo, launch: &device::LaunchRequest) -> (Box<[u8]>, usize) {
    let block_bytes = launch.arguments.len().next_multiple_of(align_of::<ImageDescriptor>());
    let descriptor_bytes = launch.images.len() * size_of::<ImageDescriptor>();
    let mut bytes: Box<[u8]> =
        std::iter::repeat_n(0, ARGUMENT_ALIGNMENT + block_bytes + descriptor_bytes).collect();
    let start = bytes.as_ptr().addr().wrapping_neg() % ARGUMENT_ALIGNMENT;
    let (block, descriptors) = bytes[start..].split_at_mut(block_bytes);
    block[..launch.arguments.len()].copy_from_slice(launch.arguments);
    let places = descriptors.chunks_exact_mut(size_of::<ImageDescriptor>());
    for (&device::ImageArgument { index, descriptor, format }, place) in launch.images.iter().zip(places) {
        let place = place.as_mut_ptr().cast::<ImageDescriptor>();
        // SAFETY: the chunk has a descriptor's size, and the block before it keeps the alignment.
        unsafe { place.write(descriptor) };
        slot(block, &kernel.arguments[index]).copy_from_slice(&image::handle(place, format).to_le_bytes());
    }
    (bytes, start)
}
