/* Kernels, symbols and modules */

KEEL_INLINE hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t wish) {
    hipFuncAttributes known;
    (void)wish;
    return hipFuncGetAttributes(&known, kernel);
}

KEEL_INLINE hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value) {
    hipFuncAttributes known;
    KEEL_TRY(hipFuncGetAttributes(&known, kernel));
    int is_too_large =
        attribute == hipFuncAttributeMaxDynamicSharedMemorySize && value > known.maxDynamicSharedSizeBytes;
    KEEL_REQUIRE(!is_too_large, hipErrorInvalidValue, "the device has less shared memory than value");
    return hipSuccess;
}

/* By threads and shared memory. Registers are not counted. */
KEEL_INLINE hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads,
                                                         size_t shared_bytes) {
    hipFuncAttributes known;
    hipDeviceProp_t device;
    KEEL_REQUIRE(blocks && threads > 0, hipErrorInvalidValue, "blocks is NULL, or the block has no thread");
    KEEL_TRY(hipFuncGetAttributes(&known, kernel));
    KEEL_TRY(hipGetDevice(blocks));
    KEEL_TRY(hipGetDeviceProperties(&device, *blocks));
    size_t by_memory = device.sharedMemPerMultiprocessor / (known.sharedSizeBytes + shared_bytes ?: 1);
    size_t by_threads =
        threads > known.maxThreadsPerBlock ? 0 : device.maxThreadsPerMultiProcessor / ((threads + 31) & -32);
    *blocks = (int)(by_memory < by_threads ? by_memory : by_threads);
    return hipSuccess;
}

KEEL_INLINE hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel,
                                              size_t shared_bytes KEEL_DEFAULT(0), int limit KEEL_DEFAULT(0)) {
    int device, units;
    KEEL_REQUIRE(threads, hipErrorInvalidValue, "threads is NULL");
    *threads = limit > 0 && limit < 256 ? limit : 256;
    KEEL_TRY(hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, *threads, shared_bytes));
    KEEL_TRY(hipGetDevice(&device));
    KEEL_TRY(hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, device));
    *blocks *= units;
    return hipSuccess;
}

KEEL_INLINE hipModuleLaunchKernel(hipFunction_t kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x,
                                  unsigned y, unsigned z, unsigned shared_bytes, hipStream_t stream, void **arguments,
                                  void **extra) {
    dim3 grid = {grid_x, grid_y, grid_z}, block = {x, y, z};
    if (!extra) return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
    int is_known = extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER && extra[2] == HIP_LAUNCH_PARAM_BUFFER_SIZE && extra[3];
    KEEL_REQUIRE(is_known && !arguments, hipErrorInvalidValue,
                 "extra must give a buffer and then its size, and arguments must be NULL");
    return __keelLaunchPacked(kernel, grid, block, extra[1], *(size_t *)extra[3], shared_bytes, stream);
}

/* The options tune a compiler that Keel does not have. */
KEEL_INLINE hipModuleLoadDataEx(hipModule_t *module, const void *image, unsigned count, void *options, void **values) {
    (void)count, (void)options, (void)values;
    return hipModuleLoadData(module, image);
}

#define hipModuleOccupancyMaxActiveBlocksPerMultiprocessor hipOccupancyMaxActiveBlocksPerMultiprocessor
#define hipModuleOccupancyMaxPotentialBlockSize hipOccupancyMaxPotentialBlockSize

KEEL_INLINE __keelSymbolRange(void **start, const void *symbol, size_t offset, size_t size) {
    size_t whole;
    KEEL_TRY(hipGetSymbolSize(&whole, symbol));
    KEEL_REQUIRE(offset <= whole && size <= whole - offset, hipErrorInvalidValue, "the copy ends past the variable");
    KEEL_TRY(hipGetSymbolAddress(start, symbol));
    *start = (char *)*start + offset;
    return hipSuccess;
}

KEEL_INLINE hipMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind,
                                   hipStream_t stream KEEL_DEFAULT(0)) {
    void *to;
    KEEL_TRY(__keelSymbolRange(&to, symbol, offset, size));
    return hipMemcpyAsync(to, from, size, kind, stream);
}

KEEL_INLINE hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind,
                                     hipStream_t stream KEEL_DEFAULT(0)) {
    void *from;
    KEEL_TRY(__keelSymbolRange(&from, symbol, offset, size));
    return hipMemcpyAsync(to, from, size, kind, stream);
}

KEEL_INLINE hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset KEEL_DEFAULT(0),
                              hipMemcpyKind kind KEEL_DEFAULT(hipMemcpyHostToDevice)) {
    return __keelThenWait(hipMemcpyToSymbolAsync(symbol, from, size, offset, kind, 0), 0);
}

KEEL_INLINE hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset KEEL_DEFAULT(0),
                                hipMemcpyKind kind KEEL_DEFAULT(hipMemcpyDeviceToHost)) {
    return __keelThenWait(hipMemcpyFromSymbolAsync(to, symbol, size, offset, kind, 0), 0);
}
