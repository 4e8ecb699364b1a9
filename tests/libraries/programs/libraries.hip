#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <hipblaslt/hipblaslt.h>
#include <hipfft/hipfft.h>
#include <hipfft/hipfftXt.h>
#include <hiprand/hiprand.h>
#include <hiprand/hiprand_kernel.h>
#include <hipsparse/hipsparse.h>

#define API(name) hip##name
#define RANDOM(name) hiprand##name
#define CONSTANT(name) HIPRAND_##name
#include "random.h"
