/* CUDA's runtime calls, for C and C++ with any compiler. */
#pragma once

/* A program may include this inside `extern "C"`, where no template could be declared. */
#ifdef __cplusplus
extern "C++" {
#endif

#include "keel/api/cuda.h"

/* Programs test these to see which of NVIDIA's headers they have. */
#define __DRIVER_TYPES_H__
#define __CUDA_RUNTIME_API_H__
#define CUDART_VERSION 12000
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
}
#endif
