//! The version, the extensions and the queue properties that the platform and its devices report.

use keel_abi::language::{self, Version};
use keel_core::device::properties::Properties;
use opencl_sys::*;

pub const VENDOR: &str = "Keel";
pub const PROFILE: &str = "FULL_PROFILE";
pub const DRIVER_VERSION: &str = env!("CARGO_PKG_VERSION");
pub const QUEUE_PROPERTIES: cl_command_queue_properties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
pub const MUTABLE_FIELDS: cl_mutable_dispatch_fields_khr = CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR
    | CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR
    | CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR
    | CL_MUTABLE_DISPATCH_ARGUMENTS_KHR
    | CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;

/// The extensions that do not change the kernel language.
const API_EXTENSIONS: &[(&str, Version)] = &[
    ("cl_ext_buffer_device_address", Version::new(1, 0, 2)),
    ("cl_intel_devicelib_assert", Version::new(1, 0, 0)),
    ("cl_intel_spirv_subgroups", Version::new(1, 0, 0)),
    ("cl_intel_unified_shared_memory", Version::new(1, 1, 0)),
    ("cl_khr_command_buffer", Version::new(0, 9, 8)),
    ("cl_khr_command_buffer_mutable_dispatch", Version::new(0, 9, 5)),
    ("cl_khr_create_command_queue", Version::new(1, 0, 0)),
    ("cl_khr_device_uuid", Version::new(1, 0, 0)),
    ("cl_khr_expect_assume", Version::new(1, 0, 0)),
    ("cl_khr_extended_versioning", Version::new(1, 0, 0)),
    ("cl_khr_icd", Version::new(2, 0, 0)),
    ("cl_khr_il_program", Version::new(1, 0, 0)),
    ("cl_khr_image2d_from_buffer", Version::new(1, 0, 0)),
    ("cl_khr_spirv_linkonce_odr", Version::new(1, 0, 0)),
    ("cl_khr_spirv_no_integer_wrap_decoration", Version::new(1, 0, 0)),
    ("cl_khr_spirv_queries", Version::new(1, 0, 0)),
    ("cl_khr_suggested_local_work_size", Version::new(1, 0, 0)),
];

/// These work on a GPU too, but libraries assume that a GPU which reports them is Intel's, with sub-groups of 8.
const CPU_EXTENSIONS: [&str; 2] = ["cl_intel_subgroups", "cl_intel_spirv_subgroups"];

/// Returns a device's extensions, or with `None` those that every device has.
pub fn extensions(device: Option<&Properties>) -> Vec<(&'static str, Version)> {
    let is_intel_gpu = device.is_some_and(|it| it.intel_ip_version.is_some());
    let is_cpu = device.is_some_and(|it| !it.capabilities.reports_gpu);
    let of_language = device.map_or(language::EXTENSIONS, |it| &it.capabilities.extensions);
    let of_language = of_language.iter().map(|extension| (extension.name, extension.version));
    let mut all: Vec<_> = of_language.chain(API_EXTENSIONS.iter().copied()).collect();
    all.retain(|extension| is_cpu || is_intel_gpu || !CPU_EXTENSIONS.contains(&extension.0));
    if device.is_some_and(|it| it.pci_address.is_some()) {
        all.push(("cl_khr_pci_bus_info", Version::new(1, 0, 0)));
    }
    if device.is_some_and(|it| it.nvidia.is_some()) {
        all.push(("cl_nv_device_attribute_query", Version::new(1, 0, 0)));
    }
    if is_intel_gpu {
        all.push(("cl_intel_device_attribute_query", Version::new(1, 0, 0)));
    }
    all.sort();
    all.dedup_by_key(|extension| extension.0);
    all
}

pub fn extension_names(device: Option<&Properties>) -> String {
    extensions(device).iter().map(|extension| extension.0).collect::<Vec<_>>().join(" ")
}

pub fn version_text(version: Version) -> String {
    format!("OpenCL {}.{} Keel {DRIVER_VERSION}", version.major, version.minor)
}
