/* cuRAND's host API. */
#pragma once

#define CURAND_H_
#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 3
#define CURAND_VER_PATCH 7
#define CURAND_VERSION 10307

#include "cuda_runtime.h"

#include "keel/api/curand.h"

typedef curandStatus_t curandStatus;
typedef curandRngType_t curandRngType;
typedef curandOrdering_t curandOrdering;
typedef curandDirectionVectorSet_t curandDirectionVectorSet;
