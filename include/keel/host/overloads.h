/* In C++, pointers, kernels and symbols need no cast. */

#define KEEL_ALLOCATION(name)                                                           \
    template <class T> KEEL_INLINE name(T **pointer, size_t size, unsigned flags = 0) { \
        return hipHostMalloc((void **)pointer, size, flags);                            \
    }

template <class T> KEEL_INLINE hipMalloc(T **pointer, size_t size) { return hipMalloc((void **)pointer, size); }
template <class T> KEEL_INLINE hipMallocAsync(T **pointer, size_t size, hipStream_t stream) {
    return hipMallocAsync((void **)pointer, size, stream);
}
template <class T> KEEL_INLINE hipMallocManaged(T **pointer, size_t size, unsigned flags = hipMemAttachGlobal) {
    return hipMallocManaged((void **)pointer, size, flags);
}
template <class T> KEEL_INLINE hipMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
    return hipMallocPitch((void **)pointer, pitch, width, height);
}
template <class T> KEEL_INLINE hipHostGetDevicePointer(T **device, void *host, unsigned flags = 0) {
    return hipHostGetDevicePointer((void **)device, host, flags);
}
KEEL_ALLOCATION(hipHostMalloc)
KEEL_ALLOCATION(hipHostAlloc)
KEEL_ALLOCATION(hipMallocHost)

KEEL_INLINE hipEventCreate(hipEvent_t *event, unsigned flags) { return hipEventCreateWithFlags(event, flags); }

/* A pointer variable is a symbol itself. Any other pointer is a symbol's address. */
namespace keel {
template <class T> const void *symbol(T &variable) { return (const void *)&variable; }
template <class T> const void *symbol(T *&&address) { return (const void *)address; }
}

template <class T> KEEL_INLINE hipGetSymbolAddress(void **address, T &&symbol) {
    return hipGetSymbolAddress(address, keel::symbol((T &&)symbol));
}
template <class T> KEEL_INLINE hipGetSymbolSize(size_t *size, T &&symbol) {
    return hipGetSymbolSize(size, keel::symbol((T &&)symbol));
}

template <class T>
KEEL_INLINE hipMemcpyToSymbol(T &&symbol, const void *from, size_t size, size_t offset = 0,
                              hipMemcpyKind kind = hipMemcpyHostToDevice) {
    return hipMemcpyToSymbol(keel::symbol((T &&)symbol), from, size, offset, kind);
}

template <class T>
KEEL_INLINE hipMemcpyFromSymbol(void *to, T &&symbol, size_t size, size_t offset = 0,
                                hipMemcpyKind kind = hipMemcpyDeviceToHost) {
    return hipMemcpyFromSymbol(to, keel::symbol((T &&)symbol), size, offset, kind);
}

template <class T>
KEEL_INLINE hipMemcpyToSymbolAsync(T &&symbol, const void *from, size_t size, size_t offset = 0,
                                   hipMemcpyKind kind = hipMemcpyHostToDevice, hipStream_t stream = 0) {
    return hipMemcpyToSymbolAsync(keel::symbol((T &&)symbol), from, size, offset, kind, stream);
}

template <class T>
KEEL_INLINE hipMemcpyFromSymbolAsync(void *to, T &&symbol, size_t size, size_t offset = 0,
                                     hipMemcpyKind kind = hipMemcpyDeviceToHost, hipStream_t stream = 0) {
    return hipMemcpyFromSymbolAsync(to, keel::symbol((T &&)symbol), size, offset, kind, stream);
}

template <class... Arguments>
KEEL_INLINE hipLaunchKernel(void (*kernel)(Arguments...), dim3 grid, dim3 block, void **arguments,
                            size_t shared_bytes = 0, hipStream_t stream = 0) {
    return hipLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <class... Arguments>
KEEL_INLINE hipFuncGetAttributes(hipFuncAttributes *attributes, void (*kernel)(Arguments...)) {
    return hipFuncGetAttributes(attributes, (const void *)kernel);
}
template <class... Arguments> KEEL_INLINE hipFuncSetCacheConfig(void (*kernel)(Arguments...), hipFuncCache_t wish) {
    return hipFuncSetCacheConfig((const void *)kernel, wish);
}
template <class... Arguments>
KEEL_INLINE hipFuncSetAttribute(void (*kernel)(Arguments...), hipFuncAttribute attribute, int value) {
    return hipFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class... Arguments>
KEEL_INLINE hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, void (*kernel)(Arguments...), int threads,
                                                         size_t shared_bytes) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, shared_bytes);
}

template <class... Arguments>
KEEL_INLINE hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, void (*kernel)(Arguments...),
                                              size_t shared_bytes = 0, int limit = 0) {
    return hipOccupancyMaxPotentialBlockSize(blocks, threads, (const void *)kernel, shared_bytes, limit);
}

template <class T> static inline hipChannelFormatDesc hipCreateChannelDesc() {
    using Element = typename keel::texel<T>::element;
    int bits = 8 * sizeof(Element), size = keel::texel<T>::size;
    auto kind = std::is_floating_point<Element>::value ? hipChannelFormatKindFloat
                : std::is_signed<Element>::value       ? hipChannelFormatKindSigned
                                                       : hipChannelFormatKindUnsigned;
    return {bits, size > 1 ? bits : 0, size > 2 ? bits : 0, size > 3 ? bits : 0, kind};
}
