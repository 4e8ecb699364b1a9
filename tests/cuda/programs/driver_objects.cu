// The driver API's contexts, modules, libraries, links, memory, graphs and textures.
// flags: -lcuda
#include <cuda.h>

#include <unistd.h>

#include <cstring>
#include <string>
#include <vector>

#include "check.h"

#define DRIVER(call) EQUAL(call, CUDA_SUCCESS)

const std::string HEAD = ".version 7.0\n.target sm_52\n.address_size 64\n";
const std::string SCALE = R"(
.visible .global .u32 factor = 3;
.visible .func (.reg .u32 y) scale(.reg .u32 x) {
    .reg .u32 f;
    ld.global.u32 f, [factor];
    mul.lo.u32 y, x, f;
    ret;
})";
// cells[thread] = scale(cells[thread]) + extra
const std::string STEP = R"(
.visible .entry step(.param .u64 cells, .param .u32 extra) {
    .reg .u32 %r<3>;
    .reg .u64 %at;
    ld.param.u64 %at, [cells];
    mov.u32 %r0, %tid.x;
    mad.wide.u32 %at, %r0, 4, %at;
    ld.u32 %r0, [%at];
    call (%r1), scale, (%r0);
    ld.param.u32 %r2, [extra];
    add.u32 %r1, %r1, %r2;
    st.u32 [%at], %r1;
})";
const std::string WHOLE = HEAD + SCALE + STEP;

__global__ void increment(unsigned *cell) { ++*cell; }
__global__ void sample(float *out, cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
    out[0] = tex2D<float>(texture, 1.0f, 1.5f), out[1] = surf2Dread<float>(surface, 8, 1);
}

CUdeviceptr cells_of(unsigned value) {
    CUdeviceptr cells;
    DRIVER(cuMemAlloc(&cells, 16)), DRIVER(cuMemsetD32(cells, value, 4));
    return cells;
}

unsigned read(CUdeviceptr cell) {
    unsigned value = 0;
    DRIVER(cuMemcpyDtoH(&value, cell, 4));
    return value;
}

CUfunction step_in(const void *image) {
    CUmodule module;
    CUfunction function = nullptr;
    DRIVER(cuModuleLoadData(&module, image)), DRIVER(cuModuleGetFunction(&function, module, "step"));
    return function;
}

void launch(CUfunction step, CUdeviceptr cells, unsigned extra, CUstream stream = nullptr) {
    void *arguments[] = {&cells, &extra};
    DRIVER(cuLaunchKernel(step, 1, 1, 1, 4, 1, 1, 0, stream, arguments, nullptr));
}

void contexts(CUcontext primary) {
    CUcontext own, current;
    CUmodule module;
    DRIVER(cuCtxCreate(&own, CU_CTX_SCHED_YIELD, 0));
    CUdeviceptr cells = cells_of(5);
    DRIVER(cuModuleLoadData(&module, WHOLE.c_str()));
    increment<<<1, 1>>>((unsigned *)cells), FINISH();
    EQUAL(read(cells), 6);
    DRIVER(cuCtxGetCurrent(&current)), EXPECT(current == own);
    DRIVER(cuPointerGetAttribute(&current, CU_POINTER_ATTRIBUTE_CONTEXT, cells)), EXPECT(current == own);
    std::thread([&] {
        EQUAL(cuCtxSynchronize(), CUDA_ERROR_INVALID_CONTEXT);
        DRIVER(cuCtxSetCurrent(own)), EQUAL(read(cells), 6);
    }).join();
    DRIVER(cuCtxDestroy(own));
    DRIVER(cuCtxGetCurrent(&current)), EXPECT(current == primary);
    EQUAL(cuCtxPushCurrent(own), CUDA_ERROR_INVALID_CONTEXT);
    EQUAL(cuMemFree(cells), CUDA_ERROR_INVALID_VALUE);
    EQUAL(cuModuleUnload(module), CUDA_ERROR_INVALID_HANDLE);
    EQUAL(cuCtxDestroy(primary), CUDA_ERROR_INVALID_CONTEXT);
}

