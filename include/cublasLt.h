/* cuBLASLt. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "cublas_v2.h"

#include "keel/api/cublasLt.h"
