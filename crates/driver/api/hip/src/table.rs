//! Every call by its name. A call's C stub stops panics, and reports the cause of a refusal.

use keel_ffi::{In, Out};

use crate::launch::Dim3;
use crate::refusal::{self, guard, guard_library};
use crate::transfer::{Copy3d, Pitched, Size};
use crate::{blas, devices, events, graphs, launch, memory, modules, properties, rtc, streams, transfer};

type Handle = usize;

macro_rules! calls {
    ($table:ident, $guard:ident; $($name:literal => $module:ident::$function:ident($($argument:ident: $type:ty),*);)*) => {
        fn $table(name: &str) -> Option<usize> {
            match name {
                $($name => {
                    extern "C" fn stub($($argument: $type),*) -> i32 {
                        $guard($name, || $module::$function($($argument),*))
                    }
                    Some(stub as *const () as usize)
                })*
                _ => None,
            }
        }
    };
}

/// Zero for a name that is no call's.
pub fn entry_point(name: &[u8]) -> usize {
    match str::from_utf8(name).unwrap_or_default() {
        "hipGetLastError" => refusal::take_last as *const () as usize,
        "hipPeekAtLastError" => refusal::peek_at_last as *const () as usize,
        "__keelRefuse" => refusal::refuse as *const () as usize,
        "__keelExplain" => refusal::explain as *const () as usize,
        "__hipRegisterFatBinary" => modules::register_image as *const () as usize,
        name => of_runtime(name).or_else(|| of_libraries(name)).unwrap_or(0),
    }
}

calls! {
    of_libraries, guard_library;

    "__keelBlasStart" => blas::start();
    "__keelBlas" => blas::call(call: In<blas::Call>);

    "__keelCreateProgram" => rtc::create(
        program: Out<Handle>, source: In<u8>, name: In<u8>, count: i32, headers: In<In<u8>>, names: In<In<u8>>
    );
    "__keelDestroyProgram" => rtc::destroy(program: Handle);
    "__keelAddName" => rtc::add_name(program: Handle, expression: In<u8>);
    "__keelCompileProgram" => rtc::compile(program: Handle, count: i32, options: In<In<u8>>);
    "__keelGetLoweredName" => rtc::lowered_name(program: Handle, expression: In<u8>, name: Out<usize>);
    "__keelGetProgramPart" => rtc::part(program: Handle, is_log: i32, bytes: Out<u8>, size: Out<usize>);
}

