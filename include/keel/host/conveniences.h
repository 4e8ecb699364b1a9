/* What a runtime has beside its calls: makers of structures, and in C++ the overloads by which pointers, kernels and
 * symbols need no cast. It is read once for each runtime, whose header defines the three macros that it removes.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static inline KEEL_API(Extent) KEEL_MAKE(Extent)(size_t width, size_t height, size_t depth) {
    KEEL_API(Extent) made = {width, height, depth};
    return made;
}

static inline KEEL_API(Pos) KEEL_MAKE(Pos)(size_t x, size_t y, size_t z) {
    KEEL_API(Pos) made = {x, y, z};
    return made;
}

static inline KEEL_API(PitchedPtr) KEEL_MAKE(PitchedPtr)(void *start, size_t pitch, size_t width, size_t rows) {
    KEEL_API(PitchedPtr) made = {start, pitch, width, rows};
    return made;
}

#ifdef __cplusplus
#include "symbol.h"

#define KEEL_OVERLOAD static inline KEEL_API(Error_t)

template <class T> KEEL_OVERLOAD KEEL_API(Malloc)(T **pointer, size_t size) {
    return KEEL_API(Malloc)((void **)pointer, size);
}
template <class T>
KEEL_OVERLOAD KEEL_API(MallocManaged)(T **pointer, size_t size, unsigned flags = KEEL_API(MemAttachGlobal)) {
    return KEEL_API(MallocManaged)((void **)pointer, size, flags);
}
template <class T> KEEL_OVERLOAD KEEL_API(MallocPitch)(T **pointer, size_t *pitch, size_t width, size_t height) {
    return KEEL_API(MallocPitch)((void **)pointer, pitch, width, height);
}
template <class T> KEEL_OVERLOAD KEEL_API(HostAlloc)(T **pointer, size_t size, unsigned flags = 0) {
    return KEEL_API(HostAlloc)((void **)pointer, size, flags);
}
template <class T> KEEL_OVERLOAD KEEL_API(MallocHost)(T **pointer, size_t size, unsigned flags = 0) {
    return KEEL_API(HostAlloc)((void **)pointer, size, flags);
}
template <class T> KEEL_OVERLOAD KEEL_API(HostGetDevicePointer)(T **pointer, void *on_host, unsigned flags = 0) {
    return KEEL_API(HostGetDevicePointer)((void **)pointer, on_host, flags);
}
template <class T> KEEL_OVERLOAD KEEL_API(MallocAsync)(T **pointer, size_t size, KEEL_API(Stream_t) stream) {
    return KEEL_API(MallocAsync)((void **)pointer, size, stream);
}
template <class T>
KEEL_OVERLOAD KEEL_API(MallocAsync)(T **pointer, size_t size, KEEL_API(MemPool_t) pool, KEEL_API(Stream_t) stream) {
    return KEEL_API(MallocFromPoolAsync)((void **)pointer, size, pool, stream);
}
template <class T>
KEEL_OVERLOAD KEEL_API(MallocFromPoolAsync)(T **pointer, size_t size, KEEL_API(MemPool_t) pool,
                                            KEEL_API(Stream_t) stream) {
    return KEEL_API(MallocFromPoolAsync)((void **)pointer, size, pool, stream);
}

KEEL_OVERLOAD KEEL_API(EventCreate)(KEEL_API(Event_t) * event, unsigned flags) {
    return KEEL_API(EventCreateWithFlags)(event, flags);
}

template <class T> KEEL_OVERLOAD KEEL_API(GetSymbolAddress)(void **address, T &&symbol) {
    return KEEL_API(GetSymbolAddress)(address, keel::symbol((T &&)symbol));
}
template <class T> KEEL_OVERLOAD KEEL_API(GetSymbolSize)(size_t *size, T &&symbol) {
    return KEEL_API(GetSymbolSize)(size, keel::symbol((T &&)symbol));
}

template <class T>
KEEL_OVERLOAD KEEL_API(MemcpyToSymbol)(T &&symbol, const void *from, size_t size, size_t offset = 0,
                                       KEEL_API(MemcpyKind) kind = KEEL_API(MemcpyHostToDevice)) {
    return KEEL_API(MemcpyToSymbol)(keel::symbol((T &&)symbol), from, size, offset, kind);
}

template <class T>
KEEL_OVERLOAD KEEL_API(MemcpyToSymbolAsync)(T &&symbol, const void *from, size_t size, size_t offset = 0,
                                            KEEL_API(MemcpyKind) kind = KEEL_API(MemcpyHostToDevice),
                                            KEEL_API(Stream_t) stream = 0) {
    return KEEL_API(MemcpyToSymbolAsync)(keel::symbol((T &&)symbol), from, size, offset, kind, stream);
}

template <class T>
KEEL_OVERLOAD KEEL_API(GraphAddMemcpyNodeToSymbol)(KEEL_API(GraphNode_t) * node, KEEL_API(Graph_t) graph,
                                                   const KEEL_API(GraphNode_t) * after, size_t count, T &&symbol,
                                                   const void *from, size_t size, size_t offset,
                                                   KEEL_API(MemcpyKind) kind) {
    return KEEL_API(GraphAddMemcpyNodeToSymbol)(node, graph, after, count, keel::symbol((T &&)symbol), from, size,
                                                offset, kind);
}

template <class T>
KEEL_OVERLOAD KEEL_API(MemcpyFromSymbol)(void *to, T &&symbol, size_t size, size_t offset = 0,
                                         KEEL_API(MemcpyKind) kind = KEEL_API(MemcpyDeviceToHost)) {
    return KEEL_API(MemcpyFromSymbol)(to, keel::symbol((T &&)symbol), size, offset, kind);
}

template <class T>
KEEL_OVERLOAD KEEL_API(MemcpyFromSymbolAsync)(void *to, T &&symbol, size_t size, size_t offset = 0,
                                              KEEL_API(MemcpyKind) kind = KEEL_API(MemcpyDeviceToHost),
                                              KEEL_API(Stream_t) stream = 0) {
    return KEEL_API(MemcpyFromSymbolAsync)(to, keel::symbol((T &&)symbol), size, offset, kind, stream);
}

template <class T>
KEEL_OVERLOAD KEEL_API(GraphAddMemcpyNodeFromSymbol)(KEEL_API(GraphNode_t) * node, KEEL_API(Graph_t) graph,
                                                     const KEEL_API(GraphNode_t) * after, size_t count, void *to,
                                                     T &&symbol, size_t size, size_t offset,
                                                     KEEL_API(MemcpyKind) kind) {
    return KEEL_API(GraphAddMemcpyNodeFromSymbol)(node, graph, after, count, to, keel::symbol((T &&)symbol), size,
                                                  offset, kind);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(LaunchKernel)(void (*kernel)(Arguments...), dim3 grid, dim3 block, void **arguments,
                                     size_t shared_bytes = 0, KEEL_API(Stream_t) stream = 0) {
    return KEEL_API(LaunchKernel)((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(LaunchCooperativeKernel)(void (*kernel)(Arguments...), dim3 grid, dim3 block, void **arguments,
                                                size_t shared_bytes = 0, KEEL_API(Stream_t) stream = 0) {
    return KEEL_API(LaunchCooperativeKernel)((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

/* The lambda converts the arguments to the kernel's types. */
template <class... Parameters, class... Arguments>
KEEL_OVERLOAD KEEL_API(LaunchKernelEx)(const KEEL_API(LaunchConfig_t) * configuration, void (*kernel)(Parameters...),
                                       Arguments &&...arguments) {
    return [&](Parameters... converted) {
        void *pointers[] = {(void *)__builtin_addressof(converted)..., nullptr};
        return KEEL_API(LaunchKernelExC)(configuration, (const void *)kernel, pointers);
    }((Arguments &&)arguments...);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(OccupancyAvailableDynamicSMemPerBlock)(size_t *bytes, void (*kernel)(Arguments...), int blocks,
                                                              int threads) {
    return KEEL_API(OccupancyAvailableDynamicSMemPerBlock)(bytes, (const void *)kernel, blocks, threads);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(FuncGetAttributes)(KEEL_API(FuncAttributes) * attributes, void (*kernel)(Arguments...)) {
    return KEEL_API(FuncGetAttributes)(attributes, (const void *)kernel);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(FuncSetAttribute)(void (*kernel)(Arguments...), KEEL_API(FuncAttribute) attribute, int value) {
    return KEEL_API(FuncSetAttribute)((const void *)kernel, attribute, value);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(FuncSetCacheConfig)(void (*kernel)(Arguments...), KEEL_CACHE_PREFERENCE config) {
    return KEEL_API(FuncSetCacheConfig)((const void *)kernel, config);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(FuncSetSharedMemConfig)(void (*kernel)(Arguments...), KEEL_API(SharedMemConfig) config) {
    return KEEL_API(FuncSetSharedMemConfig)((const void *)kernel, config);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, void (*kernel)(Arguments...),
                                                                  int threads, size_t shared_bytes) {
    return KEEL_API(OccupancyMaxActiveBlocksPerMultiprocessor)(blocks, (const void *)kernel, threads, shared_bytes);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int *blocks, void (*kernel)(Arguments...),
                                                                           int threads, size_t shared_bytes,
                                                                           unsigned flags) {
    return KEEL_API(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(blocks, (const void *)kernel, threads,
                                                                        shared_bytes, flags);
}

template <class... Arguments>
KEEL_OVERLOAD KEEL_API(OccupancyMaxPotentialBlockSize)(int *blocks, int *threads, void (*kernel)(Arguments...),
                                                       size_t shared_bytes = 0, int limit = 0) {
    return KEEL_API(OccupancyMaxPotentialBlockSize)(blocks, threads, (const void *)kernel, shared_bytes, limit);
}

template <class Kernel, class BytesOf>
KEEL_OVERLOAD KEEL_API(OccupancyMaxPotentialBlockSizeVariableSMem)(int *blocks, int *threads, Kernel kernel,
                                                                   BytesOf bytes_of, int limit = 0) {
    auto call = [](int block, size_t function) -> size_t { return (*(BytesOf *)function)(block); };
    return KEEL_API(OccupancyMaxPotentialBlockSizeVariableSMem)(blocks, threads, (const void *)kernel, call,
                                                                (size_t)&bytes_of, limit);
}

template <class T> static inline KEEL_API(ChannelFormatDesc) KEEL_API(CreateChannelDesc)() {
    using Element = typename keel::texel<T>::element;
    int bits = 8 * sizeof(Element), size = keel::texel<T>::size;
    auto kind = keel::is_floating_point<Element>::value ? KEEL_API(ChannelFormatKindFloat)
                : keel::is_signed<Element>::value       ? KEEL_API(ChannelFormatKindSigned)
                                                        : KEEL_API(ChannelFormatKindUnsigned);
    return {bits, size > 1 ? bits : 0, size > 2 ? bits : 0, size > 3 ? bits : 0, kind};
}

static inline KEEL_API(ChannelFormatDesc) KEEL_API(CreateChannelDescHalf)() {
    return {16, 0, 0, 0, KEEL_API(ChannelFormatKindFloat)};
}
static inline KEEL_API(ChannelFormatDesc) KEEL_API(CreateChannelDescHalf2)() {
    return {16, 16, 0, 0, KEEL_API(ChannelFormatKindFloat)};
}
static inline KEEL_API(ChannelFormatDesc) KEEL_API(CreateChannelDescHalf4)() {
    return {16, 16, 16, 16, KEEL_API(ChannelFormatKindFloat)};
}

#undef KEEL_OVERLOAD
#endif

#undef KEEL_API
#undef KEEL_MAKE
#undef KEEL_CACHE_PREFERENCE
