/* The commonest calls of hipBLAS, in single and double precision. */
#pragma once

#include "../hip/hip_runtime_api.h"

#include "../keel/api/hipblas.h"
