#pragma once

#include "../keel/runtime.h"

/* A file that names HIP's header is HIP's, whatever its ending. */
#undef __CUDACC__
#undef __CUDA_ARCH__
