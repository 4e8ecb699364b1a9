//! The process's one root. All of the driver's state hangs from it.
//!
//! A forked child has the parent's memory but none of its threads, and any lock may be held for ever. So
//! the child abandons the root, without touching it again, and makes a new one at its first call.

use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use keel_base::settings::Devices;
use keel_build::Builder;
use keel_core::device::Device;
use keel_core::runtime::Runtime;
use keel_cpu::Cpu;
use keel_fusion::Fuser;

pub struct Root {
    pub runtime: &'static Runtime,
    pub builder: &'static Builder,
    pub fuser: Fuser,
    /// Its memory is the host's.
    pub cpu: Arc<dyn Device>,
    gpus: OnceLock<Vec<Arc<dyn Device>>>,
}

impl Root {
    /// The first call takes a tenth of a second where NVIDIA's driver is installed.
    pub fn gpus(&self) -> &[Arc<dyn Device>] {
        let is_wanted = keel_base::settings::get().devices != Devices::Cpu;
        self.gpus
            .get_or_init(|| if is_wanted { keel_cuda::open(&self.cpu, self.builder) } else { Vec::new() })
    }

    /// The host runs a GPU's errands even if not.
    pub fn offers_cpu(&self) -> bool {
        keel_base::settings::get().devices != Devices::Gpu
    }
}

pub fn root() -> &'static Root {
    static ROOT: PerProcess<Root> = PerProcess::new();
    ROOT.get(|| {
        keel_base::settings::get().warn_of_problems();
        let (runtime, builder) = (Runtime::start(), Box::leak(Box::new(Builder::new())));
        let (fuser, cpu) = (Fuser::new(runtime, builder), Arc::new(Cpu::open(runtime, builder)));
        Root { runtime, builder, fuser, cpu, gpus: OnceLock::new() }
    })
}

static FORKS: AtomicU32 = AtomicU32::new(0);

/// Differs between a process and its forked child.
pub fn generation() -> u32 {
    FORKS.load(Ordering::Relaxed)
}

/// A value that each process makes for itself at first use, and never drops.
pub struct PerProcess<T: 'static> {
    current: AtomicPtr<Generation<T>>,
}

struct Generation<T: 'static> {
    number: u32,
    value: OnceLock<T>,
}

impl<T: Send + Sync> PerProcess<T> {
    pub const fn new() -> Self {
        Self { current: AtomicPtr::new(std::ptr::null_mut()) }
    }

    pub fn get(&self, make: impl FnOnce() -> T) -> &'static T {
        loop {
            let seen = self.current.load(Ordering::Acquire);
            // SAFETY: the pointer is null, or was leaked below.
            let old: Option<&'static Generation<T>> = unsafe { seen.as_ref() };
            if let Some(current) = old.filter(|it| it.number == generation()) {
                return current.value.get_or_init(make);
            }
            count_forks();
            let new = Box::leak(Box::new(Generation { number: generation(), value: OnceLock::new() }));
            // A thread that loses this race takes the winner's on its next round.
            let _ = self.current.compare_exchange(seen, new, Ordering::AcqRel, Ordering::Acquire);
        }
    }
}

impl<T: Send + Sync> Default for PerProcess<T> {
    fn default() -> Self {
        Self::new()
    }
}

fn count_forks() {
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Ordering::Relaxed);
    }
    static IS_COUNTING: AtomicBool = AtomicBool::new(false);
    if !IS_COUNTING.swap(true, Ordering::Relaxed) {
        // SAFETY: the handler only counts, and the library is never unloaded.
        unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
    }
}
