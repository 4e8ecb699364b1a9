/* NVRTC and hiprtc read this before every program. It has only what their documentation says is built in. */
#pragma once
#pragma clang system_header

#include "../qualifiers.h"
#include "../standard.h"

#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)
typedef long clock_t;

extern "C" {
__device__ int printf(const char *, ...);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *) noexcept __attribute__((noreturn));
inline __device__ __attribute__((noreturn)) void __cxa_pure_virtual() { __builtin_trap(); }
inline __device__ __attribute__((noreturn)) void __cxa_deleted_virtual() { __builtin_trap(); }
}

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif

#include "../device/heap.h"
#include "../device/maths.h"
#include "../device/overloads.h"
#include "../min_max.h"
#ifdef __KEEL_CUDA__
#include "../cuda/overloads.h"
#endif

extern "C" KEEL_DEVICE void *malloc(size_t size) { return (void *)__ockl_dm_alloc(size); }
extern "C" KEEL_DEVICE void free(void *block) { __ockl_dm_dealloc((unsigned long long)block); }

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winline-new-delete"
KEEL_DEVICE void *operator new(size_t size) { return malloc(size); }
KEEL_DEVICE void *operator new[](size_t size) { return malloc(size); }
KEEL_DEVICE void *operator new(size_t, void *place) noexcept { return place; }
KEEL_DEVICE void *operator new[](size_t, void *place) noexcept { return place; }
KEEL_DEVICE void operator delete(void *block) noexcept { free(block); }
KEEL_DEVICE void operator delete[](void *block) noexcept { free(block); }
KEEL_DEVICE void operator delete(void *block, size_t) noexcept { free(block); }
KEEL_DEVICE void operator delete[](void *block, size_t) noexcept { free(block); }
#pragma clang diagnostic pop

namespace keel {
template <class T> using referred = typename enable_if<true, __remove_reference_t(T)>::type;
}

namespace std {
#ifndef KEEL_NO_BUILTIN_MOVE_FORWARD
#define __NV_BUILTIN_MOVE_FORWARD
template <class T> constexpr keel::referred<T> &&move(T &&value) noexcept {
    return static_cast<keel::referred<T> &&>(value);
}
template <class T> constexpr T &&forward(keel::referred<T> &value) noexcept { return static_cast<T &&>(value); }
template <class T> constexpr T &&forward(keel::referred<T> &&value) noexcept { return static_cast<T &&>(value); }
#endif

#ifndef KEEL_NO_BUILTIN_INITIALIZER_LIST
#define __NV_BUILTIN_INITIALIZER_LIST
template <class T> class initializer_list {
    const T *first = nullptr;
    size_t count = 0;

  public:
    using value_type = T;
    using iterator = const T *;
    using const_iterator = const T *;
    constexpr size_t size() const noexcept { return count; }
    constexpr const T *begin() const noexcept { return first; }
    constexpr const T *end() const noexcept { return first + count; }
};
#endif
}

#ifdef __KEEL_CUDA__
#include "../cuda/prelude.h"
/* Libraries such as libcu++ test for clang before they test for NVRTC. */
#undef __clang__
#else
#include "../../hip/hip_runtime.h"
#endif
