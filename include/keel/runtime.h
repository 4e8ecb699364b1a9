/* The runtime of the file's own language, for the headers that HIP and CUDA share. */
#pragma once

#ifdef __KEEL_CUDA__
#include "../cuda_runtime.h"
#else
#include "../hip/hip_runtime.h"
#endif
