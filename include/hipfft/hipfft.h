/* hipFFT. */
#pragma once

#include "../hip/hip_complex.h"
#include "../hip/hip_runtime_api.h"
#include "../hip/library_types.h"

#include "../keel/api/hipfft.h"

typedef hipfftResult_t hipfftResult;
typedef hipfftType_t hipfftType;
typedef hipfftHandle_t hipfftHandle;
typedef float hipfftReal;
typedef double hipfftDoubleReal;
typedef float2 hipfftComplex;
typedef double2 hipfftDoubleComplex;

#define HIPFFT_FORWARD -1
#define HIPFFT_BACKWARD 1
