/* CUDA's runtime calls, for C and C++ with any compiler. */
#pragma once

/* A program may include this inside `extern "C"`, where no template could be declared. */
#ifdef __cplusplus
extern "C++" {
#endif

#include "keel/api/cuda.h"
#include "library_types.h"

/* Programs test these to see which of NVIDIA's headers they have. */
#define __DRIVER_TYPES_H__
#define __CUDA_RUNTIME_API_H__
#define __VECTOR_TYPES_H__
#define CUDART_VERSION 12060
#define __CUDART_API_VERSION CUDART_VERSION
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI
#define CUDART_CB

#ifndef KEEL_FREESTANDING
#define KEEL_API(name) cuda##name
#define KEEL_MAKE(name) make_cuda##name
#define KEEL_CACHE_PREFERENCE cudaFuncCache
#include "keel/host/conveniences.h"

/* The forms that these two had before CUDA 12. */
#ifdef __cplusplus
static inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                               cudaGraphNode_t *error_node, char *log, size_t log_bytes) {
    if (error_node) *error_node = nullptr;
    if (log && log_bytes) *log = 0;
    return cudaGraphInstantiate(executable, graph, 0);
}

static inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                              cudaGraphNode_t *error_node, cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo info;
    cudaError_t error = cudaGraphExecUpdate(executable, graph, &info);
    if (error_node) *error_node = info.errorNode;
    if (result) *result = info.result;
    return error;
}

template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, T &&symbol, const void *from, size_t size,
                                                 size_t offset, cudaMemcpyKind kind) {
    return cudaGraphMemcpyNodeSetParamsToSymbol(node, keel::symbol((T &&)symbol), from, size, offset, kind);
}

template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to, T &&symbol, size_t size,
                                                   size_t offset, cudaMemcpyKind kind) {
    return cudaGraphMemcpyNodeSetParamsFromSymbol(node, to, keel::symbol((T &&)symbol), size, offset, kind);
}

template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t executable, cudaGraphNode_t node, T &&symbol,
                                                     const void *from, size_t size, size_t offset,
                                                     cudaMemcpyKind kind) {
    return cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, node, keel::symbol((T &&)symbol), from, size, offset,
                                                    kind);
}

template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t executable, cudaGraphNode_t node, void *to,
                                                       T &&symbol, size_t size, size_t offset, cudaMemcpyKind kind) {
    return cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, node, to, keel::symbol((T &&)symbol), size, offset,
                                                      kind);
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *blocks, int *threads, Kernel kernel,
                                                        size_t shared_bytes = 0, int limit = 0, unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared_bytes, limit);
}

template <class T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, T *owned, unsigned count, unsigned flags) {
    return cudaUserObjectCreate(object, owned, [](void *it) { delete static_cast<T *>(it); }, count, flags);
}

/* The forms that these have from CUDA 13 on. Every edge is an ordinary one. */
typedef struct cudaGraphEdgeData {
    unsigned char from_port, to_port, type, reserved[5];
} cudaGraphEdgeData;

static inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation target, unsigned flags,
                                               cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync_v2(pointer, size, target, flags, stream);
}

static inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                        cudaMemLocation location) {
    return cudaMemAdvise_v2(pointer, size, advice, location);
}

static inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                   const cudaGraphNode_t *to, const cudaGraphEdgeData *, size_t count) {
    return cudaGraphAddDependencies(graph, from, to, count);
}

static inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                      const cudaGraphNode_t *to, const cudaGraphEdgeData *,
                                                      size_t count) {
    return cudaGraphRemoveDependencies(graph, from, to, count);
}

static inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                            cudaGraphEdgeData *data, size_t *count) {
    if (data && count) memset(data, 0, *count * sizeof *data);
    return cudaGraphGetEdges(graph, from, to, count);
}

static inline cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                                           const cudaGraphEdgeData *, size_t count, cudaGraphNodeParams *parameters) {
    return cudaGraphAddNode(node, graph, after, count, parameters);
}

static inline cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                                   unsigned long long *id, cudaGraph_t *graph,
                                                   const cudaGraphNode_t **after, const cudaGraphEdgeData **data,
                                                   size_t *count) {
    if (data) *data = nullptr;
    return cudaStreamGetCaptureInfo(stream, status, id, graph, after, count);
}

/* It is a template so that a count of 0 chooses the form of CUDA 12. */
template <int = 0>
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes, const cudaGraphEdgeData *,
                                                size_t count, unsigned flags = 0) {
    return cudaStreamUpdateCaptureDependencies(stream, nodes, count, flags);
}
#endif
#endif

#ifdef __cplusplus
}
#endif
