/* No profiler is listening, which is no error. */
#pragma once

#include "cuda_runtime_api.h"
