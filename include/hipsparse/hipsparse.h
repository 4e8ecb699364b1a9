/* hipSPARSE's generic API. */
#pragma once

#include <stdint.h>

#include "../hip/hip_complex.h"
#include "../hip/hip_runtime_api.h"
#include "../hip/library_types.h"

#include "../keel/api/hipsparse.h"