calls! {
    of_runtime, guard;

    "hipGetDeviceCount" => devices::count(count: Out<i32>);
    "hipGetDevice" => devices::get(device: Out<i32>);
    "hipSetDevice" => devices::set(device: i32);
    "hipGetDeviceProperties" => properties::get(properties: Out<properties::Properties>, device: i32);
    "hipDeviceSynchronize" => devices::synchronise();
    "hipDeviceReset" => devices::reset();

    "hipMalloc" => memory::allocate_on_device(pointer: Out<usize>, size: usize);
    "hipHostMalloc" => memory::allocate_on_host(pointer: Out<usize>, size: usize, flags: u32);
    "hipMallocManaged" => memory::allocate_managed(pointer: Out<usize>, size: usize, flags: u32);
    "hipFree" => memory::free(pointer: usize);
    "hipFreeAsync" => memory::free_in_order(pointer: usize, stream: Handle);
    "hipHostRegister" => memory::register(pointer: usize, size: usize, flags: u32);
    "hipHostUnregister" => memory::unregister(pointer: usize);
    "hipMemPrefetchAsync" => memory::prefetch(pointer: usize, size: usize, device: i32, stream: Handle);
    "hipMemGetAddressRange" => memory::range(start: Out<usize>, size: Out<usize>, pointer: usize);
    "hipMemGetInfo" => memory::info(free: Out<usize>, total: Out<usize>);
    "hipPointerGetAttributes" => memory::attributes(attributes: Out<memory::Attributes>, pointer: usize);
    "hipHostGetDevicePointer" => memory::device_pointer(device: Out<usize>, host: usize, flags: u32);
    "hipMemcpy3DAsync" => transfer::copy(copy: In<Copy3d>, stream: Handle);
    "__keelFill" => transfer::fill(to: Pitched, extent: Size, value: u32, value_bytes: u32, stream: Handle);

    "hipStreamCreateWithFlags" => streams::create(stream: Out<Handle>, flags: u32);
    "hipStreamDestroy" => streams::destroy(stream: Handle);
    "hipStreamGetFlags" => streams::flags(stream: Handle, flags: Out<u32>);
    "hipStreamSynchronize" => streams::synchronise(stream: Handle);
    "hipStreamQuery" => streams::query(stream: Handle);
    "hipStreamWaitEvent" => events::await_in(stream: Handle, event: Handle, flags: u32);
    "hipStreamAddCallback" => streams::add_callback(
        stream: Handle, callback: Option<extern "C" fn(Handle, i32, usize)>, data: usize, flags: u32
    );
    "hipLaunchHostFunc" => streams::launch_host_function(
        stream: Handle, function: Option<extern "C" fn(usize)>, data: usize
    );

    "hipEventCreateWithFlags" => events::create(event: Out<Handle>, flags: u32);
    "hipEventDestroy" => events::destroy(event: Handle);
    "hipEventRecord" => events::record(event: Handle, stream: Handle);
    "hipEventSynchronize" => events::synchronise(event: Handle);
    "hipEventQuery" => events::query(event: Handle);
    "hipEventElapsedTime" => events::elapsed_time(milliseconds: Out<f32>, start: Handle, end: Handle);

    "hipLaunchKernel" => launch::launch(
        kernel: usize, grid: Dim3, block: Dim3, arguments: In<In<u8>>, shared_bytes: usize, stream: Handle
    );
    "__keelLaunchPacked" => launch::launch_packed(
        kernel: usize, grid: Dim3, block: Dim3, arguments: In<u8>, size: usize, shared_bytes: usize, stream: Handle
    );
    "hipFuncGetAttributes" => launch::attributes(attributes: Out<launch::Attributes>, kernel: usize);
    "hipGetSymbolAddress" => modules::symbol_address(address: Out<usize>, symbol: usize);
    "hipGetSymbolSize" => modules::symbol_size(size: Out<usize>, symbol: usize);
    "hipModuleLoad" => modules::load(module: Out<Handle>, path: In<u8>);
    "hipModuleLoadData" => modules::load_data(module: Out<Handle>, image: In<u8>);
    "hipModuleUnload" => modules::unload(module: Handle);
    "hipModuleGetFunction" => modules::function(function: Out<Handle>, module: Handle, name: In<u8>);
    "hipModuleGetGlobal" => modules::global(address: Out<usize>, size: Out<usize>, module: Handle, name: In<u8>);

    "hipStreamBeginCapture" => graphs::begin_capture(stream: Handle, mode: u32);
    "hipStreamEndCapture" => graphs::end_capture(stream: Handle, graph: Out<Handle>);
    "hipStreamIsCapturing" => graphs::is_capturing(stream: Handle, status: Out<u32>);
    "hipGraphCreate" => graphs::create(graph: Out<Handle>, flags: u32);
    "hipGraphDestroy" => graphs::destroy(graph: Handle);
    "hipGraphAddChildGraphNode" => graphs::add_child(
        node: Out<Handle>, graph: Handle, after: In<Handle>, count: usize, child: Handle
    );
    "hipGraphAddDependencies" => graphs::add_dependencies(graph: Handle, from: In<Handle>, to: In<Handle>, count: usize);
    "hipGraphGetNodes" => graphs::nodes(graph: Handle, nodes: Out<Handle>, count: Out<usize>);
    "hipGraphInstantiateWithFlags" => graphs::instantiate(executable: Out<Handle>, graph: Handle, flags: u64);
    "__keelGraphExecSetNode" => graphs::set_node(executable: Handle, node: Handle, child: Handle);
    "__keelGraphExecUpdate" => graphs::update(executable: Handle, graph: Handle);
    "hipGraphLaunch" => graphs::launch(executable: Handle, stream: Handle);
    "hipGraphExecDestroy" => graphs::destroy_executable(executable: Handle);

    "__hipPushCallConfiguration" => launch::push_configuration(grid: Dim3, block: Dim3, shared_bytes: usize, stream: Handle);
    "__hipPopCallConfiguration" => launch::pop_configuration(
        grid: Out<Dim3>, block: Out<Dim3>, shared_bytes: Out<usize>, stream: Out<Handle>
    );
    "__hipUnregisterFatBinary" => modules::unregister_image(image: Handle);
    "__hipRegisterFunction" => modules::register_symbol(image: Handle, key: usize, name: In<u8>);
    "__hipRegisterVar" => modules::register_symbol(image: Handle, key: usize, name: In<u8>);
    "__hipRegisterManagedVar" => modules::register_managed(
        image: Handle, pointer: Out<usize>, initial: In<u8>, name: In<u8>, size: usize, alignment: u32
    );
}
