// CUDA's maths: the functions that OpenCL lacks, and those whose bound the code in math.cl does not keep.
// Built for each REAL_BITS, with and without HAS_FMA.
//
// The polynomials in cuda/ are truncated Chebyshev series, computed in 200-bit arithmetic.

#include "math/real.h"

// math.cl exports these.
#undef MATH
#define MATH(result, name, ...) HELPER result keel_##name(__VA_ARGS__)

#include "math/exponential.h"
#include "math/inverse_trigonometric.h"
#include "math/length.h"
#include "math/logarithm.h"
#include "math/trigonometric.h"

#include "math/error_function.h"
#include "math/hyperbolic.h"
#include "math/power.h"
#include "math/representation.h"

#define CUDA(result, name, ...) \
    OPERATION(result, cuda_##name, "math.cuda_" #name PER_TYPE(".f32", ".f64"), __VA_ARGS__)

#include "cuda/wide.h"

#include "cuda/error_function.h"
#include "cuda/exponential.h"
#include "cuda/roots.h"
#include "cuda/rounding.h"
#include "cuda/trigonometric.h"

#if REAL_BITS == 32
#include "cuda/intrinsics.h"
#else
#include "cuda/bessel.h"
#endif