void modules() {
    CUfunction step = step_in(WHOLE.c_str()), missing;
    CUmodule module;
    CUdeviceptr factor, cells = cells_of(2);
    size_t offset, size;
    launch(step, cells, 1), EQUAL(read(cells + 12), 7);
    DRIVER(cuFuncGetModule(&module, step));
    DRIVER(cuModuleGetGlobal(&factor, &size, module, "factor")), EQUAL(size, 4);
    DRIVER(cuMemsetD32(factor, 10, 1));
    struct {
        CUdeviceptr cells;
        unsigned extra;
    } packed = {cells, 4};
    size = 12;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
    DRIVER(cuLaunchKernel(step, 1, 1, 1, 4, 1, 1, 0, nullptr, nullptr, extra)), EQUAL(read(cells), 74);
    launch(step_in(WHOLE.c_str()), cells, 0), EQUAL(read(cells), 222);
    DRIVER(cuFuncSetBlockShape(step, 1, 1, 1)), DRIVER(cuParamSetv(step, 0, &cells, 8));
    DRIVER(cuParamSeti(step, 8, 5)), DRIVER(cuParamSetSize(step, 12));
    EQUAL(cuParamSeti(step, -1, 5), CUDA_ERROR_INVALID_VALUE);
    DRIVER(cuLaunchGrid(step, 1, 1)), EQUAL(read(cells), 2225), EQUAL(read(cells + 4), 222);
    DRIVER(cuFuncGetParamInfo(step, 1, &offset, &size)), EQUAL(offset, 8), EQUAL(size, 4);
    EQUAL(cuModuleGetFunction(&missing, module, "scale"), CUDA_ERROR_NOT_FOUND);
    EQUAL(cuModuleGetGlobal(&factor, &size, module, "step"), CUDA_ERROR_NOT_FOUND);
    EQUAL(cuLaunchKernel(step, 1, 1, 1, 4096, 1, 1, 0, nullptr, nullptr, extra), CUDA_ERROR_INVALID_VALUE);

    int blocks, threads;
    DRIVER(cuOccupancyMaxPotentialBlockSize(&blocks, &threads, step, nullptr, 0, 96)), EXPECT(threads <= 96);
    DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, step, threads, 0)), EXPECT(blocks > 0);
    DRIVER(cuFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_PTX_VERSION, step)), EQUAL(threads, 52);
    DRIVER(cuModuleUnload(module));
    EQUAL(cuLaunchKernel(step, 1, 1, 1, 4, 1, 1, 0, nullptr, nullptr, extra), CUDA_ERROR_INVALID_HANDLE);
}

void refused_images() {
    CUmodule module;
    const char *text;
    EQUAL(cuModuleLoad(&module, "/no/such.ptx"), CUDA_ERROR_FILE_NOT_FOUND);
    EQUAL(cuModuleLoadData(&module, "nothing"), CUDA_ERROR_INVALID_IMAGE);
    EQUAL(cuModuleLoadData(&module, "\177ELF\2\1\1\63\7"), CUDA_ERROR_NO_BINARY_FOR_GPU);
    DRIVER(cuGetErrorString(CUDA_ERROR_NO_BINARY_FOR_GPU, &text)), EXPECT(std::strstr(text, "another toolkit"));
    char log[200];
    CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void *values[] = {log, (void *)sizeof log};
    EQUAL(cuModuleLoadDataEx(&module, (HEAD + "\n.entry k() { frob; }").c_str(), 2, options, values),
          CUDA_ERROR_INVALID_PTX);
    EXPECT(std::strstr(log, ":5: error") && std::strstr(log, "frob") && size_t(values[1]) == std::strlen(log));
}

