//! `clGetDeviceInfo`. What a device can do comes from its capabilities.

use keel_abi::language::{OPENCL_C_VERSIONS, Version};
use keel_core::device::MIN_ALIGNMENT;
use keel_core::device::capabilities::{Capabilities, Sharing};
use keel_core::device::properties::Properties;
use keel_core::error::Result;
use keel_spirv_binary::{LATEST_MINOR_VERSION, support};
use opencl_sys::*;

use crate::common::handle::{Handle, Object};
use crate::common::info::{Info, unknown_query};
use crate::devices::capabilities::{
    DRIVER_VERSION, MUTABLE_FIELDS, PROFILE, QUEUE_PROPERTIES, extension_names, extensions, version_text,
};
use crate::devices::device::{Device, Origin};
use crate::devices::platform::PLATFORM;

const CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT: cl_device_info = 0x4231;
const CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: cl_device_info = 0x4232;
const CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT: cl_device_info = 0x4233;
// NVIDIA's driver answers these beyond its extension's text, and programs ask for them.
const CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV: cl_device_info = 0x4007;
const CL_DEVICE_PCI_BUS_ID_NV: cl_device_info = 0x4008;
const CL_DEVICE_PCI_SLOT_ID_NV: cl_device_info = 0x4009;
const CL_DEVICE_PCI_DOMAIN_ID_NV: cl_device_info = 0x400A;

pub fn info(device: Handle<Device>, name: cl_device_info) -> Result<Info> {
    let device = device.get()?;
    let properties = device.properties();
    let answer = identity(properties, name)
        .or_else(|| execution(properties, name))
        .or_else(|| memory(properties, name))
        .or_else(|| bus(properties, name))
        .or_else(|| nvidia(properties, name))
        .or_else(|| intel(properties, name))
        .or_else(|| images(&properties.capabilities, name))
        .or_else(|| language(properties, name))
        .or_else(|| spirv(name))
        .or_else(|| partitioning(&device, name))
        .or_else(|| unsupported(name));
    answer.ok_or_else(|| unknown_query(name))
}

/// Combines the bits of the rows whose feature or extension the device supports.
fn bits_of(capabilities: &Capabilities, rows: &[(&str, u64)]) -> u64 {
    rows.iter().filter(|row| capabilities.supports(row.0)).fold(0, |bits, row| bits | row.1)
}

fn bits_if(holds: bool, bits: u64) -> u64 {
    if holds { bits } else { 0 }
}

fn identity(device: &Properties, name: cl_device_info) -> Option<Info> {
    Some(match name {
        CL_DEVICE_NAME => Info::text(&device.name),
        CL_DEVICE_VENDOR => Info::text(device.vendor),
        CL_DEVICE_VENDOR_ID => Info::of(device.vendor_id),
        CL_DEVICE_PLATFORM => Info::of(PLATFORM.handle()),
        CL_DEVICE_PROFILE => Info::text(PROFILE),
        CL_DEVICE_VERSION => Info::text(version_text(device.capabilities.opencl_version)),
        CL_DEVICE_NUMERIC_VERSION => Info::of(device.capabilities.opencl_version),
        CL_DRIVER_VERSION => Info::text(DRIVER_VERSION),
        CL_DEVICE_EXTENSIONS => Info::text(extension_names(Some(device))),
        CL_DEVICE_EXTENSIONS_WITH_VERSION => Info::list(extensions(Some(device))),
        CL_DEVICE_UUID => Info::list(device.uuid),
        CL_DRIVER_UUID => Info::list(format!("Keel {DRIVER_VERSION:11.11}").bytes()),
        CL_DEVICE_LUID_VALID => Info::of(false),
        CL_DEVICE_LUID => Info::list([0u8; CL_LUID_SIZE as usize]),
        CL_DEVICE_NODE_MASK => Info::of(0u32),
        // This value means that no conformance submission has been made.
        CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED => Info::text("v0000-01-01-00"),
        CL_DEVICE_AVAILABLE | CL_DEVICE_COMPILER_AVAILABLE | CL_DEVICE_LINKER_AVAILABLE => Info::of(true),
        _ => return None,
    })
}

