//! A module on a GPU: the variants of its kernels, made when a launch first needs them.

use std::any::Any;
use std::sync::Arc;

use keel_abi::image;
use keel_abi::program::{ArgumentKind, KernelInfo, Module};
use keel_abi::ptx::{GpuVariant, OLDEST_ARCHITECTURE, SHARED_ALIGNMENT, Shape, VECTOR_BYTES, entry_name};
use keel_abi::variant::KnownArgument;
use keel_build::Builder;
use keel_core::command::arguments::{known_arguments, slot};
use keel_core::device::grouping::History;
use keel_core::device::{self, Executable};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program::kernel_of;
use smallvec::SmallVec;

use crate::api::{LIMIT_STACK_SIZE, fetch};
use crate::context::Context;
use crate::function::Function;
use crate::launch::{Launch, words_of};
use crate::policy::{self, MAX_GRIDS, Plan};

/// What a launch may have without asking.
const USUAL_SHARED_BYTES: u32 = 47 << 10;
const MAX_PRIVATE_BYTES: u32 = 511 << 10;
/// CUDA reserves it for every thread that the GPU can hold, so it is asked for only when a kernel recurses.
const STACK_BYTES: usize = 16 << 10;

pub struct GpuExecutable {
    context: &'static Context,
    builder: &'static Builder,
    module: Arc<Module>,
    globals: usize,
    kernels: Vec<Mutex<Variants, { rank::DEVICE }>>,
}

#[derive(Default)]
struct Variants {
    history: History,
    loaded: Vec<Loaded>,
}

struct Loaded {
    variant: GpuVariant,
    function: Arc<Function>,
    shared_bytes: u32,
}

impl GpuExecutable {
    pub fn new(
        context: &'static Context,
        builder: &'static Builder,
        module: Arc<Module>,
        globals: usize,
    ) -> Self {
        let kernels = (0..=module.kernels.len()).map(|_| Mutex::default()).collect();
        Self { context, builder, module, globals, kernels }
    }

    fn load(&self, kernel: &KernelInfo, variant: GpuVariant) -> Result<Loaded> {
        let name = &kernel.name;
        let ptx =
            self.builder.ptx(&self.module, OLDEST_ARCHITECTURE, vec![variant.clone()]).map_err(|error| {
                Error::new(Cause::Resources, format!("cannot make the code of kernel {name}: {error}"))
            })?;
        let function = Function::load(self.context, &ptx, &entry_name(name)).map_err(|error| {
            Error::new(error.cause, format!("cannot load the code of kernel {name}: {error}"))
        })?;
        if let Some(bytes) = Some(function.private_bytes()?).filter(|&bytes| bytes > MAX_PRIVATE_BYTES) {
            let needs = format!("{bytes} bytes of private memory for each work-item");
            return Err(Error::new(
                Cause::Resources,
                format!("kernel {name} needs {needs}; the limit is {MAX_PRIVATE_BYTES}"),
            ));
        }
        if kernel.is_recursive {
            // SAFETY: the first call gets a place for its result.
            self.context.with(|cuda| unsafe {
                let is_small = fetch(|bytes| cuda.limit(bytes, LIMIT_STACK_SIZE))? < STACK_BYTES;
                if is_small { cuda.set_limit(LIMIT_STACK_SIZE, STACK_BYTES) } else { Ok(()) }
            })?;
        }
        Ok(Loaded { variant, function: Arc::new(function), shared_bytes: USUAL_SHARED_BYTES })
    }

    fn function(
        &self,
        kernel: &KernelInfo,
        loaded: &mut Vec<Loaded>,
        (shape, is_aligned, known): (Shape, bool, &[KnownArgument]),
        shared_bytes: u32,
    ) -> Result<Arc<Function>> {
        let found = loaded.iter().position(|Loaded { variant, .. }| {
            variant.shape == shape && variant.is_aligned == is_aligned && variant.known_arguments == known
        });
        let index = found.unwrap_or(loaded.len());
        if found.is_none() {
            loaded.push(self.load(kernel, GpuVariant::new(kernel, shape, is_aligned, known.to_vec()))?);
        }
        let loaded = &mut loaded[index];
        if shared_bytes > loaded.shared_bytes {
            loaded.function.allow_shared_bytes(shared_bytes)?;
            loaded.shared_bytes = shared_bytes;
        }
        Ok(loaded.function.clone())
    }
}

impl Executable for GpuExecutable {
    fn group_size(&self, kernel: usize, global: [u64; 3]) -> [u32; 3] {
        policy::dividing_size(kernel_of(&self.module, kernel), global)
    }

    fn prepare(&self, launch: device::Launch) -> Result<Box<dyn Any + Send + Sync>> {
        let (kernel, range) = (kernel_of(&self.module, launch.kernel), launch.range);
        let mut arguments: SmallVec<[u8; 128]> = SmallVec::from_slice(launch.arguments);
        for (position, &(index, _, format)) in launch.images.iter().enumerate() {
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
        let shared_bytes =
            launch.local_bytes as u32 + kernel.local_alignment.saturating_sub(SHARED_ALIGNMENT);
        let variants = &mut *lock(&self.kernels[launch.kernel]);
        let Plan { group_size, groups, grids } = policy::plan(kernel, &range, &mut variants.history)
            .ok_or_else(|| {
                let (name, global) = (&kernel.name, range.global);
                Error::new(
                    Cause::Resources,
                    format!("kernel {name} needs more than {MAX_GRIDS} grids for {global:?}"),
                )
            })?;
        let grids = grids.into_iter().map(|(groups, shape)| {
            Ok((
                groups,
                self.function(kernel, &mut variants.loaded, (shape, is_aligned, &known), shared_bytes)?,
            ))
        });
        Ok(Box::new(Launch {
            module: self.module.clone(),
            kernel: launch.kernel,
            range,
            group_size,
            groups,
            grids: grids.collect::<Result<_>>()?,
            arguments,
            images: launch.images.iter().map(|image| words_of(&image.1)).collect(),
            globals: self.globals,
            shared_bytes,
        }))
    }
}
