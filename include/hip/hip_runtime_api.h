/* HIP's runtime calls, for C and C++ with any compiler. */
#pragma once

/* A program may include this inside `extern "C"`, where no template could be declared. */
#ifdef __cplusplus
extern "C++" {
#endif

#include "../keel/api/hip.h"
#include "hip_vector_types.h"
#include "hip_version.h"

#define HIP_SYMBOL(name) name

#define KEEL_API(name) hip##name
#define KEEL_MAKE(name) make_hip##name
#define KEEL_CACHE_PREFERENCE hipFuncCache_t
#ifndef KEEL_FREESTANDING
#include "../keel/host/conveniences.h"
#endif

#ifdef __cplusplus
template <class T> static inline hipError_t hipHostMalloc(T **pointer, size_t size, unsigned flags = 0) {
    return hipHostMalloc((void **)pointer, size, flags);
}
}
#endif
