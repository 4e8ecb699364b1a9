//! A device as both runtimes have it: its primary context, and the code that has been loaded there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32};
use std::sync::{Arc, OnceLock};

use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program::Program;
use keel_objects::kernel::Kernel;
use keel_objects::primary::PrimaryContext;
use keel_platform::{PerProcess, root};

use crate::visibility;

pub struct Device {
    pub primary: PrimaryContext,
    /// By their images' handles.
    pub programs: Mutex<BTreeMap<usize, Arc<Loading>>, { rank::OWNER }>,
    /// By their symbols' IDs.
    pub functions: Mutex<BTreeMap<usize, Arc<Function>>, { rank::OWNER }>,
    pub hints: Hints,
    /// A thread has made its context current, or the application has retained it.
    pub is_active: AtomicBool,
    /// The handles that the last reset has destroyed. Destructors that run after it still destroy them.
    pub destroyed_by_reset: Mutex<BTreeSet<usize>>,
}

type Loading = OnceLock<Result<Arc<Program>>>;

/// What the application has set and can read back. None of it changes a result.
#[derive(Default)]
pub struct Hints {
    pub flags: AtomicU32,
    pub cache_config: AtomicI32,
    pub limits: Mutex<BTreeMap<i32, usize>>,
}

/// A kernel with the attributes that the application has given it on one device.
pub struct Function {
    pub kernel: Kernel,
    pub image: usize,
    /// Negative until it is set.
    pub max_dynamic_shared_bytes: AtomicI32,
    pub shared_carveout: AtomicI32,
}

/// The GPUs if there are any, or else the CPU.
pub fn all() -> &'static [Device] {
    static DEVICES: PerProcess<Vec<Device>> = PerProcess::new();
    DEVICES.get(|| {
        // NVIDIA's driver has applied the variable to the GPUs.
        let mut cores = root().gpus().to_vec();
        if cores.is_empty()
            && root().offers_cpu()
            && visibility::selected_by("CUDA_VISIBLE_DEVICES", 1) == [0]
        {
            cores.push(root().cpu.clone());
        }
        let device = |core| Device {
            primary: PrimaryContext::new(core),
            programs: Mutex::default(),
            functions: Mutex::default(),
            hints: Hints::default(),
            is_active: AtomicBool::new(false),
            destroyed_by_reset: Mutex::default(),
        };
        cores.iter().map(device).collect()
    })
}

/// Whether a reset has destroyed this handle, and the application has not done so since. It now has.
pub fn was_destroyed_by_reset(handle: usize) -> bool {
    all().iter().any(|device| lock(&device.destroyed_by_reset).remove(&handle))
}

impl Device {
    /// The one whose context has this ID.
    pub fn with_context(context: usize) -> Option<&'static Self> {
        all().iter().find(|device| device.primary.context.id() == context)
    }

    /// Launches in flight keep their program.
    pub fn unload(&self, image: usize) {
        lock(&self.functions).retain(|_, function| function.image != image);
        lock(&self.programs).remove(&image);
    }

    pub fn unload_all(&self) {
        lock(&self.functions).clear();
        lock(&self.programs).clear();
    }
}