fn execution(device: &Properties, name: cl_device_info) -> Option<Info> {
    let capabilities = &device.capabilities;
    Some(match name {
        CL_DEVICE_MAX_COMPUTE_UNITS => Info::of(device.compute_units),
        CL_DEVICE_MAX_CLOCK_FREQUENCY => Info::of(device.clock_mhz),
        CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS => Info::of(3u32),
        CL_DEVICE_MAX_WORK_GROUP_SIZE => Info::of(device.max_group_items as usize),
        CL_DEVICE_MAX_WORK_ITEM_SIZES => Info::list(device.max_group_size.map(|size| size as usize)),
        CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE => Info::of(device.preferred_group_multiple()),
        CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT => Info::of(true),
        CL_DEVICE_MAX_NUM_SUB_GROUPS => Info::of(device.max_group_items / capabilities.sub_group_sizes[0]),
        CL_DEVICE_SUB_GROUP_SIZES_INTEL => {
            Info::list(capabilities.sub_group_sizes.iter().map(|&size| size as usize))
        }
        CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS => {
            Info::of(capabilities.supports("cl_khr_subgroups"))
        }
        CL_DEVICE_MAX_PARAMETER_SIZE => Info::of(4096usize),
        CL_DEVICE_EXECUTION_CAPABILITIES => {
            Info::of(CL_EXEC_KERNEL | bits_if(capabilities.runs_host_functions, CL_EXEC_NATIVE_KERNEL))
        }
        CL_DEVICE_PROFILING_TIMER_RESOLUTION => Info::of(1usize),
        CL_DEVICE_PRINTF_BUFFER_SIZE => Info::of(keel_core::device::print::TEXT_BYTES),
        CL_DEVICE_PREFERRED_INTEROP_USER_SYNC => Info::of(true),
        CL_DEVICE_QUEUE_ON_HOST_PROPERTIES | CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR => {
            Info::of(QUEUE_PROPERTIES)
        }
        CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR => Info::of(0u64),
        CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR => Info::of(MUTABLE_FIELDS),
        CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR => Info::of(
            CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR
                | CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR,
        ),
        _ => return None,
    })
}

