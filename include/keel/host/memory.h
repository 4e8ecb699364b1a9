/* Memory */

static inline hipExtent make_hipExtent(size_t width, size_t height, size_t depth) {
    hipExtent made = {width, height, depth};
    return made;
}
static inline hipPos make_hipPos(size_t x, size_t y, size_t z) {
    hipPos made = {x, y, z};
    return made;
}
static inline hipPitchedPtr make_hipPitchedPtr(void *start, size_t pitch, size_t width, size_t rows) {
    hipPitchedPtr made = {start, pitch, width, rows};
    return made;
}

KEEL_INLINE hipHostAlloc(void **pointer, size_t size, unsigned flags KEEL_DEFAULT(0)) {
    return hipHostMalloc(pointer, size, flags);
}
KEEL_INLINE hipMallocHost(void **pointer, size_t size) { return hipHostMalloc(pointer, size, 0); }
KEEL_INLINE hipHostFree(void *pointer) { return hipFree(pointer); }
KEEL_INLINE hipFreeHost(void *pointer) { return hipFree(pointer); }
KEEL_INLINE hipMallocAsync(void **pointer, size_t size, hipStream_t stream) {
    (void)stream;
    return hipMalloc(pointer, size);
}

KEEL_INLINE hipMalloc3D(hipPitchedPtr *volume, hipExtent extent) {
    size_t pitch = (extent.width + 127) & -(size_t)128, size;
    int overflows = pitch < extent.width || __builtin_mul_overflow(pitch, extent.height, &size) ||
                    __builtin_mul_overflow(size, extent.depth, &size);
    KEEL_REQUIRE(volume && !overflows, hipErrorInvalidValue, "the result's pointer is NULL, or the size overflows");
    *volume = make_hipPitchedPtr(0, pitch, extent.width, extent.height);
    return hipMalloc(&volume->ptr, size);
}

KEEL_INLINE hipMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    hipPitchedPtr plane;
    KEEL_REQUIRE(pointer && pitch, hipErrorInvalidValue, "pointer or pitch is NULL");
    KEEL_TRY(hipMalloc3D(&plane, make_hipExtent(width, height, 1)));
    *pointer = plane.ptr, *pitch = plane.pitch;
    return hipSuccess;
}

/* Hints, which change no result. */
KEEL_INLINE hipMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice, int device) {
    (void)advice, (void)device;
    KEEL_REQUIRE(pointer && size, hipErrorInvalidValue, "the range is empty");
    return hipSuccess;
}

KEEL_INLINE hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int device) {
    int has_pools;
    KEEL_REQUIRE(pool, hipErrorInvalidValue, "pool is NULL");
    *pool = (hipMemPool_t)(size_t)(1 + device);
    return hipDeviceGetAttribute(&has_pools, hipDeviceAttributeMemoryPoolsSupported, device);
}

KEEL_INLINE hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
    KEEL_REQUIRE(pool && value && attribute == hipMemPoolAttrReleaseThreshold, hipErrorInvalidValue,
                 "pool or value is NULL, or the attribute is unknown");
    return hipSuccess;
}

KEEL_INLINE hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                             size_t height, hipMemcpyKind kind, hipStream_t stream KEEL_DEFAULT(0)) {
    hipMemcpy3DParms copy = {0,
                             {0, 0, 0},
                             {(void *)from, from_pitch, width, height},
                             0,
                             {0, 0, 0},
                             {to, to_pitch, width, height},
                             {width, height, 1},
                             kind};
    return hipMemcpy3DAsync(&copy, stream);
}

KEEL_INLINE hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind,
                           hipStream_t stream KEEL_DEFAULT(0)) {
    return hipMemcpy2DAsync(to, size, from, size, size, 1, kind, stream);
}

KEEL_INLINE __keelThenWait(hipError_t error, hipStream_t stream) {
    return error == hipSuccess ? hipStreamSynchronize(stream) : error;
}

