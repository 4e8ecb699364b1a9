/* The commonest calls of cuBLAS, in single and double precision. */
#pragma once

#include "cuda_runtime.h"

#include "keel/api/cublas.h"
