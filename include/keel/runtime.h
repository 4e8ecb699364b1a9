/* The runtime's calls and, under `keel hipcc`, the kernel language. */
#pragma once

#include "../hip/hip_runtime_api.h"
#include "../hip/hip_vector_types.h"

#ifdef KEEL_KERNEL_LANGUAGE
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "device/atomics.h"
#include "device/bessel.h"
#include "device/grid.h"
#include "device/heap.h"
#include "device/intrinsics.h"
#include "device/maths.h"
#include "device/packed.h"
#include "device/rounding.h"
#include "device/sampling.h"
#include "device/warp.h"
#endif
