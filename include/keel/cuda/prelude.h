/* Keel's compilers read this before a CUDA file, which needs no header for the runtime. */
#pragma once

#include "../../cuda_runtime.h"

KEEL_SEND_LAUNCHES_TO(cudaLaunchKernel, cudaStream_t)

#ifdef __CUDACC_RDC__
#include "device_runtime.h"
#endif

/* A kernel never starts before the one that it depends on has ended. */
KEEL_DEVICE void cudaGridDependencySynchronize() {}
KEEL_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}

/* The handle is the address of the condition. */
KEEL_DEVICE void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
    __atomic_store_n((unsigned *)handle, value, __ATOMIC_RELAXED);
}

KEEL_DEVICE void __barrier_sync(unsigned id) { KEEL_PTX("barrier.sync %0;" : : "r"(id) : "memory"); }
KEEL_DEVICE void __barrier_sync_count(unsigned id, unsigned threads) {
    KEEL_PTX("barrier.sync %0, %1;" : : "r"(id), "r"(threads) : "memory");
}
KEEL_DEVICE void __brkpt() { __trap(); }
KEEL_DEVICE void __prof_trigger(int) {}
#define __assume __builtin_assume

#define __CUDACC__ 1

/* To clang, a lambda for the device is an ordinary one. */
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false

/* Clang compiles the file as HIP, but portable code must take its branch for CUDA. */
#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__
#undef HIP_VERSION
