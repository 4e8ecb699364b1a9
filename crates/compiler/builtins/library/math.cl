// Keel's own maths, free of tables. Built for each REAL_BITS, with and without HAS_FMA.

#include "math/real.h"

#include "math/exponential.h"
#include "math/inverse_trigonometric.h"
#include "math/length.h"
#include "math/logarithm.h"
#include "math/trigonometric.h"

#include "math/gamma.h"
#include "math/power.h"
#include "math/representation.h"
