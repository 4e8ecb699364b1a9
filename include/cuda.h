/* Programs include this for the runtime. Keel does not have the driver API. */
#pragma once

#include "cuda_runtime_api.h"

#define CUDA_VERSION CUDART_VERSION
