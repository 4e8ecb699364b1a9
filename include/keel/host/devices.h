/* Devices, errors, streams and events */

KEEL_INLINE hipInit(unsigned flags) {
    int count;
    (void)flags;
    return hipGetDeviceCount(&count);
}
KEEL_INLINE hipSetDeviceFlags(unsigned flags) { return hipInit(flags); }
KEEL_INLINE hipDeviceSetCacheConfig(hipFuncCache_t wish) { return hipInit(wish); }
KEEL_INLINE hipDeviceSetSharedMemConfig(hipSharedMemConfig wish) { return hipInit(wish); }
KEEL_INLINE hipRuntimeGetVersion(int *version) {
    KEEL_REQUIRE(version, hipErrorInvalidValue, "version is NULL");
    *version = HIP_VERSION;
    return hipSuccess;
}
KEEL_INLINE hipDriverGetVersion(int *version) { return hipRuntimeGetVersion(version); }

KEEL_INLINE hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
    hipDeviceProp_t properties;
    KEEL_REQUIRE(value && (size_t)attribute >> 4 < sizeof properties - 8, hipErrorInvalidValue,
                 "value is NULL, or the attribute is unknown");
    KEEL_TRY(hipGetDeviceProperties(&properties, device));
    memcpy(value, (char *)&properties + (attribute >> 4), sizeof *value);
    return hipSuccess;
}

KEEL_INLINE hipDeviceGet(hipDevice_t *device, int ordinal) {
    KEEL_TRY(hipDeviceGetAttribute(device, hipDeviceAttributeWarpSize, ordinal));
    *device = ordinal;
    return hipSuccess;
}

KEEL_INLINE hipDeviceGetName(char *name, int capacity, hipDevice_t device) {
    hipDeviceProp_t properties;
    KEEL_REQUIRE(name && capacity > 0, hipErrorInvalidValue, "name is NULL, or has no room");
    KEEL_TRY(hipGetDeviceProperties(&properties, device));
    *name = 0;
    strncat(name, properties.name, capacity - 1);
    return hipSuccess;
}

KEEL_INLINE hipDeviceTotalMem(size_t *bytes, hipDevice_t device) {
    hipDeviceProp_t properties;
    KEEL_REQUIRE(bytes, hipErrorInvalidValue, "bytes is NULL");
    KEEL_TRY(hipGetDeviceProperties(&properties, device));
    *bytes = properties.totalGlobalMem;
    return hipSuccess;
}

KEEL_INLINE hipDeviceGetLimit(size_t *value, hipLimit_t limit) {
    KEEL_REQUIRE(value, hipErrorInvalidValue, "value is NULL");
    *value = limit == hipLimitStackSize ? 16 << 10 : limit == hipLimitMallocHeapSize ? KEEL_HEAP_BYTES : 1 << 20;
    return hipSuccess;
}

KEEL_INLINE hipDeviceSetLimit(hipLimit_t limit, size_t value) {
    size_t fixed;
    KEEL_TRY(hipDeviceGetLimit(&fixed, limit));
    KEEL_REQUIRE(value <= fixed, hipErrorUnsupportedLimit, "the limit is fixed, and hipDeviceGetLimit gives it");
    return hipSuccess;
}

KEEL_INLINE hipDeviceCanAccessPeer(int *can, int device, int peer) {
    KEEL_TRY(hipDeviceGetAttribute(can, hipDeviceAttributeWarpSize, device));
    KEEL_TRY(hipDeviceGetAttribute(can, hipDeviceAttributeWarpSize, peer));
    *can = 0;
    return hipSuccess;
}

KEEL_INLINE hipDeviceEnablePeerAccess(int peer, unsigned flags) {
    (void)peer, (void)flags;
    return __keelRefuse(hipErrorPeerAccessUnsupported, __func__, "kernels reach only their own device's memory");
}

KEEL_INLINE hipDeviceDisablePeerAccess(int peer) { return hipDeviceEnablePeerAccess(peer, 0); }

static inline const char *hipGetErrorName(hipError_t error) {
#define KEEL_ERROR(name, number, words) \
    if (error == number) return "hip" #name;
#include "../errors.h"
#undef KEEL_ERROR
    return "hipErrorUnknown";
}

/* If it is the thread's latest error, the words go on to name its cause. */
static inline const char *hipGetErrorString(hipError_t error) {
    const char *text = "unknown error";
#define KEEL_ERROR(name, number, words) \
    if (error == number) text = words;
#include "../errors.h"
#undef KEEL_ERROR
    __keelExplain(error, &text);
    return text;
}

KEEL_INLINE hipStreamCreate(hipStream_t *stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }
KEEL_INLINE hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority) {
    (void)priority;
    return hipStreamCreateWithFlags(stream, flags);
}
KEEL_INLINE hipStreamGetPriority(hipStream_t stream, int *priority) {
    unsigned flags;
    *priority = 0;
    return hipStreamGetFlags(stream, &flags);
}
KEEL_INLINE hipEventCreate(hipEvent_t *event) { return hipEventCreateWithFlags(event, hipEventDefault); }

KEEL_INLINE hipDeviceGetStreamPriorityRange(int *least, int *greatest) {
    if (least) *least = 0;
    if (greatest) *greatest = 0;
    return hipSuccess;
}
