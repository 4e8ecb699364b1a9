/* No profiler is listening, which is no error. */
#pragma once

#include "cuda_runtime_api.h"

static inline hipError_t cudaProfilerStart(void) { return hipInit(0); }
static inline hipError_t cudaProfilerStop(void) { return hipInit(0); }
