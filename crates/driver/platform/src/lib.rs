//! The process's one root. All of the driver's state hangs from it.
//!
//! A forked child has the parent's memory but none of its threads, and any lock may be held for ever. So
//! the child abandons the root, without touching it again, and makes a new one at its first call.

use std::sync::{Arc, OnceLock};

use keel_base::settings::Devices;
use keel_build::Builder;
use keel_core::device::Device;
use keel_core::memory::runtime::Runtime;
use keel_cpu::Cpu;
use keel_fuser::Fuser;
pub use keel_sys::PerProcess;
pub use keel_sys::fork::{self, generation};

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
            .get_or_init(|| if is_wanted { keel_nvidia::open(&self.cpu, self.builder) } else { Vec::new() })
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
