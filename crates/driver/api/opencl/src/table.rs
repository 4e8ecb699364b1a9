//! Every entry point, by its name and by its place in the loader's table.

use std::sync::LazyLock;
use std::sync::atomic::Ordering;

use keel_core::error::Result;
use keel_ffi::Text;
use opencl_sys::*;

use crate::command_buffers::command_buffer::CommandBuffer;
use crate::command_buffers::{command_buffer, mutable};
use crate::common::handle::{BarePointer, DISPATCH, Handle, release, retain};
use crate::devices::context::Context;
use crate::devices::device::Device;
use crate::devices::platform::Platform;
use crate::devices::{context, device, device_info, platform};
use crate::entry::Entry;
use crate::kernels::kernel::Kernel;
use crate::kernels::{kernel, kernel_info, launch};
use crate::memory::buffer_commands::{READ, WRITE};
use crate::memory::mem_object::Mem;
use crate::memory::sampler::Sampler;
use crate::memory::{
    buffer, buffer_commands, image, image_commands, image_format, map_commands, mem_object, sampler, svm, usm,
};
use crate::programs::program::Program;
use crate::programs::{building, program, spirv, variables};
use crate::queues::event::Event;
use crate::queues::queue::Queue;
use crate::queues::{enqueue, event, queue};
use crate::unsupported;

/// This tag in two entries of the table tells a loader that Keel supports version 2 of `cl_khr_icd`.
const ICD2_TAG: usize = 0x4F50_454E_434C_3331;

struct EntryPoint {
    name: &'static str,
    /// The stub's address, or zero for a call that only Windows has.
    stub: usize,
    /// Whether a look-up by name finds it.
    is_offered: bool,
}

/// `name => function` is a supported call, `name, else function` returns an error for an unsupported one, and a
/// bare name reserves its entry.
macro_rules! rows {
    (@stub $name:ident) => { 0 };
    (@stub $name:ident $function:expr) => {{
        $function.stub(keel_ffi::name!($name))
    }};
    ($($name:ident $(=> $function:expr)? $(, else $error:expr)?;)*) => {
        vec![$(EntryPoint {
            name: stringify!($name),
            stub: rows!(@stub $name $($function)? $($error)?),
            is_offered: !stringify!($($function)?).is_empty(),
        }),*]
    };
}

