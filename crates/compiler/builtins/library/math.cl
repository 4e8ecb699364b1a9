// The maths operations. Built for each REAL_BITS, with and without HAS_FMA.
// A group of files below uses only the groups above it.

#include "math/real.h"

#include "math/exponential.h"
#include "math/inverse_trigonometric.h"
#include "math/length.h"
#include "math/logarithm.h"
#include "math/trigonometric.h"

#include "math/error_function.h"
#include "math/gamma.h"
#include "math/hyperbolic.h"
#include "math/libclc.h"
#include "math/power.h"
#include "math/representation.h"

#include "math/remainder.h"
