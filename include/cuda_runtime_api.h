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
#define CUDART_VERSION 12060
#define CUDARTAPI
#define CUDART_CB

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
}
#endif
