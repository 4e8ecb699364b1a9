/* Atomic functions. All are relaxed, and have the device's scope unless their name says otherwise. */
#pragma once

#include "../qualifiers.h"

/* They are templates, so that a program may define those that its GPU once lacked. */
#define KEEL_UPDATE(name, builtin, scope, T)                               \
    template <class = void> KEEL_DEVICE T name(T *at, T value) {           \
        return __hip_atomic_##builtin(at, value, __ATOMIC_RELAXED, scope); \
    }

#define KEEL_ARITHMETIC(suffix, scope, T)                                                                             \
    KEEL_UPDATE(atomicAdd##suffix, fetch_add, scope, T)                                                               \
    KEEL_UPDATE(atomicMin##suffix, fetch_min, scope, T)                                                               \
    KEEL_UPDATE(atomicMax##suffix, fetch_max, scope, T)                                                               \
    KEEL_UPDATE(atomicExch##suffix, exchange, scope, T)                                                               \
    template <class = void> KEEL_DEVICE T atomicSub##suffix(T *at, T value) { return atomicAdd##suffix(at, -value); } \
    template <class = void> KEEL_DEVICE T atomicCAS##suffix(T *at, T expected, T value) {                             \
        __hip_atomic_compare_exchange_strong(at, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope);        \
        return expected;                                                                                              \
    }

#define KEEL_INTEGER(suffix, scope, T)                  \
    KEEL_ARITHMETIC(suffix, scope, T)                   \
    KEEL_UPDATE(atomicAnd##suffix, fetch_and, scope, T) \
    KEEL_UPDATE(atomicOr##suffix, fetch_or, scope, T)   \
    KEEL_UPDATE(atomicXor##suffix, fetch_xor, scope, T)

#define KEEL_WRAPPING(name, suffix, next)                                     \
    KEEL_DEVICE unsigned name##suffix(unsigned *at, unsigned limit) {         \
        for (unsigned old = atomicOr##suffix(at, 0u), seen;; old = seen)      \
            if ((seen = atomicCAS##suffix(at, old, next)) == old) return old; \
    }

#define KEEL_ATOMICS(suffix, scope)                              \
    KEEL_INTEGER(suffix, scope, int)                             \
    KEEL_INTEGER(suffix, scope, unsigned)                        \
    KEEL_INTEGER(suffix, scope, long)                            \
    KEEL_INTEGER(suffix, scope, unsigned long)                   \
    KEEL_INTEGER(suffix, scope, long long)                       \
    KEEL_INTEGER(suffix, scope, unsigned long long)              \
    KEEL_INTEGER(suffix, scope, unsigned short)                  \
    KEEL_ARITHMETIC(suffix, scope, float)                        \
    KEEL_ARITHMETIC(suffix, scope, double)                       \
    KEEL_WRAPPING(atomicInc, suffix, old >= limit ? 0 : old + 1) \
    KEEL_WRAPPING(atomicDec, suffix, old == 0 || old > limit ? limit : old - 1)

KEEL_ATOMICS(, __HIP_MEMORY_SCOPE_AGENT)
KEEL_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP)
KEEL_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM)

template <class T, class Value> KEEL_DEVICE T unsafeAtomicAdd(T *at, Value value) { return atomicAdd(at, T(value)); }
template <class T, class Value> KEEL_DEVICE T safeAtomicAdd(T *at, Value value) { return atomicAdd(at, T(value)); }
