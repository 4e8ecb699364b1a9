//! Where CUDA's documentation differs from HIP's.

use keel_hip_cuda::Dialect;
use keel_sys::PerProcess;

pub static DIALECT: Dialect = Dialect {
    visibility_variable: None,
    visible_devices: PerProcess::new(),
    // As in `cuda_runtime_api.h`.
    version: 12000,
    has_sticky_faults: true,
    needs_shared_memory_opt_in: true,
    has_strict_graphs: true,
    rounds_filter_weights: true,
};