fn memory(device: &Properties, name: cl_device_info) -> Option<Info> {
    let capabilities = &device.capabilities;
    Some(match name {
        CL_DEVICE_ADDRESS_BITS => Info::of(usize::BITS),
        CL_DEVICE_ENDIAN_LITTLE => Info::of(true),
        CL_DEVICE_HOST_UNIFIED_MEMORY => Info::of(capabilities.is_integrated),
        CL_DEVICE_ERROR_CORRECTION_SUPPORT => Info::of(device.corrects_errors),
        CL_DEVICE_GLOBAL_MEM_SIZE => Info::of(device.memory_bytes),
        CL_DEVICE_MAX_MEM_ALLOC_SIZE => Info::of(device.max_allocation_bytes),
        CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE => Info::of(device.max_allocation_bytes.min(64 << 20)),
        CL_DEVICE_MAX_CONSTANT_ARGS => Info::of(128u32),
        CL_DEVICE_MEM_BASE_ADDR_ALIGN => Info::of(8 * MIN_ALIGNMENT as u32),
        CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE => Info::of(MIN_ALIGNMENT as u32),
        CL_DEVICE_GLOBAL_MEM_CACHE_TYPE => Info::of(CL_READ_WRITE_CACHE),
        CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE => Info::of(device.cache_line_bytes),
        CL_DEVICE_GLOBAL_MEM_CACHE_SIZE => Info::of(device.cache_bytes),
        CL_DEVICE_LOCAL_MEM_TYPE => {
            Info::of(if capabilities.has_dedicated_local_memory { CL_LOCAL } else { CL_GLOBAL })
        }
        CL_DEVICE_LOCAL_MEM_SIZE => Info::of(device.local_memory_bytes),
        CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE | CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE => {
            let bytes = device.max_allocation_bytes.min(64 << 20);
            Info::of(bits_of(capabilities, &[("__opencl_c_program_scope_global_variables", bytes)]) as usize)
        }
        CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT
        | CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT
        | CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT => Info::of(0u32),
        CL_DEVICE_SVM_CAPABILITIES => Info::of(
            CL_DEVICE_SVM_COARSE_GRAIN_BUFFER
                | bits_if(
                    capabilities.memory.shared == Sharing::ConcurrentAtomic,
                    CL_DEVICE_SVM_FINE_GRAIN_BUFFER | CL_DEVICE_SVM_ATOMICS,
                )
                | bits_if(capabilities.memory.system != Sharing::None, CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
        ),
        CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL..=CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL => {
            Info::of(unified_memory(device, name))
        }
        _ => return None,
    })
}

fn unified_memory(device: &Properties, kind: cl_device_info) -> u64 {
    let memory = device.capabilities.memory;
    let sharing = match kind {
        CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL => memory.host,
        CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL => memory.device,
        CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL => memory.system,
        _ => memory.shared,
    };
    sharing.bits().into()
}

fn bus(device: &Properties, name: cl_device_info) -> Option<Info> {
    let address = device.pci_address?;
    Some(match name {
        // A GPU is function 0 of its slot.
        CL_DEVICE_PCI_BUS_INFO_KHR => Info::list([address.domain, address.bus, address.device, 0]),
        CL_DEVICE_PCI_DOMAIN_ID_NV => Info::of(address.domain),
        CL_DEVICE_PCI_BUS_ID_NV => Info::of(address.bus),
        CL_DEVICE_PCI_SLOT_ID_NV => Info::of(address.device << 3),
        _ => return None,
    })
}

fn nvidia(device: &Properties, name: cl_device_info) -> Option<Info> {
    let own = device.nvidia?;
    Some(match name {
        CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV => Info::of(own.compute_capability[0]),
        CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV => Info::of(own.compute_capability[1]),
        CL_DEVICE_REGISTERS_PER_BLOCK_NV => Info::of(own.registers_per_block),
        CL_DEVICE_WARP_SIZE_NV => Info::of(device.warp?),
        CL_DEVICE_GPU_OVERLAP_NV => Info::of(own.copy_engines > 0),
        CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV => Info::of(own.has_time_limit),
        CL_DEVICE_INTEGRATED_MEMORY_NV => Info::of(own.is_integrated),
        CL_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT_NV => Info::of(own.copy_engines),
        _ => return None,
    })
}

fn intel(device: &Properties, name: cl_device_info) -> Option<Info> {
    let version = device.intel_ip_version?;
    Some(match name {
        CL_DEVICE_IP_VERSION_INTEL => Info::of(version),
        // No real product has this ID, so no program takes its figures from a table.
        CL_DEVICE_ID_INTEL => Info::of(0u32),
        CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL => Info::of(device.compute_units),
        CL_DEVICE_NUM_SLICES_INTEL
        | CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL
        | CL_DEVICE_NUM_THREADS_PER_EU_INTEL => Info::of(1u32),
        CL_DEVICE_FEATURE_CAPABILITIES_INTEL => {
            Info::of(CL_DEVICE_FEATURE_FLAG_DP4A_INTEL | CL_DEVICE_FEATURE_FLAG_DPAS_INTEL)
        }
        _ => return None,
    })
}

fn images(capabilities: &Capabilities, name: cl_device_info) -> Option<Info> {
    Some(match name {
        CL_DEVICE_IMAGE_SUPPORT => Info::of(capabilities.supports("__opencl_c_images")),
        CL_DEVICE_MAX_READ_IMAGE_ARGS | CL_DEVICE_MAX_WRITE_IMAGE_ARGS | CL_DEVICE_MAX_SAMPLERS => {
            Info::of(128u32)
        }
        CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS => {
            Info::of(bits_of(capabilities, &[("__opencl_c_read_write_images", 128)]) as u32)
        }
        CL_DEVICE_IMAGE2D_MAX_WIDTH | CL_DEVICE_IMAGE2D_MAX_HEIGHT => Info::of(capabilities.images.size_2d),
        CL_DEVICE_IMAGE3D_MAX_WIDTH | CL_DEVICE_IMAGE3D_MAX_HEIGHT | CL_DEVICE_IMAGE3D_MAX_DEPTH => {
            Info::of(capabilities.images.size_3d)
        }
        CL_DEVICE_IMAGE_MAX_BUFFER_SIZE => Info::of(capabilities.images.buffer_pixels),
        CL_DEVICE_IMAGE_MAX_ARRAY_SIZE => Info::of(capabilities.images.layers),
        CL_DEVICE_IMAGE_PITCH_ALIGNMENT | CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT => Info::of(1u32),
        _ => return None,
    })
}

fn language(device: &Properties, name: cl_device_info) -> Option<Info> {
    let capabilities = &device.capabilities;
    const IEEE: u64 = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
    const ROUNDING: u64 = CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;
    let lanes = |bytes: u32, needs: Option<&str>| {
        Info::of(if needs.is_none_or(|feature| capabilities.supports(feature)) {
            (device.vector_bytes / bytes).max(1)
        } else {
            0
        })
    };
    let atomics = CL_DEVICE_ATOMIC_ORDER_RELAXED
        | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP
        | bits_of(
            capabilities,
            &[
                ("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
                ("__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST),
                ("__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE),
                ("__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES),
            ],
        );
    let dot_products = bits_of(
        capabilities,
        &[
            ("__opencl_c_integer_dot_product_input_4x8bit", CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT),
            (
                "__opencl_c_integer_dot_product_input_4x8bit_packed",
                CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED,
            ),
        ],
    );
    Some(match name {
        // The highest version that is complete without any optional feature.
        CL_DEVICE_OPENCL_C_VERSION => Info::text("OpenCL C 1.2 Keel"),
        CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR => Info::of(make_version(1, 2, 0)),
        CL_DEVICE_OPENCL_C_ALL_VERSIONS => Info::list(OPENCL_C_VERSIONS.iter().map(|&it| ("OpenCL C", it))),
        CL_DEVICE_OPENCL_C_FEATURES => {
            Info::list(capabilities.features.iter().map(|it| (it.name, it.version)))
        }
        CL_DEVICE_SINGLE_FP_CONFIG => Info::of(IEEE | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
        CL_DEVICE_DOUBLE_FP_CONFIG => Info::of(bits_of(capabilities, &[("cl_khr_fp64", IEEE | ROUNDING)])),
        CL_DEVICE_HALF_FP_CONFIG => Info::of(bits_of(capabilities, &[("cl_khr_fp16", IEEE)])),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR => lanes(1, None),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT => lanes(2, None),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_INT | CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT => lanes(4, None),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG => lanes(8, None),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE => lanes(8, Some("cl_khr_fp64")),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF => lanes(4, Some("cl_khr_fp16")),
        // Keel vectorises across work-items, so scalar code suits it best.
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR..=CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT => Info::of(1u32),
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE => Info::of(u32::from(capabilities.supports("cl_khr_fp64"))),
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF => Info::of(u32::from(capabilities.supports("cl_khr_fp16"))),
        CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES => Info::of(atomics),
        CL_DEVICE_ATOMIC_FENCE_CAPABILITIES => {
            Info::of(atomics | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM)
        }
        CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT => {
            Info::of(u64::from(capabilities.float_atomics("fp32")))
        }
        CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT => {
            Info::of(u64::from(capabilities.float_atomics("fp64")))
        }
        CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT => Info::of(u64::from(capabilities.float_atomics("fp16"))),
        CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT => {
            Info::of(capabilities.supports("__opencl_c_generic_address_space"))
        }
        CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT => {
            Info::of(capabilities.supports("__opencl_c_work_group_collective_functions"))
        }
        CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES => Info::of(dot_products),
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT
        | CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED => Info::list([false; 6]),
        _ => return None,
    })
}

fn spirv(name: cl_device_info) -> Option<Info> {
    let minors = 0..=LATEST_MINOR_VERSION;
    let addresses = |names: &[&std::ffi::CStr]| Info::list(names.iter().map(|name| name.as_ptr() as usize));
    Some(match name {
        CL_DEVICE_IL_VERSION => {
            Info::text(minors.map(|minor| format!("SPIR-V_1.{minor}")).collect::<Vec<_>>().join(" "))
        }
        CL_DEVICE_ILS_WITH_VERSION => Info::list(minors.map(|minor| ("SPIR-V", Version::new(1, minor, 0)))),
        CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS => addresses(support::INSTRUCTION_SETS),
        CL_DEVICE_SPIRV_EXTENSIONS => addresses(support::EXTENSIONS),
        CL_DEVICE_SPIRV_CAPABILITIES => Info::list(support::CAPABILITIES.iter().map(|&it| it as u32)),
        _ => return None,
    })
}

fn partitioning(device: &Device, name: cl_device_info) -> Option<Info> {
    let units = device.properties().capabilities.max_sub_devices;
    Some(match (name, &device.origin) {
        (CL_DEVICE_TYPE, _) => Info::of(device.kind()),
        (CL_DEVICE_REFERENCE_COUNT, _) => Info::of(device.id().references()),
        (CL_DEVICE_PARENT_DEVICE, Origin::Cpu | Origin::Gpu(_)) => Info::of(Handle::<Device>::NULL),
        (CL_DEVICE_PARENT_DEVICE, Origin::SubDevice { parent, .. }) => Info::of(parent.handle()),
        (CL_DEVICE_PARTITION_TYPE, Origin::Cpu | Origin::Gpu(_)) => Info::of(0isize),
        (CL_DEVICE_PARTITION_TYPE, Origin::SubDevice { scheme, .. }) => Info::list(scheme.iter().copied()),
        (CL_DEVICE_PARTITION_MAX_SUB_DEVICES, _) => Info::of(units),
        (CL_DEVICE_PARTITION_PROPERTIES, _) if units > 1 => {
            Info::list([CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS])
        }
        (CL_DEVICE_PARTITION_PROPERTIES, _) => Info::of(0isize),
        (CL_DEVICE_PARTITION_AFFINITY_DOMAIN, _) => Info::of(0u64),
        _ => return None,
    })
}

/// Answers the queries on pipes, device queues and built-in kernels, none of which Keel has.
fn unsupported(name: cl_device_info) -> Option<Info> {
    Some(match name {
        CL_DEVICE_PIPE_SUPPORT
        | CL_DEVICE_MAX_PIPE_ARGS
        | CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS
        | CL_DEVICE_PIPE_MAX_PACKET_SIZE
        | CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE
        | CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE
        | CL_DEVICE_MAX_ON_DEVICE_QUEUES
        | CL_DEVICE_MAX_ON_DEVICE_EVENTS => Info::of(0u32),
        CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES | CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES => Info::of(0u64),
        CL_DEVICE_BUILT_IN_KERNELS => Info::text(""),
        CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION => Info::empty(),
        _ => return None,
    })
}
