/* `keel hipcc` reads this before a CUDA file, which needs no header for the runtime. */
#pragma once

#include "../../cuda_runtime.h"

KEEL_SEND_LAUNCHES_TO(cudaLaunchKernel, cudaStream_t)

#define __CUDACC__ 1
#ifdef KEEL_DEVICE_PASS
#define __CUDA_ARCH__ 800
#endif

/* Clang compiles the file as HIP for SPIR-V, but portable code must take its branch for CUDA. */
#undef __HIP__
#undef __HIPCC__
#undef __HIP_DEVICE_COMPILE__
#undef __SPIRV
#undef __SPIRV__
#undef __SPIRV64
#undef __SPIRV64__
#undef SPIRV
#undef SPIRV64
#undef HIP_VERSION
