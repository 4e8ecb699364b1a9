//! The one table of what the compiler enables. A device reports the rows that it has. A row is here only if it works.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

impl Version {
    pub const fn new(major: u32, minor: u32, patch: u32) -> Self {
        Self { major, minor, patch }
    }
}

/// An optional feature or an extension. Its name is also a predefined macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capability {
    pub name: &'static str,
    pub version: Version,
}

/// The device's version of OpenCL, which kernels see as `__OPENCL_VERSION__`.
pub const DEVICE_VERSION: Version = Version::new(3, 1, 0);

/// The versions of OpenCL C that work in full.
///
/// `-cl-std=CL2.0` is accepted too, but 2.0 cannot be reported without pipes and device-side enqueue.
pub const OPENCL_C_VERSIONS: &[Version] = &[
    Version::new(1, 0, 0),
    Version::new(1, 1, 0),
    Version::new(1, 2, 0),
    Version::new(3, 0, 0),
    Version::new(3, 1, 0),
];

/// The optional features of OpenCL C 3.0.
pub const FEATURES: &[Capability] = &[
    feature("__opencl_c_3d_image_writes"),
    feature("__opencl_c_atomic_order_acq_rel"),
    feature("__opencl_c_atomic_order_seq_cst"),
    feature("__opencl_c_atomic_scope_all_devices"),
    feature("__opencl_c_atomic_scope_device"),
    feature("__opencl_c_ext_fp16_global_atomic_add"),
    feature("__opencl_c_ext_fp16_global_atomic_load_store"),
    feature("__opencl_c_ext_fp16_global_atomic_min_max"),
    feature("__opencl_c_ext_fp16_local_atomic_add"),
    feature("__opencl_c_ext_fp16_local_atomic_load_store"),
    feature("__opencl_c_ext_fp16_local_atomic_min_max"),
    feature("__opencl_c_ext_fp32_global_atomic_add"),
    feature("__opencl_c_ext_fp32_global_atomic_min_max"),
    feature("__opencl_c_ext_fp32_local_atomic_add"),
    feature("__opencl_c_ext_fp32_local_atomic_min_max"),
    feature("__opencl_c_ext_fp64_global_atomic_add"),
    feature("__opencl_c_ext_fp64_global_atomic_min_max"),
    feature("__opencl_c_ext_fp64_local_atomic_add"),
    feature("__opencl_c_ext_fp64_local_atomic_min_max"),
    feature("__opencl_c_fp64"),
    feature("__opencl_c_generic_address_space"),
    feature("__opencl_c_images"),
    feature("__opencl_c_int64"),
    feature("__opencl_c_integer_dot_product_input_4x8bit"),
    feature("__opencl_c_integer_dot_product_input_4x8bit_packed"),
    feature("__opencl_c_program_scope_global_variables"),
    feature("__opencl_c_read_write_images"),
    feature("__opencl_c_subgroups"),
    feature("__opencl_c_work_group_collective_functions"),
];

/// The extensions that change the kernel language. Those of the API alone are the driver's.
pub const EXTENSIONS: &[Capability] = &[
    extension("cl_ext_float_atomics"),
    extension("cl_intel_bfloat16_conversions"),
    extension("cl_intel_required_subgroup_size"),
    extension("cl_intel_subgroups"),
    extension("cl_khr_3d_image_writes"),
    extension("cl_khr_byte_addressable_store"),
    extension("cl_khr_depth_images"),
    extension("cl_khr_extended_bit_ops"),
    extension("cl_khr_fp16"),
    extension("cl_khr_fp64"),
    extension("cl_khr_global_int32_base_atomics"),
    extension("cl_khr_global_int32_extended_atomics"),
    extension("cl_khr_int64_base_atomics"),
    extension("cl_khr_int64_extended_atomics"),
    Capability { name: "cl_khr_integer_dot_product", version: Version::new(2, 0, 0) },
    extension("cl_khr_local_int32_base_atomics"),
    extension("cl_khr_local_int32_extended_atomics"),
    extension("cl_khr_srgb_image_writes"),
    extension("cl_khr_subgroup_ballot"),
    extension("cl_khr_subgroup_clustered_reduce"),
    extension("cl_khr_subgroup_extended_types"),
    extension("cl_khr_subgroup_non_uniform_arithmetic"),
    extension("cl_khr_subgroup_non_uniform_vote"),
    extension("cl_khr_subgroup_rotate"),
    extension("cl_khr_subgroup_shuffle"),
    extension("cl_khr_subgroup_shuffle_relative"),
    extension("cl_khr_subgroups"),
];

/// Whether either table has a row of this name.
pub fn supports(name: &str) -> bool {
    FEATURES.iter().chain(EXTENSIONS).any(|capability| capability.name == name)
}

const fn feature(name: &'static str) -> Capability {
    Capability { name, version: Version::new(3, 0, 0) }
}

const fn extension(name: &'static str) -> Capability {
    Capability { name, version: Version::new(1, 0, 0) }
}
