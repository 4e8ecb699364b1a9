/* The runtime calls that are put together from those of calls.h. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "../hip/hip_version.h"
#include "calls.h"

#define KEEL_INLINE static inline hipError_t
#define KEEL_TRY(call)                                   \
    do {                                                 \
        hipError_t keel_error = (call);                  \
        if (keel_error != hipSuccess) return keel_error; \
    } while (0)
#define KEEL_REQUIRE(condition, error, sentence)                          \
    do {                                                                  \
        if (!(condition)) return __keelRefuse(error, __func__, sentence); \
    } while (0)

#include "host/devices.h"
#include "host/memory.h"

#include "host/arrays.h"
#include "host/graphs.h"
#include "host/kernels.h"

#ifdef __cplusplus
#include "host/overloads.h"
#endif
