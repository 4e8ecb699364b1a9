/* cuFFT. */
#pragma once

#define _CUFFT_H_
#define CUFFT_VER_MAJOR 11
#define CUFFT_VER_MINOR 3
#define CUFFT_VER_PATCH 0
#define CUFFT_VERSION 11300

#include "cuComplex.h"
#include "cuda_runtime.h"

#include "keel/api/cufft.h"

typedef cufftResult_t cufftResult;
typedef cufftType_t cufftType;
typedef cufftHandle_t cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef float2 cufftComplex;
typedef double2 cufftDoubleComplex;

#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1
