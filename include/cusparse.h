/* cuSPARSE's generic API. */
#pragma once

#define CUSPARSEAPI
#define CUSPARSE_H_
#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 5
#define CUSPARSE_VER_PATCH 4
#define CUSPARSE_VERSION 12504

#include <stdint.h>
#include <stdio.h>

#include "cuComplex.h"
#include "cuda_runtime.h"
#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#endif

#include "keel/api/cusparse.h"