void libraries_and_links() {
    CUlibrary library;
    CUkernel kernel;
    CUcontext other;
    DRIVER(cuLibraryLoadData(&library, WHOLE.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
    DRIVER(cuLibraryGetKernel(&kernel, library, "step"));
    DRIVER(cuCtxCreate(&other, 0, 0));
    CUdeviceptr cells = cells_of(1);
    launch((CUfunction)kernel, cells, 1), EQUAL(read(cells), 4);
    DRIVER(cuCtxDestroy(other));
    CUfunction function;
    DRIVER(cuKernelGetFunction(&function, kernel));
    launch(function, cells = cells_of(2), 0), EQUAL(read(cells), 6);
    DRIVER(cuLibraryUnload(library));

    std::string caller = HEAD + ".extern .func (.reg .u32 y) scale(.reg .u32 x);" + STEP, callee = HEAD + SCALE;
    CUlinkState link;
    void *image;
    size_t size;
    DRIVER(cuLinkCreate(0, nullptr, nullptr, &link));
    DRIVER(cuLinkAddData(link, CU_JIT_INPUT_PTX, caller.data(), caller.size() + 1, "caller", 0, nullptr, nullptr));
    EXPECT(cuLinkComplete(link, &image, &size) != CUDA_SUCCESS);
    DRIVER(cuLinkAddData(link, CU_JIT_INPUT_PTX, callee.data(), callee.size(), nullptr, 0, nullptr, nullptr));
    DRIVER(cuLinkComplete(link, &image, &size));
    function = step_in(image);
    DRIVER(cuLinkDestroy(link));
    launch(function, cells, 2), EQUAL(read(cells), 20);
}

void virtual_memory(CUfunction step) {
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR};
    properties.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUmemGenericAllocationHandle parts[3];
    CUdeviceptr range;
    size_t unit;
    int descriptor;
    DRIVER(cuMemGetAllocationGranularity(&unit, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    EQUAL(cuMemCreate(parts, unit + 1, &properties, 0), CUDA_ERROR_INVALID_VALUE);
    DRIVER(cuMemCreate(&parts[0], unit, &properties, 0)), DRIVER(cuMemCreate(&parts[1], unit, &properties, 0));
    DRIVER(cuMemExportToShareableHandle(&descriptor, parts[0], CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0));
    DRIVER(cuMemImportFromShareableHandle(&parts[2], (void *)long(descriptor), properties.requestedHandleTypes));
    close(descriptor);
    DRIVER(cuMemAddressReserve(&range, 3 * unit, 0, 0, 0));
    for (int n = 0; n < 3; n++) DRIVER(cuMemMap(range + n * unit, unit, 0, parts[n], 0));
    EXPECT(cuMemMap(range, unit, 0, parts[1], 0) != CUDA_SUCCESS);
    for (auto part : parts) DRIVER(cuMemRelease(part));
    DRIVER(cuMemSetAccess(range, 3 * unit, &access, 1));

    // These span two mappings. The third shows the first one's memory.
    unsigned values[4];
    DRIVER(cuMemsetD32(range + unit - 8, 5, 4));
    launch(step, range + unit - 8, 1);
    DRIVER(cuMemcpyDtoH(values, range + unit - 8, sizeof values));
    EQUAL(values[0], 16), EQUAL(values[3], 16), EQUAL(read(range + 3 * unit - 4), 16);
    EXPECT(cuMemAddressFree(range, 3 * unit) != CUDA_SUCCESS);
    DRIVER(cuMemUnmap(range, 3 * unit)), DRIVER(cuMemAddressFree(range, 3 * unit));
}

// A vector that grows in place, with no descriptor for each part. NVIDIA's driver ignores a hint for a smaller range.
void neighbouring_ranges() {
    const size_t unit = 32 << 20, parts = 30;
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, {}, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    CUdeviceptr start, next;
    DRIVER(cuMemAddressReserve(&start, (parts + 2) * unit, unit, 0, 0)),
        DRIVER(cuMemAddressFree(start, (parts + 2) * unit));
    int free_descriptor = dup(0);
    close(free_descriptor);
    for (size_t n = 0; n < parts; n++) {
        CUmemGenericAllocationHandle part;
        DRIVER(cuMemAddressReserve(&next, unit, 0, start + n * unit, 0));
        EQUAL(next, start + n * unit);
        DRIVER(cuMemCreate(&part, unit, &properties, 0)), DRIVER(cuMemMap(next, unit, 0, part, 0));
        DRIVER(cuMemRelease(part)), DRIVER(cuMemSetAccess(next, unit, &access, 1));
        DRIVER(cuMemsetD32(next, n, 1)), DRIVER(cuMemsetD32(next + unit - 4, n, 1));
    }
    EXPECT(dup(0) < free_descriptor + 10);
    unsigned pair[2];
    DRIVER(cuMemSetAccess(start, parts * unit, &access, 1));
    DRIVER(cuMemUnmap(start + 3 * unit, 2 * unit));
    for (size_t n : {1, 2, 6, 29}) {
        DRIVER(cuMemcpyDtoH(pair, start + n * unit - 4, sizeof pair));
        EQUAL(pair[0], n - 1), EQUAL(pair[1], n);
    }
    EXPECT(cuMemcpyDtoH(pair, start + 3 * unit - 4, sizeof pair) != CUDA_SUCCESS);
    DRIVER(cuMemUnmap(start, 3 * unit)), DRIVER(cuMemUnmap(start + 5 * unit, (parts - 5) * unit));
    for (size_t n = 0; n < parts; n++) DRIVER(cuMemAddressFree(start + n * unit, unit));
}

void streams_and_pools(CUfunction step) {
    CUstream first, second;
    CUevent done;
    CUmemoryPool pool;
    CUmemPoolProps properties = {CU_MEM_ALLOCATION_TYPE_PINNED, {}, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
    CUdeviceptr cells, flag = cells_of(0);
    cuuint64_t used;
    DRIVER(cuStreamCreate(&first, CU_STREAM_NON_BLOCKING)), DRIVER(cuStreamCreate(&second, CU_STREAM_NON_BLOCKING));
    DRIVER(cuEventCreate(&done, 0)), DRIVER(cuMemPoolCreate(&pool, &properties));
    DRIVER(cuMemAllocFromPoolAsync(&cells, 16, pool, first));
    DRIVER(cuMemPoolGetAttribute(pool, CU_MEMPOOL_ATTR_USED_MEM_CURRENT, &used)), EXPECT(used >= 16);
    DRIVER(cuStreamWaitValue32(first, flag, 7, CU_STREAM_WAIT_VALUE_EQ));
    DRIVER(cuMemsetD32Async(cells, 4, 4, first)), DRIVER(cuEventRecord(done, first));
    EQUAL(cuEventQuery(done), CUDA_ERROR_NOT_READY);
    DRIVER(cuStreamWriteValue32(second, flag, 7, 0)), DRIVER(cuStreamWaitEvent(second, done, 0));
    launch(step, cells, 1, second);
    DRIVER(cuMemcpyDtoDAsync(flag, cells, 16, second)), DRIVER(cuMemFreeAsync(cells, second));
    DRIVER(cuStreamSynchronize(second)), EQUAL(read(flag + 4), 13);
    DRIVER(cuMemPoolDestroy(pool));
}

void graphs(CUfunction step, CUcontext context) {
    CUgraph graph, child;
    CUgraphExec executable;
    CUgraphNode fill, kernel, nested, copy;
    CUdeviceptr cells = cells_of(0);
    CUstream stream = new_stream();
    unsigned extra = 1, result = 0;
    DRIVER(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    launch(step, cells, 100, stream);
    DRIVER(cuStreamEndCapture(stream, &child));

    void *arguments[] = {&cells, &extra};
    CUDA_MEMSET_NODE_PARAMS twos = {cells, 0, 2, 4, 4, 1};
    CUDA_KERNEL_NODE_PARAMS call = {step, 1, 1, 1, 4, 1, 1, 0, arguments}, seen;
    CUDA_MEMCPY3D back = {};
    back.srcMemoryType = CU_MEMORYTYPE_DEVICE, back.srcDevice = cells, back.srcXInBytes = 8;
    back.dstMemoryType = CU_MEMORYTYPE_HOST, back.dstHost = &result;
    back.WidthInBytes = 4, back.Height = back.Depth = 1;
    DRIVER(cuGraphCreate(&graph, 0));
    DRIVER(cuGraphAddMemsetNode(&fill, graph, nullptr, 0, &twos, context));
    DRIVER(cuGraphAddKernelNode(&kernel, graph, &fill, 1, &call));
    DRIVER(cuGraphAddChildGraphNode(&nested, graph, &kernel, 1, child));
    DRIVER(cuGraphAddMemcpyNode(&copy, graph, &nested, 1, &back, context));
    DRIVER(cuGraphKernelNodeGetParams(kernel, &seen)), EXPECT(seen.func == step && seen.blockDimX == 4);
    DRIVER(cuGraphInstantiate(&executable, graph, 0));
    DRIVER(cuGraphLaunch(executable, stream)), DRIVER(cuStreamSynchronize(stream)), EQUAL(result, 121);
    extra = 4;
    DRIVER(cuGraphExecKernelNodeSetParams(executable, kernel, &call));
    DRIVER(cuGraphLaunch(executable, stream)), DRIVER(cuStreamSynchronize(stream)), EQUAL(result, 130);
}

void textures() {
    CUarray array;
    CUDA_ARRAY3D_DESCRIPTOR shape = {3, 2, 0, CU_AD_FORMAT_FLOAT, 1, CUDA_ARRAY3D_SURFACE_LDST};
    CUDA_ARRAY_DESCRIPTOR seen;
    DRIVER(cuArray3DCreate(&array, &shape)), DRIVER(cuArrayGetDescriptor(&seen, array));
    EXPECT(seen.Width == 3 && seen.Height == 2 && seen.Format == CU_AD_FORMAT_FLOAT);
    float rows[2][4] = {{1, 2, 3}, {10, 20, 30}}, *out = new_cells<float>(2);
    CUDA_MEMCPY2D copy = {0, 0, CU_MEMORYTYPE_HOST, rows};
    copy.srcPitch = 16, copy.dstMemoryType = CU_MEMORYTYPE_ARRAY, copy.dstArray = array;
    copy.WidthInBytes = 16, copy.Height = 2;
    EQUAL(cuMemcpy2D(&copy), CUDA_ERROR_INVALID_VALUE);
    copy.WidthInBytes = 12;
    DRIVER(cuMemcpy2D(&copy));
    CUDA_RESOURCE_DESC resource = {CU_RESOURCE_TYPE_ARRAY};
    CUDA_TEXTURE_DESC sampling = {};
    resource.res.array.hArray = array, sampling.filterMode = CU_TR_FILTER_MODE_LINEAR;
    CUtexObject texture;
    CUsurfObject surface;
    DRIVER(cuTexObjectCreate(&texture, &resource, &sampling, nullptr)), DRIVER(cuSurfObjectCreate(&surface, &resource));
    sample<<<1, 1>>>(out, texture, surface), FINISH();
    EQUAL(out[0], 15), EQUAL(out[1], 30);
    DRIVER(cuTexObjectDestroy(texture)), DRIVER(cuSurfObjectDestroy(surface)), DRIVER(cuArrayDestroy(array));
}

template <class Function> Function *found(const char *name, int version) {
    void *function = nullptr;
    DRIVER(cuGetProcAddress(name, &function, version, CU_GET_PROC_ADDRESS_DEFAULT, nullptr));
    return (Function *)function;
}

void versioned_names() {
    CUcontext context;
    CUdeviceptr cells;
    DRIVER(found<CUresult(CUcontext *, unsigned, CUdevice)>("cuCtxCreate", 3020)(&context, 0, 0));
    DRIVER(found<CUresult(CUdeviceptr *, size_t)>("cuMemAlloc", 12000)(&cells, 4));
    DRIVER(found<CUresult(CUcontext)>("cuCtxDestroy", 4000)(context));
    DRIVER(found<decltype(cuCtxCreate_v3)>("cuCtxCreate", 11040)(&context, nullptr, 0, 0, 0));
    DRIVER(cuCtxDestroy(context));
    EXPECT(found<void>("cuGraphExecUpdate", 11000) != found<void>("cuGraphExecUpdate", 12000));
}

int main() {
    CUcontext primary;
    DRIVER(cuInit(0)), DRIVER(cuDevicePrimaryCtxRetain(&primary, 0)), DRIVER(cuCtxSetCurrent(primary));
    contexts(primary), modules(), refused_images(), libraries_and_links(), textures(), versioned_names();
    CUfunction step = step_in(WHOLE.c_str());
    virtual_memory(step), neighbouring_ranges(), streams_and_pools(step), graphs(step, primary);
    return failures != 0;
}
