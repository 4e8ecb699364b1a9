//! Where CUDA's documentation differs from HIP's.

use keel_hip_cuda::Dialect;
use keel_sys::PerProcess;

pub static DIALECT: Dialect = new(false);

pub const fn new(is_of_driver: bool) -> Dialect {
    Dialect {
        visibility_variable: None,
        visible_devices: PerProcess::new(),
        // As in `cuda_runtime_api.h`.
        version: 12060,
        has_sticky_faults: true,
        needs_shared_memory_opt_in: true,
        has_strict_graphs: true,
        rounds_filter_weights: true,
        needs_current_context: is_of_driver,
    }
}
