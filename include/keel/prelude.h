/* Keel's compilers read this before every file that has device code. */
#pragma once

#include "qualifiers.h"
#ifndef KEEL_DEVICE_PASS
#include "locator.h"
#endif

/* The standard headers bind these names as they are read. Clang's wrapper defines the first two. */
extern "C" __device__ void *malloc(__SIZE_TYPE__);
extern "C" __device__ void free(void *);
extern "C" __device__ int printf(const char *, ...);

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
/* Its complex division would call the C library, or for NVPTX a library of NVIDIA's. */
#define __builtin_scalbn ::scalbn
#define __builtin_scalbnf ::scalbnf
#pragma push_macro("__NVPTX__")
#undef __NVPTX__
#include <__clang_hip_runtime_wrapper.h>
#pragma pop_macro("__NVPTX__")
#undef __builtin_scalbn
#undef __builtin_scalbnf

/* Clang leaves this variable to a link step. In Keel each relocatable object registers its own image. */
#if defined(KEEL_IMAGE_HANDLE) && !defined(__HIP_DEVICE_COMPILE__)
__asm(".local " KEEL_IMAGE_HANDLE "\n.comm " KEEL_IMAGE_HANDLE ", 8, 8");
/* Clang registers nothing for a file that has only device functions. */
static __device__ __attribute__((used)) char __keel_has_device_code;
#endif
#ifdef KEEL_SYMBOL_MARKERS
__asm(KEEL_SYMBOL_MARKERS);
#endif

extern "C" __device__ void __assert_fail(const char *, const char *, unsigned, const char *) noexcept
    __attribute__((noreturn));
