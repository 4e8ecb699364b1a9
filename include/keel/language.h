/* The kernel language, under Keel's compilers. Any other compiler gets only the vector types. */
#pragma once

#include "vector_types.h"

#ifdef KEEL_KERNEL_LANGUAGE
#ifndef KEEL_FREESTANDING
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#endif

#include "device/atomics.h"
#include "device/bessel.h"
#include "device/grid.h"
#include "device/heap.h"
#include "device/intrinsics.h"
#include "device/maths.h"
#include "device/packed.h"
#include "device/rounding.h"
#include "device/spaces.h"
#include "device/surfaces.h"
#include "device/textures.h"
#include "device/warp.h"
#include "launch.h"
#endif
