/* hipBLASLt. */
#pragma once

#include <stdint.h>

#include "../hipblas/hipblas.h"

#include "../keel/api/hipblasLt.h"