/// Returns the entry points in the order of `cl_icd_dispatch`.
fn dispatched() -> Vec<EntryPoint> {
    rows! {
        clGetPlatformIDs => platform::list;
        clGetPlatformInfo => platform::info;
        clGetDeviceIDs => device::list;
        clGetDeviceInfo => device_info::info;
        clCreateContext => context::create;
        clCreateContextFromType => context::create_from_type;
        clRetainContext => retain::<Context>;
        clReleaseContext => release::<Context>;
        clGetContextInfo => context::info;
        clCreateCommandQueue => queue::create;
        clRetainCommandQueue => retain::<Queue>;
        clReleaseCommandQueue => queue::release;
        clGetCommandQueueInfo => queue::info;
        clSetCommandQueueProperty => queue::set_property;
        clCreateBuffer => buffer::create;
        clCreateImage2D => image::create_2d;
        clCreateImage3D => image::create_3d;
        clRetainMemObject => retain::<Mem>;
        clReleaseMemObject => release::<Mem>;
        clGetSupportedImageFormats => image_format::list;
        clGetMemObjectInfo => mem_object::info;
        clGetImageInfo => image::info;
        clCreateSampler => sampler::create;
        clRetainSampler => retain::<Sampler>;
        clReleaseSampler => release::<Sampler>;
        clGetSamplerInfo => sampler::info;
        clCreateProgramWithSource => program::from_source;
        clCreateProgramWithBinary => program::from_binaries;
        clRetainProgram => retain::<Program>;
        clReleaseProgram => release::<Program>;
        clBuildProgram => building::build;
        clUnloadCompiler => succeed;
        clGetProgramInfo => program::info;
        clGetProgramBuildInfo => program::build_info;
        clCreateKernel => kernel::create;
        clCreateKernelsInProgram => kernel::create_all;
        clRetainKernel => retain::<Kernel>;
        clReleaseKernel => release::<Kernel>;
        clSetKernelArg => kernel::set_argument;
        clGetKernelInfo => kernel_info::info;
        clGetKernelWorkGroupInfo => kernel_info::group_info;
        clWaitForEvents => event::wait;
        clGetEventInfo => event::info;
        clRetainEvent => retain::<Event>;
        clReleaseEvent => release::<Event>;
        clGetEventProfilingInfo => event::profiling_info;
        clFlush => queue::flush;
        clFinish => queue::finish;
        clEnqueueReadBuffer => buffer_commands::transfer::<READ>;
        clEnqueueWriteBuffer => buffer_commands::transfer::<WRITE>;
        clEnqueueCopyBuffer => buffer_commands::copy;
        clEnqueueReadImage => image_commands::transfer::<READ>;
        clEnqueueWriteImage => image_commands::transfer::<WRITE>;
        clEnqueueCopyImage => image_commands::copy;
        clEnqueueCopyImageToBuffer => image_commands::copy_to_buffer;
        clEnqueueCopyBufferToImage => image_commands::copy_from_buffer;
        clEnqueueMapBuffer => map_commands::map_buffer;
        clEnqueueMapImage => map_commands::map_image;
        clEnqueueUnmapMemObject => map_commands::unmap;
        clEnqueueNDRangeKernel => launch::nd_range;
        clEnqueueTask => launch::task;
        clEnqueueNativeKernel => launch::native;
        clEnqueueMarker => enqueue::legacy_marker;
        clEnqueueWaitForEvents => enqueue::wait_for_events;
        clEnqueueBarrier => enqueue::legacy_barrier;
        clGetExtensionFunctionAddress => look_up;
        clCreateFromGLBuffer, else unsupported::create_from_3;
        clCreateFromGLTexture2D, else unsupported::create_from_5;
        clCreateFromGLTexture3D, else unsupported::create_from_5;
        clCreateFromGLRenderbuffer, else unsupported::create_from_3;
        clGetGLObjectInfo, else unsupported::extension::<()>;
        clGetGLTextureInfo, else unsupported::extension::<()>;
        clEnqueueAcquireGLObjects, else unsupported::extension::<()>;
        clEnqueueReleaseGLObjects, else unsupported::extension::<()>;
        clGetGLContextInfoKHR, else unsupported::extension::<()>;
        clGetDeviceIDsFromD3D10KHR;
        clCreateFromD3D10BufferKHR;
        clCreateFromD3D10Texture2DKHR;
        clCreateFromD3D10Texture3DKHR;
        clEnqueueAcquireD3D10ObjectsKHR;
        clEnqueueReleaseD3D10ObjectsKHR;
        clSetEventCallback => event::set_callback;
        clCreateSubBuffer => buffer::create_sub_buffer;
        clSetMemObjectDestructorCallback => mem_object::on_destruction;
        clCreateUserEvent => event::create_user;
        clSetUserEventStatus => event::set_status;
        clEnqueueReadBufferRect => buffer_commands::transfer_rect::<READ>;
        clEnqueueWriteBufferRect => buffer_commands::transfer_rect::<WRITE>;
        clEnqueueCopyBufferRect => buffer_commands::copy_rect;
        clCreateSubDevicesEXT, else unsupported::extension::<()>;
        clRetainDeviceEXT, else unsupported::extension::<()>;
        clReleaseDeviceEXT, else unsupported::extension::<()>;
        clCreateEventFromGLsyncKHR, else unsupported::create_from_2;
        clCreateSubDevices => device::partition;
        clRetainDevice => retain::<Device>;
        clReleaseDevice => release::<Device>;
        clCreateImage => image::create;
        clCreateProgramWithBuiltInKernels => unsupported::built_in_kernels;
        clCompileProgram => building::compile;
        clLinkProgram => building::link;
        clUnloadPlatformCompiler => platform::unload_compiler;
        clGetKernelArgInfo => kernel_info::argument_info;
        clEnqueueFillBuffer => buffer_commands::fill;
        clEnqueueFillImage => image_commands::fill;
        clEnqueueMigrateMemObjects => mem_object::migrate;
        clEnqueueMarkerWithWaitList => enqueue::marker;
        clEnqueueBarrierWithWaitList => enqueue::barrier;
        clGetExtensionFunctionAddressForPlatform => look_up_for_platform;
        clCreateFromGLTexture, else unsupported::create_from_5;
        clGetDeviceIDsFromD3D11KHR;
        clCreateFromD3D11BufferKHR;
        clCreateFromD3D11Texture2DKHR;
        clCreateFromD3D11Texture3DKHR;
        clCreateFromDX9MediaSurfaceKHR;
        clEnqueueAcquireD3D11ObjectsKHR;
        clEnqueueReleaseD3D11ObjectsKHR;
        clGetDeviceIDsFromDX9MediaAdapterKHR;
        clEnqueueAcquireDX9MediaSurfacesKHR;
        clEnqueueReleaseDX9MediaSurfacesKHR;
        clCreateFromEGLImageKHR, else unsupported::create_from_5;
        clEnqueueAcquireEGLObjectsKHR, else unsupported::extension::<()>;
        clEnqueueReleaseEGLObjectsKHR, else unsupported::extension::<()>;
        clCreateEventFromEGLSyncKHR, else unsupported::create_from_3;
        clCreateCommandQueueWithProperties => queue::create_with_properties;
        clCreatePipe => unsupported::create_pipe;
        clGetPipeInfo => unsupported::pipe_info;
        clSVMAlloc => svm::allocate;
        clSVMFree => svm::free;
        clEnqueueSVMFree => svm::enqueue_free;
        clEnqueueSVMMemcpy => svm::copy::<CL_COMMAND_SVM_MEMCPY>;
        clEnqueueSVMMemFill => svm::fill::<CL_COMMAND_SVM_MEMFILL>;
        clEnqueueSVMMap => svm::map;
        clEnqueueSVMUnmap => svm::unmap;
        clCreateSamplerWithProperties => sampler::create_with_properties;
        clSetKernelArgSVMPointer => kernel::set_address::<CL_INVALID_ARG_VALUE>;
        clSetKernelExecInfo => kernel::set_exec_info;
        clGetKernelSubGroupInfoKHR => kernel_info::sub_group_info;
        clCloneKernel => kernel::clone;
        clCreateProgramWithIL => spirv::create_program;
        clEnqueueSVMMigrateMem => svm::migrate;
        clGetDeviceAndHostTimer => device::timers;
        clGetHostTimer => device::host_timer;
        clGetKernelSubGroupInfo => kernel_info::sub_group_info;
        clSetDefaultDeviceCommandQueue => unsupported::set_default_queue;
        clSetProgramReleaseCallback => unsupported::on_program_release;
        clSetProgramSpecializationConstant => spirv::set_constant;
        clCreateBufferWithProperties => buffer::create_with_properties;
        clCreateImageWithProperties => image::create_with_properties;
        clSetContextDestructorCallback => context::on_destruction;
        clGetKernelSuggestedLocalWorkSize => launch::suggest_local_size;
    }
}

