#include <cublasLt.h>
#include <cublas_api.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <cufftXt.h>
#include <curand.h>
#include <curand_kernel.h>
#include <cusparse.h>
#include <cusparse_v2.h>

#define API(name) cuda##name
#define RANDOM(name) curand##name
#define CONSTANT(name) CURAND_##name
#include "random.h"
