/* `keel hipcc` reads this before every source file. */
#pragma once

#include "qualifiers.h"

/* The standard headers bind these names as they are read. Clang's wrapper defines them. */
extern "C" __device__ void *malloc(__SIZE_TYPE__);
extern "C" __device__ void free(void *);

/* The maths comes before the wrapper, for the sake of <complex>. */
#include "device/maths.h"
#include "device/overloads.h"
#include "min_max.h"
#include "host/maths.h"
#ifdef __KEEL_CUDA__
#include "cuda/overloads.h"
#endif

/* The guards of clang's own maths headers, whose overloads and error bounds are not CUDA's. */
#define __CLANG_HIP_MATH_H__
#define __CLANG_HIP_CMATH_H__
#define __CLANG__CUDA_MATH_FORWARD_DECLARES_H__
/* Its complex division would call the C library. */
#define __builtin_scalbn ::scalbn
#define __builtin_scalbnf ::scalbnf
#include <__clang_hip_runtime_wrapper.h>
#undef __builtin_scalbn
#undef __builtin_scalbnf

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
