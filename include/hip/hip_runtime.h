#pragma once

#include "../keel/language.h"
#include "hip_runtime_api.h"

#if defined(KEEL_KERNEL_LANGUAGE) && defined(HIP_API_PER_THREAD_DEFAULT_STREAM) && !defined(__KEEL_CUDA__)
KEEL_SEND_LAUNCHES_TO(hipLaunchKernel, hipStream_t)
#endif
