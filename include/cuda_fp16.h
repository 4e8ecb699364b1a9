#pragma once

#include "cuda_runtime.h"
#include "hip/hip_fp16.h"

using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
using nv_half = __half;
using nv_half2 = __half2;

KEEL_ANYWHERE signed char __half2char_rz(__half x) { return keel::to_integer<signed char>(x, keel::rounding::_rz); }
KEEL_ANYWHERE unsigned char __half2uchar_rz(__half x) {
    return keel::to_integer<unsigned char>(x, keel::rounding::_rz);
}

/* Each pair is a complex number. */
KEEL_ANYWHERE __half2 __hcmadd(__half2 a, __half2 b, __half2 c) {
    return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
