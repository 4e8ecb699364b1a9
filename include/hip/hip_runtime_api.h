/* HIP's runtime calls, for C and C++ with any compiler. */
#pragma once

#include "../keel/calls.h"
#include "../keel/conveniences.h"
#include "hip_version.h"
