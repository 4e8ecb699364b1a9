/* The calls that libkeel.so serves. stub.c defines KEEL_CALL anew, to make each one's way there. */
#pragma once

#include "types.h"

#ifndef KEEL_CALL
#define KEEL_CALL(name, ...) hipError_t name(__VA_ARGS__);
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Devices */
KEEL_CALL(hipGetDeviceCount, int *count)
KEEL_CALL(hipGetDevice, int *device)
KEEL_CALL(hipSetDevice, int device)
KEEL_CALL(hipGetDeviceProperties, hipDeviceProp_t *properties, int device)
KEEL_CALL(hipDeviceSynchronize, void)
KEEL_CALL(hipDeviceReset, void)

/* Errors */
KEEL_CALL(hipGetLastError, void)
KEEL_CALL(hipPeekAtLastError, void)
KEEL_CALL(__keelRefuse, hipError_t error, const char *call, const char *sentence)
KEEL_CALL(__keelExplain, hipError_t error, const char **words)

/* Memory */
KEEL_CALL(hipMalloc, void **pointer, size_t size)
KEEL_CALL(hipHostMalloc, void **pointer, size_t size, unsigned flags KEEL_DEFAULT(0))
KEEL_CALL(hipMallocManaged, void **pointer, size_t size, unsigned flags KEEL_DEFAULT(hipMemAttachGlobal))
KEEL_CALL(hipFree, void *pointer)
KEEL_CALL(hipFreeAsync, void *pointer, hipStream_t stream)
KEEL_CALL(hipHostRegister, void *pointer, size_t size, unsigned flags)
KEEL_CALL(hipHostUnregister, void *pointer)
KEEL_CALL(hipMemPrefetchAsync, const void *pointer, size_t size, int device, hipStream_t stream KEEL_DEFAULT(0))
KEEL_CALL(hipMemGetAddressRange, hipDeviceptr_t *start, size_t *size, hipDeviceptr_t pointer)
KEEL_CALL(hipMemGetInfo, size_t *free, size_t *total)
KEEL_CALL(hipPointerGetAttributes, hipPointerAttribute_t *attributes, const void *pointer)
KEEL_CALL(hipHostGetDevicePointer, void **device, void *host, unsigned flags KEEL_DEFAULT(0))
KEEL_CALL(hipMemcpy3DAsync, const hipMemcpy3DParms *copy, hipStream_t stream KEEL_DEFAULT(0))
KEEL_CALL(__keelFill, hipPitchedPtr to, hipExtent extent, unsigned value, unsigned value_bytes, hipStream_t stream)

/* Streams */
KEEL_CALL(hipStreamCreateWithFlags, hipStream_t *stream, unsigned flags)
KEEL_CALL(hipStreamDestroy, hipStream_t stream)
KEEL_CALL(hipStreamGetFlags, hipStream_t stream, unsigned *flags)
KEEL_CALL(hipStreamSynchronize, hipStream_t stream)
KEEL_CALL(hipStreamQuery, hipStream_t stream)
KEEL_CALL(hipStreamWaitEvent, hipStream_t stream, hipEvent_t event, unsigned flags KEEL_DEFAULT(0))
KEEL_CALL(hipStreamAddCallback, hipStream_t stream, hipStreamCallback_t callback, void *data, unsigned flags)
KEEL_CALL(hipLaunchHostFunc, hipStream_t stream, hipHostFn_t function, void *data)

/* Events */
KEEL_CALL(hipEventCreateWithFlags, hipEvent_t *event, unsigned flags)
KEEL_CALL(hipEventDestroy, hipEvent_t event)
KEEL_CALL(hipEventRecord, hipEvent_t event, hipStream_t stream KEEL_DEFAULT(0))
KEEL_CALL(hipEventSynchronize, hipEvent_t event)
KEEL_CALL(hipEventQuery, hipEvent_t event)
KEEL_CALL(hipEventElapsedTime, float *milliseconds, hipEvent_t start, hipEvent_t end)

/* Kernels, symbols and modules */
KEEL_CALL(hipLaunchKernel, const void *kernel, dim3 grid, dim3 block, void **arguments,
          size_t shared_bytes KEEL_DEFAULT(0), hipStream_t stream KEEL_DEFAULT(0))
KEEL_CALL(__keelLaunchPacked, const void *kernel, dim3 grid, dim3 block, void *arguments, size_t size,
          size_t shared_bytes, hipStream_t stream)
KEEL_CALL(hipFuncGetAttributes, hipFuncAttributes *attributes, const void *kernel)
KEEL_CALL(hipGetSymbolAddress, void **address, const void *symbol)
KEEL_CALL(hipGetSymbolSize, size_t *size, const void *symbol)
KEEL_CALL(hipModuleLoad, hipModule_t *module, const char *path)
KEEL_CALL(hipModuleLoadData, hipModule_t *module, const void *image)
KEEL_CALL(hipModuleUnload, hipModule_t module)
KEEL_CALL(hipModuleGetFunction, hipFunction_t *function, hipModule_t module, const char *name)
KEEL_CALL(hipModuleGetGlobal, hipDeviceptr_t *address, size_t *size, hipModule_t module, const char *name)

/* Graphs */
KEEL_CALL(hipStreamBeginCapture, hipStream_t stream, hipStreamCaptureMode mode)
KEEL_CALL(hipStreamEndCapture, hipStream_t stream, hipGraph_t *graph)
KEEL_CALL(hipStreamIsCapturing, hipStream_t stream, hipStreamCaptureStatus *status)
KEEL_CALL(hipGraphCreate, hipGraph_t *graph, unsigned flags)
KEEL_CALL(hipGraphDestroy, hipGraph_t graph)
KEEL_CALL(hipGraphAddChildGraphNode, hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count,
          hipGraph_t child)
KEEL_CALL(hipGraphAddDependencies, hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count)
KEEL_CALL(hipGraphGetNodes, hipGraph_t graph, hipGraphNode_t *nodes, size_t *count)
KEEL_CALL(hipGraphInstantiateWithFlags, hipGraphExec_t *executable, hipGraph_t graph, unsigned long long flags)
KEEL_CALL(__keelGraphExecSetNode, hipGraphExec_t executable, hipGraphNode_t node, hipGraph_t child)
KEEL_CALL(__keelGraphExecUpdate, hipGraphExec_t executable, hipGraph_t graph)
KEEL_CALL(hipGraphLaunch, hipGraphExec_t executable, hipStream_t stream)
KEEL_CALL(hipGraphExecDestroy, hipGraphExec_t executable)

/* For hipblas.h and hiprtc.h */
KEEL_CALL(__keelBlasStart, void)
KEEL_CALL(__keelBlas, const void *call)
KEEL_CALL(__keelCreateProgram, void **program, const char *source, const char *name, int count,
          const char *const *headers, const char *const *names)
KEEL_CALL(__keelDestroyProgram, void *program)
KEEL_CALL(__keelAddName, void *program, const char *expression)
KEEL_CALL(__keelCompileProgram, void *program, int count, const char *const *options)
KEEL_CALL(__keelGetLoweredName, void *program, const char *expression, const char **name)
KEEL_CALL(__keelGetProgramPart, void *program, int is_log, char *bytes, size_t *size)

/* Clang's code calls these. */
KEEL_CALL(__hipPushCallConfiguration, dim3 grid, dim3 block, size_t shared_bytes KEEL_DEFAULT(0),
          hipStream_t stream KEEL_DEFAULT(0))
KEEL_CALL(__hipPopCallConfiguration, dim3 *grid, dim3 *block, size_t *shared_bytes, hipStream_t *stream)

#ifdef __cplusplus
}
#endif