KEEL_INLINE hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream) {
    return __keelThenWait(hipMemcpyAsync(to, from, size, kind, stream), stream);
}
KEEL_INLINE hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind) {
    return hipMemcpyWithStream(to, from, size, kind, 0);
}
KEEL_INLINE hipMemcpyHtoD(hipDeviceptr_t to, const void *from, size_t size) {
    return hipMemcpy(to, from, size, hipMemcpyHostToDevice);
}
KEEL_INLINE hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t size) {
    return hipMemcpy(to, from, size, hipMemcpyDeviceToHost);
}
KEEL_INLINE hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t size) {
    return hipMemcpy(to, from, size, hipMemcpyDeviceToDevice);
}
KEEL_INLINE hipMemcpyHtoDAsync(hipDeviceptr_t to, const void *from, size_t size, hipStream_t stream) {
    return hipMemcpyAsync(to, from, size, hipMemcpyHostToDevice, stream);
}
KEEL_INLINE hipMemcpyDtoHAsync(void *to, hipDeviceptr_t from, size_t size, hipStream_t stream) {
    return hipMemcpyAsync(to, from, size, hipMemcpyDeviceToHost, stream);
}
KEEL_INLINE hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t size, hipStream_t stream) {
    return hipMemcpyAsync(to, from, size, hipMemcpyDeviceToDevice, stream);
}
KEEL_INLINE hipMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size,
                               hipStream_t stream KEEL_DEFAULT(0)) {
    (void)to_device, (void)from_device;
    return hipMemcpyDtoDAsync(to, (void *)from, size, stream);
}
KEEL_INLINE hipMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size) {
    (void)to_device, (void)from_device;
    return hipMemcpyDtoD(to, (void *)from, size);
}
KEEL_INLINE hipMemcpy3D(const hipMemcpy3DParms *copy) { return __keelThenWait(hipMemcpy3DAsync(copy, 0), 0); }

KEEL_INLINE hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                        hipMemcpyKind kind) {
    return __keelThenWait(hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, 0), 0);
}

KEEL_INLINE __keelFillRow(void *to, size_t count, unsigned value, unsigned value_bytes, hipStream_t stream) {
    size_t size = count > SIZE_MAX / value_bytes ? SIZE_MAX : count * value_bytes;
    return __keelFill(make_hipPitchedPtr(to, size, size, 1), make_hipExtent(size, 1, 1), value, value_bytes, stream);
}

KEEL_INLINE hipMemsetAsync(void *to, int byte, size_t size, hipStream_t stream KEEL_DEFAULT(0)) {
    return __keelFillRow(to, size, byte, 1, stream);
}
KEEL_INLINE hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream KEEL_DEFAULT(0)) {
    return __keelFillRow(to, count, value, 1, stream);
}
KEEL_INLINE hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count,
                              hipStream_t stream KEEL_DEFAULT(0)) {
    return __keelFillRow(to, count, value, 2, stream);
}
KEEL_INLINE hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream KEEL_DEFAULT(0)) {
    return __keelFillRow(to, count, value, 4, stream);
}
KEEL_INLINE hipMemset3DAsync(hipPitchedPtr to, int byte, hipExtent extent, hipStream_t stream KEEL_DEFAULT(0)) {
    return __keelFill(to, extent, byte, 1, stream);
}

KEEL_INLINE hipMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                             hipStream_t stream KEEL_DEFAULT(0)) {
    return hipMemset3DAsync(make_hipPitchedPtr(to, pitch, width, height), byte, make_hipExtent(width, height, 1),
                            stream);
}

KEEL_INLINE hipMemset(void *to, int byte, size_t size) { return __keelThenWait(hipMemsetAsync(to, byte, size, 0), 0); }
KEEL_INLINE hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) { return hipMemset(to, value, count); }
KEEL_INLINE hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
    return __keelThenWait(hipMemsetD16Async(to, value, count, 0), 0);
}
KEEL_INLINE hipMemsetD32(hipDeviceptr_t to, int value, size_t count) {
    return __keelThenWait(hipMemsetD32Async(to, value, count, 0), 0);
}
KEEL_INLINE hipMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height) {
    return __keelThenWait(hipMemset2DAsync(to, pitch, byte, width, height, 0), 0);
}
KEEL_INLINE hipMemset3D(hipPitchedPtr to, int byte, hipExtent extent) {
    return __keelThenWait(hipMemset3DAsync(to, byte, extent, 0), 0);
}