/// The calls that are found only by name.
fn extensions() -> Vec<EntryPoint> {
    rows! {
        clIcdGetPlatformIDsKHR => platform::list;
        clIcdGetFunctionAddressForPlatformKHR => look_up_for_platform;
        clIcdSetPlatformDispatchDataKHR => device::set_dispatch_data;
        clCreateCommandQueueWithPropertiesKHR => queue::create_with_properties;
        clCreateProgramWithILKHR => spirv::create_program;
        clEnqueueReadGlobalVariableINTEL => variables::transfer::<{ variables::READ }>;
        clEnqueueWriteGlobalVariableINTEL => variables::transfer::<{ variables::WRITE }>;
        clGetKernelSuggestedLocalWorkSizeKHR => launch::suggest_local_size;
        clSetKernelArgDevicePointerEXT => kernel::set_address::<CL_INVALID_ARG_INDEX>;
        clHostMemAllocINTEL => usm::allocate_host;
        clDeviceMemAllocINTEL => usm::allocate_device;
        clSharedMemAllocINTEL => usm::allocate_shared;
        clMemFreeINTEL => svm::free;
        clMemBlockingFreeINTEL => usm::blocking_free;
        clGetMemAllocInfoINTEL => usm::info;
        clSetKernelArgMemPointerINTEL => kernel::set_address::<CL_INVALID_ARG_VALUE>;
        clEnqueueMemFillINTEL => svm::fill::<CL_COMMAND_MEMFILL_INTEL>;
        clEnqueueMemcpyINTEL => svm::copy::<CL_COMMAND_MEMCPY_INTEL>;
        clEnqueueMigrateMemINTEL => usm::migrate;
        clEnqueueMemAdviseINTEL => usm::advise;
        clCreateCommandBufferKHR => command_buffer::create;
        clRetainCommandBufferKHR => retain::<CommandBuffer>;
        clReleaseCommandBufferKHR => release::<CommandBuffer>;
        clFinalizeCommandBufferKHR => command_buffer::finalize;
        clEnqueueCommandBufferKHR => command_buffer::enqueue;
        clGetCommandBufferInfoKHR => command_buffer::info;
        clCommandBarrierWithWaitListKHR => command_buffer::barrier;
        clCommandCopyBufferKHR => command_buffer::copy_buffer;
        clCommandCopyBufferRectKHR => command_buffer::copy_buffer_rect;
        clCommandCopyBufferToImageKHR => command_buffer::copy_buffer_to_image;
        clCommandCopyImageKHR => command_buffer::copy_image;
        clCommandCopyImageToBufferKHR => command_buffer::copy_image_to_buffer;
        clCommandFillBufferKHR => command_buffer::fill_buffer;
        clCommandFillImageKHR => command_buffer::fill_image;
        clCommandNDRangeKernelKHR => command_buffer::nd_range;
        clCommandSVMMemcpyKHR => command_buffer::svm_copy;
        clCommandSVMMemFillKHR => command_buffer::svm_fill;
        clUpdateMutableCommandsKHR => mutable::update;
        clGetMutableCommandInfoKHR => mutable::info;
    }
}

static ENTRY_POINTS: LazyLock<Vec<EntryPoint>> = LazyLock::new(|| {
    let mut rows = dispatched();
    for (row, place) in rows.iter().zip(&DISPATCH) {
        let is_tagged = matches!(row.name, "clGetPlatformIDs" | "clUnloadCompiler");
        place.store(if is_tagged { ICD2_TAG } else { row.stub }, Ordering::Relaxed);
    }
    rows.extend(extensions());
    rows
});

/// The address of the C function with this name, or zero. The first call fills the loader's table.
pub fn entry_point(name: &[u8]) -> usize {
    ENTRY_POINTS.iter().find(|row| row.is_offered && row.name.as_bytes() == name).map_or(0, |row| row.stub)
}

fn look_up(name: Text) -> Result<BarePointer> {
    Ok(BarePointer(name.get().map_or(0, entry_point)))
}

fn look_up_for_platform(platform: Handle<Platform>, name: Text) -> Result<BarePointer> {
    platform::check(platform)?;
    look_up(name)
}

/// Implements a call that has no argument and nothing to do.
fn succeed(_: usize) -> Result {
    Ok(())
}
