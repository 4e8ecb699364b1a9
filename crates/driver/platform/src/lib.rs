//! The root object of a process, which owns all of the driver's state.
//!
//! A forked child has the parent's memory but none of its threads, and any lock may be held for ever. So
//! the child abandons the root, without touching it again, and makes a new one at its first call.

#![forbid(unsafe_code)]

use std::io::Write;
use std::sync::{Arc, OnceLock};

use keel_base::settings::Devices;
use keel_build::Builder;
use keel_core::device::Device;
use keel_core::memory::runtime::Runtime;
use keel_cpu::Cpu;
use keel_fuser::Fuser;
pub use keel_sys::PerProcess;
pub use keel_sys::fork::{self, generation};
use keel_sys::races;

pub struct Root {
    pub runtime: &'static Runtime,
    pub builder: &'static Builder,
    pub fuser: Fuser,
    /// The CPU device, whose memory is the host's.
    pub cpu: Arc<dyn Device>,
    gpus: OnceLock<Vec<Arc<dyn Device>>>,
}

impl Root {
    /// The first call takes a tenth of a second where NVIDIA's driver is installed.
    pub fn gpus(&self) -> &[Arc<dyn Device>] {
        self.gpus.get_or_init(|| {
            if keel_base::settings::get().devices == Devices::Cpu {
                return Vec::new();
            }
            let gpus = keel_nvidia::open(&self.cpu, self.builder, &self.runtime.allocations);
            // Without a warning, a job that expects a GPU would silently run slowly.
            if gpus.is_empty()
                && self.offers_cpu()
                && let Some(cause) = keel_nvidia::discover().failures.first()
            {
                _ = std::io::stderr().write_all(
                    format!("keel: warning: using the CPU, since no GPU starts: {cause}\n").as_bytes(),
                );
            }
            gpus
        })
    }

    /// Whether programs see the CPU as a device. Either way, it runs a GPU's host-side copies.
    pub fn offers_cpu(&self) -> bool {
        keel_base::settings::get().devices != Devices::Gpu
    }
}

pub fn root() -> &'static Root {
    static ROOT: PerProcess<Root> = PerProcess::new();
    ROOT.get(|| {
        keel_base::settings::get().warn_of_problems();
        let runtime = Runtime::start();
        let builder = Box::leak(Box::new(Builder::new()));
        let fuser = Fuser::new(runtime, builder);
        let cpu = Arc::new(Cpu::open(runtime, builder));
        Root { runtime, builder, fuser, cpu, gpus: OnceLock::new() }
    })
}

/// Does the one-time initialisations that a forked child could otherwise inherit half done. Every entry into the
/// library calls this first.
pub fn start() {
    static STARTED: OnceLock<()> = OnceLock::new();
    fork::once(&STARTED, || {
        races::unchecked(|| {
            // The hook belongs to this library's copy of the standard library, so a Rust host keeps its own.
            std::panic::set_hook(Box::new(|panic| keel_base::log::line(panic)));
            keel_base::settings::get();
            keel_base::leak_counters::count("allocation", 0);
            keel_build::host_target();
        });
    });
}
