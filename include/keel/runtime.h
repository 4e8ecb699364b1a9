/* The runtime of the file's own language, for the headers that HIP and CUDA share. */
#pragma once

#if defined(__KEEL_CUDA__) || (defined(__CUDA_RUNTIME_H__) && !defined(__HIP__))
#include "../cuda_runtime.h"
#else
#include "../hip/hip_runtime.h"
#endif
