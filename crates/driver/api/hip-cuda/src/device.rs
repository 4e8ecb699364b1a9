//! A device as the runtimes have it: one of its contexts, and the code that has been loaded there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use keel_core::error::Result;
use keel_core::ids::new_id;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::program::Program;
use keel_objects::kernel::Kernel;
use keel_objects::primary::PrimaryContext;
use keel_platform::{PerProcess, root};

use crate::visibility;

/// What a function keeps for the driver API's oldest form of launch.
#[derive(Clone, Default)]
pub struct Staged {
    pub block: [u32; 3],
    pub shared_bytes: u32,
    pub arguments: Vec<u8>,
    pub size: usize,
}

pub struct Device {
    pub primary: PrimaryContext,
    /// Its position among [`all`], which has the primary context of the same device.
    pub position: usize,
    /// The context's handle, or zero once it has been destroyed.
    pub handle: AtomicUsize,
    /// By their images' handles.
    pub programs: Mutex<BTreeMap<usize, Arc<Loading>>, { rank::OWNER }>,
    /// By their symbols' IDs.
    pub functions: Mutex<BTreeMap<usize, Arc<Function>>, { rank::OWNER }>,
    pub hints: Hints,
    /// The runtime has used the context.
    pub is_active: AtomicBool,
    pub retains: AtomicU32,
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
    pub staged: Mutex<Staged, { rank::LEAF }>,
}

/// The GPUs if there are any, or else the CPU.
pub fn all() -> &'static [Device] {
    static DEVICES: PerProcess<Vec<Device>> = PerProcess::new();
    DEVICES.get(|| {
        crate::managed::adopt_inherited();
        // NVIDIA's driver has applied the variable to the GPUs.
        let mut cores = root().gpus().to_vec();
        if cores.is_empty()
            && root().offers_cpu()
            && visibility::selected_by("CUDA_VISIBLE_DEVICES", 1) == [0]
        {
            cores.push(root().cpu.clone());
        }
        cores.iter().enumerate().map(|(position, core)| Device::new(core, position)).collect()
    })
}

/// The contexts that the driver API has created. A destroyed one stays here, and is used again.
fn created() -> &'static Mutex<Vec<&'static Device>> {
    static CREATED: PerProcess<Mutex<Vec<&'static Device>>> = PerProcess::new();
    CREATED.get(Mutex::default)
}

pub fn all_contexts() -> Vec<&'static Device> {
    all().iter().chain(lock(created()).iter().copied()).collect()
}

fn find(is_it: impl Fn(&Device) -> bool) -> Option<&'static Device> {
    all().iter().find(|it| is_it(it)).or_else(|| lock(created()).iter().copied().find(|it| is_it(it)))
}

/// Whether a reset has destroyed this handle, and the application has not done so since. It now has.
pub fn was_destroyed_by_reset(handle: usize) -> bool {
    all_contexts().iter().any(|device| lock(&device.destroyed_by_reset).remove(&handle))
}

impl Device {
    fn new(core: &Arc<dyn keel_core::device::Device>, position: usize) -> Self {
        Self {
            primary: PrimaryContext::new(core),
            position,
            handle: new_id().into(),
            programs: Mutex::default(),
            functions: Mutex::default(),
            hints: Hints::default(),
            is_active: AtomicBool::new(false),
            retains: AtomicU32::new(0),
            destroyed_by_reset: Mutex::default(),
        }
    }

    /// A further context on the same device.
    pub fn new_context(&self) -> &'static Self {
        let is_claimed = |it: &Self| {
            it.position == self.position && it.handle.compare_exchange(0, new_id(), Relaxed, Relaxed).is_ok()
        };
        find(is_claimed).unwrap_or_else(|| {
            let new = &*Box::leak(Box::new(Self::new(self.primary.device(), self.position)));
            lock(created()).push(new);
            new
        })
    }

    pub fn handle(&self) -> usize {
        self.handle.load(Relaxed)
    }

    pub fn with_handle(handle: usize) -> Option<&'static Self> {
        find(|device| handle != 0 && device.handle() == handle)
    }

    /// The primary context of its device, which has the memory pools.
    pub fn first(&self) -> &'static Self {
        &all()[self.position]
    }

    pub fn is_first(&self) -> bool {
        std::ptr::eq(self, self.first())
    }

    /// The one whose context has this ID.
    pub fn with_context(context: usize) -> Option<&'static Self> {
        find(|device| device.primary.context.id() == context)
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
