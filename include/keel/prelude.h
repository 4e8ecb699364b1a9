/* `keel hipcc` reads this before every source file. Clang's own header gives the overloads of C's maths. */
#pragma once

#include "qualifiers.h"

KEEL_BUILTIN(float, native_exp2, f32, float);
KEEL_BUILTIN(float, native_log2, f32, float);
KEEL_BUILTIN(float, native_recip, f32, float);
KEEL_BUILTIN(float, native_rsqrt, f32, float);
KEEL_BUILTIN(float, ldexp, f32, float, int);
KEEL_BUILTIN(double, ldexp, f64, double, int);

#define __builtin_amdgcn_exp2f __keel_native_exp2
#define __builtin_amdgcn_logf __keel_native_log2
#define __builtin_amdgcn_rcpf __keel_native_recip
#define __builtin_amdgcn_rsqf __keel_native_rsqrt
#define __builtin_amdgcn_ldexp __keel_ldexp
#define __builtin_amdgcn_ldexpf __keel_ldexp

#define OCML_BASIC_ROUNDED_OPERATIONS

/* Clang's forms of these are slower or less exact than CUDA defines them. device/maths.h has others. */
#define __frsqrt_rn __clang_frsqrt_rn
#define __saturatef __clang_saturatef
#define __logf __clang_logf
#define __log10f __clang_log10f
#define __powf __clang_powf
#define __fdividef __clang_fdividef
#include <__clang_hip_runtime_wrapper.h>
#undef __frsqrt_rn
#undef __saturatef
#undef __logf
#undef __log10f
#undef __powf
#undef __fdividef

/* Clang would give a kernel's type a calling convention that no pointer to a function has. Naming one that the
 * target lacks gets the default.
 */
#ifdef __HIP_DEVICE_COMPILE__
#undef __global__
#define __global__ __attribute__((global, stdcall))
#endif

/* Clang leaves this variable to a link step. In Keel each relocatable object registers its own image. */
#if defined(KEEL_IMAGE_HANDLE) && !defined(__HIP_DEVICE_COMPILE__)
__asm(".local " KEEL_IMAGE_HANDLE "\n.comm " KEEL_IMAGE_HANDLE ", 8, 8");
#endif

extern "C" {
__device__ int printf(const char *, ...);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *) noexcept __attribute__((noreturn));
}
