//! Where HIP's documentation differs from CUDA's.

use keel_hip_cuda::Dialect;
use keel_sys::PerProcess;

pub static DIALECT: Dialect = Dialect {
    visibility_variable: Some("HIP_VISIBLE_DEVICES"),
    visible_devices: PerProcess::new(),
    // As in `hip_version.h`.
    version: 60300000,
    has_sticky_faults: false,
    needs_shared_memory_opt_in: false,
    has_strict_graphs: false,
    rounds_filter_weights: false,
    needs_current_context: false,
};
