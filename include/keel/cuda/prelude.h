/* `keel hipcc` reads this before a CUDA file, which needs no header for the runtime. */
#pragma once

#include "../../cuda_runtime.h"

#define __CUDACC__ 1
#ifdef __HIP_DEVICE_COMPILE__
#define __CUDA_ARCH__ 800
#endif
